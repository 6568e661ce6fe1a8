#include "analysis/endings/survey.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/answers.hpp"

namespace fairylab::cli {
namespace {

/// Each entry keeps its men in the order that they were typed, so that a script finds it again.
Json answer_material(const Call& call, SolvedEndings& solved) {
    const std::vector<std::string> texts = call.all("material");
    std::vector<Material> asked(texts.size());
    std::ranges::transform(texts, asked.begin(), [&](const std::string& text) {
        return at_place("--material " + quote(text),
                        [&] { return parse_material(solved.variant()->rules(), text); });
    });
    Json json = answer_endings(solved, asked);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        std::string typed = with_plain_typing(texts[i]);
        std::erase_if(typed, [](char c) { return !is_letter(c) && c != ':'; });
        std::ranges::transform(typed, typed.begin(), to_upper);
        json["endings"][i]["material"] = typed;
    }
    return json;
}

void endings_main(const Call& call) {
    if (call.has("material") + call.has("men") + call.has("fen") > 1)
        refuse("give only one of --material, --men and --fen");
    const VariantPtr variant = call.variant();
    SolvedEndings solved(variant, output_folder(call, variant->name(), "endings"), call.monitor());
    if (call.has("fen")) {
        const Game game(variant, call.text("fen"));
        Json json = answer_endings(solved, {});
        json["position"] = at_place("--fen", [&] { return solved.answer(game); });
        call.answer(json, solved_position_text(json));
    } else if (call.has("material")) {
        const Json json = answer_material(call, solved);
        call.answer(json, endings_in_full_text(json));
    } else {
        const Json json =
            call.has("men")
                ? answer_endings(solved, material_of_up_to(solved, call.number("men", 2, kMostTableMen)))
                : survey_endings(solved);
        call.answer(json, endings_list_text(json));
    }
}

}  // namespace

Command endings_command() {
    return {
        "endings",
        "VARIANT",
        "Solve endings exactly: which pieces beat a bare king, and how soon",
        1,
        1,
        {{"material", "MEN", "solve these men, White's first, as in KBN:K, and show the longest win", true},
         {"men", "N", "or solve all material of up to N men"},
         {"fen", "FEN", "or find the best move in this position"},
         {"output,o", "DIR",
          "keep the tables in DIR, and use those that are there (default: endings/VARIANT)"}},
        endings_main};
}

}  // namespace fairylab::cli
