#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/search/searcher.hpp"
#include "selfplay/openings/arrays.hpp"
#include "support/files.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

/// A position, and moves that are played from it.
struct Opening {
    std::string fen;
    std::string moves{};  ///< UCI text, with spaces between

    [[nodiscard]] Game game(const VariantPtr& variant) const;
};

Opening opening_of(const Game& game);

/// A hash of the whole list.
std::string openings_hash(std::span<const Opening> openings);

void refuse_if_over(const Game& game);

/// How openings are chosen. All variety comes from here, since the players are deterministic.
struct OpeningPolicy {
    enum class Kind : std::uint8_t {
        Random,    ///< any legal move; lopsided starts teach a tuner
        NearBest,  ///< a move that a search rates within `margin` of the best
    };

    std::string stream;  ///< names the random stream, so that games for different purposes share no openings
    Kind kind = Kind::Random;
    int plies = 0;
    int margin = 0;
    std::vector<Opening> starts{};  ///< `plies` are played from these; empty for the usual start
    bool draws_starts = false;      ///< whether starts are drawn at random, and not in turn

    /// If there are any, they take the place of `starts`: openings 2n and 2n + 1 are one fresh array of a
    /// trial, with the colours swapped.
    std::vector<Trial> trials{};

    /// How many different openings there are. Empty, for no limit, if moves or arrays are drawn at random.
    [[nodiscard]] std::optional<std::uint64_t> count() const;

    /// The `pair` of the games that are given opening number `number`.
    [[nodiscard]] std::uint64_t pair_of(std::uint64_t number) const;

    [[nodiscard]] const Trial& trial_of(std::uint64_t pair) const {
        return trials[trial_of_pair(trials, pair)];
    }
};

Json to_json(const OpeningPolicy& policy);

/// Opening number n depends only on the policy, the judge, the seed and n.
class OpeningMaker {
public:
    /// The policy must outlive the maker.
    OpeningMaker(const OpeningPolicy& policy, const Weights& judge, std::uint64_t judge_nodes,
                 std::uint64_t seed);

    /// Returns a game in which the opening's moves have been played.
    Game make(std::uint64_t number);

private:
    [[nodiscard]] Game start_of(std::uint64_t number) const;

    const OpeningPolicy& policy_;
    VariantPtr variant_;
    std::optional<ArrayMaker> arrays_;
    std::unique_ptr<Searcher> judge_;
    std::uint64_t judge_nodes_;
    std::uint64_t seed_;
};

}  // namespace fairylab
