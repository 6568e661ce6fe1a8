// Every public declaration of release 0.1 that is not a template, in the terms of declarations.cpp.
// These lines describe the release, and never change.

// analysis/balance/armies.hpp
static_assert(numbered<Facing>({Facing::Mirrored, Facing::Turned}));
IS(opposite(a<const Rules&>(), a<Coord>(), a<Facing>()), Coord);
IS(counterpart(a<Occupant>()), Occupant);
IS(is_symmetric(a<const Rules&>(), a<const Setup&>(), a<Facing>()), bool);
IS(facing_of(a<const Rules&>(), a<const Setup&>()), Facing);
IS(has_equal_armies(a<const Rules&>()), bool);
IS(has_exchangeable_armies(a<const Rules&>()), bool);
IS(swapped_start(a<const VariantPtr&>()), std::optional<std::string>);

// analysis/balance/balance.hpp
static_assert(numbered<Measure>({Measure::WhiteScore, Measure::DrawRate, Measure::Plies, Measure::Branching, Measure::LeadChanges, Measure::SettledPly, Measure::OpeningEntropy}));
static_assert(!kMeasures.empty());
IS(is_share(a<Measure>()), bool);
IS(name_of(a<Measure>()), const char*);
Fields<&Assumption::option, &Assumption::games_decided>::make<Assumption, std::string, std::optional<std::uint64_t>>();
Fields<&EndingShare::termination, &EndingShare::games, &EndingShare::share>::make<EndingShare, std::string, std::uint64_t, Finding>();
Fields<&PieceActivity::letter, &PieceActivity::name, &PieceActivity::share_of_moves>::make<PieceActivity, char, std::string, Finding>();
Fields<&UnequalArmies::swapped_games, &UnequalArmies::white_army_score, &UnequalArmies::first_mover_score>::make<UnequalArmies, std::uint64_t, Finding, Finding>();
Fields<&Fault::kind, &Fault::text>::make<Fault, std::string, std::string>();
Fields<&Balance::rules, &Balance::pace, &Balance::games, &Balance::distinct_games, &Balance::replicates, &Balance::measures, &Balance::wins, &Balance::early_wins, &Balance::armies, &Balance::endings, &Balance::pieces, &Balance::assumptions, &Balance::faults, &Balance::warnings, &Balance::forced_winner, &Balance::shows_fairness>::make<Balance, std::string, Pace, std::uint64_t, std::uint64_t, std::uint64_t, ByMeasure<Measured>, ByColor<Measured>, Finding, std::optional<UnequalArmies>, std::vector<EndingShare>, std::vector<PieceActivity>, std::vector<Assumption>, std::vector<Fault>, std::vector<std::string>, std::optional<Color>, bool>();
IS(a<const Balance&>().operator[](a<Measure>()), const Finding&);
IS(kEarlyPlies, const int);
Fields<&SampledGame::facts, &SampledGame::replicate, &SampledGame::group>::make<SampledGame, GameFacts, std::uint64_t, std::uint64_t>();
Fields<&BalanceSample::games, &BalanceSample::swapped>::make<BalanceSample, std::vector<SampledGame>, std::vector<SampledGame>>();
IS(measure_balance(a<const Rules&>(), a<const Pace&>(), a<const BalanceSample&>()), Balance);

// analysis/balance/comparison.hpp
Fields<&SweptOption::option, &SweptOption::value>::make<SweptOption, std::string, std::string>();
IS(a<const SweptOption&>() == a<const SweptOption&>(), bool);
Fields<&Standing::name, &Standing::family, &Standing::parent, &Standing::options, &Standing::keeps_parent_rules, &Standing::listed, &Standing::is_reference>::make<Standing, std::string, std::size_t, std::string, std::vector<SweptOption>, bool, bool, bool>();
Fields<&Contender::standing, &Contender::budgets>::make<Contender, Standing, std::vector<Balance>>();
Fields<&Claim::finding, &Claim::p_value, &Claim::number>::make<Claim, Finding, std::optional<double>, std::size_t>();
IS(Claim::kLevel, const double);
IS(a<const Claim&>().is_clear(), bool);
IS(a<const Claim&>().direction(), int);
static_assert(std::is_same_v<Claims, ByMeasure<Claim>>);
static_assert(numbered<Ordering>({Ordering::NoDifference, Ordering::Holds, Ordering::Unsure, Ordering::Reverses}));
Fields<&BudgetClaims::from_base, &BudgetClaims::draws_beyond_reference>::make<BudgetClaims, std::optional<Claims>, std::optional<Claim>>();
Fields<&ContenderClaims::base, &ContenderClaims::budgets, &ContenderClaims::trend>::make<ContenderClaims, std::optional<std::size_t>, std::vector<BudgetClaims>, std::optional<Claims>>();
IS(a<const ContenderClaims&>().ordering(a<Measure>()), Ordering);
Fields<&OptionEffect::parent, &OptionEffect::option, &OptionEffect::base_value, &OptionEffect::pairs, &OptionEffect::budgets>::make<OptionEffect, std::string, SweptOption, std::string, std::size_t, std::vector<Claims>>();
Fields<&Comparison::contenders, &Comparison::claims, &Comparison::effects, &Comparison::claim_count>::of<Comparison, std::vector<Contender>, std::vector<ContenderClaims>, std::vector<OptionEffect>, std::size_t>();
makes<Comparison, std::vector<Contender>>();
IS(a<const Comparison&>().reference(), const Contender*);

// analysis/balance/exports.hpp
IS(to_json(a<const Comparison&>()), Json);
Fields<&Casualty::standing, &Casualty::cause>::make<Casualty, Standing, std::string>();
IS(comparison_csv(a<const Comparison&>(), a<std::span<const Casualty>>(), a<std::span<const std::uint64_t>>()), std::string);

// analysis/balance/facts.hpp
Fields<&GameFacts::result, &GameFacts::termination, &GameFacts::plies, &GameFacts::legal_moves, &GameFacts::lead_changes, &GameFacts::settled_ply, &GameFacts::opening, &GameFacts::identity, &GameFacts::moves_by_type>::make<GameFacts, Result, std::string, int, int, int, int, std::uint64_t, std::uint64_t, std::vector<int>>();
IS(GameFacts::kLead, const int);
IS(GameFacts::kSettledLead, const int);
IS(GameFacts::kOpeningPlies, const std::size_t);
IS(facts_of(a<const VariantPtr&>(), a<const GameRecord&>()), GameFacts);
IS(facts_file_text(a<std::span<const GameFacts>>()), std::string);
IS(read_facts_file(a<const Rules&>(), a<const Path&>(), a<std::uint64_t>()), std::vector<GameFacts>);

// analysis/balance/faults.hpp
IS(find_faults(a<const VariantPtr&>(), a<std::span<Balance>>()), void);

// analysis/balance/from_logs.hpp
IS(balance_from_logs(a<std::span<const Path>>(), a<Monitor&>(), a<std::optional<std::uint64_t>>()), Comparison);
IS(balance_from_logs(a<std::span<const Path>>(), a<Monitor&>()), Comparison);

// analysis/balance/verdict.hpp
static_assert(numbered<Fairness>({Fairness::Fair, Fairness::FavoursWhite, Fairness::FavoursBlack, Fairness::Undecided}));
IS(name_of(a<Fairness>()), const char*);
IS(kFairEdge, const double);
Fields<&Verdict::fairness, &Verdict::sentences>::make<Verdict, Fairness, std::vector<std::string>>();
IS(verdict_on(a<const Comparison&>(), a<std::size_t>(), a<std::size_t>()), Verdict);
IS(withhold_verdict(a<Balance&>(), a<const std::vector<std::string>&>(), a<bool>()), void);

// analysis/batch/changes.hpp
IS(check_change_key(a<const std::string&>()), void);
IS(spelt_out(a<const Rules&>(), a<IniSection>()), IniSection);
IS(child_rules(a<const Variant&>(), a<const IniSection&>()), Rules);
IS(array_fen(a<const Rules&>(), a<Setup>()), std::string);
IS(section_text(a<const IniSection&>()), std::string);

// analysis/batch/folder.hpp
IS(JobFolder::kPlan, const char*const);
IS(JobFolder::kResultsJson, const char*const);
IS(JobFolder::kResultsCsv, const char*const);
makes<JobFolder, Path>();
IS(a<const JobFolder&>().path(), const Path&);
IS(a<const JobFolder&>().operator/(a<const Path&>()), Path);
IS(a<const JobFolder&>().read_plan(), Job);
IS(a<const JobFolder&>().holds(a<const Job&>()), bool);
IS(a<const JobFolder&>().write_plan(a<const Job&>(), a<Monitor&>()), void);
IS(a<const JobFolder&>().engines(), std::vector<std::string>);
IS(a<const JobFolder&>().admit(a<const std::string&>(), a<bool>(), a<Monitor&>()), void);
IS(a<const JobFolder&>().write(a<const Path&>(), a<std::string_view>(), a<Monitor&>()), void);
IS(a<const JobFolder&>().is_done(a<const Job&>(), a<const JobStep&>()), bool);
IS(a<const JobFolder&>().work_of(a<const Job&>(), a<const JobStep&>()), Path);
IS(a<const JobFolder&>().games_stored(a<const Job&>(), a<const JobStep&>()), std::uint64_t);
IS(a<const JobFolder&>().failure_of(a<const Job&>(), a<const JobStep&>()), std::optional<std::string>);
IS(a<const JobFolder&>().set_failure(a<const Job&>(), a<const JobStep&>(), a<const std::optional<std::string>&>()), void);
IS(a<const JobFolder&>().lock(a<const Job&>(), a<const JobStep&>(), a<const Monitor&>()), File);
IS(a<const JobFolder&>().lock(a<const std::string&>(), a<const Monitor&>()), File);
IS(without_folder(a<std::string>(), a<const Path&>()), std::string);

// analysis/batch/job.hpp
Fields<&Entrant::standing, &Entrant::definition, &Entrant::rules, &Entrant::lineage, &Entrant::weights_origin, &Entrant::swapped_start, &Entrant::openings, &Entrant::twin, &Entrant::skipped, &Entrant::trades>::of<Entrant, Standing, std::string, std::string, std::vector<std::string>, std::string, std::optional<std::string>, std::vector<Opening>, std::uint64_t, std::set<Task>, std::vector<std::string>>();
makes<Entrant, Standing, const VariantPtr&>();
makes<Entrant, const Json&>();
IS(a<const Entrant&>().variant(), VariantPtr);
static_assert(numbered<WeightsChoice>({WeightsChoice::Tuned, WeightsChoice::Default, WeightsChoice::Prior}));
IS(weights_choice_named(a<std::string_view>()), WeightsChoice);
Fields<&Job::name, &Job::description, &Job::entrants, &Job::nodes, &Job::games, &Job::seed, &Job::weights, &Job::replicates, &Job::tuning, &Job::wants_balance, &Job::values, &Job::values_nodes, &Job::book, &Job::improve, &Job::cross_check>::of<Job, std::string, std::string, std::vector<Entrant>, std::vector<std::uint64_t>, std::uint64_t, std::uint64_t, WeightsChoice, std::uint64_t, TuningEffort, bool, std::optional<ValuesEffort>, std::vector<std::uint64_t>, std::optional<BookEffort>, std::optional<ImproveTask>, std::optional<CrossCheckTask>>();
IS(Job::kMostVariants, const std::size_t);
IS(Job::kMostGamesEach, const std::uint64_t);
IS(Job::kMostReplicates, const std::uint64_t);
IS(Job::kUsualReplicates, const std::uint64_t);
IS(Job::kUsualReference, const std::string_view);
makes<Job, const Effort&>();
makes<Job, const Json&>();
IS(a<Job&>().add(a<const VariantPtr&>()), void);
IS(a<Job&>().add(a<Entrant>()), void);
IS(a<Job&>().set_reference(a<const VariantPtr&>()), void);
IS(a<const Job&>().replicates_played(), std::uint64_t);
IS(a<const Job&>().settings_only(), Job);
IS(a<const Job&>().has(a<Task>()), bool);
IS(a<const Job&>().wants(a<Task>(), a<const Entrant&>()), bool);
IS(a<const Job&>().nodes_for_values(), const std::vector<std::uint64_t>&);
IS(a<const Job&>().hash(), std::string);
IS(to_json(a<const Job&>()), Json);
IS(to_json(a<const TuningEffort&>()), Json);
IS(set_tuning_field(a<TuningEffort&>(), a<const std::string&>(), a<const Json&>()), void);

// analysis/batch/job_fields.hpp
IS(a<const JobFields::Part&>().text(), std::string);
IS(a<JobFields::Part&>().path, std::string);
IS(a<JobFields::Part&>().value, const Json&);
(void)JobFields::Part{a<std::string>(), a<const Json&>()};
static_assert(std::is_same_v<JobFields::Read, std::function<void (const JobFields::Part&)>>);
makes<JobFields, Path, const std::string&, const Json&>();
IS(a<JobFields&>().with(a<const std::string&>(), a<const JobFields::Read&>()), bool);
IS(a<JobFields&>().with_each(a<const std::string&>(), a<const JobFields::Read&>()), bool);
IS(a<JobFields&>().each_of(a<const JobFields::Part&>(), a<const JobFields::Read&>()), void);
IS(a<JobFields&>().each_field_of(a<const JobFields::Part&>(), a<const std::function<void (const std::string&, const JobFields::Part&)>&>()), void);
IS(a<JobFields&>().budgets_in(a<const JobFields::Part&>()), std::vector<std::uint64_t>);
IS(a<JobFields&>().attempt(a<const JobFields::Part&>(), a<const JobFields::Read&>()), void);
IS(a<JobFields&>().fail(a<const std::string&>(), a<std::string_view>()), void);
IS(a<JobFields&>().add_error(a<std::string>()), void);
IS(a<const JobFields&>().line_of(a<const JobFields::Part&>()), int);
IS(a<JobFields&>().fail_unknown(), void);
IS(a<JobFields&>().refuse_if_any_errors(), void);

// analysis/batch/job_file.hpp
Fields<&JobFlags::seed, &JobFlags::engine>::make<JobFlags, std::optional<std::uint64_t>, std::optional<std::string>>();
IS(read_job_file(a<const Path&>(), a<Catalogue>(), a<const JobFlags&>(), a<Monitor&>()), Job);

// analysis/batch/progress.hpp
Fields<&Progress::steps, &Progress::steps_done, &Progress::steps_blocked, &Progress::games, &Progress::games_stored, &Progress::nodes_a_ply_left, &Progress::failure>::make<Progress, std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, double, std::optional<std::string>>();
static_assert(numbered<Progress::State>({Progress::State::Waiting, Progress::State::Begun, Progress::State::Failed, Progress::State::Done}));
IS(a<Progress&>().add(a<const Progress&>()), void);
IS(a<const Progress&>().state(), Progress::State);
IS(name_of(a<Progress::State>()), const char*);
IS(progress_of(a<const Job&>(), a<std::span<const Chain>>(), a<const JobFolder&>()), std::vector<Progress>);
IS(total_of(a<std::span<const Progress>>()), Progress);
IS(seconds_left(a<const Job&>(), a<std::span<const Progress>>(), a<const Monitor&>()), double);
IS(to_json(a<const Job&>(), a<std::span<const Progress>>()), Json);

// analysis/batch/results.hpp
Fields<&JobResults::comparison, &JobResults::answers, &JobResults::casualties, &JobResults::warnings, &JobResults::engines>::make<JobResults, Comparison, ByTask<std::vector<std::pair<std::string, std::string>>>, std::vector<Casualty>, std::vector<std::string>, std::vector<std::string>>();
IS(collect_results(a<const Job&>(), a<const JobFolder&>(), a<const Monitor&>()), JobResults);
IS(run_job(a<const Job&>(), a<const JobFolder&>(), a<bool>(), a<Monitor&>()), JobResults);
IS(to_json(a<const Job&>(), a<const JobResults&>()), Json);
IS(write_results(a<const Job&>(), a<const JobResults&>(), a<const JobFolder&>(), a<Monitor&>()), void);

