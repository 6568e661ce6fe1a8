#include "analysis/study/study.hpp"

#include "analysis/balance/exports.hpp"
#include "analysis/book/lines.hpp"
#include "analysis/book/task.hpp"
#include "analysis/endings/task.hpp"
#include "analysis/sizing.hpp"
#include "analysis/study/study_balance.hpp"
#include "analysis/values/exports.hpp"
#include "analysis/values/work.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/variant/definition.hpp"
#include "jobs/shards.hpp"
#include "tuner/training/gate.hpp"
#include "tuner/training/learning_plan.hpp"

namespace fairylab {
namespace {

/// The seconds of timed training, or 0 if it trains by rounds of games.
int course_seconds(const StudyPlan& plan) {
    return began_in_first_release(jobs::Store(plan.folder)) ? 0 : plan.effort.training_seconds;
}

jobs::Claim study_claim(const StudyPlan& plan) {
    const Effort& effort = plan.effort;
    Json counts{{"training_games", effort.training_games}, {"gate_games", effort.gate_games},
                {"training_nodes", effort.training_nodes}, {"values", to_json(effort.values)},
                {"balance_games", effort.balance_games},   {"nodes", effort.nodes}};
    if (const int seconds = course_seconds(plan); seconds > 0) counts["training_seconds"] = seconds;
    if (!effort.ladder.empty()) counts["ladder"] = to_json(effort.ladder);
    if (effort.minutes > 0) counts["minutes"] = effort.minutes;
    return jobs::settings_claim(*plan.variant,
                                {{"effort", effort.name}, {"seed", plan.seed}, {"counts", counts}});
}

bool climbs(const StudyPlan& plan) {
    return plan.nodes.empty() && !plan.effort.ladder.empty();
}

std::vector<std::uint64_t> budgets_of(const StudyPlan& plan) {
    return plan.nodes.empty() ? std::vector{plan.effort.nodes} : plan.nodes;
}

Json question_of(const StudyPlan& plan) {
    Json question{{"nodes", budgets_of(plan)}, {"book", to_json(plan.effort.book)}};
    if (climbs(plan)) question["climbs"] = true;
    return question;
}

std::uint64_t games_in(const Training& training) {
    std::uint64_t total =
        (training.gain ? training.gain->games() : 0) + (training.course ? training.course->games() : 0);
    for (const Round& round : training.rounds) total += round.games + round.gate.games();
    return total;
}

/// Version 0.1 grew the book as book.json, which is now only a copy of the finished one.
void adopt_book(const Path& old, const Path& file, std::uint64_t nodes, const Weights& weights) {
    jobs::damage_of(old, [&] {
        if (exists(file)) return;
        const Book book = read_book_file(old, *weights.variant());
        const auto* growth = std::get_if<BookGrowth>(&book.origin);
        if (growth != nullptr && growth->nodes == nodes && growth->weights == weights_hash(weights))
            write_text_file(file, read_bytes(old));
    });
}

/// Whether only one side begins with some piece that is none of chess's.
bool has_one_sided_fairy(const Rules& rules) {
    const PointScale scale = point_scale_of(rules);
    const Surplus surplus = surplus_in(rules, parse_fen(rules, rules.start_fen));
    return scale.is_orthodox && std::ranges::any_of(valued_types(rules), [&](PieceType type) {
               return std::abs(surplus[index(type)]) == count_in_array(rules, type) &&
                      surplus[index(type)] != 0 && type != rules.pawn_like_type() &&
                      std::ranges::count(scale.anchors, type) == 0;
           });
}

/// A task's answer as the one entry of a list of results, once it is there.
jobs::PartialResult stored_result(const std::string& what, const std::string& list, const Path& file) {
    return {what, [=](Monitor& /*monitor*/) {
                if (!exists(file)) return Json::object();
                return read_json_file(file,
                                      [&](const Json& answer) { return jobs::as_results(list, answer); });
            }};
}

using WeightsSource = std::function<Weights()>;

struct StudyJob : LearningPlan {
    explicit StudyJob(const StudyPlan& study)
        : LearningPlan(jobs::Store(study.folder, study.allow_other_engine), "study", study.variant,
                       study.first_weights, {study_claim(study)}, question_of(study)),
          seconds(course_seconds(study)),
          trains(began_in_first_release(store) || is_worth_training(first_weights, seconds)),
          measures_gain(trains && !began_in_first_release(store)) {
        kind = study.effort.name + " study";
        prepare = [claim = prepare, folder = store, variant = study.variant](Monitor& monitor) {
            claim(monitor);
            folder.write(kStudyDefinition, definition_text(variant->rules()), monitor);
        };
        const jobs::Selection trained = add_trainings(study);
        std::vector<WeightsSource> engines;
        for (const Path& file : engine_files)
            engines.emplace_back(
                [file, variant = study.variant] { return read_weights_file(variant, file); });
        subjects.front().weights = engine_files.front();
        add_values(study, engines, trained);
        add_balance(study, engines, trained);
        if (study.variant->tablebase() && !began_in_first_release(store)) add_endings();
        add_book(study.effort.book, engines.front(), trained);
    }

