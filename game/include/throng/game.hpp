// The game as a library: the target throng::game.
#pragma once

#include <throng/behaviours/stock.hpp>

namespace throng {

namespace detail {
/// `data` is where to look for the game's data if none is installed beside the program. It may be null.
int run_game(int argc, const char* const* argv, Registry registry, const char* data);
} // namespace detail

/// The whole `throng` program, which knows the registry's types and adds the game's own. Returns the exit status: 0
/// when done, 1 for bad input, 2 for bad usage.
///
///     int main(int argc, char** argv) { return throng::run_game(argc, argv, throng::stock_registry().add<Zigzag>()); }
inline int run_game(int argc, const char* const* argv, Registry registry) {
#ifdef THRONG_PACKAGE_DATA // given by find_package
    return detail::run_game(argc, argv, std::move(registry), THRONG_PACKAGE_DATA);
#else
    return detail::run_game(argc, argv, std::move(registry), nullptr);
#endif
}

} // namespace throng
