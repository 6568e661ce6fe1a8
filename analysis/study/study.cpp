#include "analysis/study/study.hpp"

#include "analysis/balance/exports.hpp"
#include "analysis/balance/faults.hpp"
#include "analysis/book/lines.hpp"
#include "analysis/book/task.hpp"
#include "analysis/endings/task.hpp"
#include "analysis/values/exports.hpp"
#include "analysis/values/work.hpp"
#include "engine/book/book_file.hpp"
#include "engine/edit/armies.hpp"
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
    return jobs::settings_claim(*plan.variant,
                                {{"effort", effort.name}, {"seed", plan.seed}, {"counts", counts}});
}

std::vector<std::uint64_t> budgets_of(const StudyPlan& plan) {
    return plan.nodes.empty() ? std::vector{plan.effort.nodes} : plan.nodes;
}

/// The games at one budget.
struct BalanceLogs {
    Path usual;
    Path swapped;  ///< with the other side moving first; empty if the armies are equal
};

/// Puts the edge and the armies' difference on the scale of the piece values at the same budget.
void measure_in_pawns(Balance& balance, const Values& values) {
    Finding score = balance[Measure::WhiteScore];
    if (const auto white = score.estimate; white && balance.first_mover == Color::Black)
        score = {Estimate{1 - white->value, 1 - white->high, 1 - white->low}};
    balance.edge_in_pawns = score_in_points(score, values.logits_a_point);
    if (auto& armies = balance.armies)
        armies->white_army_in_pawns = score_in_points(armies->white_army_score, values.logits_a_point);
}

