#pragma once

#include "selfplay/players/player_spec.hpp"
#include "selfplay/players/uci_link.hpp"

// Makes sure that an outside engine plays the game that the user means, in the way that they asked.
namespace fairylab {

/// Gives it the rules and the user's options. Refuses whatever it would ignore.
void set_up(UciLink& link, const OutsideEngine& engine, const Variant& variant);

/// Refuses an engine that was given a network but says that it plays without.
void check_network(UciLink& link, const OutsideEngine& engine, const VariantPtr& variant,
                   Milliseconds patience);

/// Refuses an engine whose legal moves differ from ours in some random games. Returns false if it has no
/// `go perft` to list them with; it may then be searching, and must be started anew.
bool compare_moves(UciLink& link, const VariantPtr& variant);

}  // namespace fairylab
