#pragma once

#include <array>
#include <set>
#include <span>

#include "selfplay/log_reader.hpp"
#include "stats/logistic.hpp"

namespace fairylab {

/// By the share of the starting officers that is left: two thirds or more, and under one third.
inline constexpr std::array<std::string_view, 3> kStageNames{"opening", "middlegame", "ending"};

struct Worth {
    Finding in_pawns;
    Finding in_knights;
};

struct PieceValue {
    char letter;
    std::string name;
    Worth overall;
    std::array<Worth, kStageNames.size()> by_stage;
};

struct Values {
    VariantPtr variant;
    std::set<std::uint64_t> nodes;
    std::set<std::string> paces;
    std::uint64_t games = 0;
    std::uint64_t positions = 0;
    std::optional<PieceType> pawn;    ///< the first unit: the foot, or else the weakest piece
    std::optional<PieceType> knight;  ///< the second: the piece that moves as one
    std::vector<PieceValue> pieces;   ///< the most valuable first
    std::vector<std::string> warnings;
};

/// Regresses results on material differences, with errors by game.
class ValueRegression {
public:
    explicit ValueRegression(VariantPtr variant);

    void add_game(const LoggedGame& logged);

    /// `surplus` is White's count less Black's, for each type of the rules.
    void add_position(std::uint64_t group, std::span<const int> surplus, Color side_to_move, double phase,
                      Result result);

    [[nodiscard]] Values values() const;

private:
    [[nodiscard]] Finding ratio(const LogisticFit& fit, PieceType piece, std::optional<PieceType> unit) const;
    [[nodiscard]] Worth worth(const LogisticFit& fit, PieceType piece) const;

    Values summary_;
    std::set<std::string> kinds_of_run_;
    bool any_adjudicated_ = false;
    bool any_match_ = false;
    std::array<GroupedObservations, kStageNames.size()> stages_;
};

/// The logs must all be of one variant.
Values values_from_logs(std::span<const Path> logs, Monitor& monitor);

Json to_json(const Values& values);

}  // namespace fairylab
