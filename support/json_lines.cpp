#include "support/json_lines.hpp"

#include <sstream>

#include "support/json.hpp"

namespace fairylab {
namespace {

struct OpenValue {
    std::string path;
    std::optional<std::size_t> items;  ///< how many items have been read, if it is a list
};

}  // namespace

JsonLines::JsonLines(const std::string& text) {
    using Event = Json::parse_event_t;
    std::istringstream stream(text);
    std::size_t counted = 0;
    int line = 1;
    std::vector<OpenValue> open;
    std::string path;
    const auto follow = [&](int /*depth*/, Event event, const Json& parsed) {
        // Count the lines up to this token's end. After a number, the parser has read one character more.
        const std::size_t end = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted + 1 < end; ++counted)
            line += text[counted] == '\n' || (text[counted] == '\r' && text[counted + 1] != '\n');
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
