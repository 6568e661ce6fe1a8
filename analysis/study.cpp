#include "analysis/study.hpp"

#include <numeric>

#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"
#include "support/random.hpp"
#include "tuner/tuner.hpp"

namespace fairylab {
namespace {

constexpr int kFormat = 1;

Json settings_json(const StudyPlan& plan) {
    const Effort& effort = plan.effort;
    return {{"format", kFormat},
            {"variant", plan.variant->name()},
            {"rules", plan.variant->hash()},
            {"effort", effort.name},
            {"seed", plan.seed},
            {"counts",
             {{"training_games", effort.training_games},
              {"gate_games", effort.gate_games},
              {"training_nodes", effort.training_nodes},
              {"values_games", effort.values_games},
              {"balance_games", effort.balance_games},
              {"nodes", effort.nodes}}}};
}

class StudyRunner {
public:
    StudyRunner(const StudyPlan& plan, Monitor& monitor)
        : plan_(plan),
          monitor_(monitor),
          lock_(File::for_sole_appending(plan.folder / ".lock")),
          weights_(prior_weights(plan.variant)) {}

    Study run() {
        claim_folder();
        // The prior is stored too, so that a later release with another one can take the study up.
        const Path prior = plan_.folder / "weights-0.json";
        if (!exists(prior)) write(prior.filename(), weights_file_text(weights_, "prior"));
        weights_ = read_weights_file(plan_.variant, prior);

        Study study;
        for (const std::uint64_t games : plan_.effort.training_games)
            study.rounds.push_back(train(study.rounds.size() + 1, games));
        write("weights.json", weights_file_text(weights_, {{"study", settings_json(plan_)}}));

        const std::array values_log{
            play("values", Purpose::Values, plan_.effort.values_games, plan_.effort.nodes)};
        study.values = values_from_logs(values_log, monitor_);
        const std::array balance_log{
            play("balance", Purpose::Balance, plan_.effort.balance_games, plan_.effort.nodes)};
        study.balance = balance_from_logs(balance_log, monitor_);
        if (std::ranges::none_of(study.rounds, &Round::accepted)) {
            study.values.warnings.emplace_back(
                "no tuned weights won their match, so these games were played with the prior");
        }
        write("study.json", pretty_text(to_json(plan_, study)));
        return study;
    }

private:
    void write(const std::string& name, std::string_view text) {
        monitor_.kept_backup(write_text_file(plan_.folder / name, text));
    }

    /// The folder belongs to the settings that first used it.
    void claim_folder() {
        const Path path = plan_.folder / "settings.json";
        const Json wanted = settings_json(plan_);
        if (!exists(path)) return write(path.filename(), pretty_text(wanted));
        const std::string text = read_text_file(path);
        at_place(path.string(), [&] {
            const Json stored = parse_json(text);
            check_format(stored, kFormat);
            for (const char* name : {"rules", "effort", "seed", "counts"}) {
                if (field(stored, name) == wanted[name]) continue;
                refuse("this study of {} was made with {} {}, not {}; choose another folder with -o",
                       quote(text_field(stored, "variant")), name, compact_text(stored[name]),
                       compact_text(wanted[name]));
            }
        });
    }

    /// Each step has openings of its own, so that no game that chose the weights reports on them.
    [[nodiscard]] RunSettings settings_for(const std::string& step, Purpose purpose,
                                           std::vector<PlayerSpec> players, std::uint64_t nodes) const {
        constexpr int kBitsBeyondDouble = 11;  // JSON readers keep 53 bits of a number
        RunSettings settings(purpose, plan_.variant, std::move(players));
        settings.seed = hash_pair(plan_.seed, hash_text(step)) >> kBitsBeyondDouble;
        settings.pace.nodes = nodes;
        return settings;
    }

    RunOrder order_for(const std::string& step, std::uint64_t games) {
        const std::size_t steps = 2 * plan_.effort.training_games.size() + 2;
        return {games, LogTarget{plan_.folder / (step + ".jsonl.zst"), plan_.allow_other_engine},
                fmt::format("[{}/{}] {}", ++steps_begun_, steps, step)};
    }

    Path play(const std::string& step, Purpose purpose, std::uint64_t games, std::uint64_t nodes) {
        const RunOrder order = order_for(step, games);
        play_run(settings_for(step, purpose, {builtin_player("builtin", weights_)}, nodes), order, monitor_);
        return order.log.value().path;
    }

    Weights tuned(const std::string& name) {
        if (exists(plan_.folder / name)) return read_weights_file(plan_.variant, plan_.folder / name);
        const Tuning tuning = tune(read_tuning_data(training_logs_, monitor_), prior_weights(plan_.variant),
                                   kDefaultSearchShare, monitor_);
        write(name, weights_file_text(tuning.weights, {{"tuning", to_json(tuning)}}));
        return tuning.weights;
    }

    /// A lower loss is not a stronger engine, so new weights must win a match to replace the old.
    Round train(std::size_t number, std::uint64_t games) {
        const Effort& effort = plan_.effort;
        training_logs_.push_back(
            play(fmt::format("training-{}", number), Purpose::Tuning, games, effort.training_nodes));
        const Weights candidate = tuned(fmt::format("weights-{}.json", number));
        const std::string step = fmt::format("gate-{}", number);
        const RunSettings match = settings_for(
            step, Purpose::Match, {builtin_player("new", candidate), builtin_player("old", weights_)},
            effort.training_nodes);
        const MatchScore score = play_match(match, order_for(step, effort.gate_games), monitor_);
        const bool accepted = score.wins() > score.losses();
        if (accepted) weights_ = candidate;
        monitor_.note(fmt::format("round {}: the new weights scored +{} ={} -{}, and are {}", number,
                                  score.wins(), score.draws(), score.losses(),
                                  accepted ? "adopted" : "set aside"));
        return {games, score, accepted};
    }

    const StudyPlan& plan_;
    Monitor& monitor_;
    File lock_;
    Weights weights_;
    std::vector<Path> training_logs_;
    int steps_begun_ = 0;
};

}  // namespace

std::uint64_t Effort::total_games() const {
    return std::accumulate(training_games.begin(), training_games.end(),
                           gate_games * training_games.size() + values_games + balance_games);
}

Effort effort_named(std::string_view name) {
    const std::array<Effort, 3> efforts{{
        {"quick", {500, 500, 500}, 100, 1000, 1400, 400, kDefaultNodes},
        {"standard", {1000, 2000, 4000}, 400, kDefaultNodes, 8000, 2000, kDefaultNodes},
        {"thorough", {2000, 4000, 8000, 16'000}, 1000, kDefaultNodes, 30'000, 8000, 4 * kDefaultNodes},
    }};
    const auto* found = std::ranges::find(efforts, name, &Effort::name);
    if (found == efforts.end()) refuse("expected quick, standard or thorough, not {}", quote(name));
    return *found;
}

Study run_study(const StudyPlan& plan, Monitor& monitor) {
    return StudyRunner(plan, monitor).run();
}

Json to_json(const StudyPlan& plan, const Study& study) {
    Json json = settings_json(plan);
    json["games"] = plan.effort.total_games();
    json["rounds"] = Json::array();
    for (const Round& round : study.rounds)
        json["rounds"].push_back(
            {{"games", round.games}, {"gate", to_json(round.gate)}, {"accepted", round.accepted}});
    json["values"] = to_json(study.values);
    json["balance"] = to_json(study.balance);
    return json;
}

}  // namespace fairylab
