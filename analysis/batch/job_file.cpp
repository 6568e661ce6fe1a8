#include "analysis/batch/job_file.hpp"

#include <algorithm>

#include "analysis/batch/changes.hpp"
#include "analysis/batch/steps.hpp"
#include "analysis/batch/sweep.hpp"
#include "support/json.hpp"
#include "support/json_lines.hpp"

namespace fairylab {
namespace {

constexpr int kJobFormat = 1;
constexpr std::size_t kLargestJobFile = 1 << 20;

std::string text_of(const Json& value) {
    if (!value.is_string()) refuse("expected text, not {}", quote(compact_text(value)));
    return std::string(trim(value.get_ref<const std::string&>()));
}

std::string option_value_of(const Json& value) {
    if (value.is_number() || value.is_boolean()) return compact_text(value);
    std::string text = text_of(value);
    if (std::ranges::any_of(text, [](char c) { return c >= 0 && c < ' '; }))
        refuse("{} has a control character", quote(text));
    return text;
}

/// A value with its path in the file.
struct Part {
    std::string path;
    const Json& value;
};

class JobFileReader {
public:
    JobFileReader(const Path& path, const std::string& text, Catalogue catalogue, Monitor& monitor)
        : path_(path),
          document_(at_place(path.string(), [&] { return parse_json(text); })),
          lines_(text),
          catalogue_(std::move(catalogue)),
          monitor_(monitor),
          sweep_{path.string()} {}

    Job read() {
        if (!document_.is_object())
            refuse("{}:1: expected a JSON object with the job's fields", path_.string());
        // A later format's fields would only make a list of false errors.
        if (document_.contains("format") && document_["format"].is_number_unsigned() &&
            document_["format"] > kJobFormat)
            at_place(path_.string(), [&] { check_format(document_, kJobFormat); });
        with("format", [](const Part& part) { whole_number(part.value, 1, kJobFormat); });
        for (const std::string& path : lines_.repeated()) fail(path, "it is given more than once");

        Effort effort = effort_named("quick");
        with("effort", [&](const Part& part) { effort = effort_named(to_lower(text_of(part.value))); });
        Job job(effort);
        job.name = path_.stem();
        with("description", [](const Part& part) { text_of(part.value); });
        read_counts(job);
        read_weights(job);
        read_tasks(job, effort);
        with_each("definitions",
                  [&](const Part& part) { catalogue_.add_file(beside_job(text_of(part.value))); });
        with("sweep", [&](const Part& part) { read_sweep(part); });
        read_variants(job);
        for (auto item = document_.begin(); item != document_.end(); ++item) {
            if (std::ranges::count(known_, to_lower(item.key())) == 0)
                fail(item.key(), "unknown field" + did_you_mean(item.key(), known_));
        }
        attempt({"games", document_}, [&](const Part& /*all*/) { check_size(job); });
        for (const auto& [error, variant] : sweep_faults_.errors)
            errors_.push_back(fmt::format("{} (in {})", error, variant));
        refuse_if_any_errors();
        for (const auto& [doubt, variant] : sweep_faults_.doubts)
            monitor_.warn(fmt::format("{}: {}", variant, doubt));
        if (const auto twin = std::ranges::find(job.entrants, 1U, &Entrant::twin); twin != job.entrants.end())
            monitor_.note(fmt::format(
                "{} has the same rules as an earlier variant, so any difference from that is chance.",
                twin->standing.name));
        return job;
    }

private:
    void fail(const std::string& path, std::string_view cause) {
        const bool is_plain = std::ranges::all_of(path, [](char c) { return c > ' '; }) && path.size() < 80;
        errors_.push_back(fmt::format("{}:{}: {}: {}", path_.string(), lines_.line_of(path),
                                      is_plain ? path : quote(path), cause));
    }

    void refuse_if_any_errors() {
        if (errors_.empty()) return;
        if (errors_.size() == 1) refuse("{}", errors_.front());
        const auto line_of = [&](const std::string& error) {
            return std::atoi(error.c_str() + path_.string().size() + 1);
        };
        std::ranges::stable_sort(errors_, {}, line_of);
        refuse("the job has {} errors:\n  {}", errors_.size(), join(errors_, "\n  "));
    }

