#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): Catch2 reports what tests throw
    return Catch::Session().run(argc, argv);
}
