#include "support/files.hpp"

#include <fcntl.h>
#include <linux/memfd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "support/text.hpp"
#include "support/text_source.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kChunk = 1 << 16;

bool same_contents(const Path& a, const Path& b) {
    File first = File::for_reading(a);
    File second = File::for_reading(b);
    std::vector<char> first_buffer(kChunk);
    std::vector<char> second_buffer(kChunk);
    while (true) {
        const std::string_view chunk = first.read(first_buffer);
        if (chunk != second.read(second_buffer)) return false;
        if (chunk.empty()) return true;
    }
}

Path keep_backup(const Path& path) {
    for (int number = 1;; ++number) {
        Path backup = fmt::format("{}.~{}~", path.string(), number);
        if (std::filesystem::exists(backup)) continue;
        std::error_code no_links;
        std::filesystem::create_hard_link(path, backup, no_links);
        if (no_links) std::filesystem::copy_file(path, backup);
        return backup;
    }
}

void refuse_special_file(const Path& path) {
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    if (exists(status) && !is_regular_file(status)) refuse("{}: not an ordinary file", path.string());
}

bool is_fault_of_disk(int error) {
    return error == ENOSPC || error == EDQUOT || error == EIO;
}

void make_folder(const Path& folder) {
    std::error_code error;
    if (folder.empty() || create_directories(folder, error) || !error) return;
    const std::string what = folder.string() + ": cannot make the folder";
    if (is_fault_of_disk(error.value())) throw std::system_error(error, what);
    refuse("{}: {}", what, error.message());
}

Path draft_path(const Path& path) {
    refuse_special_file(path);
    return path.string() + ".part";
}

}  // namespace

File::File(Path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ >= 0) return;
    if (is_fault_of_disk(errno)) fail("open", errno);
    refuse("{}: {}", path_.string(), std::generic_category().message(errno));
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

File File::for_reading(const Path& path) {
    std::error_code ignored;
    if (is_directory(path, ignored)) refuse("{}: a folder, where a file is needed", path.string());
    return {path, O_RDONLY};
}

File File::for_sole_appending(const Path& path) {
    std::optional<File> file = if_free(path);
    if (!file) refuse("{}: another process is writing to it", path.string());
    return std::move(*file);
}

std::optional<File> File::if_free(const Path& path) {
    refuse_special_file(path);
    make_folder(path.parent_path());
    File file(path, O_WRONLY | O_CREAT | O_APPEND);
    // The kernel drops this lock when the process dies, so it is never stale.
    if (::flock(file.descriptor_, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) file.fail("lock", errno);
        return std::nullopt;
    }
    // The last holder may have renamed it between our opening and locking.
    struct stat held {};
    struct stat named {};
    if (::fstat(file.descriptor_, &held) != 0 || ::stat(path.c_str(), &named) != 0 ||
        held.st_ino != named.st_ino)
        return std::nullopt;
    return file;
}

void File::fail(std::string_view action, int error) const {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("{}: cannot {}", path_.string(), action));
}

std::uint64_t File::size() const {
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0) fail("read", errno);
    return static_cast<std::uint64_t>(status.st_size);
}

void File::seek(std::uint64_t offset) {
    if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail("read", errno);
}

std::string_view File::read(std::span<char> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count = ::read(descriptor_, buffer.data() + filled, buffer.size() - filled);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) fail("read", errno);
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return {buffer.data(), filled};
}

void File::read_at(std::uint64_t offset, std::span<char> buffer) const {
    for (std::size_t filled = 0; filled < buffer.size();) {
        const ssize_t count = ::pread(descriptor_, buffer.data() + filled, buffer.size() - filled,
                                      static_cast<off_t>(offset + filled));
        if (count == 0) fail("read", ENODATA);
        if (count < 0 && errno != EINTR) fail("read", errno);
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
}

void File::append(std::string_view bytes) {
    const std::uint64_t before = size();
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (const int error = errno; error != EINTR) {
            truncate(before);
            fail("write", error);
        }
    }
}

void File::truncate(std::uint64_t size) {
    if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write", errno);
}

