#include "support/text_lines.hpp"

#include "support/text.hpp"

namespace fairylab {

std::optional<std::string_view> TextLines::next() {
    if (rest_.empty()) {
        if (ended_) return std::nullopt;
        const auto line = stream_.next();
        ended_ = !line;
        if (ended_ && stream_.ends_inside_frame())
            refuse("{}: the compressed file is cut short", place(number_ + 1));
        rest_ = without_byte_order_mark(line ? *line : stream_.tail());
        if (ended_ && rest_.empty()) return std::nullopt;
    }
    if (++number_ == 1 && (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF")))
        refuse("{}: it is in UTF-16; save it as UTF-8", place());
    const std::string_view line = rest_.substr(0, rest_.find('\r'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    return trim(line);
}

std::optional<char> TextLines::next_initial() {
    while (const auto line = next()) {
        if (!line->empty()) return line->front();
    }
    return std::nullopt;
}

}  // namespace fairylab
