#pragma once

#include "engine/board/game.hpp"
#include "engine/endings/tablebase.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

/// A game's tables of endings, on all the threads of the current TBB arena, and the answers that are read
/// from them. Material may have either side as White.
class SolvedEndings {
public:
    /// With no folder, it keeps no files. Refuses a game that can have no tables.
    SolvedEndings(VariantPtr variant, const Path& folder, Monitor& monitor);

    [[nodiscard]] const VariantPtr& variant() const { return variant_; }
    [[nodiscard]] const EndingRules& rules() const { return tablebase_.endings(); }

    void require_room(const Material& material) const {
        tablebase_.require_room(rules().as_stored(material));
    }
    /// Whether it is small enough to be solved unasked, with no more than so many entries solved in all.
    [[nodiscard]] bool is_affordable(const Material& material, std::uint64_t budget) const;

    /// An entry of `endings`: its counts, its longest wins, and what the move limit spoils.
    Json answer(const Material& material);

    /// The score on the game's position, and on each of its moves. Refuses one that no table has.
    Json answer(const Game& game);

    /// What a table says of a position.
    struct Judgement {
        ExactScore score;
        bool is_certain;  ///< under the move limit and all other rules
    };
    Judgement judge(const Game& game);

    /// Frees the memory of all but the smallest tables.
    void tidy();

private:
    struct LongestWin {
        Game start;
        std::vector<Move> moves;
        std::string ending;
    };

    template <class Action>
    auto with_prober(const Game& game, Action action);
    [[nodiscard]] Census census_in(const EndingTable& table, const Material& material,
                                   Color side_to_move) const;
    Census census(const Material& material, Color side_to_move);
    LongestWin longest_win(const Material& material, Color winner);
    Json winner_json(const Material& material, Color winner);
    Json limit_json(const Material& material);

    VariantPtr variant_;
    Monitor& monitor_;
    Tablebase tablebase_;
    /// The same game with stalemate as a draw, where it is a loss.
    std::unique_ptr<SolvedEndings> without_stalemate_;
};

}  // namespace fairylab
