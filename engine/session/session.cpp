#include "engine/session/session.hpp"

#include <ostream>
#include <utility>

#include "engine/book/book_file.hpp"
#include "engine/endings/tablebase.hpp"
#include "engine/variant/option_values.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

VariantPtr with_chess960_castling(VariantPtr variant) {
    if (variant->rules().chess960) return variant;
    Rules rules = variant->rules();
    rules.chess960 = true;
    rules.lineage.insert(rules.lineage.begin(), variant->hash());
    return std::make_shared<const Variant>(std::move(rules));
}

int option_number(const std::string& name, const std::string& value, int lowest, int highest) {
    return at_place(name, [&] { return parse_number(value, lowest, highest); });
}

}  // namespace

void EngineSession::say(const std::string& text) {
    const std::scoped_lock lock(output_mutex_);
    output_ << text << std::flush;
}

bool EngineSession::set_option(const std::string& name, const std::string& value) {
    const auto is = [&](std::string_view known) { return same_ignoring_case(name, known); };
    if (is("UCI_Variant")) {
        set_variant([&] { return catalogue_.find(value); });
        return true;
    }
    if (is("UCI_Chess960")) {
        const bool asked = at_place(name, [&] { return option_values::read_flag(value); });
        return std::exchange(options_.chess960, asked) != asked && !variant_refused_ &&
               set_option("UCI_Variant", std::string(variant_->name()));
    }
    if (is("VariantPath")) return !value.empty() && add_variants(value);
    if (is("BookFile")) {
        book_.reset();
        if (!value.empty()) book_ = read_book_file(value);
    } else if (is("MultiPV")) {
        options_.lines = option_number(name, value, 1, EngineOptions::kMostLines);
    } else if (is("Move Overhead")) {
        options_.overhead = Milliseconds(option_number(name, value, 0, EngineOptions::kMostOverhead));
    } else if (!is("Ponder")) {
        set_search_option(name, value);
        searcher_.reset();
    }
    return false;
}

void EngineSession::set_search_option(const std::string& name, const std::string& value) {
    const auto is = [&](std::string_view known) { return same_ignoring_case(name, known); };
    if (is("WeightsFile")) {
        // It is checked against the rules when it is needed, as the variant may be set after it.
        if (!value.empty() && !is_weights_keyword(value)) File::for_reading(value);
        options_.weights = value.empty() ? kDefaultWeights : value;
    } else if (is("EndingMen")) {
        options_.ending_men = option_number(name, value, 0, Probing::kMostMen);
    } else if (is("EndingFolder")) {
        options_.ending_folder = value;
    } else if (is("Hash")) {
        options_.hash_megabytes = option_number(name, value, 1, kMostHashMegabytes);
    } else if (is("Threads")) {
        options_.threads = option_number(name, value, 1, kMostSearchThreads);
    } else if (const SearchParameter* parameter = find_search_parameter(name)) {
        options_.parameters.*parameter->member =
            option_number(name, value, parameter->lowest, parameter->highest);
    } else {
        const std::vector<std::string> known{"UCI_Variant", "VariantPath", "WeightsFile",   "BookFile",
                                             "Hash",        "MultiPV",     "Move Overhead", "UCI_Chess960",
                                             "Threads",     "EndingMen",   "EndingFolder"};
        refuse("unknown option {}{}", quote(name), did_you_mean(name, known));
    }
}

bool EngineSession::add_variants(const Path& path) {
    Catalogue extended = catalogue_;
    extended.add_file(path);
    // The file may redefine the variant in use.
    const VariantPtr current = extended.find(variant_->name());
    catalogue_ = std::move(extended);
    return current->hash() != variant_->hash() && set_option("UCI_Variant", current->name());
}

void EngineSession::set_variant(const std::function<VariantPtr()>& choose) {
    variant_refused_ = true;
    variant_ = options_.chess960 ? with_chess960_castling(choose()) : choose();
    variant_refused_ = false;
    game_.emplace(variant_);
    searcher_.reset();
}

void EngineSession::set_game(const std::function<Game()>& make) {
    game_.reset();
    game_ = make();
}

Game& EngineSession::game() {
    if (variant_refused_) refuse("there is no game, as the last UCI_Variant was refused");
    if (!game_) refuse("there is no position, as the last one was refused");
    return *game_;
}

Searcher& EngineSession::searcher() {
    if (!searcher_) {
        const bool keeps_tables = !options_.ending_folder.empty() && variant_->tablebase();
        const auto tablebase =
            keeps_tables ? std::make_shared<Tablebase>(*variant_, options_.ending_folder) : nullptr;
        searcher_ =
            Searcher::create(chosen_weights(variant_, options_.weights),
                             static_cast<std::size_t>(options_.hash_megabytes) << 20, options_.parameters,
                             options_.threads, Probing::of(*variant_, options_.ending_men, tablebase));
    }
    return *searcher_;
}

const Book* EngineSession::book() const {
    if (!book_) return nullptr;
    at_place("BookFile", [&] { require_same_rules(*variant_, *book_); });
    return &*book_;
}

std::optional<SearchReport> EngineSession::book_answer() {
    const BookMove* choice = book() != nullptr ? book()->choice(game()) : nullptr;
    if (choice == nullptr || options_.lines > 1) return std::nullopt;
    return SearchReport{{{choice->score, {choice->move}}}};
}

void EngineSession::start(std::function<void()> work, bool pondering) {
    signals_.stop = false;
    signals_.pondering = pondering;
    thread_ = std::thread(std::move(work));
}

void EngineSession::wait() {
    if (thread_.joinable()) thread_.join();
}

void EngineSession::stop() {
    signals_.stop = true;
    wait();
}

}  // namespace fairylab
