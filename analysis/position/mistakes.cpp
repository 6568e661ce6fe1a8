#include "analysis/position/mistakes.hpp"

#include <algorithm>

#include "engine/board/notation.hpp"
#include "selfplay/formats/pgn.hpp"
#include "support/json.hpp"
#include "tuner/texel/dataset.hpp"

namespace fairylab {
namespace {

struct MistakeNames {
    double least_loss;
    const char* word;
    const char* mark;
    const char* glyph;  ///< PGN's number for that mark
};

/// In the order of the enumerators.
constexpr std::array<MistakeNames, 4> kMistakes{{{-1, "", "", ""},
                                                 {0.08, "inaccuracy", "?!", "$6"},
                                                 {0.16, "mistake", "?", "$2"},
                                                 {0.30, "blunder", "??", "$4"}}};

/// As Lichess and others read it. Their count of a win begins after the move, and is left out once that has
/// come.
std::string eval_comment(const Game& before, const SearchLine& line) {
    if (!is_decisive(line.score))
        return fmt::format("{{[%eval {:.2f}]}}", sign(before.side_to_move()) * line.score / 100.0);
    const int turns =
        turns_to_end(before, line) - (is_win(line.score) && !before.keeps_turn(line.moves.front()));
    const int for_white = sign(before.side_to_move()) * (is_win(line.score) ? 1 : -1);
    return turns > 0 ? fmt::format("{{[%eval #{}]}}", for_white * turns) : "";
}

}  // namespace

Mistake JudgedMove::mistake() const {
    const double loss = expected_score(best.score) - expected_score(played.score);
    const auto reached =
        std::ranges::count_if(kMistakes, [&](const MistakeNames& names) { return loss >= names.least_loss; });
    return static_cast<Mistake>(reached - 1);
}

JudgedMove judge_move(const Analyst& analyst, const Game& before, Move move, std::uint64_t nodes) {
    // The first ply is searched in full, however long that takes, so that there is a score.
    const auto search = [&](SearchRequest request) {
        const SearchReport report = analyst.search(before, request);
        request.limits = {.depth = 1};
        return report.depth > 0 ? report : analyst.search(before, request);
    };
    const SearchReport free = search({.limits = {.nodes = nodes}});
    if (free.best_move() == move) return {free.lines.front(), free.lines.front()};
    const SearchLine played =
        search({.limits = {.nodes = nodes, .depth = free.depth}, .only_moves = {move}}).lines.front();
    return {played, played.score >= free.score() ? played : free.lines.front()};
}

Json to_json(const Game& before, const JudgedMove& judged) {
    const MistakeNames& names = kMistakes[index(judged.mistake())];
    Json json{{"number", move_number_text(before)}, {"side", to_lower(name_of(before.side_to_move()))}};
    json.update(line_json(before, judged.played));
    json.update({{"white_expectation", expected_score(sign(before.side_to_move()) * judged.played.score)},
                 {"judgement", judged.mistake() == Mistake::None ? Json() : Json(names.word)},
                 {"mark", names.mark},
                 {"best", line_json(before, judged.best)}});
    return json;
}

std::string marked_pgn(const PgnGame& pgn, std::span<const JudgedMove> moves) {
    const Game start = rewound(pgn.game);
    Game game = start;
    std::vector<std::string> words;
    for (const JudgedMove& judged : moves) {
        const Move move = judged.played.moves.front();
        if (!game.continues_turn() || words.empty()) words.push_back(move_number_text(game));
        words.push_back(to_san(game, move));
        const bool is_marked = judged.mistake() != Mistake::None;
        if (is_marked) words.emplace_back(kMistakes[index(judged.mistake())].glyph);
        if (std::string comment = eval_comment(game, judged.played); !comment.empty())
            words.push_back(std::move(comment));
        if (is_marked) {
            const std::string better = '(' + short_line_text(game, judged.best);
            for (const std::string_view word : split_words(better)) words.emplace_back(word);
            words.push_back(eval_comment(game, judged.best) + ')');
        }
        game.play(move);
    }
    const std::string definition = definition_for_pgn(*start.variant());
    return pgn_text(
        {.event = "?", .result = pgn.result(), .start = start, .definition = definition, .kept = pgn.tags},
        std::move(words));
}

}  // namespace fairylab
