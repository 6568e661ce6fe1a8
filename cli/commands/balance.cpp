#include "analysis/balance/from_logs.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"
#include "jobs/shards.hpp"
#include "tuner/training/gate.hpp"

namespace fairylab::cli {
namespace {

constexpr std::array<Flag, 10> kBalanceFlags{{
    {"games", "N", "play N games of each variant at each budget (default: 1000 at quick effort)"},
    {"nodes", "N,...", "search N nodes a move; with several, compare the answers (default: 2000)"},
    kEffortFlag,
    kJobWeightsFlag,
    kReplicatesFlag,
    {"reference", "VARIANT",
     "put this game beside the others, or 'none' (default: chess, or with --openings none)"},
    {"openings", "FILE",
     "draw each game's start from a book, PGN or EPD, and vary 4 plies more; there is then no verdict on "
     "fairness"},
    kBookPliesFlag,
    kStrictFlag,
    {"output,o", "DIR", "keep the weights, games and results in DIR (default: balance)"},
}};

void balance_by_play(const Call& call) {
    Job job = job_from_flags(call);
    job.name = "balance";
    for (std::size_t i = 0; i < call.arguments().size(); ++i) job.add(call.variant(i));
    if (!call.has("reference")) {
        if (!call.has("openings")) job.set_reference(Catalogue().find(Job::kUsualReference));
    } else if (const std::string& name = call.text("reference"); name != "none") {
        job.set_reference(at_place("--reference", [&] { return call.catalogue().find_name_or_file(name); }));
    }
    for (Entrant& entrant : job.entrants) {
        at_place(entrant.standing.name, [&] {
            entrant.openings = openings_flag(call, entrant.variant());
            if (entrant.openings.empty()) refuse_if_over(Game(entrant.variant()));
        });
        if (!entrant.openings.empty()) entrant.swapped_start.reset();
    }
    const jobs::Store store(call.has("output") ? call.output() : "balance", call.has("allow-other-engine"));
    if (!began_in_first_release(store) && !call.has("openings")) job.add_depth();
    const BatchPlan batch{job, store};
    const jobs::Plan plan = plan_of(batch);
    if (hand_over(call, plan)) return;
    jobs::run(plan, call.monitor());
    const JobResults results = collect_results(job, batch.store, call.monitor());
    call.monitor().note(
        fmt::format("The weights, games and results are in {}.\n", batch.store.path().string()));
    call.answer(to_json(job, results),
                blocks_text({balance_text(results.comparison), job_notes_text(results)}));
    write_results(job, results, batch.store, call.monitor());
    fail_on_casualties(results);
}

void balance_main(const Call& call) {
    const std::vector<std::string>& words = call.arguments();
    const bool plays = call.names_a_variant();
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (call.names_a_variant(i) != plays) {
            refuse("{} reads as a variant and {} as a log; give only the one kind or the other",
                   quote(words[plays ? 0 : i]), quote(words[plays ? i : 0]));
        }
    }
    if (plays) return balance_by_play(call);
    call.refuse_flags(with_job_flags({kBalanceFlags.begin(), kBalanceFlags.end()}),
                      "with logs; name a variant to play it");
    const Comparison comparison = balance_from_logs(call.logs(), call.monitor());
    call.answer(to_json(comparison), balance_text(comparison));
}

}  // namespace

Command balance_command() {
    return {"balance",
            "VARIANT... | LOG...",
            "Say whether variants are fair or drawish, and how they differ",
            1,
            kAnyNumber,
            with_job_flags({kBalanceFlags.begin(), kBalanceFlags.end()}),
            balance_main};
}

}  // namespace fairylab::cli
