#include "support/command.hpp"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>
#include <thread>

#include "support/text.hpp"

namespace fairylab {
namespace {

std::vector<char*> arguments_for(std::vector<std::string>& words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return arguments;
}

pid_t spawn(std::vector<std::string>& words, const Path& out, const Path& err, short flags = 0) {
    const std::vector<char*> arguments = arguments_for(words);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
    // Our threads block the signals that stop a program, and it would inherit that.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | flags));

    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + words.front());
    return child;
}

}  // namespace

std::string output_of(std::vector<std::string> words) {
    const TemporaryFile out("");
    const TemporaryFile err("");
    int status = 0;
    const bool ended = waitpid(spawn(words, out.path(), err.path()), &status, 0) > 0;
    if (!ended || status != 0)
        throw std::runtime_error(
            fmt::format("{} failed: {}", words.front(), trim(read_text_file(err.path()))));
    return read_text_file(out.path());
}

void launch(std::vector<std::string> words) {
    // In a process group of its own, it outlives our Ctrl-C.
    const pid_t child = spawn(words, "/dev/null", "/dev/null", POSIX_SPAWN_SETPGROUP);
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

CommandResult run_in_background(std::vector<std::string> words, const Path& folder,
                                const std::stop_token& stop) {
    constexpr int kCannotRun = 127;
    constexpr int kBySignal = 128;
    const MemoryFile out;
    const MemoryFile err;
    const std::vector<char*> arguments = arguments_for(words);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot run " + words.front());
    if (child == 0) {
        // Only async-signal-safe calls may be made here.
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        const sched_param no_priority{};
        sched_setscheduler(0, SCHED_IDLE, &no_priority);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(out.descriptor(), STDOUT_FILENO);
        dup2(err.descriptor(), STDERR_FILENO);
        if (getppid() == parent && chdir(folder.c_str()) == 0) execv(arguments[0], arguments.data());
        _exit(kCannotRun);
    }
    siginfo_t end{};
    {
        // It stays a zombie for as long as a signal may be sent, so that its id cannot pass to another
        // process.
        const std::stop_callback on_stop(stop, [child] { kill(child, SIGTERM); });
        while (waitid(P_PID, child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
    }
    waitpid(child, nullptr, 0);
    return {end.si_status + (end.si_code == CLD_EXITED ? 0 : kBySignal), read_bytes(out.path()),
            read_bytes(err.path())};
}

std::string shell_word(std::string_view text) {
    return '\'' + replaced(text, "'", R"('\'')") + '\'';
}

}  // namespace fairylab
