// Plays many games, tunes the evaluation to them, and asks what the pieces are worth. It writes in the folder
// `measured`, and a second run plays only what is missing there.
#include <fairylab/fairylab.hpp>

using namespace fairylab;

/// A finding is an estimate with its 95% interval, or else the reason why the games cannot give one.
std::string text_of(const Finding& finding) {
    if (!finding.estimate) return "unknown, as " + finding.reason;
    const auto [value, low, high] = *finding.estimate;
    return fmt::format("{:.2f} ({:.2f} to {:.2f})", value, low, high);
}

int main() {
    const VariantPtr variant = variant_from_text(R"(
        [small:chess]
        maxFile = e
        maxRank = 5
        queen = -
        bishop = -
        startFen = rnknr/ppppp/5/PPPPP/RNKNR w - - 0 1
        promotionRegionWhite = *5
        promotionPieceTypes = r
        doubleStep = false
        castling = false
        nMoveRule = 10)");

    // These counts are tiny, so that the example is quick. Real work needs thousands of games and nodes.
    const Path log = "measured/games.jsonl.zst";
    int draws = 0;
    play_games({.variant = variant, .games = 100, .nodes = 20, .log = log}, Purpose::Tuning,
               [&](const GameRecord& game) { draws += game.result == Result::Draw; });
    fmt::print("{} of 100 games were drawn\n", draws);

    const Weights start = default_weights(variant);
    const Tuning tuning = tune_weights(start, {log});
    write_weights_file(tuning.weights, "measured/weights.json");
    const MatchScore score =
        play_against({.variant = variant, .games = 40, .nodes = 20, .weights = tuning.weights}, start);
    fmt::print("Elo from tuning: {}\n", text_of(score.elo()));

    Question question{variant, "measured/values"};
    question.effort.nodes = 20;
    question.effort.values = {
        .rounds = 1, .games_a_round = 40, .round_nodes = 20, .fresh_games = 600, .usual_plies = 100};
    const Valuation valuation = ask_values(question);
    for (const PieceValue& piece : valuation.main().pieces) {
        fmt::print("A {} in pawns: {}\n", variant->rules().piece(piece.type).name,
                   text_of(piece.worth[Method::Regression].overall[Unit::Pawn]));
    }
}