// analysis/batch/shards.hpp
Fields<&Shard::number, &Shard::count>::make<Shard, std::size_t, std::size_t>();
IS(Shard::kMost, const std::size_t);
IS(Shard::parse(a<std::string_view>()), Shard);
IS(a<const Shard&>().text(), std::string);
IS(a<const Shard&>().of(a<std::span<const Chain>>()), std::vector<Chain>);
IS(a<const Shard&>() == a<const Shard&>(), bool);
IS(begin_job(a<const Job&>(), a<const JobFolder&>(), a<Shard>(), a<bool>(), a<Monitor&>()), void);
IS(shards_in(a<const Job&>(), a<const JobFolder&>()), std::vector<Shard>);
IS(job_of_shards(a<std::span<const JobFolder>>()), Job);
IS(merge_shards(a<const Job&>(), a<std::span<const JobFolder>>(), a<const JobFolder&>(), a<bool>(), a<Monitor&>()), void);

// analysis/batch/slurm.hpp
Fields<&SlurmOptions::program, &SlurmOptions::most_tasks, &SlurmOptions::threads, &SlurmOptions::sbatch_words, &SlurmOptions::allow_other_engine>::make<SlurmOptions, Path, std::size_t, int, std::vector<std::string>, bool>();
IS(SlurmOptions::kUsualTasks, const std::size_t);
Fields<&Submission::id, &Submission::stage, &Submission::tasks, &Submission::steps>::make<Submission, std::string, std::string, std::size_t, std::size_t>();
IS(submit_to_slurm(a<const Job&>(), a<const JobFolder&>(), a<const SlurmOptions&>(), a<Monitor&>()), std::vector<Submission>);
IS(queued_in_slurm(a<const JobFolder&>()), std::vector<std::string>);
IS(run_slurm_task(a<const Path&>(), a<std::size_t>(), a<Monitor&>()), std::size_t);

// analysis/batch/step_work.hpp
IS(do_step(a<const Job&>(), a<const JobStep&>(), a<const JobFolder&>(), a<Monitor&>()), void);

// analysis/batch/steps.hpp
Fields<&JobStep::kind, &JobStep::entrant, &JobStep::replicate, &JobStep::games, &JobStep::nodes, &JobStep::part, &JobStep::swapped>::make<JobStep, JobStep::Kind, std::size_t, std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, bool>();
static_assert(numbered<JobStep::Kind>({JobStep::Kind::Values, JobStep::Kind::Book, JobStep::Kind::Improve, JobStep::Kind::CrossCheck, JobStep::Kind::Tune, JobStep::Kind::Play}));
IS(a<const JobStep&>().task(), std::optional<Task>);
static_assert(std::is_same_v<Chain, std::vector<JobStep>>);
IS(check_size(a<const Job&>()), void);
IS(steps_of(a<const Job&>(), a<std::size_t>()), std::vector<JobStep>);
IS(chains_of(a<const Job&>()), std::vector<Chain>);
IS(games_for_trades(a<std::uint64_t>()), std::uint64_t);
IS(task_step(a<const Job&>(), a<std::size_t>(), a<Task>()), JobStep);
IS(tuning_step(a<const Job&>(), a<std::size_t>(), a<std::uint64_t>()), JobStep);
IS(tuning_rounds(a<const Job&>(), a<const Entrant&>()), std::uint64_t);
IS(folder_of(a<const Job&>(), a<std::size_t>()), Path);
IS(folder_of(a<const Job&>(), a<const JobStep&>()), Path);
IS(name_of(a<const Job&>(), a<const JobStep&>()), std::string);
IS(result_of(a<const Job&>(), a<const JobStep&>()), Path);
IS(seed_of(a<const Job&>(), a<const JobStep&>()), std::uint64_t);

// analysis/batch/sweep.hpp
static_assert(std::is_same_v<Axis, std::vector<IniEntry>>);
Fields<&SweepFaults::errors, &SweepFaults::doubts>::make<SweepFaults, std::map<std::string, std::string>, std::map<std::string, std::string>>();
Fields<&Sweep::source, &Sweep::axes>::make<Sweep, std::string, std::vector<Axis>>();
IS(a<const Sweep&>().size(), double);
IS(a<const Sweep&>().expand(a<const Variant&>(), a<std::size_t>(), a<SweepFaults&>()), std::vector<Entrant>);

// analysis/batch/task_fields.hpp
IS(read_tasks(a<JobFields&>(), a<const Effort&>(), a<Job&>()), void);
IS(usual_cross_check(a<const Job&>()), CrossCheckTask);

// analysis/batch/tasks.hpp
static_assert(numbered<Task>({Task::Values, Task::Book, Task::Improve, Task::CrossCheck}));
static_assert(!kTasks.empty());
IS(name_of(a<Task>()), const char*);
IS(results_field(a<Task>()), const char*);
Fields<&ImproveTask::aim, &ImproveTask::nodes, &ImproveTask::games>::make<ImproveTask, Aim, std::uint64_t, std::uint64_t>();
Fields<&CrossCheckTask::engine, &CrossCheckTask::nodes, &CrossCheckTask::games, &CrossCheckTask::player>::make<CrossCheckTask, std::string, std::uint64_t, std::uint64_t, std::string>();
IS(a<const CrossCheckTask&>().games_for_values(), std::uint64_t);

// analysis/batch/worker.hpp
IS(run_chains(a<const Job&>(), a<std::span<const Chain>>(), a<const JobFolder&>(), a<bool>(), a<Monitor&>()), std::size_t);

// analysis/book/exports.hpp
IS(exported_book(a<const Book&>(), a<const Path&>()), std::string);

// analysis/book/from_games.hpp
Fields<&GatheringPlan::plies, &GatheringPlan::fewest_games>::make<GatheringPlan, int, int>();
IS(GatheringPlan::kUsualPlies, const int);
IS(GatheringPlan::kUsualFewestGames, const int);
IS(book_from_games(a<std::span<const Path>>(), a<SharedRules>(), a<const GatheringPlan&>(), a<Monitor&>()), Book);

// analysis/book/growth.hpp
Fields<&BookEffort::positions, &BookEffort::nodes>::make<BookEffort, std::uint64_t, std::uint64_t>();
Fields<&GrowthPlan::weights, &GrowthPlan::effort, &GrowthPlan::file, &GrowthPlan::allow_other_engine, &GrowthPlan::spread>::make<GrowthPlan, Weights, BookEffort, Path, bool, int>();
IS(GrowthPlan::kUsualSpread, const int);
IS(grow_book(a<const GrowthPlan&>(), a<Monitor&>()), Book);

// analysis/book/lines.hpp
Fields<&BookLine::moves, &BookLine::judged_by, &BookLine::mover, &BookLine::white_score>::make<BookLine, std::vector<Move>, const BookMove*, Color, int>();
IS(choices_in(a<const Book&>(), a<const Game&>()), std::vector<BookLine>);
IS(main_lines(a<const Book&>(), a<const Game&>(), a<std::size_t>()), std::vector<BookLine>);
IS(white_score_text(a<const BookMove&>(), a<Color>()), std::string);
IS(score_for(a<Color>(), a<const MoveRecord&>(), a<Color>()), Estimate);
IS(origin_text(a<const Book&>()), std::string);
IS(to_json(a<const Book&>(), a<const Game&>(), a<std::size_t>()), Json);
IS(kUsualMainLines, const std::size_t);

// analysis/book/polyglot.hpp
IS(polyglot_book(a<const Book&>()), std::string);
IS(polyglot_key(a<const Game&>()), std::uint64_t);

// analysis/book/suite.hpp
Fields<&ScoreWindow::low, &ScoreWindow::high>::make<ScoreWindow, int, int>();
IS(a<const ScoreWindow&>().distance_of(a<int>()), int);
IS(kBalancedWindow, const ScoreWindow);
Fields<&SuitePlan::weights, &SuitePlan::window, &SuitePlan::positions, &SuitePlan::plies, &SuitePlan::nodes, &SuitePlan::seed>::make<SuitePlan, Weights, ScoreWindow, std::uint64_t, int, std::uint64_t, std::uint64_t>();
Fields<&SuiteOpening::moves, &SuiteOpening::white_score>::make<SuiteOpening, std::vector<Move>, int>();
Fields<&Suite::openings, &Suite::candidates>::make<Suite, std::vector<SuiteOpening>, std::uint64_t>();
IS(make_suite(a<const SuitePlan&>(), a<Monitor&>()), Suite);
IS(unbalanced_window(a<SuitePlan>(), a<Monitor&>()), ScoreWindow);
static_assert(numbered<SuiteFormat>({SuiteFormat::Epd, SuiteFormat::Pgn}));
IS(suite_format_of(a<const Path&>()), SuiteFormat);
IS(suite_text(a<const VariantPtr&>(), a<const Suite&>(), a<SuiteFormat>()), std::string);

// analysis/effort.hpp
Fields<&TuningEffort::rounds, &TuningEffort::games, &TuningEffort::gate_games, &TuningEffort::nodes>::make<TuningEffort, std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t>();
Fields<&JobEffort::tuning, &JobEffort::games>::make<JobEffort, TuningEffort, std::uint64_t>();
Fields<&Effort::name, &Effort::training_games, &Effort::gate_games, &Effort::training_nodes, &Effort::values, &Effort::balance_games, &Effort::nodes, &Effort::book, &Effort::job>::make<Effort, std::string, std::vector<std::uint64_t>, std::uint64_t, std::uint64_t, ValuesEffort, std::uint64_t, std::uint64_t, BookEffort, JobEffort>();
IS(a<const Effort&>().most_games(), std::uint64_t);
IS(effort_named(a<std::string_view>()), Effort);

// analysis/improve/aim.hpp
static_assert(numbered<Aim>({Aim::Fair, Aim::Decisive, Aim::Both}));
IS(name_of(a<Aim>()), const char*);
IS(aim_named(a<std::string_view>()), Aim);
IS(shortfall(a<Aim>(), a<const Balance&>()), std::optional<double>);
IS(gain(a<Aim>(), a<const Balance&>(), a<const Balance&>()), Finding);

// analysis/improve/candidates.hpp
Fields<&Candidate::description, &Candidate::entries, &Candidate::variant>::make<Candidate, std::string, std::vector<IniEntry>, VariantPtr>();
IS(parse_candidate(a<const Variant&>(), a<const std::string&>()), Candidate);
IS(usual_candidates(a<const Variant&>(), a<bool>()), std::vector<Candidate>);

// analysis/improve/race.hpp
Fields<&ImprovementPlan::variant, &ImprovementPlan::aim, &ImprovementPlan::candidates, &ImprovementPlan::settings, &ImprovementPlan::folder, &ImprovementPlan::allow_other_engine>::make<ImprovementPlan, VariantPtr, Aim, std::vector<Candidate>, Job, Path, bool>();
Fields<&Placing::candidate, &Placing::games, &Placing::shortfall, &Placing::white_score, &Placing::draw_rate, &Placing::trouble, &Placing::is_unfair>::make<Placing, std::size_t, std::uint64_t, std::optional<double>, double, double, std::string, bool>();
Fields<&Improvement::placings, &Improvement::confirming_job, &Improvement::confirmation, &Improvement::gain, &Improvement::section>::make<Improvement, std::vector<Placing>, Job, JobResults, Finding, std::string>();
IS(a<const Improvement&>().is_confirmed(), bool);
IS(improve(a<const ImprovementPlan&>(), a<Monitor&>()), Improvement);
IS(to_json(a<const ImprovementPlan&>(), a<const Improvement&>()), Json);

// analysis/report/contents.hpp
Fields<&Recipe::command, &Recipe::files, &Recipe::notes>::make<Recipe, std::string, std::vector<std::pair<std::string, std::string>>, std::vector<std::string>>();
Fields<&ReportContents::folder, &ReportContents::title, &ReportContents::subtitle, &ReportContents::description, &ReportContents::results, &ReportContents::findings, &ReportContents::exhibits, &ReportContents::recipe, &ReportContents::missing>::make<ReportContents, Path, std::string, std::string, std::string, Json, std::vector<Paragraph>, Json, Recipe, std::vector<std::string>>();
IS(a<ReportContents&>().gather(a<std::string_view>(), a<const Path&>(), a<const std::function<void ()>&>()), void);
IS(contents_of_study(a<const Path&>(), a<Monitor&>()), ReportContents);
IS(contents_of_job(a<const JobFolder&>(), a<Monitor&>()), ReportContents);

// analysis/report/exhibits.hpp
IS(kExploredPositions, const std::size_t);
IS(rules_exhibit(a<const Variant&>()), Json);
IS(squares_exhibit(a<const Weights&>()), Json);
IS(explorer_exhibit(a<const Book&>(), a<std::size_t>()), Json);
IS(games_exhibit(a<const Path&>(), a<const Variant&>()), Json);

// analysis/report/findings.hpp
IS(kPiecesTopic, const char*const);
IS(kCautionTopic, const char*const);
Fields<&Statement::topic, &Statement::text>::make<Statement, std::string, std::string>();
Fields<&Paragraph::heading, &Paragraph::statements>::make<Paragraph, std::string, std::vector<Statement>>();
IS(findings_in(a<const Json&>()), std::vector<Paragraph>);
IS(grouped(a<std::uint64_t>()), std::string);

// analysis/report/page.hpp
IS(page_files(), std::span<const ShippedFile>);
IS(page_of(a<const ReportContents&>()), std::string);

// analysis/report/report.hpp
IS(kReportFile, const char*const);
Fields<&Report::html, &Report::missing>::make<Report, std::string, std::vector<std::string>>();
IS(make_report(a<const Path&>(), a<Monitor&>()), Report);

// analysis/study.hpp
IS(kStudyDefinition, const char*const);
Fields<&StudyPlan::variant, &StudyPlan::effort, &StudyPlan::folder, &StudyPlan::seed, &StudyPlan::allow_other_engine, &StudyPlan::first_weights>::make<StudyPlan, VariantPtr, Effort, Path, std::uint64_t, bool, std::optional<Weights>>();
Fields<&Study::rounds, &Study::values, &Study::balance, &Study::book>::make<Study, std::vector<Round>, Valuation, Comparison, Book>();
IS(a<const Study&>().games(), std::uint64_t);
IS(run_study(a<const StudyPlan&>(), a<Monitor&>()), Study);
IS(to_json(a<const StudyPlan&>(), a<const Study&>()), Json);

// analysis/values/belief.hpp
IS(kTypicalPhase, const ByStage<double>);
makes<Belief, const Weights&>();
IS(a<Belief&>().learn(a<const ImbalanceExperiment&>()), void);
IS(a<const Belief&>().logits(a<Stage>()), const Numbers&);
IS(a<const Belief&>().size_of(a<PieceType>(), a<Stage>()), double);

// analysis/values/calibration.hpp
makes<Calibration, Weights>();
IS(a<Calibration&>().add_game(a<const GameRecord&>()), void);
IS(a<const Calibration&>().weights_for(a<const Belief&>()), Weights);

// analysis/values/designer.hpp
makes<Designer, const VariantPtr&>();
IS(a<Designer&>().design(a<const Belief&>(), a<std::span<const PieceType>>(), a<std::uint64_t>()), std::vector<Trial>);
IS(a<Designer&>().design_for_trades(a<std::span<const Surplus>>()), std::vector<Trial>);
IS(a<Designer&>().can_place(a<PieceType>()), bool);

// analysis/values/experiment.hpp
Fields<&ExperimentFit::ruler, &ExperimentFit::effect, &ExperimentFit::lack_of_fit>::make<ExperimentFit, Ruler, std::function<Effect (PieceType, PieceType)>, ByStage<Finding>>();
makes<ImbalanceExperiment, VariantPtr>();
IS(a<ImbalanceExperiment&>().add_game(a<const LoggedGame&>()), void);
IS(a<const ImbalanceExperiment&>().games(), std::uint64_t);
IS(a<const ImbalanceExperiment&>().imbalances(), std::size_t);
IS(a<const ImbalanceExperiment&>().cells(a<Stage>()), std::vector<Cell>);
IS(a<const ImbalanceExperiment&>().cell(a<const Surplus&>(), a<Stage>()), Cell);
IS(a<const ImbalanceExperiment&>().fit(), ExperimentFit);

