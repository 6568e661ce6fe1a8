#include "jobs/store.hpp"

#include <algorithm>
#include <thread>

#include "engine/version.hpp"
#include "support/random.hpp"

namespace fairylab {

std::uint64_t seed_of_step(std::uint64_t seed, std::string_view step) {
    constexpr int kBitsBeyondDouble = 11;  // JSON readers keep 53 bits of a number
    return hash_pair(seed, hash_text(step)) >> kBitsBeyondDouble;
}

namespace jobs {
namespace {

constexpr const char* kWorkFolder = "work";

Path lock_file(const Path& guarded) {
    return guarded.parent_path() / fmt::format(".{}.lock", guarded.filename().string());
}

Json read_claim(const Path& file) {
    return read_json_file(file, [](const Json& stored) {
        check_format(stored, kFolderFormat);
        text_field(stored, "variant");
        return stored;
    });
}

/// The first setting in which they differ, of those `among` if any are given, as a phrase.
std::optional<std::string> difference_between(const Json& stored, const Json& wanted,
                                              const std::vector<std::string>& among = {}) {
    constexpr std::size_t kLongestShown = 100;
    for (auto item = wanted.begin(); item != wanted.end(); ++item) {
        const std::string& name = item.key();
        const bool counts =
            among.empty() ? name != "format" && name != "variant" : std::ranges::count(among, name) > 0;
        // As plain JSON, for which the order of fields does not count.
        if (!counts || nlohmann::json(stored.value(name, Json())) == nlohmann::json(*item)) continue;
        const std::string text =
            fmt::format("{} {}, not {}", name, compact_text(stored.value(name, Json())), compact_text(*item));
        return text.size() > kLongestShown ? "other " + name : text;
    }
    return std::nullopt;
}

[[noreturn]] void refuse_other_command(const Path& file) {
    refuse("{}: it belongs to another command; choose another folder with -o", file.string());
}

void refuse_difference(const Path& file, const Json& stored, const Json& wanted,
                       const std::vector<std::string>& among = {}) {
    for (auto item = wanted.begin(); item != wanted.end() && file.filename() != kPlanFile; ++item) {
        if (!stored.contains(item.key())) refuse_other_command(file);
    }
    if (const auto difference = difference_between(stored, wanted, among))
        refuse("{}: this work on {} was made with {}; choose another folder with -o", file.string(),
               quote(text_field(stored, "variant")), *difference);
}

bool is_log_of(const Path& log, const LoggedRun& wanted) {
    const RunPtr run = first_run_in(log);
    return run && !run->difference_from(wanted);
}

std::vector<std::string> read_engines(const Path& file) {
    return read_json_file(file, [](const Json& stored) {
        check_format(stored, kFolderFormat);
        std::vector<std::string> names;
        for (const Json& engine : list_field(stored, "engines")) names.push_back(text_field(engine, "name"));
        return names;
    });
}

}  // namespace

Lock::Lock(const Path& guarded, const Monitor& monitor) : file_(file_for(guarded, monitor)) {}

File Lock::file_for(const Path& guarded, const Monitor& monitor) {
    while (true) {
        if (std::optional<File> file = File::if_free(lock_file(guarded))) return std::move(*file);
        monitor.throw_if_stopped();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

std::unique_ptr<Lock> Lock::if_free(const Path& guarded) {
    std::optional<File> file = File::if_free(lock_file(guarded));
    return std::unique_ptr<Lock>(file ? new Lock(std::move(*file)) : nullptr);
}

Lock::~Lock() {
    // It goes while it is still held. One who opened it meanwhile finds that it has gone, and tries again.
    std::error_code ignored;
    remove(file_.path(), ignored);
}

Claim settings_claim(const Variant& variant, const Json& rest) {
    Json settings{{"format", kFolderFormat}, {"variant", variant.name()}, {"rules", variant.hash()}};
    settings.update(rest);
    return {kSettingsFile, settings};
}

bool Store::has(const Path& name) const {
    std::error_code ignored;
    return exists(path_ / name, ignored);
}

Store Store::below(const Path& folder) const {
    Store store = *this;
    store.path_ /= folder;
    store.doubt_.clear();
    for (Path& home : store.other_homes_) home /= folder;
    return store;
}

Store Store::home_of(std::span<const Claim> claims, bool was_here) const {
    bool differs = false;
    std::string doubt;
    Json key;
    for (const Claim& claim : claims) {
        const Path& name = claim.file;
        const Json& wanted = claim.settings;
        key.emplace_back(wanted).erase("variant");
        const bool is_settings = name == kSettingsFile;
        if (!has(name) && !has(claim.vouches_for)) continue;
        Json stored;
        if (const auto damage = damage_of(path_ / name, [&] { stored = read_claim(path_ / name); })) {
            doubt = *damage;
            if (is_settings && !damage_of(path_ / kPlanFile, [&] { stored = read_claim(path_ / kPlanFile); }))
                refuse_difference(path_ / kPlanFile, stored, wanted, {"rules", "seed"});
        } else {
            if (is_settings && stored.size() != wanted.size()) refuse_other_command(path_ / name);
            if (is_settings) refuse_difference(path_ / name, stored, wanted, {"rules", "seed"});
            differs |= difference_between(stored, wanted).has_value();
        }
    }
    const Path own = Path(kWorkFolder) / digest(compact_text(key));
    const bool is_here = !has(own) && !differs && (doubt.empty() || was_here);
    Store home = is_here ? *this : below(own);
    if (!is_here && !has(own)) home.doubt_ = doubt;
    home.other_homes_.insert(home.other_homes_.end(), other_homes_.begin(), other_homes_.end());
    home.other_homes_.push_back(path_);
    std::error_code none_yet;
    for (const Path& other : std::filesystem::directory_iterator(path_ / kWorkFolder, none_yet))
        home.other_homes_.push_back(other);
    return home;
}

bool Store::claim(const Claim& claim, Monitor& monitor) const {
    if (!doubt_.empty() && !has(kSettingsFile))
        monitor.warn(fmt::format("{}; the work is made again from its games, in {}", doubt_, path_.string()));
    bool was_there = true;
    Json stored;
    const auto make = [&] {
        was_there = false;
        return pretty_text(claim.settings);
    };
    keep(
        claim.file, make, [&](const Path& file) { stored = read_claim(file); }, monitor);
    refuse_difference(path_ / claim.file, stored, claim.settings);
    return was_there;
}

void Store::write(const Path& name, std::string_view text, Monitor& monitor) const {
    const Lock turn(path_ / name, monitor);
    monitor.kept_backup(write_text_file(path_ / name, text));
}

void Store::keep(const Path& name, const std::function<std::string()>& make,
                 const std::function<void(const Path&)>& read, Monitor& monitor) const {
    const Path file = path_ / name;
    const Lock turn(file, monitor);
    if (has(name)) {
        const auto damage = damage_of(file, [&] { read(file); });
        if (!damage) return;
        discard(file, *damage, monitor);
    }
    write_text_file(file, make());
    read(file);
}

void Store::borrow(const Path& log, const LoggedRun& wanted, std::uint64_t games) const {
    Path lender;
    std::uint64_t most = games_in(log);
    for (const Path& home : other_homes_) {
        const Path other = home / log.filename();
        if (const std::uint64_t there = std::min(games, games_in(other));
            there > most && is_log_of(other, wanted))
            std::tie(lender, most) = std::pair(other, there);
    }
    if (lender.empty() || (games_in(log) > 0 && !is_log_of(log, wanted))) return;
    AtomicFile copy(log);
    for (LineStream lines(lender); most > 0;) {
        const std::string line(lines.next().value());
        most -= line.starts_with(R"({"type":"game")");
        copy.write(compress_line(line + '\n'));
    }
    copy.commit_over_earlier();
}

void Store::play(const std::string& step, const RunSettings& settings, std::uint64_t games, Monitor& monitor,
                 const std::function<void(const GameRecord&)>& visit) const {
    const Path log = log_of(step);
    const Lock turn(log, monitor);
    if (const auto damage = exists(log) ? damage_of(log) : std::nullopt) discard(log, *damage, monitor);
    const LoggedRun wanted(run_record(settings));
    if (games_in(log) < games) borrow(log, wanted, games);
    const bool is_whole = games_in(log) >= games && is_log_of(log, wanted);
    if (!is_whole) admit(this_engine(), monitor);
    // The store does not record outside programs, so only the user's word mixes their versions.
    const bool may_mix = !is_whole && (wanted.has_outside_engine ? allow_other_engine_ : mixes_engines());
    if (!is_whole || visit) play_run(settings, {games, LogTarget{log, may_mix}, step}, monitor, visit);
}

std::vector<std::string> Store::engines() const {
    std::vector<std::string> names;
    if (!damage_of(root_ / kEnginesFile, [&] { names = read_engines(root_ / kEnginesFile); })) return names;
    // Version 0.1 kept no such file for a study, and a damaged one tells nothing. The logs know too.
    for (const Path& log : logs_in(exists(root_ / kSettingsFile) ? root_ : root_ / kWorkFolder)) {
        const RunPtr run = first_run_in(log);
        if (run && !run->has_outside_engine && std::ranges::count(names, run->engine) == 0)
            names.push_back(run->engine);
    }
    return names;
}

void Store::admit(const std::string& engine, Monitor& monitor) const {
    const Path file = root_ / kEnginesFile;
    const Lock turn(file, monitor);
    std::vector<std::string> names = engines();
    const bool is_known = std::ranges::count(names, engine) > 0;
    if (!is_known && !names.empty() && !allow_other_engine_) {
        refuse(
            "{}: its games were played by {}, not by {}; choose another folder with -o, or pass "
            "--allow-other-engine to add to them",
            root_.string(), names.back(), engine);
    }
    const auto damage = damage_of(file, [&] { read_engines(file); });
    if (is_known && !damage) return;
    if (damage && exists(file)) discard(file, *damage, monitor);
    if (!is_known) names.push_back(engine);
    Json stored{{"format", kFolderFormat}};
    for (const std::string& name : names) stored["engines"].push_back({{"name", name}});
    write_text_file(file, pretty_text(stored));
}

Store Store::allowing_other_engine(bool allow) const {
    Store store = *this;
    store.allow_other_engine_ |= allow;
    return store;
}

RunSettings self_play(Purpose purpose, const Weights& weights, std::uint64_t seed, std::uint64_t nodes) {
    RunSettings settings(purpose, weights.variant(), {builtin_player("builtin", weights)});
    settings.seed = seed;
    settings.pace.nodes = nodes;
    return settings;
}

std::string without_folder(std::string message, const Path& folder) {
    const std::string prefix = (folder / "").string();
    for (auto at = message.find(prefix); at != std::string::npos; at = message.find(prefix, at + 1)) {
        if (at == 0 || message[at - 1] == ' ' || message[at - 1] == '\'') message.erase(at, prefix.size());
    }
    return message;
}

}  // namespace jobs
}  // namespace fairylab
