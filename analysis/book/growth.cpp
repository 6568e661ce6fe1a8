#include "analysis/book/growth.hpp"

#include <unordered_set>
#include <utility>

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "engine/book/book_file.hpp"
#include "engine/book/routes.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/search/searcher.hpp"
#include "engine/variant/stored_rules.hpp"
#include "engine/version.hpp"
#include "selfplay/runs/in_order.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr int kDeepestLine = 200;

bool is_exit(const BookMove& move) {
    return !move.to && !move.ending;
}

/// A book that began with the linear weights goes on with them, unless others are chosen, so this may change
/// those of the plan.
Book stored_or_new(GrowthPlan& plan) {
    const VariantPtr variant = plan.weights.variant();
    const BookGrowth wanted{plan.effort.nodes, plan.spread, weights_hash(plan.weights), {this_engine()}};
    if (!exists(plan.file) || file_size(plan.file) == 0) return {variant, wanted};
    try {
        Book book = read_book_file(plan.file, *variant);
        const auto refuse_other = [&](const std::string& what) {
            refuse("{}: this book was made {}", plan.file.string(), what);
        };
        // A book may serve rules that it cannot grow under.
        if (book.variant()->hash() != variant->hash())
            refuse_other("under other rules: " + other_rules_text(*book.variant(), *variant));
        if (!book.is_grown()) refuse_other("from games");
        const auto& stored = std::get<BookGrowth>(book.origin);
        if (stored.nodes != wanted.nodes)
            refuse_other(fmt::format("with {} nodes, not {}", stored.nodes, wanted.nodes));
        if (stored.spread != wanted.spread)
            refuse_other(fmt::format("with a spread of {}, not {}", stored.spread, wanted.spread));
        if (stored.weights != wanted.weights) plan.weights = with_former_default(plan.weights);
        if (stored.weights != weights_hash(plan.weights)) refuse_other("with other weights");
        return book;
    } catch (const InputError& error) {
        refuse("{}; it is left as it is, so choose another file with -o", error.what());
    }
}

/// One step of growth, at one position. Its last move is the best that leaves the book. That move's position
/// joins the book, and the best of the other moves takes its place.
struct Shoot {
    BookIndex at = 0;
    std::vector<Move> line;
    std::vector<Move> known;
    bool adds_position = false;

    // What the searches find.
    std::uint64_t new_key = 0;
    BookPosition new_position{};
    std::optional<BookMove> new_move{};
};

class Grower {
public:
    Grower(GrowthPlan plan, Monitor& monitor)
        : plan_(std::move(plan)),
          monitor_(monitor),
          draft_(plan_.file),
          book_(stored_or_new(plan_)),
          growth_(std::get<BookGrowth>(book_.origin)) {}

    Book grow() && {
        const bool has_room = book_.size() < plan_.effort.positions;
        if (!has_room && without_exit().empty()) return std::move(book_);
        admit_engine();
        if (has_room) reopen();
        monitor_.begin("book", "positions", book_.size(), std::max(book_.size(), plan_.effort.positions));
        try {
            if (book_.size() == 0) plant();
            while (book_.size() < plan_.effort.positions && grow_a_round()) {
            }
            close();
        } catch (const Interrupted&) {
            save();
            throw;
        }
        save();
        monitor_.end();
        if (book_.size() < plan_.effort.positions)
            monitor_.note(fmt::format("The book has all the {} that the game does.",
                                      count_text(book_.size(), "position")));
        return std::move(book_);
    }

private:
    using Clock = std::chrono::steady_clock;

    void admit_engine() {
        if (std::ranges::count(growth_.engines, this_engine()) > 0) return;
        if (!plan_.allow_other_engine)
            refuse(
                "{}: this book was made by {}, not by {}; choose another file with -o, or pass "
                "--allow-other-engine to add to it",
                plan_.file.string(), join(growth_.engines, " and "), this_engine());
        growth_.engines.push_back(this_engine());
    }

    void plant() {
        const Game start = without_past(Game(book_.variant()));
        if (const auto outcome = start.outcome())
            refuse("the game is over in its starting array ({})", ending_words(name_of(outcome->ending)));
        book_.add(start.keys().back(), first_move_in(start));
        monitor_.advance();
    }

    /// Returns whether there was anything to do.
    bool grow_a_round() {
        book_.settle();
        const Routes routes(book_, plan_.spread);
        if (growth_.queue.empty()) growth_.queue = next_round(routes);
        return expand(shoots(routes), [&](BookIndex /*at*/) { growth_.queue.erase(growth_.queue.begin()); });
    }

    /// Positions whose last move transposes or ends the game, so that their score lacks their best way out.
    [[nodiscard]] std::vector<BookIndex> without_exit() const {
        std::vector<BookIndex> found;
        for (BookIndex at = 0; at < book_.size(); ++at) {
            if (!is_exit(book_[at].moves.back()) && book_[at].moves.size() < book_[at].legal_moves)
                found.push_back(at);
        }
        return found;
    }

    /// Gives each of those its exit now, as no further round will.
    void close() {
        std::vector<BookIndex>& closing = growth_.closing;
        for (bool any = true; any;) {
            book_.settle();
            const Routes routes(book_);
            std::vector<Shoot> round;
            std::ranges::transform(without_exit(), std::back_inserter(round),
                                   [&](BookIndex at) { return shoot_at(at, routes); });
            any = expand(std::move(round),
                         [&](BookIndex at) { closing.insert(std::ranges::upper_bound(closing, at), at); });
        }
    }

