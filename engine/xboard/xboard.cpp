#include "engine/xboard/xboard.hpp"

#include <algorithm>
#include <istream>

#include "engine/session/session.hpp"
#include "engine/version.hpp"
#include "engine/xboard/moves.hpp"
#include "engine/xboard/setup.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr double kLongestSeconds = 1e9;

struct TimeControl {
    /// Reads `MOVES MINUTES[:SECONDS] INCREMENT`.
    void read_level(std::string_view text) {
        const auto words = split_words(text);
        if (words.size() != 3) refuse("expected three numbers");
        const auto base = split(words[1], ':');
        moves = parse_number(words[0], 0, kMostPlies);
        remaining = 60 * seconds_in(base[0]) + seconds_in(base.size() > 1 ? base[1] : "0");
        increment = seconds_in(words[2]);
        move_time.reset();
    }

    static Milliseconds seconds_in(std::string_view text) {
        return Milliseconds(1000 * std::max(parse_number(text, -kLongestSeconds, kLongestSeconds), 0.0));
    }

    [[nodiscard]] SearchLimits limits_in(const Game& game, Milliseconds overhead) const {
        const auto less_overhead = [&](Milliseconds time) {
            return std::max(time - overhead, Milliseconds(1));
        };
        if (move_time) return {.depth = depth, .move_time = less_overhead(*move_time)};
        const int moves_to_go = moves > 0 ? moves - static_cast<int>(game.own_moves_since(0)) % moves : 0;
        return {.depth = depth, .clock = ClockState{less_overhead(remaining), increment, moves_to_go}};
    }

    // XBoard's own default is 40 moves in 5 minutes.
    int moves = 40;
    Milliseconds remaining{300'000};
    Milliseconds increment{};
    std::optional<Milliseconds> move_time{};
    std::optional<int> depth{};
};

std::string thinking_lines(const Game& game, const SearchReport& report) {
    constexpr int kMate = 100'000;
    std::string text;
    for (const SearchLine& line : report.lines) {
        const int score = is_decisive(line.score)
                              ? (is_win(line.score) ? 1 : -1) * (kMate + turns_to_end(game, line))
                              : line.score;
        text +=
            fmt::format("{} {} {:.0f} {}", report.depth, score, report.elapsed.count() / 10, report.nodes);
        Game next = game;
        for (const Move move : line.moves) {
            text += ' ' + xboard::move_text(next, move);
            next.play(move);
        }
        text += '\n';
    }
    return text;
}

/// The claim of a game that has ended, or nothing. The last position goes into XBoard's debug file.
std::string result_line(const Game& game) {
    const auto outcome = game.outcome();
    return outcome ? fmt::format("# {}\n{} {{{}}}\n", game.fen(), name_of(outcome->result),
                                 outcome_words(*outcome))
                   : "";
}

void require_no_obstacle(const Variant& variant) {
    if (const auto obstacle = xboard::obstacle(variant.rules()))
        refuse("{}: {}; `fairylab lab` can", variant.name(), *obstacle);
}

class XBoardSession {
public:
    XBoardSession(Catalogue catalogue, const VariantPtr& variant, std::ostream& output)
        : first_variant_(variant), session_(std::move(catalogue), variant, output) {}
    XBoardSession(const XBoardSession&) = delete;
    XBoardSession& operator=(const XBoardSession&) = delete;
    ~XBoardSession() { abandon_search(); }

    /// Runs one line of input. Returns false after `quit`.
    bool handle_line(std::string_view line) {
        line = trim(without_byte_order_mark(line));
        const std::string_view command = line.substr(0, line.find(' '));
        const std::string argument(trim(line.substr(command.size())));
        if (command == "quit") return false;
        bool is_done = false;
        try {
            if (command.empty() || run_beside_search(command, argument)) return true;
            const bool changes_game = std::ranges::count(kGameCommands, command) > 0;
            changes_game ? abandon_search() : finish_search();
            changes_game ? change_game(command, argument) : run_between_searches(command, argument);
            is_done = true;
            think_if_due();
        } catch (const std::exception& error) {
            // XBoard takes back a move that gets an `Error`, so a bad file of weights must not be told so.
            const bool is_for_user =
                is_done || command == "variant" || command == "setboard" || command == "option";
            if (is_done) engine_side_.reset();
            session_.say(is_for_user ? fmt::format("tellusererror {}\n", error.what())
                                     : fmt::format("Error ({}): {}\n", error.what(), line));
        }
        return true;
    }

    /// Lets the search for a move finish, so that commands can be piped in, and stops an analysis.
    void finish_search() { analysing_ ? abandon_search() : session_.wait(); }

private:
    static constexpr std::array<std::string_view, 11> kGameCommands{"new",    "variant", "setboard",  "force",
                                                                    "result", "go",      "playother", "undo",
                                                                    "remove", "analyze", "exit"};

