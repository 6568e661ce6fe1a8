#include "tuner/spsa/option_tuning.hpp"

#include <mutex>

#include <oneapi/tbb/parallel_for.h>

#include "selfplay/runs/referee.hpp"
#include "support/json.hpp"
#include "tuner/spsa/spsa_journal.hpp"
#include "tuner/training/trainer.hpp"

namespace fairylab {
namespace {

/// A round's pairs are played at once, around one estimate.
constexpr std::uint64_t kPairsPerRound = 32;

Json settings_json(const OptionTuningPlan& plan) {
    const Json record = run_record(plan.match);
    Json json{{"format", jobs::kFolderFormat}};
    for (const char* name :
         {"variant", "rules", "seed", "nodes", "time", "weights", "openings", "adjudication"})
        json[name] = record[name];
    json["player"] = record["players"][0];
    for (const char* name : {"weights", "network", "program"}) json["player"].erase(name);
    for (const auto& [name, axis] : plan.options) {
        json["options"].push_back({{"name", name},
                                   {"start", axis.start},
                                   {"lowest", axis.lowest},
                                   {"highest", axis.highest},
                                   {"step", axis.step}});
    }
    return json;
}

/// Tuning that began with the linear weights goes on with them, unless others are chosen.
OptionTuningPlan as_begun(const OptionTuningPlan& wanted) {
    OptionTuningPlan former = wanted;
    former.match = with_former_defaults(wanted.match);
    const Path file = wanted.folder / jobs::kSettingsFile;
    std::string stored;
    jobs::damage_of(file, [&] {
        stored = read_json_file(file, [](const Json& settings) { return text_field(settings, "weights"); });
    });
    return stored == run_record(former.match)["weights"] ? former : wanted;
}

std::vector<Spsa::Axis> axes_of(const OptionTuningPlan& plan) {
    std::vector<Spsa::Axis> axes;
    for (const TunedOption& option : plan.options) axes.push_back(option.axis);
    return axes;
}

/// The matches for tuning and for the check. Where no opening move is drawn at random, only other starts
/// make fresh games, so the check gets every fifth for itself.
std::pair<RunSettings, RunSettings> divide_openings(const RunSettings& match) {
    const std::vector<Opening>& starts = match.openings.starts;
    if (starts.empty()) refuse_if_over(Game(match.variant));
    auto [tuning, check] = std::pair(match, match);
    if (!match.openings.count()) return {tuning, check};
    if (starts.size() < 2)
        refuse("one opening cannot both tune and check; give more, or some --opening-plies");
    tuning.openings.starts.clear();
    check.openings.starts.clear();
    for (std::size_t i = 0; i < starts.size(); ++i)
        (i % 5 == 1 ? check : tuning).openings.starts.push_back(starts[i]);
    return {tuning, check};
}

RunSettings match_between(RunSettings match, std::span<const TunedOption> options, const Spsa::Trial& sides) {
    for (std::size_t i = 0; i < options.size(); ++i) {
        match.players[0].set_option(options[i].name, std::to_string(sides.plus[i]));
        match.players[1].set_option(options[i].name, std::to_string(sides.minus[i]));
    }
    return match;
}

std::vector<int> play_round(const RunSettings& base, std::span<const TunedOption> options, const Spsa& spsa,
                            Monitor& monitor) {
    std::vector<int> results(kPairsPerRound);
    std::uint64_t forfeits = 0;
    std::mutex mutex;
    const auto play_pair = [&](std::uint64_t ahead) {
        const RunSettings match = match_between(base, options, spsa.trial(ahead));
        Referee referee(match, monitor);
        for (const std::uint64_t second : {0, 1}) {
            const GameRecord game = referee.play(2 * (spsa.state().trials + ahead) + second);
            results[ahead] += game.half_points_of_first_player() - 1;
            const std::scoped_lock lock(mutex);
            forfeits += game.forfeited();
            if (game.forfeited())
                monitor.warn(fmt::format("game {} is forfeited: {}", game.index, game.forfeit_cause));
            monitor.advance();
        }
    };
    tbb::parallel_for(std::uint64_t{0}, kPairsPerRound, play_pair, tbb::simple_partitioner());
    if (forfeits > kPairsPerRound)
        refuse("the engine forfeited most games of a round, so there is nothing to learn from them");
    return results;
}

}  // namespace

std::vector<TunedOption> search_options(const BuiltinEngine& engine) {
    std::vector<TunedOption> options;
    for (const auto& [name, member, lowest, highest, step] : search_parameters())
        options.push_back({std::string(name), {engine.parameters.*member, lowest, highest, step}});
    return options;
}

TunedOption parse_tuned_option(const PlayerSpec& player, std::string_view text) {
    constexpr int kLargest = 1'000'000'000;
    const auto equals = text.find('=');
    const std::string name(trim(text.substr(0, equals)));
    const auto* builtin = std::get_if<BuiltinEngine>(&player.engine);
    if (builtin != nullptr && equals == std::string_view::npos) {
        std::vector<std::string> names;
        for (const TunedOption& option : search_options(*builtin)) {
            if (option.name == name) return option;
            names.push_back(option.name);
        }
        refuse("there is no such search parameter{}", did_you_mean(name, names));
    }
    const auto numbers = split(equals == std::string_view::npos ? "" : text.substr(equals + 1), ',');
    if (name.empty() || numbers.size() != 4 || text.find_first_of("\r\n") != std::string_view::npos)
        refuse("expected NAME=START,LOWEST,HIGHEST,STEP");
    const int lowest = at_place("LOWEST", [&] { return parse_number(numbers[1], -kLargest, kLargest - 1); });
    const int highest = at_place("HIGHEST", [&] { return parse_number(numbers[2], lowest + 1, kLargest); });
    for (const int end : {lowest, highest}) PlayerSpec(player).set_option(name, std::to_string(end));
    return {name,
            {at_place("START", [&] { return parse_number(numbers[0], lowest, highest); }), lowest, highest,
             at_place("STEP", [&] { return parse_number(numbers[3], 1, highest - lowest); })}};
}

OptionTuning tune_options(const OptionTuningPlan& wanted, Monitor& monitor) {
    const OptionTuningPlan plan = as_begun(wanted);
    Spsa spsa(axes_of(plan), seed_of_step(plan.match.seed, "nudges"));
    const std::vector<int> start = spsa.best();
    const auto [tuning_match, check_match] = divide_openings(plan.match);
    // An engine ignores a value outside the range that it declares, so both ends must be inside it.
    Spsa::Trial ends;
    for (const TunedOption& option : plan.options) {
        ends.plus.push_back(option.axis.highest);
        ends.minus.push_back(option.axis.lowest);
    }
    const RunSettings widest_match = match_between(tuning_match, plan.options, ends);
    Referee(widest_match, monitor).check_players();

    const jobs::Store folder(plan.folder, plan.allow_other_engine);
    const Path rounds = folder / "rounds.jsonl";
    const jobs::Lock turn(rounds, monitor);
    // Logs say for themselves how they were made, but the journal would be taken on trust.
    if (!folder.claim({jobs::kSettingsFile, settings_json(plan)}, monitor) && exists(rounds))
        jobs::discard(rounds, rounds.string() + ": nothing says how it was made", monitor);
    SpsaJournal journal(rounds, plan.options.size(), LoggedRun(run_record(plan.match)).engine, &monitor);
    const std::uint64_t pairs = (plan.pairs + kPairsPerRound - 1) / kPairsPerRound * kPairsPerRound;
    if (const auto state = journal.latest(pairs)) spsa.restore(*state);
    if (spsa.state().trials < pairs && !plan.allow_other_engine) journal.require_same_engine();
    monitor.begin("tuning", "games", 2 * spsa.state().trials, 2 * pairs);
    while (spsa.state().trials < pairs) {
        spsa.learn(play_round(tuning_match, plan.options, spsa, monitor));
        journal.append(spsa.state());
    }
    monitor.end();

    const std::string step = fmt::format("check-{}", 2 * pairs);
    RunSettings check = match_between(check_match, plan.options, {spsa.best(), start});
    check.seed = seed_of_step(plan.match.seed, step);
    check.players[0].name = "tuned";
    check.players[1].name = "untuned";
    OptionTuning tuning{pairs, spsa.best(), logged_match(folder, step, check, plan.check_games, monitor)};
    folder.write("spsa.json", pretty_text(to_json(plan, tuning)), monitor);
    return tuning;
}

Json to_json(const OptionTuningPlan& plan, const OptionTuning& tuning) {
    Json json = settings_json(as_begun(plan));
    for (std::size_t i = 0; i < plan.options.size(); ++i) json["options"][i]["value"] = tuning.values[i];
    json["games"] = 2 * tuning.pairs;
    json["gain"] = to_json(tuning.gain);
    return json;
}

}  // namespace fairylab
