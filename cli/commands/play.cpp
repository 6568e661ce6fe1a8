#include <algorithm>
#include <istream>
#include <ostream>
#include <set>

#include <oneapi/tbb/task_arena.h>

#include "analysis/position/analyst.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/board_text.hpp"
#include "engine/board/notation.hpp"
#include "engine/eval/default_weights.hpp"
#include "selfplay/formats/pgn.hpp"
#include "selfplay/openings/openings.hpp"
#include "selfplay/openings/shuffled_array.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::string_view kPlayHelp =
    "Type a move, such as Nf3, g1f3 or N@f3; or one of: moves, hint, undo, board, fen, resign, quit.\n";

/// What else a player must know to type a turn of this game.
std::string help_on_turns(const Rules& rules) {
    const char* wall = rules.walls.rule == Walling::Duck ? "duck" : "wall";
    if (rules.walls.follow_moves())
        return fmt::format(
            "Put the square of the {} after a comma, as in e4,d5; `moves e4` lists those for e4.\n", wall);
    if (rules.walls.exist())
        return fmt::format("For the {} instead of a move, type a comma and its square, as in ,d5.\n", wall);
    if (rules.seirawan_gating) return "To bring a piece in from your hand, add its letter, as in Nf3/H.\n";
    return rules.has_passing() ? "To pass, type: pass.\n" : "";
}

/// SAN writes a pass or a lone wall as a move of a piece to its own square, which would puzzle a player.
std::string text_to_type(const Game& game, Move move) {
    if (move.kind() == MoveKind::Pass) return "pass";
    return move.kind() == MoveKind::Wall ? ',' + game.coord(move.to()).name() : to_san(game, move);
}

/// Turns that differ only in the wall that follows them are listed once, as there can be thousands. With a
/// `chosen` move, it lists that move's turns instead.
std::string list_of_moves(const Game& game, std::string_view chosen) {
    const bool has_walls = game.rules().walls.follow_moves();
    std::set<std::string> texts;
    Move last{};
    std::string stem;
    for (const Move turn : game.legal_moves()) {
        if (const Move move = has_walls ? turn.without_second_square() : turn; move != last) {
            last = move;
            stem = text_to_type(game, turn);
            if (has_walls) stem.erase(stem.find(','));
        }
        if (chosen.empty()) {
            texts.insert(stem);
        } else if (same_ignoring_case(stem, chosen)) {
            texts.insert(text_to_type(game, turn));
        }
    }
    if (texts.empty()) return fmt::format("{} is not among the moves that `moves` lists.\n", quote(chosen));
    return join(texts, " ") + '\n' + (has_walls && chosen.empty() ? help_on_turns(game.rules()) : "");
}

/// A game between a person and the engine.
class TerminalGame {
public:
    TerminalGame(const Call& call, const Game& start, Color human)
        : call_(call),
          start_(start),
          game_(start),
          human_(human),
          nodes_(call.number_or<std::uint64_t>(100'000, "nodes", 1, 1'000'000'000)),
          searcher_(Searcher::create(
              weights_flag(call, start.variant()).value_or(default_weights(start.variant())),
              hash_bytes_for(nodes_), {},
              call.has("threads") ? std::min(tbb::this_task_arena::max_concurrency(), kMostSearchThreads) : 1,
              Probing::of(*start.variant()))),
          random_(call.seed()) {}

    void play() {
        say(fmt::format("You are {} in {}. {}", name_of(human_), start_.rules().name, help()));
        for (bool going = true; going && !game_.outcome();) {
            if (game_.side_to_move() == human_) {
                going = take_turn();
            } else {
                answer();
            }
        }
        if (game_.outcome()) show_board();
    }

    void report() const {
        const auto outcome = game_.outcome();
        const Result decided = outcome ? outcome->result : win_for(!human_);
        const std::string_view result = outcome || resigned_ ? name_of(decided) : "*";
        const std::string_view ending = outcome     ? name_of(outcome->ending)
                                        : resigned_ ? "resignation"
                                                    : "unfinished";
        const std::string line = line_text(start_, game_.moves());
        if (call_.has("output")) {
            const bool is_white = human_ == Color::White;
            const std::string definition = definition_for_pgn(*start_.variant());
            const PgnTags tags{"Casual game",
                               "-",
                               is_white ? "You" : "fairylab",
                               is_white ? "fairylab" : "You",
                               result,
                               "",
                               start_,
                               definition};
            call_.monitor().kept_backup(
                write_text_file(call_.text("output"), bare_pgn_text(tags, game_.moves())));
        }
        const std::string verdict = result == "*"                ? "The game is"
                                    : decided == Result::Draw    ? "A draw by"
                                    : decided == win_for(human_) ? "You win by"
                                                                 : "You lose by";
        call_.answer({{"variant", start_.rules().name},
                      {"result", result},
                      {"termination", ending},
                      {"moves", uci_texts(start_, game_.moves())},
                      {"fen", game_.fen()}},
                     fmt::format("\n{}{}{}\n{} {}.\n", line, line.empty() ? "" : " ", result, verdict,
                                 ending_words(ending)));
    }

private:
    /// With --json, standard output holds only the document.
    void say(const std::string& text) const {
        if (call_.has("json")) return call_.monitor().note(trim(text));
        call_.streams().out << text << std::flush;
    }

