#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/types.hpp"
#include "engine/variant/betza.hpp"

namespace fairylab {

/// A set of squares, indexed by Coord::cell.
using Region = std::bitset<kMaxSquares>;

Region whole_rank(int rank);

/// Pieces named by the option that defines them, so that a set outlives a change of letter.
using PieceKeys = std::set<std::string>;

struct PieceRule {
    std::string key;  ///< the option that defines it: "rook", "customPiece1"
    char letter = 0;  ///< lower case
    std::string name;
    std::string betza;
    Movement movement;

    [[nodiscard]] bool is_king() const { return key == "king"; }

    /// Only the chess pawn steps twice, takes en passant and promotes by choice.
    [[nodiscard]] bool is_chess_pawn() const { return key == "pawn"; }
};

/// For the side that has no move.
enum class StalemateValue : std::uint8_t { Draw, Loss, Win };

/// A definition's options with its parents' filled in. The defaults are those of variants.ini.
struct Rules {
    std::string name;
    int files = 8;
    int ranks = 8;
    std::vector<PieceRule> pieces;  ///< by letter; a PieceType indexes it
    std::string start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    ByColor<Region> promotion_region{{whole_rank(7), whole_rank(0)}};
    ByColor<PieceKeys> promotion_choices{
        {PieceKeys{"queen", "rook", "bishop", "knight"}, PieceKeys{"queen", "rook", "bishop", "knight"}}};
    std::map<std::string, std::string> promoted_forms;  ///< shogi-style, from key to key
    bool pawn_must_promote = true;
    bool piece_must_promote = false;
    bool immobility_illegal = false;

    bool double_step = true;
    ByColor<Region> double_step_region{{whole_rank(1), whole_rank(6)}};

    bool castling = true;
    int kingside_file = 6;
    int queenside_file = 2;
    ByColor<PieceKeys> castling_partners{{PieceKeys{"rook"}, PieceKeys{"rook"}}};

    StalemateValue stalemate = StalemateValue::Draw;
    ByColor<PieceKeys> progress_pieces{{PieceKeys{"pawn"}, PieceKeys{"pawn"}}};
    int move_limit = 50;       ///< moves without progress that draw; 0 for none
    int repetition_limit = 3;  ///< 0 for none

    std::vector<std::string> assumed;  ///< options that the inventor's text leaves open

    /// The rules hashes of the definitions that this one derives from, its parent's first.
    std::vector<std::string> lineage;

    /// What the definition says but its author may not have meant.
    std::vector<std::string> doubts;

    [[nodiscard]] const PieceRule& piece(PieceType type) const { return pieces[index(type)]; }
    [[nodiscard]] std::vector<PieceType> types() const;
    [[nodiscard]] std::vector<PieceType> types_in(const PieceKeys& keys) const;
    [[nodiscard]] std::optional<PieceType> type_with_letter(char letter) const;
    [[nodiscard]] std::optional<PieceType> type_with_key(std::string_view key) const;
    [[nodiscard]] std::optional<PieceType> promoted_form(PieceType type) const;

    /// The piece that plays the pawn's part: it steps one square forward and captures only ahead.
    [[nodiscard]] std::optional<PieceType> foot_type() const;

    /// Every square, from a1 along the ranks.
    [[nodiscard]] std::vector<Coord> squares() const;
    [[nodiscard]] bool contains(Coord at) const {
        return at.file >= 0 && at.file < files && at.rank >= 0 && at.rank < ranks;
    }
    [[nodiscard]] int back_rank(Color color) const { return color == Color::White ? 0 : ranks - 1; }

    /// Where `step` leads from `from` on an empty board, nearest first.
    [[nodiscard]] std::vector<Coord> path(Coord from, Step step, Color color) const;
};

/// Reads a name such as "e4" or "a10", on the largest board.
std::optional<Coord> parse_coord(std::string_view text);

}  // namespace fairylab
