#include "jobs/damage.hpp"

#include <algorithm>

#include "support/json.hpp"
#include "support/line_stream.hpp"

namespace fairylab::jobs {
namespace {

struct LogScan {
    std::uint64_t games = 0;
    std::uint64_t sound_bytes = 0;
    std::optional<std::string> damage;
};

LogScan scan(const Path& log) {
    LogScan found;
    found.damage = damage_of(log, [&] {
        LineStream lines(log);
        if (!lines.compressed() && file_size(log) > 0) refuse("{}: it is no compressed log", log.string());
        while (const auto line = lines.next()) {
            found.games += line->starts_with(R"({"type":"game")");
            found.sound_bytes = lines.size_without_tail().value_or(found.sound_bytes);
        }
        if (lines.ends_inside_frame()) refuse("{}: its last game is cut short", log.string());
    });
    return found;
}

}  // namespace

std::optional<std::string> damage_of(const Path& file, const std::function<void()>& read) {
    try {
        read();
        return std::nullopt;
    } catch (const NewerFormat&) {
        throw;
    } catch (const InputError& error) {
        return error.what();
    } catch (const Json::exception&) {
        return file.string() + ": it is damaged";
    }
}

std::optional<std::string> damage_of(const Path& file) {
    if (is_log(file)) return scan(file).damage;
    if (file.extension() != ".json") return std::nullopt;
    return damage_of(file, [&] { read_json_file(file, [](const Json& /*any*/) {}); });
}

void discard(const Path& file, const std::string& damage, Monitor& monitor) {
    monitor.warn(damage + "; it is made again");
    if (!is_log(file)) return set_aside(file);
    const std::uint64_t sound_bytes = scan(file).sound_bytes;
    if (sound_bytes == file_size(file)) return;
    AtomicFile sound(file);
    File old = File::for_reading(file);
    std::vector<char> buffer(1 << 16);
    for (std::uint64_t at = 0; at < sound_bytes; at += buffer.size())
        sound.write(old.read(buffer).substr(0, sound_bytes - at));
    sound.commit();
}

std::uint64_t games_in(const Path& log) {
    return scan(log).games;
}

RunPtr first_run_in(const Path& log) {
    RunPtr run;
    damage_of(log, [&] {
        if (LogReader reader(log); reader.next()) run = reader.runs().back();
    });
    return run;
}

std::vector<Path> files_in(const Path& path) {
    std::error_code none_yet;
    if (is_regular_file(path, none_yet)) return {path};
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path, none_yet)) {
        const Path ending = entry.path().extension();
        if (entry.is_regular_file(none_yet) && ending != ".lock" && ending != ".part") files.push_back(entry);
    }
    std::ranges::sort(files);
    return files;
}

std::vector<Path> logs_in(const Path& path) {
    std::vector<Path> logs = files_in(path);
    std::erase_if(logs, [](const Path& file) { return !is_log(file) || file_size(file) == 0; });
    return logs;
}

}  // namespace fairylab::jobs
