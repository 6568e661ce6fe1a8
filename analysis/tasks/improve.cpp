#include "analysis/improve/race.hpp"
#include "analysis/report/prose.hpp"
#include "analysis/tasks/schemas.hpp"
#include "engine/version.hpp"

namespace fairylab {
namespace {

/// Only roughly, as the candidates are not known until the task begins.
std::uint64_t games_of_race(const Job& job) {
    constexpr std::uint64_t kUsualCandidates = 15;
    constexpr std::uint64_t kTimesTheConfirmation = 4;
    const std::uint64_t tunings =
        job.weights == WeightsChoice::Tuned ? kUsualCandidates + 2 * job.replicates : 0;
    return kTimesTheConfirmation * job.improve.value().games +
           tunings * job.tuning.rounds * (job.tuning.games + job.tuning.gate_games);
}

struct ImproveSchema final : TaskSchema {
    ImproveSchema() : TaskSchema({TaskKind::Improve, "improve", "improvements", "race of changes"}) {}

    [[nodiscard]] bool is_in(const Job& job) const override { return job.improve.has_value(); }

    TaskFields::Readers add_to(Job& job, TaskFields& /*fields*/) const override {
        ImproveTask& race = job.improve.emplace(ImproveTask{Aim::Both, job.nodes.front(), job.games});
        return {{"aim", [&race](const JobFields::Part& part) { race.aim = aim_named(part.text()); }},
                {"nodes", TaskFields::count_into(race.nodes, 1, kMostNodes)},
                {"games", TaskFields::count_into(race.games, 1, Job::kMostGamesEach)}};
    }

    void store(const Job& job, Json& record) const override {
        const auto& [aim, nodes, games] = job.improve.value();
        record["improve"] = {{"aim", name_of(aim)}, {"nodes", nodes}, {"games", games}};
    }

    void load(const Json& record, Job& job) const override {
        const Json& race = record["improve"];
        job.improve = {aim_named(text_field(race, "aim")),
                       integer_field<std::uint64_t>(race, "nodes", 1, kMostNodes),
                       integer_field<std::uint64_t>(race, "games", 1, Job::kMostGamesEach)};
    }

    [[nodiscard]] std::string summary(const Job& job) const override {
        const auto& [aim, nodes, games] = job.improve.value();
        return fmt::format("A race of changes with the aim '{}', confirmed by {} games at {} nodes",
                           name_of(aim), games, nodes);
    }

    [[nodiscard]] jobs::Task task(const SitePtr& site) const override {
        const ImproveTask& race = site->job->improve.value();
        const std::string name = fmt::format("improve-{}-{}", name_of(race.aim),
                                             short_digest({race.nodes, race.games, site->job->replicates}));
        const auto run = [=](Monitor& monitor) {
            Job settings = site->job->settings_only();
            settings.nodes.assign(1, race.nodes);
            settings.games = race.games;
            settings.seed = site->seed(name);
            const VariantPtr variant = site->entrant.variant();
            site->folder.admit(this_engine(),
                               monitor);  // the race has a store of its own, which need not ask again
            const ImprovementPlan plan{variant,
                                       race.aim,
                                       usual_candidates(*variant, race.aim != Aim::Decisive),
                                       settings,
                                       site->folder / name,
                                       true};
            return pretty_text(to_json(plan, improve(plan, monitor)));
        };
        return {.stem = site->folder / name,
                .result = jobs::answer_with("confirmation", site->folder / name / "answer.json"),
                .work = {{site->folder / name}},
                .games = games_of_race(*site->job),
                .nodes = race.nodes,
                .run = run};
    }

    void tell(const Json& race, std::vector<Statement>& statements) const override {
        std::string text = fmt::format("Of {} small changes, the best was: {}.",
                                       list_field(race, "candidates").size(), text_field(race, "winner"));
        if (const auto gain = estimate_field(race, "gain")) {
            text += fmt::format(" In fresh games at {} it changes {} by {}, so it is {}.", budget_of(race),
                                shortfall_name(aim_named(text_field(race, "aim"))),
                                points_text({-gain->value, -gain->high, -gain->low}),
                                field(race, "confirmed") == true ? "confirmed" : "not confirmed");
            const Json& balances = list_field(field(race, "confirmation"), "variants");
            text += " With the change, the verdict is this. " +
                    text_field(balances.at(balances.size() - 1), "verdict");
        } else {
            text += fmt::format(" It is not confirmed, as {}.", text_field(race, "gain_reason"));
        }
        statements.push_back({"Repair", text});
    }
};

}  // namespace

const TaskSchema& improve_schema() {
    static const ImproveSchema kSchema;
    return kSchema;
}

}  // namespace fairylab
