#include "lab/folder/folder.hpp"

#include <algorithm>

#include "engine/variant/ini.hpp"
#include "jobs/store.hpp"
#include "support/random.hpp"

namespace fairylab::lab {

namespace fs = std::filesystem;

Folder::Folder(const Path& root) {
    std::error_code error;
    create_directories(root, error);
    if (!error) root_ = canonical(root, error);
    if (error) refuse("{}: it cannot be the lab's folder: {}", root.string(), error.message());
}

bool Folder::holds(const Path& relative) const {
    if (relative.is_absolute() || relative.native().find('\0') != std::string::npos ||
        std::ranges::count(relative, Path("..")) > 0)
        return false;
    std::error_code error;
    const Path real = weakly_canonical(root_ / relative, error);
    // What is still a link leads to nothing, and writing through it could make a file anywhere.
    const bool is_inside = !error && std::ranges::mismatch(root_, real).in1 == root_.end();
    return is_inside && !is_symlink(real, error);
}

Path Folder::operator/(const Path& relative) const {
    if (!holds(relative)) refuse("{} is outside the lab's folder", quote(relative.string()));
    return root_ / relative;
}

void Folder::require_no_link_out(const Path& relative) const {
    // A job's drafts come and go meanwhile.
    std::error_code error;
    for (auto entry = fs::recursive_directory_iterator(*this / relative, error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        const Path inner = entry->path().lexically_relative(root_);
        if (std::error_code gone; entry->is_symlink(gone) && !holds(inner))
            refuse("{} is a link that leads outside the lab's folder", quote(inner.string()));
    }
}

std::vector<std::string> Folder::files_in(const Path& relative, std::string_view ending) const {
    std::multimap<fs::file_time_type, std::string, std::greater<>> by_age;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(root_ / relative, ignored)) {
        const std::string name = entry.path().filename();
        if (to_lower(name).ends_with(ending) && !name.starts_with('.') && is_utf8(name) &&
            holds(relative / name) && entry.is_regular_file(ignored))
            by_age.emplace(entry.last_write_time(ignored), name);
    }
    std::vector<std::string> names;
    for (const auto& [time, name] : by_age) names.push_back(name);
    return names;
}

std::vector<Path> Folder::job_folders() const {
    std::vector<Path> found;
    std::error_code error;
    auto entry =
        fs::recursive_directory_iterator(root_, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        std::error_code ignored;
        const Path relative = entry->path().lexically_relative(root_);
        const bool is_hidden = relative.filename().string().starts_with('.');
        const bool is_job = !is_hidden && exists(entry->path() / jobs::kPlanFile, ignored) &&
                            holds(relative / jobs::kPlanFile);
        if (is_job) found.push_back(relative);
        if (is_job || is_hidden || entry.depth() == 1) entry.disable_recursion_pending();
    }
    return found;
}

Path Folder::design_path(const std::string& file) const {
    if (!to_lower(file).ends_with(".ini") || file.find('/') != std::string::npos)
        refuse("{} is not the name of an ini file in the lab's folder", quote(file));
    return *this / file;
}

StoredText Folder::read_design(const std::string& file) const {
    const Path path = design_path(file);
    if (!is_regular_file(path)) return {};
    if (file_size(path) > kLargestIniBytes)
        refuse("{}: larger than the limit of {} MB", file, kLargestIniBytes >> 20);
    const std::string bytes = read_bytes(path);
    return {text_in(bytes, file, kLargestIniBytes), digest(bytes)};
}

std::optional<StoredText> Folder::save_design(const std::string& file, std::string_view text,
                                              const std::optional<std::string>& stamp) {
    if (text.size() > kLargestIniBytes)
        refuse("{}: larger than the limit of {} MB", file, kLargestIniBytes >> 20);
    const std::scoped_lock turn(writing_);
    const StoredText old = stamp ? read_design(file) : StoredText();
    if (stamp && old.stamp != *stamp) return std::nullopt;
    AtomicFile draft(weakly_canonical(design_path(file)));
    draft.write(text);
    // A file in another encoding is kept too, as the page may not have had all of it.
    if (old.stamp == digest(old.text)) {
        draft.commit_over_earlier();
    } else {
        draft.commit();
    }
    return StoredText{std::string(text), digest(text)};
}

std::string Folder::add_design(const std::string& name, std::string_view text) {
    for (int number = 1;; ++number) {
        std::string file =
            fmt::format("{}{}.ini", file_name_for(name), number > 1 ? fmt::format("-{}", number) : "");
        if (!exists(symlink_status(root_ / file)) && save_design(file, text, "")) return file;
    }
}

Path Folder::add_game(const std::string& variant, std::string_view pgn) {
    Path file = Path("games") / fmt::format("{}-{}.pgn", file_name_for(variant), digest(pgn).substr(0, 8));
    const std::scoped_lock turn(writing_);
    if (!exists(*this / file)) write_text_file(*this / file, pgn);
    return file;
}

std::string text_in(std::string_view bytes, std::string_view name, std::size_t most_bytes) {
    std::string text;
    MemoryFile(bytes).read_as(name, [&](const Path& path) { text = read_text_file(path, most_bytes); });
    return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace fairylab::lab
