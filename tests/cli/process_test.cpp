#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "helpers.hpp"
#include "selfplay/log_reader.hpp"

// What only a real process can show: signals, and a disk that fills up.
namespace fairylab::test {
namespace {

std::string selfplay_words(const std::string& log, int games) {
    return fmt::format("selfplay perfect-chess --nodes 100 --games {} -o {}", games, log);
}

pid_t start_selfplay(const std::string& log, rlim_t largest_file = RLIM_INFINITY) {
    const std::string line = selfplay_words(log, 100'000);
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

int signal_once_it_writes(const std::string& log, int signal) {
    const pid_t child = start_selfplay(log);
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
    EXPECT_TRUE(read_text_file(scratch / name) == read_text_file(scratch / "calm-" + name));
}

class Process : public testing::TestWithParam<std::string> {
protected:
    Scratch scratch;
};

}  // namespace

TEST_P(Process, KilledOutrightItResumes) {
    EXPECT_EQ(signal_once_it_writes(scratch / GetParam(), SIGKILL), 128 + SIGKILL);
    expect_resumable(scratch, GetParam(), true);
}

TEST_P(Process, CtrlCLeavesAValidLog) {
    EXPECT_EQ(signal_once_it_writes(scratch / GetParam(), SIGINT), 130);
    expect_resumable(scratch, GetParam(), false);
}

TEST_P(Process, AFullDiskLeavesAValidLog) {
    EXPECT_EQ(
        exit_status(start_selfplay(scratch / GetParam(), GetParam().ends_with(".zst") ? 20'000 : 90'000)), 1);
    expect_resumable(scratch, GetParam(), false);
}

INSTANTIATE_TEST_SUITE_P(Logs, Process, testing::Values("games.jsonl", "games.jsonl.zst"));

}  // namespace fairylab::test