// analysis/values/exports.hpp
IS(to_json(a<const Valuation&>()), Json);
IS(values_csv(a<const Valuation&>()), std::string);
IS(values_ini(a<const Values&>()), std::string);
IS(check_values_export(a<const Path&>()), void);
IS(export_values(a<const Valuation&>(), a<const Path&>(), a<Monitor&>()), void);

// analysis/values/job.hpp
IS(run_values(a<const ValuesPlan&>(), a<Monitor&>()), Valuation);

// analysis/values/plan.hpp
Fields<&ValuesEffort::rounds, &ValuesEffort::games_a_round, &ValuesEffort::round_nodes, &ValuesEffort::fresh_games, &ValuesEffort::usual_plies>::make<ValuesEffort, std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t>();
IS(to_json(a<const ValuesEffort&>()), Json);
IS(values_effort_from_json(a<const Json&>()), ValuesEffort);
Fields<&ValuesPlan::variant, &ValuesPlan::effort, &ValuesPlan::folder, &ValuesPlan::nodes, &ValuesPlan::seed, &ValuesPlan::allow_other_engine, &ValuesPlan::first_weights, &ValuesPlan::games, &ValuesPlan::precision, &ValuesPlan::focus, &ValuesPlan::newcomer, &ValuesPlan::trades, &ValuesPlan::player>::make<ValuesPlan, VariantPtr, ValuesEffort, Path, std::vector<std::uint64_t>, std::uint64_t, bool, std::optional<Weights>, std::optional<std::uint64_t>, std::optional<Precision>, std::vector<PieceType>, std::optional<PieceType>, std::vector<Surplus>, std::optional<PlayerSpec>>();
IS(a<ValuesPlan&>().try_piece(a<std::string_view>()), void);

// analysis/values/precision.hpp
Fields<&Precision::half_width, &Precision::unit>::make<Precision, double, Unit>();
IS(Precision::parse(a<const Rules&>(), a<std::string_view>()), Precision);
makes<StoppingRule, Precision, Method, std::span<const PieceType>, std::uint64_t>();
IS(a<StoppingRule&>().next_look(a<const Values&>()), std::optional<std::uint64_t>);
IS(a<const StoppingRule&>().shortfall(), const std::string&);

// analysis/values/regression.hpp
makes<ValueRegression, VariantPtr>();
IS(a<ValueRegression&>().add_game(a<const LoggedGame&>()), void);
IS(a<const ValueRegression&>().games(), std::uint64_t);
IS(a<const ValueRegression&>().positions(), std::uint64_t);
IS(a<const ValueRegression&>().fit(), Ruler);

// analysis/values/trade.hpp
Fields<&TradeAnswer::trade, &TradeAnswer::games, &TradeAnswer::score, &TradeAnswer::score_by_stage, &TradeAnswer::gain_in_pawns, &TradeAnswer::verdict, &TradeAnswer::score_change>::make<TradeAnswer, std::string, std::uint64_t, Finding, ByStage<Finding>, Finding, std::string, std::optional<Finding>>();
IS(pawn_odds(a<const Rules&>()), Surplus);
IS(answer_trade(a<const Rules&>(), a<const ImbalanceExperiment&>(), a<const Surplus&>()), TradeAnswer);

// analysis/values/values.hpp
static_assert(numbered<Method>({Method::Regression, Method::Imbalance}));
static_assert(!kMethods.empty());
IS(name_of(a<Method>()), std::string_view);
Fields<&PieceValue::type, &PieceValue::worth, &PieceValue::in_experiment>::make<PieceValue, PieceType, ByMethod<Worth>, std::optional<Effect>>();
Fields<&Values::variant, &Values::nodes, &Values::paces, &Values::games, &Values::positions, &Values::imbalances, &Values::units, &Values::pieces, &Values::lack_of_fit, &Values::trades, &Values::warnings>::make<Values, VariantPtr, std::set<std::uint64_t>, std::set<std::string>, ByMethod<std::uint64_t>, std::uint64_t, std::size_t, Units, std::vector<PieceValue>, ByStage<Finding>, std::vector<TradeAnswer>, std::vector<std::string>>();
IS(a<const Values&>().of(a<PieceType>()), const PieceValue&);
IS(a<const Values&>().finest_unit(), Unit);
makes<ValueEstimator, const VariantPtr&>();
IS(a<ValueEstimator&>().add_game(a<const LoggedGame&>()), void);
IS(a<ValueEstimator&>().forget(a<Method>()), void);
IS(a<const ValueEstimator&>().values(a<std::span<const Surplus>>()), Values);
IS(a<const ValueEstimator&>().values(), Values);
IS(values_from_logs(a<std::span<const Path>>(), a<Monitor&>(), a<std::span<const std::string>>()), Values);
IS(values_from_logs(a<std::span<const Path>>(), a<Monitor&>()), Values);
Fields<&ValueChange::type, &ValueChange::change>::make<ValueChange, PieceType, ByMethod<Finding>>();
Fields<&Valuation::budgets, &Valuation::changes, &Valuation::calibration_games>::of<Valuation, std::vector<Values>, std::vector<ValueChange>, std::uint64_t>();
makes<Valuation, std::vector<Values>>();
IS(a<const Valuation&>().main(), const Values&);

// analysis/values/worth.hpp
static_assert(numbered<Unit>({Unit::Pawn, Unit::Knight, Unit::StrongestOrthodox}));
static_assert(!kUnits.empty());
IS(name_of(a<Unit>()), std::string_view);
static_assert(std::is_same_v<Units, ByUnit<std::optional<PieceType>>>);
IS(units_of(a<const Rules&>()), Units);
IS(types_in_array(a<const Rules&>()), std::vector<PieceType>);
IS(type_moving_as(a<const Rules&>(), a<std::string_view>(), a<std::string_view>()), std::optional<PieceType>);
Fields<&Worth::overall, &Worth::by_stage>::make<Worth, ByUnit<Finding>, ByStage<ByUnit<Finding>>>();
static_assert(std::is_same_v<Ruler, std::function<Finding (PieceType, PieceType, std::optional<Stage>)>>);
IS(worth_of(a<PieceType>(), a<const Units&>(), a<const Ruler&>()), Worth);
IS(ratio_finding(a<const Rules&>(), a<PieceType>(), a<PieceType>(), a<std::optional<Estimate>>()), Finding);
IS(lack_of_evidence(a<Evidence>(), a<const PieceRule&>(), a<std::string>()), std::string);

// engine/board/bitboard.hpp

// engine/board/castling_rights.hpp
IS(castling_king(a<const Rules&>(), a<const Setup&>(), a<Color>()), std::optional<Coord>);
IS(read_castling_right(a<const Rules&>(), a<char>(), a<Setup&>()), void);
IS(castling_text(a<const Rules&>(), a<const Setup&>()), std::string);

// engine/board/dead_position.hpp

// engine/board/fen.hpp
Fields<&Occupant::piece, &Occupant::promoted_from, &Occupant::was_pawn>::make<Occupant, Piece, PieceType, bool>();
Fields<&Setup::cells, &Setup::side_to_move, &Setup::castling_partners, &Setup::en_passant, &Setup::hands, &Setup::checks_left, &Setup::halfmove_clock, &Setup::move_number>::make<Setup, std::array<Occupant, kMaxSquares>, Color, std::vector<Coord>, std::vector<Coord>, ByPiece<int>, ByColor<int>, int, int>();
IS(a<const Setup&>().count(a<Piece>()), int);
IS(a<Setup&>().operator[](a<Coord>()), Occupant&);
IS(a<const Setup&>().operator[](a<Coord>()), const Occupant&);
IS(parse_fen(a<const Rules&>(), a<std::string_view>()), Setup);
IS(write_fen(a<const Rules&>(), a<const Setup&>()), std::string);
IS(occupant_text(a<const Rules&>(), a<Occupant>()), std::string);
IS(hand_text(a<const Rules&>(), a<const Setup&>(), a<Color>()), std::string);

// engine/board/game.hpp
makes<Game, const VariantPtr&>();
makes<Game, const VariantPtr&, const Setup&>();
makes<Game, const VariantPtr&, std::string_view>();
IS(a<const Game&>().variant(), const VariantPtr&);
IS(a<const Game&>().rules(), const Rules&);
IS(a<const Game&>().start_fen(), const std::string&);
IS(a<const Game&>().moves(), std::span<const Move>);
IS(a<const Game&>().keys(), std::span<const std::uint64_t>);
IS(a<const Game&>().checks(), std::span<const std::uint8_t>);
IS(a<const Game&>().setup(), Setup);
IS(a<const Game&>().fen(), std::string);
IS(a<const Game&>().side_to_move(), Color);
IS(a<const Game&>().move_number(), int);
IS(a<const Game&>().halfmove_clock(), int);
IS(a<const Game&>().in_check(), bool);
IS(a<const Game&>().king_is_checked(), bool);
IS(a<const Game&>().count(a<Color>(), a<PieceType>()), int);
IS(a<const Game&>().coord(a<Square>()), Coord);
IS(a<const Game&>().square(a<Coord>()), Square);
IS(a<const Game&>().mover(a<Move>()), PieceType);
IS(a<const Game&>().is_capture(a<Move>()), bool);
IS(a<const Game&>().is_noisy(a<Move>()), bool);
IS(a<const Game&>().is_guarded(a<Coord>(), a<Color>()), bool);
IS(a<const Game&>().phase(), double);
IS(a<const Game&>().legal_moves(), std::span<const Move>);
IS(a<Game&>().play(a<Move>()), void);
IS(a<const Game&>().outcome(), std::optional<Outcome>);
IS(a<const Game&>().outcome_of_position(), std::optional<Outcome>);
IS(a<const Game&>().preview(a<Move>()), std::pair<std::uint64_t, std::optional<Outcome>>);
IS(a<const Game&>().perft(a<int>()), std::uint64_t);
IS(played(a<Game>(), a<std::span<const Move>>()), Game);

// engine/board/general_position.hpp

// engine/board/general_tables.hpp

// engine/board/move.hpp
static_assert(numbered<MoveKind>({MoveKind::Normal, MoveKind::DoubleStep, MoveKind::EnPassant, MoveKind::Castling, MoveKind::Drop, MoveKind::PromotedDrop, MoveKind::Promotion, MoveKind::ShogiPromotion, MoveKind::Demotion}));
makes<Move>();
makes<Move, Square, Square, MoveKind, PieceType>();
makes<Move, Square, Square>();
IS(a<const Move&>().to(), Square);
IS(a<const Move&>().from(), Square);
IS(a<const Move&>().kind(), MoveKind);
IS(a<const Move&>().promotes(), bool);
IS(a<const Move&>().drops(), bool);
IS(a<const Move&>().becomes(), PieceType);
IS(a<const Move&>().operator bool(), bool);
IS(a<const Move&>() == a<const Move&>(), bool);
IS(MoveList::kCapacity, const int);
IS(a<MoveList&>().grow_to(a<const Move*>()), void);
IS(a<MoveList&>().clear(), void);
IS(a<MoveList&>().push_back(a<Move>()), void);
IS(a<const MoveList&>().size(), std::size_t);
IS(a<const MoveList&>().empty(), bool);
IS(a<MoveList&>().operator[](a<std::size_t>()), Move&);
IS(a<const MoveList&>().operator[](a<std::size_t>()), Move);
IS(a<MoveList&>().begin(), Move*);
IS(a<MoveList&>().end(), Move*);
IS(a<const MoveList&>().begin(), const Move*);
IS(a<const MoveList&>().end(), const Move*);

// engine/board/movegen.hpp
static_assert(numbered<MoveSet>({MoveSet::Noisy, MoveSet::Quiet, MoveSet::All}));

// engine/board/notation.hpp
IS(to_uci(a<const Game&>(), a<Move>()), std::string);
IS(to_san(a<const Game&>(), a<Move>()), std::string);
IS(parse_uci(a<const Game&>(), a<std::string_view>()), Move);
IS(parse_san(a<const Game&>(), a<std::string_view>()), Move);
IS(parse_typed_move(a<const Game&>(), a<std::string_view>()), Move);
IS(move_number_text(a<const Game&>()), std::string);
IS(move_place(a<const Game&>()), std::string);
IS(without_move_number(a<std::string_view>()), std::string_view);
IS(line_text(a<Game>(), a<std::span<const Move>>()), std::string);
IS(uci_texts(a<Game>(), a<std::span<const Move>>()), std::vector<std::string>);

// engine/board/outcome.hpp
static_assert(numbered<Result>({Result::BlackWins, Result::Draw, Result::WhiteWins}));
IS(win_for(a<Color>()), Result);
IS(half_points(a<Result>(), a<Color>()), int);
IS(white_score(a<Result>()), double);
IS(name_of(a<Result>()), std::string_view);
IS(result_of(a<Fate>(), a<Color>()), Result);
static_assert(numbered<Ending>({Ending::Checkmate, Ending::Stalemate, Ending::Repetition, Ending::MoveLimit, Ending::InsufficientMaterial, Ending::PerpetualCheck, Ending::DropMate, Ending::Extinction, Ending::Flag, Ending::Checks}));
static_assert(!kEndings.empty());
IS(name_of(a<Ending>()), std::string_view);
IS(option_of(a<Ending>()), std::string_view);
Fields<&Outcome::result, &Outcome::ending>::make<Outcome, Result, Ending>();
IS(a<const Outcome&>() == a<const Outcome&>(), bool);

// engine/board/position.hpp

// engine/board/repetition.hpp
IS(outcome_of_repetition(a<const Rules&>(), a<Color>(), a<std::span<const std::uint8_t>>()), Outcome);

// engine/board/royal_guard.hpp

// engine/board/sliders.hpp

// engine/board/sudden_end.hpp

// engine/board/tables.hpp

// engine/board/trail.hpp

// engine/book/back_up.hpp
IS(back_up(a<std::span<BookPosition>>()), void);

// engine/book/book.hpp
static_assert(std::is_same_v<BookIndex, std::uint32_t>);
Fields<&MoveRecord::wins, &MoveRecord::draws, &MoveRecord::losses, &MoveRecord::low, &MoveRecord::high>::make<MoveRecord, std::uint32_t, std::uint32_t, std::uint32_t, double, double>();
IS(a<const MoveRecord&>().games(), std::uint64_t);
IS(a<const MoveRecord&>().score(), double);
Fields<&BookMove::move, &BookMove::text, &BookMove::key, &BookMove::ending, &BookMove::to, &BookMove::searched, &BookMove::score, &BookMove::record>::of<BookMove, Move, std::string, std::uint64_t, std::optional<int>, std::optional<BookIndex>, int, int, std::optional<MoveRecord>>();
makes<BookMove, const Game&, Move>();
IS(a<const BookMove&>().merit(), int);
Fields<&BookPosition::moves, &BookPosition::legal_moves, &BookPosition::best>::make<BookPosition, std::vector<BookMove>, std::size_t, std::size_t>();
IS(a<const BookPosition&>().best_move(), const BookMove&);
IS(a<const BookPosition&>().loss_of(a<const BookMove&>()), int);
IS(a<const BookPosition&>().ranked(), std::vector<const BookMove*>);
Fields<&BookGrowth::nodes, &BookGrowth::spread, &BookGrowth::weights, &BookGrowth::engines, &BookGrowth::queue, &BookGrowth::closing>::make<BookGrowth, std::uint64_t, int, std::string, std::vector<std::string>, std::vector<BookIndex>, std::vector<BookIndex>>();
Fields<&BookGames::games, &BookGames::plies, &BookGames::fewest_games>::make<BookGames, std::uint64_t, int, int>();
Fields<&Book::origin>::of<Book, Book::Origin>();
IS(Book::kMostPositions, const std::size_t);
static_assert(std::is_same_v<Book::Origin, std::variant<BookGrowth, BookGames>>);
makes<Book, VariantPtr, Book::Origin>();
IS(a<const Book&>().variant(), const VariantPtr&);
IS(a<const Book&>().is_grown(), bool);
IS(a<const Book&>().size(), std::size_t);
IS(a<const Book&>().move_count(), std::size_t);
IS(a<const Book&>().operator[](a<BookIndex>()), const BookPosition&);
IS(a<const Book&>().find(a<std::uint64_t>()), std::optional<BookIndex>);
IS(a<const Book&>().find(a<const Game&>()), std::optional<BookIndex>);
IS(a<Book&>().reserve(a<std::size_t>()), void);
IS(a<Book&>().add(a<std::uint64_t>(), a<BookPosition>()), void);
IS(a<Book&>().add_move(a<BookIndex>(), a<const BookMove&>()), void);
IS(a<Book&>().drop_last_move(a<BookIndex>()), void);
IS(a<Book&>().settle(), void);
IS(a<const Book&>().choice(a<const Game&>()), const BookMove*);
IS(a<const Book&>().main_line(a<BookIndex>()), std::vector<Move>);
IS(a<const Book&>().hash(), std::string);
static_assert(std::is_same_v<BookPtr, std::shared_ptr<const Book>>);
IS(without_past(a<const Game&>()), Game);

