#include "engine/endings/table_file.hpp"

#include "support/json.hpp"
#include "support/line_stream.hpp"
#include "support/random.hpp"

// A file is a line with the digest of all that follows it, a line of JSON, and the entries in zstd frames.
namespace fairylab {
namespace {

/// It must rise with any change to the index or to a score, or stored tables would be misread.
constexpr int kTableFormat = 1;
constexpr std::size_t kFrameBytes = 1 << 20;

std::size_t frames_for(std::size_t bytes) {
    return (bytes + kFrameBytes - 1) / kFrameBytes;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

}  // namespace

void write_table_file(const Path& path, const std::string& label, const EndingTable& table,
                      const ParallelFor& for_each) {
    const std::string_view bytes(reinterpret_cast<const char*>(table.entries().data()),
                                 table.entries().size_bytes());
    std::vector<std::string> frames(frames_for(bytes.size()));
    for_each(frames.size(),
             [&](std::size_t i) { frames[i] = compress_line(bytes.substr(i * kFrameBytes, kFrameBytes)); });
    Json header{{"type", "ending"},
                {"format", kTableFormat},
                {"table", label},
                {"entries", table.entries().size()},
                {"frames", Json::array()}};
    for (const std::string& frame : frames) header["frames"].push_back(frame.size());
    std::string text = compact_text(header) + '\n';
    for (std::string& frame : frames) text += std::exchange(frame, {});
    AtomicFile file(path);
    file.write(digest(text) + '\n');
    file.write(text);
    file.commit_over_earlier();
}

TablePtr read_table_file(const Path& path, const std::string& label, PositionIndex index,
                         const ParallelFor& for_each) {
    const std::string stored = read_bytes(path);
    std::vector<ExactScore> entries(2 * index.size());
    const std::span bytes(reinterpret_cast<char*>(entries.data()), std::span(entries).size_bytes());
    std::vector<std::string_view> frames;
    at_place(path.string(), [&] {
        std::string_view rest = stored;
        const std::string_view seal = take_line(rest);
        if (seal != digest(rest)) refuse("it is damaged");
        const Json header = parse_json(take_line(rest));
        check_format(header, kTableFormat);
        if (header["format"] != kTableFormat || field(header, "table") != label ||
            field(header, "entries") != entries.size() ||
            list_field(header, "frames").size() != frames_for(bytes.size()))
            refuse("it is the table of another ending");
        for (const Json& size : header["frames"]) {
            frames.push_back(rest.substr(0, unsigned_number(size)));
            rest.remove_prefix(frames.back().size());
        }
    });
    for_each(frames.size(), [&](std::size_t i) {
        const std::span part = bytes.subspan(i * kFrameBytes);
        decompress_line(frames[i], part.first(std::min(part.size(), kFrameBytes)));
    });
    return std::make_shared<const EndingTable>(std::move(index), std::move(entries), for_each);
}

}  // namespace fairylab
