#include "engine/variant/waypoints.hpp"

namespace fairylab {
namespace {

constexpr std::uint8_t kOccupied = Waypoint::kFriend | Waypoint::kEnemy | Waypoint::kWall;

/// Grows the tree, in which trajectories share their waypoints as far as they agree.
class WaypointTree {
public:
    WaypointTree(const Rules& rules, Coord origin, Color color)
        : rules_(rules), origin_(origin), color_(color) {
        constexpr std::size_t kUsualNodes = 256;
        nodes_.reserve(kUsualNodes);
    }

    void add(const Trajectory& trajectory) {
        trajectory_ = &trajectory;
        if (trajectory.legs.empty()) return arrive({0, origin_}, Waypoint::kMoves);
        start_leg({0, origin_}, 0);
    }

    /// Appends what lies behind the node, but for the branches on which no move ends.
    void list(std::vector<Waypoint>& waypoints, int node = 0) const {
        for (int child = nodes_[node].first_child; child != 0; child = nodes_[child].next_sibling) {
            const std::size_t place = waypoints.size();
            waypoints.push_back(nodes_[child].waypoint);
            list(waypoints, child);
            waypoints[place].behind = static_cast<int>(waypoints.size() - place - 1);
            if (waypoints[place].behind == 0 && waypoints[place].arrivals == 0) waypoints.pop_back();
        }
    }

private:
    /// The root is no node's child or sibling, so its number stands for none.
    struct Node {
        Waypoint waypoint{};
        int first_child = 0;
        int next_sibling = 0;
    };

    /// How far a move has come.
    struct Progress {
        int node;
        Coord at;
        std::optional<Coord> victim{};
        int last_ride = 0;  ///< its steps
    };

    /// How far the present leg has come.
    struct Ride {
        std::size_t leg;
        Coord start;
        Step step;  ///< the next one; it hops for as long as it needs a screen
        int curve;
        int steps = 0;
    };

    [[nodiscard]] const Leg& leg_of(const Ride& ride) const { return trajectory_->legs[ride.leg]; }

    int child(int parent, const Waypoint& wanted) {
        int last = 0;
        for (int node = nodes_[parent].first_child; node != 0;
             last = node, node = nodes_[node].next_sibling) {
            Waypoint& known = nodes_[node].waypoint;
            const bool agrees = known.passes == wanted.passes || known.passes == 0 || wanted.passes == 0;
            if (known.at != wanted.at || known.takes != wanted.takes || known.victim != wanted.victim ||
                !agrees)
                continue;
            known.passes |= wanted.passes;
            known.arrivals |= wanted.arrivals;
            return node;
        }
        nodes_.push_back({wanted});
        return (last == 0 ? nodes_[parent].first_child : nodes_[last].next_sibling) =
                   static_cast<int>(nodes_.size()) - 1;
    }

    /// Calls `go_on` with the progress that has found one of those contents on the square, if that can be.
    void pass(Progress progress, Coord square, std::uint8_t contents, auto go_on) {
        if (square == origin_ || square == progress.victim) {
            if ((contents & Waypoint::kVacant) == 0) return;
        } else if (contents != (Waypoint::kVacant | kOccupied)) {
            progress.node = child(progress.node, {square, contents, 0, false, progress.victim});
        }
        go_on(progress);
    }

    void arrive(const Progress& progress, std::uint8_t arrivals) {
        const bool is_cleared = progress.at == origin_ || progress.at == progress.victim;
        if (is_cleared && (arrivals & Waypoint::kMoves) == 0) return;
        // To come back to the square of the victim is an ordinary capture.
        if (is_cleared) arrivals = progress.at == origin_ ? Waypoint::kReturns : Waypoint::kCaptures;
        child(progress.node, {progress.at, 0, arrivals, false,
                              progress.at == progress.victim ? std::nullopt : progress.victim});
    }

    void start_leg(const Progress& progress, std::size_t number) {
        const Leg& leg = trajectory_->legs[number];
        Step step = leg.step;
        step.range = leg.as_far ? std::min(leg.most_steps(), progress.last_ride) : leg.most_steps();
        take_step(progress, {number, progress.at, step, leg.curve});
    }

    void take_step(const Progress& progress, Ride ride) {
        const Step leap{ride.step.files, ride.step.ranks, 1, Way::Lame, ride.step.wraps};
        const std::optional<Coord> to = rules_.landing(progress.at, leap, color_);
        if (++ride.steps > ride.step.range || !to || *to == ride.start) return;
        const Leg& leg = leg_of(ride);
        const std::vector<Coord> way = leg.hurdles == Hurdles::Any
                                           ? std::vector<Coord>()
                                           : rules_.gate_on_board(progress.at, leap, color_);
        ride.step = ride.step.turned(ride.curve);
        if (leg.zigzags) ride.curve = -ride.curve;
        clear_hurdles({progress.node, *to, progress.victim, progress.last_ride}, ride, way, leg.hurdles);
    }

