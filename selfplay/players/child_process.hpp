#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>

#include "support/monitor.hpp"

namespace fairylab {

using Deadline = std::chrono::steady_clock::time_point;

/// A child program that reads and writes lines. Nothing it does can block us past a deadline or fill our
/// memory, and it ends, with whatever it has started, when this object does.
class ChildProcess {
public:
    enum class Fault : std::uint8_t { Ended, Late };

    struct Failure : std::runtime_error {
        Failure(Fault kind, const std::string& what) : std::runtime_error(what), fault(kind) {}
        Fault fault;
    };

    /// `program` is a path, or a name to look for on PATH. No shell sees it.
    ChildProcess(const std::string& program, const Monitor& monitor);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    void write_line(std::string line, Deadline deadline);
    std::string read_line(Deadline deadline);

private:
    void wait_until_ready(short event, Deadline deadline) const;
    [[noreturn]] void report_end() const;

    const Monitor& monitor_;
    int socket_ = -1;
    pid_t id_ = -1;
    std::string unread_;
};

/// The file that a ChildProcess of `program` would run.
std::optional<Path> find_program(const std::string& program);

}  // namespace fairylab
