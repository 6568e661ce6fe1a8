#pragma once

#include <cstdint>
#include <string_view>

#include "support/error.hpp"
#include "support/files.hpp"

namespace fairylab {

/// How long work talks to whoever started it. This base is silent and never asks for a stop.
/// Only `stop_requested` may be called from several threads at once.
class Monitor {
public:
    virtual ~Monitor() = default;

    /// A task starts with `done` of its `total` units already there. A total of 0 means unknown.
    virtual void begin(std::string_view /*task*/, std::string_view /*unit*/, std::uint64_t /*done*/,
                       std::uint64_t /*total*/) {}
    virtual void advance() {}
    virtual void end() {}
    /// Work of many steps says which it is at, how many units it now expects in all, and what share of its
    /// time has passed. The units alone would not tell that, as some cost far more than others.
    virtual void look_ahead(std::string_view /*step*/, std::uint64_t /*total*/, double /*share_done*/) {}
    virtual void note(std::string_view /*message*/) {}
    virtual void warn(std::string_view /*message*/) {}
    [[nodiscard]] virtual bool stop_requested() const { return false; }

    /// Passes on what AtomicFile::commit returned.
    void kept_backup(const std::optional<Path>& backup) {
        if (backup) warn("a different file of that name was there; it is kept as " + backup->string());
    }

    void throw_if_stopped() const {
        if (stop_requested()) throw Interrupted();
    }
};

}  // namespace fairylab
