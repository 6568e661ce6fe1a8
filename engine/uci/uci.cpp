#include "engine/uci/uci.hpp"

#include <cmath>
#include <istream>
#include <mutex>
#include <ostream>
#include <thread>
#include <utility>

#include "engine/book/book_file.hpp"
#include "engine/endings/tablebase.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/uci/commands.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/version.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr int kMostLines = 256;
constexpr int kMostOverhead = 5000;

const std::vector<std::string>& uci_commands() {
    static const std::vector<std::string> commands{"uci", "isready", "setoption", "ucinewgame", "position",
                                                   "go",  "stop",    "ponderhit", "quit",       "debug"};
    return commands;
}

/// Whether a perft is small enough to wait for, judged by its first two plies.
bool is_short_perft(const Game& game, int depth) {
    constexpr double kMostLeaves = 2e9;
    return depth <= 2 || std::pow(static_cast<double>(game.perft(2)), depth / 2.0) <= kMostLeaves;
}

class Session {
public:
    Session(Catalogue catalogue, const VariantPtr& variant, std::ostream& output)
        : catalogue_(std::move(catalogue)), output_(output), variant_(variant), game_(variant) {}
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { stop(); }

    /// Runs one line of input. Returns false after `quit`.
    bool handle_line(std::string_view line) {
        auto words = split_words(without_byte_order_mark(line));
        if (words.empty()) return true;
        // UCI skips unknown words before a command.
        const auto first = std::ranges::find_first_of(words, uci_commands());
        if (first != words.end()) words.erase(words.begin(), first);
        // A script expects a perft's answer before that of its next command, even of `quit`.
        if (words[0] != "stop" && std::exchange(in_short_perft_, false)) finish_search();
        if (words[0] == "quit") return false;
        try {
            dispatch(words[0], uci::Words(words).subspan(1),
                     line.substr(words[0].data() + words[0].size() - line.data()));
        } catch (const std::exception& error) {
            say(fmt::format("info string error: {}\n", error.what()));
            // Whoever sent `go` is waiting for an answer.
            if (words[0] == "go") say("bestmove (none)\n");
            if (words[0] == "isready") say("readyok\n");
        }
        return true;
    }

    /// Lets a search with a limit finish, so that commands can be piped in, and stops one without.
    void finish_search() {
        if (open_ended_ || signals_.pondering) stop();
        if (search_thread_.joinable()) search_thread_.join();
    }

private:
    void say(const std::string& text) {
        const std::scoped_lock lock(output_mutex_);
        output_ << text << std::flush;
    }

    void dispatch(std::string_view command, uci::Words arguments, std::string_view argument_text) {
        if (command == "isready") {
            // Allocate now, and not on the clock of the first move.
            searcher();
            book();
            say("readyok\n");
        } else if (command == "stop") {
            stop();
        } else if (command == "ponderhit") {
            signals_.pondering = false;
        } else if (command == "uci") {
            identify();
        } else if (command == "ucinewgame") {
            finish_search();
            searcher().clear();
        } else if (command == "setoption") {
            finish_search();
            const uci::SetOption option = uci::parse_setoption(argument_text);
            set_option(option.name, option.value);
        } else if (command == "position") {
            // Searching the old position after a bad new one would answer the wrong question.
            game_.reset();
            game_ = at_place(command, [&] { return uci::parse_position(variant_, arguments); });
        } else if (command == "go") {
            finish_search();
            at_place(command, [&] { go(uci::parse_go(game(), arguments, overhead_)); });
        } else if (command == "d") {
            say(fmt::format("Fen: {}\n", game().fen()));
            if (const auto outcome = game().outcome())
                say(fmt::format("Result: {} {}\n", name_of(outcome->result), name_of(outcome->ending)));
        } else if (command != "debug") {
            refuse("unknown command {}{}", quote(command), did_you_mean(command, uci_commands()));
        }
    }

    void identify() {
        say(
            fmt::format("id name fairylab {}\nid author the fairylab developers\n"
                        "option name UCI_Variant type combo default {} var {}\n"
                        "option name UCI_Chess960 type check default false\n"
                        "option name VariantPath type string default <empty>\n"
                        "option name WeightsFile type string default <empty>\n"
                        "option name BookFile type string default <empty>\n"
                        "option name EndingMen type spin default {} min 0 max {}\n"
                        "option name EndingFolder type string default <empty>\n"
                        "option name Hash type spin default {} min 1 max {}\n"
                        "option name Threads type spin default 1 min 1 max {}\n"
                        "option name MultiPV type spin default 1 min 1 max {}\n"
                        "option name Move Overhead type spin default {} min 0 max {}\n"
                        "option name Ponder type check default false\nuciok\n",
                        version(), variant_->name(), join(catalogue_.names(), " var "), Probing::kUsualMen,
                        Probing::kMostMen, hash_megabytes_, kMostHashMegabytes, kMostSearchThreads,
                        kMostLines, overhead_.count(), kMostOverhead));
    }

