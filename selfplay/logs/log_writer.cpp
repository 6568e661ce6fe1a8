#include "selfplay/logs/log_writer.hpp"

#include <utility>

#include "engine/version.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

void check_same_settings(const LogReader& reader, const LoggedRun& wanted, const Path& path) {
    for (const RunPtr& run : reader.runs()) {
        if (const auto difference = run->difference_from(wanted)) {
            refuse("{}: its games were played with {}; write to another file", path.string(), *difference);
        }
    }
}

}  // namespace

LogWriter::LogWriter(const LogTarget& target, const RunSettings& settings, Monitor& monitor,
                     const std::function<void(const GameRecord&)>& on_stored)
    : file_(File::for_sole_appending(target.path)), compressed_(target.path.extension() == ".zst") {
    const std::string name = target.path.string();
    const Json record = run_record(settings);
    const LoggedRun wanted(record);
    LogReader reader(target.path);
    while (const auto game = reader.next()) {
        monitor.throw_if_stopped();
        if (game->index < first_missing_) continue;
        check_same_settings(reader, wanted, target.path);
        if (game->index > first_missing_)
            refuse("{}: game {} is missing before this one", reader.place(), first_missing_);
        at_place(reader.place(), [&] { on_stored(LoggedGame(reader.runs().back(), *game).record); });
        ++first_missing_;
    }
    check_same_settings(reader, wanted, target.path);
    const bool is_blank = reader.runs().empty() && reader.lines().tail().starts_with('\0');
    if (file_.size() > 0 && !is_blank && reader.lines().compressed() != compressed_) {
        refuse("{}: the name says that it is {}compressed, but it is{}", name, compressed_ ? "" : "not ",
               compressed_ ? " not" : "");
    }
    const std::string last_engine = reader.runs().empty() ? "" : reader.runs().back()->engine;
    if (!last_engine.empty() && last_engine != wanted.engine && !target.allow_other_engine) {
        objection_ = fmt::format(
            "its games were played by {}, and this is {}; pass --allow-other-engine to add to them",
            last_engine, wanted.engine);
    }

    if (reader.tail() == LogReader::Tail::Unterminated) file_.append(encode_line("\n"));
    if (reader.tail() == LogReader::Tail::Torn) {
        size_without_torn_line_ = reader.lines().size_without_tail();
        if (!size_without_torn_line_)
            objection_ = "it is cut short inside a frame of several games; decompress it to go on";
    }
    if (last_engine != wanted.engine) unwritten_run_ = encode_line(compact_text(record) + '\n');
}

void LogWriter::prepare_to_append(Monitor& monitor) {
    if (objection_) refuse("{}: {}", file_.path().string(), *objection_);
    for (const char* ending : {".gz", ".xz", ".bz2", ".zip"}) {
        if (file_.path().extension() == ending)
            monitor.warn(file_.path().string() + ": a log is compressed only if its name ends in .zst");
    }
    if (!size_without_torn_line_) return;
    monitor.warn(file_.path().string() + ": the last line is torn, and is played again");
    file_.truncate(*size_without_torn_line_);
}

std::string LogWriter::encode_line(const std::string& line) const {
    return compressed_ ? compress_line(line) : line;
}

void LogWriter::append(const std::string& encoded) {
    // The run record waits for its first game, so a call that fails before then binds the file to nothing.
    file_.append(std::exchange(unwritten_run_, {}) + encoded);
}

}  // namespace fairylab
