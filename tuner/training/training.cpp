#include "tuner/training/training.hpp"

#include <algorithm>

#include "engine/eval/weights_file.hpp"
#include "engine/version.hpp"
#include "jobs/shards.hpp"
#include "tuner/training/learning_plan.hpp"

namespace fairylab {
namespace {

jobs::Claim settings_of(const TrainerSettings& settings) {
    return jobs::settings_claim(*settings.variant, {{"seed", settings.seed},
                                                    {"nodes", settings.nodes},
                                                    {"gate_games", settings.gate_games},
                                                    {"search_share", settings.search_share}});
}

std::vector<std::uint64_t> games_by_round(const TrainingPlan& training) {
    std::vector<std::uint64_t> games = training.games;
    games.resize(training.rounds, training.games.back());
    return games;
}

/// Timed training chooses its own gates and targets.
Json settings_used(const TrainingPlan& training) {
    Json json = settings_of(training.settings).settings;
    if (training.seconds > 0) {
        for (const char* key : {"gate_games", "search_share"}) json.erase(key);
    }
    return json;
}

LearningPlan timed_plan(const TrainingPlan& training) {
    const TrainerSettings& settings = training.settings;
    LearningPlan plan(jobs::Store(training.folder, settings.allow_other_engine), "train", settings.variant,
                      settings.first_weights, {settings_of(settings)},
                      {{"nodes", {settings.nodes}}, {"seconds", training.seconds}});
    const std::size_t last =
        add_course(plan, plan.home, {plan.first_weights, settings.seed, settings.nodes, training.seconds});
    plan.tasks[last].group = last;
    plan.kind = "training";
    plan.subjects.front().promises = {{"trainings", "training"}};
    plan.subjects.front().weights = plan.tasks[last].result.path;
    plan.so_far.push_back({"The rounds", [training, home = plan.home](Monitor& /*monitor*/) {
                               const Training done{{}, {}, course_in(home, training.seconds)};
                               return done.course->rounds.empty()
                                          ? Json::object()
                                          : jobs::as_results("trainings", to_json(training, done));
                           }});
    return plan;
}

LearningPlan training_plan(const TrainingPlan& training) {
    if (training.seconds > 0) return timed_plan(training);
    TrainerSettings settings = training.settings;
    const std::vector<std::uint64_t> games = games_by_round(training);
    std::vector claims{settings_of(settings)};
    for (const std::uint64_t count : games)
        claims.push_back(
            {fmt::format("round-{}.json", claims.size()),
             {{"format", jobs::kFolderFormat}, {"variant", settings.variant->name()}, {"games", count}},
             fmt::format("weights-{}.json", claims.size())});
    LearningPlan plan(jobs::Store(training.folder, settings.allow_other_engine), "train", settings.variant,
                      settings.first_weights, claims, {{"nodes", {settings.nodes}}, {"games", games}});
    settings.first_weights = plan.first_weights;
    plan.add(training_task(plan.home, settings, plan.subjects.front().variant, games,
                           fmt::format("trained-{}.json", games.size()), Json::object(), true));
    plan.kind = "training";
    plan.summary.push_back(training_summary(settings, games));
    jobs::Subject& subject = plan.subjects.front();
    subject.promises = {{"trainings", "training"}};
    subject.weights = plan.tasks.front().result.path;
    for (std::size_t round = games.size(); round > 0; --round)
        subject.games.push_back(plan.home.log_of(fmt::format("training-{}", round)));
    return plan;
}

}  // namespace

jobs::Plan plan_of(const TrainingPlan& training) {
    return training_plan(training);
}

TrainingPlan training_in(const Json& record, const jobs::Store& store) {
    const VariantPtr variant = jobs::variant_in(record);
    const int seconds = record.contains("seconds") ? integer_field(record, "seconds", 1, kLongestCourse) : 0;
    const auto games = seconds > 0 ? std::vector<std::uint64_t>() : counts_field(record, "games", kMostGames);
    return {{.variant = variant,
             .first_weights = first_weights_of(record, variant),
             .seed = unsigned_number(field(record, "seed")),
             .nodes = counts_field(record, "nodes", kMostNodes).front(),
             .gate_games = integer_field<std::uint64_t>(record, "gate_games", 2, kMostGames),
             .search_share = at_place(
                 "search_share",
                 [&] { return parse_number(compact_text(field(record, "search_share")), 0.0, 1.0); }),
             .allow_other_engine = store.allows_other_engine()},
            games,
            games.size(),
            store.path(),
            seconds};
}

Training run_training(const TrainingPlan& plan, Monitor& monitor) {
    const LearningPlan job = training_plan(plan);
    jobs::run(job, monitor);
    Training training;
    Json origin = settings_used(plan);
    if (plan.seconds > 0) {
        training.course = course_in(job.home, plan.seconds);
        if (has_longer_course(job.home, plan.seconds))
            monitor.warn(
                "the folder has later rounds, which this answer leaves out; ask for them with more "
                "--minutes");
        origin["minutes"] = plan.seconds / 60.0;
    } else {
        Trainer trainer(plan.settings, job.home, monitor);
        training.rounds = trainer.train_rounds(games_by_round(plan));
        if (std::ranges::any_of(training.rounds, &Round::accepted)) training.gain = trainer.measure_gain();
        if (job.home.has(fmt::format("weights-{}.json", plan.rounds + 1)))
            monitor.warn(
                "the folder has later rounds, which this answer leaves out; ask for them with --rounds");
        origin["games"] = games_by_round(plan);
    }
    origin.update({{"first_weights", weights_hash(job.first_weights)}, {"bench", bench_signature()}});
    const Weights best = read_weights_file(plan.settings.variant, job.subjects.front().weights);
    job.store.write("weights.json", weights_file_text(best, {{"train", origin}}), monitor);
    job.store.write("train.json", pretty_text(to_json(plan, training)), monitor);
    job.write_results(jobs::as_results("trainings", to_json(plan, training)), monitor);
    return training;
}

Json to_json(const Training& training) {
    if (training.course) return to_json(*training.course);
    Json json{{"rounds", to_json(training.rounds)},
              {"gain", training.gain ? to_json(*training.gain) : Json()}};
    if (!training.gain) json["gain_reason"] = "no tuned weights won their match";
    return json;
}

Json to_json(const TrainingPlan& plan, const Training& training) {
    Json json = settings_used(plan);
    json.update(to_json(training));
    return json;
}

}  // namespace fairylab
