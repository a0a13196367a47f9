#include <game/cli/run.hpp>

#include <throng/behaviours/stock.hpp>

int main(int argc, char** argv) {
    return throng::cli::run(argc, argv, throng::stock_registry());
}
