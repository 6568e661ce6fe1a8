#include "cli/program.hpp"

#include <ostream>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "engine/version.hpp"

namespace fairylab::cli {
namespace {

std::vector<Command> all_commands() {
    return {study_command(),  selfplay_command(), tune_command(),  train_command(),   spsa_command(),
            values_command(), balance_command(),  batch_command(), improve_command(), match_command(),
            export_command(), variants_command(), perft_command(), bench_command(),   uci_command()};
}

std::string overview() {
    std::string text =
        "Usage: fairylab COMMAND [OPTIONS]\n\nFinds out what the pieces of a chess variant are worth, and "
        "whether it is fair.\n\nCommands:\n";
    for (const Command& command : all_commands())
        text += fmt::format("  {:<10}{}\n", command.name, command.summary);
    return text +
           "\nStart with `fairylab study perfect-chess`. `fairylab COMMAND --help` lists a command's "
           "options.\n";
}

Command command_named(const std::string& name) {
    std::vector<std::string> names;
    for (const Command& command : all_commands()) {
        if (command.name == name) return command;
        names.emplace_back(command.name);
    }
    if (name.starts_with('-'))
        refuse("the command comes first, before {}; see `fairylab --help`", quote(name));
    refuse("unknown command {}{}", quote(name), did_you_mean(name, names));
}

void dispatch(const std::vector<std::string>& words, const Streams& streams) {
    constexpr int kMostThreads = 1024;
    const std::string& first = words.front();
    if (first == "--version") {
        streams.out << fmt::format("fairylab {} (bench {})\n", version(), bench_signature());
    } else if (first == "--help" || first == "-h" || first == "help") {
        streams.out << (words.size() > 1 ? help_text(command_named(words[1])) : overview());
    } else {
        const Command command = command_named(first);
        const Call call(command, {words.begin() + 1, words.end()}, streams);
        if (call.has("help")) {
            streams.out << help_text(command);
            return;
        }
        const int threads = call.number_or(tbb::info::default_concurrency(), "threads", 1, kMostThreads);
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
        tbb::task_arena(threads).execute([&] { command.run(call); });
    }
}

}  // namespace

ExitStatus run_program(const std::vector<std::string>& words, const Terminal& terminal) {
    if (words.empty()) {
        terminal.err << overview();
        return kBadInput;
    }
    Console console(terminal);
    try {
        dispatch(words, {terminal.in, terminal.out, console});
        if (!terminal.out.flush()) throw std::runtime_error("cannot write to standard output");
        return kSuccess;
    } catch (const InputError& error) {
        console.note(fmt::format("fairylab: error: {}", error.what()));
        return kBadInput;
    } catch (const Interrupted&) {
        console.note("fairylab: interrupted; logged games are kept, and the same command goes on from them");
        return kInterrupted;
    } catch (const std::exception& error) {
        console.note(fmt::format("fairylab: error: {}", error.what()));
        return kFailure;
    }
}

}  // namespace fairylab::cli
