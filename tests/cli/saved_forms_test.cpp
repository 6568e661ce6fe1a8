// Each kind of file that users type, as their editors and archivers may leave it.
#include "analysis/batch/job_file.hpp"
#include "helpers.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/openings/opening_files.hpp"
#include "support/command.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

struct Sample {
    std::string name;
    std::string text;
    std::function<std::string(const Path&)> meaning;
    std::string expected;
};

std::ostream& operator<<(std::ostream& out, const Sample& sample) {
    return out << sample.name;
}

std::string meaning_of_definition(const Path& path) {
    const VariantPtr game = Catalogue().find_name_or_file(path);
    return fmt::format("{} {} {}", game->name(),
                       game->rules().piece(game->rules().type_with_letter('n').value()).name,
                       Game(game).perft(1));
}

std::string meaning_of_job(const Path& path) {
    Monitor monitor;
    const Job job = read_job_file(path, Catalogue(), {}, monitor);
    return fmt::format("{} {} {}", job.entrants.size(), job.entrants.at(0).standing.name, job.games);
}

std::string meaning_of_suite(const Path& path) {
    std::string fens;
    for (const Opening& opening : read_openings(variant("chess"), path)) fens += opening.fen + '|';
    return fens;
}

std::string meaning_of_games(const Path& path) {
    std::string games;
    EXPECT_EQ(kind_of_file(path), FileKind::Pgn);
    read_pgn(
        path, [](const std::string&) { return variant("chess"); },
        [&](const PgnGame& pgn) {
            games += fmt::format("{} {} {}|", tag_value(pgn.tags, "White"),
                                 line_text(Game(pgn.game.variant()), pgn.game.moves()), pgn.score.value());
        });
    return games;
}

const std::vector<Sample> kSamples{
    {"a.ini",
     "[größer:chess]\ncustomPiece1 = n:ND\npieceNames = \"n:Rößl\" // a knight\ndoubleStep = false\n",
     meaning_of_definition, "größer Rößl 14"},
    {"job.json",
     "{\n\"format\": 1,\n\"variants\": [\"gardner\"],\n\"reference\": null,\n\"games\": 40.0\n}\n",
     meaning_of_job, "1 gardner 40"},
    {"a.epd", "4k3/8/8/8/8/8/8/R3K3 w Q - id \"größer\";\n4k3/p7/8/8/8/8/8/4K3 b - - 3 9\n", meaning_of_suite,
     "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1|4k3/p7/8/8/8/8/8/4K3 b - - 3 9|"},
    {"a.pgn",
     "[White \"Größer\"]\n[Result \"1-0\"]\n\n1. e4 e5 {gut} 2. Nf3 1-0\n\n[White \"b\"]\n\n1. d4 1/2-1/2\n",
     meaning_of_games, "Größer 1. e4 e5 2. Nf3 1|b 1. d4 0.5|"}};

class SavedForms : public testing::TestWithParam<Sample> {
protected:
    /// `command` is given the sample as $1, and leaves its form of it there, with any `ending` added.
    void expect_same_after(const std::string& command, const std::string& ending = "") {
        const Scratch scratch;
        const Sample& sample = GetParam();
        const std::string path = scratch.with(sample.name, sample.text);
        shell(fmt::format("cd {} && set -- {} && {}", scratch / "", sample.name, command));
        std::string meaning;
        EXPECT_EQ(refusal_of([&] { meaning = sample.meaning(path + ending); }), "(nothing was refused)")
            << command;
        EXPECT_EQ(meaning, sample.expected) << command;
    }
};

}  // namespace

TEST_P(SavedForms, OfAnyEditorMeanTheSame) {
    for (const char* filter :
         {"cat", R"(sed 's/$/\r/')", R"(sed 's/$/\r\r/')", R"(tr '\n' '\r')", R"(sed '1s/$/\r/')",
          "head -c -1", R"(sed 's/$/ \t /')", R"(sed 's/^/\t/')", "sed G", R"(sed '1s/^/\n\n/')",
          R"(sed 's/ /\t/g')", "sed 's/ /  /g'", R"(sed 's/ /\xC2\xA0/g')", R"(sed '1s/^/\xEF\xBB\xBF/')",
          "iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t UTF-32",
          R"(sed '1s/^/\xEF\xBB\xBF/; s/$/\r/' | iconv -f UTF-8 -t UTF-16BE)"})
        expect_same_after(fmt::format("cat $1 | {} > new && mv new $1", filter));
}

