#pragma once

#include <set>

#include "jobs/plan.hpp"

namespace fairylab::jobs {

/// One of several parts of a plan, none of which needs anything of another.
struct Shard {
    static constexpr std::size_t kMost = 100'000;

    /// Reads "K/N".
    static Shard parse(std::string_view text);
    [[nodiscard]] std::string text() const { return fmt::format("{}/{}", number, count); }

    /// Its share of some groups of tasks, given the cost of each.
    [[nodiscard]] std::set<std::size_t> of(const std::map<std::size_t, double>& costs) const;
    /// The tasks of its groups, and those that they need.
    [[nodiscard]] Selection of(const Plan& plan) const;

    std::size_t number = 1;  ///< from 1
    std::size_t count = 1;

    bool operator==(const Shard&) const = default;
};

/// Makes it the store's plan, marks the part of it that is done there, and looks for damage in that part.
/// Shards may share a store.
void begin(const Plan& plan, Shard shard, Monitor& monitor);

/// Begins it, says what it will play, and does its tasks. Returns how many failed.
std::size_t run(const Plan& plan, Monitor& monitor, Shard shard = {});

/// The parts of the plan that were begun in its store; 1/1 if it was not split.
std::vector<Shard> shards_in(const Plan& plan);

/// The plan in each folder, if they hold every shard of one job, once and finished. Refuses with all that is
/// amiss.
std::vector<Plan> plans_of_shards(std::span<const Path> folders, const PlanReader& reader);

/// Copies the shards' work, so that the target's store is as if the whole job had run there.
void merge_shards(std::span<const Plan> shards, const Plan& target, Monitor& monitor);

}  // namespace fairylab::jobs
