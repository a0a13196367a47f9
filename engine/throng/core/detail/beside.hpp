#pragma once

#include <throng/core/workers.hpp>

#include <functional>

namespace throng::detail {

/// Calls `here` on this thread and `aside` on another, and returns when both are done. Both may give the workers
/// tasks, and whichever thread is free takes them. Unless the workers are the engine's own pool, with a thread to
/// spare, `aside` follows `here`. An exception from either is thrown on.
void run_beside(Workers& workers, const std::function<void()>& here, const std::function<void()>& aside);

} // namespace throng::detail
