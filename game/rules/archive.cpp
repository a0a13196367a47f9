#include <game/rules/archive.hpp>

#include <throng/core/error.hpp>
#include <throng/core/limits.hpp>
#include <throng/core/spelling.hpp>

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include <sys/stat.h>

namespace throng::game {
namespace {

constexpr std::size_t most_entries = 2000;
constexpr std::size_t longest_entry_name = 400;
constexpr std::size_t deepest_entry = 16;
/// 1 January 1980, the first day that a zip file can state.
constexpr zip_uint16_t first_dos_day = 0x21;

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

void expect_room(std::uint64_t entries, std::uint64_t bytes) {
    if (entries > most_entries || bytes > limits::file_bytes) {
        throw Error(fmt::format("a pack or a save may hold at most {} files, of {} MiB in all", most_entries,
                                limits::file_bytes >> 20U));
    }
}

void expect_plain_name(const std::string& name) {
    const std::filesystem::path path = name;
    const auto is_odd = [](unsigned char letter) { return letter < ' ' || letter == '\\'; };
    const auto is_no_name = [](const auto& part) { return part.empty() || part == "." || part == ".."; };
    if (name.size() > longest_entry_name || std::distance(path.begin(), path.end()) > std::ptrdiff_t{deepest_entry}) {
        throw Error("the name " + in_quotes(name) + " is too long, or has too many folders");
    }
    if (name.empty() || path.has_root_path() || path.lexically_normal().native() != name ||
        std::ranges::any_of(name, is_odd) || std::any_of(path.begin(), path.end(), is_no_name)) {
        throw Error(in_quotes(name) + " is not the plain name of a file within the zip file");
    }
}

[[noreturn]] void refuse_damaged(const std::string& cause) {
    throw Error("this file is damaged or cut short (" + cause + "); ask for it again");
}

Zip opened_zip(const std::string& file) {
    int code = 0;
    Zip zip(zip_open(file.c_str(), ZIP_RDONLY, &code), zip_discard);
    if (!zip) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        if (code == ZIP_ER_NOENT || code == ZIP_ER_OPEN) {
            throw Error("cannot read the file: " + cause);
        }
        refuse_damaged(code == ZIP_ER_NOZIP ? "its list of files is missing" : cause);
    }
    return zip;
}

bool is_plain_file(zip_t* zip, zip_uint64_t index) {
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
    const zip_uint32_t type = attributes >> 16U & zip_uint32_t{S_IFMT};
    return system != ZIP_OPSYS_UNIX || type == 0 || type == S_IFREG;
}

/// No more than the size that it states is taken from it.
std::string entry_bytes(zip_t* zip, const zip_stat_t& entry) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> in(zip_fopen_index(zip, entry.index, 0), zip_fclose);
    if (!in) {
        throw Error(in_quotes(entry.name) + " cannot be unpacked: " + zip_strerror(zip));
    }
    std::string bytes;
    std::array<char, 1U << 14U> block{};
    while (const zip_int64_t count = zip_fread(in.get(), block.data(), block.size())) {
        if (count < 0) {
            refuse_damaged(in_quotes(entry.name) + ": " + zip_file_strerror(in.get()));
        }
        if (bytes.append(block.data(), static_cast<std::size_t>(count)).size() > entry.size) {
            refuse_damaged(in_quotes(entry.name) + " is larger than it says");
        }
    }
    return bytes;
}

} // namespace

std::string zipped(const Archive& files) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    Zip zip(memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr, zip_discard);
    if (!zip) {
        throw std::bad_alloc();
    }
    zip_source_keep(memory.get()); // the zip has taken the first reference
    const auto expect = [&](bool done) {
        if (!done) {
            throw Error(std::string("cannot make the zip file: ") + (zip ? zip_strerror(zip.get()) : "out of memory"));
        }
    };
    std::uint64_t total = 0;
    for (const auto& [name, bytes] : files) {
        expect_plain_name(name);
        expect_room(files.size(), total += bytes.size());
        zip_source_t* const source = zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0);
        const zip_int64_t added = zip_file_add(zip.get(), name.c_str(), source, ZIP_FL_ENC_GUESS);
        if (added < 0) {
            zip_source_free(source);
        }
        const auto index = static_cast<zip_uint64_t>(added);
        expect(added >= 0 && zip_file_set_dostime(zip.get(), index, 0, first_dos_day, 0) == 0 &&
               zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, (S_IFREG | 0644U) << 16U) == 0);
    }
    expect(zip_close(zip.get()) == 0);
    std::ignore = zip.release();
    zip_stat_t whole;
    expect(zip_source_stat(memory.get(), &whole) == 0 && zip_source_open(memory.get()) == 0);
    std::string bytes(static_cast<std::size_t>(whole.size), 0);
    expect(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    return bytes;
}

Archive read_archive(const std::string& file) {
    const Zip zip = opened_zip(file);
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip.get(), 0));
    Archive files;
    std::uint64_t total = 0;
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t entry;
        if (zip_stat_index(zip.get(), index, 0, &entry) != 0) {
            refuse_damaged(zip_strerror(zip.get()));
        }
        expect_room(count, entry.size);
        expect_room(count, total += entry.size);
        const std::string name = entry.name;
        const bool is_folder = name.ends_with('/'); // as other programs list them
        expect_plain_name(name.substr(0, name.size() - (is_folder ? 1 : 0)));
        if (is_folder) {
            continue;
        }
        if (!is_plain_file(zip.get(), index)) {
            throw Error(in_quotes(name) + " is a link or a device, which a pack or a save may not hold");
        }
        if (!files.emplace(name, entry_bytes(zip.get(), entry)).second) {
            refuse_damaged(in_quotes(name) + " is in it twice");
        }
    }
    return files;
}

} // namespace throng::game
