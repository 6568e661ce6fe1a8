#pragma once

#include "cli/framework/call.hpp"

namespace fairylab::cli {

Command study_command();
Command selfplay_command();
Command tune_command();
Command train_command();
Command spsa_command();
Command values_command();
Command balance_command();
Command batch_command();
Command improve_command();
Command invent_command();
Command endings_command();
Command report_command();
Command book_build_command();
Command book_show_command();
Command book_export_command();
Command book_suite_command();
Command match_command();
Command export_command();
Command variants_command();
Command new_command();
Command play_command();
Command analyse_command();
Command lab_command();
Command perft_command();
Command bench_command();
Command uci_command();
Command xboard_command();
Command complete_command();
Command man_command();

/// Every command, in the order of the help.
std::vector<Command> all_commands();

}  // namespace fairylab::cli
