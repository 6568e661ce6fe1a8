#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "selfplay/logs/log_reader.hpp"
#include "small_jobs.hpp"
#include "support/random.hpp"

// What only a real process can show: signals, and a disk that fills up.
namespace fairylab::test {
namespace {

std::string selfplay_words(const std::string& log, int games) {
    return fmt::format("selfplay perfect-chess --weights linear --nodes 100 --games {} -o {}", games, log);
}

pid_t start_program(const std::string& line, rlim_t largest_file = RLIM_INFINITY) {
    const auto views = split_words(line);
    std::vector<std::string> words{FAIRYLAB_PROGRAM};
    words.insert(words.end(), views.begin(), views.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) {
        const rlimit limit{largest_file, largest_file};
        setrlimit(RLIMIT_FSIZE, &limit);
        execv(arguments[0], arguments.data());
        _exit(127);
    }
    return child;
}

pid_t start_selfplay(const std::string& log, rlim_t largest_file = RLIM_INFINITY) {
    return start_program(selfplay_words(log, 100'000), largest_file);
}

/// As a shell reports it.
int exit_status(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/// The file's size would not tell: the run record alone can be larger than several games.
bool holds_a_game(const std::string& log) {
    try {
        return LogReader(log).next().has_value();
    } catch (const InputError&) {
        return false;
    }
}

int signal_once_it_writes(pid_t child, const std::string& log, int signal) {
    for (int wait = 0; wait < 30'000 && !holds_a_game(log); ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    kill(child, signal);
    return exit_status(child);
}

/// The log must be readable, and grow into the bytes of a run that was never disturbed.
void expect_resumable(const Scratch& scratch, const std::string& name, bool may_be_torn) {
    const Ran read = run("balance --json " + scratch / name);
    ASSERT_EQ(read.status, 0) << read.err;
    EXPECT_TRUE(may_be_torn || read.err.find("torn") == std::string::npos);
    const int games = std::stoi(read.out.substr(read.out.find("\"games\":") + 8)) + 3;
    ASSERT_EQ(run(selfplay_words(scratch / name, games)).status, 0);
    ASSERT_EQ(run(selfplay_words(scratch / "calm-" + name, games)).status, 0);
    EXPECT_TRUE(read_bytes(scratch / name) == read_bytes(scratch / "calm-" + name));
}

class Process : public testing::TestWithParam<std::string> {
protected:
    Scratch scratch;
};

/// Each command that keeps its work in a folder or a file, and a run of it that nothing disturbs.
class EveryCommand : public testing::TestWithParam<std::string> {
protected:
    EveryCommand() {
        const auto started = std::chrono::steady_clock::now();
        EXPECT_EQ(exit_status(start_program(words("calm"))), 0);
        duration = std::chrono::steady_clock::now() - started;
    }

    [[nodiscard]] std::string words(const std::string& folder) const {
        const std::map<std::string, std::string> others{
            {"selfplay", "selfplay {} --nodes 20 --games 200 -o {}/games.jsonl.zst"},
            {"match",
             "match {} --engine builtin --engine builtin,weights=prior --nodes 20 --games 100 -o "
             "{}/games.jsonl.zst"},
            {"book", "book build {} --nodes 100 --positions 200 -o {}/book.json"},
            {"spsa", "spsa {} --nodes 20 --games 128 --check-games 10 --tune razor_margin -o {}"}};
        if (!others.contains(GetParam())) return small_job_words(scratch, GetParam()) + folder;
        return fmt::format(fmt::runtime(others.at(GetParam())), data_file("tiny.ini").string(),
                           scratch / folder);
    }

    [[nodiscard]] std::map<Path, std::uint64_t> games_by_log() const {
        std::map<Path, std::uint64_t> games;
        for (const Path& log : jobs::logs_in(scratch / "disturbed")) games[log] = jobs::games_in(log);
        return games;
    }

    /// Each disturbed run must keep the games of those before, and a last one end as the calm one did.
    void expect_nothing_lost(int runs, const std::function<void(int)>& disturbed_run) {
        for (int number = 0; number < runs; ++number) {
            const auto before = games_by_log();
            disturbed_run(number);
            auto after = games_by_log();
            for (const auto& [log, games] : before) EXPECT_GE(after[log], games) << log;
        }
        ASSERT_EQ(exit_status(start_program(words("disturbed"))), 0);
        EXPECT_THAT(differences_from(files_of(scratch / "calm"), scratch / "disturbed"), testing::IsEmpty());
    }

    Scratch scratch;
    std::chrono::duration<double> duration{};
};

}  // namespace

TEST_P(EveryCommand, LosesNothingToKillsAtRandomMoments) {
    Random random(hash_text(GetParam()));
    expect_nothing_lost(kSanitized ? 3 : 12, [&](int number) {
        const pid_t child = start_program(words("disturbed"));
        std::this_thread::sleep_for(duration * random.fraction() / 2);
        kill(child, number % 3 == 0 ? SIGINT : SIGKILL);
        exit_status(child);
    });
}

TEST_P(EveryCommand, LosesNothingToAFullDisk) {
    int failures = 0;
    expect_nothing_lost(kSanitized ? 3 : 7, [&](int number) {
        const int status = exit_status(start_program(
            words("disturbed"), rlim_t{100} << (kSanitized ? 4 * number : 2 * number - number / 4)));
        EXPECT_THAT(status, testing::AnyOf(0, 1));
        failures += status;
    });
    EXPECT_GE(failures, 1);
}

INSTANTIATE_TEST_SUITE_P(Disturbed, EveryCommand,
                         testing::Values("study", "train", "values", "balance", "improve", "selfplay",
                                         "match", "book", "spsa"),
                         [](const auto& test) { return test.param; });

TEST_P(Process, KilledOutrightItResumes) {
    EXPECT_EQ(signal_once_it_writes(start_selfplay(scratch / GetParam()), scratch / GetParam(), SIGKILL),
              128 + SIGKILL);
    expect_resumable(scratch, GetParam(), true);
}

TEST_P(Process, CtrlCLeavesAValidLog) {
    EXPECT_EQ(signal_once_it_writes(start_selfplay(scratch / GetParam()), scratch / GetParam(), SIGINT), 130);
    expect_resumable(scratch, GetParam(), false);
}

TEST_P(Process, AFullDiskLeavesAValidLog) {
    EXPECT_EQ(
        exit_status(start_selfplay(scratch / GetParam(), GetParam().ends_with(".zst") ? 20'000 : 90'000)), 1);
    expect_resumable(scratch, GetParam(), false);
}

/// The job is too long to end before the signal. A shorter one then takes up its weights and games.
TEST(JobProcess, ResumesToTheSameResultsAfterASignal) {
    for (const int signal : {SIGTERM, SIGKILL}) {
        const Scratch scratch;
        const auto words = [&](int games, const std::string& folder) {
            const std::string job = fmt::format(
                R"({{"definitions": "{}", "variants": "skirmish", "reference": null, "tasks": "balance", "games": {}, "nodes": 30, "replicates": 2,
                     "tuning": {{"games": 12, "gate_games": 4, "nodes": 30}}}})",
                data_file("odd.ini").string(), games);
            return fmt::format("batch {} -o {}", scratch.with("job.json", job), scratch / folder);
        };
        ASSERT_EQ(run(words(40, "calm")).status, 0);
        const Path entrant = std::filesystem::directory_iterator(scratch / "calm/work")->path().filename();
        const std::string log =
            scratch / "stopped/work/" + entrant.string() + "/replicate-1/balance-30-1.jsonl.zst";
        EXPECT_EQ(signal_once_it_writes(start_program(words(200'000, "stopped")), log, signal),
                  signal == SIGTERM ? 130 : 128 + SIGKILL);
        ASSERT_EQ(run(words(40, "stopped")).status, 0);
        EXPECT_EQ(read_bytes(scratch / "stopped/results.json"), read_bytes(scratch / "calm/results.json"));
    }
}

TEST(BookProcess, AFullDiskLeavesTheOldBook) {
    const Scratch scratch;
    const std::string words = "book build chess --nodes 20 -o " + scratch / "book.json --positions ";
    ASSERT_EQ(run(words + "10").status, 0);
    const std::string before = read_bytes(scratch / "book.json");
    EXPECT_EQ(exit_status(start_program(words + "100", before.size() + 100)), 1);
    EXPECT_EQ(read_bytes(scratch / "book.json"), before);
}

INSTANTIATE_TEST_SUITE_P(Logs, Process, testing::Values("games.jsonl", "games.jsonl.zst"));

}  // namespace fairylab::test