    [[nodiscard]] jobs::Store folder_of_engine(std::uint64_t engine) const {
        return engine == 0 ? home : home.below(fmt::format("engine-{}", engine + 1));
    }

    [[nodiscard]] TrainerSettings training_of(const StudyPlan& study, std::uint64_t engine) const {
        return {
            .variant = study.variant,
            .first_weights = first_weights,
            .seed = engine == 0 ? study.seed : seed_of_step(study.seed, step_of_engine("training", engine)),
            .nodes = study.effort.training_nodes,
            .gate_games = study.effort.gate_games};
    }

    /// Only the first engine's gain is measured.
    jobs::Selection add_trainings(const StudyPlan& study) {
        if (!trains) {
            summary.emplace_back("Training: none, as the game has shipped weights");
            engine_files = {home / "weights-0.json"};
            return {};
        }
        const Effort& effort = study.effort;
        jobs::Selection last_tasks;
        for (std::uint64_t engine = 0; engine < effort.values.engines; ++engine) {
            const TrainerSettings training = training_of(study, engine);
            const jobs::Store folder = folder_of_engine(engine);
            last_tasks.push_back(
                seconds > 0
                    ? add_course(*this, folder,
                                 {.first_weights = first_weights, .seed = training.seed, .seconds = seconds})
                    : add_shared(
                          training_task(folder, training, subjects.front().variant, effort.training_games,
                                        "trained.json", Json::object(), measures_gain && engine == 0),
                          "tune"));
            engine_files.push_back(tasks.back().result.path);
        }
        if (seconds == 0) summary.push_back(training_summary(training_of(study, 0), effort.training_games));
        if (engine_files.size() > 1)
            summary.back() += fmt::format(", for each of {} engines", engine_files.size());
        return last_tasks;
    }

    /// Reads what an engine's training did.
    [[nodiscard]] Training training_done(const StudyPlan& study, std::uint64_t engine,
                                         Monitor& monitor) const {
        if (!trains) return {};
        if (seconds > 0) return {{}, {}, course_in(folder_of_engine(engine), seconds)};
        Trainer trainer(training_of(study, engine), folder_of_engine(engine), monitor);
        Training done{trainer.train_rounds(study.effort.training_games), {}};
        if (measures_gain && engine == 0 && std::ranges::any_of(done.rounds, &Round::accepted))
            done.gain = trainer.measure_gain();
        return done;
    }

    void add_values(const StudyPlan& study, const std::vector<WeightsSource>& engines,
                    const jobs::Selection& needs) {
        if (const auto empty = empty_valuation(study.variant)) {
            summary.push_back(empty->main().reason);
            so_far.push_back({"The piece values", [json = to_json(*empty)](Monitor& /*monitor*/) {
                                  return jobs::as_results("values", json);
                              }});
            return;
        }
        const ValuesPlan asked{.variant = study.variant,
                               .effort = study.effort.values,
                               .folder = {},
                               .nodes = budgets_of(study),
                               .seed = study.seed,
                               .ladder = climbs(study) ? study.effort.ladder.values : std::vector<Rung>()};
        values = std::make_shared<ValuesWork>(
            asked, home.below("values").home_of(std::array{calibration_claim(asked)}, true),
            [engines](std::uint64_t engine) { return engines[engine % engines.size()](); });
        values->add_to(*this, needs);
    }

