#pragma once

#include <atomic>
#include <exception>
#include <optional>

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace fairylab {

/// Calls `make(i)` for each i below `count` on all threads, and `take` on the results one at a time and in
/// order, until it returns false. An exception is rethrown once all the results before it are taken.
template <class Make, class Take>
void in_order(std::uint64_t count, Make make, Take take) {
    // Results wait for earlier ones. This limit keeps the cores busy past a slow one, and bounds the memory.
    constexpr std::size_t kInFlightPerThread = 16;
    struct Made {
        std::optional<std::invoke_result_t<Make, std::uint64_t>> result;
        std::exception_ptr failure;
    };
    std::uint64_t next = 0;
    std::atomic<bool> enough = false;
    std::exception_ptr failure;
    const auto number = [&](tbb::flow_control& flow) {
        if (next >= count || enough) flow.stop();
        return next++;
    };
    // No exception may leave a stage, which would leak the results that wait their turn.
    const auto work = [&](std::uint64_t i) {
        Made made;
        try {
            if (!enough) made.result.emplace(make(i));
        } catch (...) {
            made.failure = std::current_exception();
        }
        return made;
    };
    const auto finish = [&](Made made) {
        if (enough) return;
        try {
            if (!made.result) std::rethrow_exception(made.failure);
            enough = !take(*made.result);
        } catch (...) {
            failure = std::current_exception();
            enough = true;
        }
    };
    tbb::parallel_pipeline(kInFlightPerThread * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, number) &
                               tbb::make_filter<std::uint64_t, Made>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<Made, void>(tbb::filter_mode::serial_in_order, finish));
    if (failure) std::rethrow_exception(failure);
}

}  // namespace fairylab
