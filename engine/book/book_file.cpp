#include "engine/book/book_file.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <limits>
#include <thread>

#include "engine/board/notation.hpp"
#include "engine/book/stored_book.hpp"
#include "engine/search/score.hpp"
#include "engine/shipped.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/stored_rules.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

constexpr int kBookFormat = 1;
constexpr std::size_t kLargestBookFile = 256 << 20;
constexpr std::int64_t kLargestCount = std::numeric_limits<std::int32_t>::max();

Json columns_of(const Book& book) {
    if (book.is_grown()) return {"move", "to", "score", "searched"};
    return {"move", "to", "wins", "draws", "losses", "low", "high"};
}

std::string row_of(const BookMove& move) {
    const std::string start =
        fmt::format("[\"{}\",{}", move.text, move.to ? std::to_string(*move.to) : "null");
    if (!move.record) return fmt::format("{},{},{}]", start, move.score, move.searched);
    const auto [wins, draws, losses, low, high] = *move.record;
    return fmt::format("{},{},{},{},{:.4f},{:.4f}]", start, wins, draws, losses, low, high);
}

Json origin_json(const BookGrowth& growth) {
    return {{"kind", "search"},          {"nodes", growth.nodes},     {"spread", growth.spread},
            {"weights", growth.weights}, {"engines", growth.engines}, {"queue", growth.queue},
            {"closing", growth.closing}};
}

Json origin_json(const BookGames& source) {
    return {{"kind", "games"},
            {"games", source.games},
            {"plies", source.plies},
            {"min_games", source.fewest_games}};
}

BookIndex index_among(std::size_t positions, const Json& value) {
    return static_cast<BookIndex>(whole_number(value, 0, static_cast<std::int64_t>(positions) - 1));
}

Book::Origin origin_of(const Json& json, std::size_t positions) {
    const auto count = [&](const char* name) { return integer_field<int>(json, name, 0, kLargestCount); };
    const std::string& kind = text_field(json, "kind");
    if (kind == "games")
        return BookGames{unsigned_number(field(json, "games")), count("plies"), count("min_games")};
    if (kind != "search") refuse("kind: expected 'search' or 'games', not {}", quote(kind));
    BookGrowth growth{unsigned_number(field(json, "nodes")), count("spread"), text_field(json, "weights")};
    for (const Json& engine : list_field(json, "engines")) {
        if (!engine.is_string()) refuse("engines: expected text, not {}", quote(compact_text(engine)));
        growth.engines.push_back(engine.get<std::string>());
    }
    for (const Json& at : list_field(json, "queue"))
        growth.queue.push_back(at_place("queue", [&] { return index_among(positions, at); }));
    for (const Json& at : list_field(json, "closing"))
        growth.closing.push_back(at_place("closing", [&] { return index_among(positions, at); }));
    std::vector<BookIndex> sorted = growth.queue;
    std::ranges::sort(sorted);
    if (std::ranges::adjacent_find(sorted) != sorted.end()) refuse("queue: it has a position twice");
    return growth;
}

MoveRecord record_of(const StoredMove& stored) {
    const auto& row = stored.figures;
    const auto count = [&](int i) {
        return static_cast<std::uint32_t>(whole_number(row[i], 0, kLargestCount));
    };
    const auto end = [&](int i) { return row[i].is_number() ? row[i].get<double>() : -1; };
    const MoveRecord record{count(1), count(2), count(3), end(4), end(5)};
    if (!(0 <= record.low && record.low <= record.score() && record.score() <= record.high &&
          record.high <= 1))
        refuse("the interval of {} does not fit its games", quote(stored.text));
    return record;
}

/// Replays the stored positions, each from the first that leads to it.
class BookReader {
public:
    BookReader(Book& book, const StoredBook& stored)
        : book_(book),
          stored_(stored),
          width_(columns_of(book).size()),
          positions_(stored.size()),
          keys_(stored.size()),
          parents_(stored.size()) {}