    void set_option(const std::string& name, const std::string& value) {
        const auto is = [&](std::string_view known) { return same_ignoring_case(name, known); };
        const auto number = [&](int lowest, int highest) {
            return at_place(name, [&] { return parse_number(value, lowest, highest); });
        };
        if (is("UCI_Variant")) {
            variant_refused_ = true;
            variant_ = with_castling_as_asked(catalogue_.find(value));
            variant_refused_ = false;
            game_.emplace(variant_);
            searcher_.reset();
            for (const std::string& doubt : variant_->rules().doubts)
                say(fmt::format("info string warning: {}\n", doubt));
        } else if (is("UCI_Chess960")) {
            const bool asked = at_place(name, [&] { return option_values::read_flag(value); });
            if (std::exchange(chess960_, asked) != asked && !variant_refused_)
                set_option("UCI_Variant", std::string(variant_->name()));
        } else if (is("VariantPath")) {
            if (!value.empty()) add_variants(value);
        } else if (is("WeightsFile")) {
            // It is checked against the rules when it is needed, as UCI_Variant may be set after it.
            if (!value.empty() && !is_weights_keyword(value)) File::for_reading(value);
            weights_choice_ = value.empty() ? kDefaultWeights : value;
            searcher_.reset();
        } else if (is("BookFile")) {
            book_.reset();
            if (!value.empty()) book_ = read_book_file(value);
        } else if (is("EndingMen")) {
            ending_men_ = number(0, Probing::kMostMen);
            searcher_.reset();
        } else if (is("EndingFolder")) {
            ending_folder_ = value;
            searcher_.reset();
        } else if (is("Hash")) {
            hash_megabytes_ = number(1, kMostHashMegabytes);
            searcher_.reset();
        } else if (is("MultiPV")) {
            lines_ = number(1, kMostLines);
        } else if (is("Move Overhead")) {
            overhead_ = Milliseconds(number(0, kMostOverhead));
        } else if (is("Threads")) {
            threads_ = number(1, kMostSearchThreads);
            searcher_.reset();
        } else if (const SearchParameter* parameter = find_search_parameter(name)) {
            parameters_.*parameter->member = number(parameter->lowest, parameter->highest);
            searcher_.reset();
        } else if (!is("Ponder")) {
            const std::vector<std::string> known{
                "UCI_Variant",   "VariantPath",  "WeightsFile", "BookFile",  "Hash",        "MultiPV",
                "Move Overhead", "UCI_Chess960", "Threads",     "EndingMen", "EndingFolder"};
            refuse("unknown option {}{}", quote(name), did_you_mean(name, known));
        }
    }

    [[nodiscard]] VariantPtr with_castling_as_asked(VariantPtr variant) const {
        if (!chess960_ || variant->rules().chess960) return variant;
        Rules rules = variant->rules();
        rules.chess960 = true;
        rules.lineage.insert(rules.lineage.begin(), variant->hash());
        return std::make_shared<const Variant>(std::move(rules));
    }

    void add_variants(const Path& path) {
        Catalogue extended = catalogue_;
        extended.add_file(path);
        // The file may redefine the variant in use.
        const VariantPtr current = extended.find(variant_->name());
        catalogue_ = std::move(extended);
        if (current->hash() != variant_->hash()) set_option("UCI_Variant", current->name());
    }

    const Game& game() const {
        if (variant_refused_) refuse("there is no game, as the last UCI_Variant was refused");
        if (!game_) refuse("there is no position, as the last one was refused");
        return *game_;
    }

    Searcher& searcher() {
        if (!searcher_) {
            const bool keeps_tables = !ending_folder_.empty() && variant_->tablebase();
            const auto tablebase =
                keeps_tables ? std::make_shared<Tablebase>(*variant_, ending_folder_) : nullptr;
            searcher_ = Searcher::create(chosen_weights(variant_, weights_choice_),
                                         static_cast<std::size_t>(hash_megabytes_) << 20, parameters_,
                                         threads_, Probing::of(*variant_, ending_men_, tablebase));
        }
        return *searcher_;
    }

