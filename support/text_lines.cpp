#include "support/text_lines.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace fairylab {

bool TextLines::read_line() {
    line_.clear();
    while (!unread_.empty() || !(unread_ = source_.read()).empty()) {
        if (std::exchange(after_return_, false) && unread_.starts_with('\n')) {
            unread_.remove_prefix(1);
            continue;
        }
        // Programs for DOS end a file with Ctrl-Z.
        const auto* end =
            std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r' || c == '\x1A'; });
        line_.append(unread_.begin(), end);
        LineStream::check_length(line_, source_.name(), number_ + 1);
        unread_ = {end, unread_.end()};
        if (unread_.empty()) continue;
        after_return_ = unread_.starts_with('\r');
        unread_.remove_prefix(1);
        return true;
    }
    return !line_.empty();
}

std::optional<std::string_view> TextLines::next() {
    while (!ended_ && !read_line()) {
        ended_ = !source_.next_file();
        if (!ended_) number_ = 0;
    }
    if (ended_) return std::nullopt;
    ++number_;
    return trim(without_byte_order_mark(line_));
}

std::optional<char> TextLines::next_initial() {
    while (const auto line = next()) {
        if (!line->empty()) return line->front();
    }
    return std::nullopt;
}

}  // namespace fairylab
