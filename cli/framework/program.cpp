#include "cli/framework/program.hpp"

#include <algorithm>
#include <ostream>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include "cli/commands/commands.hpp"
#include "cli/framework/console.hpp"
#include "engine/version.hpp"

namespace fairylab::cli {
namespace {

std::string overview() {
    std::string text =
        "Usage: fairylab COMMAND [OPTIONS]\n\nFinds out what the pieces of a chess variant are worth, and "
        "whether it is fair.\n\nCommands:\n";
    for (const Command& command : all_commands())
        text += fmt::format("  {:<13}{}\n", command.name, command.summary);
    return text +
           "\nStart with `fairylab lab`, or with `fairylab study perfect-chess`.\n`fairylab COMMAND --help` "
           "lists a command's options.\n";
}

Command command_named(const std::string& name) {
    std::vector<std::string> names;
    for (const Command& command : all_commands()) {
        if (command.name == name) return command;
        names.emplace_back(split(command.name, ' ').front());
    }
    if (name.starts_with('-'))
        refuse("the command comes first, before {}; see `fairylab --help`", quote(name));
    refuse("unknown command {}{}", quote(name), did_you_mean(name, names));
}

/// Joins the two words of a name such as `book build`.
std::vector<std::string> with_name_joined(std::vector<std::string> words) {
    const std::size_t at = words.front() == "help" && words.size() > 1 ? 1 : 0;
    std::vector<std::string> verbs;
    for (const Command& command : all_commands()) {
        if (command.name.starts_with(words[at] + ' '))
            verbs.emplace_back(command.name.substr(words[at].size() + 1));
    }
    if (verbs.empty()) return words;
    const std::string verb = words.size() > at + 1 ? words[at + 1] : "";
    if (verb == "--help" || verb == "-h" || (at > 0 && verb.empty())) return {"--help"};
    if (std::ranges::count(verbs, verb) == 0)
        refuse("`{}` is followed by one of {}{}", words[at], join(verbs, ", "), did_you_mean(verb, verbs));
    words[at] += ' ' + verb;
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(at) + 1);
    return words;
}

void dispatch(const std::vector<std::string>& words, const Streams& streams) {
    constexpr int kMostThreads = 1024;
    const std::string& first = words.front();
    if (first == "--version") {
        streams.out << this_engine() + '\n';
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

std::vector<Command> all_commands() {
    return {lab_command(),        study_command(),      report_command(),    selfplay_command(),
            tune_command(),       train_command(),      spsa_command(),      values_command(),
            balance_command(),    batch_command(),      improve_command(),   invent_command(),
            endings_command(),    book_build_command(), book_show_command(), book_export_command(),
            book_suite_command(), match_command(),      export_command(),    variants_command(),
            new_command(),        play_command(),       analyse_command(),   perft_command(),
            bench_command(),      uci_command(),        xboard_command(),    complete_command(),
            man_command()};
}

ExitStatus run_program(const std::vector<std::string>& words, const Terminal& terminal) {
    if (words.empty()) {
        terminal.err << overview();
        return kBadInput;
    }
    Console console(terminal);
    try {
        dispatch(with_name_joined(words), {terminal.in, terminal.out, console});
        if (!terminal.out.flush()) throw std::runtime_error("cannot write to standard output");
        return kSuccess;
    } catch (const InputError& error) {
        console.note(fmt::format("fairylab: error: {}", error.what()));
        return kBadInput;
    } catch (const Interrupted&) {
        console.note(
            "fairylab: interrupted; logged games and grown books are kept, and the same command goes on from "
            "them");
        return kInterrupted;
    } catch (const std::bad_alloc&) {
        console.note("fairylab: error: out of memory; fewer --threads need less");
        return kFailure;
    } catch (const std::exception& error) {
        console.note(fmt::format("fairylab: error: {}", error.what()));
        return kFailure;
    }
}

}  // namespace fairylab::cli
