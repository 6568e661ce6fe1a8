#include "support/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fairylab {
namespace {

void refuse_deep_nesting(std::string_view text) {
    constexpr int kDeepest = 64;
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (c == '\\') ++i;
        } else if (c == '[' || c == '{') {
            if (++depth > kDeepest) refuse("JSON nested more than {} deep", kDeepest);
        } else if (c == ']' || c == '}') {
            --depth;
        }
    }
}

void write_pretty(const Json& json, std::size_t depth, std::string& out) {
    const bool plain_list =
        json.is_array() && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number));
    if (json.is_primitive() || json.empty() || plain_list) {
        out += compact_text(json);
        return;
    }
    out += json.is_object() ? '{' : '[';
    for (auto item = json.begin(); item != json.end(); ++item) {
        out += item == json.begin() ? "\n" : ",\n";
        out.append(2 * depth + 2, ' ');
        if (json.is_object()) out += compact_text(item.key()) + ": ";
        write_pretty(*item, depth + 1, out);
    }
    out += '\n';
    out.append(2 * depth, ' ');
    out += json.is_object() ? '}' : ']';
}

const Json& typed_field(const Json& object, const std::string& name, Json::value_t type,
                        std::string_view what) {
    const Json& value = field(object, name);
    if (value.type() != type) refuse("{}: expected {}, not {}", name, what, quote(compact_text(value)));
    return value;
}

}  // namespace

Json parse_json(std::string_view text) {
    refuse_deep_nesting(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        // Drop the library's error number, and its echo of what may be megabytes of binary.
        std::string_view cause = error.what();
        cause = cause.substr(cause.find("] ") + 2);
        refuse("not valid JSON: {}", cause.substr(0, cause.find("; last read")));
    }
}

std::string compact_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pretty_text(const Json& json) {
    std::string text;
    write_pretty(json, 0, text);
    return text + '\n';
}

const Json& field(const Json& object, const std::string& name) {
    if (!object.is_object()) refuse("expected a JSON object, not {}", quote(compact_text(object)));
    const auto found = object.find(name);
    if (found == object.end()) refuse("the field '{}' is missing", name);
    return *found;
}

const Json& object_field(const Json& object, const std::string& name) {
    return typed_field(object, name, Json::value_t::object, "an object");
}

const Json& list_field(const Json& object, const std::string& name) {
    return typed_field(object, name, Json::value_t::array, "a list");
}

const std::string& text_field(const Json& object, const std::string& name) {
    return typed_field(object, name, Json::value_t::string, "text").get_ref<const std::string&>();
}

std::int64_t whole_number(const Json& value, std::int64_t lowest, std::int64_t highest) {
    const bool wraps = value.is_number_unsigned() && value.get<std::int64_t>() < 0;
    // Scripts and spreadsheets write 800 as 800.0.
    constexpr double kLargestExact = 1e15;
    const bool is_whole_real = value.is_number_float() && std::abs(value.get<double>()) < kLargestExact &&
                               value == std::floor(value.get<double>());
    if ((value.is_number_integer() && !wraps) || is_whole_real) {
        const auto number = value.get<std::int64_t>();
        if (number >= lowest && number <= highest) return number;
    }
    refuse("expected a whole number from {} to {}, not {}", lowest, highest, quote(compact_text(value)));
}

std::uint64_t unsigned_number(const Json& value) {
    if (!value.is_number_unsigned())
        refuse("expected a whole number from 0 up, not {}", quote(compact_text(value)));
    return value.get<std::uint64_t>();
}

bool flag_field(const Json& object, const std::string& name) {
    return typed_field(object, name, Json::value_t::boolean, "true or false").get<bool>();
}

std::vector<std::uint64_t> counts_field(const Json& object, const std::string& name, std::uint64_t highest) {
    std::vector<std::uint64_t> counts;
    for (const Json& count : list_field(object, name))
        counts.push_back(
            at_place(name, [&] { return whole_number(count, 1, static_cast<std::int64_t>(highest)); }));
    if (counts.empty()) refuse("{}: there are none", name);
    return counts;
}

std::vector<std::string> words_field(const Json& object, const std::string& name) {
    if (!object.contains(name)) return {};
    const auto words = split_words(text_field(object, name));
    return {words.begin(), words.end()};
}

void check_format(const Json& document, int newest) {
    const int format = integer_field(document, "format", 1, std::numeric_limits<int>::max());
    if (format > newest)
        throw NewerFormat(
            fmt::format("format {} needs a newer fairylab; this one reads up to {}", format, newest));
}

}  // namespace fairylab
