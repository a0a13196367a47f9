// The benchmark scene, and what is measured on it.
#pragma once

#include <throng/particles/inspection.hpp>

namespace throng {
class Registry;
} // namespace throng

namespace throng::cli {

struct RingFigures {
    std::int64_t creeps = 0;
    double step_seconds = 0; ///< The mean.
    double overlapping = 0;  ///< The percentage with a neighbour nearer than 90% of their distance.
    double peak_bytes = 0;   ///< Of the process, up to the end of the timed steps.
    StepTimes parts;         ///< Only if asked for.
};

/// The most that the process has held so far.
double peak_bytes();

/// Creeps of mixed speeds that cover 38% of a ring road. They are timed for 128 steps, after 180 in which they settle.
RingFigures time_ring(const Registry& registry, std::int64_t creeps, int threads, bool by_part = false);

} // namespace throng::cli
