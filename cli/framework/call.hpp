#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "engine/variant/catalogue.hpp"
#include "support/json_fwd.hpp"
#include "support/monitor.hpp"
#include "support/text.hpp"

namespace fairylab::cli {

struct Flag {
    [[nodiscard]] std::string long_name() const { return std::string(split(name, ',').front()); }

    std::string_view name;   ///< "output,o" gives it a short form too
    std::string_view value;  ///< what the help calls its value; empty for a switch
    std::string_view help;
    bool repeats = false;
};

class Call;

struct Command {
    std::string_view name;
    std::string_view arguments;  ///< as the help shows them
    std::string_view summary;
    std::size_t fewest_arguments;
    std::size_t most_arguments;
    std::vector<Flag> flags;
    void (*run)(const Call&);
};

inline constexpr std::size_t kAnyNumber = -1;

/// The flags that every command takes.
std::span<const Flag> common_flags();

/// The command's own flags, and then the common ones.
std::vector<Flag> flags_of(const Command& command);

struct Streams {
    std::istream& in;
    std::ostream& out;
    Monitor& monitor;
};

/// One command with its arguments, read but not yet understood.
class Call {
public:
    Call(const Command& command, const std::vector<std::string>& words, Streams streams);

    [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }
    [[nodiscard]] bool has(const std::string& flag) const { return values_.contains(flag); }
    [[nodiscard]] std::vector<std::string> all(const std::string& flag) const;

    /// Refuses if the flag was not given.
    [[nodiscard]] const std::string& text(const std::string& flag) const;

    template <class Number>
    [[nodiscard]] Number number(const std::string& flag, Number lowest, Number highest) const {
        const std::string& value = text(flag);
        return at_place("--" + flag, [&] { return parse_number(value, lowest, highest); });
    }
    template <class Number>
    [[nodiscard]] Number number_or(Number fallback, const std::string& flag, Number lowest,
                                   Number highest) const {
        return has(flag) ? number(flag, lowest, highest) : fallback;
    }

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] Catalogue catalogue() const;

    /// An argument, as a variant. Warns of what is doubtful in its definition.
    [[nodiscard]] VariantPtr variant(std::size_t argument = 0) const;

    /// Whether an argument is a variant and not a log. A name that is no variant's and no file's is taken
    /// for a misspelt variant, unless it has a file's ending.
    [[nodiscard]] bool names_a_variant(std::size_t argument = 0) const;

    /// Refuses the first of these flags that was given, as having no use `here`.
    void refuse_flags(std::span<const Flag> flags, std::string_view here) const;

    /// The arguments, as logs.
    [[nodiscard]] std::vector<Path> logs() const;

    /// `--output`, which must not be one of the arguments.
    [[nodiscard]] Path output() const;

    /// The same for each value of a flag that repeats.
    [[nodiscard]] std::vector<Path> outputs(const std::string& flag) const;

    [[nodiscard]] const Streams& streams() const { return streams_; }
    [[nodiscard]] Monitor& monitor() const { return streams_.monitor; }

    /// Prints the JSON if `--json` was given, and else the text.
    void answer(const Json& json, std::string_view text) const;

private:
    [[nodiscard]] Path checked_output(const std::string& flag, Path path) const;

    std::vector<std::string> arguments_;
    std::map<std::string, std::vector<std::string>> values_;
    Streams streams_;
    std::uint64_t seed_ = 0;
};

std::string help_text(const Command& command);

}  // namespace fairylab::cli
