#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/table.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"
#include "tuner/texel/tuner.hpp"

namespace fairylab::cli {
namespace {

std::string material_text(const Weights& weights) {
    std::vector<Row> rows;
    for (const PieceType type : weights.layout().by_worth) {
        const Weight material = weights[weights.layout().pieces[type].material()];
        rows.insert(rows.begin(),
                    {weights.variant()->rules().piece(type).name, fmt::format("{:7}", material.opening),
                     fmt::format("{:6}", material.ending)});
    }
    rows.insert(rows.begin(), {"Material weight", "Opening", "Ending"});
    return table_text(rows);
}

void tune_main(const Call& call) {
    const double search_share = call.number_or(kDefaultSearchShare, "search-share", 0.0, 1.0);
    const Path output = call.output();
    AtomicFile file(output);
    const Catalogue catalogue = call.catalogue();
    const VariantPtr named =
        call.has("variant") ? catalogue.find_name_or_file(call.text("variant")) : nullptr;
    const auto start = [&](const TuningData& read) {
        const std::optional<Weights> chosen =
            call.has("weights") ? weights_flag(call, read.variant) : read.first_weights;
        return chosen ? *chosen : default_weights(read.variant);
    };
    const TuningData data =
        read_tuning_data(call.logs(), call.monitor(), named, catalogue, strictness_flag(call), start);
    const Weights prior = start(data);
    const bool by_default =
        call.has("weights") ? call.text("weights") == kDefaultWeights : !data.first_weights;
    // A log does not name its variant's parent, so these may not be the weights that played.
    if (by_default)
        call.monitor().note("the weights to start from: " + default_weights_source(*data.variant));
    const Tuning tuning = tune(data, prior, search_share, call.monitor());
    file.write(weights_file_text(tuning.weights, {{"tuning", to_json(tuning)}}));
    call.monitor().kept_backup(file.commit());
    if (!tuning.loss_gain.estimate || tuning.loss_gain.estimate->low <= 0) {
        call.monitor().warn(
            "the held-out games do not show that the new weights predict better; more games would tell");
    }

    Json json{{"variant", data.variant->name()}, {"weights", output.string()}};
    json.update(to_json(tuning));
    call.answer(
        json,
        fmt::format("Tuned {} weights of {} on {} positions from {} games, and wrote {}.\n"
                    "On held-out games the loss went from {:.4f} to {:.4f}, a gain of {}.\n\n{}\n"
                    "Other weights hold part of a piece's worth: `fairylab values` measures all of it.\n",
                    2 * tuning.weights.values().size(), data.variant->name(), tuning.positions, tuning.games,
                    output.string(), tuning.loss_before, tuning.loss_after,
                    finding_text(tuning.loss_gain, {4}), material_text(tuning.weights)));
}

}  // namespace

Command tune_command() {
    return {"tune",
            "FILE... -o WEIGHTS",
            "Fit the evaluation's weights to game logs, PGN, or labelled EPD or FEN positions",
            1,
            kAnyNumber,
            {{"output,o", "WEIGHTS", "the weights file to write"},
             {"variant", "VARIANT",
              "the game that PGN or positions are from (default: the logs', or PGN's tag, or chess)"},
             {"weights", "W",
              "start from these, and shrink towards them: a file, 'default', 'linear' or 'prior' (default: "
              "the weights of the first game of self-play)"},
             kSearchShareFlag,
             kStrictFlag},
            tune_main};
}

}  // namespace fairylab::cli