// engine/book/book_file.hpp
IS(book_file_text(a<const Book&>()), std::string);
IS(read_book_file(a<const Path&>()), Book);
IS(read_book_file(a<const Path&>(), a<const Variant&>()), Book);
IS(require_same_rules(a<const Variant&>(), a<const Book&>()), void);

// engine/book/routes.hpp
makes<Routes, const Book&, int>();
makes<Routes, const Book&>();
IS(a<const Routes&>().plies(a<BookIndex>()), int);
IS(a<const Routes&>().cost(a<BookIndex>(), a<const BookMove&>()), std::int64_t);
IS(a<const Routes&>().passes(a<const BookMove&>()), bool);
IS(a<const Routes&>().line_to(a<BookIndex>()), std::vector<Move>);

// engine/book/stored_book.hpp
Fields<&StoredMove::text, &StoredMove::figures, &StoredMove::width>::make<StoredMove, std::string, std::array<Json, 6>, std::size_t>();
Fields<&StoredBook::head, &StoredBook::moves, &StoredBook::starts, &StoredBook::fault>::make<StoredBook, Json, std::vector<StoredMove>, std::vector<std::size_t>, std::string>();
IS(a<const StoredBook&>().size(), std::size_t);
IS(a<const StoredBook&>().operator[](a<std::size_t>()), std::span<const StoredMove>);
IS(parse_stored_book(a<std::string_view>()), StoredBook);

// engine/eval/all_features.hpp

// engine/eval/attack_map.hpp

// engine/eval/default_weights.hpp
IS(default_weights(a<const VariantPtr&>()), Weights);
IS(has_shipped_weights(a<const Variant&>()), bool);
IS(default_weights_origin(a<const Variant&>()), std::string);
IS(default_weights_source(a<const Variant&>()), std::string);
IS(kDefaultWeights, const std::string_view);
IS(kPriorWeights, const std::string_view);
IS(is_weights_keyword(a<std::string_view>()), bool);
IS(chosen_weights(a<const VariantPtr&>(), a<std::string_view>()), Weights);

// engine/eval/ending_features.hpp

// engine/eval/evaluator.hpp
static_assert(std::is_same_v<PackedScore, std::int64_t>);

// engine/eval/features.hpp
Fields<&Feature::weight, &Feature::count>::make<Feature, std::uint16_t, std::int16_t>();
IS(a<const Feature&>() == a<const Feature&>(), bool);
IS(FeatureReader::create(a<const Weights&>()), std::unique_ptr<FeatureReader>);
exact<std::vector<Feature> (FeatureReader::*)(const Game&)>(&FeatureReader::features);
exact<int (FeatureReader::*)(const Game&)>(&FeatureReader::evaluate);

// engine/eval/foot_features.hpp

// engine/eval/geometry.hpp

// engine/eval/goal_features.hpp

// engine/eval/layout.hpp
static_assert(std::is_enum_v<WeightId>);
Fields<&Term::first, &Term::columns>::make<Term, int, int>();
IS(a<const Term&>().operator()(a<int>(), a<int>()), WeightId);
IS(a<const Term&>().operator()(a<int>()), WeightId);
IS(a<const Term&>().operator()(), WeightId);
IS(a<const Term&>().capped(a<int>(), a<int>()), WeightId);
IS(a<const Term&>().capped(a<int>()), WeightId);
Fields<&TermShape::spread, &TermShape::smooth, &TermShape::centred>::make<TermShape, int, TermShape::Smooth, bool>();
static_assert(numbered<TermShape::Smooth>({TermShape::Smooth::No, TermShape::Smooth::AlongRows, TermShape::Smooth::BothWays}));
Fields<&TermInfo::name, &TermInfo::piece, &TermInfo::term, &TermInfo::rows, &TermInfo::shape, &TermInfo::optional>::make<TermInfo, std::string, PieceType, Term, int, TermShape, bool>();
IS(a<const TermInfo&>().size(), int);
static_assert(numbered<Turn>({kWaiting, kOnMove}));
static_assert(numbered<FileState>({kOwnFoot, kEnemyFootOnly, kNoFoot}));
Fields<&PieceTerms::material, &PieceTerms::square, &PieceTerms::mobility, &PieceTerms::own_king_distance, &PieceTerms::enemy_king_distance, &PieceTerms::file, &PieceTerms::twin, &PieceTerms::attacks, &PieceTerms::zone_attack, &PieceTerms::safe_check, &PieceTerms::unsafe_check, &PieceTerms::threatened, &PieceTerms::exposed, &PieceTerms::crowding, &PieceTerms::in_hand, &PieceTerms::drop_check, &PieceTerms::menace, &PieceTerms::worth, &PieceTerms::cheaper>::make<PieceTerms, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, int, int, int>();
Fields<&Layout::pieces, &Layout::by_worth, &Layout::passed, &Layout::passed_own_king, &Layout::passed_enemy_king, &Layout::passed_blocked, &Layout::passed_free, &Layout::passed_supported, &Layout::unstoppable, &Layout::structure, &Layout::hanging_foot, &Layout::doubled, &Layout::isolated, &Layout::push_threat, &Layout::shelter, &Layout::storm, &Layout::danger, &Layout::danger_on_move, &Layout::checking_squares, &Layout::castling_rights, &Layout::weak_squares, &Layout::flights, &Layout::open_lines, &Layout::targets, &Layout::pinned, &Layout::hemmed_in, &Layout::space, &Layout::contested, &Layout::tempo, &Layout::bare_king_off_centre, &Layout::bare_king_distance, &Layout::bare_king_corner, &Layout::footless_lead, &Layout::harmless_lead, &Layout::opposite_colors, &Layout::checks_left, &Layout::survivors, &Layout::flag_moves, &Layout::flag_nearest, &Layout::terms, &Layout::names>::of<Layout, ByType<PieceTerms>, std::vector<PieceType>, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, Term, std::vector<TermInfo>, std::vector<std::string>>();
makes<Layout, const Rules&>();
IS(a<const Layout&>().size(), std::size_t);

// engine/eval/piece_features.hpp

// engine/eval/weights.hpp
IS(kCentipawnsPerLogit, const double);
Fields<&Weight::opening, &Weight::ending>::make<Weight, int, int>();
IS(Weight::kLimit, const int);
IS(a<const Weight&>() == a<const Weight&>(), bool);
makes<Weights, VariantPtr>();
IS(a<const Weights&>().variant(), const VariantPtr&);
IS(a<const Weights&>().layout(), const Layout&);
IS(a<const Weights&>().values(), const std::vector<Weight>&);
IS(a<Weights&>().operator[](a<WeightId>()), Weight&);
IS(a<const Weights&>().operator[](a<WeightId>()), Weight);
IS(prior_weights(a<const VariantPtr&>()), Weights);
IS(inherited_weights(a<const VariantPtr&>(), a<const Weights&>()), Weights);

// engine/eval/weights_file.hpp
IS(weight_values_to_json(a<const Weights&>()), Json);
IS(weight_values_from_json(a<const VariantPtr&>(), a<const Json&>()), Weights);
IS(weights_hash(a<const Weights&>()), std::string);
IS(weights_file_text(a<const Weights&>(), a<const Json&>()), std::string);
IS(parse_weights_file(a<const VariantPtr&>(), a<std::string_view>()), Weights);
IS(read_weights_file(a<const VariantPtr&>(), a<const Path&>()), Weights);

// engine/search/bench.hpp
Fields<&BenchResult::variant, &BenchResult::nodes, &BenchResult::elapsed>::make<BenchResult, std::string, std::uint64_t, Milliseconds>();
IS(run_bench(), std::vector<BenchResult>);

// engine/search/budget.hpp
makes<Budget>();
makes<Budget, const SearchLimits&, const SearchSignals*>();
IS(a<const Budget&>().elapsed(), Milliseconds);
IS(a<Budget&>().spent(a<std::uint64_t>()), bool);
IS(a<const Budget&>().worth_another_iteration(a<double>(), a<int>(), a<int>()), bool);

// engine/search/exchange.hpp

// engine/search/frame.hpp
IS(kOrderLanes, const std::size_t);

// engine/search/hash_table.hpp
static_assert(numbered<Bound>({Bound::None, Bound::Upper, Bound::Lower, Bound::Exact}));
Fields<&Remembered::move, &Remembered::score, &Remembered::depth, &Remembered::bound, &Remembered::was_pv, &Remembered::evaluation>::make<Remembered, Move, int, int, Bound, bool, int>();
IS(a<const Remembered&>().is_lower_bound(), bool);
IS(a<const Remembered&>().settles(a<int>()), bool);
makes<HashTable, std::size_t>();
IS(a<HashTable&>().clear(), void);
IS(a<HashTable&>().start_search(), void);
IS(a<const HashTable&>().prefetch(a<std::uint64_t>()), void);
IS(a<const HashTable&>().probe(a<std::uint64_t>(), a<int>()), Remembered);
IS(a<HashTable&>().store(a<std::uint64_t>(), a<int>(), a<const Remembered&>()), void);

// engine/search/history.hpp
IS(Tally::kLimit, const int);
IS(a<const Tally&>().value(), int);
IS(a<Tally&>().reward(a<int>()), void);

// engine/search/move_judge.hpp

// engine/search/move_picker.hpp

// engine/search/parameters.hpp
Fields<&SearchParameters::aspiration_window, &SearchParameters::reverse_futility_depth, &SearchParameters::reverse_futility_margin, &SearchParameters::razor_depth, &SearchParameters::razor_margin, &SearchParameters::null_move_depth, &SearchParameters::null_move_reduction, &SearchParameters::null_move_eval_divisor, &SearchParameters::unhashed_reduction_depth, &SearchParameters::hindsight_margin, &SearchParameters::hindsight_reduction, &SearchParameters::late_move_base, &SearchParameters::late_move_factor, &SearchParameters::futility_depth, &SearchParameters::futility_base, &SearchParameters::futility_margin, &SearchParameters::history_pruning_depth, &SearchParameters::history_pruning_margin, &SearchParameters::quiet_exchange_margin, &SearchParameters::noisy_exchange_margin, &SearchParameters::singular_depth, &SearchParameters::singular_margin, &SearchParameters::double_extension_margin, &SearchParameters::check_extension_depth, &SearchParameters::reduction_depth, &SearchParameters::reduction_base, &SearchParameters::reduction_factor, &SearchParameters::reduction_noisy, &SearchParameters::reduction_pv, &SearchParameters::reduction_cut_node, &SearchParameters::reduction_not_improving, &SearchParameters::reduction_check, &SearchParameters::reduction_hash_noisy, &SearchParameters::reduction_cutoffs, &SearchParameters::reduction_doubt, &SearchParameters::reduction_history_divisor, &SearchParameters::history_bonus, &SearchParameters::history_malus, &SearchParameters::history_bonus_limit, &SearchParameters::surprise_bonus, &SearchParameters::threat_order_bonus, &SearchParameters::threat_order_factor, &SearchParameters::attack_order_bonus, &SearchParameters::check_order_bonus, &SearchParameters::correction_weight, &SearchParameters::quiescence_margin>::make<SearchParameters, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int, int>();
Fields<&SearchParameter::name, &SearchParameter::member, &SearchParameter::lowest, &SearchParameter::highest, &SearchParameter::step>::make<SearchParameter, std::string_view, int SearchParameters::*, int, int, int>();
IS(search_parameters(), std::span<const SearchParameter>);
IS(find_search_parameter(a<std::string_view>()), const SearchParameter*);

// engine/search/score.hpp
IS(kMaxPly, const int);
IS(kWin, const int);
IS(kInfinity, const int);
IS(kNoScore, const int);
IS(kLargestEvaluation, const int);
IS(is_win(a<int>()), bool);
IS(is_loss(a<int>()), bool);
IS(is_decisive(a<int>()), bool);

// engine/search/searcher.hpp
static_assert(std::is_same_v<Milliseconds, std::chrono::duration<double, std::milli>>);
Fields<&ClockState::remaining, &ClockState::increment, &ClockState::moves_to_go>::make<ClockState, Milliseconds, Milliseconds, int>();
Fields<&SearchLimits::nodes, &SearchLimits::depth, &SearchLimits::move_time, &SearchLimits::clock>::make<SearchLimits, std::optional<std::uint64_t>, std::optional<int>, std::optional<Milliseconds>, std::optional<ClockState>>();
IS(a<SearchSignals&>().stop, std::atomic<bool>);
IS(a<SearchSignals&>().pondering, std::atomic<bool>);
(void)SearchSignals{true, true};
Fields<&SearchLine::score, &SearchLine::moves>::make<SearchLine, int, std::vector<Move>>();
Fields<&SearchReport::lines, &SearchReport::depth, &SearchReport::nodes, &SearchReport::elapsed>::make<SearchReport, std::vector<SearchLine>, int, std::uint64_t, Milliseconds>();
IS(a<const SearchReport&>().best_move(), Move);
IS(a<const SearchReport&>().score(), int);
Fields<&SearchRequest::limits, &SearchRequest::lines, &SearchRequest::only_moves, &SearchRequest::noise, &SearchRequest::noise_seed, &SearchRequest::signals, &SearchRequest::on_iteration>::make<SearchRequest, SearchLimits, int, std::vector<Move>, int, std::uint64_t, const SearchSignals*, std::function<void (const SearchReport&)>>();
IS(Searcher::create(a<const Weights&>(), a<std::size_t>(), a<const SearchParameters&>()), std::unique_ptr<Searcher>);
IS(Searcher::create(a<const Weights&>(), a<std::size_t>()), std::unique_ptr<Searcher>);
exact<void (Searcher::*)()>(&Searcher::clear);
exact<SearchReport (Searcher::*)(const Game&, const SearchRequest&)>(&Searcher::search);
IS(kMostHashMegabytes, const int);
IS(hash_bytes_for(a<std::uint64_t>()), std::size_t);

// engine/search/threats.hpp

// engine/search/tree.hpp
Fields<&RootMove::move, &RootMove::bonus, &RootMove::line, &RootMove::nodes>::make<RootMove, Move, int, SearchLine, std::uint64_t>();
static_assert(numbered<NodeKind>({NodeKind::Pv, NodeKind::Cut, NodeKind::All}));

// engine/shipped.hpp
Fields<&ShippedFile::path, &ShippedFile::text>::make<ShippedFile, std::string_view, std::string_view>();
IS(shipped_files(), std::span<const ShippedFile>);

