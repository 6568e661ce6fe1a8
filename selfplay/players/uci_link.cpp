#include "selfplay/players/uci_link.hpp"

#include <algorithm>
#include <limits>

#include "engine/variant/option_values.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// Reads `option name Skill Level type spin default 20 min -20 max 20`.
UciOption declared_option(const UciLink::Words& words) {
    const auto type = std::find(words.begin() + 2, words.end(), "type");
    UciOption option{join(std::span(words.begin() + 2, type), " "),
                     words.end() - type > 1 ? std::string(type[1]) : ""};
    const auto is_keyword = [](std::string_view word) {
        return word == "default" || word == "min" || word == "max" || word == "var";
    };
    for (auto word = std::find_if(type, words.end(), is_keyword); word != words.end();) {
        const auto next = std::find_if(word + 1, words.end(), is_keyword);
        const std::string value = join(std::span(word + 1, next), " ");
        if (*word == "min") option.lowest = to_number<std::int64_t>(value);
        if (*word == "max") option.highest = to_number<std::int64_t>(value);
        if (*word == "var") option.choices.push_back(value);
        word = next;
    }
    return option;
}

}  // namespace

std::string UciOption::checked(std::string_view value) const {
    constexpr std::int64_t kLargest = std::numeric_limits<std::int32_t>::max();
    if (type == "check") return option_values::read_flag(value) ? "true" : "false";
    if (type == "spin")
        return std::to_string(parse_number(value, lowest.value_or(-kLargest), highest.value_or(kLargest)));
    if (type != "combo" || choices.empty()) return std::string(value);
    const auto found = std::ranges::find_if(
        choices, [&](const std::string& choice) { return same_ignoring_case(choice, value); });
    if (found == choices.end())
        refuse("expected one of {}, not {}", quote(join(choices, ", ")), quote(value));
    return *found;
}

UciLink::UciLink(const std::string& command, Milliseconds patience, const Monitor& monitor)
    : process_(command, monitor), patience_(patience) {
    ask_offer();
}

void UciLink::converse(const std::string& commands, Milliseconds wait,
                       const std::function<bool(const Words&)>& is_last) {
    const Deadline deadline =
        std::chrono::steady_clock::now() + std::chrono::duration_cast<Deadline::duration>(wait);
    process_.write_line(commands, deadline);
    while (true) {
        const std::string line = process_.read_line(deadline);
        if (const Words words = split_words(line); !words.empty() && is_last(words)) return;
    }
}

void UciLink::tell(const std::string& commands) {
    converse(commands + "\nisready", patience_, [](const Words& words) { return words[0] == "readyok"; });
}

void UciLink::ask_offer() {
    constexpr std::size_t kMostOptions = 10'000;
    options_.clear();
    converse("uci", patience_, [&](const Words& words) {
        if (words.size() > 2 && words[0] == "id" && words[1] == "name")
            name_ = join(std::span(words).subspan(2), " ");
        if (words.size() > 2 && words[0] == "option" && options_.size() < kMostOptions)
            options_.push_back(declared_option(words));
        return words[0] == "uciok";
    });
}

const UciOption* UciLink::option(std::string_view name) const {
    const auto found = std::ranges::find_if(
        options_, [&](const UciOption& one) { return same_ignoring_case(one.name, name); });
    return found == options_.end() ? nullptr : &*found;
}

bool UciLink::plays(const std::string& variant) const {
    const UciOption* offer = option("UCI_Variant");
    // UCI takes chess for granted.
    return variant == "chess" || (offer != nullptr && std::ranges::count(offer->choices, variant) > 0);
}

void UciLink::set_option(std::string_view name, std::string_view value) {
    const UciOption* declared = option(name);
    if (declared == nullptr) {
        std::vector<std::string> names;
        for (const UciOption& one : options_) names.push_back(one.name);
        refuse("it has no option {}{}", quote(name), did_you_mean(name, names));
    }
    const std::string spelt =
        at_place("option " + quote(declared->name), [&] { return declared->checked(value); });
    std::string complaint;
    try {
        converse(fmt::format("setoption name {}{}\nisready", declared->name,
                             declared->type == "button" ? "" : " value " + spelt),
                 patience_, [&](const Words& words) {
                     if (words.size() > 3 && words[1] == "string" && same_ignoring_case(words[2], "error:"))
                         complaint = join(std::span(words).subspan(3), " ");
                     return words[0] == "readyok";
                 });
    } catch (const ChildProcess::Failure& failure) {
        throw ChildProcess::Failure(failure.fault, fmt::format("{} on being given {} = {}", failure.what(),
                                                               declared->name, quote(spelt)));
    }
    if (!complaint.empty()) refuse("option {}: it answers {}", quote(declared->name), quote(complaint));
}

}  // namespace fairylab
