#pragma once

#include <functional>
#include <vector>

#include "engine/search/searcher.hpp"
#include "selfplay/players/child_process.hpp"

namespace fairylab {

/// An option as an engine declares it.
struct UciOption {
    std::string name;
    std::string type;
    std::optional<std::int64_t> lowest{};
    std::optional<std::int64_t> highest{};
    std::vector<std::string> choices{};

    /// The value as the engine spells it. Refuses one that it would ignore.
    [[nodiscard]] std::string checked(std::string_view value) const;
};

/// A running UCI engine, and what it says of itself. Any call may throw ChildProcess::Failure.
class UciLink {
public:
    using Words = std::vector<std::string_view>;

    /// `patience` is how long it may take over anything but a search.
    UciLink(const std::string& command, Milliseconds patience, const Monitor& monitor);

    /// Sends the commands, and shows each line of the answer to `is_last` until that returns true.
    void converse(const std::string& commands, Milliseconds wait,
                  const std::function<bool(const Words&)>& is_last);

    /// Sends the commands, and waits until it is ready.
    void tell(const std::string& commands);

    /// Asks again for its name and options, which an option may have changed.
    void ask_offer();

    /// Refuses an option that it lacks, and a value of the wrong type or range.
    void set_option(std::string_view name, std::string_view value);

    /// Null if it has none of that name.
    [[nodiscard]] const UciOption* option(std::string_view name) const;

    /// Whether UCI_Variant offers it.
    [[nodiscard]] bool plays(const std::string& variant) const;

    [[nodiscard]] const std::string& name() const { return name_; }

private:
    ChildProcess process_;
    Milliseconds patience_;
    std::string name_;
    std::vector<UciOption> options_;
};

}  // namespace fairylab
