#include "analysis/balance/exports.hpp"
#include "analysis/balance/from_logs.hpp"
#include "analysis/report/prose.hpp"
#include "analysis/tasks/schemas.hpp"

namespace fairylab {
namespace {

/// A player that its SPEC does not name goes by its program.
std::string short_name(const PlayerSpec& player, const std::string& spec) {
    if (player.name != spec) return player.name;
    const auto* outside = std::get_if<OutsideEngine>(&player.engine);
    return outside != nullptr ? Path(outside->command).filename().string() : "fairylab";
}

std::string cross_check(const Site& site, const std::string& name, Monitor& monitor) {
    const CrossCheckTask& check = site.job->cross_check.value();
    const VariantPtr variant = site.entrant.variant();
    const PlayerSpec player = parse_player_spec(variant, check.engine);
    RunSettings settings(Purpose::Balance, variant, {player});
    settings.seed = site.seed(name);
    settings.pace.nodes = check.nodes;
    const jobs::Store folder = site.folder.below(name);
    folder.play("balance", settings, check.games, monitor);
    Json json{{"format", 1},
              {"engine", short_name(player, check.engine)},
              {"nodes", check.nodes},
              {"balance", to_json(balance_from_logs(std::array{folder.log_of("balance")}, monitor,
                                                    check.games))["variants"]
                              .at(0)}};
    if (site.job->wants(TaskKind::Values, site.entrant))
        json["values"] = values_at(site, name,
                                   {.variant = nullptr,
                                    .effort = site.job->values.value().with_one_engine(),
                                    .folder = {},
                                    .nodes = {check.nodes},
                                    .games = check.games_for_values(),
                                    .player = player},
                                   monitor);
    return pretty_text(json);
}

struct CrossCheckSchema final : TaskSchema {
    CrossCheckSchema()
        : TaskSchema({TaskKind::CrossCheck, "cross_check", "cross_checks", "cross-check", false}) {}

    [[nodiscard]] bool is_in(const Job& job) const override { return job.cross_check.has_value(); }

    TaskFields::Readers add_to(Job& job, TaskFields& /*fields*/) const override {
        CrossCheckTask& check = job.cross_check.emplace(usual_cross_check(job));
        return {{"nodes", TaskFields::count_into(check.nodes, 1, kMostNodes)},
                {"games", TaskFields::count_into(check.games, 2, Job::kMostGamesEach)}};
    }

    void store(const Job& job, Json& record) const override {
        const auto& [engine, nodes, games, player] = job.cross_check.value();
        record["cross_check"] = {{"engine", engine}, {"player", player}, {"nodes", nodes}, {"games", games}};
    }

    void load(const Json& record, Job& job) const override {
        const Json& check = record["cross_check"];
        job.cross_check = {text_field(check, "engine"),
                           integer_field<std::uint64_t>(check, "nodes", 1, kMostNodes),
                           integer_field<std::uint64_t>(check, "games", 1, Job::kMostGamesEach),
                           text_field(check, "player")};
    }

    [[nodiscard]] std::string summary(const Job& job) const override {
        const CrossCheckTask& check = job.cross_check.value();
        return fmt::format("A cross-check by {}: {} balance games, at {} nodes", check.engine, check.games,
                           check.nodes);
    }

    [[nodiscard]] jobs::Task task(const SitePtr& site) const override {
        const Job& job = *site->job;
        const CrossCheckTask& check = job.cross_check.value();
        const bool has_values = job.wants(TaskKind::Values, site->entrant);
        const std::string name =
            "cross-check-" +
            short_digest({check.engine, check.nodes, has_values ? to_json(job.values.value()) : Json()});
        return {.stem = site->folder / name,
                .result = jobs::answer_with(
                    "balance", answer_file(*site, name, Json::array({check.games, check.player}))),
                .work = {{site->folder / name}},
                .games = check.games + (has_values ? games_of_values(*site, job.values->with_one_engine(),
                                                                     check.games_for_values())
                                                   : 0),
                .nodes = check.nodes,
                .run = [=](Monitor& monitor) { return cross_check(*site, name, monitor); }};
    }

    void tell(const Json& check, std::vector<Statement>& statements) const override {
        const Json& balance = field(check, "balance");
        std::string text = fmt::format("{} played {} games at {}. {}{}", text_field(check, "engine"),
                                       grouped(unsigned_number(field(balance, "games"))), budget_of(check),
                                       text_field(balance, "verdict"), draws_sentence(balance));
        if (check.contains("values"))
            text +=
                fmt::format(" {} {}", worths_sentence(check["values"]), trades_sentences(check["values"]));
        statements.push_back({"Cross-check", std::string(trim(text))});
    }
};

}  // namespace

const TaskSchema& cross_check_schema() {
    static const CrossCheckSchema kSchema;
    return kSchema;
}

}  // namespace fairylab
