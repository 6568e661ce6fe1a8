#include "engine/variant/move_words.hpp"

#include "helpers.hpp"

namespace fairylab::test {

TEST(MoveWords, AreThoseOfAPlayer) {
    for (const auto& [betza, words] : std::map<std::string, std::string>{
             {"QN", "moves as a queen, or leaps as a knight"},
             {"K", "moves one square in any direction"},
             {"RF", "moves as a rook, or one square diagonally"},
             {"R4", "moves up to four squares along a rank or file"},
             {"WfF", "moves one square along a rank or file, or one square diagonally forwards"},
             {"fR", "moves any distance forwards"},
             {"AD", "leaps two squares along a rank or file, or two squares diagonally"},
             {"C", "leaps three squares one way and one square across"},
             {"NN", "leaps as a knight, again and again in a line"},
             {"nN", "leaps as a knight, unless a piece is in the way"},
             {"fhN", "leaps as a knight, but only forwards"},
             {"ffN", "leaps as a knight, but only to 2 of those squares forwards"},
             {"gQ", "moves in any direction, to just behind the first piece in its line"},
             {"fmWfcF",
              "without capturing, moves one square forwards; only to capture, moves one square diagonally "
              "forwards"},
             {"mRcpR",
              "without capturing, moves as a rook; only to capture, moves as a rook, by hopping over exactly "
              "one piece"}})
        EXPECT_EQ(move_words(variant("chess")->rules(), parse_betza(betza)), words) << betza;
    EXPECT_EQ(move_words(variant("chess")->rules(), {}), "never moves");
}

}  // namespace fairylab::test
