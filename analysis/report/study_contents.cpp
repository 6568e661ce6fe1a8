#include "analysis/balance/exports.hpp"
#include "analysis/balance/from_logs.hpp"
#include "analysis/book/lines.hpp"
#include "analysis/report/contents.hpp"
#include "analysis/report/exhibits.hpp"
#include "analysis/study/study.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"
#include "selfplay/logs/log_reader.hpp"

namespace fairylab {
namespace {

class StudyReader {
public:
    StudyReader(const Path& folder, Monitor& monitor) : folder_(folder), monitor_(monitor) {
        contents_.folder = folder;
        variant_ = Catalogue().find_name_or_file(folder / kStudyDefinition);
        read_json_file(folder / "settings.json", [&](const Json& settings) {
            check_format(settings, WorkFolder::kFormat);
            if (text_field(settings, "rules") != variant_->hash())
                refuse("its rules are not those of {}; the study's command puts that file back",
                       kStudyDefinition);
            effort_ = text_field(settings, "effort");
            if (!std::ranges::all_of(effort_, is_lower)) refuse("effort: {} is none", quote(effort_));
            balance_games_ = unsigned_number(field(field(settings, "counts"), "balance_games"));
            seed_ = unsigned_number(field(settings, "seed"));
        });
    }

    ReportContents read() && {
        contents_.title = variant_->name();
        contents_.subtitle = fmt::format("An unfinished {} study", effort_);
        Json exhibit = rules_exhibit(*variant_);
        std::optional<Book> book;
        contents_.gather("The openings", folder_ / "book.json", [&] {
            book = read_book_file(folder_ / "book.json", *variant_);
            exhibit["explorer"] = explorer_exhibit(*book, kExploredPositions);
        });
        contents_.gather("The heat maps", folder_ / "weights.json", [&] {
            exhibit["squares"] = squares_exhibit(read_weights_file(variant_, folder_ / "weights.json"));
        });
        contents_.gather("The games", balance_log(),
                         [&] { exhibit["games"] = games_exhibit(balance_log(), *variant_); });
        contents_.exhibits.push_back(std::move(exhibit));

        if (!read_answer()) read_parts(book);
        contents_.findings = findings_in(contents_.results);
        write_recipe();
        return std::move(contents_);
    }

private:
    [[nodiscard]] Path balance_log() const { return folder_ / "balance.jsonl.zst"; }

    /// Refuses, and keeps what was there, unless the findings can be read from it.
    void add_results(const Json& more) {
        Json results = contents_.results;
        results.update(more);
        findings_in(results);
        contents_.results = std::move(results);
    }

    [[nodiscard]] Json as_list(Json answer) const {
        answer["variant"] = variant_->name();
        return Json::array({std::move(answer)});
    }

    bool read_answer() {
        contents_.gather("The study's final answer", folder_ / "study.json", [&] {
            read_json_file(folder_ / "study.json", [&](const Json& study) {
                check_format(study, WorkFolder::kFormat);
                const std::uint64_t games = unsigned_number(field(study, "games"));
                Json results = object_field(study, "balance");
                results["variants"].at(0)["variant"] = variant_->name();
                results["values"] = as_list(object_field(study, "values"));
                results["books"] = as_list(object_field(study, "book"));
                add_results(results);
                contents_.subtitle = fmt::format("A {} study of {} engine games", effort_, grouped(games));
            });
        });
        return !contents_.results.empty();
    }

    void read_parts(const std::optional<Book>& book) {
        contents_.gather("The balance", balance_log(), [&] {
            const Comparison balance = balance_from_logs(std::array{balance_log()}, monitor_);
            add_results(to_json(balance));
            if (const auto games = balance.contenders.front().budgets.front().games; games < balance_games_)
                refuse("only {} of its {} games are played", games, balance_games_);
        });
        const Path values = folder_ / "values" / "values.json";
        contents_.gather("The piece values", values, [&] {
            read_json_file(values, [&](const Json& answer) { add_results({{"values", as_list(answer)}}); });
        });
        if (book) add_results({{"books", as_list(to_json(*book, Game(variant_), kUsualMainLines))}});
    }

    void write_recipe() {
        Recipe& recipe = contents_.recipe;
        const Catalogue shipped;
        const bool is_shipped = shipped.section_named(variant_->name()) &&
                                shipped.find(variant_->name())->hash() == variant_->hash();
        const VariantPtr named = is_shipped ? shipped.find(variant_->name()) : variant_;
        recipe.command = fmt::format("fairylab study {} --effort {} --seed {}",
                                     is_shipped ? named->name() : kStudyDefinition, effort_, seed_);
        if (!is_shipped) recipe.files.emplace_back(kStudyDefinition, definition_text(variant_->rules()));
        const Path first = folder_ / "weights-0.json";
        contents_.gather("The starting weights", first, [&] {
            if (read_weights_file(variant_, first).values() == default_weights(named).values()) return;
            recipe.command += " --weights weights-0.json";
            recipe.files.emplace_back(first.filename(), read_text_file(first));
        });
        if (!contents_.exhibits.front().contains("games")) return;
        LogReader log(balance_log());
        log.next();
        recipe.notes.push_back(fmt::format("The games were played by {}.", log.runs().back()->engine));
    }

    const Path& folder_;
    Monitor& monitor_;
    VariantPtr variant_;
    std::string effort_;
    std::uint64_t balance_games_ = 0;
    std::uint64_t seed_ = 0;
    ReportContents contents_;
};

}  // namespace

ReportContents contents_of_study(const Path& folder, Monitor& monitor) {
    return StudyReader(folder, monitor).read();
}

}  // namespace fairylab
