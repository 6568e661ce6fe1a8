#pragma once

#include "selfplay/players/player.hpp"

namespace fairylab {

/// Starts the engine when it is first needed, and again before the next game whenever it has failed.
std::unique_ptr<Player> make_uci_player(const OutsideEngine& engine, const VariantPtr& variant,
                                        const MoveLimits& limits, const Monitor& monitor);

}  // namespace fairylab
