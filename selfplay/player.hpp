#pragma once

#include <memory>
#include <string>

#include "engine/search/searcher.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

struct Decision {
    Move move;
    int score;
};

/// Plays one game at a time, on one thread at a time.
class Player {
public:
    virtual ~Player() = default;

    /// Forgets everything, so that a game does not depend on those before it.
    virtual void start_game() = 0;
    virtual Decision decide(const Game& game, const SearchLimits& limits) = 0;
};

/// Describes a player well enough to make any number of them.
struct PlayerSpec {
    std::string name;  ///< for people; no part of the player's identity
    Weights weights;
    SearchParameters parameters{};
};

/// Reads `builtin[,weights=FILE][,name=NAME][,option.PARAMETER=N]`.
PlayerSpec parse_player_spec(const VariantPtr& variant, const std::string& text);

/// Everything that decides how it plays.
Json to_json(const PlayerSpec& spec);

std::unique_ptr<Player> make_player(const PlayerSpec& spec, std::uint64_t nodes_per_move);

}  // namespace fairylab
