#pragma once

#include <vector>

#include "engine/board/goals.hpp"
#include "engine/board/piece_tables.hpp"

namespace fairylab {

/// Pieces that capture by the same leaps, or by the same slides, are found together. A position
/// keeps a bitboard of each such family, so the cost of an attack query does not grow with compounds.
template <class Bits>
struct Family {
    /// Where a member of this colour must stand to reach a square of an empty board.
    ByColor<BySquare<Bits, Bits>> origins{};

    /// The same for any of the squares next to it.
    ByColor<BySquare<Bits, Bits>> ring_origins{};

    bool operator==(const Family& other) const { return origins == other.origins; }
};

/// A type that captures along trails is a family by itself.
template <class Bits>
struct TrailFamily : Family<Bits> {
    PieceType type;
};

/// What a position updates when a piece of one type comes or goes.
struct TypeTraits {
    static constexpr std::uint8_t kNoFamily = kMaxPieceTypes;

    std::uint8_t leap_family = kNoFamily;
    std::uint8_t slide_family = kNoFamily;
    std::int16_t phase = 0;  ///< its weight in the game phase
};

/// Which pieces may not be left in check.
enum class Royalty : std::uint8_t {
    None,
    OneKing,         ///< each side always has one king, and check has its usual meaning
    OnePseudoRoyal,  ///< one type is pseudo-royal, and cannot be dropped; a side usually has one such piece
    Other,
};

/// What the rules need of the board beyond those of chess. Each is a branch that a game always takes the same
/// way.
struct Needs {
    Royalty royalty = Royalty::Other;
    bool hands = false;
    bool origins = false;                ///< what a promoted piece once was is part of the position
    bool side_effects = false;           ///< a move may explode, petrify, flip or gate in a piece
    bool records = false;                ///< a move updates gates, counts or passes, or a wall follows it
    bool special_moves = false;          ///< drops may be forced, or some moves are not simply a piece's own
    bool noisy_moves_tested = false;     ///< the masks cannot judge a capture, or else a promotion
    bool plain_blasts = false;           ///< a capture explodes, with no immunity, no stone and no gating
    bool royal_promotions = false;       ///< a promotion may change which pieces are royal
    bool every_attack_captures = false;  ///< no rule keeps a piece from taking what it attacks
    bool all_moves_tested = false;       ///< no mask can tell which moves keep the rules about check
};

/// The Zobrist keys.
template <class Bits>
struct Keys {
    /// It has a row for walls too. Off the board, each key is 0.
    EnumArray<Piece, ByPlace<std::uint64_t>, index(Piece::Wall) + 1> pieces{};
    BySquare<Bits, std::uint64_t> castling{};
    BySquare<Bits, std::uint64_t> en_passant{};
    std::uint64_t black = 0;
    ByPiece<std::uint64_t> hands{};   ///< to be multiplied by the count
    ByColor<std::uint64_t> checks{};  ///< likewise
    BySquare<Bits, std::uint64_t> gates{};
};

template <Bitboard Bits>
class Position;

/// The rules, compiled for one width of bitboard.
template <class Bits>
struct Tables {
    using Board = Position<Bits>;

    Tables(const Rules& source, const Setup& start);

    /// Leaves out the trails. Position::targets has them too.
    [[nodiscard]] Bits plain_targets(const AttackTable<Bits>& table, Square from, Bits occupied) const {
        Bits lines;
        if (table.slides_straight) lines = sliders.straight(from, occupied);
        if (table.slides_diagonally) lines |= sliders.diagonal(from, occupied);
        return table.from[from].along(lines);
    }
    [[nodiscard]] const PieceTables<Bits>& of(Piece piece) const { return pieces[index(piece)]; }
    [[nodiscard]] Bits king_steps(Square from) const { return neighbours[from]; }

    /// Shifts the squares one step to White's right or left, and up or down.
    template <int Files, int Ranks>
    [[nodiscard]] Bits stepped(Bits squares) const {
        if constexpr (Files != 0) squares &= Files < 0 ? off_first_file : off_last_file;
        return squares.template shifted<Ranks * Bits::kStride + Files>() & board;
    }
    [[nodiscard]] Bits stepped(Bits squares, int files, int ranks) const {
        if (files != 0) squares = files < 0 ? stepped<-1, 0>(squares) : stepped<1, 0>(squares);
        if (ranks != 0) squares = ranks < 0 ? stepped<0, -1>(squares) : stepped<0, 1>(squares);
        return squares;
    }

