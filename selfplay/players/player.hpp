#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "engine/search/searcher.hpp"
#include "selfplay/players/player_spec.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// How much a player may think. Set one of: nodes per move, time per move, or a clock for the game.
struct MoveLimits {
    std::uint64_t nodes = 0;
    Milliseconds move_time{};
    Milliseconds base{};
    Milliseconds increment{};

    /// How long an outside engine may overrun before it forfeits. This is not part of a run's identity.
    Milliseconds patience{30'000};

    int moves = 0;          ///< the clock gains `base` again after this many moves; 0 for never
    Milliseconds margin{};  ///< how far a player may overstep its clock before it forfeits

    [[nodiscard]] bool has_clock() const { return base.count() > 0; }

    /// The moves until the clock next gains `base`, or 0, once both sides have played so many plies on it.
    [[nodiscard]] int moves_to_go(std::size_t plies) const {
        return moves > 0 ? moves - static_cast<int>(plies / 2 % moves) : 0;
    }

    /// Describes the limits, as in "2000 nodes a move", "1+0.01 s" or "40/60+0 s".
    [[nodiscard]] std::string text() const;
};

struct Decision {
    Move move;
    std::optional<int> score;
};

/// Thrown when a player loses by a fault of its own: a crash, a timeout or an illegal move.
struct Forfeit : std::runtime_error {
    Forfeit(std::string_view kind, const std::string& cause) : std::runtime_error(cause), termination(kind) {}

    std::string_view termination;
};

inline constexpr std::string_view kCrashed = "adjudicated-crash";
inline constexpr std::string_view kTimedOut = "adjudicated-time";
inline constexpr std::string_view kMovedIllegally = "adjudicated-illegal-move";

/// Plays one game at a time, on one thread at a time. Once games begin, it may throw a Forfeit.
class Player {
public:
    virtual ~Player() = default;

    /// Refuses a player that cannot play at all, while that is still the user's mistake and not a lost game.
    virtual void check() {}

    /// Forgets everything, so that a game does not depend on those before it.
    virtual void start_game() = 0;

    /// `clocks` are ignored unless the player's limits have a clock.
    virtual Decision decide(const Game& game, const ByColor<Milliseconds>& clocks) = 0;
};

/// The arguments must outlive the player.
std::unique_ptr<Player> make_player(const PlayerSpec& spec, const VariantPtr& variant,
                                    const MoveLimits& limits, const Monitor& monitor);

}  // namespace fairylab
