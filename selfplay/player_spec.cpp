#include "selfplay/player_spec.hpp"

#include "engine/eval/weights_file.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kOption = "option.";

[[noreturn]] void refuse_setting(std::string_view key, const std::string& own_key) {
    refuse("unknown setting {}{}", quote(key), did_you_mean(key, std::vector<std::string>{own_key, "name"}));
}

void set_option(BuiltinEngine& engine, std::string_view name, std::string_view value) {
    const auto number = [&](int lowest, int highest) {
        return at_place(name, [&] { return parse_number(value, lowest, highest); });
    };
    std::vector<std::string> names{"Hash"};
    for (const SearchParameter& parameter : search_parameters()) {
        if (parameter.name == name) {
            engine.parameters.*parameter.member = number(parameter.lowest, parameter.highest);
            return;
        }
        names.emplace_back(parameter.name);
    }
    if (!same_ignoring_case(name, "Hash"))
        refuse("the built-in engine has no option {}{}", quote(name), did_you_mean(name, names));
    engine.hash_megabytes = number(1, 16'384);
}

void apply_setting(BuiltinEngine& engine, std::string_view key, std::string_view value) {
    if (key.starts_with(kOption)) return set_option(engine, key.substr(kOption.size()), value);
    if (key != "weights") refuse_setting(key, "weights");
    engine.weights = read_weights_file(engine.weights.variant(), value);
}

void apply_setting(OutsideEngine& engine, std::string_view key, std::string_view value) {
    if (key.starts_with(kOption)) {
        engine.options.emplace_back(key.substr(kOption.size()), value);
    } else if (key == "variant") {
        engine.variant = value;
    } else {
        refuse_setting(key, "variant");
    }
}

Json describe(const BuiltinEngine& engine) {
    const SearchParameters defaults;
    Json options = Json::object();
    if (engine.hash_megabytes > 0) options["Hash"] = engine.hash_megabytes;
    for (const SearchParameter& parameter : search_parameters()) {
        const int value = engine.parameters.*parameter.member;
        if (value != defaults.*parameter.member) options[std::string(parameter.name)] = value;
    }
    return {{"engine", "builtin"}, {"options", options}, {"weights", weight_values_to_json(engine.weights)}};
}

/// So that a resumed match does not pool a rebuilt engine with the old one. Null for a name on PATH.
Json program_hash(const std::string& command) {
    std::error_code ignored;
    if (command.find('/') == std::string::npos || !std::filesystem::is_regular_file(command, ignored))
        return nullptr;
    File file = File::for_reading(command);
    std::vector<char> buffer(1 << 16);
    std::string hash;
    for (auto chunk = file.read(buffer); !chunk.empty(); chunk = file.read(buffer))
        hash = digest(hash.append(chunk));
    return hash;
}

Json describe(const OutsideEngine& engine) {
    Json options = Json::object();
    for (const auto& [name, value] : engine.options) options[name] = value;
    return {{"engine", "uci"},
            {"command", engine.command},
            {"program", program_hash(engine.command)},
            {"variant", engine.variant},
            {"options", options}};
}

/// An engine may have other rules under the name of a user's variant, so only shipped games go by theirs.
std::string name_for_engines(const Variant& variant) {
    const Catalogue shipped;
    const bool is_shipped = std::ranges::count(shipped.names(), variant.name()) > 0 &&
                            shipped.find(variant.name())->hash() == variant.hash();
    return is_shipped ? variant.name() : "rules-" + variant.hash();
}

PlayerSpec bare_spec(const VariantPtr& variant, const std::string& name, std::string_view kind) {
    constexpr std::string_view kCommand = "cmd=";
    if (kind == "builtin") return builtin_player(name, prior_weights(variant));
    if (!kind.starts_with(kCommand) || kind == kCommand) refuse("it must start with 'builtin' or 'cmd=PATH'");
    return {name, OutsideEngine{std::string(kind.substr(kCommand.size())), name_for_engines(*variant)}};
}

}  // namespace

PlayerSpec parse_player_spec(const VariantPtr& variant, const std::string& text) {
    return at_place("engine " + quote(text), [&] {
        if (text.find_first_of("\r\n") != std::string::npos) refuse("it must be on one line");
        const auto parts = split(text, ',');
        PlayerSpec spec = bare_spec(variant, text, trim(parts[0]));
        for (const std::string_view setting : std::span(parts).subspan(1)) {
            const auto equals = setting.find('=');
            if (equals == std::string_view::npos) refuse("expected NAME=VALUE, not {}", quote(setting));
            const std::string_view key = trim(setting.substr(0, equals));
            const std::string_view value = trim(setting.substr(equals + 1));
            if (key == "name") {
                spec.name = value;
            } else {
                std::visit([&](auto& engine) { apply_setting(engine, key, value); }, spec.engine);
            }
        }
        return spec;
    });
}

Json to_json(const PlayerSpec& spec) {
    return std::visit([](const auto& engine) { return describe(engine); }, spec.engine);
}

}  // namespace fairylab
