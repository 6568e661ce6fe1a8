#pragma once

#include <optional>
#include <set>

#include "engine/edit/armies.hpp"
#include "engine/endings/material.hpp"

namespace fairylab {

/// Why a game has no tables of endings, as a clause; or nothing if it can have them.
std::optional<std::string> obstacle_to_tables(const Rules& rules);

/// Refuses a game that has such an obstacle.
void require_tables(const Variant& variant);

/// A table calls endless play a draw. This names the rule that may give such play a winner, if there is one.
std::optional<std::string> judge_of_endless_play(const Rules& rules);

/// What a game's rules mean for its tables of endings.
struct EndingRules {
    /// Refuses a game that can have no tables.
    explicit EndingRules(const Variant& variant);

    [[nodiscard]] const Rules& rules() const {
        return std::visit([](const auto& compiled) -> const Rules& { return compiled->rules; }, tables);
    }
    [[nodiscard]] Square square_of(Coord at) const { return static_cast<Square>(at.rank * stride + at.file); }
    [[nodiscard]] Coord coord_of(Square square) const {
        return {index(square) % stride, index(square) / stride};
    }

    /// The material whose table serves for this. It has the colours swapped if that is sound, and Black has
    /// more.
    [[nodiscard]] Material as_stored(const Material& material) const;

    /// The other tables that play can lead to, by any number of moves.
    [[nodiscard]] std::set<Material> successors(const Material& material) const;

    Variant::AnyTables tables;
    std::string hash;
    int stride = 0;
    Region walls;

    /// The squares on which each piece can stand. A pawn is never behind its start, nor where it must
    /// promote.
    ByPiece<Region> domains{};
    ByPiece<TypeSet> promotions{};
    ByColor<Material> bare_armies;

    /// How to turn the board so that the sides change places, if every ending then plays the same.
    std::optional<Facing> color_swap;
    bool draws_are_certain = true;
};

}  // namespace fairylab