    template <class Read>
    void attempt(const Part& part, Read read) {
        try {
            read(part);
        } catch (const InputError& error) {
            fail(part.path, error.what());
        }
    }

    /// Returns whether the job has that field.
    template <class Read>
    bool with(const std::string& name, Read read) {
        known_.push_back(name);
        bool found = false;
        for (auto item = document_.begin(); item != document_.end(); ++item) {
            if (to_lower(item.key()) != name) continue;
            if (found) fail(item.key(), "it is given more than once");
            found = true;
            attempt({item.key(), *item}, read);
        }
        return found;
    }

    /// A lone value stands for a list of one.
    template <class Read>
    void each_of(const Part& list, Read read) {
        if (!list.value.is_array()) return attempt(list, read);
        if (list.value.empty()) refuse("the list is empty");
        for (std::size_t i = 0; i < list.value.size(); ++i)
            attempt({fmt::format("{}[{}]", list.path, i), list.value[i]}, read);
    }

    template <class Read>
    bool with_each(const std::string& name, Read read) {
        return with(name, [&](const Part& list) { each_of(list, read); });
    }

    template <class Read>
    void each_field_of(const Part& object, Read read) {
        if (!object.value.is_object())
            refuse("expected an object, not {}", quote(compact_text(object.value)));
        for (auto item = object.value.begin(); item != object.value.end(); ++item)
            attempt({object.path + '.' + item.key(), *item},
                    [&](const Part& part) { read(item.key(), part); });
    }

    [[nodiscard]] Path beside_job(const std::string& name) const { return path_.parent_path() / name; }

    void read_counts(Job& job) {
        with("games",
             [&](const Part& part) { job.games = whole_number(part.value, 1, Job::kMostGamesEach); });
        with("seed", [&](const Part& part) { job.seed = unsigned_number(part.value); });
        std::set<std::uint64_t> budgets;
        with_each("nodes", [&](const Part& part) {
            if (!budgets.insert(whole_number(part.value, 1, kMostNodes)).second)
                refuse("{} is given twice", compact_text(part.value));
        });
        if (!budgets.empty()) job.nodes.assign(budgets.begin(), budgets.end());
    }

    void read_weights(Job& job) {
        with("weights", [&](const Part& part) { job.weights = weights_choice_named(text_of(part.value)); });
        with("replicates", [&](const Part& part) {
            job.replicates = whole_number(part.value, 1, Job::kMostReplicates);
            if (job.replicates > 1 && job.weights != WeightsChoice::Tuned)
                refuse("only tuned weights have replicates");
        });
        with("tuning", [&](const Part& tuning) {
            if (job.weights != WeightsChoice::Tuned) refuse("these weights are not tuned");
            each_field_of(tuning, [&](const std::string& name, const Part& part) {
                set_tuning_field(job.tuning, name, part.value);
            });
        });
    }

    void read_tasks(Job& job, const Effort& effort) {
        std::set<std::string> tasks;
        with_each("tasks", [&](const Part& part) {
            const std::array<std::string, 3> known{"balance", "values", "book"};
            const std::string task = to_lower(text_of(part.value));
            if (std::ranges::count(known, task) == 0)
                refuse("expected balance, values or book, not {}{}", quote(task), did_you_mean(task, known));
            tasks.insert(task);
        });
        if (tasks.empty()) tasks = {"balance", "book"};
        job.wants_balance = tasks.contains("balance");
        if (tasks.contains("values")) job.values = effort.values;
        const BookEffort book = read_book(job, tasks.contains("book"));
        if (tasks.contains("book")) job.book = book;
    }

    /// Unless the job says otherwise, a book costs about a tenth of the highest budget's games.
    BookEffort read_book(const Job& job, bool is_wanted) {
        constexpr std::uint64_t kTimesTheBudget = 5;
        BookEffort book{std::min<std::uint64_t>(job.games, Book::kMostPositions),
                        std::min(kTimesTheBudget * job.nodes.back(), kMostNodes)};
        with("book", [&](const Part& settings) {
            if (!is_wanted) refuse("it is not among the tasks");
            each_field_of(settings, [&](const std::string& name, const Part& part) {
                if (same_ignoring_case(name, "positions")) {
                    book.positions = whole_number(part.value, 1, Book::kMostPositions);
                } else if (same_ignoring_case(name, "nodes")) {
                    book.nodes = whole_number(part.value, 1, kMostNodes);
                } else {
                    refuse("unknown field{}",
                           did_you_mean(name, std::array<std::string, 2>{"positions", "nodes"}));
                }
            });
        });
        return book;
    }

