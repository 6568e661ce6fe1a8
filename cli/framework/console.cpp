#include "cli/framework/console.hpp"

#include <cmath>
#include <ostream>
#include <utility>

namespace fairylab::cli {
namespace {

std::string duration_text(double seconds) {
    const long whole = std::lround(seconds);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

void Console::begin(std::string_view task, std::string_view unit, std::uint64_t done, std::uint64_t total) {
    task_ = task;
    unit_ = unit;
    done_before_ = done_ = done;
    total_ = total;
    step_.clear();
    share_done_.reset();
    started_ = Clock::now();
    next_update_ = terminal_.err_is_interactive ? 0 : 2;
}

std::string Console::status() const {
    constexpr std::uint64_t kBarWidth = 16;
    if (total_ == 0) return fmt::format("{}: {} {}", task_, done_, unit_);
    const double rate = static_cast<double>(done_ - done_before_) / seconds();
    const std::string bar =
        terminal_.err_is_interactive
            ? fmt::format(" [{:<{}}]", std::string(kBarWidth * done_ / total_, '#'), kBarWidth)
            : "";
    const double left = share_done_ ? seconds() * (1 - *share_done_) / *share_done_
                                    : static_cast<double>(total_ - done_) / rate;
    const std::string line =
        fmt::format("{}:{} {}/{} {}, {:.1f}/s, {} left{}", task_, bar, done_, total_, unit_, rate,
                    duration_text(left), step_.empty() ? "" : " (" + step_ + ")");
    constexpr std::size_t kTerminalWidth = 79;  // a line that wraps could not be erased
    return terminal_.err_is_interactive && line.size() > kTerminalWidth
               ? line.substr(0, line.rfind(" left") + 5)
               : line;
}

void Console::advance() {
    ++done_;
    update();
}

void Console::look_ahead(std::string_view step, std::uint64_t total, double share_done) {
    step_ = step;
    total_ = total;
    share_done_ = share_done;
    update();
}

void Console::update() {
    if (seconds() < next_update_) return;
    if (terminal_.err_is_interactive) {
        erase_bar();
        terminal_.err << status() << std::flush;
        bar_shown_ = true;
        next_update_ = seconds() + 0.2;
    } else {
        say(status());
        next_update_ = seconds() + 20;
    }
}

void Console::end() {
    erase_bar();
    if (done_ > done_before_ && total_ > 0)
        say(fmt::format("{}: {} {} in {}", task_, done_ - done_before_, unit_, duration_text(seconds())));
}

void Console::note(std::string_view message) {
    // A job goes over its stored work again to give the answer, and finds the same things to say.
    if (said_.emplace(message).second) say(message);
}

void Console::say(std::string_view line) {
    erase_bar();
    terminal_.err << line << std::endl;
}

void Console::warn(std::string_view message) {
    note(fmt::format("fairylab: warning: {}", message));
}

void Console::erase_bar() {
    if (std::exchange(bar_shown_, false)) terminal_.err << "\r\x1b[K";
}

}  // namespace fairylab::cli
