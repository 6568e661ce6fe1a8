#include "tuner/training/course.hpp"

#include <cmath>

#include "engine/eval/weights_file.hpp"
#include "engine/network/network.hpp"
#include "tuner/network/learner.hpp"
#include "tuner/training/gate.hpp"
#include "tuner/training/learning_plan.hpp"

namespace fairylab {
namespace {

constexpr const char* kCourseFolder = "timed";

/// The games of one log that belong to a round.
struct Played {
    std::string step;
    std::uint64_t games = 0;
    std::uint64_t plies = 0;
};

Json played_json(const Played& played) {
    return {{"format", jobs::kFolderFormat},
            {"step", played.step},
            {"games", played.games},
            {"plies", played.plies}};
}

Played played_from(const Json& json) {
    check_format(json, jobs::kFolderFormat);
    return {Path(text_field(json, "step")).filename(),
            integer_field<std::uint64_t>(json, "games", 1, kMostGames),
            unsigned_number(field(json, "plies"))};
}

/// The file that a round ends with.
struct RoundFile {
    static std::string name(int seconds) { return fmt::format("round-{}s.json", seconds); }

    static RoundFile read(const Path& path) {
        return read_json_file(path, [](const Json& json) {
            check_format(json, jobs::kFolderFormat);
            RoundFile file{{.seconds = integer_field(json, "seconds", 1, kLongestCourse),
                            .units = integer_field(json, "units", 0, Network::kMostWidth),
                            .gate = MatchScore::from_json(field(json, "gate"))}};
            if (json.contains("check")) file.round.check = MatchScore::from_json(json["check"]);
            for (const Json& log : list_field(json, "logs"))
                file.round.games += file.logs.emplace_back(played_from(log)).games;
            if (file.logs.empty()) refuse("logs: there are none");
            return file;
        });
    }

    [[nodiscard]] std::string text() const {
        Json json{{"format", jobs::kFolderFormat},
                  {"seconds", round.seconds},
                  {"units", round.units},
                  {"gate", to_json(round.gate)}};
        if (round.check) json["check"] = to_json(*round.check);
        for (const Played& log : logs) json["logs"].push_back(played_json(log));
        return pretty_text(json);
    }

    CourseRound round;
    std::vector<Played> logs{};
};

/// Makes the tasks, and does their work. All that one needs of the others is in the folder.
class CourseWork : public std::enable_shared_from_this<CourseWork> {
public:
    CourseWork(const jobs::Store& home, CourseSettings settings)
        : folder_(home.below(kCourseFolder)),
          settings_(std::move(settings)),
          periods_(periods_within(settings_.seconds)),
          pace_(settings_.first_weights, settings_.nodes) {}

    std::size_t add_to(jobs::Plan& plan) const {
        std::vector<std::string> stages;
        jobs::Selection needs;
        for (std::size_t round = 0; round < periods_.size(); ++round) {
            stages.push_back(fmt::format("games-{}", round + 1));
            jobs::Selection parts;
            for (std::size_t part = 0; part < periods_[round].parts().size(); ++part)
                parts.push_back(plan.add_shared(part_task(round, part), stages.back(), needs));
            plan.subjects.front().games.insert(plan.subjects.front().games.begin(),
                                               plan.tasks.back().work.front().path);
            stages.push_back(fmt::format("learn-{}", round + 1));
            needs = {plan.add_shared(learning_task(round), stages.back(), parts)};
        }
        // The courses of a study's engines share their stages.
        if (plan.stages.front() != stages.front()) {
            plan.stages.insert(plan.stages.begin(), stages.begin(), stages.end());
            plan.summary.push_back(fmt::format("Training: {:g} minutes in {}, at {} nodes a move", minutes(),
                                               count_text(periods_.size(), "round"), settings_.nodes));
        }
        return plan.add_shared(final_task(), "tune", needs);
    }

private:
    [[nodiscard]] double minutes() const { return settings_.seconds / 60.0; }
    [[nodiscard]] const VariantPtr& variant() const { return settings_.first_weights.variant(); }
    [[nodiscard]] RoundFile file_of(std::size_t round) const {
        return RoundFile::read(folder_ / RoundFile::name(periods_[round].to));
    }
    [[nodiscard]] std::string step(std::string_view kind, std::size_t round) const {
        return fmt::format("{}-{}s", kind, periods_[round].to);
    }
    [[nodiscard]] std::string candidate_name(std::size_t round) const {
        return step("weights", round) + ".json";
    }

    /// It goes by the round's start, so that a longer round adds to the log of a shorter.
    [[nodiscard]] std::string part_step(std::size_t round, std::size_t part) const {
        return fmt::format("games-{}s-{}", periods_[round].from, part + 1);
    }
    [[nodiscard]] Path part_result(std::size_t round, std::size_t part) const {
        return folder_ /
               fmt::format("{}.for-{}s.json", part_step(round, part), periods_[round].parts()[part]);
    }

