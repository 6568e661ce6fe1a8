#include "selfplay/openings/opening_files.hpp"

#include <algorithm>
#include <unordered_set>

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

void add_games(const VariantPtr& variant, const Path& path, OpeningList& list) {
    // Lines of a parent game are often wanted for its variant, so only the moves are checked, not the tag.
    const auto any_tag = [&](const std::string& /*tag*/) { return variant; };
    const auto add_lines = [&](const PgnGame& pgn) {
        const Game start(variant, pgn.game.start_fen());
        const Game main_line = list.cut(start, pgn.game.moves());
        if (const auto outcome = main_line.outcome(); !outcome) {
            list.add(main_line);
        } else if (pgn.variations.empty()) {
            refuse("it is played to its end ({}); --book-plies N takes only the first N",
                   name_of(outcome->ending));
        }
        for (const std::vector<Move>& line : pgn.variations) {
            if (const Game game = list.cut(start, line); !game.outcome()) list.add(game);
        }
    };
    read_pgn(path, any_tag, add_lines, Variations::Read);
}

void add_positions(const VariantPtr& variant, const Path& path, OpeningList& list) {
    TextLines lines(path);
    while (const auto line = lines.next()) {
        if (line->empty() || line->starts_with('#')) continue;
        at_place(lines.place(), [&] {
            const Game game(variant, PositionLine(*line).fen);
            refuse_if_over(game);
            list.add(game);
        });
    }
}

}  // namespace

std::vector<Opening> read_openings(const VariantPtr& variant, const Path& path,
                                   std::optional<std::size_t> most_plies) {
    OpeningList list(most_plies);
    const FileKind kind =
        same_ignoring_case(path.extension().string(), ".bin") ? FileKind::Ours : kind_of_file(path);
    if (kind == FileKind::Positions && most_plies)
        refuse("{}: it holds positions, which --book-plies cannot cut", path.string());
    (kind == FileKind::Ours  ? add_book
     : kind == FileKind::Pgn ? add_games
                             : add_positions)(variant, path, list);
    if (list.openings.empty()) refuse("{}: it holds no position", path.string());
    return std::move(list.openings);
}

}  // namespace fairylab
