#pragma once

#include <map>
#include <thread>

#include "jobs/plan.hpp"
#include "lab/folder/orders.hpp"

namespace fairylab::lab {

/// How the lab runs its jobs.
struct JobSettings {
    Path program;
    int threads = 1;
    std::uint64_t seed = kDefaultSeed;
};

/// The jobs in the lab's folder, whoever began them. All that it knows of one is read from that job's folder.
///
/// A job runs as the ordinary command, in a process of its own at the lowest priority. So the page stays
/// quick, and a job that runs out of memory does not take the lab with it.
class JobBoard {
public:
    static constexpr std::size_t kMostRunning = 4;

    JobBoard(const Folder& folder, JobSettings settings) : folder_(folder), settings_(std::move(settings)) {}

    /// The newest first, each with its state and progress.
    Json list();

    /// The order's folder, its games, and a rough time for those that are missing. It writes nothing.
    Json price(const Order& order);
    void start(const Order& order);

    // Each of these takes a folder as `list` gives it.
    void resume(const std::string& job);
    void stop(const std::string& job);
    /// The whole path. Refuses a folder that holds no job.
    [[nodiscard]] Path path_of(const std::string& job) const;
    /// The results.json of a finished job.
    [[nodiscard]] Json results_of(const std::string& job) const;

    /// Each file is from the newest study or training of the rules that has one, or else empty.
    struct Learnt {
        Path weights;
        Path book;
    };
    Learnt learnt_for(const Variant& variant);

private:
    using Clock = std::chrono::steady_clock;

    struct StoredJob {
        std::filesystem::file_time_type written;
        std::shared_ptr<const jobs::Plan> plan;  ///< null if it cannot be read
        std::string damage;
    };

    struct Run {
        std::string title;
        std::atomic<bool> has_ended = false;
        std::string error{};                                                ///< not to be read before that
        std::optional<std::pair<Clock::time_point, double>> first_sight{};  ///< of the work that was left
        std::jthread thread{};
    };

    /// The newest first.
    std::vector<std::pair<std::string, StoredJob>> stored_jobs();
    [[nodiscard]] Json job_json(const std::string& job, const StoredJob& stored) const;
    void add_run_state(Json& entry);
    [[nodiscard]] Json dry_run(const Order& order, const Path& output) const;
    [[nodiscard]] std::vector<std::string> command_line(std::vector<std::string> words) const;
    [[nodiscard]] std::string seed_flag() const { return fmt::format("--seed={}", settings_.seed); }
    void run(const std::string& job, const std::string& title, std::vector<std::string> words);

    const Folder& folder_;
    JobSettings settings_;
    std::mutex mutex_;  ///< for both of these
    std::map<std::string, StoredJob> stored_;
    std::map<std::string, Run> runs_;
};

}  // namespace fairylab::lab
