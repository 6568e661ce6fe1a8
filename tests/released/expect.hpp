#pragma once

#include <cstdio>
#include <cstdlib>

/// Ends the program unless the condition holds.
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline void expect(bool holds, const char* what, const char* file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: FAILED: %s\n", file, line, what);
    std::exit(1);
}

/// Its games are over in a few moves.
inline constexpr const char* kTinyGame = R"(
[tiny:chess]
maxFile = d
maxRank = 5
queen = -
bishop = -
startFen = rnnk/pppp/4/PPPP/RNNK w - - 0 1
promotionRegionWhite = *5
promotionPieceTypes = r
doubleStep = false
castling = false
nMoveRule = 3
)";
