#include <algorithm>
#include <istream>
#include <ostream>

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

/// A game between a person and the engine.
class TerminalGame {
public:
    TerminalGame(const Call& call, const Game& start, Color human)
        : call_(call),
          start_(start),
          game_(start),
          human_(human),
          nodes_(call.number_or<std::uint64_t>(100'000, "nodes", 1, 1'000'000'000)),
          searcher_(
              Searcher::create(weights_flag(call, start.variant()).value_or(default_weights(start.variant())),
                               hash_bytes_for(nodes_))),
          random_(call.seed()) {}

    void play() {
        say(fmt::format("You are {} in {}. {}", name_of(human_), start_.rules().name, kPlayHelp));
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
            const auto words = split_words(line);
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
                write_text_file(call_.text("output"), pgn_text(tags, {words.begin(), words.end()})));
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
        say(fmt::format("fairylab plays {} ({} for White)\n",
                        line_text(game_, std::array{report.best_move()}),
                        score_text(sign(game_.side_to_move()) * report.score())));
        game_.play(report.best_move());
    }

    /// Returns false if the person quits or resigns.
    bool take_turn() {
        show_board();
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
        if (command == "moves") {
            std::vector<std::string> moves(game_.legal_moves().size());
            std::ranges::transform(game_.legal_moves(), moves.begin(),
                                   [&](Move move) { return to_san(game_, move); });
            std::ranges::sort(moves);
            say(join(moves, " ") + '\n');
        } else if (command == "hint") {
            say(fmt::format("Try {}.\n", to_san(game_, think().best_move())));
        } else if (command == "undo") {
            if (game_.moves().size() < 2) return say("You have made no move yet.\n");
            game_ = played(start_, game_.moves().first(game_.moves().size() - 2));
        } else if (command == "board") {
            show_board();
        } else if (command == "fen") {
            say(game_.fen() + '\n');
        } else if (command == "help" || command == "?") {
            say(std::string(kPlayHelp));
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
             {"weights", "W", "the engine's: a file, or 'prior' (default: the shipped weights)"},
             {"output,o", "FILE", "save the game as PGN"}},
            play_main};
}

}  // namespace fairylab::cli