    void read() {
        for (BookIndex at = 0; at < stored_.size(); ++at) in_position(at, [&] { read_links(at); });
        replay_all();
        book_.reserve(stored_.size());
        for (BookIndex at = 0; at < stored_.size(); ++at) {
            if (const auto twin = book_.find(keys_[at]))
                refuse("positions {} and {} are the same", *twin, at);
            book_.add(keys_[at], std::move(positions_[at]));
        }
        book_.settle();
        for (BookIndex at = 0; at < stored_.size(); ++at) in_position(at, [&] { check_figures(at); });
    }

private:
    static constexpr std::size_t kTrunkPlies = 3;

    template <class Action>
    static void in_position(BookIndex at, Action action) {
        try {
            action();
        } catch (const InputError& error) {
            refuse("position {}: {}", at, error.what());
        }
    }

    [[nodiscard]] std::optional<BookIndex> link_of(const StoredMove& row) const {
        if (row.figures[0].is_null()) return std::nullopt;
        return index_among(stored_.size(), row.figures[0]);
    }

    void read_links(BookIndex at) {
        if (stored_[at].empty()) refuse("expected a list of moves");
        if (at > 0 && parents_[at] == nullptr) refuse("no earlier position leads to it");
        for (const StoredMove& row : stored_[at]) {
            if (row.width != width_)
                refuse("expected {}, not a row of {}", compact_text(columns_of(book_)), row.width);
            if (const auto to = link_of(row); to && *to > at && parents_[*to] == nullptr)
                parents_[*to] = &row;
        }
    }

    [[nodiscard]] BookMove move_of(const Game& game, const StoredMove& row) const {
        BookMove move(game, parse_uci(game, row.text));
        if (move.ending && link_of(row)) refuse("{} ends the game, so nothing can follow it", move.text);
        if (book_.is_grown()) {
            move.searched = static_cast<int>(whole_number(row.figures[2], -kWin, kWin));
        } else {
            move.record = record_of(row);
        }
        return move;
    }

    /// A part of the book that is replayed by itself.
    struct Branch {
        BookIndex at;
        Game game;
        std::exception_ptr fault{};
    };

    /// No two branches share a position, so a large book is replayed by several threads.
    void replay_all() {
        constexpr std::size_t kPositionsAThread = 20'000;
        std::vector<Branch> branches;
        std::deque<Game> trunk;
        replay(0, 0, Game(book_.variant()), trunk, &branches);
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            std::deque<Game> line;
            for (std::size_t i = next++; i < branches.size(); i = next++) {
                try {
                    replay(branches[i].at, kTrunkPlies, branches[i].game, line, nullptr);
                } catch (const InputError&) {
                    branches[i].fault = std::current_exception();
                }
            }
        };
        std::vector<std::future<void>> helpers(std::min<std::size_t>(
            stored_.size() / kPositionsAThread, std::max(std::thread::hardware_concurrency(), 1U) - 1));
        for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, work);
        work();
        for (std::future<void>& helper : helpers) helper.get();
        for (const Branch& branch : branches) {
            if (branch.fault) std::rethrow_exception(branch.fault);
        }
    }

    /// `line` holds a game for each depth, to reuse memory. With `branches`, it stops at the trunk's end.
    void replay(BookIndex at, std::size_t depth, const Game& game, std::deque<Game>& line,
                std::vector<Branch>* branches) {
        if (branches != nullptr && depth == kTrunkPlies) return branches->push_back({at, game});
        constexpr std::size_t kLongestLine = 500;  // keeps a damaged book from exhausting the stack
        keys_[at] = game.keys().back();
        BookPosition& position = positions_[at];
        position.legal_moves = game.legal_moves().size();
        position.moves.reserve(stored_[at].size());
        in_position(at, [&] {
            if (depth > kLongestLine) refuse("it is over {} plies deep", kLongestLine);
            for (const StoredMove& row : stored_[at]) {
                const BookMove& move = position.moves.emplace_back(move_of(game, row));
                if (std::ranges::count(position.moves, move.move, &BookMove::move) > 1)
                    refuse("it has {} twice", move.text);
            }
        });
        for (std::size_t i = 0; i < position.moves.size(); ++i) {
            const auto to = link_of(stored_[at][i]);
            if (!to || parents_[*to] != &stored_[at][i]) continue;

            while (line.size() <= depth) line.push_back(game);
            (line[depth] = game).play(position.moves[i].move);
            // A line may outlast a count, which the book knows nothing of.
            if (game.rules().counting != CountingRule::None) line[depth] = without_past(line[depth]);
            position.moves[i].to = to;
            replay(*to, depth + 1, line[depth], line, branches);
        }
    }

    void check_figures(BookIndex at) const {
        for (std::size_t i = 0; i < stored_[at].size(); ++i) {
            const StoredMove& row = stored_[at][i];
            const BookMove& move = book_[at].moves[i];
            if (link_of(row) != move.to)
                refuse("{} does not lead to position {}", move.text, compact_text(row.figures[0]));
            if (book_.is_grown() && whole_number(row.figures[1], -kWin, kWin) != move.score)
                refuse("{} has the score {}, but what lies below it gives {}", move.text,
                       compact_text(row.figures[1]), move.score);
        }
    }

    Book& book_;
    const StoredBook& stored_;
    std::size_t width_;
    std::vector<BookPosition> positions_;
    std::vector<std::uint64_t> keys_;

    std::vector<const StoredMove*> parents_;
};

