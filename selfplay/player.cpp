#include "selfplay/player.hpp"

#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

class BuiltinPlayer final : public Player {
public:
    explicit BuiltinPlayer(std::unique_ptr<Searcher> searcher) : searcher_(std::move(searcher)) {}

    void start_game() override { searcher_->clear(); }

    Decision decide(const Game& game, const SearchLimits& limits) override {
        const SearchReport report = searcher_->search(game, {.limits = limits});
        return {report.best_move(), report.score()};
    }

private:
    std::unique_ptr<Searcher> searcher_;
};

void set_parameter(SearchParameters& parameters, std::string_view name, std::string_view value) {
    std::vector<std::string> names;
    for (const SearchParameter& parameter : search_parameters()) {
        if (parameter.name == name) {
            parameters.*parameter.member =
                at_place(name, [&] { return parse_number(value, parameter.lowest, parameter.highest); });
            return;
        }
        names.emplace_back(parameter.name);
    }
    refuse("the built-in engine has no option {}{}", quote(name), did_you_mean(name, names));
}

void apply_setting(PlayerSpec& spec, std::string_view setting) {
    constexpr std::string_view kOption = "option.";
    const auto equals = setting.find('=');
    if (equals == std::string_view::npos) refuse("expected NAME=VALUE, not {}", quote(setting));
    const std::string_view key = trim(setting.substr(0, equals));
    const std::string_view value = trim(setting.substr(equals + 1));
    if (key == "weights") {
        spec.weights = read_weights_file(spec.weights.variant(), value);
    } else if (key == "name") {
        spec.name = value;
    } else if (key.starts_with(kOption)) {
        set_parameter(spec.parameters, key.substr(kOption.size()), value);
    } else {
        refuse("unknown setting {}{}", quote(key),
               did_you_mean(key, std::vector<std::string>{"weights", "name"}));
    }
}

}  // namespace

PlayerSpec parse_player_spec(const VariantPtr& variant, const std::string& text) {
    return at_place("engine " + quote(text), [&] {
        const auto parts = split(text, ',');
        if (parts[0].starts_with("cmd=")) refuse("outside engines are not supported");
        if (trim(parts[0]) != "builtin") refuse("it must start with 'builtin'");
        PlayerSpec spec{text, prior_weights(variant)};
        for (const std::string_view setting : std::span(parts).subspan(1)) apply_setting(spec, setting);
        return spec;
    });
}

Json to_json(const PlayerSpec& spec) {
    const SearchParameters defaults;
    Json options = Json::object();
    for (const SearchParameter& parameter : search_parameters()) {
        const int value = spec.parameters.*parameter.member;
        if (value != defaults.*parameter.member) options[std::string(parameter.name)] = value;
    }
    return {{"engine", "builtin"}, {"options", options}, {"weights", weight_values_to_json(spec.weights)}};
}

std::unique_ptr<Player> make_player(const PlayerSpec& spec, std::uint64_t nodes_per_move) {
    return std::make_unique<BuiltinPlayer>(
        Searcher::create(spec.weights, hash_bytes_for(nodes_per_move), spec.parameters));
}

}  // namespace fairylab
