#include "support/text_source.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kPackedBlock = 1 << 15;

bool is_beside_the_point(const Path& member) {
    const std::string stem = to_lower(member.stem().string());
    return stem.starts_with('.') || stem == "readme" || stem == "license" || stem == "licence";
}

}  // namespace

/// Turns a file's bytes into UTF-8, a piece at a time.
class TextSource::Decoder {
public:
    explicit Decoder(std::string_view first_bytes) {
        UErrorCode status = U_ZERO_ERROR;
        const char* marked = ucnv_detectUnicodeSignature(
            first_bytes.data(), static_cast<std::int32_t>(first_bytes.size()), &mark_length_, &status);
        from_.adoptInstead(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
        to_.adoptInstead(ucnv_open("UTF-8", &status));
        if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
    }

    /// Empty bytes mean the end of the file.
    void decode(std::string_view bytes, std::string& text) {
        constexpr std::size_t kMostGrowth = 4;
        text.resize(kMostGrowth * (bytes.size() + 8));
        const char* in = bytes.data() + std::exchange(mark_length_, 0);
        char* out = text.data();
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, out + text.size(), &in,
                       bytes.data() + bytes.size(), pivot_.begin(), &pivot_read_, &pivot_written_,
                       pivot_.end(), 0, static_cast<UBool>(bytes.empty()), &status);
        if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
        text.resize(out - text.data());
    }

private:
    icu::LocalUConverterPointer from_;
    icu::LocalUConverterPointer to_;
    std::int32_t mark_length_ = 0;
    std::array<UChar, 1024> pivot_{};
    UChar* pivot_read_ = pivot_.data();
    UChar* pivot_written_ = pivot_.data();
};

struct TextSource::State {
    explicit State(const Path& path) : file(File::for_reading(path)), name(path.string()) {}

    void open(bool may_be_tar) {
        reader.reset(archive_read_new());
        if (!reader) throw std::bad_alloc();
        // Not all that the library knows: some of the others start programs, or would claim plain text.
        for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_filter_lzma,
                                   archive_read_support_filter_lzip, archive_read_support_filter_lz4,
                                   archive_read_support_filter_zstd, archive_read_support_filter_compress,
                                   archive_read_support_format_zip, archive_read_support_format_7zip,
                                   archive_read_support_format_rar, archive_read_support_format_rar5,
                                   archive_read_support_format_raw, archive_read_support_format_empty})
            support(reader.get());
        if (may_be_tar) archive_read_support_format_tar(reader.get());
        if (archive_read_open_fd(reader.get(), file.descriptor(), kPackedBlock) != ARCHIVE_OK)
            refuse_damage();
    }

    /// Returns null after the last.
    archive_entry* next_entry() {
        archive_entry* entry = nullptr;
        int status = archive_read_next_header(reader.get(), &entry);
        // Anything that begins with zeros passes for an empty tar.
        if (std::exchange(is_first, false) && status != ARCHIVE_OK &&
            archive_format(reader.get()) == ARCHIVE_FORMAT_TAR) {
            file.seek(0);
            open(false);
            status = archive_read_next_header(reader.get(), &entry);
        }
        if (status < ARCHIVE_WARN) refuse_damage();
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    [[noreturn]] void refuse_damage() const {
        const char* cause = archive_error_string(reader.get());
        refuse("{}: it cannot be unpacked, and may be cut short or damaged: {}", name,
               quote(cause != nullptr ? cause : ""));
    }

    File file;
    std::string name;
    std::unique_ptr<archive, decltype(&archive_read_free)> reader{nullptr, archive_read_free};
    std::optional<Decoder> decoder;
    std::vector<char> bytes = std::vector<char>(kPackedBlock);
    std::string text;
    std::uint64_t unpacked = 0;
    bool is_first = true;
    bool file_has_ended = true;
};

TextSource::TextSource(const Path& path) : state_(std::make_unique<State>(path)) {
    state_->open(true);
}

TextSource::TextSource(TextSource&& other) noexcept = default;
TextSource::~TextSource() = default;

const std::string& TextSource::name() const {
    return state_->name;
}

void TextSource::check_expansion(const std::string& name, std::uint64_t packed, std::uint64_t unpacked) {
    constexpr std::uint64_t kAlwaysUnpacked = 64 << 20;
    constexpr std::uint64_t kMostExpansion = 500;
    if (unpacked > std::max(kAlwaysUnpacked, kMostExpansion * packed))
        refuse("{}: it unpacks to more than the limit, which is {} MB or {} times its size", name,
               kAlwaysUnpacked >> 20, kMostExpansion);
}

bool TextSource::next_file() {
    State& state = *state_;
    // What is passed over is unpacked too, so it counts against the limit.
    while (!read().empty()) continue;
    while (archive_entry* entry = state.next_entry()) {
        state.decoder.reset();
        state.file_has_ended = false;
        if (archive_format(state.reader.get()) == ARCHIVE_FORMAT_RAW) return true;
        const char* stored_name = archive_entry_pathname(entry);
        const std::string member = stored_name != nullptr ? stored_name : "?";
        const std::string quoted = quote(member);
        state.name = fmt::format("{}({})", state.file.path().string(), quoted.substr(1, quoted.size() - 2));
        if (archive_entry_filetype(entry) == AE_IFREG && !is_beside_the_point(member)) return true;
        while (!read().empty()) continue;
    }
    return false;
}

std::string_view TextSource::read() {
    State& state = *state_;
    state.text.clear();
    while (state.text.empty() && !state.file_has_ended) {
        const la_ssize_t count =
            archive_read_data(state.reader.get(), state.bytes.data(), state.bytes.size());
        if (count < 0) state.refuse_damage();
        state.unpacked += count;
        const std::uint64_t packed =
            std::max<std::uint64_t>(state.file.size(), archive_filter_bytes(state.reader.get(), -1));
        check_expansion(state.name, packed, state.unpacked);
        const std::string_view bytes(state.bytes.data(), count);
        if (!state.decoder) state.decoder.emplace(bytes);
        state.decoder->decode(bytes, state.text);
        state.file_has_ended = count == 0;
    }
    return state.text;
}

}  // namespace fairylab
