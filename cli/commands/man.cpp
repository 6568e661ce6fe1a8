#include "cli/commands/commands.hpp"
#include "engine/version.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::string_view kManHead = R"(.nh
.ad l
.SH NAME
fairylab \- find the piece values, balance and openings of a chess variant
.SH SYNOPSIS
.B fairylab
.I COMMAND
.RI [ OPTIONS ]
.br
.B fairylab\-uci
.SH DESCRIPTION
.B fairylab
plays thousands of engine games of a chess variant, tunes its evaluation to it, and answers with 95% intervals.
A
.I VARIANT
is a name that
.B fairylab variants
lists, or a file with one section in the format of Fairy-Stockfish's variants.ini.
.PP
Results go to standard output, and progress and warnings to standard error.
A command that was stopped goes on from where it was when it is run again.
.B fairylab\-uci
is the same as
.BR "fairylab uci" .
)";

constexpr std::string_view kManFoot = R"(.SH EXIT STATUS
0 on success, 2 for a bad call or bad input, 130 after Ctrl-C, and 1 for any other failure.
.SH EXAMPLES
.TP
.B fairylab study perfect\-chess
Studies Perfect Chess, and leaves report.html in studies/perfect\-chess\-quick.
.TP
.B fairylab values perfect\-chess \-\-trade G:QN
Asks whether a General is worth queen and knight.
.SH FILES
Below the prefix that it is installed in:
.TP
.I share/doc/fairylab
The manual.
.TP
.I share/fairylab
Example jobs, the definitions of the shipped variants, and the results that the manual quotes.
)";

/// Escapes text for one line of roff.
std::string roff_text(std::string_view text) {
    std::string roff = "\\&";
    for (const char c : text)
        roff += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string{c};
    return roff;
}

std::string flags_roff(std::span<const Flag> flags) {
    std::string roff;
    for (const Flag& flag : flags) {
        const auto names = split(flag.name, ',');
        const std::string spelt =
            names.size() > 1 ? fmt::format("-{}, --{}", names[1], names[0]) : "--" + flag.long_name();
        roff += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}\n", roff_text(spelt), roff_text(flag.value),
                            roff_text(flag.help), flag.repeats ? "; may be repeated" : "");
    }
    return roff;
}

void man_main(const Call& call) {
    std::string page = fmt::format(
        ".TH FAIRYLAB 1 \"\" \"fairylab {}\" \"User Commands\"\n{}.SH COMMON OPTIONS\n{}.SH COMMANDS\n",
        version(), kManHead, flags_roff(common_flags()));
    for (const Command& command : all_commands())
        page += fmt::format(".SS \"{} {}\"\n{}.\n{}", roff_text(command.name), roff_text(command.arguments),
                            roff_text(command.summary), flags_roff(command.flags));
    page += kManFoot;
    call.answer({{"roff", page}}, page);
}

}  // namespace

Command man_command() {
    return {"man", "", "Print the man page, for `man -l -`", 0, 0, {}, man_main};
}

}  // namespace fairylab::cli
