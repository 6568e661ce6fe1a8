#pragma once

#include <string>

#include "support/monitor.hpp"

namespace fairylab {

/// What to do with a bad game or position in someone else's file.
enum class Strictness : std::uint8_t { Refuse, Skip };

/// Counts the games or positions of one file that cannot be used. A few are skipped with a warning. If half
/// are bad, the cause is common to them and the rest are no fair sample, so the file is refused.
class Skips {
public:
    /// `unit` is "games" or "lines".
    Skips(const Path& file, std::string_view unit, Strictness strictness, Monitor& monitor)
        : file_(file.string()), unit_(unit), strictness_(strictness), monitor_(monitor) {}

    void keep() { ++kept_; }

    /// `fault` names its place.
    void skip_bad(const std::string& fault);

    /// The same for a game of other rules. A file may have any number of those.
    void skip_other(const std::string& fault);

    /// Notes a game that was read in one of two possible ways.
    void doubt(const std::string& choice);

    /// Call this at the end of the file.
    void finish();

    [[nodiscard]] std::uint64_t kept() const { return kept_; }

private:
    struct Faults {
        std::uint64_t count = 0;
        std::string first;
    };

    void add(Faults& faults, const std::string& fault) const;
    void refuse_if_half_are_bad() const;

    std::string file_;
    std::string_view unit_;
    Strictness strictness_;
    Monitor& monitor_;
    std::uint64_t kept_ = 0;
    Faults bad_;
    Faults others_;
    Faults doubts_;
};

}  // namespace fairylab
