// A writer holds a lock on its draft, and the system lifts that when the writer dies. So a draft that can be locked is
// nobody's, whatever process or machine made it.
#ifndef _WIN32
#include <throng/io/output_file.hpp>

#include <throng/core/error.hpp>
#include <throng/io/detail/drafts.hpp>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace throng {
namespace {

using Status = struct stat;

bool is_open_as(int descriptor, const Status& named) {
    Status opened{};
    return fstat(descriptor, &opened) == 0 && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

bool still_names(const std::string& file, int descriptor) {
    Status named{};
    return lstat(file.c_str(), &named) == 0 && is_open_as(descriptor, named);
}

void remove_if_abandoned(const std::string& draft) {
    const int descriptor = open(draft.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && still_names(draft, descriptor)) {
            unlink(draft.c_str());
        }
        close(descriptor);
    }
}

/// Makes a new name outlast a power cut. Some file systems cannot, and the file is in place all the same.
void sync_folder_of(const std::filesystem::path& file) {
    const int descriptor = open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

} // namespace

OutputFile::OutputFile(std::string file) : name_(std::move(file)) {
    Status old{};
    const bool exists = stat(name_.c_str(), &old) == 0;
    if (!exists && (errno != ENOENT || name_.empty())) {
        refuse(errno);
    }
    if (exists && (is_open_as(STDOUT_FILENO, old) || is_open_as(STDERR_FILENO, old))) {
        descriptor_ = dup(is_open_as(STDOUT_FILENO, old) ? STDOUT_FILENO : STDERR_FILENO);
    } else if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(name_.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (!exists || access(name_.c_str(), W_OK) == 0) {
        open_draft();
    }
    if (descriptor_ < 0) {
        refuse(errno);
    }
    if (exists && !draft_.empty()) {
        [[maybe_unused]] const int only_root_can = fchown(descriptor_, old.st_uid, old.st_gid);
        fchmod(descriptor_, old.st_mode & 0777U);
    }
}

void OutputFile::open_draft() {
    target_ = detail::past_links(name_);
    for (int number = 0; number < detail::swept_drafts; ++number) {
        remove_if_abandoned(detail::draft_name(target_, number));
    }
    for (int number = 0; number < detail::most_drafts; ++number) {
        std::string draft = detail::draft_name(target_, number);
        const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST) {
            return;
        }
        if (descriptor < 0) {
            continue;
        }
        // Another writer may take it for abandoned before it is locked.
        if ((flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && still_names(draft, descriptor)) {
            descriptor_ = descriptor;
            draft_ = std::move(draft);
            return;
        }
        close(descriptor);
    }
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) {
        unlink(draft_.c_str());
    }
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        // A signal ends the wait for a pipe that nobody reads.
        if (written < 0 && (errno != EINTR || draft_.empty())) {
            refuse(errno);
        }
        bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
}

void OutputFile::commit() {
    if (!draft_.empty()) {
        if ((fsync(descriptor_) != 0 && errno != EINVAL) || std::rename(draft_.c_str(), target_.c_str()) != 0) {
            refuse(errno);
        }
        draft_.clear();
        sync_folder_of(target_);
    }
    if (close(std::exchange(descriptor_, -1)) != 0) {
        refuse(errno);
    }
}

void OutputFile::refuse(int cause) const {
    throw Error("cannot write " + name_ + ": " + std::generic_category().message(cause));
}

void expect_writable(const std::string& file) {
    std::error_code reported_by_the_opening;
    if (!std::filesystem::is_fifo(file, reported_by_the_opening)) { // whose reader would take the closing for the end
        const OutputFile trial(file);
    }
}

} // namespace throng
#endif
