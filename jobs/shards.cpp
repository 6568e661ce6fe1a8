#include "jobs/shards.hpp"

#include <algorithm>
#include <set>

#include "engine/version.hpp"
#include "jobs/progress.hpp"
#include "jobs/runner.hpp"

namespace fairylab::jobs {
namespace {

namespace fs = std::filesystem;

/// An empty file K-of-N in this folder says that the shard was begun.
Path marks_of(const Plan& plan) {
    return plan.store / "shards" / plan.hash;
}

Path mark_of(const Plan& plan, Shard shard) {
    return marks_of(plan) / fmt::format("{}-of-{}", shard.number, shard.count);
}

void mark(const Plan& plan, Shard shard, const Monitor& monitor) {
    const Lock turn(plan.store / "shards", monitor);
    // Work outlives a change of split, but marks of the old one would only be taken for doubles.
    for (const Shard old : shards_in(plan)) {
        if (old.count != shard.count) remove(mark_of(plan, old));
    }
    if (shard.count > 1) write_text_file(mark_of(plan, shard), "");
}

bool is_same_folder(const Plan& a, const Plan& b) {
    std::error_code one_is_missing;
    return equivalent(a.store.path(), b.store.path(), one_is_missing);
}

std::string missing_text(std::size_t count, const std::map<std::size_t, Path>& found) {
    constexpr std::size_t kMostNamed = 50;
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= count && names.size() < kMostNamed; ++number) {
        if (!found.contains(number)) names.push_back(Shard{number, count}.text());
    }
    const std::size_t missing = count - found.size();
    if (missing == 1) return fmt::format("shard {} is missing", names.front());
    return fmt::format("shards {}{} are missing", join(names, ", "),
                       missing > names.size() ? fmt::format(" and {} more", missing - names.size()) : "");
}

/// Takes shards in, and notes what is amiss with them.
class ShardSet {
public:
    void add(const Plan& plan, Shard shard) {
        const Store& folder = plan.store;
        const std::string place = fmt::format("{}: shard {}", folder.path().string(), shard.text());
        if (count_ == 0) count_ = shard.count;
        if (shard.count != count_) {
            faults_.push_back(fmt::format("{} is of another split than the one into {}", place, count_));
            return;
        }
        if (const auto [first, is_new] = found_.emplace(shard.number, folder.path()); !is_new)
            faults_.push_back(fmt::format("{} is doubled; it is in {} too", place, first->second.string()));
        const Progress progress = total_of(progress_of(plan, shard.of(plan)));
        if (progress.state() < Progress::State::Failed) {
            faults_.push_back(fmt::format("{} is not finished, with {} of its {} steps done",
                                          count_ > 1 ? place : folder.path().string() + ": the job",
                                          progress.steps_done, progress.steps));
        }
    }

    void add_fault(std::string fault) { faults_.push_back(std::move(fault)); }

    void refuse_unless_whole() {
        if (found_.size() < count_) faults_.push_back(missing_text(count_, found_));
        if (!faults_.empty()) refuse("nothing is merged:\n  {}", join(faults_, "\n  "));
    }

private:
    std::size_t count_ = 0;
    std::map<std::size_t, Path> found_;
    std::vector<std::string> faults_;
};

bool starts_alike(const Path& a, const Path& b) {
    File first = File::for_reading(a);
    File second = File::for_reading(b);
    std::array<std::vector<char>, 2> buffers;
    buffers.fill(std::vector<char>(1 << 16));
    while (true) {
        const std::string_view ours = first.read(buffers[0]);
        const std::string_view theirs = second.read(buffers[1]);
        if (ours.empty() || theirs.empty()) return true;
        if (!ours.starts_with(theirs) && !theirs.starts_with(ours)) return false;
    }
}

/// Of two logs of one run, the longer is kept. Files that differ otherwise are refused.
void bring_over(const Path& from, const Path& to) {
    if (exists(to) && !starts_alike(from, to))
        refuse("{} differs from {}; merge into another folder with -o", to.string(), from.string());
    if (exists(to) && file_size(to) >= file_size(from)) return;
    create_directories(to.parent_path());
    const Path draft = to.string() + ".part";
    copy_file(from, draft, fs::copy_options::overwrite_existing);
    rename(draft, to);
}

/// Both are the same task, of two stores. Its result comes last, so that a stop leaves it undone.
void bring_over(const Task& from, const Task& to, const Monitor& monitor) {
    monitor.throw_if_stopped();
    if (from.stands_for) {
        const Share theirs = from.stands_for();
        const Share ours = to.stands_for();
        if (!theirs.plan || !ours.plan || theirs.plan->hash != ours.plan->hash) return;
        for (const std::size_t i : theirs.tasks)
            bring_over(theirs.plan->tasks[i], ours.plan->tasks[i], monitor);
        return;
    }
    const Lock turn(to.stem, monitor);
    if (to.is_done()) return;
    to.set_failure(from.failure());
    if (!from.is_done()) return;
    for (std::size_t i = 0; i < from.work.size(); ++i) {
        const Path& source = from.work[i].path;
        for (const Path& file : files_in(source)) {
            if (file != from.result.path)
                bring_over(file, file == source ? to.work[i].path
                                                : to.work[i].path / file.lexically_relative(source));
        }
    }
    bring_over(from.result.path, to.result.path);
}

/// Says what is about to be played, and what for.
void announce(const Plan& plan, const Selection& chosen, Monitor& monitor) {
    const Progress total = total_of(progress_of(plan, chosen));
    if (total.games_stored == total.games) return;
    monitor.note(fmt::format(
        "{}  In all: {} games{}, kept in {}", summary_text(plan), total.games,
        total.games_stored > 0 ? fmt::format(", of which {} are played already", total.games_stored) : "",
        plan.store.path().string()));
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() != 2) refuse("expected K/N, such as 1/4, not {}", quote(text));
    const auto count = at_place("N", [&] { return parse_number<std::size_t>(parts[1], 1, kMost); });
    return {at_place("K", [&] { return parse_number<std::size_t>(parts[0], 1, count); }), count};
}

