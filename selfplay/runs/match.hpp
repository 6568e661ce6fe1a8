#pragma once

#include <array>

#include "selfplay/runs/runner.hpp"
#include "stats/sprt.hpp"

namespace fairylab {

/// The score of a match, from the first player's side.
class MatchScore {
public:
    /// Reads what `to_json` wrote.
    static MatchScore from_json(const Json& json);

    /// Games must come in order of index.
    void add(const GameRecord& game);

    [[nodiscard]] std::uint64_t games() const { return losses() + draws() + wins(); }
    [[nodiscard]] std::uint64_t losses() const { return results_[0]; }
    [[nodiscard]] std::uint64_t draws() const { return results_[1]; }
    [[nodiscard]] std::uint64_t wins() const { return results_[2]; }

    /// The pentanomial counts: pairs of games by their half points, 0 to 4. A repeated opening adds none.
    [[nodiscard]] const std::array<std::uint64_t, 5>& pairs() const { return pairs_; }

    /// The games that each player lost by a fault of its own.
    [[nodiscard]] const std::array<std::uint64_t, 2>& forfeits() const { return forfeits_; }

    [[nodiscard]] Finding elo() const;

private:
    std::array<std::uint64_t, 3> results_{};
    std::array<std::uint64_t, 5> pairs_{};
    std::array<std::uint64_t, 2> forfeits_{};
    int first_of_pair_ = 0;
};

struct MatchOptions {
    std::optional<Sprt> sprt{};  ///< ends the match as soon as it decides
    std::optional<Path> pgn{};
};

MatchScore play_match(const RunSettings& settings, RunOrder order, Monitor& monitor,
                      const MatchOptions& options = {});

Json to_json(const MatchScore& score);

/// A sentence such as "A is 108 Elo stronger than B (95% interval: +40 to +180)".
std::string verdict(const Finding& elo, std::string_view first, std::string_view second);

}  // namespace fairylab
