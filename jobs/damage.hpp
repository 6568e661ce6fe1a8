#pragma once

#include <functional>

#include "selfplay/logs/log_reader.hpp"

/// How the files of a store are checked, and what becomes of a damaged one.
namespace fairylab::jobs {

/// The cause if `read` refuses the file. One of a newer format is not damaged, and stays refused.
std::optional<std::string> damage_of(const Path& file, const std::function<void()>& read);

/// The same by the checks that need nothing but the file: a log's checksums, or the syntax of JSON.
std::optional<std::string> damage_of(const Path& file);

/// Names the damage, and keeps the file as NAME.~N~. Of a log, the sound games stay in place.
void discard(const Path& file, const std::string& damage, Monitor& monitor);

inline bool is_log(const Path& file) {
    return file.string().ends_with(".jsonl.zst");
}

/// The games before any damage, or 0 if there is no such file. They are counted and not replayed.
std::uint64_t games_in(const Path& log);

/// The run of a log's first game, or null if it has none.
RunPtr first_run_in(const Path& log);

/// The file itself, or every file below a folder in order of name, apart from locks and drafts.
std::vector<Path> files_in(const Path& path);

/// The logs among those files, apart from empty ones.
std::vector<Path> logs_in(const Path& path);

}  // namespace fairylab::jobs
