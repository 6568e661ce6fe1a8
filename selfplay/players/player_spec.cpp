#include "selfplay/players/player_spec.hpp"

#include "engine/book/book_file.hpp"
#include "engine/endings/tablebase.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/search/searcher.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/option_values.hpp"
#include "selfplay/players/child_process.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kOption = "option.";

[[noreturn]] void refuse_setting(std::string_view key, std::vector<std::string> known) {
    known.emplace_back("name");
    refuse("unknown setting {}{}", quote(key), did_you_mean(key, known));
}

void set_option(BuiltinEngine& engine, std::string_view name, std::string_view value) {
    const auto number = [&](int lowest, int highest) {
        return at_place(name, [&] { return parse_number(value, lowest, highest); });
    };
    if (const SearchParameter* parameter = find_search_parameter(name)) {
        engine.parameters.*parameter->member = number(parameter->lowest, parameter->highest);
    } else if (same_ignoring_case(name, "Hash")) {
        engine.hash_megabytes = number(1, kMostHashMegabytes);
    } else if (same_ignoring_case(name, "Threads")) {
        engine.threads = number(1, kMostSearchThreads);
    } else if (same_ignoring_case(name, "EqualCost")) {
        engine.pays_for_network = at_place(name, [&] { return option_values::read_flag(value); });
    } else if (same_ignoring_case(name, "EndingMen")) {
        engine.ending_men = number(0, Probing::kMostMen);
        if (engine.ending_men > Probing::kUsualMen) require_tables(*engine.weights.variant());
    } else if (same_ignoring_case(name, "EndingFolder")) {
        engine.tablebase = std::make_shared<Tablebase>(*engine.weights.variant(), value);
    } else if (same_ignoring_case(name, "BookFile")) {
        engine.book = std::make_shared<const Book>(read_book_file(value, *engine.weights.variant()));
    } else {
        std::vector<std::string> names{"Hash",      "Threads",      "EqualCost",
                                       "EndingMen", "EndingFolder", "BookFile"};
        for (const SearchParameter& known : search_parameters()) names.emplace_back(known.name);
        refuse("the built-in engine has no option {}{}", quote(name), did_you_mean(name, names));
    }
}

void set_option(OutsideEngine& engine, std::string_view name, std::string_view value) {
    std::erase_if(engine.options, [&](const auto& option) { return same_ignoring_case(option.first, name); });
    engine.options.emplace_back(name, value);
}

void apply_setting(BuiltinEngine& engine, std::string_view key, std::string_view value) {
    if (key == "book") return set_option(engine, "BookFile", value);
    if (key != "weights") refuse_setting(key, {"weights", "book"});
    engine.weights = chosen_weights(engine.weights.variant(), value);
}

void apply_setting(OutsideEngine& engine, std::string_view key, std::string_view value) {
    if (key != "variant") refuse_setting(key, {"variant"});
    engine.variant = value;
}

Json describe(const BuiltinEngine& engine) {
    const SearchParameters defaults;
    Json options = Json::object();
    if (engine.hash_megabytes > 0) options["Hash"] = engine.hash_megabytes;
    if (engine.threads > 1) options["Threads"] = engine.threads;
    if (engine.pays_for_network && engine.weights.network()) options["EqualCost"] = true;
    if (engine.nodes_percent != 100) options["NodesPercent"] = engine.nodes_percent;
    if (engine.ending_men != Probing::kUsualMen) options["EndingMen"] = engine.ending_men;
    if (engine.book) options["BookFile"] = engine.book->hash();
    for (const SearchParameter& parameter : search_parameters()) {
        const int value = engine.parameters.*parameter.member;
        if (value != defaults.*parameter.member) options[std::string(parameter.name)] = value;
    }
    Json json{{"engine", "builtin"}, {"options", options}};
    put_weights(json, engine.weights);
    return json;
}

/// Hashes the program, so that a resumed match does not mix two builds. Null if it is not found.
Json program_hash(const std::string& command) {
    const std::optional<Path> program = find_program(command);
    if (!program) return nullptr;
    File file = File::for_reading(*program);
    std::vector<char> buffer(1 << 16);
    std::string hash;
    for (auto chunk = file.read(buffer); !chunk.empty(); chunk = file.read(buffer))
        hash = digest(hash.append(chunk));
    return hash;
}

Json describe(const OutsideEngine& engine) {
    Json options = Json::object();
    for (const auto& [name, value] : engine.options) options[name] = value;
    Json json{{"engine", "uci"},
              {"command", engine.command},
              {"program", program_hash(engine.command)},
              {"variant", engine.variant},
              {"options", options}};
    if (!engine.piece_values.empty()) json["piece_values"] = engine.piece_values;
    return json;
}

OutsideEngine outside_engine(std::string_view command, const Variant& variant) {
    // An engine may have other rules under a user's variant's name, so only shipped games keep their names.
    OutsideEngine engine{std::string(command), variant.name()};
    for (const auto& values : variant.rules().values_for_peer) {
        for (const auto& [key, value] : values) engine.piece_values += fmt::format("{}:{} ", key, value);
    }
    if (!has_shipped_rules(variant) || !engine.piece_values.empty()) engine.variant = name_by_hash(variant);
    return engine;
}

PlayerSpec bare_spec(const VariantPtr& variant, const std::string& name, std::string_view kind) {
    constexpr std::string_view kCommand = "cmd=";
    if (kind == "builtin") return builtin_player(name, default_weights(variant));
    if (!kind.starts_with(kCommand) || kind == kCommand) refuse("it must start with 'builtin' or 'cmd=PATH'");
    return {name, outside_engine(kind.substr(kCommand.size()), *variant)};
}

}  // namespace

std::string name_by_hash(const Variant& variant) {
    return "rules-" + variant.hash();
}

void PlayerSpec::set_option(std::string_view option, std::string_view value) {
    std::visit([&](auto& of_kind) { fairylab::set_option(of_kind, option, value); }, engine);
}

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
            } else if (key.starts_with(kOption)) {
                spec.set_option(key.substr(kOption.size()), value);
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
