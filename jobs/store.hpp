#pragma once

#include "jobs/damage.hpp"
#include "selfplay/runs/runner.hpp"
#include "support/json.hpp"

namespace fairylab {

/// Each step has openings of its own, so that no game that made a choice reports on it.
std::uint64_t seed_of_step(std::uint64_t seed, std::string_view step);

namespace jobs {

inline constexpr int kFolderFormat = 1;
inline constexpr const char* kPlanFile = "plan.json";
inline constexpr const char* kSettingsFile = "settings.json";
inline constexpr const char* kEnginesFile = "engines.json";

/// Keeps other threads and processes away from one path while it lasts.
class Lock {
public:
    /// Waits for its turn.
    Lock(const Path& guarded, const Monitor& monitor);
    /// Returns null at once if another holds it.
    static std::unique_ptr<Lock> if_free(const Path& guarded);
    ~Lock();

    /// The same wait, for a lock that lasts while the file is open.
    static File file_for(const Path& guarded, const Monitor& monitor);

private:
    explicit Lock(File file) : file_(std::move(file)) {}
    File file_;
};

/// The settings that decide what a folder holds, and the file in it that records them.
struct Claim {
    Path file;
    Json settings;
    /// The first file that would be taken on trust for these settings. Without its claim, it cannot be.
    Path vouches_for = "weights-1.json";
};

/// The claim in settings.json: the format and the variant, and then `rest`.
Claim settings_claim(const Variant& variant, const Json& rest);

/// A folder of results, each of which is kept at a place that its inputs decide. So whatever is there can be
/// taken as done, by any job. Any number of threads and processes may share one.
class Store {
public:
    explicit Store(Path root, bool allow_other_engine = false)
        : root_(root), path_(std::move(root)), allow_other_engine_(allow_other_engine) {}

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }
    [[nodiscard]] bool has(const Path& name) const;
    [[nodiscard]] Path within_root(const Path& path) const { return path.lexically_relative(root_); }
    /// A folder within this one, in the same store.
    [[nodiscard]] Store below(const Path& folder) const;

    /// Where work with these claims is kept: here if they were the first, or else in a folder that is named
    /// after them. Other rules, another seed and another command's work are refused. If the claims here are
    /// damaged, `was_here` says whether they are known to have been these. It writes nothing.
    [[nodiscard]] Store home_of(std::span<const Claim> claims, bool was_here) const;
    /// Records a claim, or refuses if the folder has another. Returns whether it was there already.
    bool claim(const Claim& claim, Monitor& monitor) const;

    /// Replaces a file. A different one that was there is kept as NAME.~N~.
    void write(const Path& name, std::string_view text, Monitor& monitor) const;
    /// Calls `read` on a file, which is first given the text from `make` if it is absent or damaged.
    void keep(const Path& name, const std::function<std::string()>& make,
              const std::function<void(const Path&)>& read, Monitor& monitor) const;

    [[nodiscard]] Path log_of(const std::string& step) const { return path_ / (step + ".jsonl.zst"); }
    /// Plays the games that a step's log lacks, unless another home has them. `visit` sees all, in order.
    void play(const std::string& step, const RunSettings& settings, std::uint64_t games, Monitor& monitor,
              const std::function<void(const GameRecord&)>& visit = {}) const;

    /// The versions of the engine that have played in the store.
    [[nodiscard]] std::vector<std::string> engines() const;
    /// Records that a version plays here. Refuses if only others have, unless that is allowed.
    void admit(const std::string& engine, Monitor& monitor) const;
    /// The same store, in which that is allowed too if `allow` is set.
    [[nodiscard]] Store allowing_other_engine(bool allow) const;
    [[nodiscard]] bool allows_other_engine() const { return allow_other_engine_; }
    /// Whether another engine is allowed now, or was allowed earlier.
    [[nodiscard]] bool mixes_engines() const { return allow_other_engine_ || engines().size() > 1; }

private:
    void borrow(const Path& log, const LoggedRun& wanted, std::uint64_t games) const;

    Path root_;
    Path path_;
    bool allow_other_engine_;
    std::vector<Path> other_homes_;
    std::string doubt_;  ///< the damage that made this a home of its own, if any did
};

/// The settings for games of our engine against itself.
RunSettings self_play(Purpose purpose, const Weights& weights, std::uint64_t seed, std::uint64_t nodes);

/// A message with its paths made relative to the folder, for those who see it elsewhere.
std::string without_folder(std::string message, const Path& folder);

}  // namespace jobs
}  // namespace fairylab