TEST_P(SavedForms, OfAnyPackerMeanTheSame) {
    for (const auto& [command, ending] : std::vector<std::pair<std::string, std::string>>{
             {"gzip $1", ".gz"},
             {"bzip2 $1", ".bz2"},
             {"xz $1", ".xz"},
             {"xz --format=lzma $1", ".lzma"},
             {"zstd $1", ".zst"},
             {"pzstd $1", ".zst"},
             {"lz4 $1 $1.lz4", ".lz4"},
             {"tar czf $1.tar.gz $1", ".tar.gz"},
             {"7zr a $1.7z $1", ".7z"},
             {"mkdir __MACOSX && echo fork > __MACOSX/._$1 && echo hello > README.txt && zip -r $1.zip "
              "README.txt $1 __MACOSX",
              ".zip"},
             {"(head -c 30 $1 | gzip; tail -c +31 $1 | gzip) > $1.gz", ".gz"},
             {"iconv -f UTF-8 -t UTF-16 $1 | zstd > $1.zst", ".zst"},
             {"gzip $1 && mv $1.gz $1", ""}})
        expect_same_after(command, ending);
}

TEST_P(SavedForms, ThatAreCutShortInTheirPackingAreRefused) {
    for (const std::string packer : {"gzip", "zstd", "xz", "bzip2"}) {
        const Scratch scratch;
        const std::string path = scratch.with(GetParam().name, GetParam().text);
        shell(fmt::format("{1} < {0} | head -c -20 > {0}.packed", path, packer));
        EXPECT_THAT(refusal_of([&] { GetParam().meaning(path + ".packed"); }), HasSubstr("cut short"))
            << packer;
    }
}

INSTANTIATE_TEST_SUITE_P(EachKind, SavedForms, testing::ValuesIn(kSamples), [](const auto& test) {
    return test.param.name.substr(test.param.name.find('.') + 1);
});

TEST(PackedFiles, OneThatUnpacksPastTheLimitIsRefused) {
    const Scratch scratch;
    for (const char* text : {"yes ''", "cat /dev/zero"}) {
        shell(fmt::format("{} | head -c 100M | zstd -1 > {}", text, scratch / "bomb.zst"));
        for (const char* words : {"perft x --depth 1 --variants", "batch", "balance", "book show"})
            EXPECT_THAT(run(fmt::format("{} {}", words, scratch / "bomb.zst")).err, HasSubstr("the limit"))
                << words;
    }
}

TEST(PackedFiles, AnArchivesGamesAreAllRead) {
    const Scratch scratch;
    shell(fmt::format(
        "cd {} && printf '1. e4 1-0' > a.pgn && echo '1. d4 0-1' > b.pgn && zip all.zip a.pgn b.pgn",
        scratch / ""));
    EXPECT_EQ(meaning_of_games(scratch / "all.zip"), " 1. e4 1| 1. d4 0|");
    EXPECT_THAT(refusal_of([&] { read_text_file(scratch / "all.zip"); }),
                HasSubstr("unpack the one that you mean"));
}

TEST(UnmarkedEncodings, AreRefusedOnlyWhereTheyMatter) {
    const Scratch scratch;
    EXPECT_EQ(Catalogue()
                  .find_name_or_file(scratch.with("a.ini",
                                                  "# gr\xF6\xDF"
                                                  "er\n[a:chess]\n"))
                  ->name(),
              "a");
    EXPECT_THAT(refusal_of([&] {
                    meaning_of_definition(scratch.with("b.ini", "[b:chess]\npieceNames = n:R\xF6ssl\n"));
                }),
                HasSubstr("b.ini:2: pieceNames: 'n:R\xEF\xBF\xBDssl' is not UTF-8"));
    EXPECT_THAT(meaning_of_games(scratch.with("a.pgn", "[Site \"K\xF6ln\"]\n1. e4 {sch\xF6n} 1-0")),
                " 1. e4 1|");
}

}  // namespace fairylab::test
