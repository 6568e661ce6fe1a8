#pragma once

// What the commands `values`, `balance` and `study` answer, with 95% intervals. For games that are already
// played, this also brings `values_from_logs` and `balance_from_logs`.

#include "analysis/balance/from_logs.hpp"
#include "analysis/study/study.hpp"
#include "fairylab/games.hpp"

namespace fairylab {

/// The same question has the same answer on any machine.
struct Question {
    VariantPtr variant;
    Path folder;  ///< keeps the work, so that asking again does only what is missing
    Effort effort = effort_named("quick");
    std::uint64_t seed = kDefaultSeed;
};

/// What each piece is worth, by regression and by games with uneven armies.
Valuation ask_values(const Question& question, Monitor* monitor = nullptr);

/// Whether the game is fair or drawish. Several sets of weights are tuned apart, and share the games.
Balance ask_balance(const Question& question, Monitor* monitor = nullptr);

/// Trains weights, and with them finds the piece values, the balance and an opening book.
Study ask_study(const Question& question, Monitor* monitor = nullptr);

}  // namespace fairylab