    [[nodiscard]] Weights best_before(std::size_t round) const {
        while (round-- > 0) {
            if (file_of(round).round.check) return stored_candidate(round);
        }
        return settings_.first_weights;
    }

    /// Games change their length as the engine learns, so the last round's tell it best.
    [[nodiscard]] double plies_before(std::size_t round) const {
        if (round == 0) return pace_.usual_plies();
        const Played last = file_of(round - 1).logs.back();
        return static_cast<double>(last.plies) / static_cast<double>(last.games);
    }

    Played play(const std::string& name, RunSettings run, std::uint64_t games, Monitor& monitor,
                MatchScore* score = nullptr) const {
        run.compact = true;
        Played played{name, games};
        folder_.play(name, run, games, monitor, [&](const GameRecord& game) {
            played.plies += game.plies.size();
            if (score != nullptr) score->add(game);
        });
        return played;
    }

    [[nodiscard]] jobs::Task part_task(std::size_t round, std::size_t part) const {
        const std::string name = part_step(round, part);
        const int seconds = periods_[round].parts()[part];
        return {
            .stem = folder_ / name,
            .result = {part_result(round, part), [](const Path& file) { read_json_file(file, played_from); }},
            .work = {jobs::whole_log(folder_.log_of(name), 1)},
            .games = pace_.games_in(seconds, pace_.usual_plies()),
            .nodes = settings_.nodes,
            .run = [=, work = shared_from_this()](Monitor& monitor) {
                return pretty_text(played_json(work->play_part(round, part, monitor)));
            }};
    }

    Played play_part(std::size_t round, std::size_t part, Monitor& monitor) const {
        const Weights best = best_before(round);
        const std::string name = part_step(round, part);
        return play(
            name, jobs::self_play(Purpose::Tuning, best, seed_of_step(settings_.seed, name), settings_.nodes),
            pace_.games_in(periods_[round].parts()[part], plies_before(round), node_cost_percent(best)),
            monitor);
    }

    [[nodiscard]] jobs::Task learning_task(std::size_t round) const {
        const auto check = [rules = variant()](const Path& file) { read_weights_file(rules, file); };
        return {.stem = folder_ / step("round", round),
                .result = {folder_ / RoundFile::name(periods_[round].to), RoundFile::read},
                .work = {{folder_ / candidate_name(round), check, true},
                         {folder_.log_of(step("gate", round))},
                         {folder_.log_of(step("check", round))}},
                .games = 2 * pace_.games_in(periods_[round].seconds_of_match(), pace_.usual_plies()),
                .nodes = settings_.nodes,
                .run = [=, work = shared_from_this()](Monitor& monitor) {
                    return work->end_round(round, monitor).text();
                }};
    }

    [[nodiscard]] Weights stored_candidate(std::size_t round) const {
        return read_weights_file(variant(), folder_ / candidate_name(round));
    }

    /// `kind` is "gate" or "check".
    Played play_match(std::size_t round, std::string_view kind, Monitor& monitor,
                      MatchScore* score = nullptr) const {
        const Weights best = best_before(round);
        const std::string name = step(kind, round);
        // The holder gets the nodes of its self-play, so that these games teach as well as those.
        const int cost = node_cost_percent(best);
        const std::uint64_t games =
            pace_.games_in(periods_[round].seconds_of_match(), plies_before(round), cost);
        return play(name,
                    gate_settings(Purpose::Tuning, stored_candidate(round), best,
                                  seed_of_step(settings_.seed, name), settings_.nodes * cost / 100),
                    std::max(games, kFewestGateGames), monitor, score);
    }

    /// `logs` are the round's parts, and then any matches. Games that were deleted to save space are played
    /// again.
    void add_logs(std::size_t round, const std::vector<Played>& logs, LearningStep& learning,
                  Monitor& monitor) const {
        const std::size_t parts = periods_[round].parts().size();
        for (std::size_t i = 0; i < logs.size(); ++i) {
            Played log = logs[i];
            if (jobs::games_in(folder_.log_of(log.step)) < log.games)
                log = i < parts ? play_part(round, i, monitor)
                                : play_match(round, i == parts ? "gate" : "check", monitor);
            learning.logs.push_back({folder_.log_of(log.step), log.games});
            learning.plies += log.plies;
        }
    }

    /// Learns from the round's own games, and from those of the later part of the training before it, matches
    /// too.
    Weights candidate_of(std::size_t round, const std::vector<Played>& parts, Monitor& monitor) const {
        constexpr double kForgotten = 0.25;
        LearningStep learning{.logs = {},
                              .seconds = periods_[round].seconds_of_learning(),
                              .seed = seed_of_step(settings_.seed, step("weights", round)),
                              .scratch = folder_ / (step("samples", round) + ".part")};
        add_logs(round, parts, learning, monitor);
        for (std::size_t earlier = round;
             earlier-- > 0 && periods_[earlier].to > kForgotten * periods_[round].to;)
            add_logs(earlier, file_of(earlier).logs, learning, monitor);
        return learn(round == 0 ? settings_.first_weights : stored_candidate(round - 1),
                     settings_.first_weights, learning, monitor);
    }