void File::flush_to_disk() {
    if (::fsync(descriptor_) != 0) fail("write", errno);
}

std::string read_bytes(const Path& path) {
    File file = File::for_reading(path);
    std::string bytes(file.size(), '\0');
    bytes.resize(file.read(bytes).size());
    return bytes;
}

std::string read_text_file(const Path& path, std::size_t most_bytes) {
    TextSource source(path);
    std::string text;
    if (!source.next_file()) return text;
    for (auto piece = source.read(); !piece.empty(); piece = source.read()) {
        text += piece;
        if (text.size() > most_bytes)
            refuse("{}: larger than the limit of {} MB", source.name(), most_bytes >> 20);
    }
    if (const std::string first = source.name(); source.next_file())
        refuse("{}: it holds both {} and {}; unpack the one that you mean", path.string(), first,
               source.name());
    return text;
}

AtomicFile::AtomicFile(Path path)
    : path_(std::move(path)), draft_(File::for_sole_appending(draft_path(path_))) {
    draft_.truncate(0);
}

AtomicFile::~AtomicFile() {
    std::error_code ignored;
    if (!committed_) std::filesystem::remove(draft_.path(), ignored);
}

void AtomicFile::write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() >= kChunk) draft_.append(std::exchange(pending_, {}));
}

void AtomicFile::finish_draft() {
    draft_.append(std::exchange(pending_, {}));
    draft_.flush_to_disk();
}

void AtomicFile::put_in_place() {
    std::filesystem::rename(draft_.path(), path_);
    committed_ = true;
}

void AtomicFile::commit_over_earlier() {
    finish_draft();
    put_in_place();
}

std::optional<Path> AtomicFile::commit() {
    finish_draft();
    std::optional<Path> backup;
    if (exists(path_) && file_size(path_) > 0 && !same_contents(path_, draft_.path()))
        backup = keep_backup(path_);
    put_in_place();
    return backup;
}

TemporaryFile::TemporaryFile(std::string_view text) {
    std::string name = (std::filesystem::temp_directory_path() / "fairylab-XXXXXX").string();
    const int descriptor = ::mkstemp(name.data());
    if (descriptor < 0) throw std::system_error(errno, std::generic_category(), name);
    ::close(descriptor);
    path_ = name;
    File::for_sole_appending(path_).append(text);
}

TemporaryFile::~TemporaryFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

// Older C libraries, such as conda's, have no function for this call.
MemoryFile::MemoryFile(std::string_view bytes)
    : descriptor_(static_cast<int>(::syscall(SYS_memfd_create, "fairylab", MFD_CLOEXEC))) {
    if (descriptor_ < 0 || ::write(descriptor_, bytes.data(), bytes.size()) != std::ssize(bytes)) {
        const int error = errno;
        ::close(descriptor_);
        throw std::system_error(error, std::generic_category(), "a file in memory");
    }
}

MemoryFile::~MemoryFile() {
    ::close(descriptor_);
}

Path MemoryFile::path() const {
    return fmt::format("/proc/self/fd/{}", descriptor_);
}

void MemoryFile::read_as(std::string_view name, const std::function<void(const Path&)>& read) const {
    try {
        read(path());
    } catch (const InputError& error) {
        refuse("{}", replaced(error.what(), path().string(), name));
    }
}

std::string file_name_for(std::string_view subject, bool keeps_all_scripts) {
    std::string name(subject.substr(0, 100));
    while (keeps_all_scripts && !is_utf8(name)) name.pop_back();
    for (char& c : name) {
        const bool is_ascii = static_cast<unsigned char>(c) < 0x80;
        if (!is_letter(c) && !is_digit(c) && c != '-' && (is_ascii || !keeps_all_scripts)) c = '_';
    }
    return name;
}

std::optional<Path> write_text_file(const Path& path, std::string_view text) {
    AtomicFile file(path);
    file.write(text);
    return file.commit();
}

void set_aside(const Path& path) {
    if (!exists(path)) return;
    keep_backup(path);
    remove(path);
}

}  // namespace fairylab
