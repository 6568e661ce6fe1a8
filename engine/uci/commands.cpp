#include "engine/uci/commands.hpp"

#include <algorithm>
#include <limits>

#include "engine/board/notation.hpp"
#include "support/text.hpp"

namespace fairylab::uci {
namespace {

constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();

const std::vector<std::string>& go_keywords() {
    static const std::vector<std::string> keywords{"searchmoves", "ponder",   "infinite",  "wtime", "btime",
                                                   "winc",        "binc",     "movestogo", "depth", "nodes",
                                                   "mate",        "movetime", "perft"};
    return keywords;
}

bool is_go_keyword(std::string_view word) {
    return std::ranges::count(go_keywords(), word) > 0;
}

void read_go_number(const Game& game, std::string_view keyword, std::string_view text, Go& go,
                    ClockState& clock) {
    const auto time = [&] { return Milliseconds(std::max(parse_number(text, -1e19, 1e19), 0.0)); };
    // A GUI that asks for too little or too much still waits for a move.
    const auto count = [&](std::int64_t most) {
        return std::clamp<std::int64_t>(parse_number(text, -kLargest, kLargest), 1, most);
    };

    if (keyword == "depth") {
        go.limits.depth = static_cast<int>(count(kMaxPly));
    } else if (keyword == "mate") {
        go.limits.mate = static_cast<int>(count(kMaxPly));
        // A pruned search of this depth finds most mates far sooner than the full one that follows it.
        go.limits.depth = 2 * plies_to_win_within(game, *go.limits.mate) + 4;
    } else if (keyword == "nodes") {
        go.limits.nodes = count(kLargest);
    } else if (keyword == "perft") {
        go.perft = parse_number(text, 1, 20);
    } else if (keyword == "movetime") {
        go.limits.move_time = time();
    } else if (keyword == "movestogo") {
        clock.moves_to_go = std::max(parse_number(text, -100'000, 100'000), 0);
    } else if (const Milliseconds value = time();
               keyword.starts_with('w') == (game.side_to_move() == Color::White)) {
        (keyword.ends_with("time") ? clock.remaining : clock.increment) = value;
    }
}

std::string score_text(const Game& game, const SearchLine& line) {
    if (!is_decisive(line.score)) return fmt::format("cp {}", line.score);
    return fmt::format("mate {}", (is_win(line.score) ? 1 : -1) * turns_to_end(game, line));
}

}  // namespace

Game parse_position(const VariantPtr& variant, Words words) {
    const auto moves = std::ranges::find(words, "moves");
    const Words start(words.begin(), moves);
    const bool from_fen = !start.empty() && start[0] == "fen";
    if (!from_fen && (start.size() != 1 || start[0] != "startpos"))
        refuse("expected 'startpos' or 'fen', then 'moves'");
    Game game = from_fen ? Game(variant, join(start.subspan(1), " ")) : Game(variant);
    if (moves == words.end()) return game;
    for (const std::string_view move : Words(moves + 1, words.end())) {
        at_place(fmt::format("move {} of the list", game.moves().size() + 1),
                 [&] { game.play(parse_uci(game, move)); });
    }
    return game;
}

Go parse_go(const Game& game, Words words, Milliseconds overhead) {
    Go go;
    ClockState clock{.remaining = Milliseconds(-1)};
    for (std::size_t i = 0; i < words.size();) {
        const std::string_view keyword = words[i++];
        if (!is_go_keyword(keyword)) {
            if (!is_digit(keyword.back()))
                go.remarks.push_back(fmt::format("{} is unknown, and is skipped{}", quote(keyword),
                                                 did_you_mean(keyword, go_keywords())));
        } else if (keyword == "ponder" || keyword == "infinite") {
            (keyword == "ponder" ? go.ponder : go.infinite) = true;
        } else if (keyword == "searchmoves") {
            for (; i < words.size() && std::ranges::any_of(words[i], is_digit); ++i) {
                try {
                    const Move move = parse_uci(game, words[i]);
                    if (std::ranges::count(go.only_moves, move) == 0) go.only_moves.push_back(move);
                } catch (const InputError& error) {
                    go.remarks.push_back(fmt::format("{}, and is skipped", error.what()));
                }
            }
        } else {
            const std::string_view value = i < words.size() ? words[i++] : "";
            at_place(keyword, [&] { read_go_number(game, keyword, value, go, clock); });
        }
    }
    // An increment alone is no clock.
    if (clock.remaining.count() >= 0) {
        clock.remaining = std::max(clock.remaining - overhead, Milliseconds(0));
        go.limits.clock = clock;
    }
    return go;
}

SetOption parse_setoption(std::string_view text) {
    const auto words = split_words(text);
    if (words.size() < 2 || words[0] != "name") refuse("expected 'name NAME value VALUE'");
    const auto value = std::ranges::find(words, "value");
    SetOption option{join(Words(words.begin() + 1, value), " "), ""};
    if (value != words.end()) option.value = trim(text.substr(value->data() + value->size() - text.data()));
    if (option.value == "<empty>") option.value.clear();
    return option;
}

std::string info_lines(const Game& game, const SearchReport& report) {
    const double seconds = std::max(report.elapsed.count(), 0.001) / 1000;
    std::string text;
    for (std::size_t i = 0; i < report.lines.size(); ++i) {
        text += fmt::format("info depth {} multipv {} score {} nodes {} nps {:.0f} time {:.0f} pv {}\n",
                            report.depth, i + 1, score_text(game, report.lines[i]), report.nodes,
                            static_cast<double>(report.nodes) / seconds, report.elapsed.count(),
                            join(uci_texts(game, report.lines[i].moves), " "));
    }
    return text;
}

std::string bestmove_line(const Game& game, const SearchReport& report) {
    const auto words = uci_texts(game, report.lines.front().moves);
    return fmt::format("bestmove {}{}\n", words[0], words.size() > 1 ? " ponder " + words[1] : "");
}

std::string perft_lines(const Game& game, int depth) {
    return perft_lines(game, depth, SearchSignals());
}

std::string perft_lines(const Game& game, int depth, const SearchSignals& signals) {
    constexpr int kLongestSurePerft = 3;
    std::string text;
    std::uint64_t total = 0;
    for (const Move move : game.legal_moves()) {
        // A short count runs to its end, so that a `quit` just after it does not cut it off.
        const Game after = played(game, std::array{move});
        const std::uint64_t leaves =
            depth <= kLongestSurePerft ? after.perft(depth - 1) : after.perft(depth - 1, signals.stop);
        if (depth > kLongestSurePerft && signals.stop) return text + "info string perft was stopped\n";
        total += leaves;
        text += fmt::format("{}: {}\n", to_uci(game, move), leaves);
    }
    return text + fmt::format("\nNodes searched: {}\n", total);
}

}  // namespace fairylab::uci
