#include "selfplay/players/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr int kCannotRun = 127;

/// Runs between fork and exec, where only async-signal-safe calls may be made.
[[noreturn]] void become(const char* program, int socket) {
    // It gets its own process group, so that a wrapper script's children can be ended with it.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    dup2(socket, STDIN_FILENO);
    dup2(socket, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execlp(program, program, nullptr);
    _exit(kCannotRun);
}

}  // namespace

ChildProcess::ChildProcess(const std::string& program, const Monitor& monitor) : monitor_(monitor) {
    // This uses a socket and not pipes, as writing to one whose reader has died need not raise SIGPIPE.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), program);
    socket_ = ends[0];
    id_ = fork();
    if (id_ == 0) become(program.c_str(), ends[1]);
    const int error = errno;
    close(ends[1]);
    if (id_ < 0) {
        close(socket_);
        throw std::system_error(error, std::generic_category(), program);
    }
    setpgid(id_, id_);
}

ChildProcess::~ChildProcess() {
    close(socket_);
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
}

void ChildProcess::wait_until_ready(short event, Deadline deadline) const {
    constexpr int kMillisecondsBetweenLooks = 20;
    pollfd request{socket_, event, 0};
    do {
        monitor_.throw_if_stopped();
        if (std::chrono::steady_clock::now() >= deadline)
            throw Failure(Fault::Late, "it did not answer in time");
    } while (poll(&request, 1, kMillisecondsBetweenLooks) <= 0);
}

void ChildProcess::report_end() const {
    // It stays a zombie until the destructor, so that its id cannot pass to another process.
    siginfo_t end{};
    for (int look = 0; look < 200 && end.si_pid == 0; ++look) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        waitid(P_PID, id_, &end, WEXITED | WNOHANG | WNOWAIT);
    }
    if (end.si_pid == 0) throw Failure(Fault::Ended, "it closed its output");
    if (end.si_code != CLD_EXITED)
        throw Failure(Fault::Ended, fmt::format("it was ended by signal {}", end.si_status));
    if (end.si_status == kCannotRun) throw Failure(Fault::Ended, "it was not found, or cannot be run");
    throw Failure(Fault::Ended, fmt::format("it exited with status {}", end.si_status));
}

void ChildProcess::write_line(std::string line, Deadline deadline) {
    line += '\n';
    for (std::string_view rest = line; !rest.empty();) {
        wait_until_ready(POLLOUT, deadline);
        const ssize_t count = send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN && errno != EINTR) report_end();
        if (count > 0) rest.remove_prefix(count);
    }
}

std::string ChildProcess::read_line(Deadline deadline) {
    constexpr std::size_t kLongestLine = 1 << 16;
    std::array<char, 4096> buffer{};
    while (unread_.find('\n') == std::string::npos) {
        if (unread_.size() > kLongestLine) unread_.resize(kLongestLine);
        wait_until_ready(POLLIN, deadline);
        const ssize_t count = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) report_end();
        if (count > 0) unread_.append(buffer.data(), count);
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

std::optional<Path> find_program(const std::string& program) {
    const char* search_path = program.find('/') == std::string::npos ? std::getenv("PATH") : nullptr;
    for (const std::string_view folder : split(search_path != nullptr ? search_path : "", ':')) {
        Path file = Path(folder) / program;
        std::error_code ignored;
        if (is_regular_file(file, ignored) && access(file.c_str(), R_OK | X_OK) == 0) return file;
    }
    return std::nullopt;
}

}  // namespace fairylab
