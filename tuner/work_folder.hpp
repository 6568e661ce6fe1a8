#pragma once

#include "selfplay/runner.hpp"

namespace fairylab {

/// The folder of a job of many steps. One process at a time works in it, and only with the settings that
/// first did, so whatever it holds can be taken as done.
class WorkFolder {
public:
    static constexpr int kFormat = 1;

    /// `settings` has a `format`, and a `variant` whose name may change. All its other fields must not.
    WorkFolder(Path path, const Json& settings, Monitor& monitor);

    [[nodiscard]] Path operator/(const std::string& name) const { return path_ / name; }

    /// Stores the settings of a step, or refuses them if it was begun with others. They are as the folder's.
    void claim(const std::string& name, const Json& settings) const;

    void write(const std::string& name, std::string_view text) const;

private:
    Path path_;
    Monitor& monitor_;
    File lock_;
};

/// Each step has openings of its own, so that no game that made a choice reports on it.
std::uint64_t seed_of_step(std::uint64_t seed, std::string_view step);

}  // namespace fairylab
