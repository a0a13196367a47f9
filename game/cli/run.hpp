#pragma once

#include <throng/particles/registry.hpp>

namespace throng::cli {

/// The whole `throng` program, knowing the registry's types. It adds the game's own. Returns the exit status: 0 when
/// done, 1 for bad input, 2 for bad usage.
///
///     int main(int argc, char** argv) { return throng::cli::run(argc, argv, throng::stock_registry().add<Zigzag>()); }
int run(int argc, const char* const* argv, Registry registry);

} // namespace throng::cli