// engine/types.hpp
IS(kMaxFiles, const int);
IS(kMaxRanks, const int);
IS(kMaxSquares, const int);
IS(kMaxPieceTypes, const int);
static_assert(numbered<Color>({Color::White, Color::Black}));
static_assert(!kColors.empty());
IS(operator!(a<Color>()), Color);
IS(sign(a<Color>()), int);
IS(name_of(a<Color>()), const char*);
enumerators<PieceType>({PieceType::None});
enumerators<Piece>({Piece::None});
enumerators<Square>({Square::None});
IS(make_piece(a<Color>(), a<PieceType>()), Piece);
IS(type_of(a<Piece>()), PieceType);
IS(color_of(a<Piece>()), Color);
IS(operator+(a<Square>(), a<int>()), Square);
IS(operator-(a<Square>(), a<int>()), Square);
Fields<&Coord::file, &Coord::rank>::make<Coord, int, int>();
IS(a<const Coord&>().cell(), int);
IS(a<const Coord&>().file_letter(), char);
IS(a<const Coord&>().name(), std::string);
IS(a<const Coord&>() == a<const Coord&>(), bool);

// engine/uci/commands.hpp
static_assert(std::is_same_v<uci::Words, std::span<const std::string_view>>);
IS(uci::parse_position(a<const VariantPtr&>(), a<uci::Words>()), Game);
Fields<&uci::Go::limits, &uci::Go::only_moves, &uci::Go::perft, &uci::Go::ponder, &uci::Go::infinite>::make<uci::Go, SearchLimits, std::vector<Move>, std::optional<int>, bool, bool>();
IS(uci::parse_go(a<const Game&>(), a<uci::Words>(), a<Milliseconds>()), uci::Go);
Fields<&uci::SetOption::name, &uci::SetOption::value>::make<uci::SetOption, std::string, std::string>();
IS(uci::parse_setoption(a<std::string_view>()), uci::SetOption);
IS(uci::info_lines(a<const Game&>(), a<const SearchReport&>()), std::string);
IS(uci::bestmove_line(a<const Game&>(), a<const SearchReport&>()), std::string);
IS(uci::perft_lines(a<const Game&>(), a<int>()), std::string);

// engine/uci/uci.hpp
IS(run_uci(a<Catalogue>(), a<const VariantPtr&>(), a<std::istream&>(), a<std::ostream&>()), void);

// engine/variant/betza.hpp
static_assert(numbered<Way>({Way::Free, Way::Lame, Way::Hop, Way::Grasshop, Way::BentLeft, Way::BentRight}));
Fields<&Step::files, &Step::ranks, &Step::range, &Step::way>::make<Step, int, int, int, Way>();
IS(Step::kUnlimited, const int);
IS(a<const Step&>().slides(), bool);
IS(a<const Step&>().is_bent(), bool);
IS(a<const Step&>().is_to_neighbour(), bool);
IS(a<const Step&>().is_plain(), bool);
IS(a<const Step&>().mirrored(), Step);
IS(a<const Step&>().after_bend(), Step);
IS(a<const Step&>() == a<const Step&>(), bool);
Fields<&Movement::quiet, &Movement::captures, &Movement::initial>::make<Movement, std::vector<Step>, std::vector<Step>, std::vector<Step>>();
IS(a<const Movement&>().has(a<bool (*)(Step)>()), bool);
IS(a<const Movement&>() == a<const Movement&>(), bool);
IS(parse_betza(a<std::string_view>()), Movement);

// engine/variant/catalogue.hpp
makes<Catalogue>();
IS(a<Catalogue&>().add(a<std::string_view>(), a<const std::string&>()), std::vector<std::string>);
IS(a<Catalogue&>().add_file(a<const Path&>()), std::vector<std::string>);
IS(a<const Catalogue&>().names(), std::vector<std::string>);
IS(a<const Catalogue&>().find(a<std::string_view>()), VariantPtr);
IS(a<const Catalogue&>().find_name_or_file(a<const std::string&>()), VariantPtr);
IS(Catalogue::is_like_a_path(a<const std::string&>()), bool);
IS(a<const Catalogue&>().sections(), const std::vector<IniSection>&);
IS(a<const Catalogue&>().section_named(a<std::string_view>()), std::optional<std::size_t>);
IS(a<const Catalogue&>().parent_of(a<std::size_t>()), std::optional<std::size_t>);
IS(a<const Catalogue&>().variant_of(a<std::size_t>()), VariantPtr);
IS(variant_from_text(a<std::string_view>(), a<const std::string&>()), VariantPtr);
IS(variant_from_text(a<std::string_view>()), VariantPtr);

// engine/variant/definition.hpp
IS(check_option_key(a<const std::string&>()), void);
IS(check_entry(a<const IniEntry&>()), void);
IS(proper_key(a<const std::string&>()), std::optional<std::string>);
IS(apply_section(a<Rules>(), a<const IniSection&>()), Rules);
IS(definition_text(a<const Rules&>()), std::string);
IS(rules_hash(a<const Rules&>()), std::string);

// engine/variant/description.hpp
static_assert(numbered<Access>({Access::None, Access::Hop, Access::Initial, Access::Move, Access::Capture, Access::MoveOrCapture}));
IS(move_diagram(a<const Movement&>(), a<int>()), std::vector<std::vector<Access>>);
IS(diagram_radius(a<const Rules&>()), int);
IS(piece_notes(a<const Rules&>(), a<PieceType>()), std::vector<std::string>);
IS(rule_sentences(a<const Rules&>()), std::vector<std::string>);

// engine/variant/ini.hpp
Fields<&IniEntry::key, &IniEntry::value, &IniEntry::line>::make<IniEntry, std::string, std::string, int>();
Fields<&IniSection::name, &IniSection::parent, &IniSection::source, &IniSection::line, &IniSection::entries, &IniSection::fault>::make<IniSection, std::string, std::string, std::string, int, std::vector<IniEntry>, std::string>();
IS(a<const IniSection&>().place(a<int>()), std::string);
IS(kLargestIniBytes, const std::size_t);
IS(parse_ini(a<std::string_view>(), a<const std::string&>()), std::vector<IniSection>);

// engine/variant/option_table.hpp
static_assert(std::is_same_v<OptionTable::InUse, std::function<bool (const Rules&)>>);
IS(a<OptionTable&>().begin_general(), void);
IS(a<OptionTable&>().add(a<Option>()), void);
IS(a<OptionTable&>().flag(a<const std::string&>(), a<const Field<bool>&>()), void);
IS(a<OptionTable&>().number(a<const std::string&>(), a<const Field<int>&>(), a<int>(), a<int>()), void);
IS(a<OptionTable&>().file(a<const std::string&>(), a<const Field<int>&>()), void);
IS(a<OptionTable&>().fate(a<const std::string&>(), a<const Field<Fate>&>()), void);
IS(a<OptionTable&>().pieces(a<const std::string&>(), a<const Field<PieceKeys>&>()), void);
IS(a<OptionTable&>().regions(a<const std::string&>(), a<const Field<ByColor<Region>>&>()), void);
IS(a<OptionTable&>().piece_sets(a<const std::string&>(), a<const Field<ByColor<PieceKeys>>&>(), a<const OptionTable::InUse&>()), void);
IS(a<OptionTable&>().piece_sets(a<const std::string&>(), a<const Field<ByColor<PieceKeys>>&>()), void);
IS(a<OptionTable&>().shorthand(a<const std::string&>(), a<const std::vector<std::string>&>()), void);
IS(a<OptionTable&>().take(), std::vector<Option>);
IS(OptionTable::defaults(), const Rules&);
IS(add_plain_options(a<OptionTable&>()), void);
IS(add_general_options(a<OptionTable&>()), void);

// engine/variant/option_values.hpp
IS(option_values::read_flag(a<std::string_view>()), bool);
IS(option_values::read_file(a<std::string_view>()), int);
IS(option_values::read_fate(a<std::string_view>()), Fate);
IS(option_values::write_fate(a<Fate>()), std::string);
IS(option_values::read_region(a<std::string_view>()), Region);
IS(option_values::write_region(a<const Rules&>(), a<const Region&>()), std::string);
IS(option_values::read_piece(a<const Rules&>(), a<std::string_view>()), PieceType);
IS(option_values::read_pieces(a<const Rules&>(), a<std::string_view>()), PieceKeys);
IS(option_values::write_pieces(a<const Rules&>(), a<const PieceKeys&>()), std::string);
IS(option_values::read_piece_pairs(a<const Rules&>(), a<std::string_view>()), std::vector<std::pair<PieceType, std::string_view>>);

// engine/variant/options.hpp
Fields<&Option::key, &Option::read, &Option::write, &Option::is_hashed, &Option::is_general>::make<Option, std::string, std::function<void (Rules&, std::string_view)>, std::function<std::string (const Rules&)>, bool, bool>();
IS(supported_options(), const std::vector<Option>&);
IS(unsupported_options(), const std::vector<std::string>&);
IS(mobility_option(a<Color>(), a<const std::string&>()), std::string);
IS(is_plain(a<const Rules&>()), bool);

// engine/variant/piece_options.hpp
IS(piece_option_keys(), std::vector<std::string>);
IS(define_piece(a<Rules&>(), a<const std::string&>(), a<std::string_view>()), void);
IS(free_letter(a<const Rules&>(), a<std::string_view>()), char);
IS(free_custom_key(a<const Rules&>()), std::string);
IS(piece_option_value(a<const PieceRule&>()), std::string);

// engine/variant/review.hpp
Fields<&Review::name, &Review::errors, &Review::warnings>::make<Review, std::string, std::vector<std::string>, std::vector<std::string>>();
IS(review_section(a<const Catalogue&>(), a<std::size_t>()), Review);

// engine/variant/rules.hpp
static_assert(std::is_same_v<Region, std::bitset<kMaxSquares>>);
IS(whole_rank(a<int>()), Region);
static_assert(std::is_same_v<PieceKeys, std::set<std::string>>);
IS(kAnyPiece, const char*const);
Fields<&PieceRule::key, &PieceRule::letter, &PieceRule::name, &PieceRule::betza, &PieceRule::movement>::make<PieceRule, std::string, char, std::string, std::string, Movement>();
IS(a<const PieceRule&>().is_king(), bool);
IS(a<const PieceRule&>().is_chess_pawn(), bool);
IS(a<const PieceRule&>().names_en_passant(), bool);
IS(a<const PieceRule&>().is_in(a<const PieceKeys&>()), bool);
static_assert(numbered<Fate>({Fate::Draw, Fate::Loss, Fate::Win}));
IS(opposite(a<Fate>()), Fate);
IS(for_both(a<const char*>()), ByColor<PieceKeys>);
Fields<&DropRules::allowed, &DropRules::captures_to_hand, &DropRules::keep_promotion, &DropRules::either_face, &DropRules::may_check, &DropRules::pawn_on_first_rank, &DropRules::pawn_in_promotion_region, &DropRules::pawn_mate_loses, &DropRules::region, &DropRules::limited_by_file, &DropRules::most_on_file>::make<DropRules, bool, bool, bool, bool, bool, bool, bool, bool, ByColor<Region>, PieceKeys, int>();
IS(a<const DropRules&>().demotes_captures(), bool);
Fields<&ExtinctionRules::fate, &ExtinctionRules::pieces, &ExtinctionRules::count, &ExtinctionRules::opponent_count, &ExtinctionRules::claim, &ExtinctionRules::pseudo_royal, &ExtinctionRules::duple_check>::make<ExtinctionRules, std::optional<Fate>, PieceKeys, int, int, bool, bool, bool>();
Fields<&FlagRules::pieces, &FlagRules::region, &FlagRules::count, &FlagRules::full_region_wins, &FlagRules::allows_reply, &FlagRules::must_be_safe>::make<FlagRules, ByColor<PieceKeys>, ByColor<Region>, int, bool, bool, bool>();
IS(a<const FlagRules&>().exists(), bool);
Fields<&RepetitionRules::fate, &RepetitionRules::fate_is_whites, &RepetitionRules::perpetual_check_loses, &RepetitionRules::forbids_chasing>::make<RepetitionRules, Fate, bool, bool, bool>();
Fields<&Rules::name, &Rules::files, &Rules::ranks, &Rules::pieces, &Rules::start_fen, &Rules::promotion_region, &Rules::promotion_choices, &Rules::promoting_pawns, &Rules::promotion_limits, &Rules::promoted_forms, &Rules::pawn_must_promote, &Rules::piece_must_promote, &Rules::promotes_by_capture, &Rules::demotion, &Rules::immobility_illegal, &Rules::mobility_regions, &Rules::soldier_rank, &Rules::double_step, &Rules::double_step_region, &Rules::triple_step_region, &Rules::en_passant_region, &Rules::en_passant_takers, &Rules::castling, &Rules::kingside_file, &Rules::queenside_file, &Rules::castling_partners, &Rules::castling_kings, &Rules::castling_rank, &Rules::castling_king_file, &Rules::kingside_partner_file, &Rules::queenside_partner_file, &Rules::opposite_castling, &Rules::chess960, &Rules::drops, &Rules::checking, &Rules::must_capture, &Rules::flying_general, &Rules::checkmate, &Rules::stalemate_by_count, &Rules::check_counting, &Rules::extinction, &Rules::flag, &Rules::repetition, &Rules::stalemate, &Rules::progress_pieces, &Rules::move_limit, &Rules::repetition_limit, &Rules::assumed, &Rules::lineage, &Rules::doubts>::make<Rules, std::string, int, int, std::vector<PieceRule>, std::string, ByColor<Region>, ByColor<PieceKeys>, ByColor<PieceKeys>, std::map<std::string, int>, std::map<std::string, std::string>, bool, bool, bool, bool, bool, ByColor<std::map<std::string, Region>>, int, bool, ByColor<Region>, ByColor<Region>, ByColor<Region>, ByColor<PieceKeys>, bool, int, int, ByColor<PieceKeys>, ByColor<PieceKeys>, int, int, int, int, bool, bool, DropRules, bool, bool, bool, Fate, bool, bool, ExtinctionRules, FlagRules, RepetitionRules, Fate, ByColor<PieceKeys>, int, int, std::vector<std::string>, std::vector<std::string>, std::vector<std::string>>();
IS(a<const Rules&>().piece(a<PieceType>()), const PieceRule&);
IS(a<const Rules&>().types(), std::vector<PieceType>);
IS(a<const Rules&>().types_in(a<const PieceKeys&>()), std::vector<PieceType>);
IS(a<const Rules&>().type_with_letter(a<char>()), std::optional<PieceType>);
IS(a<const Rules&>().type_with_key(a<std::string_view>()), std::optional<PieceType>);
IS(a<const Rules&>().promoted_form(a<PieceType>()), std::optional<PieceType>);
IS(a<const Rules&>().promotes_by_choice(a<Color>(), a<PieceType>()), bool);
IS(a<const Rules&>().takes_en_passant(a<Color>(), a<PieceType>()), bool);
IS(a<const Rules&>().has_role(a<const PieceRule&>()), bool);
IS(a<const Rules&>().is_royal(a<PieceType>()), bool);
IS(a<const Rules&>().rewards_material(), bool);
IS(a<const Rules&>().mobility_region(a<Color>(), a<PieceType>()), Region);
IS(a<const Rules&>().foot_type(), std::optional<PieceType>);
IS(a<const Rules&>().squares(), std::vector<Coord>);
IS(a<const Rules&>().contains(a<Coord>()), bool);
IS(a<const Rules&>().back_rank(a<Color>()), int);
IS(a<const Rules&>().castling_rank_of(a<Color>()), int);
IS(Rules::gate(a<Coord>(), a<Step>(), a<Color>()), std::vector<Coord>);
IS(a<const Rules&>().path(a<Coord>(), a<Step>(), a<Color>()), std::vector<Coord>);
IS(parse_coord(a<std::string_view>()), std::optional<Coord>);
IS(take_coord(a<const Rules&>(), a<std::string_view&>()), std::optional<Coord>);

