// What the engine refuses to exceed. Each is far above real use, and keeps bad input from exhausting the machine.
#pragma once

#include <cstddef>
#include <cstdint>

namespace throng::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
/// Numbers, texts, lists and objects in one file.
inline constexpr std::size_t file_values = 20'000'000;
inline constexpr int nesting = 64;
/// The size of any coordinate, length, speed or time that a parameter may have, unless it states a range.
inline constexpr float magnitude = 1e9F;
inline constexpr std::size_t path_points = 1'000'000;
inline constexpr std::size_t waylines = 2'000'000;
/// Paths, creeps, or the items of any other Named list.
inline constexpr std::size_t named_items = 4096;
inline constexpr std::size_t emitters = 4096;
/// Particles alive at once. Births beyond it are refused, and counted.
inline constexpr std::int64_t particles = 16'000'000;
/// Entities that have the same components, and the combinations of components that one world may meet.
inline constexpr std::size_t entities_alike = std::size_t{1} << 24U;
inline constexpr std::size_t tables = 65'000;
/// The fields by which walkers find their way, and the cells in all of them. A cell is about a body wide.
inline constexpr std::size_t fields = 4096;
inline constexpr std::size_t field_cells = std::size_t{1} << 24U;
inline constexpr int threads = 256;
inline constexpr int steps_per_second = 10'000;
/// What adds up over a run may pass `magnitude`, up to where a double skips whole numbers.
inline constexpr double state = 0x1p53;

} // namespace throng::limits
