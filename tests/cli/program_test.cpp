#include "engine/eval/weights_file.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {

TEST(Program, BadCallsExitWithTwoAndSayWhy) {
    for (const auto& [words, cause] : std::map<std::string, std::string>{
             {"", "Usage"},
             {"stdy chess", "did you mean 'study'"},
             {"study", "an argument is missing"},
             {"study chess capablanca", "unexpected argument 'capablanca'"},
             {"study perfct-chess", "did you mean 'perfect-chess'"},
             {"study chess --efort quick", "did you mean '--effort'"},
             {"study chess --effort fast", "--effort: expected quick"},
             {"study chess --threads 0", "--threads: expected a whole number from 1"},
             {"study missing.ini", "missing.ini: No such file"},
             {"perft chess", "--depth is required"},
             {"perft chess --depth", "--depth"},
             {"perft chess --depth 1 --depth 2", "more than once"},
             {"perft chess --depth 1 --fen nonsense", "FEN 'nonsense'"},
             {"selfplay chess --games -5 -o x", "--games: expected"},
             {"selfplay chess --games 1", "--output is required"},
             {"selfplay chess --games 1 -o /", "not an ordinary file"},
             {"match chess --engine builtin", "twice"},
             {"match chess --engine builtin --engine builtin --games 3", "even"},
             {"match chess --engine builtin --engine builtin,wieghts=x", "did you mean 'weights'"},
             {"match chess --engine builtin --engine builtin --tc 1+x", "--tc: expected a number"},
             {"match chess --engine builtin --engine builtin --tc 1 --nodes 5", "only one of"},
             {"match chess --engine builtin --engine builtin --sprt 5,0", "below the second"},
             {"train chess --games 100,5", "--games: expected a whole number from 10"},
             {"train chess --gate-games 7", "must be even"},
             {"train chess --weights missing.json", "missing.json: No such file"},
             {"spsa chess --tune razor_margn", "did you mean 'razor_margin'"},
             {"spsa chess --tune razor_margin=1,2", "expected NAME=START,LOWEST,HIGHEST,STEP"},
             {"spsa chess --tune razor_margin=5,10,20,1", "START: expected a whole number from 10 to 20"},
             {"spsa chess --tune razor_margin=5,-9,20,1", "razor_margin: expected a whole number from 0"},
             {"spsa chess --tune razor_margin --tune razor_margin", "named twice"},
             {"spsa chess --engine cmd=x", "with --tune"},
             {"spsa chess --engine cmd=./missing --tune A=1,0,2,1", "did not start"},
             {"perft chess --depth 1 --seed x", "--seed: expected"},
             {"values missing.jsonl", "missing.jsonl: No such file"},
             {"balance chss", "did you mean 'chess'"},
             {"balance chess games.jsonl", "only the one kind or the other"},
             {"balance games.jsonl --games 5", "--games has no use with logs"},
             {"balance chess --weights w.json", "expected tuned, default or prior"},
             {"balance chess --reference chss", "--reference: unknown variant"},
             {"batch missing.json", "missing.json: No such file"},
             {"batch statsu x", "did you mean 'status'"},
             {"batch status nowhere", "no job was begun there"},
             {"batch job.json --shard 0/2", "K: expected a whole number from 1 to 2"},
             {"batch job.json --max-tasks 4", "no use without --slurm"},
             {"improve chess", "--aim is required"},
             {"improve chess --aim fun", "expected fair, decisive, both or length"},
             {"improve chess --aim fair --change castling=true", "it changes no rule"},
             {"improve chess --aim fair --change casling=false", "did you mean 'castling'"},
             {"values horde --trade N:B", "play by different rules"},
             {"new a:b", "cannot be a section's name"},
             {"new x --from chss", "--from: unknown variant 'chss'; did you mean 'chess'"},
             {"new x --piece WAD", "expected NAME=MOVES"},
             {"new x --piece A=X", "--piece: Betza 'X'"},
             {"new x --piece A=W --replace z", "--replace: no piece has the letter 'z'"},
             {"new x --replace b", "needs a --piece"},
             {"play chess --side red", "expected white or black"},
             {"variants --check", "needs a file"},
             {"export chess -o x.pgn", "fairylab study chess"},
             {"export missing.jsonl -o x.doc", "must end in .pgn"}}) {
        const Ran ran = run(words);
        EXPECT_EQ(ran.status, 2) << words;
        EXPECT_THAT(ran.err, HasSubstr(cause));
        EXPECT_EQ(ran.out, "");
    }
}

