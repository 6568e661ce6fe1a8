#pragma once

#include "support/line_stream.hpp"

namespace fairylab {

/// The lines of someone else's text file, of any size: plain or zstd, and with any system's line ends.
class TextLines {
public:
    explicit TextLines(const Path& path) : name_(path.string()), stream_(path) {}

    /// The next line, trimmed. The text lasts until the next call.
    std::optional<std::string_view> next();

    /// Skips to a line that is not blank, and returns its first character.
    std::optional<char> next_initial();

    [[nodiscard]] std::uint64_t number() const { return number_; }
    [[nodiscard]] std::string place(std::uint64_t line) const { return name_ + ':' + std::to_string(line); }
    [[nodiscard]] std::string place() const { return place(number_); }

private:
    std::string name_;
    LineStream stream_;
    std::string_view rest_;  ///< what follows a carriage return in the stream's last line
    std::uint64_t number_ = 0;
    bool ended_ = false;
};

}  // namespace fairylab
