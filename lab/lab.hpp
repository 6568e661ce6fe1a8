#pragma once

#include <list>

#include "analysis/position/analyst.hpp"
#include "lab/folder/job_board.hpp"

namespace fairylab::lab {

/// Answers the page's questions, from any number of threads. It knows nothing of HTTP.
///
/// The page holds the text that is being edited and the game that is being played, and sends them with each
/// question. So all that lasts is in the folder, and the lab only keeps what is slow to make again.
class Lab {
public:
    Lab(const Path& folder, JobSettings settings);

    [[nodiscard]] const Path& folder() const { return folder_.root(); }

    /// Refuses a bad request with an InputError. A request's `game` is `shipped`, or a `section` of a `text`
    /// or of a `file`.
    Json answer(std::string_view question, const Json& request);

    /// The report of a job, finished or not. It is drawn afresh, so that no page on the disk gets the secret.
    std::string report_of(const std::string& job);

private:
    struct KnownGame {
        std::string key;
        VariantPtr variant;
        std::string sources{};  ///< the files that `analyst` was read from, and their times
        std::shared_ptr<const Analyst> analyst{};
    };

    [[nodiscard]] std::string text_of(const Json& game) const;
    /// The caller holds the mutex.
    KnownGame& known(const Json& game);
    VariantPtr variant_of(const Json& game);
    std::shared_ptr<const Analyst> analyst_of(const Json& game);
    Game game_of(const Json& request);
    /// Also keeps a game that has players and has ended.
    Json position_after(const Game& game, const Json& request);

    // The questions. Of the folder:
    Json welcome(const Json& request);
    Json files(const Json& request);
    Json open(const Json& request);
    Json save(const Json& request);
    Json create(const Json& request);
    // Of a design:
    Json design(const Json& request);
    Json piece(const Json& request);
    Json differences(const Json& request);
    // Of a game:
    Json rules(const Json& request);
    Json position(const Json& request);
    Json reply(const Json& request);
    Json set_up(const Json& request);
    Json pgn(const Json& request);
    Json load(const Json& request);
    Json analyse(const Json& request);
    Json judge(const Json& request);
    // Of the jobs:
    Json job(const Json& request);
    Json findings(const Json& request);
    Json adopt(const Json& request);

    const Catalogue shipped_;
    Folder folder_;
    JobBoard jobs_;
    std::mutex mutex_;  ///< for all that follows
    std::list<KnownGame> known_;
    std::shared_ptr<SearchSignals> analysis_;
};

}  // namespace fairylab::lab
