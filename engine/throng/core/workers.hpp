#pragma once

#include <throng/core/function_ref.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace throng {

/// Runs independent tasks side by side. Implement it to put the engine on a job system of your own. No result
/// depends on which worker runs which task, or in what order.
class Workers {
public:
    /// A call of `(task, worker)` that owns nothing, so making one allocates nothing.
    using Job = detail::FunctionRef<void(std::size_t, std::size_t)>;

    Workers() = default;
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    virtual ~Workers() = default;

    /// How many tasks may run at once. It must not change.
    virtual std::size_t count() const = 0;
    /// Calls `job(task, worker)` once for each task below `tasks`, and returns when all are done. `worker` is below
    /// `count()`, and no two calls at the same time share one. An exception from a task is thrown on from here.
    virtual void run(std::size_t tasks, Job job) = 0;
    /// Calls `here` on this thread and `aside` on another, if there is one to spare, and returns when both are done.
    /// Both may call `run`. An exception from either is thrown on. Unless this is overridden, `aside` follows `here`.
    virtual void run_beside(const std::function<void()>& here, const std::function<void()>& aside) {
        here();
        aside();
    }

    template <class F>
    void each(std::size_t tasks, const F& function) {
        run(tasks, function);
    }
    /// Calls `function(item)` for each item below `count`, with so many in a task.
    template <class F>
    void each_of_many(std::size_t count, std::size_t in_a_task, const F& function) {
        each((count + in_a_task - 1) / in_a_task, [&](std::size_t task, std::size_t /*worker*/) {
            for (std::size_t item = task * in_a_task; item < (task + 1) * in_a_task && item < count; ++item) {
                function(item);
            }
        });
    }
};

/// The engine's own pool. The calling thread is one of the `threads`; 0 means one for each core. One thread at a
/// time may use it. A task may give it more tasks, which that task's thread then runs alone.
std::shared_ptr<Workers> make_thread_pool(int threads = 0);

} // namespace throng