// engine/variant/variant.hpp
static_assert(sizeof(Variant::AnyTables) > 0);
makes<Variant, Rules>();
IS(a<const Variant&>().rules(), const Rules&);
IS(a<const Variant&>().name(), const std::string&);
IS(a<const Variant&>().hash(), const std::string&);
IS(a<const Variant&>().tables(), const Variant::AnyTables&);
static_assert(std::is_same_v<VariantPtr, std::shared_ptr<const Variant>>);

// engine/variant/worth.hpp
IS(expected_reach(a<const Rules&>(), a<const Movement&>(), a<Coord>()), int);
IS(mean_reach(a<const Rules&>(), a<const Movement&>()), int);
IS(keeps_color(a<const Movement&>()), bool);
IS(rough_worth(a<const Rules&>(), a<const Movement&>()), int);

// engine/version.hpp
IS(version(), std::string_view);
IS(bench_signature(), std::uint64_t);
IS(this_engine(), std::string);

// selfplay/adjudicator.hpp
IS(Adjudicator::kWinScore, const int);
IS(Adjudicator::kWinPlies, const int);
IS(Adjudicator::kDrawScore, const int);
IS(Adjudicator::kDrawPlies, const int);
IS(Adjudicator::kDrawFromPly, const int);
IS(Adjudicator::kAuditEvery, const std::uint64_t);
IS(a<Adjudicator&>().observe(a<const Game&>(), a<std::optional<int>>()), std::optional<Result>);

// selfplay/arrays.hpp
makes<ArrayMaker, VariantPtr>();
IS(a<const ArrayMaker&>().uneven(a<const Surplus&>(), a<Stage>(), a<Random&>()), std::optional<ByColor<std::string>>);
IS(a<const ArrayMaker&>().even(a<const Surplus&>(), a<Random&>()), std::optional<std::string>);
IS(a<const ArrayMaker&>().can_make(a<const Surplus&>(), a<Stage>()), bool);

// selfplay/child_process.hpp
static_assert(std::is_same_v<Deadline, std::chrono::steady_clock::time_point>);
static_assert(numbered<ChildProcess::Fault>({ChildProcess::Fault::Ended, ChildProcess::Fault::Late}));
Fields<&ChildProcess::Failure::fault>::of<ChildProcess::Failure, ChildProcess::Fault>();
converts<ChildProcess::Failure*, std::runtime_error*>();
makes<ChildProcess::Failure, ChildProcess::Fault, const std::string&>();
makes<ChildProcess, const std::string&, const Monitor&>();
IS(a<ChildProcess&>().write_line(a<std::string>(), a<Deadline>()), void);
IS(a<ChildProcess&>().read_line(a<Deadline>()), std::string);
IS(find_program(a<const std::string&>()), std::optional<Path>);

// selfplay/epd.hpp
Fields<&PositionLine::fen, &PositionLine::rest, &PositionLine::has_counters>::of<PositionLine, std::string, std::string_view, bool>();
makes<PositionLine, std::string_view>();
IS(a<const PositionLine&>().result(), double);
IS(score_of_result(a<std::string_view>()), std::optional<double>);
IS(epd_fields(a<const Game&>()), std::string);
IS(epd_score(a<int>()), std::string);

// selfplay/export.hpp
Fields<&ExportOptions::quiet_only, &ExportOptions::unique, &ExportOptions::sample, &ExportOptions::seed>::make<ExportOptions, bool, bool, std::optional<std::uint64_t>, std::uint64_t>();
Fields<&ExportTotals::count, &ExportTotals::unit>::make<ExportTotals, std::uint64_t, std::string_view>();
IS(export_logs(a<std::span<const Path>>(), a<const Path&>(), a<const ExportOptions&>(), a<Monitor&>()), ExportTotals);

// selfplay/game_files.hpp
static_assert(numbered<FileKind>({FileKind::Ours, FileKind::Pgn, FileKind::Positions}));
IS(kind_of_file(a<const Path&>()), FileKind);
IS(files_by_kind(a<std::span<const Path>>()), std::map<FileKind, std::vector<Path>>);
makes<SharedRules, VariantPtr, const Catalogue&>();
IS(a<const SharedRules&>().variant(), const VariantPtr&);
IS(a<SharedRules&>().of_log(a<const LoggedGame&>()), const VariantPtr&);
IS(a<SharedRules&>().of_tag(a<const std::string&>()), const VariantPtr&);
IS(read_pgn_evidence(a<const Path&>(), a<SharedRules&>(), a<Monitor&>(), a<const std::function<void (const PgnGame&, double)>&>()), void);

// selfplay/game_record.hpp
Fields<&Ply::fen, &Ply::move, &Ply::score>::make<Ply, std::string, std::string, std::optional<int>>();
Fields<&GameRecord::index, &GameRecord::pair, &GameRecord::white, &GameRecord::result, &GameRecord::termination, &GameRecord::forfeit_cause, &GameRecord::start_fen, &GameRecord::stage, &GameRecord::overruled_call, &GameRecord::plies>::make<GameRecord, std::uint64_t, std::uint64_t, int, Result, std::string, std::string, std::string, std::optional<Stage>, std::optional<Result>, std::vector<Ply>>();
IS(a<const GameRecord&>().adjudicated(), bool);
IS(a<const GameRecord&>().forfeited(), bool);
IS(a<const GameRecord&>().moves_hash(), std::uint64_t);
IS(a<const GameRecord&>().half_points_of_first_player(), int);
IS(to_line(a<const GameRecord&>()), std::string);
IS(game_from_json(a<const Json&>()), GameRecord);

// selfplay/imbalance.hpp
static_assert(std::is_same_v<Surplus, std::vector<int>>);
IS(surplus_in(a<const Rules&>(), a<const Setup&>()), Surplus);
IS(reversed(a<Surplus>()), Surplus);
IS(valued_types(a<const Rules&>()), std::vector<PieceType>);
IS(men_in_array(a<const Rules&>(), a<PieceType>()), int);
IS(infantry_of(a<const Rules&>()), std::optional<PieceType>);
IS(parse_piece(a<const Rules&>(), a<std::string_view>()), PieceType);
IS(parse_trade(a<const Rules&>(), a<std::string_view>()), Surplus);
IS(trade_text(a<const Rules&>(), a<const Surplus&>()), std::string);
Fields<&Trial::trade, &Trial::stage, &Trial::share>::make<Trial, std::string, Stage, int>();
IS(trial_of_pair(a<std::span<const Trial>>(), a<std::uint64_t>()), std::size_t);
IS(to_json(a<std::span<const Trial>>()), Json);
IS(trials_from_json(a<const Rules&>(), a<const Json&>()), std::vector<Trial>);
IS(stage_field(a<const Json&>(), a<const std::string&>()), Stage);

// selfplay/in_order.hpp

// selfplay/line_stream.hpp
IS(compress_line(a<std::string_view>()), std::string);
makes<LineStream, const Path&>();
IS(a<LineStream&>().next(), std::optional<std::string_view>);
IS(a<const LineStream&>().compressed(), bool);
IS(a<const LineStream&>().line_number(), std::uint64_t);
IS(a<const LineStream&>().tail(), std::string_view);
IS(a<const LineStream&>().ends_inside_frame(), bool);
IS(a<const LineStream&>().size_without_tail(), std::optional<std::uint64_t>);

// selfplay/log_reader.hpp
static_assert(std::is_same_v<RunPtr, std::shared_ptr<const LoggedRun>>);
static_assert(numbered<LogReader::Tail>({LogReader::Tail::Clean, LogReader::Tail::Unterminated, LogReader::Tail::Torn}));
makes<LogReader, const Path&>();
IS(a<LogReader&>().next(), std::optional<GameRecord>);
IS(a<const LogReader&>().runs(), const std::vector<RunPtr>&);
IS(a<const LogReader&>().lines(), const LineStream&);
IS(a<const LogReader&>().place(), std::string);
IS(a<const LogReader&>().tail(), LogReader::Tail);
Fields<&LoggedGame::run, &LoggedGame::record, &LoggedGame::moves>::of<LoggedGame, RunPtr, GameRecord, std::vector<Move>>();
makes<LoggedGame, RunPtr, GameRecord>();
IS(a<const LoggedGame&>().group(), std::uint64_t);
IS(a<const LoggedGame&>().identity(), std::uint64_t);
IS(a<const LoggedGame&>().replay(a<const std::function<void (const Game&, Move, const Ply&)>&>()), void);
IS(read_games(a<std::span<const Path>>(), a<Monitor&>(), a<const std::function<void (const LoggedGame&)>&>()), void);
IS(read_evidence(a<std::span<const Path>>(), a<Monitor&>(), a<const std::function<void (const LoggedGame&)>&>()), void);
IS(require_same_rules(a<const Variant&>(), a<const LoggedGame&>()), void);

// selfplay/log_writer.hpp
Fields<&LogTarget::path, &LogTarget::allow_other_engine>::make<LogTarget, Path, bool>();
makes<LogWriter, const LogTarget&, const RunSettings&, Monitor&, const std::function<void (const GameRecord&)>&>();
IS(a<const LogWriter&>().first_missing(), std::uint64_t);
IS(a<const LogWriter&>().encode(a<const GameRecord&>()), std::string);
IS(a<LogWriter&>().prepare_to_append(a<Monitor&>()), void);
IS(a<LogWriter&>().append(a<const std::string&>()), void);
IS(a<LogWriter&>().flush_to_disk(), void);

// selfplay/match.hpp
IS(a<MatchScore&>().add(a<const GameRecord&>()), void);
IS(a<const MatchScore&>().games(), std::uint64_t);
IS(a<const MatchScore&>().losses(), std::uint64_t);
IS(a<const MatchScore&>().draws(), std::uint64_t);
IS(a<const MatchScore&>().wins(), std::uint64_t);
IS(a<const MatchScore&>().pairs(), const std::array<std::uint64_t, 5>&);
IS(a<const MatchScore&>().forfeits(), const std::array<std::uint64_t, 2>&);
IS(a<const MatchScore&>().elo(), Finding);
Fields<&MatchOptions::sprt, &MatchOptions::pgn>::make<MatchOptions, std::optional<Sprt>, std::optional<Path>>();
IS(play_match(a<const RunSettings&>(), a<RunOrder>(), a<Monitor&>(), a<const MatchOptions&>()), MatchScore);
IS(play_match(a<const RunSettings&>(), a<RunOrder>(), a<Monitor&>()), MatchScore);
IS(to_json(a<const MatchScore&>()), Json);
IS(verdict(a<const Finding&>(), a<std::string_view>(), a<std::string_view>()), std::string);

// selfplay/opening_files.hpp
IS(read_openings(a<const VariantPtr&>(), a<const Path&>(), a<std::optional<std::size_t>>()), std::vector<Opening>);
IS(read_openings(a<const VariantPtr&>(), a<const Path&>()), std::vector<Opening>);

// selfplay/openings.hpp
Fields<&Opening::fen, &Opening::moves>::make<Opening, std::string, std::string>();
IS(a<const Opening&>().game(a<const VariantPtr&>()), Game);
IS(opening_of(a<const Game&>()), Opening);
IS(openings_hash(a<std::span<const Opening>>()), std::string);
IS(refuse_if_over(a<const Game&>()), void);
Fields<&OpeningPolicy::stream, &OpeningPolicy::kind, &OpeningPolicy::plies, &OpeningPolicy::margin, &OpeningPolicy::starts, &OpeningPolicy::draws_starts, &OpeningPolicy::trials>::make<OpeningPolicy, std::string, OpeningPolicy::Kind, int, int, std::vector<Opening>, bool, std::vector<Trial>>();
static_assert(numbered<OpeningPolicy::Kind>({OpeningPolicy::Kind::Random, OpeningPolicy::Kind::NearBest}));
IS(a<const OpeningPolicy&>().count(), std::optional<std::uint64_t>);
IS(a<const OpeningPolicy&>().pair_of(a<std::uint64_t>()), std::uint64_t);
IS(a<const OpeningPolicy&>().trial_of(a<std::uint64_t>()), const Trial&);
IS(to_json(a<const OpeningPolicy&>()), Json);
makes<OpeningMaker, const OpeningPolicy&, const Weights&, std::uint64_t, std::uint64_t>();
IS(a<OpeningMaker&>().make(a<std::uint64_t>()), Game);

// selfplay/pgn.hpp
IS(a<PgnTags&>().event, std::string);
IS(a<PgnTags&>().round, std::string);
IS(a<PgnTags&>().white, std::string);
IS(a<PgnTags&>().black, std::string);
IS(a<PgnTags&>().result, std::string_view);
IS(a<PgnTags&>().termination, std::string_view);
IS(a<PgnTags&>().start, const Game&);
(void)PgnTags{a<std::string>(), a<std::string>(), a<std::string>(), a<std::string>(), a<std::string_view>(), a<std::string_view>(), a<const Game&>()};
IS(pgn_text(a<const PgnTags&>(), a<std::vector<std::string>>()), std::string);
IS(to_pgn(a<const LoggedGame&>()), std::string);
IS(score_text(a<int>()), std::string);

// selfplay/pgn_reader.hpp
Fields<&PgnGame::tags, &PgnGame::game, &PgnGame::score, &PgnGame::variations>::make<PgnGame, std::map<std::string, std::string>, Game, std::optional<double>, std::vector<std::vector<Move>>>();
static_assert(numbered<Variations>({Variations::Skip, Variations::Read}));
static_assert(std::is_same_v<VariantOfTag, std::function<VariantPtr (const std::string&)>>);
IS(read_pgn(a<const Path&>(), a<const VariantOfTag&>(), a<const std::function<void (const PgnGame&)>&>(), a<Variations>()), void);
IS(read_pgn(a<const Path&>(), a<const VariantOfTag&>(), a<const std::function<void (const PgnGame&)>&>()), void);

// selfplay/player.hpp
Fields<&Pace::nodes, &Pace::move_time, &Pace::base, &Pace::increment, &Pace::patience>::make<Pace, std::uint64_t, Milliseconds, Milliseconds, Milliseconds, Milliseconds>();
IS(a<const Pace&>().has_clock(), bool);
IS(a<const Pace&>().text(), std::string);
Fields<&Decision::move, &Decision::score>::make<Decision, Move, std::optional<int>>();
Fields<&Forfeit::termination>::of<Forfeit, std::string_view>();
converts<Forfeit*, std::runtime_error*>();
makes<Forfeit, std::string_view, const std::string&>();
IS(kCrashed, const std::string_view);
IS(kTimedOut, const std::string_view);
IS(kMovedIllegally, const std::string_view);
exact<void (Player::*)()>(&Player::check);
exact<void (Player::*)()>(&Player::start_game);
exact<Decision (Player::*)(const Game&, const ByColor<Milliseconds>&)>(&Player::decide);
IS(make_player(a<const PlayerSpec&>(), a<const VariantPtr&>(), a<const Pace&>(), a<const Monitor&>()), std::unique_ptr<Player>);

// selfplay/player_spec.hpp
Fields<&BuiltinEngine::weights, &BuiltinEngine::parameters, &BuiltinEngine::hash_megabytes, &BuiltinEngine::book>::make<BuiltinEngine, Weights, SearchParameters, int, BookPtr>();
Fields<&OutsideEngine::command, &OutsideEngine::variant, &OutsideEngine::options>::make<OutsideEngine, std::string, std::string, std::vector<std::pair<std::string, std::string>>>();
Fields<&PlayerSpec::name, &PlayerSpec::engine>::make<PlayerSpec, std::string, std::variant<BuiltinEngine, OutsideEngine>>();
IS(a<PlayerSpec&>().set_option(a<std::string_view>(), a<std::string_view>()), void);
IS(a<const PlayerSpec&>().weights(), const Weights*);
IS(builtin_player(a<std::string>(), a<const Weights&>()), PlayerSpec);
IS(parse_player_spec(a<const VariantPtr&>(), a<const std::string&>()), PlayerSpec);
IS(to_json(a<const PlayerSpec&>()), Json);

// selfplay/quiet.hpp
IS(is_calm(a<const Game&>(), a<Move>()), bool);
IS(is_settled(a<const Game&>(), a<Move>(), a<const Ply&>()), bool);
IS(is_quiet(a<const Game&>(), a<Move>(), a<const Ply&>()), bool);

