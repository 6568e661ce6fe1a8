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
    if (json.contains("score")) ply.score = integer_field(json, "score", -kWin, kWin);
    return ply;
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
    if (game.plies.empty()) head["fen"] = game.start_fen;
    if (game.overruled_call) head["overruled_call"] = name_of(*game.overruled_call);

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