    [[nodiscard]] std::string help() const { return std::string(kPlayHelp) + help_on_turns(start_.rules()); }

    void show_board() const { say(fmt::format("\n{}\n", board_text(game_.rules(), game_.setup(), human_))); }

    SearchReport think() {
        constexpr int kVariety = 10;  // centipawns, so that another seed gives another game
        return searcher_->search(game_, {.limits = {.nodes = nodes_},
                                         .noise = kVariety,
                                         .noise_seed = random_.next(),
                                         .on_iteration = [&](const SearchReport& /*so_far*/) {
                                             call_.monitor().throw_if_stopped();
                                         }});
    }

    void answer() {
        const SearchReport report = think();
        say(fmt::format("fairylab plays {} {} ({} for White)\n", move_number_text(game_),
                        text_to_type(game_, report.best_move()),
                        score_text(sign(game_.side_to_move()) * report.score())));
        game_.play(report.best_move());
    }

    /// Returns false if the person quits or resigns.
    bool take_turn() {
        show_board();
        if (game_.legal_moves().size() == 1 && game_.legal_moves()[0].kind() == MoveKind::Pass)
            say("You can only pass.\n");
        for (const auto before = game_.moves().size(); game_.moves().size() == before;) {
            say(fmt::format("{}{} ", game_.in_check() ? "Check. " : "", move_number_text(game_)));
            std::string line;
            const bool has_line = static_cast<bool>(std::getline(call_.streams().in, line));
            call_.monitor().throw_if_stopped();
            const std::string_view word = trim(without_move_number(trim(without_byte_order_mark(line))));
            resigned_ = same_ignoring_case(word, "resign");
            if (!has_line || resigned_ || same_ignoring_case(word, "quit")) return false;
            if (!word.empty()) handle_input(word);
        }
        return true;
    }

    void handle_input(std::string_view word) {
        const std::string command = to_lower(word);
        if (split_words(command).front() == "moves") {
            say(list_of_moves(game_, trim(word.substr(std::string_view("moves").size()))));
        } else if (command == "hint") {
            const SearchLine line = think().lines.front();
            say(fmt::format("Try {}. The engine expects {} ({}).\n", text_to_type(game_, line.moves.front()),
                            short_line_text(game_, line), lead_words(game_, line)));
        } else if (command == "undo") {
            std::size_t kept = game_.moves().size();
            while (kept > 0 && game_.side_at(kept - 1) != human_) --kept;
            if (kept == 0) return say("You have made no move yet.\n");
            game_ = rewound(game_, kept - 1);
        } else if (command == "board") {
            show_board();
        } else if (command == "fen") {
            say(game_.fen() + '\n');
        } else if (command == "help" || command == "?") {
            say(help());
        } else {
            try {
                game_.play(parse_typed_move(game_, word));
            } catch (const InputError& error) {
                say(fmt::format("{}; `moves` lists those that you have.\n", error.what()));
            }
        }
    }

    const Call& call_;
    const Game start_;
    Game game_;
    Color human_;
    std::uint64_t nodes_;
    std::unique_ptr<Searcher> searcher_;
    Random random_;
    bool resigned_ = false;
};

void play_main(const Call& call) {
    const VariantPtr variant = call.variant();
    Random random(call.seed());
    const Game start = call.has("fen")             ? Game(variant, call.text("fen"))
                       : variant->rules().chess960 ? shuffled_array(variant, random)
                                                   : Game(variant);
    refuse_if_over(start);
    const std::string side = to_lower(call.has("side") ? call.text("side") : name_of(start.side_to_move()));
    if (side != "white" && side != "black")
        refuse("--side: expected white or black, not {}", quote(call.text("side")));
    // A file that cannot be written is better found now than after the game.
    if (call.has("output")) const AtomicFile trial(call.output());
    TerminalGame terminal_game(call, start, side == "white" ? Color::White : Color::Black);
    terminal_game.play();
    terminal_game.report();
}

}  // namespace

Command play_command() {
    return {"play",
            "VARIANT",
            "Play a game against the engine in the terminal",
            1,
            1,
            {{"side", "SIDE", "white or black (default: the side to move)"},
             {"nodes", "N", "the engine's search for each move; fewer make it weaker (default: 100000)"},
             {"fen", "FEN", "start from this position"},
             {"weights", "W", "the engine's: a file, 'linear' or 'prior' (default: the shipped weights)"},
             {"output,o", "FILE", "save the game as PGN"}},
            play_main};
}

}  // namespace fairylab::cli
