#pragma once

#include <functional>

#include "analysis/report/findings.hpp"

namespace fairylab {

/// How a reader can get the same figures.
struct Recipe {
    std::string command;                                     ///< with no text of the user's in it
    std::vector<std::pair<std::string, std::string>> files;  ///< that it reads: each name, and its text
    std::vector<std::string> notes;
};

/// All that a report shows.
struct ReportContents {  // NOLINT(bugprone-exception-escape)
    /// Runs `read`, or notes that `what` is missing and why. So one bad file costs only its own part.
    void gather(std::string_view what, const Path& source, const std::function<void()>& read);

    Path folder;
    std::string title;
    std::string subtitle;
    std::string description;

    /// It has the form of results.json, even where that is not yet written.
    Json results = Json::object();

    std::vector<Paragraph> findings;
    Json exhibits = Json::array();  ///< for each variant: its rules, squares, openings and games
    Recipe recipe;
    std::vector<std::string> missing;
};

/// Reads the folder of any command that plays, finished or not.
ReportContents contents_of(const Path& folder, Monitor& monitor);

}  // namespace fairylab