    void clear_hurdles(const Progress& progress, const Ride& ride, std::span<const Coord> way,
                       Hurdles needed) {
        if (needed == Hurdles::Any || (way.empty() && needed == Hurdles::None)) return reach(progress, ride);
        if (way.empty()) return;
        pass(progress, way.front(), Waypoint::kVacant,
             [&](const Progress& on) { clear_hurdles(on, ride, way.subspan(1), needed); });
        if (needed == Hurdles::None) return;
        pass(progress, way.front(), kOccupied, [&](const Progress& on) {
            clear_hurdles(on, ride, way.subspan(1), needed == Hurdles::One ? Hurdles::None : Hurdles::Any);
        });
    }

    /// The leg has come to a square, on which it may stop, or from which it may ride on.
    void reach(const Progress& progress, Ride ride) {
        const Leg& leg = leg_of(ride);
        const auto ride_on = [&](const Progress& on) { take_step(on, ride); };
        if (ride.steps <= leg.skipped) return ride_on(progress);
        if (!ride.step.hops() && (!leg.as_far || ride.steps == progress.last_ride)) stop(progress, ride);
        if (ride.steps == ride.step.range) return;
        pass(progress, progress.at, Waypoint::kVacant, ride_on);
        if (!ride.step.hops()) return;
        if (ride.step.way == Way::Grasshop) ride.step.range = ride.steps + 1;
        ride.step.way = Way::Free;
        pass(progress, progress.at, kOccupied, ride_on);
    }

    void stop(Progress progress, const Ride& ride) {
        const Leg& leg = leg_of(ride);
        if (ride.leg + 1 == trajectory_->legs.size()) {
            const int capture = trajectory_->is_tame ? Waypoint::kCapturesTamely : Waypoint::kCaptures;
            return arrive(progress,
                          static_cast<std::uint8_t>(leg.moves * Waypoint::kMoves | leg.captures * capture));
        }
        if (leg.step.slides()) progress.last_ride = ride.steps;
        const auto contents =
            static_cast<std::uint8_t>(leg.moves * Waypoint::kVacant | leg.on_friend * Waypoint::kFriend |
                                      leg.on_enemy * (Waypoint::kEnemy | Waypoint::kWall));
        if (contents != 0)
            pass(progress, progress.at, contents, [&](const Progress& on) { start_leg(on, ride.leg + 1); });
        if (!leg.captures || progress.at == origin_) return;
        start_leg({child(progress.node, {progress.at, Waypoint::kEnemy, 0, true}), progress.at, progress.at,
                   progress.last_ride},
                  ride.leg + 1);
    }

    const Rules& rules_;
    Coord origin_;
    Color color_;
    const Trajectory* trajectory_ = nullptr;
    std::vector<Node> nodes_{Node{}};  ///< the first is the root
};

}  // namespace

std::vector<Waypoint> waypoints_of(const Rules& rules, std::span<const Trajectory> trajectories, Coord from,
                                   Color color) {
    if (trajectories.empty()) return {};
    WaypointTree tree(rules, from, color);
    for (const Trajectory& trajectory : trajectories) tree.add(trajectory);
    std::vector<Waypoint> waypoints;
    tree.list(waypoints);
    return waypoints;
}

std::vector<Coord> squares_within_reach(const Rules& rules, const Movement& movement, Coord from) {
    std::vector<Coord> squares;
    for (const auto* steps : {&movement.quiet, &movement.captures}) {
        for (const Step step : *steps)
            std::ranges::copy(rules.path(from, step, Color::White), std::back_inserter(squares));
    }
    for (const Waypoint& waypoint :
         waypoints_of(rules, trajectories_of(movement, false), from, Color::White)) {
        if (waypoint.takes || (waypoint.arrivals & ~Waypoint::kReturns) != 0) squares.push_back(waypoint.at);
    }
    return squares;
}

bool has_null_move(const Rules& rules, const Movement& movement) {
    const auto is_pass = [](const Waypoint& waypoint) {
        return (waypoint.arrivals & Waypoint::kReturns) != 0 && !waypoint.victim;
    };
    return !movement.trajectories.empty() && std::ranges::any_of(rules.squares(), [&](Coord from) {
        return std::ranges::any_of(waypoints_of(rules, movement.trajectories, from, Color::White), is_pass);
    });
}

std::vector<Trajectory> trajectories_of(const Movement& movement, bool initial) {
    std::vector<Trajectory> trajectories = movement.trajectories;
    std::erase_if(trajectories, [&](const Trajectory& one) { return one.is_initial != initial; });
    return trajectories;
}

}  // namespace fairylab
