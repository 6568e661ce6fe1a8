#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <thread>

#include "cli/framework/fast_twin.hpp"
#include "cli/framework/program.hpp"

namespace {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop. Work that writes files heeds it at once; whatever
/// has not within a second has nothing to lose, and is ended.
std::stop_token watch_for_interruption() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    // Under nohup a hang-up is ignored, and must stay so.
    struct sigaction on_hang_up {};
    sigaction(SIGHUP, nullptr, &on_hang_up);
    if (on_hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
    // Threads started from here on inherit the mask, so only the watcher receives them.
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::stop_source source;
    std::thread([signals, source] {
        int received = 0;
        sigwait(&signals, &received);
        source.request_stop();
        std::this_thread::sleep_for(std::chrono::seconds(1));
        std::_Exit(fairylab::cli::kInterrupted);
    }).detach();
    return source.get_token();
}

}  // namespace

int main(int argc, char** argv) {
    fairylab::cli::hand_over_to_fast_twin(argv);
    // A file that outgrows its limit is then a write error like a full disk, and is handled as one.
    std::signal(SIGXFSZ, SIG_IGN);
    std::vector<std::string> words(argv + 1, argv + argc);
    if (std::filesystem::path(argv[0]).filename() == "fairylab-uci") words.insert(words.begin(), "uci");
    return fairylab::cli::run_program(
        words, {std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) != 0, watch_for_interruption()});
}