TEST(Program, ShowsVariantsAndCounts) {
    EXPECT_THAT(run("variants").out, HasSubstr("classic-average"));
    EXPECT_THAT(run("variants classic-average").out, HasSubstr("M  Machine"));
    EXPECT_THAT(run("tune --help").out, HasSubstr("--search-share"));
    EXPECT_EQ(run("perft perfect --depth 3").out, "15082\n");
    EXPECT_EQ(
        parse_json(
            run("perft skirmish --depth 1 --json --variants " + data_file("odd.ini").string()).out)["nodes"],
        13);
}

TEST(Program, FilesOfTheFirstFormatsStillOpen) {
    const std::string log = data_file("format-1/games.jsonl.zst");
    const Json balance = parse_json(run("balance --json " + log).out)["variants"][0];
    EXPECT_EQ(balance["games"], 12);
    EXPECT_EQ(balance["variant"], "skirmish");
    const Weights weights = read_weights_file(variant("skirmish"), data_file("format-1/weights.json"));
    EXPECT_EQ(weights[weights.layout().tempo()], (Weight{15, 10}));
    EXPECT_EQ(weight_values_to_json(weights),
              parse_json(read_text_file(data_file("format-1/weights.json")))["weights"]);
}

TEST(Program, ALogOfTheFirstReleaseGoesOnWithItsOwnDefaultWeights) {
    const Scratch scratch;
    const std::string log = scratch / "old.jsonl.zst";
    std::filesystem::copy(data_file("format-1/perfect-chess.jsonl.zst"), log);
    const std::string words = "selfplay perfect-chess --nodes 200 --json -o " + log;
    EXPECT_EQ(parse_json(run(words + " --games 3").out)["played"], 0);
    EXPECT_THAT(run(words + " --games 4 --weights prior").err, HasSubstr("its games were played with"));
    EXPECT_EQ(parse_json(run(words + " --games 4 --allow-other-engine").out)["played"], 1);
}

TEST(Program, TunedWeightsPlayOnlyTheirOwnRules) {
    const Scratch scratch;
    const std::string small = " --variants " + data_file("odd.ini").string();
    const std::string log = scratch / "a.jsonl";
    const std::string weights = scratch / "w.json";
    ASSERT_EQ(run("selfplay skirmish --games 3 --nodes 50 -o " + log + small).status, 0);
    EXPECT_THAT(run("tune " + log + " -o " + weights).err, HasSubstr("too few to tune on"));
    ASSERT_EQ(run("selfplay skirmish --games 30 --nodes 50 -o " + log + small).status, 0);
    EXPECT_THAT(run("tune " + log + " -o " + log).err, HasSubstr("is also an input"));
    ASSERT_EQ(run("tune " + log + " -o " + weights).status, 0);

    const std::string play = " --games 1 --nodes 50 --weights " + weights + small + " -o " + scratch / "b";
    EXPECT_THAT(run("selfplay chess" + play).err, HasSubstr("made under other rules"));
    EXPECT_EQ(run("selfplay skirmish" + play).status, 0);
    ASSERT_EQ(run("selfplay chess --games 1 --nodes 50 -o " + scratch / "c").status, 0);
    for (const std::string& command : {std::string("values "), "tune -o " + weights + " "}) {
        EXPECT_THAT(run(command + log + " " + scratch / "c").err,
                    HasSubstr("c:2: game 0: it was played under other rules"));
    }
}

}  // namespace fairylab::test
