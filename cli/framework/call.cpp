#include "cli/framework/call.hpp"

#include <ostream>
#include <sstream>

#include <boost/program_options.hpp>

#include "selfplay/formats/game_files.hpp"
#include "selfplay/runs/run.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

namespace po = boost::program_options;

constexpr std::array<Flag, 5> kCommonFlags{{
    {"variants", "FILE", "add the definitions in FILE, which win over shipped ones", true},
    {"threads", "N", "use N threads (default: every core that the process may use)"},
    {"seed", "S", "seed for every random choice (default: 1)"},
    {"json", "", "print the result as one JSON document"},
    {"help,h", "", "show this help"},
}};

po::options_description describe(const Command& command) {
    po::options_description description("Options", 100, 60);
    for (const Flag& flag : flags_of(command)) {
        const std::string name(flag.name);
        const std::string help(flag.help);
        if (flag.value.empty()) {
            description.add_options()(name.c_str(), help.c_str());
        } else {
            description.add_options()(
                name.c_str(), po::value<std::string>()->value_name(std::string(flag.value)), help.c_str());
        }
    }
    return description;
}

std::vector<po::option> read_words(const Command& command, const std::vector<std::string>& words) {
    // An abbreviation that works today would break when a later release adds a flag.
    constexpr int kStyle = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(words).options(describe(command)).style(kStyle).run().options;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> names;
        for (const Flag& flag : flags_of(command)) names.push_back("--" + flag.long_name());
        const std::string name(split(error.get_option_name(), '=').front());
        refuse("{} has no flag {}{}", command.name, quote(name), did_you_mean(name, names));
    } catch (const po::error& error) {
        refuse("{}", error.what());
    }
}

}  // namespace

std::span<const Flag> common_flags() {
    return kCommonFlags;
}

std::vector<Flag> flags_of(const Command& command) {
    std::vector<Flag> flags = command.flags;
    flags.insert(flags.end(), kCommonFlags.begin(), kCommonFlags.end());
    return flags;
}

Call::Call(const Command& command, const std::vector<std::string>& words, Streams streams)
    : streams_(streams) {
    for (const po::option& option : read_words(command, words)) {
        auto& values = option.position_key >= 0 ? arguments_ : values_[option.string_key];
        values.insert(values.end(), option.value.begin(), option.value.end());
    }
    if (has("help")) return;
    for (const Flag& flag : flags_of(command)) {
        if (!flag.repeats && all(flag.long_name()).size() > 1)
            refuse("--{} is given more than once", flag.long_name());
    }
    seed_ = number_or<std::uint64_t>(kDefaultSeed, "seed", 0, std::numeric_limits<std::uint64_t>::max());
    const std::string usage = fmt::format("usage: fairylab {} {}", command.name, command.arguments);
    if (arguments_.size() < command.fewest_arguments) refuse("an argument is missing; {}", usage);
    if (arguments_.size() > command.most_arguments)
        refuse("unexpected argument {}; {}", quote(arguments_[command.most_arguments]), usage);
}

std::vector<std::string> Call::all(const std::string& flag) const {
    return has(flag) ? values_.at(flag) : std::vector<std::string>();
}

const std::string& Call::text(const std::string& flag) const {
    if (!has(flag)) refuse("--{} is required", flag);
    if (values_.at(flag).front().empty()) refuse("--{} is empty", flag);
    return values_.at(flag).front();
}

Catalogue Call::catalogue() const {
    Catalogue catalogue;
    for (const std::string& path : all("variants")) catalogue.add_file(path);
    return catalogue;
}

VariantPtr Call::variant(std::size_t argument) const {
    VariantPtr found = catalogue().find_name_or_file(arguments_[argument]);
    for (const std::string& doubt : found->rules().doubts)
        monitor().warn(fmt::format("{}: {}", found->name(), doubt));
    return found;
}

bool Call::names_a_variant(std::size_t argument) const {
    const std::string& word = arguments_[argument];
    const auto is_word = [&](const std::string& name) { return same_ignoring_case(name, word); };
    if (std::ranges::any_of(catalogue().names(), is_word) || to_lower(word).ends_with(".ini")) return true;
    std::error_code ignored;
    if (!std::filesystem::exists(word, ignored)) return word.find_first_of("./") == std::string::npos;
    return begins_as_ini(word);
}

void Call::refuse_flags(std::span<const Flag> flags, std::string_view here) const {
    for (const Flag& flag : flags) {
        if (has(flag.long_name())) refuse("--{} has no use {}", flag.long_name(), here);
    }
}

std::vector<Path> Call::logs() const {
    const std::vector<std::string> variants = catalogue().names();
    for (const std::string& argument : arguments_) {
        std::error_code ignored;
        if (!std::filesystem::exists(argument, ignored) && std::ranges::count(variants, argument) > 0) {
            refuse(
                "{} is a variant, but this command reads logs; `fairylab study {}` plays the games and "
                "answers",
                quote(argument), argument);
        }
    }
    return {arguments_.begin(), arguments_.end()};
}

Path Call::output() const {
    return checked_output("output", text("output"));
}

std::vector<Path> Call::outputs(const std::string& flag) const {
    std::vector<Path> paths;
    for (const std::string& name : all(flag)) paths.push_back(checked_output(flag, name));
    return paths;
}

Path Call::checked_output(const std::string& flag, Path path) const {
    for (const std::string& argument : arguments_) {
        std::error_code either_is_missing;
        if (equivalent(path, argument, either_is_missing) && !is_directory(path))
            refuse("--{}: {} is also an input", flag, path.string());
    }
    return path;
}

void Call::answer(const Json& json, std::string_view text) const {
    streams_.out << (has("json") ? pretty_text(json) : text);
}

std::string help_text(const Command& command) {
    std::ostringstream text;
    text << "Usage: fairylab " << command.name << ' ' << command.arguments << "\n\n"
         << command.summary << ".\n\n"
         << describe(command);
    return text.str();
}

}  // namespace fairylab::cli
