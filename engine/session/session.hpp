#pragma once

#include <iosfwd>
#include <mutex>
#include <thread>

#include "engine/book/book.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/search/searcher.hpp"
#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// What a GUI may set, in either protocol.
struct EngineOptions {
    static constexpr int kMostLines = 256;
    static constexpr int kMostOverhead = 5000;

    std::string weights{kDefaultWeights};
    SearchParameters parameters{};
    int ending_men = Probing::kUsualMen;
    Path ending_folder{};
    int hash_megabytes = 16;
    int threads = 1;
    int lines = 1;
    Milliseconds overhead{10};
    bool chess960 = false;
};

/// The engine as a GUI drives it: a game, the options, and a thread that thinks while commands are read.
class EngineSession {
public:
    EngineSession(Catalogue catalogue, const VariantPtr& variant, std::ostream& output)
        : catalogue_(std::move(catalogue)), output_(output), variant_(variant), game_(variant) {}
    EngineSession(const EngineSession&) = delete;
    EngineSession& operator=(const EngineSession&) = delete;
    ~EngineSession() { stop(); }

    /// Any thread may call this.
    void say(const std::string& text);

    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
    [[nodiscard]] const VariantPtr& variant() const { return variant_; }
    [[nodiscard]] const EngineOptions& options() const { return options_; }

    /// Takes the names of UCI. Returns whether that has begun a game of a variant.
    bool set_option(const std::string& name, const std::string& value);

    /// If `choose` or `make` refuses, there is no game until the next call. Searching the old one would
    /// answer the wrong question.
    void set_variant(const std::function<VariantPtr()>& choose);
    void set_game(const std::function<Game()>& make);
    Game& game();

    Searcher& searcher();
    /// Null if there is none. Its rules are checked only now, as the variant may be set after it.
    [[nodiscard]] const Book* book() const;
    /// The book's move, as if it had been searched. The book is not used where several lines are asked for.
    std::optional<SearchReport> book_answer();

    /// The thread must be idle. `work` should search under `signals`.
    void start(std::function<void()> work, bool pondering = false);
    SearchSignals& signals() { return signals_; }
    void wait();
    void stop();

private:
    bool add_variants(const Path& path);
    void set_search_option(const std::string& name, const std::string& value);

    Catalogue catalogue_;
    std::ostream& output_;
    std::mutex output_mutex_;
    VariantPtr variant_;
    bool variant_refused_ = false;
    std::optional<Game> game_;
    EngineOptions options_;
    std::optional<Book> book_;
    std::unique_ptr<Searcher> searcher_;
    SearchSignals signals_;
    std::thread thread_;
};

}  // namespace fairylab
