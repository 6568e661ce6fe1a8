#include <thread>

#include "helpers.hpp"
#include "lab/lab.hpp"

namespace fairylab::test {
namespace {

/// A lab in one folder of a scratch folder, whose other files it must leave alone.
class LabFolder : public testing::Test {
protected:
    Json ask(const char* question, const Json& request) { return lab_.answer(question, request); }
    std::string refusal(const char* question, const Json& request) {
        return refusal_of([&] { ask(question, request); });
    }
    Json save(const std::string& file, const char* text, const Json& stamp = "") {
        return ask("save", {{"file", file}, {"text", text}, {"stamp", stamp}});
    }

    Scratch scratch_;
    std::string outside_ = scratch_.with("outside.ini", "[private:chess]\n");
    lab::Lab lab_{scratch_ / "lab", {FAIRYLAB_PROGRAM, 2}};
};

class LabJobs : public LabFolder {
protected:
    Json job_once_it_is(const char* state) {
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            Json job = ask("job", {{"action", "list"}})["jobs"].at(0);
            if (job["state"] == state || (job["state"] != "running" && job["state"] != "stopping"))
                return job;
        }
    }

    static Json comparison(const char* action, int games) {
        return {{"action", action},
                {"kind", "compare"},
                {"count", games},
                {"nodes", 10},
                {"untuned", true},
                {"games", Json::array({{{"file", "-a.ini"}, {"section", 1}}, {{"shipped", "gardner"}}})}};
    }

    Json design_ = save("-a.ini", "[first:gardner]\nnMoveRule = 5\n[--help it's:first]\ncastling = false\n");
};

}  // namespace

TEST_F(LabFolder, NoRequestReachesOutsideIt) {
    std::filesystem::create_symlink(outside_, scratch_ / "lab/link.ini");
    std::filesystem::create_symlink(scratch_ / "unmade.ini", scratch_ / "lab/dangling.ini");
    std::filesystem::create_directory_symlink(scratch_ / "", scratch_ / "lab/games");
    for (const std::string& file :
         {std::string("../outside.ini"), outside_, std::string("link.ini"), std::string("dangling.ini"),
          std::string("games/outside.ini"), std::string("notes.txt"), std::string("x\0.ini", 6)}) {
        EXPECT_THAT(refusal("open", {{"file", file}}), HasSubstr("lab's folder"));
        EXPECT_THAT(refusal("rules", {{"game", {{"file", file}}}}), HasSubstr("lab's folder"));
        EXPECT_THAT(refusal("save", {{"file", file}, {"text", "x"}, {"overwrite", true}}),
                    HasSubstr("lab's folder"));
    }
    const Json chess{{"shipped", "chess"}};
    for (const std::string& file : {std::string("../../outside.ini"), outside_, std::string("outside.ini")})
        EXPECT_THAT(refusal("load", {{"game", chess}, {"saved", file}}),
                    HasSubstr("outside the lab's folder"));
    EXPECT_THAT(refusal("pgn", {{"game", chess}}), HasSubstr("outside the lab's folder"));
    EXPECT_THAT(refusal("rules", {{"game", {{"shipped", outside_}}}}), HasSubstr("unknown variant"));
    EXPECT_THAT(refusal("job", {{"action", "resume"}, {"folder", ".."}}), HasSubstr("has no job"));
    EXPECT_THAT(refusal_of([&] { lab_.report_of(scratch_ / ""); }), HasSubstr("has no job"));
    EXPECT_EQ(ask("create", {{"name", "../../x"}, {"game", chess}})["file"], "______x.ini");
    EXPECT_EQ(ask("files", {})["designs"].size(), 1);
    EXPECT_EQ(read_bytes(outside_), "[private:chess]\n");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_ / ""), {}), 2);
}

TEST_F(LabFolder, NothingIsOverwrittenUnasked) {
    const Json first = save("a.ini", "one\n");
    EXPECT_TRUE(save("a.ini", "two\n").contains("conflict"));
    const Json second = save("a.ini", "two\n", first["stamp"]);
    EXPECT_FALSE(std::filesystem::exists(scratch_ / "lab/a.ini.~1~")) << "its own saves leave no backups";
    const std::string path = scratch_.with("lab/a.ini", "# caf\xE9\r\n[a:chess]\r\n");
    EXPECT_TRUE(save("a.ini", "three\n", second["stamp"]).contains("conflict"));
    const Json opened = ask("open", {{"file", "a.ini"}});
    EXPECT_EQ(opened["text"], "# caf\uFFFD\n[a:chess]\n");
    save("a.ini", "four\n", opened["stamp"]);
    EXPECT_EQ(read_bytes(path + ".~1~"), "# caf\xE9\r\n[a:chess]\r\n")
        << "what the page could not show is kept";
    EXPECT_EQ(ask("create", {{"name", "a"}, {"game", {{"shipped", "chess"}}}})["file"], "a-2.ini");
}

TEST_F(LabFolder, ACopyEndsWithItsOwnSection) {
    const Json game{{"text", "[a:chess]\n[b:a] # this\nnMoveRule = 9\n[c:b]\n"}, {"section", 1}};
    EXPECT_EQ(ask("create", {{"name", "copy"}, {"game", game}})["text"],
              "[a:chess]\n[copy:a] # this\nnMoveRule = 9\n");
}

