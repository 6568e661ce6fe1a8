// Each parser gets seeded mutations of sound input. tests/fuzz/run tries the same parsers for far longer.
#include "fuzz/parsers.hpp"

#include "helpers.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

std::string mutated(std::string text, const std::vector<std::string>& donors, Random& random) {
    constexpr std::string_view kTelling = " \t\r\n[]{}()\"\\/:;=#*+-~@,.0189aeKkPpw\xC3\xFF";
    for (std::size_t changes = 1 + random.below(3); changes > 0; --changes) {
        const std::size_t at = random.below(text.size() + 1);
        const std::string donor = random.pick(donors);
        switch (random.below(5)) {
            case 0: text.erase(at, 1 + random.below(4)); break;
            case 1: text.insert(at, 1, random.pick(kTelling)); break;
            case 2: text.replace(at, 1, 1, random.pick(donor)); break;
            case 3: text.insert(at, donor.substr(random.below(donor.size()), random.below(12))); break;
            default: text.insert(at, text.substr(at, random.below(8)));
        }
    }
    return text;
}

class Fuzz : public testing::TestWithParam<std::size_t> {};

const std::array kParserNames{"betza", "definition", "position", "pgn",    "commands",
                              "edit",  "log",        "job",      "stored", "diagram"};

}  // namespace

TEST_P(Fuzz, NoInputBreaksTheParser) {
    const std::vector<Parser> parsers = fuzzed_parsers();
    ASSERT_EQ(parsers.size(), kParserNames.size());
    const Parser& parser = parsers[GetParam()];
    int accepted = 0;
    for (int round = 0; round < parser.rounds / (kSanitized ? 5 : 1) && !HasFailure(); ++round) {
        Random random(11, round);
        const std::string seed = random.pick(parser.seeds);
        const std::string input = random.below(4) == 0 ? seed : mutated(seed, parser.seeds, random);
        EXPECT_NO_THROW(accepted += parser.accepts(input)) << input;
    }
    EXPECT_GT(accepted, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, Fuzz, testing::Range<std::size_t>(0, kParserNames.size()),
                         [](const auto& test) { return kParserNames[test.param]; });

}  // namespace fairylab::test
