#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/json_fwd.hpp"

namespace fairylab {

inline constexpr const char* kPiecesTopic = "Pieces";
inline constexpr const char* kCautionTopic = "Caution";

struct Statement {
    std::string topic;
    std::string text;
};

struct Paragraph {
    std::string heading;
    std::vector<Statement> statements;
};

/// What results in the form of a job's results.json say, in plain words. Any of their lists may be absent.
std::vector<Paragraph> findings_in(const Json& results);

/// As in "12,500".
std::string grouped(std::uint64_t count);

}  // namespace fairylab
