#pragma once

#include <mutex>

#include "jobs/progress.hpp"

namespace fairylab::jobs {

/// Lets the tasks of many threads share one monitor, as one run with one time left.
class Tracker {
public:
    explicit Tracker(Monitor& monitor) : monitor_(monitor) {}

    /// Counts a task in, before any begins.
    void expect(const Progress& task);
    void begin(std::string_view name) { monitor_.begin(name, "games", stored_, games_); }

    /// What one task reports to. When it goes, the games that the task did not need leave the count.
    class Part final : public Monitor {
    public:
        /// `prefix` goes before its warnings. If there is one, its notes are dropped, as too many.
        Part(Tracker& whole, const Task& task, const Progress& at_start, std::string prefix);
        Part(const Part&) = delete;
        Part& operator=(const Part&) = delete;
        ~Part() override;

        void begin(std::string_view step, std::string_view unit, std::uint64_t done,
                   std::uint64_t total) override;
        void advance() override;
        void note(std::string_view message) override;
        void warn(std::string_view message) override;
        [[nodiscard]] bool stop_requested() const override {
            return whole_.halted || whole_.monitor_.stop_requested();
        }

    private:
        Tracker& whole_;
        double nodes_;
        std::string prefix_;
        std::uint64_t games_left_;
        double cost_left_;
        std::string step_;
        std::string unit_;  ///< empty while it only reads or fits
    };

    std::atomic<bool> halted = false;  ///< asks every task to stop

private:
    Monitor& monitor_;
    std::mutex mutex_;
    std::uint64_t stored_ = 0;
    std::uint64_t games_ = 0;
    double cost_done_ = 0;
    double cost_left_ = 0;
};

/// A job counts its progress in games, so all that passes from other work is a request to stop.
class StopsOnly final : public Monitor {
public:
    explicit StopsOnly(const Monitor& job) : job_(job) {}
    [[nodiscard]] bool stop_requested() const override { return job_.stop_requested(); }

private:
    const Monitor& job_;
};

}  // namespace fairylab::jobs
