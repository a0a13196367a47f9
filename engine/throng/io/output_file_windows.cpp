// A writer shares its draft with nobody, and the system closes that when the writer dies. So a draft that can be
// deleted is nobody's. It is renamed and deleted through its handle, so that no other writer can come in between.
#ifdef _WIN32
#include <throng/io/output_file.hpp>

#include <throng/core/error.hpp>
#include <throng/io/detail/drafts.hpp>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include <windows.h>

namespace throng {
namespace {

namespace fs = std::filesystem;

int last_error() {
    return static_cast<int>(GetLastError());
}

/// A handle has 32 bits that count, and that of a failure is -1.
int open_file(const std::string& file, DWORD access, DWORD sharing, DWORD creation) {
    return HandleToLong(
        CreateFileW(file_path(file).c_str(), access, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
}

bool rename_to(HANDLE file, const fs::path& target) {
    std::error_code failure;
    const std::wstring name = fs::absolute(target, failure).native();
    std::vector<std::byte> room(sizeof(FILE_RENAME_INFO) + name.size() * sizeof(wchar_t));
    auto* renaming = new (room.data()) FILE_RENAME_INFO{};
    renaming->ReplaceIfExists = TRUE;
    renaming->FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
    std::memcpy(&room[offsetof(FILE_RENAME_INFO, FileName)], name.data(), renaming->FileNameLength);
    return SetFileInformationByHandle(file, FileRenameInfo, renaming, static_cast<DWORD>(room.size())) != 0;
}

} // namespace

OutputFile::OutputFile(std::string file) : name_(std::move(file)) {
    if (name_.empty()) {
        refuse(ERROR_INVALID_NAME);
    }
    const int old = open_file(name_, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
    if (old == -1 && last_error() != ERROR_FILE_NOT_FOUND) {
        refuse(last_error());
    }
    if (old != -1 && GetFileType(LongToHandle(old)) != FILE_TYPE_DISK) {
        descriptor_ = old;
        return;
    }
    if (old != -1) {
        CloseHandle(LongToHandle(old));
    }
    open_draft();
}

void OutputFile::open_draft() {
    target_ = detail::past_links(name_);
    for (int number = 0; number < detail::swept_drafts; ++number) {
        DeleteFileW(file_path(detail::draft_name(target_, number)).c_str());
    }
    for (int number = 0; descriptor_ == -1; ++number) {
        draft_ = detail::draft_name(target_, number);
        descriptor_ = open_file(draft_, GENERIC_WRITE | DELETE, 0, CREATE_NEW);
        if (descriptor_ == -1 && (last_error() != ERROR_FILE_EXISTS || number == detail::most_drafts)) {
            refuse(last_error());
        }
    }
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) {
        FILE_DISPOSITION_INFO deleting{TRUE};
        SetFileInformationByHandle(LongToHandle(descriptor_), FileDispositionInfo, &deleting, sizeof deleting);
    }
    if (descriptor_ != -1) {
        CloseHandle(LongToHandle(descriptor_));
    }
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t most_at_once = 1U << 24U;
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), most_at_once));
        if (WriteFile(LongToHandle(descriptor_), bytes.data(), size, &written, nullptr) == 0) {
            refuse(last_error());
        }
    }
}

void OutputFile::commit() {
    if (!draft_.empty()) {
        if (FlushFileBuffers(LongToHandle(descriptor_)) == 0 ||
            !rename_to(LongToHandle(descriptor_), file_path(target_))) {
            refuse(last_error());
        }
        draft_.clear();
    }
    if (CloseHandle(LongToHandle(std::exchange(descriptor_, -1))) == 0) {
        refuse(last_error());
    }
}

void OutputFile::refuse(int cause) const {
    throw Error("cannot write " + name_ + ": " + std::system_category().message(cause));
}

void expect_writable(const std::string& file) {
    if (!file.starts_with(R"(\\.\pipe\)")) { // whose reader would take the closing for the end
        const OutputFile trial(file);
    }
}

} // namespace throng
#endif