// selfplay/referee.hpp
makes<Referee, const RunSettings&, const Monitor&>();
IS(a<Referee&>().check_players(), void);
IS(a<Referee&>().play(a<std::uint64_t>()), GameRecord);
IS(a<const Referee&>().search_time(), Milliseconds);

// selfplay/run.hpp
IS(kLogFormat, const int);
IS(kDefaultSeed, const std::uint64_t);
IS(kDefaultNodes, const std::uint64_t);
IS(kMostGames, const std::uint64_t);
IS(kMostNodes, const std::uint64_t);
IS(kMostPlies, const int);
static_assert(numbered<Purpose>({Purpose::Tuning, Purpose::Values, Purpose::Imbalance, Purpose::Balance, Purpose::Match}));
Fields<&RunSettings::variant, &RunSettings::players, &RunSettings::seed, &RunSettings::pace, &RunSettings::openings, &RunSettings::adjudicate>::of<RunSettings, VariantPtr, std::vector<PlayerSpec>, std::uint64_t, Pace, OpeningPolicy, bool>();
makes<RunSettings, Purpose, VariantPtr, std::vector<PlayerSpec>>();
IS(a<const RunSettings&>().is_match(), bool);
IS(run_record(a<const RunSettings&>()), Json);
Fields<&LoggedRun::variant, &LoggedRun::hash, &LoggedRun::kind_hash, &LoggedRun::engine, &LoggedRun::pace, &LoggedRun::player_names, &LoggedRun::from_true_array, &LoggedRun::random_openings, &LoggedRun::adjudicates, &LoggedRun::has_outside_engine, &LoggedRun::opening_stream>::of<LoggedRun, VariantPtr, std::string, std::string, std::string, Pace, std::vector<std::string>, bool, bool, bool, bool, std::optional<std::uint64_t>>();
makes<LoggedRun, const Json&>();
IS(a<const LoggedRun&>().difference_from(a<const LoggedRun&>()), std::optional<std::string>);
IS(a<const LoggedRun&>().self_play_weights(), std::optional<Weights>);

// selfplay/runner.hpp
Fields<&RunOrder::games, &RunOrder::log, &RunOrder::task, &RunOrder::enough>::make<RunOrder, std::uint64_t, std::optional<LogTarget>, std::string, std::function<bool ()>>();
Fields<&RunTotals::stored, &RunTotals::played, &RunTotals::search_time>::make<RunTotals, std::uint64_t, std::uint64_t, Milliseconds>();
IS(play_run(a<const RunSettings&>(), a<const RunOrder&>(), a<Monitor&>(), a<const std::function<void (const GameRecord&)>&>()), RunTotals);
IS(play_run(a<const RunSettings&>(), a<const RunOrder&>(), a<Monitor&>()), RunTotals);

// selfplay/shuffled_array.hpp
IS(shuffled_array(a<const VariantPtr&>(), a<Random&>()), Game);

// selfplay/stage.hpp
static_assert(numbered<Stage>({Stage::Opening, Stage::Middlegame, Stage::Ending}));
static_assert(!kStages.empty());
IS(name_of(a<Stage>()), std::string_view);
IS(stage_at(a<double>()), Stage);

// selfplay/text_lines.hpp
makes<TextLines, const Path&>();
IS(a<TextLines&>().next(), std::optional<std::string_view>);
IS(a<TextLines&>().next_initial(), std::optional<char>);
IS(a<const TextLines&>().number(), std::uint64_t);
IS(a<const TextLines&>().place(a<std::uint64_t>()), std::string);
IS(a<const TextLines&>().place(), std::string);

// selfplay/uci_player.hpp
IS(make_uci_player(a<const OutsideEngine&>(), a<const VariantPtr&>(), a<const Pace&>(), a<const Monitor&>()), std::unique_ptr<Player>);

// stats/cell.hpp
Fields<&Cell::cluster, &Cell::predictors, &Cell::count, &Cell::total, &Cell::squares>::make<Cell, std::uint64_t, std::vector<double>, double, double, double>();
IS(a<Cell&>().add(a<double>()), void);
IS(a<const Cell&>().mean(), double);
IS(logistic(a<double>()), double);

// stats/elo.hpp
static_assert(std::is_same_v<Counts, std::span<const std::uint64_t>>);
IS(elo_of_score(a<double>()), double);
IS(normalised_elo_per_deviation(a<std::size_t>()), double);
IS(estimate_normalised_elo(a<Counts>()), Finding);
IS(chance_of_superiority(a<Counts>()), std::optional<double>);
IS(estimate_elo(a<Counts>()), Finding);

// stats/estimate.hpp
Fields<&Estimate::value, &Estimate::low, &Estimate::high>::make<Estimate, double, double, double>();
IS(a<const Estimate&>().half_width(), double);
Fields<&Finding::estimate, &Finding::reason>::make<Finding, std::optional<Estimate>, std::string>();
IS(Finding::unknown(a<std::string>()), Finding);
static_assert(numbered<Evidence>({Evidence::Enough, Evidence::TooRare, Evidence::Entangled, Evidence::Unbounded}));
IS(put(a<Json&>(), a<const std::string&>(), a<const Finding&>()), void);
IS(estimate_field(a<const Json&>(), a<const std::string&>()), std::optional<Estimate>);
IS(difference(a<const Finding&>(), a<const Finding&>()), Finding);
Fields<&RatioErrors::top, &RatioErrors::shared, &RatioErrors::bottom>::make<RatioErrors, double, double, double>();
IS(fieller_ratio(a<double>(), a<double>(), a<const RatioErrors&>(), a<double>()), std::optional<Estimate>);
IS(is_clear_among(a<const Finding&>(), a<std::size_t>()), bool);
IS(kNormal975, const double);
IS(student_975(a<double>()), double);

// stats/grouped_mean.hpp
IS(a<GroupedMean&>().add(a<std::uint64_t>(), a<double>(), a<double>()), void);
IS(a<GroupedMean&>().add(a<std::uint64_t>(), a<double>()), void);
IS(a<const GroupedMean&>().mean(), Finding);
IS(a<const GroupedMean&>().share(), Finding);
IS(a<const GroupedMean&>().groups(), double);
IS(a<const GroupedMean&>().variance_of_mean(), double);
IS(share_interval(a<double>(), a<double>(), a<double>()), Estimate);
IS(wilson_interval(a<double>(), a<double>(), a<double>()), Estimate);
IS(wilson_interval(a<double>(), a<double>()), Estimate);

// stats/logistic.hpp
Fields<&Observation::predictors, &Observation::outcome, &Observation::count>::make<Observation, std::vector<double>, double, double>();
static_assert(std::is_same_v<GroupedObservations, std::map<std::uint64_t, std::vector<Observation>>>);
IS(discount_sure_outcomes(a<GroupedObservations>(), a<std::size_t>()), GroupedObservations);
IS(LogisticFit::kFewestGroups, const std::size_t);
makes<LogisticFit, GroupedObservations, std::size_t>();
IS(a<const LogisticFit&>().evidence(a<std::size_t>()), Evidence);
IS(a<const LogisticFit&>().groups_with(a<std::size_t>()), std::size_t);
IS(a<const LogisticFit&>().coefficient(a<std::size_t>()), Estimate);
IS(a<const LogisticFit&>().ratio(a<std::size_t>(), a<std::size_t>()), std::optional<Estimate>);

// stats/planning.hpp
static_assert(std::is_same_v<Numbers, std::vector<double>>);
IS(posterior_mode(a<std::span<const Cell>>(), a<const Numbers&>(), a<std::span<const Numbers>>()), Numbers);
IS(best_shares(a<std::span<const Numbers>>(), a<const Numbers&>(), a<std::span<const Numbers>>(), a<double>()), Numbers);

// stats/random_effects.hpp
Fields<&Effect::value, &Effect::pulls>::make<Effect, double, std::map<std::uint64_t, Effect::Pull>>();
Fields<&Effect::Pull::seen, &Effect::Pull::typical>::make<Effect::Pull, double, double>();
IS(a<Effect&>().add(a<const Effect&>(), a<double>()), void);
IS(a<Effect&>().add(a<const Effect&>()), void);
IS(a<const Effect&>().degrees_of_freedom(), double);
IS(a<const Effect&>().estimate(), Estimate);
IS(linear_ratio(a<const Effect&>(), a<const Effect&>()), Effect);
IS(ratio_of(a<const Effect&>(), a<const Effect&>()), std::optional<Estimate>);
IS(RandomEffectsFit::kFewestCells, const std::size_t);
IS(RandomEffectsFit::kFewestOutcomes, const double);
makes<RandomEffectsFit, const std::vector<Cell>&, std::size_t>();
IS(a<const RandomEffectsFit&>().evidence(a<std::size_t>()), Evidence);
IS(a<const RandomEffectsFit&>().effect(a<std::size_t>()), const Effect&);
IS(a<const RandomEffectsFit&>().spread(), const std::optional<Estimate>&);

// stats/replicated.hpp
Fields<&Uncertainty::variance, &Uncertainty::degrees_of_freedom>::make<Uncertainty, double, double>();
Fields<&Measured::finding, &Measured::by_group, &Measured::by_replicate>::make<Measured, Finding, Uncertainty, std::optional<Uncertainty>>();
IS(Measured::unknown(a<std::string>()), Measured);
IS(a<const Measured&>().p_value(), std::optional<double>);
IS(a<ReplicatedMean&>().add(a<std::uint64_t>(), a<std::uint64_t>(), a<double>(), a<double>()), void);
IS(a<ReplicatedMean&>().add(a<std::uint64_t>(), a<std::uint64_t>(), a<double>()), void);
IS(a<const ReplicatedMean&>().mean(), Measured);
IS(a<const ReplicatedMean&>().share(), Measured);
Fields<&Summand::factor, &Summand::measured>::make<Summand, double, const Measured*>();
IS(weighted_sum(a<std::span<const Summand>>()), Measured);
IS(holm_adjusted(a<std::span<const double>>()), std::vector<double>);

// stats/sprt.hpp
Fields<&Sprt::lower, &Sprt::upper, &Sprt::scale>::make<Sprt, double, double, Sprt::Scale>();
static_assert(numbered<Sprt::Scale>({Sprt::Scale::Normalised, Sprt::Scale::Logistic}));
static_assert(numbered<Sprt::Decision>({Sprt::Decision::Undecided, Sprt::Decision::Lower, Sprt::Decision::Upper}));
IS(Sprt::kBound, const double);
IS(a<const Sprt&>().log_likelihood_ratio(a<Counts>()), double);
IS(a<const Sprt&>().decision(a<Counts>()), Sprt::Decision);

// stats/spsa.hpp
Fields<&Spsa::Axis::start, &Spsa::Axis::lowest, &Spsa::Axis::highest, &Spsa::Axis::step>::make<Spsa::Axis, int, int, int, int>();
Fields<&Spsa::Trial::plus, &Spsa::Trial::minus>::make<Spsa::Trial, std::vector<int>, std::vector<int>>();
Fields<&Spsa::State::trials, &Spsa::State::values, &Spsa::State::drift>::make<Spsa::State, std::uint64_t, std::vector<double>, double>();
makes<Spsa, std::vector<Spsa::Axis>, std::uint64_t>();
IS(a<const Spsa&>().state(), const Spsa::State&);
IS(a<Spsa&>().restore(a<Spsa::State>()), void);
IS(a<const Spsa&>().best(), std::vector<int>);
IS(a<const Spsa&>().trial(a<std::uint64_t>()), Spsa::Trial);
IS(a<Spsa&>().learn(a<std::span<const int>>()), void);

// support/command.hpp
IS(output_of(a<std::vector<std::string>>()), std::string);
IS(shell_word(a<std::string_view>()), std::string);

// support/csv.hpp
IS(csv_text(a<std::string_view>()), std::string);

// support/error.hpp
converts<InputError*, std::runtime_error*>();
converts<Interrupted*, std::runtime_error*>();
makes<Interrupted>();

// support/files.hpp
static_assert(std::is_same_v<Path, std::filesystem::path>);
IS(File::for_reading(a<const Path&>()), File);
IS(File::for_sole_appending(a<const Path&>()), File);
IS(File::if_free(a<const Path&>()), std::optional<File>);
converts<File&&, File>();
IS(a<const File&>().path(), const Path&);
IS(a<const File&>().size(), std::uint64_t);
IS(a<File&>().read(a<std::span<char>>()), std::string_view);
IS(a<File&>().append(a<std::string_view>()), void);
IS(a<File&>().truncate(a<std::uint64_t>()), void);
IS(a<File&>().flush_to_disk(), void);
IS(read_text_file(a<const Path&>(), a<std::size_t>()), std::string);
IS(read_text_file(a<const Path&>()), std::string);
makes<AtomicFile, Path>();
IS(a<AtomicFile&>().write(a<std::string_view>()), void);
IS(a<AtomicFile&>().commit(), std::optional<Path>);
IS(a<AtomicFile&>().commit_over_earlier(), void);
makes<TemporaryFile, std::string_view>();
IS(a<const TemporaryFile&>().path(), const Path&);
IS(write_text_file(a<const Path&>(), a<std::string_view>()), std::optional<Path>);
IS(set_aside(a<const Path&>()), void);

// support/json.hpp
IS(parse_json(a<std::string_view>()), Json);
IS(compact_text(a<const Json&>()), std::string);
IS(pretty_text(a<const Json&>()), std::string);
IS(field(a<const Json&>(), a<const std::string&>()), const Json&);
IS(object_field(a<const Json&>(), a<const std::string&>()), const Json&);
IS(list_field(a<const Json&>(), a<const std::string&>()), const Json&);
IS(text_field(a<const Json&>(), a<const std::string&>()), const std::string&);
IS(whole_number(a<const Json&>(), a<std::int64_t>(), a<std::int64_t>()), std::int64_t);
IS(unsigned_number(a<const Json&>()), std::uint64_t);
IS(check_format(a<const Json&>(), a<int>()), void);

// support/json_fwd.hpp
static_assert(std::is_same_v<Json, nlohmann::ordered_json>);

// support/json_lines.hpp
makes<JsonLines, const std::string&>();
IS(a<const JsonLines&>().line_of(a<const std::string&>()), int);
IS(a<const JsonLines&>().repeated(), const std::vector<std::string>&);

// support/large_array.hpp
IS(prefetch_memory(a<const void*>()), void);

// support/monitor.hpp
exact<void (Monitor::*)(std::string_view, std::string_view, std::uint64_t, std::uint64_t)>(&Monitor::begin);
exact<void (Monitor::*)()>(&Monitor::advance);
exact<void (Monitor::*)()>(&Monitor::end);
exact<void (Monitor::*)(std::string_view)>(&Monitor::note);
exact<void (Monitor::*)(std::string_view)>(&Monitor::warn);
exact<bool (Monitor::*)() const>(&Monitor::stop_requested);
IS(a<Monitor&>().kept_backup(a<const std::optional<Path>&>()), void);
IS(a<const Monitor&>().throw_if_stopped(), void);

// support/random.hpp
IS(scramble(a<std::uint64_t>()), std::uint64_t);
IS(kGoldenRatio, const std::uint64_t);
IS(hash_pair(a<std::uint64_t>(), a<std::uint64_t>()), std::uint64_t);
IS(hash_text(a<std::string_view>()), std::uint64_t);
IS(digest(a<std::string_view>()), std::string);
makes<Random, std::uint64_t, std::uint64_t>();
makes<Random, std::uint64_t>();
IS(a<Random&>().next(), std::uint64_t);
IS(a<Random&>().below(a<std::size_t>()), std::size_t);
IS(a<Random&>().fraction(), double);

