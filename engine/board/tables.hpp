#pragma once

#include <vector>

#include "engine/board/fen.hpp"
#include "engine/board/move.hpp"
#include "engine/board/sliders.hpp"
#include "engine/board/trail.hpp"

namespace fairylab {

/// The squares that a piece attacks from one square of an empty board.
template <class Bits>
struct Reach {
    Bits leaps;
    Bits slides;

    [[nodiscard]] Bits all() const { return leaps | slides; }

    /// The squares attacked when blockers limit the slides to `lines`.
    [[nodiscard]] Bits along(Bits lines) const { return leaps | (slides & lines); }
};

/// A piece's moves or captures from every square. Short and one-way slides are masks, not code.
template <class Bits>
struct AttackTable {
    bool slides_straight = false;
    bool slides_diagonally = false;
    BySquare<Bits, Reach<Bits>> from{};
    std::vector<std::vector<Trail<Bits>>> trails;  ///< by square; empty if it has none, as in any plain game

    /// Every square that it could reach from `square` with some placement of the other pieces.
    [[nodiscard]] Bits span(Square square) const {
        Bits all = from[square].all();
        if (trails.empty()) return all;
        for (const Trail<Bits>& trail : trails[index(square)]) all |= trail.landings;
        return all;
    }
};

struct Promotion {
    MoveKind kind;
    PieceType becomes;
};

/// The rules of one piece of one colour.
template <class Bits>
struct PieceTables {
    bool divergent = false;   ///< its quiet moves differ from its captures
    bool restricted = false;  ///< it promotes, or may not stop everywhere
    bool must_promote = false;
    bool promotes_from_zone = false;  ///< leaving the zone promotes too, as in shogi
    bool makes_progress = false;      ///< its irreversible moves reset the halfmove clock
    Bits may_stop;
    Bits promotion_zone;  ///< empty if it never promotes
    std::vector<Promotion> promotions;
    AttackTable<Bits> captures;
    AttackTable<Bits> quiet;

    /// The squares on which a move from `from` may promote.
    [[nodiscard]] Bits promoting(Square from) const {
        return promotes_from_zone && promotion_zone.has(from) ? ~Bits() : promotion_zone;
    }
};

/// Pieces that capture by the same leaps, or by the same slides, are found together. A position
/// keeps a bitboard of each such family, so the cost of an attack query does not grow with compounds.
template <class Bits>
struct Family {
    /// Where a member of this colour must stand to reach a square of an empty board.
    ByColor<BySquare<Bits, Bits>> origins{};

    bool operator==(const Family& other) const { return origins == other.origins; }
};

/// What a position updates when a piece of one type comes or goes.
struct TypeTraits {
    static constexpr std::uint8_t kNoFamily = kMaxPieceTypes;

    std::uint8_t leap_family = kNoFamily;
    std::uint8_t slide_family = kNoFamily;
    std::int16_t phase = 0;  ///< its weight in the game phase
};

template <class Bits>
class Position;

template <class Bits>
Bits bits_of(const Rules& rules, const Region& region);

template <class Bits>
AttackTable<Bits> compile_attack_table(const Rules& rules, Piece piece, const std::vector<Step>& steps);

/// The rules, compiled for one width of bitboard.
template <class Bits>
struct Tables {
    using Board = Position<Bits>;

    Tables(const Rules& source, const Setup& start);

    [[nodiscard]] Bits targets(const AttackTable<Bits>& table, Square from, Bits occupied) const {
        Bits lines;
        if (table.slides_straight) lines = sliders.straight(from, occupied);
        if (table.slides_diagonally) lines |= sliders.diagonal(from, occupied);
        return table.from[from].along(lines);
    }
    [[nodiscard]] const PieceTables<Bits>& of(Piece piece) const { return pieces[index(piece)]; }
    [[nodiscard]] Bits attacks(Piece piece, Square from, Bits occupied) const {
        return targets(of(piece).captures, from, occupied);
    }
    [[nodiscard]] Bits king_steps(Square from) const { return neighbours[from]; }

    /// Shifts the squares one rank forward for `Us`, and `Files` files to White's right.
    template <Color Us, int Files = 0>
    [[nodiscard]] Bits advanced(Bits squares) const {
        if constexpr (Files != 0) squares &= Files < 0 ? off_first_file : off_last_file;
        return squares.template shifted<forward<Bits>(Us) + Files>() & board;
    }

    template <Color Us>
    [[nodiscard]] Bits pawn_attacks(Bits pawns) const {
        Bits attacked;
        if (pawn_takes_ahead) attacked = advanced<Us>(pawns);
        if (pawn_takes_diagonally) attacked |= advanced<Us, -1>(pawns) | advanced<Us, 1>(pawns);
        return attacked;
    }

    Rules rules;
    std::vector<PieceType> types;
    std::vector<PieceType> non_pawns;  ///< every type but the king and the pawn-like one
    PieceType king;                    ///< None in a game without one
    PieceType pawn_like;               ///< Rules::pawn_like_type, or None; its moves are generated set-wise
    bool pawn_takes_ahead = false;
    bool pawn_takes_diagonally = false;
    int opening_phase = 0;
    ByType<TypeTraits> traits{};

    Bits board;
    Bits off_first_file;
    Bits off_last_file;
    Bits dark_squares;
    ByColor<Bits> castling_rank{};
    ByColor<Bits> double_step_region{};
    ByColor<Bits> plain_pawn_squares{};  ///< where no pawn move promotes or is barred

    std::vector<PieceTables<Bits>> pieces;
    std::vector<Family<Bits>> leap_families;
    std::vector<Family<Bits>> slide_families;
    Sliders<Bits> sliders;
    BySquare<Bits, Bits> neighbours{};
    BySquare<Bits, BySquare<Bits, Bits>> between{};  ///< excludes the ends; empty unless they share a line

    ByType<int> most_moves{};       ///< a bound on the moves of one piece, or of anything it may become
    ByType<bool> colorbound{};      ///< it never leaves, or attacks off, its colour of square
    ByPiece<bool> may_win_alone{};  ///< it and its king might beat a bare king

    ByPiece<BySquare<Bits, std::uint64_t>> piece_keys{};
    BySquare<Bits, std::uint64_t> castling_keys{};
    BySquare<Bits, std::uint64_t> en_passant_keys{};
    std::uint64_t black_key = 0;
};

}  // namespace fairylab