    /// The squares a wazir's step from these, and those a king's step or less from them.
    [[nodiscard]] Bits alongside(Bits squares) const {
        return stepped<-1, 0>(squares) | stepped<1, 0>(squares) | stepped<0, -1>(squares) |
               stepped<0, 1>(squares);
    }
    [[nodiscard]] Bits around(Bits squares) const {
        squares |= stepped<-1, 0>(squares) | stepped<1, 0>(squares);
        return squares | stepped<0, -1>(squares) | stepped<0, 1>(squares);
    }

    /// Shifts the squares one rank forward for `Us`, and `Files` files to White's right.
    template <Color Us, int Files = 0>
    [[nodiscard]] Bits advanced(Bits squares) const {
        return stepped<Files, sign(Us)>(squares);
    }

    template <Color Us>
    [[nodiscard]] Bits pawn_attacks(Bits pawns) const {
        Bits attacked;
        if (pawn_takes_ahead) attacked = advanced<Us>(pawns);
        if (pawn_takes_diagonally) attacked |= advanced<Us, -1>(pawns) | advanced<Us, 1>(pawns);
        return attacked;
    }

    Needs needs;

    // The types that rules know by name. Each is None in a game without it.
    PieceType king;
    PieceType pawn_like;  ///< Rules::pawn_like_type; its moves are generated set-wise
    PieceType chess_pawn;
    PieceType janggi_cannon;
    PieceType rook;
    PieceType bishop;
    PieceType knight;
    PieceType silver;
    PieceType bers;
    PieceType fers;
    PieceType shogi_pawn;
    ByColor<PieceType> pawn{{PieceType::None, PieceType::None}};  ///< the type that promotes by choice

    bool pawn_takes_ahead = false;
    bool pawn_takes_diagonally = false;
    bool is_plain;  ///< see is_plain; only in such games can a FEN be held to all that play must have left
    bool only_captures = false;  ///< no piece has a quiet move, so no position is quiet
    ByColor<bool> needs_king{};  ///< the side starts with a king, and can never be without one
    int opening_phase = 0;
    ByType<TypeTraits> traits{};

    std::vector<PieceType> types;
    std::vector<PieceType> non_pawns;    ///< every type but the king and the pawn-like one
    std::vector<PieceType> royal_types;  ///< the royal types other than the king
    TypeSet all_types;
    TypeSet blast_immune_types;
    TypeSet forced_drops;

    Bits board;
    Bits off_first_file;
    Bits off_last_file;
    Bits dark_squares;
    ByColor<Bits> promotion_region{};
    ByColor<Bits> double_step_region{};  ///< for first moves of every kind
    ByColor<Bits> triple_step_region{};
    ByColor<Bits> pawn_double_steps{};   ///< the same for the pawn-like type, if it has a double step
    ByColor<Bits> plain_pawn_squares{};  ///< where no pawn move promotes or is barred
    ByColor<Bits> wall_region{};
    Bits enclosure_start;

    std::vector<PieceTables<Bits>> pieces;
    std::vector<Family<Bits>> leap_families;
    std::vector<Family<Bits>> slide_families;
    std::vector<TrailFamily<Bits>> trail_families;
    Goals<Bits> goals;
    Rules rules;

    Sliders<Bits> sliders;
    ByPlace<Bits> single{};  ///< a square as a bitboard, or nothing for a place off the board
    BySquare<Bits, Bits> neighbours{};
    BySquare<Bits, Bits> file_through{};
    BySquare<Bits, Bits> rook_lines{};
    BySquare<Bits, BySquare<Bits, Bits>> between{};  ///< excludes the ends; empty unless they share a line

    /// Where a piece of this colour might stand that captures en passant on a square.
    ByColor<BySquare<Bits, Bits>> en_passant_origins{};

    ByType<int> most_moves{};       ///< a bound on the moves of one piece, or of anything it may become
    ByType<bool> colorbound{};      ///< it never leaves, or attacks off, its colour of square
    ByPiece<bool> may_win_alone{};  ///< it and its king might beat a bare king

    Keys<Bits> keys;
};

}  // namespace fairylab
