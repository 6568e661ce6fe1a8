#include "jobs/task.hpp"

#include <algorithm>

#include "jobs/plan.hpp"

namespace fairylab::jobs {

bool Task::is_done() const {
    std::error_code ignored;
    if (!stands_for) return exists(result.path, ignored);
    const Share share = stands_for();
    return share.plan &&
           std::ranges::all_of(share.tasks, [&](std::size_t i) { return share.plan->tasks[i].is_done(); });
}

std::optional<std::string> Task::failure() const {
    const Path file = stem.string() + ".failed";
    std::error_code ignored;
    if (!exists(file, ignored) || is_done()) return std::nullopt;
    return std::string(trim(read_text_file(file)));
}

void Task::set_failure(const std::optional<std::string>& cause) const {
    const Path file = stem.string() + ".failed";
    std::error_code none_was_there;
    remove(file, none_was_there);
    if (cause) write_text_file(file, *cause + '\n');
}

Output whole_log(Path log, std::uint64_t games, bool is_needed) {
    return {std::move(log),
            [games](const Path& file) {
                if (const std::uint64_t stored = games_in(file); stored < games)
                    refuse("{}: it has only {} of its {} games", file.string(), stored, games);
            },
            is_needed};
}

Output answer_with(const std::string& field_name, Path file) {
    return {std::move(file), [field_name](const Path& path) {
                read_json_file(path, [&](const Json& answer) {
                    check_format(answer, kFolderFormat);
                    field(answer, field_name);
                });
            }};
}

}  // namespace fairylab::jobs
