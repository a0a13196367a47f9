#include <throng/core/workers.hpp>

#include <throng/core/error.hpp>
#include <throng/core/limits.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace throng {
namespace {

class ThreadPool final : public Workers {
public:
    explicit ThreadPool(std::size_t threads) : count_(threads) {}

    ~ThreadPool() override {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
            ++round_;
        }
        wake_.notify_all();
        for (std::thread& helper : helpers_) {
            helper.join();
        }
    }

    std::size_t count() const override { return count_; }

    void run(std::size_t tasks, Job job) override {
        if (tasks < 2 || count_ == 1) {
            for (std::size_t task = 0; task < tasks; ++task) {
                job(task, 0);
            }
            return;
        }
        while (helpers_.size() + 1 < count_) {
            helpers_.emplace_back([this, worker = helpers_.size() + 1] { serve(worker); });
        }
        {
            const std::lock_guard lock(mutex_);
            job_ = &job;
            tasks_ = tasks;
            next_task_ = 0;
            ++round_;
        }
        wake_.notify_all();
        work(job, 0);
        {
            // A helper that wakes from here on finds no job, so only those already at work are waited for.
            const std::lock_guard lock(mutex_);
            job_ = nullptr;
        }
        while (busy_ > 0) {
            std::this_thread::yield();
        }
        if (failure_) {
            std::rethrow_exception(std::exchange(failure_, nullptr));
        }
    }

private:
    /// Waking a sleeper takes as long as a small job, so a helper stays up this long between the jobs of a step.
    static constexpr int polls_before_sleep = 200;

    void work(const Job& job, std::size_t worker) {
        try {
            for (std::size_t task = next_task_++; task < tasks_; task = next_task_++) {
                job(task, worker);
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            failure_ = std::current_exception();
            next_task_ = tasks_;
        }
    }

    void serve(std::size_t worker) {
        for (std::size_t seen = 0;;) {
            for (int poll = 0; poll < polls_before_sleep && round_ == seen; ++poll) {
                std::this_thread::yield();
            }
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return round_ != seen; });
            seen = round_;
            if (closing_) {
                return;
            }
            if (const Job* job = job_) {
                ++busy_;
                lock.unlock();
                work(*job, worker);
                --busy_;
            }
        }
    }

    std::size_t count_;
    std::vector<std::thread> helpers_;
    std::mutex mutex_;
    std::condition_variable wake_;
    const Job* job_ = nullptr;
    std::size_t tasks_ = 0;
    std::exception_ptr failure_;
    bool closing_ = false;
    std::atomic<std::size_t> round_ = 0;
    std::atomic<std::size_t> next_task_ = 0;
    std::atomic<int> busy_ = 0;
};

} // namespace

std::shared_ptr<Workers> make_thread_pool(int threads) {
    if (threads < 0 || threads > limits::threads) {
        throw Error("threads must be from 0 to " + std::to_string(limits::threads) + ", not " +
                    std::to_string(threads));
    }
    const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, limits::threads);
    return std::make_shared<ThreadPool>(threads > 0 ? threads : cores);
}

} // namespace throng