    /// So that the book grows on as if it had never been finished.
    void reopen() {
        for (const BookIndex at : std::exchange(growth_.closing, {})) {
            if (book_[at].moves.size() > 1) book_.drop_last_move(at);
        }
    }

    bool expand(std::vector<Shoot> round, const std::function<void(BookIndex)>& note_done) {
        in_order(
            round.size(), [&](std::size_t i) { return search(std::move(round[i])); },
            [&](Shoot& done) {
                apply(done);
                note_done(done.at);
                if (Clock::now() >= next_save_) save();
                return true;
            });
        return !round.empty();
    }

    /// A round is a fixed share of the book, so that the threads decide nothing.
    [[nodiscard]] std::vector<BookIndex> next_round(const Routes& routes) const {
        constexpr std::size_t kSmallestRound = 16;
        constexpr std::size_t kPositionsForEachNew = 32;
        std::vector<BookIndex> round = without_exit();
        std::vector<std::pair<std::int64_t, BookIndex>> exits;
        for (BookIndex at = 0; at < book_.size(); ++at) {
            const BookMove& last = book_[at].moves.back();
            if (is_exit(last) && routes.plies(at) < kDeepestLine)
                exits.emplace_back(routes.cost(at, last), at);
        }
        // While the book is tiny, a full round would take even its worst moves.
        const std::size_t size =
            std::max(std::min(kSmallestRound, (exits.size() + 3) / 4), book_.size() / kPositionsForEachNew);
        const auto chosen = std::span(exits).first(std::min(size, exits.size()));
        std::ranges::partial_sort(exits, exits.begin() + std::ssize(chosen));
        for (const auto& [cost, at] : chosen) round.push_back(at);
        return round;
    }

    /// As much of the queue as the book has room for.
    [[nodiscard]] std::vector<Shoot> shoots(const Routes& routes) const {
        std::vector<Shoot> round;
        std::unordered_set<std::uint64_t> added;
        for (const BookIndex at : growth_.queue) {
            if (book_.size() + added.size() == plan_.effort.positions) break;

            const BookMove& last = book_[at].moves.back();
            round.emplace_back(shoot_at(at, routes)).adds_position =
                is_exit(last) && added.insert(last.key).second;
        }
        return round;
    }

    [[nodiscard]] Shoot shoot_at(BookIndex at, const Routes& routes) const {
        Shoot shoot{at, routes.line_to(at), std::vector<Move>(book_[at].moves.size())};
        std::ranges::transform(book_[at].moves, shoot.known.begin(), &BookMove::move);
        return shoot;
    }

    Shoot search(Shoot shoot) {
        const Game game = without_past(played(Game(book_.variant()), shoot.line));
        shoot.new_move = best_but(game, shoot.known);
        if (shoot.adds_position) {
            Game after = game;
            after.play(shoot.known.back());
            shoot.new_key = after.keys().back();
            shoot.new_position = first_move_in(without_past(after));
        }
        return shoot;
    }

    BookPosition first_move_in(const Game& game) {
        return {{best_but(game, {}).value()}, game.legal_moves().size()};
    }

    std::optional<BookMove> best_but(const Game& game, std::span<const Move> known) {
        SearchRequest request{
            .limits = {.nodes = plan_.effort.nodes},
            .on_iteration = [&](const SearchReport& /*so_far*/) { monitor_.throw_if_stopped(); }};
        std::ranges::copy_if(game.legal_moves(), std::back_inserter(request.only_moves),
                             [&](Move move) { return std::ranges::count(known, move) == 0; });
        if (request.only_moves.empty()) return std::nullopt;
        monitor_.throw_if_stopped();
        std::unique_ptr<Searcher>& searcher = searchers_.local();
        constexpr int kSearchesInGameTable = 4;
        if (!searcher)
            searcher =
                Searcher::create(plan_.weights, hash_bytes_for(plan_.effort.nodes / kSearchesInGameTable));
        searcher->clear();
        const SearchReport report = searcher->search(game, request);
        BookMove move(game, report.best_move());
        move.searched = report.score();
        return move;
    }

    void apply(Shoot& done) {
        if (done.new_move) book_.add_move(done.at, *done.new_move);
        if (done.adds_position) {
            book_.add(done.new_key, std::move(done.new_position));
            monitor_.advance();
        }
    }

    void save() {
        constexpr int kWorkBetweenSaves = 50;  // as a multiple of the time that one takes
        if (book_.size() == 0) return;
        const auto start = Clock::now();
        book_.settle();
        draft_->write(book_file_text(book_));
        draft_->commit_over_earlier();
        draft_.emplace(plan_.file);
        next_save_ = Clock::now() +
                     std::max<Clock::duration>(kSaveInterval, kWorkBetweenSaves * (Clock::now() - start));
    }

    static constexpr std::chrono::seconds kSaveInterval{2};

    GrowthPlan plan_;
    Monitor& monitor_;
    std::optional<AtomicFile> draft_;  ///< always open, as it keeps other builds out
    Book book_;
    BookGrowth& growth_;
    tbb::enumerable_thread_specific<std::unique_ptr<Searcher>> searchers_;
    Clock::time_point next_save_ = Clock::now() + kSaveInterval;
};

}  // namespace

Book grow_book(const GrowthPlan& plan, Monitor& monitor) {
    return Grower(plan, monitor).grow();
}

}  // namespace fairylab
