#include "engine/uci/uci.hpp"

#include <cmath>
#include <istream>
#include <utility>

#include "engine/session/session.hpp"
#include "engine/uci/commands.hpp"
#include "engine/version.hpp"
#include "engine/xboard/setup.hpp"
#include "engine/xboard/xboard.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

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

class UciSession {
public:
    UciSession(Catalogue catalogue, const VariantPtr& variant, std::ostream& output)
        : session_(std::move(catalogue), variant, output) {}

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
            session_.say(fmt::format("info string error: {}\n", error.what()));
            // Whoever sent `go` is waiting for an answer.
            if (words[0] == "go") session_.say("bestmove (none)\n");
            if (words[0] == "isready") session_.say("readyok\n");
        }
        return true;
    }

    /// Lets a search with a limit finish, so that commands can be piped in, and stops one without.
    void finish_search() { open_ended_ || session_.signals().pondering ? session_.stop() : session_.wait(); }

private:
    void dispatch(std::string_view command, uci::Words arguments, std::string_view argument_text) {
        if (command == "isready") {
            // Allocate now, and not on the clock of the first move.
            session_.searcher();
            static_cast<void>(session_.book());
            session_.say("readyok\n");
        } else if (command == "stop") {
            session_.stop();
        } else if (command == "ponderhit") {
            session_.signals().pondering = false;
        } else if (command == "uci") {
            identify();
        } else if (command == "ucinewgame") {
            finish_search();
            session_.searcher().clear();
        } else if (command == "setoption") {
            finish_search();
            const uci::SetOption option = uci::parse_setoption(argument_text);
            if (session_.set_option(option.name, option.value)) describe_variant();
        } else if (command == "position") {
            at_place(command, [&] {
                session_.set_game([&] { return uci::parse_position(session_.variant(), arguments); });
            });
        } else if (command == "go") {
            finish_search();
            at_place(command,
                     [&] { go(uci::parse_go(session_.game(), arguments, session_.options().overhead)); });
        } else if (command == "d") {
            session_.say(fmt::format("Fen: {}\n", session_.game().fen()));
            if (const auto outcome = session_.game().outcome())
                session_.say(
                    fmt::format("Result: {} {}\n", name_of(outcome->result), name_of(outcome->ending)));
        } else if (command != "debug") {
            refuse("unknown command {}{}", quote(command), did_you_mean(command, uci_commands()));
        }
    }

    void identify() {
        session_.say(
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
                        version(), session_.variant()->name(), join(session_.catalogue().names(), " var "),
                        Probing::kUsualMen, Probing::kMostMen, session_.options().hash_megabytes,
                        kMostHashMegabytes, kMostSearchThreads, EngineOptions::kMostLines,
                        session_.options().overhead.count(), EngineOptions::kMostOverhead));
    }

    /// Fairy-Stockfish's GUIs lay out their board by the first line.
    void describe_variant() {
        const Rules& rules = session_.variant()->rules();
        session_.say(
            fmt::format("info string variant {} files {} ranks {} pocket {} template {} startpos {}\n",
                        rules.name, rules.files, rules.ranks, xboard::holdings_size(rules),
                        rules.has_shogi_drops() ? "shogi" : "fairy", rules.start_fen));
        for (const std::string& doubt : rules.doubts)
            session_.say(fmt::format("info string warning: {}\n", doubt));
    }

    void go(const uci::Go& order) {
        for (const std::string& remark : order.remarks)
            session_.say(fmt::format("info string warning: {}\n", remark));
        const SearchLimits& limits = order.limits;
        const Game& game = session_.game();
        open_ended_ = !order.perft &&
                      (order.infinite || !(limits.nodes || limits.depth || limits.move_time || limits.clock));
        if (order.perft) {
            in_short_perft_ = is_short_perft(game, *order.perft);
            return session_.start([this, game, depth = *order.perft] {
                session_.say(uci::perft_lines(game, depth, session_.signals()));
            });
        }
        if (game.legal_moves().empty()) {
            const int half_points_won = half_points(game.outcome().value().result, game.side_to_move());
            session_.say(fmt::format("info depth 0 score {}\n",
                                     std::array{"mate 0", "cp 0", "mate 1"}[half_points_won]));
            return session_.start([this, order] { answer(order, "bestmove (none)\n"); }, order.ponder);
        }
        // The book is not used for analysis.
        std::optional<SearchReport> known = session_.book_answer();
        if (open_ended_ || !order.only_moves.empty()) known.reset();
        session_.start(
            [this, order, &engine = session_.searcher(), game, known] {
                if (known) session_.say("info string book move\n");
                try {
                    const SearchReport report = known ? *known : think(engine, game, order);
                    answer(order, uci::info_lines(game, report) + uci::bestmove_line(game, report));
                } catch (const std::exception& error) {
                    // A table of endings may be too large for the memory.
                    answer(order, fmt::format("info string error: {}\nbestmove (none)\n", error.what()));
                }
            },
            order.ponder);
    }

    SearchReport think(Searcher& engine, const Game& position, const uci::Go& order) {
        // Printing the first iterations would take longer than searching them.
        constexpr Milliseconds kQuietStart(20);
        const auto show = [&](const SearchReport& report) {
            if (!order.limits.clock || report.elapsed > kQuietStart)
                session_.say(uci::info_lines(position, report));
        };
        return engine.search(position, {.limits = order.limits,
                                        .lines = session_.options().lines,
                                        .only_moves = order.only_moves,
                                        .signals = &session_.signals(),
                                        .on_iteration = show});
    }

    /// An infinite search, and one on the opponent's time, may not answer until it is told to.
    void answer(const uci::Go& order, const std::string& lines) {
        while ((order.infinite || session_.signals().pondering) && !session_.signals().stop)
            std::this_thread::sleep_for(Milliseconds(0.2));
        session_.say(lines);
    }

    EngineSession session_;
    bool open_ended_ = false;
    bool in_short_perft_ = false;
};

}  // namespace

void run_uci(Catalogue catalogue, const VariantPtr& first_variant, std::istream& input,
             std::ostream& output) {
    // A tied stream would flush the output from this thread while the search writes to it.
    input.tie(nullptr);
    std::string line;
    std::getline(input, line);
    if (trim(without_byte_order_mark(line)) == "xboard")
        return run_xboard(std::move(catalogue), first_variant, input, output);
    UciSession session(std::move(catalogue), first_variant, output);
    do {
        if (!session.handle_line(line)) return;
    } while (std::getline(input, line));
    session.finish_search();
}

}  // namespace fairylab
