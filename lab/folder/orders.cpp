#include "lab/folder/orders.hpp"

#include "analysis/effort.hpp"
#include "lab/design/design.hpp"
#include "support/json.hpp"

namespace fairylab::lab {

Order::Order(const Json& request, const Folder& lab_folder, const Catalogue& shipped) {
    const std::string& kind = text_field(request, "kind");
    const Json& games = list_field(request, "games");
    if (kind != "study" && kind != "compare" && kind != "repair")
        refuse("there is no job of the kind {}", quote(kind));
    if (games.size() != (kind == "compare" ? 2 : 1))
        refuse("a comparison is of two games, and any other job of one");

    Catalogue seen_by_command = shipped;
    std::vector<VariantPtr> meant;
    for (const Json& game : games) {
        if (game.contains("shipped")) {
            meant.push_back(shipped.find(text_field(game, "shipped")));
        } else {
            const std::string& file = text_field(game, "file");
            const std::string text = lab_folder.read_design(file).text;
            meant.push_back(
                at_place(file, [&] { return Design(shipped, text, game.value("section", 0U)).variant(); }));
            seen_by_command.add(text, file);
            flags.push_back("--variants=" + file);
        }
        variants.push_back(meant.back()->name());
    }
    if (meant.size() == 2 && meant[0]->hash() == meant[1]->hash())
        refuse("the two games have the same rules");
    for (const VariantPtr& variant : meant) {
        if (seen_by_command.find(variant->name())->hash() != variant->hash())
            refuse("two different games are named {}; give one of them another name in its [header]",
                   quote(variant->name()));
    }

    const std::string effort = effort_named(request.value("effort", "quick")).name;
    flags.push_back("--effort=" + effort);
    const std::string name = file_name_for(variants.front());
    if (kind == "study") {
        command = "study";
        usual_folder = Path("studies") / fmt::format("{}-{}", name, effort);
        return;
    }
    // The command itself says what range each of these has.
    for (const auto& [field_name, flag] :
         {std::pair("count", "games"), {"nodes", "nodes"}, {"length", "length"}}) {
        if (request.contains(field_name))
            flags.push_back(
                fmt::format("--{}={}", flag, integer_field(request, field_name, 1, 1'000'000'000)));
    }
    if (request.value("untuned", false)) flags.emplace_back("--weights=default");
    if (kind == "compare") {
        command = "balance";
        flags.emplace_back("--reference=none");
        usual_folder = Path("comparisons") / fmt::format("{}-and-{}", name, file_name_for(variants.back()));
        return;
    }
    command = "improve";
    flags.push_back("--aim=" + text_field(request, "aim"));
    for (const Json& kept : request.value("keep", Json::array()))
        flags.push_back("--keep=" + kept.get<std::string>());
    usual_folder = Path("improvements") / name;
}

std::vector<std::string> Order::words(const Path& output, const std::vector<std::string>& more_flags) const {
    std::vector<std::string> all{command};
    all.insert(all.end(), flags.begin(), flags.end());
    all.push_back("--output=" + output.string());
    all.insert(all.end(), more_flags.begin(), more_flags.end());
    // A name is then no flag, however it begins.
    all.emplace_back("--");
    all.insert(all.end(), variants.begin(), variants.end());
    return all;
}

}  // namespace fairylab::lab
