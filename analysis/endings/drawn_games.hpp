#pragma once

#include "analysis/endings/solved_endings.hpp"

namespace fairylab {

/// How the drawn games of a log ended.
class DrawnGames {
public:
    DrawnGames(const EndingRules& endings, const Path& log, Monitor& monitor);

    /// The nodes that all the log's games took.
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

    /// The share of them that ended with a piece of this type on the board.
    [[nodiscard]] double share_with(PieceType type) const;

    /// The commonest material, and whether it held a win. What does not fit in the `budget` stays unsolved.
    [[nodiscard]] Json judged(SolvedEndings& solved, std::uint64_t budget) const;

private:
    /// The part of a game that had its last material.
    struct LastStretch {
        std::string fen;
        std::vector<Move> moves;
    };

    std::map<Material, std::vector<LastStretch>> by_material_;
    std::uint64_t draws_ = 0;
    std::uint64_t nodes_ = 0;
};

}  // namespace fairylab