    void add_balance(const StudyPlan& study, const std::vector<WeightsSource>& engines,
                     const jobs::Selection& needs) {
        const Effort& effort = study.effort;
        std::vector<Rung> rungs;
        for (const std::uint64_t nodes : budgets_of(study)) rungs.push_back({nodes, effort.balance_games});
        balance = std::make_shared<const StudyBalance>(
            StudyBalance::Settings{study.variant, study.seed, climbs(study) ? effort.ladder.balance : rungs,
                                   effort.nodes, effort.ladder.depth, !began_in_first_release(store),
                                   engines},
            home, *this, needs);
        so_far.push_back(
            {"The balance", [games = balance](Monitor& monitor) { return to_json(games->read(monitor)); }});
    }

    /// It follows the last balance task, whose games it reads, and goes to the same shard.
    void add_endings() {
        const std::size_t games = tasks.size() - 1;
        jobs::Task& task = tasks[add_shared(
            endings_task(home, subjects.front().variant, balance->longest_games(), engine_files.size()),
            "endings", {games})];
        task.group = tasks[games].group;
        stages.push_back(task.stage);
        endings = task.result.path;
        summary.emplace_back(kEndingsSummary);
        subjects.front().promises.push_back({"endings", "endings"});
        so_far.push_back(stored_result("The endings", "endings", endings));
    }

    void add_book(const BookEffort& effort, const std::function<Weights()>& weights,
                  const jobs::Selection& needs) {
        jobs::Task task = book_task(home, effort, weights);
        const Path file = task.work.front().path;
        task.run = [=, grow = task.run, old = home / "book.json"](Monitor& monitor) {
            adopt_book(old, file, effort.nodes, weights());
            return grow(monitor);
        };
        add(std::move(task), needs);
        summary.push_back(book_summary(effort));
        subjects.front().promises.push_back({"books", "openings"});
        subjects.front().book = file;
        so_far.push_back(stored_result("The openings", "books", tasks.back().result.path));
    }

