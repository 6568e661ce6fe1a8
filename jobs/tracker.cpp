#include "jobs/tracker.hpp"

namespace fairylab::jobs {

void Tracker::expect(const Progress& task) {
    stored_ += task.games_stored;
    games_ += task.games;
    cost_left_ += task.nodes_a_ply_left;
}

Tracker::Part::Part(Tracker& whole, const Task& task, const Progress& at_start, std::string prefix)
    : whole_(whole),
      nodes_(static_cast<double>(task.nodes)),
      prefix_(std::move(prefix)),
      games_left_(at_start.games - at_start.games_stored),
      cost_left_(at_start.nodes_a_ply_left) {}

Tracker::Part::~Part() {
    const std::scoped_lock turn(whole_.mutex_);
    whole_.games_ -= games_left_;
    whole_.cost_left_ -= cost_left_;
}

void Tracker::Part::begin(std::string_view step, std::string_view unit, std::uint64_t /*done*/,
                          std::uint64_t total) {
    step_ = step;
    unit_ = total > 0 ? unit : "";
}

void Tracker::Part::advance() {
    if (unit_.empty()) return;
    const std::scoped_lock turn(whole_.mutex_);
    const bool is_game = unit_ == "games";
    const double cost = is_game ? nodes_ : nodes_ / kPositionsAGame;
    const double expected = std::min(cost, cost_left_);
    cost_left_ -= expected;
    whole_.cost_left_ -= expected;
    whole_.cost_done_ += cost;
    if (is_game && games_left_ == 0) ++whole_.games_;
    if (is_game && games_left_ > 0) --games_left_;
    whole_.monitor_.look_ahead(prefix_ + step_, whole_.games_,
                               whole_.cost_done_ / (whole_.cost_done_ + std::max(whole_.cost_left_, 0.0)));
    if (is_game) whole_.monitor_.advance();
}

void Tracker::Part::note(std::string_view message) {
    const std::scoped_lock turn(whole_.mutex_);
    if (prefix_.empty()) whole_.monitor_.note(message);
}

void Tracker::Part::warn(std::string_view message) {
    const std::scoped_lock turn(whole_.mutex_);
    whole_.monitor_.warn(prefix_ + std::string(message));
}

}  // namespace fairylab::jobs
