#include "engine/diagram/markup.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "support/text.hpp"

namespace fairylab::idiagram {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 17> kNamedEntities{{{"nbsp", " "},
                                                                                        {"ensp", " "},
                                                                                        {"emsp", " "},
                                                                                        {"thinsp", " "},
                                                                                        {"shy", ""},
                                                                                        {"amp", "&"},
                                                                                        {"lt", "<"},
                                                                                        {"gt", ">"},
                                                                                        {"quot", "\""},
                                                                                        {"apos", "'"},
                                                                                        {"lsquo", "‘"},
                                                                                        {"rsquo", "’"},
                                                                                        {"ndash", "–"},
                                                                                        {"deg", "°"},
                                                                                        {"eacute", "é"},
                                                                                        {"ouml", "ö"},
                                                                                        {"uuml", "ü"}}};

/// `name` is what stands between the `&` and the `;`.
std::optional<std::string> entity_text(std::string_view name) {
    for (const auto& [known, text] : kNamedEntities) {
        if (name == known) return std::string(text);
    }
    if (name.size() < 2 || name[0] != '#') return std::nullopt;
    const bool is_hex = to_lower(name[1]) == 'x';
    const char* end = name.data() + name.size();
    std::uint32_t code = 0;
    if (std::from_chars(name.data() + (is_hex ? 2 : 1), end, code, is_hex ? 16 : 10).ptr != end)
        return std::nullopt;
    return code < ' ' ? " " : utf8_of(code);
}

std::string without_entities(std::string_view text) {
    constexpr std::size_t kLongestEntity = 10;
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t end = text[i] == '&' ? text.substr(i, kLongestEntity).find(';') : std::string::npos;
        const auto meaning =
            end == std::string::npos ? std::nullopt : entity_text(text.substr(i + 1, end - 1));
        plain += meaning ? std::string_view(*meaning) : text.substr(i, 1);
        if (meaning) i += end;
    }
    return plain;
}

/// Whether the tag, which is in lower case, has that word in the value of that attribute.
bool has_attribute_word(std::string_view tag, std::string_view attribute, std::string_view word) {
    for (std::size_t at = tag.find(attribute); at != std::string::npos; at = tag.find(attribute, at + 1)) {
        std::string_view value = trim(tag.substr(at + attribute.size()));
        if (tag[at - 1] > ' ' || !value.starts_with('=')) continue;
        value = trim(value.substr(1));
        const bool is_quoted = value.starts_with('"') || value.starts_with('\'');
        value = is_quoted ? value.substr(1, value.find(value[0], 1) - 1)
                          : value.substr(0, value.find_first_of(" \t\n>"));
        return std::ranges::count(split_words(value), word) > 0;
    }
    return false;
}

/// Sorts the lines of a page by the element that holds them.
class PageScanner {
public:
    /// The lines of each diagram's element, by where in the text it opens. All others are under `kOutside`.
    using Elements = std::map<std::size_t, std::vector<SourceLine>>;
    static constexpr std::size_t kOutside = std::string::npos;

    explicit PageScanner(std::string_view text)
        : text_(join(untrimmed_lines(text), "\n")), lower_(to_lower(text_)), last_close_(text_.rfind('>')) {}

    Elements scan() && {
        while (place_ < text_.size()) {
            if (is_at_tag()) {
                read_tag();
            } else if (const char next = text_[place_++]; next == '\n') {
                end_line();
                ++number_;
            } else {
                line_ += static_cast<unsigned char>(next) < ' ' || next == '\x7F' ? ' ' : next;
            }
        }
        end_line();
        return std::move(elements_);
    }

private:
    [[nodiscard]] bool is_at_tag() const {
        if (text_[place_] != '<' || last_close_ == std::string::npos || last_close_ < place_) return false;
        const char next = text_[place_ + 1];
        return is_letter(next) || next == '/' || next == '!';
    }

    std::string_view take_through(std::string_view end) {
        const std::size_t first = place_;
        place_ = std::min(std::min(lower_.find(end, first), lower_.size()) + end.size(), lower_.size());
        const std::string_view taken = std::string_view(lower_).substr(first, place_ - first);
        number_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    void read_tag() {
        const std::size_t first = place_;
        const std::string_view tag = take_through(lower_.compare(first, 4, "<!--") == 0 ? "-->" : ">");
        const bool closes = tag[1] == '/';
        std::string_view name = tag.substr(closes ? 2 : 1);
        name = name.substr(0, name.find_first_of(" \t\n/>"));
        if (!closes && (name == "script" || name == "style")) take_through(fmt::format("</{}>", name));
        if (std::ranges::count(block_tags_, name) > 0) end_line();
        if (!closes && !name.starts_with('!') &&
            (has_attribute_word(tag, "class", "idiagram") || has_attribute_word(tag, "id", "diagram"))) {
            end_line();
            element_ = first;
            element_name_ = name;
            depth_ = 1;
        } else if (element_ != kOutside && name == element_name_ && (depth_ += closes ? -1 : 1) == 0) {
            end_line();
            element_ = kOutside;
        }
    }

    void end_line() {
        if (line_.empty()) return;
        const std::string plain = with_plain_spaces(without_entities(line_));
        if (!trim(plain).empty()) elements_[element_].push_back({number_, std::string(trim(plain))});
        line_.clear();
    }

    std::vector<std::string_view> block_tags_ = split_words("br p div li tr td pre title h1 h2 h3 h4");
    std::string text_;
    std::string lower_;
    std::size_t last_close_;
    std::size_t place_ = 0;
    int number_ = 1;
    std::string line_;
    std::size_t element_ = kOutside;
    std::string_view element_name_;
    int depth_ = 0;
    Elements elements_;
};

/// An element with `id="diagram"` may hold only a picture, so those with no piece's line are dropped.
PageScanner::Elements diagram_elements(std::string_view text) {
    PageScanner::Elements elements = PageScanner(text).scan();
    std::erase_if(elements, [](const auto& element) {
        const auto has_fields = [](const SourceLine& line) {
            return std::ranges::count(line.text, ':') >= kColonsOfAPiece;
        };
        return element.first != PageScanner::kOutside && std::ranges::none_of(element.second, has_fields);
    });
    elements.try_emplace(PageScanner::kOutside);
    return elements;
}

}  // namespace

std::vector<SourceLine> lines_without_markup(std::string_view text, const std::string& source) {
    PageScanner::Elements elements = diagram_elements(text);
    // A page that only quotes a diagram's HTML has its tags as entities.
    if (elements.size() == 1 && text.find("&lt;") != std::string::npos)
        elements = diagram_elements(without_entities(text));
    if (elements.size() > 2)
        refuse("{}:{}: a second diagram begins here, after that of line {}; keep only the one that you mean",
               source, std::next(elements.begin())->second.front().number,
               elements.begin()->second.front().number);
    return std::move(elements.begin()->second);
}

}  // namespace fairylab::idiagram
