#include "analysis/batch/sweep.hpp"

#include <algorithm>

#include "engine/edit/changes.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

class Expansion {
public:
    Expansion(const Sweep& sweep, const Variant& parent, SweepFaults& faults)
        : sweep_(sweep), parent_(parent), faults_(faults) {}

    /// Returns null if these changes have a fault.
    VariantPtr variant_of(std::vector<IniEntry> changes, const std::string& name) {
        const std::size_t asked = changes.size();
        if (fault_of(changes)) changes = sound_part_of(changes);
        const IniSection section = section_of(changes, name);
        Rules rules = child_rules(parent_, section);
        try {
            auto variant = std::make_shared<const Variant>(std::move(rules));
            return changes.size() == asked ? variant : nullptr;
        } catch (const InputError& error) {
            report_contradiction(section, error.what());
            return nullptr;
        }
    }

private:
    [[nodiscard]] IniSection section_of(const std::vector<IniEntry>& changes, const std::string& name) const {
        return spelt_out(parent_.rules(), {name, parent_.name(), sweep_.source, 0, changes});
    }

    [[nodiscard]] std::optional<std::string> fault_of(const std::vector<IniEntry>& changes) const {
        try {
            child_rules(parent_, section_of(changes, parent_.name()));
            return std::nullopt;
        } catch (const InputError& error) {
            return error.what();
        }
    }

    /// One fault hides the next. So changes are taken in as they become possible, and the rest reported.
    std::vector<IniEntry> sound_part_of(std::vector<IniEntry> rest) {
        std::vector<IniEntry> sound;
        const auto fault_of_adding = [&](const IniEntry& change) {
            sound.push_back(change);
            auto fault = fault_of(sound);
            if (fault) sound.pop_back();
            return fault;
        };
        while (std::erase_if(rest, std::not_fn(fault_of_adding)) > 0) continue;
        for (const IniEntry& change : rest)
            faults_.errors.emplace(fault_of_adding(change).value_or(""), parent_.name());
        return sound;
    }

    /// Such a cause starts with the option at fault, which the sweep may or may not have set.
    void report_contradiction(const IniSection& section, const std::string& cause) {
        int line = section.entries.empty() ? 1 : section.entries.front().line;
        for (const IniEntry& entry : section.entries) {
            if (to_lower(cause).starts_with(to_lower(entry.key))) line = entry.line;
        }
        faults_.errors.emplace(fmt::format("{}: {}", section.place(line), cause), section.name);
    }

    const Sweep& sweep_;
    const Variant& parent_;
    SweepFaults& faults_;
};

/// A long value goes by its number, and so does one that would not stay whole in a section's name.
std::string label_of(const Axis& axis, std::size_t choice) {
    constexpr std::size_t kLongest = 16;
    const auto is_plain = [](const IniEntry& change) {
        const auto is_odd = [](char c) { return c < ' ' || c == ':' || c == '#' || c == ';'; };
        return change.value.size() <= kLongest && std::ranges::none_of(change.value, is_odd);
    };
    const IniEntry& change = axis[choice];
    return change.key + '=' + (is_plain(change) ? change.value : fmt::format("#{}", choice + 1));
}

}  // namespace

double Sweep::size() const {
    double product = 1;
    for (const Axis& axis : axes) product *= static_cast<double>(axis.size());
    return product;
}

std::vector<Entrant> Sweep::expand(const Variant& parent, std::size_t family, SweepFaults& faults) const {
    Expansion expansion(*this, parent, faults);
    std::vector<Entrant> entrants;
    const auto count = static_cast<std::size_t>(size());
    for (std::size_t number = 0; number < count; ++number) {
        Standing standing{.name = "", .family = family, .parent = parent.name()};
        std::vector<IniEntry> changes;
        std::vector<std::string> labels;
        std::size_t stride = count;
        for (const Axis& axis : axes) {
            stride /= axis.size();
            const std::size_t choice = number / stride % axis.size();
            changes.push_back(axis[choice]);
            labels.push_back(label_of(axis, choice));
            standing.options.push_back({axis[choice].key, axis[choice].value});
        }
        standing.name = fmt::format("{}({})", parent.name(), join(labels, ","));
        if (const VariantPtr variant = expansion.variant_of(changes, standing.name)) {
            for (const std::string& doubt : variant->rules().doubts)
                faults.doubts.emplace(doubt, standing.name);
            standing.keeps_parent_rules = variant->hash() == parent.hash();
            entrants.emplace_back(std::move(standing), variant);
        }
    }
    return entrants;
}

}  // namespace fairylab
