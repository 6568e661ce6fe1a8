#pragma once

#include <map>
#include <string>
#include <vector>

namespace fairylab {

/// The line numbers of the parts of a JSON text, for messages. A path is written as `sweep.nMoveRule[2]`.
class JsonLines {
public:
    /// The text must be valid.
    explicit JsonLines(const std::string& text);

    /// Returns 1 for a path that the text lacks.
    [[nodiscard]] int line_of(const std::string& path) const;

    /// The paths of fields that are given more than once, of which a parser keeps only the last.
    [[nodiscard]] const std::vector<std::string>& repeated() const { return repeated_; }

private:
    std::map<std::string, int> lines_;
    std::vector<std::string> repeated_;
};

}  // namespace fairylab
