#include "analysis/batch/task_fields.hpp"

#include "analysis/values/designer.hpp"

namespace fairylab {
namespace {

class TaskReader {
public:
    TaskReader(JobFields& fields, Job& job) : fields_(fields), job_(job) {}

    void read(const Effort& effort) {
        std::set<std::string> tasks;
        fields_.with_each("tasks", [&](const Part& part) {
            const std::array<std::string, 4> known{"balance", "values", "book", "improve"};
            const std::string task = to_lower(part.text());
            if (std::ranges::count(known, task) == 0)
                refuse("expected balance, values, book or improve, not {}{}", quote(task),
                       did_you_mean(task, known));
            tasks.insert(task);
        });
        if (tasks.empty()) tasks = {"balance", "book"};
        job_.wants_balance = tasks.contains("balance");
        read_values(effort.values, tasks.contains("values"));
        read_book(tasks.contains("book"));
        read_improve(tasks.contains("improve"));
        read_cross_check();
    }

private:
    using Part = JobFields::Part;
    using FieldReaders = std::map<std::string, JobFields::Read>;

    static auto count_into(std::uint64_t& count, std::uint64_t lowest, std::uint64_t highest) {
        return [=, &count](const Part& part) {
            count = whole_number(part.value, static_cast<std::int64_t>(lowest),
                                 static_cast<std::int64_t>(highest));
        };
    }

    /// Reads the field of the task's name, if there is one, and returns whether there is.
    bool with_settings(Task task, bool is_wanted, FieldReaders readers) {
        readers["variants"] = [&](const Part& list) { keep_to(task, list); };
        return fields_.with(name_of(task), [&](const Part& settings) {
            if (!is_wanted) refuse("it is not among the tasks");
            fields_.each_field_of(settings, [&](const std::string& name, const Part& part) {
                if (const auto reader = readers.find(to_lower(name)); reader != readers.end())
                    return reader->second(part);
                std::vector<std::string> names;
                for (const auto& known : readers) names.push_back(known.first);
                refuse("unknown field{}", did_you_mean(name, names));
            });
        });
    }

    /// A sweep's variants go by their parent's name too.
    std::vector<Entrant*> entrants_named(const std::string& name) {
        std::vector<Entrant*> found;
        std::vector<std::string> names;
        for (Entrant& entrant : job_.entrants) {
            const Standing& standing = entrant.standing;
            names.push_back(standing.options.empty() ? standing.name : standing.parent);
            if (same_ignoring_case(name, standing.name) || same_ignoring_case(name, names.back()))
                found.push_back(&entrant);
        }
        if (found.empty())
            refuse("{} is none of the job's variants{}", quote(name), did_you_mean(name, names));
        return found;
    }

    void keep_to(Task task, const Part& list) {
        for (Entrant& entrant : job_.entrants) entrant.skipped.insert(task);
        fields_.each_of(list, [&](const Part& part) {
            for (Entrant* entrant : entrants_named(part.text())) entrant->skipped.erase(task);
        });
    }

    void read_values(ValuesEffort values, bool is_wanted) {
        with_settings(Task::Values, is_wanted,
                      {{"games", count_into(values.fresh_games, 2, Job::kMostGamesEach)},
                       {"nodes", [&](const Part& list) { job_.values_nodes = fields_.budgets_in(list); }},
                       {"trades", [&](const Part& trades) { read_trades(trades); }}});
        if (is_wanted) job_.values = values;
    }

    void read_trades(const Part& trades) {
        fields_.each_field_of(trades, [&](const std::string& name, const Part& list) {
            for (Entrant* entrant : entrants_named(std::string(trim(name)))) {
                const VariantPtr variant = entrant->variant();
                fields_.each_of(list, [&](const Part& part) {
                    const std::array trade{parse_trade(variant->rules(), part.text())};
                    Designer(variant).design_for_trades(trade);  // refuses one that no array has room for
                    entrant->trades.push_back(trade_text(variant->rules(), trade.front()));
                });
            }
        });
    }

    /// Unless the job says otherwise, a book costs about a tenth of the highest budget's games.
    void read_book(bool is_wanted) {
        constexpr std::uint64_t kTimesTheBudget = 5;
        BookEffort book{std::min<std::uint64_t>(job_.games, Book::kMostPositions),
                        std::min(kTimesTheBudget * job_.nodes.back(), kMostNodes)};
        with_settings(Task::Book, is_wanted,
                      {{"positions", count_into(book.positions, 1, Book::kMostPositions)},
                       {"nodes", count_into(book.nodes, 1, kMostNodes)}});
        if (is_wanted) job_.book = book;
    }

    void read_improve(bool is_wanted) {
        ImproveTask race{Aim::Both, job_.nodes.front(), job_.games};
        with_settings(Task::Improve, is_wanted,
                      {{"aim", [&](const Part& part) { race.aim = aim_named(to_lower(part.text())); }},
                       {"nodes", count_into(race.nodes, 1, kMostNodes)},
                       {"games", count_into(race.games, 1, Job::kMostGamesEach)}});
        if (is_wanted) job_.improve = race;
    }

    void read_cross_check() {
        CrossCheckTask check = usual_cross_check(job_);
        if (with_settings(Task::CrossCheck, true,
                          {{"nodes", count_into(check.nodes, 1, kMostNodes)},
                           {"games", count_into(check.games, 2, Job::kMostGamesEach)}}))
            job_.cross_check = check;
    }

    JobFields& fields_;
    Job& job_;
};

}  // namespace

void read_tasks(JobFields& fields, const Effort& effort, Job& job) {
    TaskReader(fields, job).read(effort);
}

CrossCheckTask usual_cross_check(const Job& job) {
    return {"", job.nodes.front(), std::max<std::uint64_t>(job.games, 2)};
}

}  // namespace fairylab
