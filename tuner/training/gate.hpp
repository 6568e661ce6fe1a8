#pragma once

#include "jobs/store.hpp"
#include "selfplay/runs/match.hpp"

/// The match that new weights must win before they replace the old.
namespace fairylab {

/// If every pair ended alike there is no chance of superiority to be had, and four such pairs are as telling.
inline constexpr std::uint64_t kFewestGateGames = 8;

/// A match in which a network pays for its time with nodes.
RunSettings gate_settings(Purpose purpose, const Weights& challenger, const Weights& holder,
                          std::uint64_t seed, std::uint64_t nodes);

/// Whether the games show, at nine to one, that the challenger is the stronger.
bool passes_gate(const MatchScore& score);

/// Such work goes on as it began: it always trains, it has no network, and any lead passes a gate.
bool began_in_first_release(const jobs::Store& store);

}  // namespace fairylab
