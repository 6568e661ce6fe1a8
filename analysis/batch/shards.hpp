#pragma once

#include "analysis/batch/folder.hpp"

namespace fairylab {

/// One of several parts of a job, none of which needs anything of another.
struct Shard {
    static constexpr std::size_t kMost = 100'000;

    /// From "K/N".
    static Shard parse(std::string_view text);

    [[nodiscard]] std::string text() const { return fmt::format("{}/{}", number, count); }

    /// Its share of a job's chains.
    [[nodiscard]] std::vector<Chain> of(std::span<const Chain> chains) const;

    std::size_t number = 1;  ///< from 1
    std::size_t count = 1;

    bool operator==(const Shard&) const = default;
};

/// Makes it the folder's job, and says which part of it is done there. Shards may share a folder.
void begin_job(const Job& job, const JobFolder& folder, Shard shard, bool allow_other_engine,
               Monitor& monitor);

/// The parts of the folder's job that were begun there; 1/1 if it was not split.
std::vector<Shard> shards_in(const Job& job, const JobFolder& folder);

/// The job of which these folders hold every shard, once and finished. Refuses with all that is amiss.
Job job_of_shards(std::span<const JobFolder> folders);

/// Copies the shards' work, so that `target` is as if the whole job had run there.
void merge_shards(const Job& job, std::span<const JobFolder> folders, const JobFolder& target,
                  bool allow_other_engine, Monitor& monitor);

}  // namespace fairylab