    RoundFile end_round(std::size_t round, Monitor& monitor) const {
        RoundFile file{{periods_[round].to}};
        for (std::size_t part = 0; part < periods_[round].parts().size(); ++part)
            file.logs.push_back(read_json_file(part_result(round, part), played_from));
        const auto make = [&] {
            return weights_file_text(candidate_of(round, file.logs, monitor), step("round", round));
        };
        const NetworkPtr network =
            keep_weights(folder_, variant(), candidate_name(round), make, monitor).network();
        CourseRound& done = file.round;
        done.units = network ? network->units_a_side() : 0;
        file.logs.push_back(play_match(round, "gate", monitor, &done.gate));
        if (passes_gate(done.gate))
            file.logs.push_back(play_match(round, "check", monitor, &done.check.emplace()));
        monitor.note(fmt::format(
            "round {} of {}: the new weights scored +{} ={} -{}, and are {}", round + 1, periods_.size(),
            done.gate.wins(), done.gate.draws(), done.gate.losses(),
            done.check ? "adopted as " + (folder_ / candidate_name(round)).string() : "set aside"));
        return file;
    }

    [[nodiscard]] jobs::Task final_task() const {
        const std::string name = step("trained", periods_.size() - 1);
        return {.stem = folder_ / name,
                .result = {folder_ / (name + ".json"),
                           [rules = variant()](const Path& file) { read_weights_file(rules, file); }},
                .run = [work = shared_from_this()](Monitor& /*monitor*/) {
                    return weights_file_text(work->best_before(work->periods_.size()),
                                             {{"minutes", work->minutes()}});
                }};
    }

    jobs::Store folder_;
    CourseSettings settings_;
    std::vector<Period> periods_;
    TrainingPace pace_;
};

/// The interval of a clean sweep is open on one side. To be summed, it is given the margin of the other.
Finding step_of(const MatchScore& check) {
    Finding elo = check.elo();
    if (!elo.estimate) return elo;
    auto& [value, low, high] = *elo.estimate;
    if (std::isinf(high)) high = value + (value - low);
    if (std::isinf(low)) low = value - (high - value);
    return elo;
}

}  // namespace

std::uint64_t Course::games() const {
    std::uint64_t total = 0;
    for (const CourseRound& round : rounds) total += round.games;
    return total;
}

const CourseRound* Course::best() const {
    const auto found = std::find_if(rounds.rbegin(), rounds.rend(),
                                    [](const CourseRound& round) { return round.check.has_value(); });
    return found == rounds.rend() ? nullptr : &*found;
}

std::size_t add_course(jobs::Plan& plan, const jobs::Store& home, const CourseSettings& settings) {
    return std::make_shared<CourseWork>(home, settings)->add_to(plan);
}

Course course_in(const jobs::Store& home, int seconds) {
    const jobs::Store folder = home.below(kCourseFolder);
    const Finding none{Estimate{}};
    Course course;
    Finding gain = none;
    for (const Period period : periods_within(seconds)) {
        if (!folder.has(RoundFile::name(period.to))) break;
        CourseRound& round =
            course.rounds.emplace_back(RoundFile::read(folder / RoundFile::name(period.to)).round);
        if (round.check) gain = difference(gain, difference(none, step_of(*round.check)));
        round.gain = gain;
    }
    return course;
}

bool has_longer_course(const jobs::Store& home, int seconds) {
    return std::ranges::any_of(jobs::files_in(home / kCourseFolder), [&](const Path& file) {
        const std::string name = file.filename();
        return name.starts_with("round-") && name.ends_with("s.json") &&
               std::atoi(name.c_str() + name.find('-') + 1) > seconds;
    });
}

Json to_json(const Course& course) {
    Json json{{"minutes", course.rounds.empty() ? 0 : course.rounds.back().seconds / 60.0},
              {"rounds", Json::array()},
              {"gain", nullptr}};
    std::uint64_t checked = 0;
    for (const CourseRound& round : course.rounds) {
        Json& entry = json["rounds"].emplace_back(Json{{"minutes", round.seconds / 60.0},
                                                       {"games", round.games},
                                                       {"units", round.units},
                                                       {"gate", to_json(round.gate)},
                                                       {"accepted", round.check.has_value()}});
        if (round.check) entry["check"] = to_json(*round.check);
        checked += round.check ? round.check->games() : 0;
        put(entry, "elo", round.gain);
    }
    if (const CourseRound* best = course.best()) {
        json["gain"] = {{"games", checked}, {"units", best->units}};
        put(json["gain"], "elo", best->gain);
    } else {
        json["gain_reason"] = "no new weights passed their gate";
    }
    return json;
}

}  // namespace fairylab