    /// The commands that leave a search running. Returns false for any other.
    bool run_beside_search(std::string_view command, const std::string& argument) {
        constexpr std::string_view kIgnored =
            "xboard accepted rejected random hard easy otim computer name rating ics draw hover bk .";
        if (command == "?") {
            if (!analysing_) session_.signals().stop = true;
        } else if (command == "post" || command == "nopost") {
            posts_ = command == "post";
        } else if (command == "time") {
            clock_.remaining = TimeControl::seconds_in(argument) / 100;
        } else if (command == "lift" || command == "put") {
            // While the engine is to move, the game is its thread's.
            if (!is_moving_)
                session_.say(command == "lift" ? guide_.lift(session_.game(), argument)
                                               : guide_.put(session_.game(), argument));
        } else if (command == "ping" && analysing_) {
            session_.say(fmt::format("pong {}\n", argument));
        } else {
            return std::ranges::count(split_words(kIgnored), command) > 0;
        }
        return true;
    }

    void change_game(std::string_view command, const std::string& argument) {
        if (command == "new") {
            session_.set_variant([&] { return first_variant_; });
            engine_side_ = Color::Black;
            clock_.depth.reset();
            is_set_up_ = false;
        } else if (command == "variant") {
            session_.set_variant([&] { return variant_offered_as(argument); });
            is_set_up_ = false;
            session_.say(xboard::setup_lines(*session_.variant()));
        } else if (command == "setboard") {
            at_place("Illegal position", [&] { session_.set_game([&] { return game_from(argument); }); });
        } else if (command == "undo" || command == "remove") {
            take_back(command == "undo" ? 1 : 2);
        } else if (command == "go" || command == "playother") {
            engine_side_ = command == "go" ? session_.game().side_to_move() : !session_.game().side_to_move();
            is_set_up_ = true;
            session_.say(result_line(session_.game()));
        } else {
            engine_side_.reset();
            if (command == "analyze" || command == "exit") analysing_ = command == "analyze";
        }
    }

    void run_between_searches(std::string_view command, const std::string& argument) {
        if (command == "protover") {
            session_.say("feature done=0\n");
            session_.say(features());
        } else if (command == "ping") {
            session_.say(fmt::format("pong {}\n", argument));
        } else if (command == "level") {
            clock_.read_level(argument);
        } else if (command == "st") {
            clock_.move_time = TimeControl::seconds_in(argument);
        } else if (command == "sd") {
            clock_.depth = parse_number(argument, 1, 1000);
        } else if (command == "memory" || command == "cores") {
            session_.set_option(command == "memory" ? "Hash" : "Threads", argument);
        } else if (command == "option") {
            const auto equals = std::min(argument.find('='), argument.size());
            session_.set_option(argument.substr(0, equals),
                                argument.substr(std::min(equals + 1, argument.size())));
        } else if (command == "hint") {
            hint();
        } else if (command == "usermove" || std::ranges::any_of(command, is_digit)) {
            play(command == "usermove" ? argument : command);
        } else {
            refuse("unknown command");
        }
    }

    /// Each game that XBoard can show, by the name that it is offered under. The user's come first, as
    /// XBoard's menu has room for only a few.
    [[nodiscard]] std::vector<std::pair<std::string, VariantPtr>> offers() const {
        const Catalogue& catalogue = session_.catalogue();
        std::vector<std::pair<std::string, VariantPtr>> offers{
            {xboard::offered_name(*first_variant_), first_variant_}};
        if (offers.front().first != "normal") return offers;
        for (const bool is_shipped : {false, true}) {
            for (std::size_t number = 0; number < catalogue.sections().size(); ++number) {
                if (catalogue.is_shipped(number) != is_shipped ||
                    catalogue.section_named(catalogue.sections()[number].name) != number)
                    continue;
                try {
                    const VariantPtr variant = catalogue.variant_of(number);
                    const std::string name = xboard::offered_name(*variant);
                    if (name != "normal" && !xboard::obstacle(variant->rules()))
                        offers.emplace_back(name, variant);
                } catch (const InputError&) {
                    continue;  // `variant` says what is wrong with it, if it is asked for
                }
            }
        }
        return offers;
    }

    std::string features() {
        offers_ = offers();
        std::vector<std::string> names;
        for (const auto& [name, variant] : offers_) names.push_back(name);
        return fmt::format(
            "feature myname=\"fairylab {}\" ping=1 setboard=1 playother=1 usermove=1 time=1 draw=0 sigint=0 "
            "sigterm=0 analyze=1 colors=0 name=0 nps=0 memory=1 smp=1 highlight=1 debug=1\n"
            "feature variants=\"{}\"\n"
            "feature option=\"MultiPV -spin 1 1 {}\" option=\"WeightsFile -file \" option=\"BookFile -file "
            "\" "
            "option=\"EndingMen -spin {} 0 {}\" option=\"EndingFolder -path \" option=\"Move Overhead -spin "
            "{} 0 {}\"\n"
            "feature done=1\n",
            version(), join(names, ","), EngineOptions::kMostLines, Probing::kUsualMen, Probing::kMostMen,
            session_.options().overhead.count(), EngineOptions::kMostOverhead);
    }