Book book_from(const StoredBook& positions) {
    const Json& document = positions.head;
    if (!document.is_object() || document.value("type", Json()) != "book") refuse("not a book");
    check_format(document, kBookFormat);
    const VariantPtr variant = variant_as_stored(variant_from_text(text_field(document, "definition")),
                                                 text_field(document, "rules"));
    if (!variant) refuse("its definition does not match its rules hash");
    if (!positions.fault.empty()) refuse("the book is damaged: {}", positions.fault);
    if (positions.starts.empty() || positions.size() > Book::kMostPositions)
        refuse("it has {} positions, and a book has from 1 to {}", positions.size(), Book::kMostPositions);
    const Json& origin = object_field(document, "origin");
    Book book(variant, at_place("origin", [&] { return origin_of(origin, positions.size()); }));
    at_place("the book is damaged", [&] {
        BookReader(book, positions).read();
        if (book.hash() != text_field(document, "hash"))
            refuse("its moves and figures do not match its hash");
    });
    return book;
}

}  // namespace

std::string book_file_text(const Book& book) {
    const Variant& variant = *book.variant();
    const Json head{
        {"type", "book"},
        {"format", kBookFormat},
        {"variant", variant.name()},
        {"rules", variant.hash()},
        {"definition", definition_text(variant.rules())},
        {"origin", std::visit([](const auto& origin) { return origin_json(origin); }, book.origin)},
        {"hash", book.hash()},
        {"columns", columns_of(book)}};
    // The positions are written by hand, a line each, since a tree of them would take many times the memory.
    std::string text = pretty_text(head);
    text.replace(text.rfind("\n}"), std::string::npos, ",\n  \"positions\": [");
    for (BookIndex at = 0; at < book.size(); ++at) {
        text += at == 0 ? "\n[" : ",\n[";
        for (const BookMove& move : book[at].moves) text.append(row_of(move)).push_back(',');
        text.back() = ']';
    }
    return text + "\n  ]\n}\n";
}

Book read_book_file(const Path& path) {
    if (same_ignoring_case(path.extension().string(), ".bin"))
        refuse("{}: Polyglot books are only written, not read; give the .json that `book build` made",
               path.string());
    const std::string text = read_text_file(path, kLargestBookFile);
    return at_place(path.string(), [&] {
        if (text.starts_with(R"({"type":"run")"))
            refuse("a game log, not a book; `book build` makes one from it");
        return book_from(parse_stored_book(text));
    });
}

Book read_book_file(const Path& path, const Variant& variant) {
    Book book = read_book_file(path);
    at_place(path.string(), [&] { require_same_rules(variant, book); });
    return book;
}

BookPtr shipped_book(const Variant& variant) {
    for (const ShippedFile& file : shipped_files()) {
        if (file.path.starts_with("books/") && file.text.find(variant.hash()) != std::string_view::npos)
            return std::make_shared<const Book>(book_from(parse_stored_book(std::string(file.text))));
    }
    return nullptr;
}

void require_same_rules(const Variant& expected, const Book& book) {
    const Variant& found = *book.variant();
    if (can_serve(expected, found.hash())) return;
    refuse("this book was made under other rules: {}", other_rules_text(found, expected));
}

}  // namespace fairylab
