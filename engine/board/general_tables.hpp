#pragma once

#include "engine/board/tables.hpp"

namespace fairylab {

class GeneralPosition;

/// The tables of a game that is not plain. One width serves them all.
struct GeneralTables : Tables<Bitboard128> {
    using Bits = Bitboard128;
    using Board = GeneralPosition;

    /// What the general board knows of one piece of one colour, beyond its PieceTables.
    struct PieceExtras {
        AttackTable<Bits> initial;
        Bits landings;      ///< the squares to which it may move: its mobility region
        Bits drop_squares;  ///< the squares on which it may be dropped
        /// For each square, the squares from which one of its capturing trails could reach it.
        BySquare<Bits, Bits> trail_origins{};
        BySquare<Bits, std::uint8_t> moves_to_flag{};
        PieceType promoted_form = PieceType::None;
        int promotion_limit = kMaxSquares;  ///< promotion may not bring its count above this
        bool is_chess_pawn = false;
        bool promotes_by_choice = false;
        bool takes_en_passant = false;
        bool limited_by_file = false;
        bool carries_flag = false;
    };

    static constexpr int kFarFromFlag = 9;

    GeneralTables(const Rules& source, const Setup& start);

    /// `targets` and `attacks` hide those of Tables, which ignore trails.
    [[nodiscard]] Bits targets(const AttackTable<Bits>& table, Square from, Bits occupied) const {
        return Tables::targets(table, from, occupied) | trail_targets(table, from, occupied);
    }
    [[nodiscard]] Bits attacks(Piece piece, Square from, Bits occupied) const {
        return targets(of(piece).captures, from, occupied);
    }

    [[nodiscard]] static Bits trail_targets(const AttackTable<Bits>& table, Square from, Bits occupied) {
        Bits reached;
        if (table.trails.empty()) return reached;
        for (const Trail<Bits>& trail : table.trails[index(from)]) reached |= trail.targets(occupied);
        return reached;
    }

    [[nodiscard]] const PieceExtras& extras_of(Piece piece) const { return extras[index(piece)]; }

    std::vector<PieceExtras> extras;
    std::vector<PieceType> trailing_types;  ///< the types that capture along trails

    /// The types that may go extinct, each counted separately. None stands for all pieces together.
    std::vector<PieceType> extinction_types;

    /// Those whose loss ends the game. A pseudo-royal piece is mated and never taken, so it counts only if it
    /// can promote away.
    ByColor<std::vector<PieceType>> vital_types;

    std::vector<PieceType> royal_types;  ///< the royal types other than the king
    ByColor<std::vector<PieceType>> flag_types;
    ByColor<PieceType> pawn{{PieceType::None, PieceType::None}};  ///< the type that promotes by choice
    ByColor<bool> starts_with_king{};
    PieceType shogi_pawn;

    std::array<Bits, kMaxFiles> files{};
    ByColor<Bits> promotion_region{};
    ByColor<Bits> initial_region{};
    ByColor<Bits> triple_step_region{};
    ByColor<Bits> en_passant_region{};
    ByColor<Bits> flag_region{};

    bool origins_matter = false;  ///< what a promoted piece once was is part of the position
    bool only_captures;           ///< no piece has a quiet move, so no position is quiet
    bool bare_kings_draw = false;
    bool only_mate_wins = false;  ///< if so, a plain game's tests for a dead position apply
    bool may_end_suddenly = false;

    ByPiece<std::uint64_t> hand_keys{};
    ByColor<std::uint64_t> check_keys{};
};

}  // namespace fairylab