TEST_F(LabFolder, AGameIsKeptAsItEnds) {
    Json request{{"game", {{"shipped", "chess"}}},
                 {"moves", {"f2f3", "e7e5", "g2g4"}},
                 {"white", "A \"B\""},
                 {"black", "C"},
                 {"strength", 2}};
    EXPECT_FALSE(ask("position", request).contains("saved"));
    const Json mated = ask("reply", request);
    EXPECT_EQ(mated["ending"]["text"], "Black wins by checkmate");
    EXPECT_THAT(read_bytes(scratch_ / ("lab/" + text_field(mated, "saved"))),
                HasSubstr("1. f3 e5 2. g4 Qh4# 0-1"));
    request["moves"].push_back("d8h4");
    EXPECT_EQ(ask("position", request)["saved"], mated["saved"]);
    EXPECT_EQ(ask("files", {})["games"].size(), 1);
}

TEST_F(LabFolder, ABadRequestIsRefusedWithItsCause) {
    const Json chess{{"shipped", "chess"}};
    EXPECT_THAT(refusal("position", {{"game", chess}, {"moves", {"e2e5"}}}), HasSubstr("not a legal move"));
    EXPECT_THAT(refusal("position", {{"game", chess}, {"moves", std::vector<std::string>(4001, "e2e4")}}),
                HasSubstr("4000 plies"));
    EXPECT_THAT(refusal("position", {{"game", chess}, {"fen", 3}}), HasSubstr("not in the form"));
    EXPECT_THAT(refusal("analyse", {{"game", chess}, {"nodes", 1'000'000'000}, {"lines", 1}}),
                HasSubstr("nodes: expected"));
    EXPECT_THAT(refusal("reply", {{"game", chess}, {"strength", 5}}), HasSubstr("only 5 strengths"));
    EXPECT_THAT(refusal("job", {{"action", "price"}, {"kind", "match"}, {"games", {chess}}}),
                HasSubstr("no job of the kind"));
    EXPECT_THAT(refusal("run", {}), HasSubstr("no question"));
}

TEST_F(LabJobs, OneIsTheCommandsOwnAndGoesOnAfterAStop) {
    const int games = kSanitized ? 100 : 1500;
    const Json price = ask("job", comparison("price", games));
    EXPECT_GE(price["games"], 2 * games);
    EXPECT_FALSE(std::filesystem::exists(scratch_ / "lab/comparisons"));
    ask("job", comparison("start", games));
    while (job_once_it_is("running").value("games_done", 0) == 0) continue;
    ask("job", {{"action", "stop"}, {"folder", price["folder"]}});
    const Json stopped = job_once_it_is("unfinished");
    EXPECT_FALSE(stopped.contains("error")) << stopped;
    EXPECT_EQ(ask("job", comparison("price", games))["games_done"], stopped["games_done"]);
    ask("job", {{"action", "resume"}, {"folder", price["folder"]}});
    EXPECT_EQ(job_once_it_is("finished")["state"], "finished");
    EXPECT_THAT(lab_.report_of(price["folder"]), HasSubstr("--help it&#39;s"));

    // The command that the page shows gives the same figures from nothing.
    const std::string command = text_field(price, "command").substr(std::string_view("fairylab").size());
    shell(fmt::format("cd '{}' && cp lab/-a.ini . && {}{} >/dev/null 2>&1", scratch_ / "", FAIRYLAB_PROGRAM,
                      command));
    const std::string results = text_field(price, "folder") + "/results.json";
    EXPECT_EQ(read_bytes(scratch_ / results), read_bytes(scratch_ / ("lab/" + results)));
    EXPECT_NE(ask("job", comparison("price", 10))["folder"], price["folder"]);
}

TEST_F(LabJobs, AnOrderThatCannotBeDoneSaysWhy) {
    save("b.ini", "[gardner:gardner]\nnMoveRule = 5\n");
    Json order = comparison("price", 10);
    order["games"][0] = {{"file", "b.ini"}};
    EXPECT_THAT(refusal("job", order), HasSubstr("two different games are named 'gardner'"));
    order.update({{"kind", "repair"}, {"aim", "--slurm"}});
    order["games"].erase(0);
    EXPECT_THAT(refusal("job", order), HasSubstr("--aim: "));
    std::filesystem::create_directories(scratch_ / "lab/old");
    static_cast<void>(scratch_.with("lab/old/plan.json", "{"));
    EXPECT_EQ(job_once_it_is("damaged")["state"], "damaged");
    const Json resume{{"action", "resume"}, {"folder", "old"}};
    static_cast<void>(scratch_.with("lab/old/plan.json", R"({"cross_check": {}})"));
    EXPECT_THAT(refusal("job", resume), HasSubstr("an outside engine"));
    std::filesystem::create_directory_symlink(scratch_ / "", scratch_ / "lab/old/work");
    EXPECT_THAT(refusal("job", resume), HasSubstr("leads outside"));
}

}  // namespace fairylab::test
