#pragma once

#include <future>
#include <map>
#include <mutex>

#include "engine/endings/solver.hpp"
#include "support/files.hpp"

namespace fairylab {

/// All the tables of one game. Each is solved when it is first asked for, so what is in memory or in the
/// folder changes only the time that an answer takes. Any number of threads may share one.
class Tablebase {
public:
    /// With no folder, it keeps no files.
    explicit Tablebase(const Variant& variant, const Path& folder = {}, ParallelFor for_each = one_by_one);
    ~Tablebase();

    [[nodiscard]] const EndingRules& endings() const { return endings_; }

    /// The table of material as it is stored. Refuses at once one that would not fit in memory.
    TablePtr table(const Material& material, Monitor& monitor);

    /// Gives the same, however long that takes; or null once `stop` is set.
    [[nodiscard]] TableLookup patient_lookup(const std::atomic<bool>* stop = nullptr);
    /// Gives null for a table that is not yet in memory, and has a thread of its own make it.
    [[nodiscard]] TableLookup hurried_lookup();

    /// Solves a table that needs only those which `order` can look up.
    TablePtr solve(const TableOrder& order, Monitor& monitor);
    /// The table in the folder that has that kind of the material's, or else that from `make`, which is then
    /// kept.
    TablePtr kept(const Material& material, std::string_view kind, const std::function<TablePtr()>& make,
                  Monitor& monitor);

    /// Whether the folder has the table, with either side as White.
    [[nodiscard]] bool has_file_for(const Material& material) const;

    /// Refuses material whose table would not fit in memory, with all that it leads to.
    void require_room(const Material& material) const;
    /// The entries in those of these tables that are not in memory.
    [[nodiscard]] std::uint64_t missing_entries(const Material& material) const;
    /// The entries in all that it has solved so far.
    [[nodiscard]] std::uint64_t entries_solved() const { return entries_solved_; }

    /// Frees the memory of the tables with more men.
    void forget_beyond(int men);

private:
    [[nodiscard]] std::string name_of_table(const Material& material) const;
    [[nodiscard]] TablePtr in_memory(const Material& material) const;
    TablePtr load_or_solve(const Material& material, Monitor& monitor);
    void solve_in_background(const Material& material);

    EndingRules endings_;
    Path folder_;
    ParallelFor for_each_;
    std::atomic<std::uint64_t> entries_solved_ = 0;

    std::mutex solving_;
    mutable std::mutex mutex_;  ///< for all that follows, and held only briefly
    std::map<Material, TablePtr> tables_;
    std::set<Material> begun_in_background_;
    std::atomic<bool> closing_ = false;
    std::future<TablePtr> background_;
};

}  // namespace fairylab