    /// The book's rules are checked only now, as UCI_Variant may be set after BookFile.
    const Book* book() const {
        if (!book_) return nullptr;
        at_place("BookFile", [&] { require_same_rules(*variant_, *book_); });
        return &*book_;
    }

    /// The book is not used for analysis: with no limit, with MultiPV or with searchmoves.
    std::optional<SearchReport> book_answer(const uci::Go& order) const {
        const BookMove* choice = book() != nullptr ? book()->choice(game()) : nullptr;
        if (choice == nullptr || open_ended_ || lines_ > 1 || !order.only_moves.empty()) return std::nullopt;
        return SearchReport{{{choice->score, {choice->move}}}};
    }

    void go(const uci::Go& order) {
        for (const std::string& remark : order.remarks) say(fmt::format("info string warning: {}\n", remark));
        const SearchLimits& limits = order.limits;
        open_ended_ = !order.perft &&
                      (order.infinite || !(limits.nodes || limits.depth || limits.move_time || limits.clock));
        signals_.stop = false;
        signals_.pondering = order.ponder;
        if (order.perft) {
            in_short_perft_ = is_short_perft(game(), *order.perft);
            search_thread_ = std::thread([this, position = game(), depth = *order.perft] {
                say(uci::perft_lines(position, depth, signals_));
            });
            return;
        }
        if (game().legal_moves().empty()) {
            const int half_points_won = half_points(game().outcome().value().result, game().side_to_move());
            say(fmt::format("info depth 0 score {}\n",
                            std::array{"mate 0", "cp 0", "mate 1"}[half_points_won]));
            search_thread_ = std::thread([this, order] { answer(order, "bestmove (none)\n"); });
            return;
        }
        search_thread_ =
            std::thread([this, order, &engine = searcher(), position = game(), known = book_answer(order)] {
                if (known) say("info string book move\n");
                try {
                    const SearchReport report = known ? *known : think(engine, position, order);
                    answer(order, uci::info_lines(position, report) + uci::bestmove_line(position, report));
                } catch (const std::exception& error) {
                    // A table of endings may be too large for the memory.
                    answer(order, fmt::format("info string error: {}\nbestmove (none)\n", error.what()));
                }
            });
    }

    SearchReport think(Searcher& engine, const Game& position, const uci::Go& order) {
        // Printing the first iterations would take longer than searching them.
        constexpr Milliseconds kQuietStart(20);
        const auto show = [&](const SearchReport& report) {
            if (!order.limits.clock || report.elapsed > kQuietStart) say(uci::info_lines(position, report));
        };
        return engine.search(position, {.limits = order.limits,
                                        .lines = lines_,
                                        .only_moves = order.only_moves,
                                        .signals = &signals_,
                                        .on_iteration = show});
    }

    /// An infinite search, and one on the opponent's time, may not answer until it is told to.
    void answer(const uci::Go& order, const std::string& lines) {
        while ((order.infinite || signals_.pondering) && !signals_.stop)
            std::this_thread::sleep_for(Milliseconds(0.2));
        say(lines);
    }

    void stop() {
        signals_.stop = true;
        if (search_thread_.joinable()) search_thread_.join();
    }

    Catalogue catalogue_;
    std::ostream& output_;
    std::mutex output_mutex_;
    VariantPtr variant_;
    bool variant_refused_ = false;
    bool chess960_ = false;
    std::optional<Game> game_;
    std::string weights_choice_{kDefaultWeights};
    std::optional<Book> book_;
    SearchParameters parameters_;
    int ending_men_ = Probing::kUsualMen;
    Path ending_folder_;
    int hash_megabytes_ = 16;
    int threads_ = 1;
    int lines_ = 1;
    Milliseconds overhead_{10};
    std::unique_ptr<Searcher> searcher_;
    SearchSignals signals_;
    bool open_ended_ = false;
    bool in_short_perft_ = false;
    std::thread search_thread_;
};

}  // namespace

void run_uci(Catalogue catalogue, const VariantPtr& first_variant, std::istream& input,
             std::ostream& output) {
    // A tied stream would flush the output from this thread while the search writes to it.
    input.tie(nullptr);
    Session session(std::move(catalogue), first_variant, output);
    for (std::string line; std::getline(input, line);) {
        if (!session.handle_line(line)) return;
    }
    session.finish_search();
}

}  // namespace fairylab