    [[nodiscard]] VariantPtr variant_offered_as(const std::string& name) const {
        const auto offer = std::ranges::find(offers_, name, &std::pair<std::string, VariantPtr>::first);
        VariantPtr variant = offer != offers_.end() ? offer->second : session_.catalogue().find(name);
        require_no_obstacle(*variant);
        return variant;
    }

    /// XBoard hands back the array of a game that it does not know without the rights that it cannot follow.
    [[nodiscard]] Game game_from(const std::string& fen) const {
        Game start(session_.variant());
        const Rules& rules = start.rules();
        const auto men_and_side = [&](const std::string& text) {
            auto fields = split_words(text);
            fields.resize(std::min<std::size_t>(fields.size(), 2));
            return write_fen(rules, parse_fen(rules, join(fields, " ") + " - - 0 1"));
        };
        if (!xboard::is_known(*start.variant()) && men_and_side(fen) == men_and_side(start.fen()))
            return start;
        return {start.variant(), xboard::fen_as_ours(rules, fen)};
    }

    void take_back(std::size_t plies) {
        Game& game = session_.game();
        if (game.moves().size() < plies) refuse("command not legal now");
        game = rewound(game, game.moves().size() - plies);
    }

    void play(std::string_view text) {
        try {
            Game& game = session_.game();
            game.play(xboard::parse_move(game, text));
            is_set_up_ = true;
            if (!analysing_) session_.say(result_line(game));
        } catch (const InputError&) {
            session_.say(fmt::format("Illegal move: {}\n", text));
        }
    }

    void hint() {
        constexpr std::uint64_t kNodes = 100'000;
        const Game& game = session_.game();
        if (game.outcome()) return;
        const SearchReport report = session_.searcher().search(game, {.limits = {.nodes = kNodes}});
        session_.say(fmt::format("Hint: {}\n", xboard::move_text(game, report.best_move())));
    }

    void think_if_due() {
        if (!analysing_ && !(is_set_up_ && engine_side_)) return;
        const Game& game = session_.game();
        if (game.outcome() || (!analysing_ && engine_side_ != game.side_to_move())) return;
        const SearchRequest request{
            .limits = analysing_ ? SearchLimits() : clock_.limits_in(game, session_.options().overhead),
            .lines = session_.options().lines,
            .signals = &session_.signals(),
            .on_iteration = [this, game, always = analysing_](const SearchReport& report) {
                if (posts_ || always) session_.say(thinking_lines(game, report));
            }};
        const auto known = analysing_ ? std::nullopt : session_.book_answer();
        Searcher& engine = session_.searcher();
        is_moving_ = !analysing_;
        session_.start([this, game, request, known, &engine] {
            try {
                const SearchReport report = known ? *known : engine.search(game, request);
                if (is_moving_) move(report.best_move());
            } catch (const std::exception& error) {
                // A table of endings may be too large for the memory.
                session_.say(fmt::format("tellusererror {}\n", error.what()));
            }
        });
    }

    void move(Move chosen) {
        Game& game = session_.game();
        std::string text = "move " + xboard::move_text(game, chosen) + '\n';
        if (const auto comma = text.find(','); comma != std::string::npos) text.insert(comma + 1, "\nmove ");
        game.play(chosen);
        text += result_line(game);
        is_moving_ = false;
        session_.say(text);
    }

    void abandon_search() {
        is_moving_ = false;
        session_.stop();
    }

    VariantPtr first_variant_;
    std::vector<std::pair<std::string, VariantPtr>> offers_;
    TimeControl clock_;
    xboard::Guide guide_;
    std::optional<Color> engine_side_ = Color::Black;
    bool is_set_up_ = false;  ///< after `new`, the engine waits for a move or `go` even where Black begins
    bool analysing_ = false;
    std::atomic<bool> posts_ = false;
    std::atomic<bool> is_moving_ = false;
    EngineSession session_;
};

}  // namespace

void run_xboard(Catalogue catalogue, const VariantPtr& first_variant, std::istream& input,
                std::ostream& output) {
    require_no_obstacle(*first_variant);
    // A tied stream would flush the output from this thread while the search writes to it.
    input.tie(nullptr);
    XBoardSession session(std::move(catalogue), first_variant, output);
    for (std::string line; std::getline(input, line);) {
        if (!session.handle_line(line)) return;
    }
    session.finish_search();
}

}  // namespace fairylab
