#pragma once

#include "selfplay/runs/runner.hpp"

namespace fairylab {

/// The folder of a job of many steps. One process at a time works in it, and only with the settings that
/// first did, so whatever it holds can be taken as done.
class WorkFolder {
public:
    static constexpr int kFormat = 1;

    /// `settings` has a `format`, and a `variant` whose name may change. All its other fields must not.
    WorkFolder(Path path, const Json& settings, Monitor& monitor);

    /// The fields that all settings begin with, and then `rest`.
    static Json settings_of(const Variant& variant, const Json& rest);

    [[nodiscard]] Path operator/(const std::string& name) const { return path_ / name; }

    /// Stores the settings of a step, or refuses them if it was begun with others. They are as the folder's.
    void claim(const std::string& name, const Json& settings) const;

    void write(const std::string& name, std::string_view text) const;

    /// The weights that the work began from: those `chosen`, or else the default ones. They are stored, so
    /// that a later release with other defaults can take the work up.
    [[nodiscard]] Weights first_weights(const VariantPtr& variant,
                                        const std::optional<Weights>& chosen) const;

private:
    Path path_;
    Monitor& monitor_;
    File lock_;
};

/// Each step has openings of its own, so that no game that made a choice reports on it.
std::uint64_t seed_of_step(std::uint64_t seed, std::string_view step);

}  // namespace fairylab
