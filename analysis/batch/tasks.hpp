#pragma once

#include <set>

#include "analysis/balance/aim.hpp"

namespace fairylab {

/// What a job may do for a variant besides its balance. Each kind has a file in analysis/tasks.
enum class TaskKind : std::uint8_t { Values, Book, Improve, CrossCheck, Endings, Count };

template <class Value>
using ByTaskKind = EnumArray<TaskKind, Value, index(TaskKind::Count)>;

/// A race of the usual changes, as `improve` runs it.
struct ImproveTask {
    Aim aim = Aim::Both;
    std::uint64_t nodes = 0;
    std::uint64_t games = 0;  ///< of the original and of the winner, to confirm it
};

/// What a search for repairs may do.
struct RepairScope {
    static constexpr int kMostEdits = 5;
    static constexpr int kMostMoves = kMostPlies / 2;

    int edits = 2;
    std::vector<std::string> kept{};
    int moves = 0;  ///< the length that is wanted, if that is the aim

    bool operator==(const RepairScope&) const = default;
};

Json to_json(const RepairScope& scope);
/// Refuses one that has a length if the aim is another, or the reverse.
RepairScope repair_scope_from_json(const Json& json, Aim aim);

/// Another engine plays for the balance, and for the piece values if the job has those.
struct CrossCheckTask {
    /// With fewer, the experiment often has too few pairs of games to value a piece.
    [[nodiscard]] std::uint64_t games_for_values() const { return 2 * games; }

    std::string engine;  ///< a player's SPEC
    std::uint64_t nodes = 0;
    std::uint64_t games = 0;  ///< for the balance
    /// A hash of its program or weights, so that an answer is not taken for that of a later build.
    std::string player{};
};

}  // namespace fairylab
