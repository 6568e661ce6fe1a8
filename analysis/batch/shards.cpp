#include "analysis/batch/shards.hpp"

#include <algorithm>

#include "analysis/batch/progress.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

namespace fs = std::filesystem;

/// An empty file K-of-N in this folder says that the shard was begun.
Path marks_of(const Job& job, const JobFolder& folder) {
    return folder / "shards" / job.hash();
}

Path mark_of(const Job& job, const JobFolder& folder, Shard shard) {
    return marks_of(job, folder) / fmt::format("{}-of-{}", shard.number, shard.count);
}

void mark(const Job& job, const JobFolder& folder, Shard shard, const Monitor& monitor) {
    const File turn = folder.lock("shards", monitor);
    // Steps outlive a change of split, but marks of the old one would only be taken for doubles.
    for (const Shard old : shards_in(job, folder)) {
        if (old.count != shard.count) remove(mark_of(job, folder, old));
    }
    if (shard.count > 1) write_text_file(mark_of(job, folder, shard), "");
}

bool is_same_folder(const JobFolder& a, const JobFolder& b) {
    std::error_code one_is_missing;
    return equivalent(a.path(), b.path(), one_is_missing);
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
    explicit ShardSet(const Job& job) : job_(job), chains_(chains_of(job)) {}

    void add(const JobFolder& folder, Shard shard) {
        const std::string place = fmt::format("{}: shard {}", folder.path().string(), shard.text());
        if (count_ == 0) count_ = shard.count;
        if (shard.count != count_) {
            faults_.push_back(fmt::format("{} is of another split than the one into {}", place, count_));
            return;
        }
        if (const auto [first, is_new] = found_.emplace(shard.number, folder.path()); !is_new)
            faults_.push_back(fmt::format("{} is doubled; it is in {} too", place, first->second.string()));
        const Progress progress = total_of(progress_of(job_, shard.of(chains_), folder));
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
    const Job& job_;
    std::vector<Chain> chains_;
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

void bring_over_step(const Job& job, const JobStep& step, const JobFolder& from, const JobFolder& to,
                     const Monitor& monitor) {
    const File lock = to.lock(job, step, monitor);
    if (to.is_done(job, step)) return;
    to.set_failure(job, step, from.failure_of(job, step));
    if (!from.is_done(job, step)) return;
    const Path result = result_of(job, step);
    const Path work = from.work_of(job, step);
    if (is_directory(work)) {
        for (const Path& file : fs::recursive_directory_iterator(work)) {
            if (is_regular_file(file) && file != from / result && !file.string().ends_with(".lock"))
                bring_over(file, to.work_of(job, step) / file.lexically_relative(work));
        }
    } else if (exists(work)) {
        bring_over(work, to.work_of(job, step));
    }
    bring_over(from / result, to / result);
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() != 2) refuse("expected K/N, such as 1/4, not {}", quote(text));
    const auto count = at_place("N", [&] { return parse_number<std::size_t>(parts[1], 1, kMost); });
    return {at_place("K", [&] { return parse_number<std::size_t>(parts[0], 1, count); }), count};
}

std::vector<Chain> Shard::of(std::span<const Chain> chains) const {
    // The dearest first, each to the shard that has least so far.
    std::multimap<double, std::size_t, std::greater<>> by_cost;
    for (std::size_t i = 0; i < chains.size(); ++i) {
        double cost = 0;
        for (const JobStep& step : chains[i])
            cost += static_cast<double>(step.games) * static_cast<double>(step.nodes);
        by_cost.emplace(cost, i);
    }
    std::set<std::pair<double, std::size_t>> loads;
    while (loads.size() < std::min(count, chains.size())) loads.emplace(0, loads.size() + 1);
    std::set<std::size_t> own;
    for (const auto& [cost, i] : by_cost) {
        const auto [load, shard] = loads.extract(loads.begin()).value();
        loads.emplace(load + cost, shard);
        if (shard == number) own.insert(i);
    }
    std::vector<Chain> own_chains(own.size());
    std::ranges::transform(own, own_chains.begin(), [&](std::size_t i) { return chains[i]; });
    return own_chains;
}

void begin_job(const Job& job, const JobFolder& folder, Shard shard, bool allow_other_engine,
               Monitor& monitor) {
    if (total_of(progress_of(job, shard.of(chains_of(job)), folder)).state() != Progress::State::Done)
        folder.admit(this_engine(), allow_other_engine, monitor);
    folder.write_plan(job, monitor);
    mark(job, folder, shard, monitor);
}

std::vector<Shard> shards_in(const Job& job, const JobFolder& folder) {
    std::vector<Shard> shards;
    std::error_code none_was_begun;
    for (const Path& mark : fs::directory_iterator(marks_of(job, folder), none_was_begun)) {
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

Job job_of_shards(std::span<const JobFolder> folders) {
    Job job = folders.front().read_plan();
    const std::string hash = job.hash();
    ShardSet set(job);
    for (const JobFolder& folder : folders) {
        try {
            if (const Job other = folder.read_plan(); other.hash() != hash) {
                refuse("{}: it is from another job, {} ({}), than {} in {} ({})", folder.path().string(),
                       quote(other.name), other.hash(), quote(job.name), folders.front().path().string(),
                       hash);
            }
            for (const Shard shard : shards_in(job, folder)) set.add(folder, shard);
        } catch (const InputError& error) {
            set.add_fault(error.what());
        }
    }
    set.refuse_unless_whole();
    return job;
}

void merge_shards(const Job& job, std::span<const JobFolder> folders, const JobFolder& target,
                  bool allow_other_engine, Monitor& monitor) {
    const std::vector<Chain> chains = chains_of(job);
    for (const JobFolder& folder : folders) {
        for (const std::string& engine : folder.engines())
            at_place(folder.path().string(), [&] { target.admit(engine, allow_other_engine, monitor); });
    }
    for (const JobFolder& folder : folders) {
        if (is_same_folder(folder, target)) continue;
        for (const Shard shard : shards_in(job, folder)) {
            for (const Chain& chain : shard.of(chains)) {
                monitor.throw_if_stopped();
                for (const JobStep& step : chain) bring_over_step(job, step, folder, target, monitor);
            }
        }
    }
    if (std::ranges::any_of(folders, [&](const JobFolder& folder) { return is_same_folder(folder, target); }))
        return;
    target.write_plan(job, monitor);
    mark(job, target, Shard(), monitor);
}

}  // namespace fairylab
