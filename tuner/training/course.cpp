#include "tuner/training/course.hpp"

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
        plan.stages.insert(plan.stages.begin(), stages.begin(), stages.end());
        plan.summary.push_back(fmt::format("Training: {:g} minutes in {}, at {} nodes a move", minutes(),
                                           count_text(periods_.size(), "round"), settings_.nodes));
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
            if (file_of(round).round.check)
                return read_weights_file(variant(), folder_ / candidate_name(round));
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

    /// Learns from the round's own games, and from those of the later part of the training before it, matches
    /// too.
    Weights candidate_of(std::size_t round, std::vector<Played> logs, Monitor& monitor) const {
        constexpr double kForgotten = 0.25;
        const auto make = [&] {
            for (std::size_t earlier = round;
                 earlier-- > 0 && periods_[earlier].to > kForgotten * periods_[round].to;)
                std::ranges::copy(file_of(earlier).logs, std::back_inserter(logs));
            LearningStep learning{.logs = {},
                                  .seconds = periods_[round].seconds_of_learning(),
                                  .seed = seed_of_step(settings_.seed, step("weights", round)),
                                  .scratch = folder_ / (step("samples", round) + ".part")};
            for (const Played& log : logs) {
                // The games of a finished step may have been deleted to save space.
                const std::uint64_t there = std::min(log.games, jobs::games_in(folder_.log_of(log.step)));
                if (there > 0) learning.logs.push_back({folder_.log_of(log.step), there});
                learning.plies += log.plies * there / log.games;
            }
            const Weights latest = round == 0
                                       ? settings_.first_weights
                                       : read_weights_file(variant(), folder_ / candidate_name(round - 1));
            return weights_file_text(learn(latest, settings_.first_weights, learning, monitor),
                                     step("round", round));
        };
        return keep_weights(folder_, variant(), candidate_name(round), make, monitor);
    }

    RoundFile end_round(std::size_t round, Monitor& monitor) const {
        RoundFile file{{periods_[round].to}};
        for (std::size_t part = 0; part < periods_[round].parts().size(); ++part)
            file.logs.push_back(read_json_file(part_result(round, part), played_from));
        const Weights candidate = candidate_of(round, file.logs, monitor);
        const Weights best = best_before(round);
        const auto match = [&](std::string_view kind) {
            const std::string name = step(kind, round);
            // The holder gets the nodes of its self-play, so that these games teach as well as those.
            const int cost = node_cost_percent(best);
            MatchScore score;
            file.logs.push_back(
                play(name,
                     gate_settings(Purpose::Tuning, candidate, best, seed_of_step(settings_.seed, name),
                                   settings_.nodes * cost / 100),
                     pace_.games_in(periods_[round].seconds_of_match(), plies_before(round), cost), monitor,
                     &score));
            return score;
        };
        CourseRound& done = file.round;
        done.units = candidate.network() ? candidate.network()->units_a_side() : 0;
        done.gate = match("gate");
        if (passes_gate(done.gate)) done.check = match("check");
        monitor.note(fmt::format("round {} of {}: the new weights scored +{} ={} -{}, and are {}", round + 1,
                                 periods_.size(), done.gate.wins(), done.gate.draws(), done.gate.losses(),
                                 done.check ? "adopted" : "set aside"));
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
        if (round.check) gain = difference(gain, difference(none, round.check->elo()));
        round.gain = gain;
    }
    return course;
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
