#include "selfplay/openings/opening_files.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/board/notation.hpp"
#include "engine/book/book_file.hpp"
#include "engine/book/routes.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/game_files.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "support/text_lines.hpp"

namespace fairylab {
namespace {

class OpeningList {
public:
    explicit OpeningList(std::optional<std::size_t> most_plies) : most_plies_(most_plies) {}

    [[nodiscard]] Game cut(Game start, std::span<const Move> line) const {
        return played(std::move(start), line.first(std::min(line.size(), most_plies_.value_or(line.size()))));
    }

    void add(const Game& game) {
        // A repeated position would pass for independent evidence.
        if (seen_.insert(game.keys().back()).second) openings.push_back(opening_of(game));
    }

    std::vector<Opening> openings;

private:
    std::optional<std::size_t> most_plies_;
    std::unordered_set<std::uint64_t> seen_;
};

void add_book(const VariantPtr& variant, const Path& path, OpeningList& list) {
    const Book book = read_book_file(path, *variant);
    const Routes routes(book);
    const auto is_sound = [&](BookIndex at, const BookMove& move) {
        constexpr int kMostGivenAway = 100;
        return routes.cost(at, move) <= kMostGivenAway;
    };
    for (BookIndex at = 0; at < book.size(); ++at) {
        const auto goes_on = [&](const BookMove& move) { return routes.passes(move) && is_sound(at, move); };
        if (!is_sound(at, book[at].best_move()) || std::ranges::any_of(book[at].moves, goes_on)) continue;
        std::vector<Move> line = routes.line_to(at);
        line.push_back(book[at].best_move().move);
        if (const Game game = list.cut(Game(variant), line); !game.outcome()) list.add(game);
    }
    // Shuffle, so that a short run samples the whole book.
    Random(0).shuffle(list.openings);
}

void add_games(const VariantPtr& variant, const Path& path, OpeningList& list, Skips& skips) {
    // Lines of a parent game are often wanted for its variant, so only the moves are checked, not the tag.
    const auto any_tag = [&](const PgnTagMap& /*tags*/) { return variant; };
    const auto add_lines = [&](const PgnGame& pgn) {
        const Game start(variant, pgn.game.start_fen());
        const Game main_line = list.cut(start, pgn.game.moves());
        if (const auto outcome = main_line.outcome(); !outcome) {
            list.add(main_line);
        } else if (pgn.variations.empty()) {
            refuse("it is played to its end ({}); --book-plies N takes only the first N",
                   ending_words(name_of(outcome->ending)));
        }
        for (const std::vector<Move>& line : pgn.variations) {
            if (const Game game = list.cut(start, line); !game.outcome()) list.add(game);
        }
    };
    read_pgn(path, any_tag, add_lines, Variations::Read, skips);
}

/// As in UCI, `startpos` may stand for the position, and `moves` may follow it.
Game listed_opening(const VariantPtr& variant, const std::string& line) {
    // A comma ends a spreadsheet's cell, unless it is that of a move with a wall.
    const bool has_walls = variant->rules().walls.exist() && line.find(" moves ") != std::string::npos;
    const auto end = std::min(line.find_first_of(has_walls ? ";\"" : ";\","), line.find(" #"));
    const auto words = split_words(std::string_view(line).substr(0, end));
    const auto moves = std::ranges::find(words, "moves");
    const std::string start = join(std::span(words.begin(), moves), " ");
    Game game = start == "startpos" ? Game(variant)
                                    : Game(variant, PositionLine(moves == words.end() ? line : start).fen);
    for (auto word = moves; word != words.end() && ++word != words.end();) game.play(parse_san(game, *word));
    refuse_if_over(game);
    return game;
}

void add_positions(const VariantPtr& variant, const Path& path, OpeningList& list, Skips& skips) {
    TextLines lines(path);
    while (const auto raw = lines.next()) {
        const auto line = position_line(*raw);
        if (!line) continue;
        try {
            list.add(listed_opening(variant, *line));
            skips.keep();
        } catch (const InputError& error) {
            skips.skip_bad(fmt::format("{}: {}", lines.place(), error.what()));
        }
    }
}

}  // namespace

std::vector<Opening> read_openings(const VariantPtr& variant, const Path& path,
                                   std::optional<std::size_t> most_plies, Strictness strictness,
                                   Monitor& monitor) {
    OpeningList list(most_plies);
    const FileKind kind =
        same_ignoring_case(path.extension().string(), ".bin") ? FileKind::Ours : kind_of_file(path);
    if (kind == FileKind::Positions && most_plies)
        refuse("{}: it holds positions, which --book-plies cannot cut", path.string());
    if (kind == FileKind::Ours) {
        add_book(variant, path, list);
    } else {
        Skips skips(path, kind == FileKind::Pgn ? "games" : "lines", strictness, monitor);
        (kind == FileKind::Pgn ? add_games : add_positions)(variant, path, list, skips);
        skips.finish();
    }
    if (list.openings.empty()) refuse("{}: it holds no position", path.string());
    return std::move(list.openings);
}

std::vector<Opening> read_openings(const VariantPtr& variant, const Path& path,
                                   std::optional<std::size_t> most_plies) {
    Monitor silent;
    return read_openings(variant, path, most_plies, Strictness::Refuse, silent);
}

}  // namespace fairylab
