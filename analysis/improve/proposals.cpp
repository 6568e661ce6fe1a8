#include "analysis/improve/proposals.hpp"

#include <deque>

#include "analysis/balance/faults.hpp"
#include "engine/variant/definition.hpp"

namespace fairylab {
namespace {

struct Idea {
    const Runner* base;
    Edit edit;
    double demerit;
};

/// The faults that need no games.
std::vector<Fault> faults_of_array(const VariantPtr& variant, std::uint64_t nodes) {
    std::array unplayed{measure_balance(variant->rules(), {.nodes = nodes}, {})};
    find_faults(variant, unplayed);
    return unplayed.front().faults;
}

/// Whether the edit would take the place of one that the base has, and so be no further edit.
bool overrides(const Edit& edit, const Runner& base) {
    const auto is_set = [&](const IniEntry& entry) {
        return std::ranges::count(base.candidate.entries, entry.key, &IniEntry::key) > 0;
    };
    return edit.label.kind != EditKind::Array && base.niche().contains({edit.label.kind, edit.label.piece}) &&
           std::ranges::any_of(edit.entries, is_set);
}

/// Queues of ideas, each with its best in front: one for each kind of first edit, and one for each base.
std::vector<std::deque<Idea>> ideas_for(const Pool& pool, const Brief& brief, const Runner& original,
                                        Monitor& monitor) {
    Forecast forecast(pool, brief.diagnosis, monitor);
    const bool is_first = pool.runners.empty();
    std::vector bases{&original};
    for (const std::size_t i : brief.bases) bases.push_back(&pool.runners[i]);
    std::vector<std::deque<Idea>> queues(is_first ? kEditKindNames.size() : bases.size());
    for (std::size_t i = 0; i < bases.size(); ++i) {
        const Runner& base = *bases[i];
        for (Edit& edit : edits_of(*base.candidate.variant, brief.kept, allows_handicaps(pool.target.aim))) {
            monitor.throw_if_stopped();
            if (overrides(edit, base)) continue;
            const double foreseen =
                demerit(pool.target, pool.original, forecast.of(base, edit), base.size() + edit.label.size);
            // Nothing can be foreseen of most rules, so at first each is simply tried.
            if (is_first || foreseen < pool.demerit_of(base))
                queues[is_first ? index(edit.label.kind) : i].push_back({&base, std::move(edit), foreseen});
        }
    }
    for (std::deque<Idea>& queue : queues) std::ranges::stable_sort(queue, {}, &Idea::demerit);
    return queues;
}

}  // namespace

std::vector<Runner> propose(const Pool& pool, const Brief& brief, Monitor& monitor) {
    const VariantPtr& variant = brief.diagnosis.model.variant();
    const Runner original{{}, {"", {}, variant}, {}, pool.original};
    const std::vector<Fault> old_faults = faults_of_array(variant, brief.nodes);
    const auto is_fatal = [&](const Fault& fault) {
        return fault.kind == "forced_win" || std::ranges::count(old_faults, fault.kind, &Fault::kind) == 0;
    };
    std::set<std::string> hashes;
    for (const Runner& runner : pool.runners) hashes.insert(runner.candidate.variant->hash());

    std::vector<std::deque<Idea>> queues = ideas_for(pool, brief, original, monitor);
    std::vector<Runner> runners;
    std::size_t sound = 0;
    const auto is_empty = [](const std::deque<Idea>& queue) { return queue.empty(); };
    for (std::size_t turn = 0; sound < brief.count && !std::ranges::all_of(queues, is_empty); ++turn) {
        monitor.throw_if_stopped();
        std::deque<Idea>& queue = queues[turn % queues.size()];
        if (queue.empty()) continue;
        const Idea idea = std::move(queue.front());
        queue.pop_front();
        if (!hashes.insert(rules_hash(idea.edit.rules)).second) continue;
        try {
            runners.push_back(with_edit(*variant, *idea.base, idea.edit));
        } catch (const InputError&) {
            continue;  // it is no game at all
        }
        const std::vector<Fault> faults = faults_of_array(runners.back().candidate.variant, brief.nodes);
        const auto fatal = std::ranges::find_if(faults, is_fatal);
        if (fatal != faults.end()) runners.back().placing.trouble = fatal->text;
        sound += fatal == faults.end();
    }
    return runners;
}

}  // namespace fairylab