    int seconds;
    bool trains;
    bool measures_gain;
    std::vector<Path> engine_files;      ///< the weights of each that is trained, or else the first weights
    std::shared_ptr<ValuesWork> values;  ///< null where piece values mean nothing
    std::shared_ptr<const StudyBalance> balance;
    Path endings;  ///< the file of that answer; empty if there is none
};

}  // namespace

jobs::Plan plan_of(const StudyPlan& study) {
    return StudyJob(study);
}

StudyPlan study_in(const Json& record, const jobs::Store& store) {
    const Json& counts = object_field(record, "counts");
    const auto count = [&](const char* name) {
        return integer_field<std::uint64_t>(counts, name, 1, kMostNodes);
    };
    const VariantPtr variant = jobs::variant_in(record);
    const Effort effort{
        .name = text_field(record, "effort"),
        .training_games = counts_field(counts, "training_games", kMostGames),
        .gate_games = count("gate_games"),
        .training_nodes = count("training_nodes"),
        .values = values_effort_from_json(field(counts, "values")),
        .balance_games = count("balance_games"),
        .nodes = count("nodes"),
        .book = book_effort_from_json(field(record, "book")),
        .training_seconds = counts.contains("training_seconds")
                                ? integer_field(counts, "training_seconds", 1, kLongestCourse)
                                : 0,
        .ladder = counts.contains("ladder") ? ladder_from_json(counts["ladder"]) : Ladder(),
        .minutes = counts.contains("minutes") ? parse_number(compact_text(counts["minutes"]), 0.0, 1e6) : 0};
    if (!std::ranges::all_of(effort.name, is_lower)) refuse("effort: {} is none", quote(effort.name));
    return {
        variant,
        effort,
        store.path(),
        unsigned_number(field(record, "seed")),
        store.allows_other_engine(),
        first_weights_of(record, variant),
        record.contains("climbs") ? std::vector<std::uint64_t>() : counts_field(record, "nodes", kMostNodes)};
}

Study run_study(const StudyPlan& plan, Monitor& monitor) {
    const StudyJob job(plan);
    jobs::run(job, monitor);
    const Training training = job.training_done(plan, 0, monitor);
    const Weights weights = read_weights_file(plan.variant, job.subjects.front().weights);
    const Path& book = job.subjects.front().book;
    const Valuation values = job.values ? job.values->answer(monitor) : empty_valuation(plan.variant).value();
    Study study{training.rounds, values,
                job.balance->read(monitor, values.rungs.empty() ? values.budgets : values.rungs),
                read_book_file(book, *plan.variant)};
    if (!job.endings.empty()) {
        study.endings = read_json_file(job.endings, [](const Json& survey) { return survey; });
        (*study.endings)["variant"] = plan.variant->name();
    }
    study.other_games = plan.effort.ladder.depth.games;
    for (std::uint64_t engine = 1; engine < job.engine_files.size(); ++engine) {
        Monitor silent;
        study.other_games += games_in(job.training_done(plan, engine, silent));
    }
    if (job.measures_gain) study.training = training;
    if (job.values) job.values->publish(study.values, job.store.below("values"), monitor);
    const bool plays_shipped = has_shipped_weights(*plan.variant) &&
                               weights_hash(weights) == weights_hash(default_weights(plan.variant));
    const auto is_untrained = [&](const Path& file) {
        return weights_hash(read_weights_file(plan.variant, file)) == weights_hash(job.first_weights);
    };
    if (!plays_shipped && std::ranges::all_of(job.engine_files, is_untrained))
        study.values.budgets.back().warnings.emplace_back(
            "no tuned weights won their match, so the study went on with those that it began from");
    if (job.measures_gain && job.seconds == 0 && has_one_sided_fairy(plan.variant->rules()) &&
        weights_hash(job.first_weights) != weights_hash(prior_weights(plan.variant)))
        study.balance.contenders.front().budgets.back().warnings.emplace_back(
            "a quick study misplays new pieces, which flatters the usual ones; a standard one is fairer");
    job.store.write("weights.json", weights_file_text(weights, {{"study", study_claim(plan).settings}}),
                    monitor);
    job.store.write("book.json", read_bytes(book), monitor);
    const Json json = to_json(plan, study);
    job.store.write("study.json", pretty_text(json), monitor);
    job.write_results(results_of_study(json), monitor);
    return study;
}

Json to_json(const StudyPlan& plan, const Study& study) {
    Json json = study_claim(plan).settings;
    if (budgets_of(plan) != std::vector{plan.effort.nodes}) json["nodes"] = plan.nodes;
    json["games"] = study.games();
    json["rounds"] = to_json(study.rounds);
    if (study.training) {
        json["training"] = {{"variant", plan.variant->name()},
                            {"nodes", study.training->course ? kCourseNodes : plan.effort.training_nodes}};
        json["training"].update(to_json(*study.training));
    }
    json["values"] = to_json(study.values);
    json["balance"] = to_json(study.balance);
    json["book"] = to_json(study.book, Game(plan.variant), kUsualMainLines);
    if (study.endings) json["endings"] = *study.endings;
    return json;
}

Json results_of_study(const Json& study) {
    Json results = object_field(study, "balance");
    results.update(jobs::as_results("values", object_field(study, "values")));
    results.update(jobs::as_results("books", object_field(study, "book")));
    if (study.contains("training"))
        results.update(jobs::as_results("trainings", object_field(study, "training")));
    if (study.contains("endings"))
        results.update(jobs::as_results("endings", object_field(study, "endings")));
    results["games"] = unsigned_number(field(study, "games"));
    return results;
}

std::uint64_t Study::games() const {
    std::uint64_t total =
        values.calibration_games + other_games + games_in(training.value_or(Training{rounds, {}}));
    for (const Values& budget : values.budgets)
        total += budget.games[Method::Regression] + budget.games[Method::Imbalance];
    for (const Balance& budget : balance.contenders.front().budgets)
        total += budget.games + budget.armies.value_or(UnequalArmies()).swapped_games;
    return total;
}

}  // namespace fairylab
