#include "engine/endings/tablebase.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "engine/endings/table_file.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

double usable_bytes() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    return std::min(static_cast<double>(limit.rlim_cur), static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                                             static_cast<double>(sysconf(_SC_PAGESIZE)));
}

std::string size_text(double bytes) {
    if (bytes >= 1e15) return fmt::format("{:.0e} TB", bytes / 1e12);
    return bytes >= 1e12 ? fmt::format("{:.1f} TB", bytes / 1e12) : fmt::format("{:.1f} GB", bytes / 1e9);
}

/// A little more than the truth, without the cost of an index.
double rough_entries(const EndingRules& endings, const Material& material) {
    double placements = 1;
    for (const Piece piece : material.men) placements *= static_cast<double>(endings.domains[piece].count());
    return 2 * placements / static_cast<double>(symmetries_of(endings, material).size());
}

struct StopMonitor final : Monitor {
    explicit StopMonitor(const std::atomic<bool>* of_flag) : flag(of_flag) {}
    [[nodiscard]] bool stop_requested() const override { return flag != nullptr && *flag; }

    const std::atomic<bool>* flag;
};

}  // namespace

Tablebase::Tablebase(const Variant& variant, const Path& folder, ParallelFor for_each)
    : endings_(variant),
      folder_(folder.empty() ? folder : folder / variant.hash()),
      for_each_(std::move(for_each)) {}

Tablebase::~Tablebase() {
    closing_ = true;
    if (background_.valid()) background_.wait();
}

TablePtr Tablebase::in_memory(const Material& material) const {
    const std::scoped_lock turn(mutex_);
    const auto found = tables_.find(material);
    return found == tables_.end() ? nullptr : found->second;
}

TablePtr Tablebase::table(const Material& material, Monitor& monitor) {
    if (TablePtr ready = in_memory(material)) return ready;
    require_room(material);
    const std::scoped_lock turn(solving_);
    return load_or_solve(material, monitor);
}

TablePtr Tablebase::load_or_solve(const Material& material, Monitor& monitor) {
    if (TablePtr ready = in_memory(material)) return ready;
    const auto make = [&] {
        for (const Material& next : endings_.successors(material)) load_or_solve(next, monitor);
        return solve({endings_, material, [this](const Material& next) { return in_memory(next); }}, monitor);
    };
    TablePtr made = kept(material, "mate", make, monitor);
    const std::scoped_lock turn(mutex_);
    return tables_[material] = std::move(made);
}

TablePtr Tablebase::solve(const TableOrder& order, Monitor& monitor) {
    TablePtr made = solve_table(order, for_each_, monitor);
    entries_solved_ += made->entries().size();
    return made;
}

std::string Tablebase::name_of_table(const Material& material) const {
    std::string name = replaced(material_text(endings_.rules(), material), ":", "-");
    if (endings_.rules().check_counting)
        name += fmt::format("-{}+{}", material.checks_left[Color::White], material.checks_left[Color::Black]);
    return name;
}

bool Tablebase::has_file_for(const Material& material) const {
    std::error_code none_yet;
    return !folder_.empty() &&
           exists(folder_ / (name_of_table(endings_.as_stored(material)) + ".mate"), none_yet);
}

TablePtr Tablebase::kept(const Material& material, std::string_view kind,
                         const std::function<TablePtr()>& make, Monitor& monitor) {
    if (folder_.empty()) return make();
    const std::string name = name_of_table(material);
    const Path file = folder_ / fmt::format("{}.{}", name, kind);
    const std::string label = fmt::format("{} {} {}", endings_.hash, name, kind);
    try {
        if (std::error_code none_yet; exists(file, none_yet))
            return read_table_file(file, label, PositionIndex(endings_, material), for_each_);
    } catch (const NewerFormat&) {
        throw;
    } catch (const InputError& damage) {
        monitor.warn(fmt::format("{}; it is made again", damage.what()));
    }
    TablePtr made = make();
    try {
        // While another process writes here, it is most likely writing the same table.
        if (const auto turn = File::if_free(folder_ / ".lock"))
            write_table_file(file, label, *made, for_each_);
    } catch (const std::runtime_error& error) {
        monitor.warn(fmt::format("{}; the table is not kept", error.what()));
    }
    return made;
}

TableLookup Tablebase::patient_lookup(const std::atomic<bool>* stop) {
    return [this, stop](const Material& material) {
        try {
            StopMonitor monitor(stop);
            return table(material, monitor);
        } catch (const Interrupted&) {
            return TablePtr();
        }
    };
}

TableLookup Tablebase::hurried_lookup() {
    return [this](const Material& material) {
        TablePtr ready = in_memory(material);
        if (!ready) solve_in_background(material);
        return ready;
    };
}

/// One that fails is not tried again, and the search goes on without it.
void Tablebase::solve_in_background(const Material& material) {
    const std::scoped_lock turn(mutex_);
    const bool is_busy =
        background_.valid() && background_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (is_busy || !begun_in_background_.insert(material).second) return;
    background_ = std::async(std::launch::async, patient_lookup(&closing_), material);
}

void Tablebase::require_room(const Material& material) const {
    // Counting what the move limit spoils takes a second table of the same size.
    double bytes =
        sizeof(ExactScore) * rough_entries(endings_, material) * (endings_.rules().move_limit > 0 ? 2 : 1);
    const bool may_fit = bytes <= usable_bytes() && material.count() <= kMostTableMen;
    for (const Material& next : may_fit ? endings_.successors(material) : std::set<Material>())
        bytes += sizeof(ExactScore) * rough_entries(endings_, next);
    const std::string name = material_text(endings_.rules(), material);
    if (bytes > usable_bytes())
        refuse("solving {} would take {} {} of memory, and there are {}", name,
               may_fit ? "about" : "at least", size_text(bytes), size_text(usable_bytes()));
    if (!may_fit) refuse("{} has more than the limit of {} men", name, kMostTableMen);
}

std::uint64_t Tablebase::missing_entries(const Material& material) const {
    std::set<Material> needed = endings_.successors(material);
    needed.insert(material);
    double entries = 0;
    for (const Material& one : needed) entries += in_memory(one) ? 0 : rough_entries(endings_, one);
    return static_cast<std::uint64_t>(std::min(entries, 1e18));
}

void Tablebase::forget_beyond(int men) {
    const std::scoped_lock turn(solving_, mutex_);
    std::erase_if(tables_, [&](const auto& entry) { return entry.first.count() > men; });
}

}  // namespace fairylab
