#include "support/json_lines.hpp"

#include <sstream>

#include "support/json.hpp"

namespace fairylab {
namespace {

/// Follows a parser through a text.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    /// The line of the token that ends at `end`. After a number the parser has read one character more.
    int line_before(std::size_t end) {
        for (; at_ + 1 < end; ++at_)
            line_ += text_[at_] == '\n' || (text_[at_] == '\r' && text_[at_ + 1] != '\n');
        return line_;
    }

private:
    std::string_view text_;
    std::size_t at_ = 0;
    int line_ = 1;
};

struct OpenValue {
    std::string path;
    std::optional<std::size_t> items;  ///< how many items have been read, if it is a list
};

}  // namespace

JsonLines::JsonLines(const std::string& text) {
    using Event = Json::parse_event_t;
    std::istringstream stream(text);
    LineCounter counter(text);
    std::vector<OpenValue> open;
    std::string path;
    const auto follow = [&](int /*depth*/, Event event, const Json& parsed) {
        const int line = counter.line_before(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        if (event == Event::object_end || event == Event::array_end) {
            open.pop_back();
        } else if (event == Event::key) {
            path = open.back().path + (open.size() > 1 ? "." : "") + parsed.get<std::string>();
            if (!lines_.insert_or_assign(path, line).second) repeated_.push_back(path);
        } else {
            if (!open.empty() && open.back().items) {
                path = fmt::format("{}[{}]", open.back().path, (*open.back().items)++);
                lines_[path] = line;
            }
            if (event == Event::object_start) open.push_back({path, std::nullopt});
            if (event == Event::array_start) open.push_back({path, 0});
        }
        return true;
    };
    [[maybe_unused]] const Json parsed = Json::parse(stream, follow);
}

int JsonLines::line_of(const std::string& path) const {
    const auto found = lines_.find(path);
    return found == lines_.end() ? 1 : found->second;
}

}  // namespace fairylab