    void read_sweep(const Part& sweep) {
        std::set<std::string> keys;
        each_field_of(sweep, [&](const std::string& name, const Part& list) {
            const std::string key(trim(name));
            check_change_key(key);
            if (!keys.insert(to_lower(key)).second) refuse("it is given more than once");
            if (keys.contains("array") && keys.contains("startfen") &&
                (same_ignoring_case(key, "array") || same_ignoring_case(key, "startFen")))
                refuse("sweep only one of array and startFen");
            Axis axis;
            std::set<std::string> values;
            each_of(list, [&](const Part& part) {
                const std::string value = option_value_of(part.value);
                if (!values.insert(value).second) refuse("{} is given twice", quote(value));
                axis.push_back({key, value, lines_.line_of(part.path)});
            });
            if (!axis.empty()) sweep_.axes.push_back(std::move(axis));
        });
    }

    VariantPtr variant_at(const Part& part) {
        const std::string word = text_of(part.value);
        std::error_code ignored;
        const bool is_name = std::ranges::any_of(
            catalogue_.names(), [&](const std::string& name) { return same_ignoring_case(name, word); });
        const bool is_file =
            !is_name && (is_regular_file(beside_job(word), ignored) || word.ends_with(".ini"));
        VariantPtr variant = is_file ? catalogue_.find_name_or_file(beside_job(word)) : catalogue_.find(word);
        for (const std::string& doubt : variant->rules().doubts)
            monitor_.warn(fmt::format("{}: {}", variant->name(), doubt));
        return variant;
    }

    void add_family(Job& job, const Part& part) {
        const VariantPtr parent = variant_at(part);
        if (sweep_.axes.empty()) return job.add(parent);
        std::vector<Entrant> family = sweep_.expand(*parent, families_++, sweep_faults_);
        if (!family.empty() && std::ranges::none_of(family, [](const Entrant& one) {
                return one.standing.keeps_parent_rules;
            })) {
            monitor_.note(
                fmt::format("No variant of the sweep has the rules of {}, so its base is the first, {}.",
                            parent->name(), family.front().standing.name));
        }
        for (Entrant& entrant : family) job.add(std::move(entrant));
    }

    void read_variants(Job& job) {
        const bool given = with("variants", [&](const Part& list) {
            const double size =
                static_cast<double>(list.value.is_array() ? list.value.size() : 1) * sweep_.size();
            if (size > Job::kMostVariants) {
                return fail(
                    sweep_.size() > 1 ? "sweep" : list.path,
                    fmt::format("it makes {:.0f} variants, and the limit is {}", size, Job::kMostVariants));
            }
            each_of(list, [&](const Part& part) { add_family(job, part); });
        });
        if (!given) fail("variants", "the field is missing");

        VariantPtr reference = Catalogue().find(Job::kUsualReference);
        with("reference",
             [&](const Part& part) { reference = part.value.is_null() ? nullptr : variant_at(part); });
        if (reference && job.wants_balance && !job.entrants.empty()) job.set_reference(reference);
    }

    const Path& path_;
    Json document_;
    JsonLines lines_;
    Catalogue catalogue_;
    Monitor& monitor_;
    Sweep sweep_;
    SweepFaults sweep_faults_;
    std::size_t families_ = 0;
    std::vector<std::string> known_;
    std::vector<std::string> errors_;
};

}  // namespace

Job read_job_file(const Path& path, Catalogue catalogue, std::optional<std::uint64_t> seed,
                  Monitor& monitor) {
    const std::string text = read_text_file(path);
    if (text.size() > kLargestJobFile)
        refuse("{}: larger than a job's limit of {} MB", path.string(), kLargestJobFile >> 20);
    Job job = JobFileReader(path, text, std::move(catalogue), monitor).read();
    job.seed = seed.value_or(job.seed);
    return job;
}

}  // namespace fairylab
