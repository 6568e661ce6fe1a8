#include "analysis/book/polyglot.hpp"

#include <algorithm>
#include <cmath>

#include "engine/book/routes.hpp"
#include "engine/shipped.hpp"
#include "engine/variant/options.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr int kSide = 8;
constexpr std::array<std::string_view, 6> kChessPieces{"pawn", "knight", "bishop", "rook", "queen", "king"};

int kind_of(const PieceRule& piece) {
    const auto* found = std::ranges::find(kChessPieces, piece.key);
    if (found == kChessPieces.end())
        refuse("Polyglot knows only the pieces of chess, not the {}", piece.name);
    return static_cast<int>(found - kChessPieces.begin());
}

void require_polyglot_game(const Rules& rules) {
    if (rules.files != kSide || rules.ranks != kSide)
        refuse("Polyglot knows only an 8x8 board, not {}x{}", rules.files, rules.ranks);
    for (const PieceRule& piece : rules.pieces) kind_of(piece);
    if (!rules.promoted_forms.empty()) refuse("Polyglot knows only the promotions of pawns");
    if (rules.drops.allowed || rules.check_counting)
        refuse("Polyglot knows no pieces in hand, and no count of checks");
    if (rules.walls.exist() || parse_fen(rules, rules.start_fen).walls.any())
        refuse("Polyglot knows no walls");
    if (!is_plain(rules)) refuse("Polyglot knows only the rules of chess");
}

/// The format's 781 random numbers.
const std::vector<std::uint64_t>& polyglot_numbers() {
    static const std::vector<std::uint64_t> numbers = [] {
        std::vector<std::uint64_t> all;
        const auto file = std::ranges::find(shipped_files(), "polyglot-keys.txt", &ShippedFile::path);
        for (const std::string_view line : split_lines(file->text)) {
            if (line.starts_with('#')) continue;
            for (const std::string_view word : split_words(line))
                all.push_back(std::stoull(std::string(word), nullptr, 16));
        }
        return all;
    }();
    return numbers;
}

/// Polyglot hashes the en passant file whenever a pawn stands beside the one that moved, even a pinned one.
std::optional<int> en_passant_file(const Game& game, const Setup& setup) {
    if (!setup.en_passant.empty()) return setup.en_passant.front().file;
    if (game.moves().empty() || game.moves().back().kind() != MoveKind::DoubleStep) return std::nullopt;
    const Coord at = game.coord(game.moves().back().to());
    const Piece taker = make_piece(setup.side_to_move, type_of(setup[at].piece));
    for (const Coord beside : {Coord{at.file - 1, at.rank}, Coord{at.file + 1, at.rank}}) {
        if (game.rules().contains(beside) && setup[beside].piece == taker) return at.file;
    }
    return std::nullopt;
}

/// Castling is the king taking its partner, as it is in a Move.
int polyglot_move(const Game& game, Move move) {
    const Coord from = game.coord(move.from());
    const Coord to = game.coord(move.to());
    const int promotion = move.promotes() ? kind_of(game.rules().piece(move.becomes())) : 0;
    return to.file | to.rank << 3 | from.file << 6 | from.rank << 9 | promotion << 12;
}

/// Programs choose moves in proportion to this weight, so it halves with every few centipawns of loss.
int polyglot_weight(const BookPosition& position, const BookMove& move) {
    constexpr int kBestWeight = 1024;
    constexpr double kHalvingLoss = 8;
    constexpr int kLargestLoss = 40;
    const int loss = position.loss_of(move);
    if (&move == &position.best_move()) return kBestWeight;
    if (loss > kLargestLoss) return 0;
    return std::min(static_cast<int>(kBestWeight * std::exp2(-loss / kHalvingLoss)), kBestWeight - 1);
}

struct PolyglotEntry {
    std::uint64_t key;
    int weight;
    int move;

    bool operator==(const PolyglotEntry&) const = default;
};

void put_big_endian(std::string& bytes, std::uint64_t number, int size) {
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
}

}  // namespace

std::uint64_t polyglot_key(const Game& game) {
    constexpr int kCastling = 768;
    constexpr int kEnPassant = 772;
    constexpr int kWhiteToMove = 780;
    const std::vector<std::uint64_t>& numbers = polyglot_numbers();
    const Rules& rules = game.rules();
    const Setup setup = game.setup();
    std::uint64_t key = setup.side_to_move == Color::White ? numbers[kWhiteToMove] : 0;
    for (const Coord at : rules.squares()) {
        const Piece piece = setup[at].piece;
        if (piece == Piece::None) continue;
        const PieceRule& rule = rules.piece(type_of(piece));
        key ^= numbers[kSide * (kSide * (2 * kind_of(rule) + (color_of(piece) == Color::White)) + at.rank) +
                       at.file];
        if (!rule.is_king()) continue;
        for (const Coord partner : setup.castling_partners) {
            if (color_of(setup[partner].piece) == color_of(piece))
                key ^= numbers[kCastling + 2 * index(color_of(piece)) + (partner.file < at.file)];
        }
    }
    if (const auto file = en_passant_file(game, setup)) key ^= numbers[kEnPassant + *file];
    return key;
}

std::string polyglot_book(const Book& book) {
    require_polyglot_game(book.variant()->rules());
    std::vector<PolyglotEntry> entries;
    const auto add = [&](const Game& game, const BookPosition& position) {
        const std::uint64_t key = polyglot_key(game);
        for (const BookMove& move : position.moves) {
            if (const int weight = polyglot_weight(position, move); weight > 0)
                entries.push_back({key, weight, polyglot_move(game, move.move)});
        }
    };
    add(Game(book.variant()), book[0]);
    const Routes routes(book);
    // Each position is added by every move that leads to it, as their Polyglot keys can differ.
    for (BookIndex at = 0; at < book.size(); ++at) {
        const Game game = played(Game(book.variant()), routes.line_to(at));
        for (const BookMove& move : book[at].moves) {
            if (move.to) add(played(game, std::array{move.move}), book[*move.to]);
        }
    }
    std::ranges::sort(entries, {},
                      [](const PolyglotEntry& one) { return std::tuple(one.key, -one.weight, one.move); });
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    std::string bytes;
    for (const auto& [key, weight, move] : entries) {
        put_big_endian(bytes, key, 8);
        put_big_endian(bytes, move, 2);
        put_big_endian(bytes, weight, 2);
        put_big_endian(bytes, 0, 4);  // for what a program learns
    }
    return bytes;
}

}  // namespace fairylab
