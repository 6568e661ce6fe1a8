#include "selfplay/logs/game_record.hpp"

#include <limits>

#include "engine/search/score.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr std::uint64_t kLargestIndex = std::numeric_limits<std::int64_t>::max();

Result result_field(const Json& json, const std::string& name) {
    const std::string& text = text_field(json, name);
    for (const Result result : {Result::WhiteWins, Result::Draw, Result::BlackWins}) {
        if (text == name_of(result)) return result;
    }
    refuse("{}: expected 1-0, 0-1 or 1/2-1/2, not {}", name, quote(text));
}

Ply ply_from_json(const Json& json) {
    Ply ply{text_field(json, "fen"), text_field(json, "move"), std::nullopt};
    if (ply.fen.empty()) refuse("fen: it is empty");
    if (json.contains("score")) ply.score = integer_field(json, "score", -kWin, kWin);
    return ply;
}

constexpr std::string_view kNoScoreWord = "-";

void put_compact_plies(Json& head, std::span<const Ply> plies) {
    std::vector<std::string_view> moves;
    std::vector<std::string> scores;
    for (const Ply& ply : plies) {
        moves.push_back(ply.move);
        scores.push_back(ply.score ? std::to_string(*ply.score) : std::string(kNoScoreWord));
    }
    head["moves"] = join(moves, " ");
    head["scores"] = join(scores, " ");
}

std::vector<Ply> compact_plies_in(const Json& json) {
    const std::vector<std::string_view> moves = split_words(text_field(json, "moves"));
    const std::vector<std::string_view> scores = split_words(text_field(json, "scores"));
    if (moves.size() != scores.size())
        refuse("there are {} moves, but {} scores", moves.size(), scores.size());
    std::vector<Ply> plies(moves.size());
    for (std::size_t i = 0; i < plies.size(); ++i) {
        plies[i].move = moves[i];
        if (scores[i] != kNoScoreWord)
            plies[i].score = at_place("scores", [&] { return parse_number(scores[i], -kWin, kWin); });
    }
    return plies;
}

}  // namespace

std::uint64_t GameRecord::moves_hash() const {
    std::uint64_t hash = hash_text(start_fen);
    for (const Ply& ply : plies) hash = hash_pair(hash, hash_text(ply.move));
    return hash;
}

std::string to_line(const GameRecord& game) {
    Json head{{"type", "game"},
              {"index", game.index},
              {"pair", game.pair},
              {"white", game.white},
              {"result", name_of(game.result)},
              {"termination", game.termination}};
    if (game.stage) head["phase"] = name_of(*game.stage);
    if (game.forfeited()) head["cause"] = game.forfeit_cause;
    const bool is_compact = !game.plies.empty() && game.plies.front().fen.empty();
    if (game.plies.empty() || is_compact) head["fen"] = game.start_fen;
    if (game.overruled_call) head["overruled_call"] = name_of(*game.overruled_call);
    if (is_compact) {
        put_compact_plies(head, game.plies);
        return compact_text(head) + '\n';
    }

    // The plies are most of the bytes and need no escaping, so they skip the JSON library's tree.
    std::string line = compact_text(head);
    line.pop_back();
    line += R"(,"positions":[)";
    for (const Ply& ply : game.plies) {
        if (line.back() == '}') line += ',';
        fmt::format_to(std::back_inserter(line), R"({{"fen":"{}","move":"{}")", ply.fen, ply.move);
        if (ply.score) fmt::format_to(std::back_inserter(line), R"(,"score":{})", *ply.score);
        line += '}';
    }
    return line + "]}\n";
}

GameRecord game_from_json(const Json& json) {
    GameRecord game;
    game.index = integer_field<std::uint64_t>(json, "index", 0, kLargestIndex);
    game.pair =
        json.contains("pair") ? integer_field<std::uint64_t>(json, "pair", 0, kLargestIndex) : game.index;
    game.white = json.contains("white") ? integer_field(json, "white", 0, 1) : 0;
    game.result = result_field(json, "result");
    game.termination = text_field(json, "termination");
    if (json.contains("phase")) game.stage = stage_field(json, "phase");
    if (json.contains("cause")) game.forfeit_cause = text_field(json, "cause");
    if (json.contains("overruled_call")) game.overruled_call = result_field(json, "overruled_call");
    if (json.contains("moves") && !json.contains("positions")) {
        game.start_fen = text_field(json, "fen");
        game.plies = compact_plies_in(json);
        return game;
    }
    for (const Json& ply : list_field(json, "positions")) {
        try {
            game.plies.push_back(ply_from_json(ply));
        } catch (const InputError& error) {
            refuse("ply {}: {}", game.plies.size() + 1, error.what());
        }
    }
    game.start_fen = game.plies.empty() ? text_field(json, "fen") : game.plies.front().fen;
    return game;
}

}  // namespace fairylab
