#pragma once

#include <chrono>
#include <optional>
#include <set>

#include "cli/framework/program.hpp"
#include "support/monitor.hpp"

namespace fairylab::cli {

/// Progress and messages on standard error: a bar on a terminal, and an occasional line elsewhere.
class Console final : public Monitor {
public:
    explicit Console(const Terminal& terminal) : terminal_(terminal) {}

    void begin(std::string_view task, std::string_view unit, std::uint64_t done,
               std::uint64_t total) override;
    void advance() override;
    void end() override;
    void look_ahead(std::string_view step, std::uint64_t total, double share_done) override;
    void note(std::string_view message) override;
    void warn(std::string_view message) override;
    [[nodiscard]] bool stop_requested() const override { return terminal_.stop.stop_requested(); }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - started_).count();
    }
    [[nodiscard]] std::string status() const;
    void update();
    void say(std::string_view line);
    void erase_bar();

    const Terminal& terminal_;
    std::string task_;
    std::string unit_;
    std::uint64_t done_before_ = 0;
    std::uint64_t done_ = 0;
    std::uint64_t total_ = 0;
    std::string step_;
    std::optional<double> share_done_;  ///< of the time since `begin`, where the work tells it
    std::set<std::string, std::less<>> said_;
    Clock::time_point started_;
    double next_update_ = 0;
    bool bar_shown_ = false;
};

}  // namespace fairylab::cli
