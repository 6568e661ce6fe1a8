#include <algorithm>
#include <set>

#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

using Choices = std::vector<std::string>;

Choices choices_for_flag(const Flag& flag, const Call& call) {
    if (flag.value == "VARIANT") {
        Choices names = call.catalogue().names();
        if (flag.help.find("none") != std::string_view::npos) names.emplace_back("none");
        return names;
    }
    if (flag.help == kJobWeightsFlag.help) return {"tuned", "default", "prior"};
    const std::map<std::string, Choices> choices{{"aim", {"fair", "decisive", "both"}},
                                                 {"effort", {"quick", "standard", "thorough"}},
                                                 {"purpose", {"tuning", "values", "balance"}},
                                                 {"side", {"white", "black"}},
                                                 {"weights", {"default", "linear", "prior"}}};
    const auto found = choices.find(flag.long_name());
    return found != choices.end() ? found->second : Choices();
}

/// `words` follow the command's name, and the last is the one being typed.
Choices choices_within(const Command& command, std::span<const std::string> words, const Call& call) {
    const std::vector<Flag> flags = flags_of(command);
    const std::string before = words.size() > 1 ? words[words.size() - 2] : "";
    for (const Flag& flag : flags) {
        if (const std::string joined = "--" + flag.long_name() + '='; words.back().starts_with(joined)) {
            Choices choices = choices_for_flag(flag, call);
            for (std::string& choice : choices) choice.insert(0, joined);
            return choices;
        }
        const bool is_named =
            before == "--" + flag.long_name() || before == fmt::format("-{}", split(flag.name, ',').back());
        if (is_named && !flag.value.empty()) return choices_for_flag(flag, call);
    }
    if (words.back().starts_with('-')) {
        Choices names(flags.size());
        std::ranges::transform(flags, names.begin(),
                               [](const Flag& flag) { return "--" + flag.long_name(); });
        return names;
    }
    Choices choices;
    for (const std::string_view word : split_words(command.arguments)) {
        if (word.find("VARIANT") != std::string_view::npos) return call.catalogue().names();
        if (is_lower(word.front()) && words.size() == 1) choices.emplace_back(word);  // as in `batch status`
    }
    return choices;
}

Choices choices_after(std::span<const std::string> words, const Call& call) {
    Choices choices;
    for (const Command& command : all_commands()) {
        const auto name = split(command.name, ' ');
        const std::size_t typed = std::min(name.size(), words.size() - 1);
        if (!std::ranges::equal(words.first(typed), std::span(name).first(typed))) continue;
        if (typed == name.size()) return choices_within(command, words.subspan(typed), call);
        choices.emplace_back(name[typed]);
    }
    return choices;
}

void complete_main(const Call& call) {
    std::set<std::string> matches;
    std::string text;
    for (const std::string& choice : choices_after(call.arguments(), call)) {
        if (choice.starts_with(call.arguments().back()) && matches.insert(choice).second)
            text += choice + '\n';
    }
    call.answer({{"completions", matches}}, text);
}

}  // namespace

Command complete_command() {
    return {"complete",
            "-- WORD...",
            "List what the last of these words may become, for a shell's completion",
            1,
            kAnyNumber,
            {},
            complete_main};
}

}  // namespace fairylab::cli
