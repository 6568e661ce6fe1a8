#include <set>

#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"

namespace fairylab::test {
namespace {

class Export : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(run("selfplay classic-average --games 3 --nodes 40 -o " + log).status, 0);
        Monitor monitor;
        read_games(std::array{Path(log)}, monitor,
                   [&](const LoggedGame& game) { games.push_back(game.record); });
    }

    std::vector<std::string> lines_of(const std::string& name, const std::string& flags = "") {
        EXPECT_EQ(run(fmt::format("export {} -o {} {}", log, scratch / name, flags)).status, 0);
        const std::string text = read_text_file(scratch / name);
        const auto lines = split_lines(trim(text));
        return {lines.begin(), lines.end()};
    }

    Scratch scratch;
    std::string log = scratch / "log";
    std::vector<GameRecord> games;
};

}  // namespace

TEST_F(Export, ScoresFollowTheScaleThatIsAskedFor) {
    const std::vector<std::string> own = lines_of("own.plain");
    const std::vector<std::string> doubled = lines_of("doubled.plain", "--scale 400");
    int compared = 0;
    for (std::size_t i = 0; i < own.size(); ++i) {
        const auto score = own[i].starts_with("score ") ? to_number<int>(own[i].substr(6)) : std::nullopt;
        if (!score || std::abs(*score) > 2000) continue;
        ++compared;
        EXPECT_EQ(doubled.at(i), fmt::format("score {}", 2 * *score));
    }
    EXPECT_GT(compared, 20);
}

TEST_F(Export, PgnReplaysToTheLoggedMoves) {
    const std::vector<std::string> lines = lines_of("a.pgn", "--sample 3");
    EXPECT_THAT(lines, testing::IsSupersetOf({R"([Variant "classic-average"])", R"([SetUp "1"])"}));
    Game game(variant("classic-average"));
    const auto first = std::ranges::find(lines, "") + 1;
    const std::string movetext = join(std::span(first, std::find(first, lines.end(), "")), " ");
    for (const std::string_view word : split_words(movetext)) {
        if (!is_letter(word[0])) continue;
        const Move move = parse_san(game, word);
        EXPECT_EQ(to_uci(game, move), games[0].plies.at(game.moves().size()).move);
        game.play(move);
    }
    EXPECT_EQ(game.moves().size(), games[0].plies.size());
    EXPECT_TRUE(movetext.ends_with(name_of(games[0].result)));
}

TEST_F(Export, PlainGivesTheResultForTheSideToMove) {
    const std::vector<std::string> lines = lines_of("a.plain");
    const Ply& ply = games[0].plies[9];
    const int for_black = 1 - index(games[0].result);
    EXPECT_THAT(
        std::vector(lines.begin() + 6, lines.begin() + 12),
        testing::ElementsAre("fen " + ply.fen, "move " + ply.move, fmt::format("score {}", ply.score.value()),
                             "ply 9", fmt::format("result {}", for_black), "e"));
}

TEST_F(Export, FiltersPositions) {
    const std::size_t plies = games[0].plies.size() + games[1].plies.size() + games[2].plies.size();
    EXPECT_EQ(lines_of("all.csv").size(), plies + 1);
    std::set<std::string> boards;
    for (const std::string& line : lines_of("unique.epd", "--unique --quiet-positions")) {
        const std::string board = line.substr(0, line.find(" hmvc"));
        EXPECT_TRUE(boards.insert(board).second);
        EXPECT_THAT(line, testing::ContainsRegex("; sm [^x=]+; ce -?[0-9]+; c9 \"(1-0|0-1|1/2-1/2)\";$"));
    }
    const std::vector<std::string> sample = lines_of("sample.csv", "--sample 50");
    EXPECT_EQ(sample.size(), 51U);
    EXPECT_TRUE(sample[1].starts_with("0,") && sample.back().starts_with("2,"));
}

}  // namespace fairylab::test
