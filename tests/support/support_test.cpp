#include "helpers.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab::test {

TEST(Text, SuggestsOnlyNearNames) {
    const std::vector<std::string> names{"perfect-chess", "classic-average"};
    EXPECT_EQ(did_you_mean("perfet-chess", names), "; did you mean 'perfect-chess'?");
    EXPECT_EQ(did_you_mean("classic", names), "; did you mean 'classic-average'?");
    EXPECT_EQ(did_you_mean("shogi", names), "");
}

TEST(Text, QuotesControlCharactersAndBrokenUtf8) {
    EXPECT_EQ(quote("K\xC3\xB6ksal\x1b[2J\xF6"), "'K\xC3\xB6ksal\\x1b[2J\\xf6'");
}

TEST(Text, EncodesOnlyTheCharactersOfUnicode) {
    EXPECT_EQ(utf8_of(0xE9), "\xC3\xA9");
    EXPECT_EQ(utf8_of(0x1FA00), "\xF0\x9F\xA8\x80");
    for (const std::uint32_t code : {0xD800U, 0x110000U, 0xFFFFFFFFU}) EXPECT_EQ(utf8_of(code), std::nullopt);
}

TEST(Text, RefusesNumbersWithAnythingAfterThem) {
    EXPECT_EQ(parse_number(" 12 ", 0, 20), 12);
    for (const char* text : {"12x", "1e1", "", "21", "-1", "99999999999999999999"}) {
        EXPECT_THAT(refusal_of([&] { parse_number(text, 0, 20); }), HasSubstr("from 0 to 20")) << text;
    }
    EXPECT_THAT(refusal_of([] { parse_number("nan", 0.0, 1.0); }), HasSubstr("not 'nan'"));
}

TEST(Random, ScramblesAsSplitMix64Does) {
    // The first output of the reference generator from the seed 0.
    EXPECT_EQ(scramble(kGoldenRatio), 0xE220A8397B1DCDAFU);
}

TEST(Json, RefusesDeepNestingAndNamesTheLineOfBadSyntax) {
    EXPECT_THAT(refusal_of([] { parse_json(std::string(100'000, '[')); }), HasSubstr("nested"));
    EXPECT_THAT(refusal_of([] { parse_json("{\n\"a\": }"); }), HasSubstr("line 2"));
}

TEST(Files, ReplacingKeepsADifferentOldFile) {
    const Scratch scratch;
    EXPECT_FALSE(write_text_file(scratch / "a", "one"));
    EXPECT_FALSE(write_text_file(scratch / "a", "one"));
    EXPECT_EQ(write_text_file(scratch / "a", "two"), scratch / "a.~1~");
    EXPECT_EQ(read_text_file(scratch / "a.~1~"), "one");
    EXPECT_EQ(read_text_file(scratch / "a"), "two");
}

TEST(Files, AnAbandonedWriteLeavesTheOldFile) {
    const Scratch scratch;
    const std::string path = scratch.with("a", "old");
    AtomicFile(path).write(std::string(1 << 20, 'x'));
    EXPECT_EQ(read_text_file(path), "old");
    EXPECT_FALSE(std::filesystem::exists(path + ".part"));
}

TEST(Files, ReadsUtf16) {
    const Scratch scratch;
    EXPECT_EQ(read_text_file(scratch.with("a", std::string_view("\xFF\xFEK\0\xF6\0\x54\x26", 8))),
              "K\xC3\xB6\xE2\x99\x94");
}

}  // namespace fairylab::test
