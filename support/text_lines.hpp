#pragma once

#include <optional>

#include "support/line_stream.hpp"
#include "support/text_source.hpp"

namespace fairylab {

/// The lines of someone else's text file, of any size and with any system's line ends. Those of an archive's
/// files come one after another.
class TextLines {
public:
    explicit TextLines(const Path& path) : source_(path) {}

    /// The next line, trimmed. The text lasts until the next call.
    std::optional<std::string_view> next();

    /// Skips to a line that is not blank, and returns its first character.
    std::optional<char> next_initial();

    /// Lines are counted within each file of an archive.
    [[nodiscard]] std::uint64_t number() const { return number_; }
    [[nodiscard]] std::string place(std::uint64_t line) const {
        return source_.name() + ':' + std::to_string(line);
    }
    [[nodiscard]] std::string place() const { return place(number_); }

private:
    /// Returns false at the end of a file.
    bool read_line();

    TextSource source_;
    std::string_view unread_;
    std::string line_;
    std::uint64_t number_ = 0;
    bool after_return_ = false;
    bool ended_ = false;
};

}  // namespace fairylab