/// One variant, at each budget whose log has games.
Comparison balance_of(const VariantPtr& variant, std::span<const BalanceLogs> budgets, Monitor& monitor,
                      std::span<const Values> values = {}) {
    Contender contender{{variant->name()}, {}};
    for (const auto& [usual, swapped] : budgets) {
        MoveLimits limits;
        const auto games_of = [&](const Path& log) {
            std::vector<SampledGame> games;
            if (log.empty() || jobs::games_in(log) == 0) return games;
            read_games(std::array{log}, monitor, [&](const LoggedGame& game) {
                require_same_rules(*variant, game);
                games.push_back({facts_of(variant, game.record), 0, game.group()});
                limits = game.run->pace;
            });
            return games;
        };
        BalanceSample sample{games_of(usual), games_of(swapped)};
        if (sample.swapped.size() != sample.games.size()) sample.swapped.clear();
        if (sample.games.empty()) continue;
        Balance& balance = contender.budgets.emplace_back(measure_balance(variant->rules(), limits, sample));
        for (const Values& budget : values) {
            if (budget.nodes.contains(limits.nodes)) measure_in_pawns(balance, budget);
        }
    }
    if (contender.budgets.empty()) return Comparison({});
    find_faults(variant, contender.budgets);
    return Comparison({contender});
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

/// A task's answer as the one entry of a list of results, once it is there.
jobs::PartialResult stored_result(const std::string& what, const std::string& list, const Path& file) {
    return {what, [=](Monitor& /*monitor*/) {
                if (!exists(file)) return Json::object();
                return read_json_file(file,
                                      [&](const Json& answer) { return jobs::as_results(list, answer); });
            }};
}

struct StudyJob : LearningPlan {
    explicit StudyJob(const StudyPlan& study)
        : LearningPlan(jobs::Store(study.folder, study.allow_other_engine), "study", study.variant,
                       study.first_weights, {study_claim(study)},
                       {{"nodes", budgets_of(study)}, {"book", to_json(study.effort.book)}}),
          training{.variant = study.variant,
                   .first_weights = first_weights,
                   .seed = study.seed,
                   .nodes = study.effort.training_nodes,
                   .gate_games = study.effort.gate_games} {
        const Effort& effort = study.effort;
        kind = effort.name + " study";
        prepare = [claim = prepare, folder = store, variant = study.variant](Monitor& monitor) {
            claim(monitor);
            folder.write(kStudyDefinition, definition_text(variant->rules()), monitor);
        };
        const jobs::Selection trained = add_training(study);
        const auto weights = [file = subjects.front().weights, variant = study.variant] {
            return read_weights_file(variant, file);
        };
        add_values(study, weights, trained);
        add_balance(study, weights, trained);
        if (study.variant->tablebase() && !began_in_first_release(store)) add_endings();
        add_book(effort.book, weights, trained);
    }

    jobs::Selection add_training(const StudyPlan& study) {
        const bool is_old = began_in_first_release(store);
        seconds = course_seconds(study);
        // It takes a longer training than a shipped model had to beat it, but linear weights gain by any
        // network.
        constexpr int kSecondsOfAShippedModel = 1200;
        const int seconds_to_beat = first_weights.network() ? kSecondsOfAShippedModel : 0;
        trains = is_old || !has_shipped_weights(*study.variant) || seconds > seconds_to_beat ||
                 weights_hash(first_weights) != weights_hash(default_weights(study.variant));
        measures_gain = trains && !is_old;
        if (!trains) {
            summary.emplace_back("Training: none, as the game has shipped weights");
            subjects.front().weights = home / "weights-0.json";
            return {};
        }
        if (seconds > 0) {
            add_course(*this, home, {.first_weights = first_weights, .seed = study.seed, .seconds = seconds});
        } else {
            add_shared(training_task(home, training, subjects.front().variant, study.effort.training_games,
                                     "trained.json", Json::object(), measures_gain),
                       "tune");
            summary.push_back(training_summary(training, study.effort.training_games));
        }
        subjects.front().weights = tasks.back().result.path;
        return {tasks.size() - 1};
    }

    /// Reads what the training did.
    [[nodiscard]] Training training_done(const Effort& effort, Monitor& monitor) const {
        if (!trains) return {};
        if (seconds > 0) return {{}, {}, course_in(home, seconds)};
        Trainer trainer(training, home, monitor);
        Training done{trainer.train_rounds(effort.training_games), {}};
        if (measures_gain && std::ranges::any_of(done.rounds, &Round::accepted))
            done.gain = trainer.measure_gain();
        return done;
    }

    void add_values(const StudyPlan& study, const std::function<Weights()>& weights,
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
                               .seed = study.seed};
        values = std::make_shared<ValuesWork>(
            asked, home.below("values").home_of(std::array{calibration_claim(asked)}, true), weights);
        values->add_to(*this, needs);
    }

    void add_balance(const StudyPlan& study, const std::function<Weights()>& weights,
                     const jobs::Selection& needs) {
        const std::uint64_t games = study.effort.balance_games;
        const auto add_games = [&](const std::string& start, std::uint64_t nodes,
                                   std::vector<Opening> starts) {
            const std::string step = nodes == study.effort.nodes ? start : fmt::format("{}-{}", start, nodes);
            add({.stem = home / step,
                 .result = {home / (step + ".done.json")},
                 .work = {jobs::whole_log(home.log_of(step), games, true)},
                 .games = games,
                 .nodes = nodes,
                 .run =
                     [=, folder = home, seed = seed_of_step(study.seed, step)](Monitor& monitor) {
                         RunSettings settings = jobs::self_play(Purpose::Balance, weights(), seed, nodes);
                         settings.openings.starts = starts;
                         folder.play(step, settings, games, monitor);
                         return jobs::kDone;
                     }},
                needs);
            return home.log_of(step);
        };
        const auto swapped = has_equal_armies(study.variant->rules()) || began_in_first_release(store)
                                 ? std::nullopt
                                 : swapped_start(study.variant);
        std::vector<Path>& shown = subjects.front().games;
        shown.clear();
        for (const std::uint64_t nodes : budgets_of(study)) {
            BalanceLogs& logs = balance_logs.emplace_back();
            if (swapped) logs.swapped = add_games("swapped", nodes, {{*swapped}});
            logs.usual = add_games("balance", nodes, {});
            shown.insert(shown.begin(), logs.usual);
        }
        summary.push_back(fmt::format("Balance: {} games at {} nodes a move{}", games,
                                      jobs::counts_text(budgets_of(study), " and as many at "),
                                      swapped ? ", and twice that as the armies are unequal" : ""));
        subjects.front().promises.push_back({"variants", "balance"});
        so_far.push_back({"The balance", [logs = balance_logs, variant = study.variant](Monitor& monitor) {
                              return to_json(balance_of(variant, logs, monitor));
                          }});
    }

    /// It follows the last balance task, whose games it reads, and goes to the same shard.
    void add_endings() {
        const std::size_t games = tasks.size() - 1;
        jobs::Task& task = tasks[add_shared(
            endings_task(home, subjects.front().variant, balance_logs.back().usual), "endings", {games})];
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

    TrainerSettings training;
    int seconds = 0;
    bool trains = true;
    bool measures_gain = true;
    std::shared_ptr<ValuesWork> values;  ///< null where piece values mean nothing
    std::vector<BalanceLogs> balance_logs;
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
    const Effort effort{.name = text_field(record, "effort"),
                        .training_games = counts_field(counts, "training_games", kMostGames),
                        .gate_games = count("gate_games"),
                        .training_nodes = count("training_nodes"),
                        .values = values_effort_from_json(field(counts, "values")),
                        .balance_games = count("balance_games"),
                        .nodes = count("nodes"),
                        .book = book_effort_from_json(field(record, "book")),
                        .training_seconds = counts.contains("training_seconds")
                                                ? integer_field(counts, "training_seconds", 1, kLongestCourse)
                                                : 0};
    if (!std::ranges::all_of(effort.name, is_lower)) refuse("effort: {} is none", quote(effort.name));
    return {variant,
            effort,
            store.path(),
            unsigned_number(field(record, "seed")),
            store.allows_other_engine(),
            first_weights_of(record, variant),
            counts_field(record, "nodes", kMostNodes)};
}

Study run_study(const StudyPlan& plan, Monitor& monitor) {
    const StudyJob job(plan);
    jobs::run(job, monitor);
    const Training training = job.training_done(plan.effort, monitor);
    const Weights weights = read_weights_file(plan.variant, job.subjects.front().weights);
    const Path& book = job.subjects.front().book;
    const Valuation values = job.values ? job.values->answer(monitor) : empty_valuation(plan.variant).value();
    Study study{training.rounds, values, balance_of(plan.variant, job.balance_logs, monitor, values.budgets),
                read_book_file(book, *plan.variant)};
    if (!job.endings.empty()) {
        study.endings = read_json_file(job.endings, [](const Json& survey) { return survey; });
        (*study.endings)["variant"] = plan.variant->name();
    }
    if (job.measures_gain) study.training = training;
    if (job.values) job.values->publish(study.values, job.store.below("values"), monitor);
    const bool plays_shipped = has_shipped_weights(*plan.variant) &&
                               weights_hash(weights) == weights_hash(default_weights(plan.variant));
    if (weights_hash(weights) == weights_hash(job.first_weights) && !plays_shipped)
        study.values.budgets.back().warnings.emplace_back(
            "no tuned weights won their match, so the study went on with those that it began from");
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
    std::uint64_t total = values.calibration_games;
    for (const Round& round : rounds) total += round.games + round.gate.games();
    if (training && training->gain) total += training->gain->games();
    if (training && training->course) total += training->course->games();
    for (const Values& budget : values.budgets)
        total += budget.games[Method::Regression] + budget.games[Method::Imbalance];
    for (const Balance& budget : balance.contenders.front().budgets)
        total += budget.games + budget.armies.value_or(UnequalArmies()).swapped_games;
    return total;
}

}  // namespace fairylab