// support/text.hpp
IS(is_digit(a<char>()), bool);
IS(is_lower(a<char>()), bool);
IS(is_upper(a<char>()), bool);
IS(is_letter(a<char>()), bool);
IS(to_lower(a<char>()), char);
IS(to_upper(a<char>()), char);
IS(to_lower(a<std::string_view>()), std::string);
IS(same_ignoring_case(a<std::string_view>(), a<std::string_view>()), bool);
IS(trim(a<std::string_view>()), std::string_view);
IS(split(a<std::string_view>(), a<char>()), std::vector<std::string_view>);
IS(split_words(a<std::string_view>()), std::vector<std::string_view>);
IS(without_byte_order_mark(a<std::string_view>()), std::string_view);
IS(split_lines(a<std::string_view>()), std::vector<std::string_view>);
IS(is_utf8(a<std::string_view>()), bool);
IS(quote(a<std::string_view>()), std::string);
IS(did_you_mean(a<std::string_view>(), a<std::span<const std::string>>()), std::string);

// tuner/dataset.hpp
Fields<&Dataset::Label::group, &Dataset::Label::phase, &Dataset::Label::result, &Dataset::Label::searched>::make<Dataset::Label, std::uint32_t, float, float, float>();
Fields<&Dataset::Entry::advance, &Dataset::Entry::count>::make<Dataset::Entry, std::uint8_t, std::int8_t>();
IS(a<Dataset&>().add(a<const Dataset::Label&>(), a<std::span<const Feature>>()), void);
IS(a<const Dataset&>().size(), std::size_t);
IS(a<const Dataset&>().label(a<std::size_t>()), const Dataset::Label&);
IS(a<const Dataset&>().entries(a<std::size_t>()), std::span<const Dataset::Entry>);
IS(a<const Dataset&>().features(a<std::size_t>()), std::vector<Feature>);
IS(expected_score(a<double>()), double);

// tuner/loss.hpp
IS(to_vector(a<const Weights&>()), Eigen::VectorXd);
IS(to_weights(a<const VariantPtr&>(), a<const Eigen::VectorXd&>()), Weights);
Fields<&Slope::value, &Slope::gradient>::make<Slope, double, Eigen::VectorXd>();
makes<Loss, const Dataset&, double>();
IS(a<const Loss&>().of_row(a<std::size_t>(), a<const Eigen::VectorXd&>()), double);
IS(a<const Loss&>().at(a<const Eigen::VectorXd&>()), Slope);
IS(a<const Loss&>().curvature(a<const Eigen::VectorXd&>()), Eigen::MatrixXd);

// tuner/minimise.hpp
IS(minimise(a<const std::function<Slope (const Eigen::VectorXd&)>&>(), a<Eigen::VectorXd>(), a<Eigen::MatrixXd>()), Eigen::VectorXd);

// tuner/objective.hpp
makes<Objective, std::vector<Loss>, const Weights&, double>();
IS(a<const Objective&>().at(a<const Eigen::VectorXd&>()), Slope);
IS(a<const Objective&>().curvature(a<const Eigen::VectorXd&>()), Eigen::MatrixXd);

// tuner/option_tuning.hpp
Fields<&TunedOption::name, &TunedOption::axis>::make<TunedOption, std::string, Spsa::Axis>();
IS(search_options(a<const BuiltinEngine&>()), std::vector<TunedOption>);
IS(parse_tuned_option(a<const PlayerSpec&>(), a<std::string_view>()), TunedOption);
Fields<&OptionTuningPlan::match, &OptionTuningPlan::options, &OptionTuningPlan::pairs, &OptionTuningPlan::check_games, &OptionTuningPlan::folder, &OptionTuningPlan::allow_other_engine>::make<OptionTuningPlan, RunSettings, std::vector<TunedOption>, std::uint64_t, std::uint64_t, Path, bool>();
Fields<&OptionTuning::pairs, &OptionTuning::values, &OptionTuning::gain>::make<OptionTuning, std::uint64_t, std::vector<int>, MatchScore>();
IS(tune_options(a<const OptionTuningPlan&>(), a<Monitor&>()), OptionTuning);
IS(to_json(a<const OptionTuningPlan&>(), a<const OptionTuning&>()), Json);

// tuner/penalty.hpp
IS(penalty_matrix(a<const Layout&>()), Eigen::SparseMatrix<double>);

// tuner/spsa_journal.hpp
makes<SpsaJournal, const Path&, std::size_t, std::string>();
IS(a<const SpsaJournal&>().require_same_engine(), void);
IS(a<const SpsaJournal&>().latest(a<std::uint64_t>()), std::optional<Spsa::State>);
IS(a<SpsaJournal&>().append(a<const Spsa::State&>()), void);

// tuner/trainer.hpp
Fields<&TrainerSettings::variant, &TrainerSettings::first_weights, &TrainerSettings::seed, &TrainerSettings::nodes, &TrainerSettings::gate_games, &TrainerSettings::search_share, &TrainerSettings::allow_other_engine>::make<TrainerSettings, VariantPtr, std::optional<Weights>, std::uint64_t, std::uint64_t, std::uint64_t, double, bool>();
Fields<&Round::games, &Round::gate, &Round::accepted>::make<Round, std::uint64_t, MatchScore, bool>();
IS(to_json(a<std::span<const Round>>()), Json);
makes<Trainer, TrainerSettings, const WorkFolder&, std::size_t, Monitor&>();
IS(a<const Trainer&>().weights(), const Weights&);
IS(a<Trainer&>().train(a<std::uint64_t>()), Round);
IS(a<Trainer&>().play(a<const std::string&>(), a<Purpose>(), a<std::uint64_t>(), a<std::uint64_t>()), Path);
IS(a<Trainer&>().measure_gain(), MatchScore);

// tuner/training.hpp
Fields<&TrainingPlan::settings, &TrainingPlan::games, &TrainingPlan::rounds, &TrainingPlan::folder>::make<TrainingPlan, TrainerSettings, std::vector<std::uint64_t>, std::size_t, Path>();
Fields<&Training::rounds, &Training::gain>::make<Training, std::vector<Round>, std::optional<MatchScore>>();
IS(run_training(a<const TrainingPlan&>(), a<Monitor&>()), Training);
IS(to_json(a<const TrainingPlan&>(), a<const Training&>()), Json);

// tuner/tuner.hpp
IS(kDefaultSearchShare, const double);
Fields<&Tuning::weights, &Tuning::games, &Tuning::positions, &Tuning::search_share, &Tuning::shrinkage, &Tuning::loss_before, &Tuning::loss_after, &Tuning::loss_gain>::make<Tuning, Weights, std::uint64_t, std::uint64_t, double, double, double, double, Finding>();
IS(tune(a<const TuningData&>(), a<const Weights&>(), a<double>(), a<Monitor&>()), Tuning);
IS(to_json(a<const Tuning&>()), Json);

// tuner/tuning_data.hpp
Fields<&TuningData::variant, &TuningData::first_weights, &TuningData::games, &TuningData::training, &TuningData::validation, &TuningData::test>::make<TuningData, VariantPtr, std::optional<Weights>, std::uint64_t, Dataset, Dataset, Dataset>();
IS(a<TuningData&>().part(a<std::size_t>()), Dataset&);
IS(a<const TuningData&>().positions(), std::size_t);
IS(read_tuning_data(a<std::span<const Path>>(), a<Monitor&>(), a<VariantPtr>(), a<const Catalogue&>()), TuningData);
IS(read_tuning_data(a<std::span<const Path>>(), a<Monitor&>()), TuningData);

// tuner/work_folder.hpp
IS(WorkFolder::kFormat, const int);
makes<WorkFolder, Path, const Json&, Monitor&>();
IS(WorkFolder::settings_of(a<const Variant&>(), a<const Json&>()), Json);
IS(a<const WorkFolder&>().operator/(a<const std::string&>()), Path);
IS(a<const WorkFolder&>().claim(a<const std::string&>(), a<const Json&>()), void);
IS(a<const WorkFolder&>().write(a<const std::string&>(), a<std::string_view>()), void);
IS(a<const WorkFolder&>().first_weights(a<const VariantPtr&>(), a<const std::optional<Weights>&>()), Weights);
IS(seed_of_step(a<std::uint64_t>(), a<std::string_view>()), std::uint64_t);

// What can be made by default, copied and assigned.
all<std::is_default_constructible, Coord, Step, Movement, PieceRule, DropRules, ExtinctionRules, FlagRules,
    RepetitionRules, Rules, Occupant, Setup, Outcome, Ply, GameRecord, GameFacts, Move, MoveList, Term,
    TermShape, TermInfo, PieceTerms, Weight, SearchParameters, SearchParameter, ClockState, SearchLimits,
    SearchSignals, SearchLine, SearchReport, SearchRequest, MoveRecord, BookPosition, BookGrowth, BookGames,
    OutsideEngine, Interrupted, Monitor, Pace, Decision, Estimate, Finding, RatioErrors, GroupedMean,
    Uncertainty, Measured, ReplicatedMean, Summand, Assumption, EndingShare, PieceActivity, UnequalArmies,
    Fault, Balance, SampledGame, BalanceSample, SweptOption, Standing, Contender, Claim, BudgetClaims,
    ContenderClaims, OptionEffect, Casualty, Verdict, IniEntry, IniSection, ImproveTask, CrossCheckTask,
    BookEffort, Worth, Trial, Opening, OpeningPolicy, Observation, Cell, Effect::Pull, Effect, ExperimentFit,
    TradeAnswer, PieceValue, Values, ValueChange, Precision, ValuesEffort, ValuesPlan, TuningEffort,
    JobEffort, Effort, JobStep, Catalogue, JobFlags, Progress, Shard, SlurmOptions, Submission, SweepFaults,
    Sweep, GatheringPlan, BookLine, ScoreWindow, SuiteOpening, Suite, Candidate, Placing, Statement,
    Paragraph, Recipe, ReportContents, ShippedFile, Report, LogTarget, RunOrder, RunTotals, Sprt, MatchScore,
    MatchOptions, Feature, Dataset::Label, Dataset::Entry, Dataset, TuningData, TrainerSettings, Round,
    StudyPlan, StoredMove, StoredBook, BenchResult, Budget, Tally, Remembered, RootMove, uci::Go,
    uci::SetOption, Option, OptionTable, Review, Adjudicator, ExportOptions, ExportTotals, Spsa::Axis,
    Spsa::Trial, Spsa::State, Slope, TunedOption, OptionTuning, TrainingPlan, Training>();
all<std::is_copy_constructible, Coord, Step, Movement, PieceRule, DropRules, ExtinctionRules, FlagRules,
    RepetitionRules, Rules, Occupant, Setup, Variant, Outcome, Ply, GameRecord, GameFacts, Move, MoveList,
    Game, Term, TermShape, TermInfo, PieceTerms, Layout, Weight, Weights, SearchParameters, SearchParameter,
    ClockState, SearchLimits, SearchLine, SearchReport, SearchRequest, MoveRecord, BookMove, BookPosition,
    BookGrowth, BookGames, Book, BuiltinEngine, OutsideEngine, PlayerSpec, InputError, Interrupted, Monitor,
    Pace, Decision, Forfeit, Estimate, Finding, RatioErrors, GroupedMean, Uncertainty, Measured,
    ReplicatedMean, Summand, Assumption, EndingShare, PieceActivity, UnequalArmies, Fault, Balance,
    SampledGame, BalanceSample, SweptOption, Standing, Contender, Claim, BudgetClaims, ContenderClaims,
    OptionEffect, Comparison, Casualty, Verdict, IniEntry, IniSection, ImproveTask, CrossCheckTask,
    BookEffort, GrowthPlan, Worth, Trial, Random, ArrayMaker, Opening, OpeningPolicy, RunSettings, LoggedRun,
    LoggedGame, Observation, LogisticFit, ValueRegression, Cell, Effect::Pull, Effect, RandomEffectsFit,
    ExperimentFit, ImbalanceExperiment, TradeAnswer, PieceValue, Values, ValueEstimator, ValueChange,
    Valuation, Precision, StoppingRule, ValuesEffort, ValuesPlan, TuningEffort, JobEffort, Effort, Entrant,
    Job, JobStep, JobFolder, JsonLines, JobFields::Part, JobFields, Catalogue, JobFlags, Progress, JobResults,
    Shard, SlurmOptions, Submission, SweepFaults, Sweep, PgnGame, SharedRules, GatheringPlan, BookLine,
    ScoreWindow, SuitePlan, SuiteOpening, Suite, Candidate, ImprovementPlan, Placing, Improvement, Statement,
    Paragraph, Recipe, ReportContents, ShippedFile, Report, LogTarget, RunOrder, RunTotals, Sprt, MatchScore,
    MatchOptions, Feature, Dataset::Label, Dataset::Entry, Dataset, TuningData, Tuning, TrainerSettings,
    Round, Trainer, StudyPlan, Study, Belief, Calibration, Designer, Routes, StoredMove, StoredBook,
    BenchResult, Budget, Tally, Remembered, HashTable, RootMove, uci::Go, uci::SetOption, Option, OptionTable,
    Review, Adjudicator, ChildProcess::Failure, PositionLine, ExportOptions, ExportTotals, PgnTags,
    Spsa::Axis, Spsa::Trial, Spsa::State, Spsa, Slope, Loss, Objective, TunedOption, OptionTuningPlan,
    OptionTuning, TrainingPlan, Training>();
all<std::is_copy_assignable, Coord, Step, Movement, PieceRule, DropRules, ExtinctionRules, FlagRules,
    RepetitionRules, Rules, Occupant, Setup, Variant, Outcome, Ply, GameRecord, GameFacts, Move, MoveList,
    Game, Term, TermShape, TermInfo, PieceTerms, Layout, Weight, Weights, SearchParameters, SearchParameter,
    ClockState, SearchLimits, SearchLine, SearchReport, SearchRequest, Searcher, MoveRecord, BookMove,
    BookPosition, BookGrowth, BookGames, Book, BuiltinEngine, OutsideEngine, PlayerSpec, InputError,
    Interrupted, Monitor, Pace, Decision, Forfeit, Player, Estimate, Finding, RatioErrors, GroupedMean,
    Uncertainty, Measured, ReplicatedMean, Summand, Assumption, EndingShare, PieceActivity, UnequalArmies,
    Fault, Balance, SampledGame, BalanceSample, SweptOption, Standing, Contender, Claim, BudgetClaims,
    ContenderClaims, OptionEffect, Comparison, Casualty, Verdict, IniEntry, IniSection, ImproveTask,
    CrossCheckTask, BookEffort, GrowthPlan, Worth, Trial, Random, ArrayMaker, Opening, OpeningPolicy,
    RunSettings, LoggedRun, LoggedGame, Observation, LogisticFit, ValueRegression, Cell, Effect::Pull, Effect,
    RandomEffectsFit, ExperimentFit, ImbalanceExperiment, TradeAnswer, PieceValue, Values, ValueEstimator,
    ValueChange, Valuation, Precision, StoppingRule, ValuesEffort, ValuesPlan, TuningEffort, JobEffort,
    Effort, Entrant, Job, JobStep, JobFolder, JsonLines, Catalogue, JobFlags, Progress, JobResults, Shard,
    SlurmOptions, Submission, SweepFaults, Sweep, PgnGame, GatheringPlan, BookLine, ScoreWindow, SuitePlan,
    SuiteOpening, Suite, Candidate, ImprovementPlan, Placing, Improvement, Statement, Paragraph, Recipe,
    ReportContents, ShippedFile, Report, LogTarget, RunOrder, RunTotals, Sprt, MatchScore, MatchOptions,
    Feature, FeatureReader, Dataset::Label, Dataset::Entry, Dataset, TuningData, Tuning, TrainerSettings,
    Round, StudyPlan, Study, Belief, Calibration, Designer, StoredMove, StoredBook, BenchResult, Budget,
    Tally, Remembered, HashTable, RootMove, uci::Go, uci::SetOption, Option, OptionTable, Review, Adjudicator,
    ChildProcess::Failure, PositionLine, ExportOptions, ExportTotals, Spsa::Axis, Spsa::Trial, Spsa::State,
    Spsa, Slope, Objective, TunedOption, OptionTuningPlan, OptionTuning, TrainingPlan, Training>();