std::set<std::size_t> Shard::of(const std::map<std::size_t, double>& costs) const {
    // The dearest first, each to the shard that has least so far.
    std::multimap<double, std::size_t, std::greater<>> by_cost;
    for (const auto& [group, cost] : costs) by_cost.emplace(cost, group);
    std::set<std::pair<double, std::size_t>> loads;
    while (loads.size() < std::min(count, costs.size())) loads.emplace(0, loads.size() + 1);
    std::set<std::size_t> own;
    for (const auto& [cost, group] : by_cost) {
        const auto [load, shard] = loads.extract(loads.begin()).value();
        loads.emplace(load + cost, shard);
        if (shard == number) own.insert(group);
    }
    return own;
}

Selection Shard::of(const Plan& plan) const {
    if (count == 1) return plan.all();
    std::map<std::size_t, double> costs;
    for (const Task& task : plan.tasks) {
        if (task.group)
            costs[*task.group] += static_cast<double>(task.games) * static_cast<double>(task.nodes);
    }
    const std::set<std::size_t> groups = of(costs);
    Selection own = plan.all();
    std::erase_if(own, [&](std::size_t i) {
        return !groups.contains(plan.tasks[i].group.value_or(plan.tasks.size()));
    });
    return plan.with_needs(own);
}

void begin(const Plan& plan, Shard shard, Monitor& monitor) {
    const Selection chosen = shard.of(plan);
    if (plan.store.has(kEnginesFile)) {
        // Any version may read a finished job. Admitting one that has played only mends the record.
        const std::vector<std::string> engines = plan.store.engines();
        const bool is_done =
            std::ranges::all_of(chosen, [&](std::size_t i) { return plan.tasks[i].is_done(); });
        plan.store.admit(is_done && !engines.empty() ? engines.front() : this_engine(), monitor);
    }
    plan.prepare(monitor);
    plan.write(monitor);
    mark(plan, shard, monitor);
    find_damage(plan, chosen, monitor);
}

std::size_t run(const Plan& plan, Monitor& monitor, Shard shard) {
    begin(plan, shard, monitor);
    announce(plan, shard.of(plan), monitor);
    return run_tasks(plan, shard.of(plan), monitor);
}

std::vector<Shard> shards_in(const Plan& plan) {
    std::vector<Shard> shards;
    std::error_code none_was_begun;
    for (const Path& mark : fs::directory_iterator(marks_of(plan), none_was_begun)) {
        const std::string name = mark.filename();
        const auto words = split(name, '-');
        const Shard shard{to_number<std::size_t>(words.front()).value_or(0),
                          to_number<std::size_t>(words.back()).value_or(0)};
        if (shard.number >= 1 && shard.number <= shard.count && shard.count <= Shard::kMost)
            shards.push_back(shard);
    }
    std::ranges::sort(shards, {}, &Shard::number);
    return shards.empty() ? std::vector{Shard()} : shards;
}

std::vector<Plan> plans_of_shards(std::span<const Path> folders, const PlanReader& reader) {
    std::vector<Plan> plans;
    ShardSet set;
    for (const Path& folder : folders) {
        try {
            Plan plan = read_plan(Store(folder), reader);
            if (!plans.empty() && plan.hash != plans.front().hash) {
                const Plan& first = plans.front();
                refuse("{}: it is from another job, {} ({}), than {} in {} ({})", folder.string(),
                       quote(plan.name), plan.hash, quote(first.name), first.store.path().string(),
                       first.hash);
            }
            for (const Shard shard : shards_in(plan)) set.add(plan, shard);
            plans.push_back(std::move(plan));
        } catch (const InputError& error) {
            set.add_fault(error.what());
        }
    }
    set.refuse_unless_whole();
    return plans;
}

void merge_shards(std::span<const Plan> shards, const Plan& target, Monitor& monitor) {
    for (const Plan& shard : shards) {
        for (const std::string& engine : shard.store.engines())
            at_place(shard.store.path().string(), [&] { target.store.admit(engine, monitor); });
    }
    target.prepare(monitor);
    for (const Plan& shard : shards) {
        if (is_same_folder(shard, target)) continue;
        // A damaged file would spread. What it belongs to is left undone, to be made again.
        for (const Shard part : shards_in(shard)) {
            find_damage(shard, part.of(shard), monitor);
            for (const std::size_t i : part.of(shard)) bring_over(shard.tasks[i], target.tasks[i], monitor);
        }
    }
    if (std::ranges::any_of(shards, [&](const Plan& shard) { return is_same_folder(shard, target); })) return;
    target.write(monitor);
    mark(target, Shard(), monitor);
}

}  // namespace fairylab::jobs
