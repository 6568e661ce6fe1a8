#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/json_fwd.hpp"
#include "support/text.hpp"

namespace fairylab {

/// Refuses bad syntax with its line and column, and nesting deep enough to exhaust the stack.
Json parse_json(std::string_view text);

/// The document on one line.
std::string compact_text(const Json& json);

/// Indented, with each list of plain values on one line, and a newline at the end.
std::string pretty_text(const Json& json);

const Json& field(const Json& object, const std::string& name);
const Json& object_field(const Json& object, const std::string& name);
const Json& list_field(const Json& object, const std::string& name);
const std::string& text_field(const Json& object, const std::string& name);
std::int64_t whole_number(const Json& value, std::int64_t lowest, std::int64_t highest);

/// Any number of 64 bits, such as a seed or a hash.
std::uint64_t unsigned_number(const Json& value);

template <class Integer>
Integer integer_field(const Json& object, const std::string& name, Integer lowest, Integer highest) {
    const Json& value = field(object, name);
    return at_place(name, [&] {
        return static_cast<Integer>(
            whole_number(value, static_cast<std::int64_t>(lowest), static_cast<std::int64_t>(highest)));
    });
}

bool flag_field(const Json& object, const std::string& name);

/// A list of whole numbers from 1 to `highest`, which is not empty.
std::vector<std::uint64_t> counts_field(const Json& object, const std::string& name, std::uint64_t highest);

/// The words of a text, or none if the field is absent.
std::vector<std::string> words_field(const Json& object, const std::string& name);

/// Runs `read` on the document in a file, and puts the path in front of what either refuses.
template <class Read>
auto read_json_file(const Path& path, Read read) {
    const std::string text = read_text_file(path);
    return at_place(path.string(), [&] { return read(parse_json(text)); });
}

/// Refuses a stored document whose `format` is newer than `newest`.
void check_format(const Json& document, int newest);

}  // namespace fairylab
