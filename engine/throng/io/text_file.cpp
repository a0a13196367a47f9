#include <throng/io/text_file.hpp>

#include <throng/core/file_name.hpp>
#include <throng/core/limits.hpp>
#include <throng/io/output_file.hpp>

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace throng {
namespace {

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

/// Null, with the cause in errno, if it cannot be opened.
File open_to_read(const std::string& file) {
#ifdef _WIN32 // where fopen would take the name in the system's code page
    return File(_wfopen(file_path(file).c_str(), L"rb"));
#else
    return File(std::fopen(file.c_str(), "rb"));
#endif
}

struct Encoding {
    std::size_t unit = 1; ///< Bytes.
    bool big_endian = false;

    /// Where in its unit the bits of the file's byte at this offset lie.
    std::size_t shift(std::size_t offset) const { return 8 * (big_endian ? unit - 1 - offset % unit : offset % unit); }
};

[[noreturn]] void refuse(const std::string& name, std::string text_before, const std::string& cause) {
    const auto offset = static_cast<std::uint32_t>(text_before.size());
    throw InputError({std::make_shared<Document>(Document{name, std::move(text_before)}), offset}, cause);
}

/// Leaves out a last one that is cut short.
std::u32string units_of(std::string_view bytes, Encoding encoding) {
    std::u32string units(bytes.size() / encoding.unit, 0);
    for (std::size_t at = 0; at < units.size() * encoding.unit; ++at) {
        units[at / encoding.unit] |= char32_t{static_cast<unsigned char>(bytes[at])} << encoding.shift(at);
    }
    return units;
}

/// The widest in which the text starts as every file of ours does: with a byte order mark, or a character of Latin-1.
Encoding encoding_of(std::string_view bytes) {
    for (const Encoding wide : {Encoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        const std::u32string first = units_of(bytes.substr(0, wide.unit), wide);
        if (first[0] == 0xFEFF || (first[0] > 0 && first[0] <= 0xFF)) {
            return wide;
        }
    }
    return {};
}

std::string to_utf8(std::string bytes, const std::string& name) {
    const Encoding encoding = encoding_of(bytes);
    if (encoding.unit == 1) {
        return bytes;
    }
    const std::u32string units = units_of(bytes, encoding);
    std::string text;
    bool sound = bytes.size() % encoding.unit == 0;
    try {
        encoding.unit == 2 ? utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text))
                           : utf8::utf32to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        sound = false;
    }
    if (!sound) {
        refuse(name, text, "this is not text, or it is cut short; save the file as UTF-8");
    }
    return text;
}

std::string from_utf8(std::string text, Encoding encoding) {
    if (encoding.unit == 1) {
        return text;
    }
    text = utf8::replace_invalid(text);
    std::u32string units;
    encoding.unit == 2 ? utf8::utf8to16(text.begin(), text.end(), std::back_inserter(units))
                       : utf8::utf8to32(text.begin(), text.end(), std::back_inserter(units));
    std::string bytes(units.size() * encoding.unit, 0);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        bytes[at] = static_cast<char>(units[at / encoding.unit] >> encoding.shift(at));
    }
    return bytes;
}

/// Of the byte order marks that start a UTF-8 text.
std::size_t size_of_marks(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::size_t size = 0;
    while (text.substr(size).starts_with(mark)) {
        size += mark.size();
    }
    return size;
}

} // namespace

std::shared_ptr<const Document> make_document(std::string bytes, std::string name) {
    if (bytes.size() > limits::file_bytes) {
        refuse(name, "", "the file is larger than " + std::to_string(limits::file_bytes >> 20U) + " MiB");
    }
    bytes = to_utf8(std::move(bytes), name);
    bytes.erase(0, size_of_marks(bytes));
    for (std::size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1)) {
        if (bytes[at + 1] != '\n') {
            bytes[at] = '\n'; // a line that ends in CR alone is a line too
        }
    }
    return std::make_shared<Document>(Document{std::move(name), std::move(bytes)});
}

std::string read_bytes(const std::string& file) {
    const File in = open_to_read(file);
    std::string bytes;
    std::array<char, 1U << 14U> block{};
    while (in && bytes.size() <= limits::file_bytes && std::feof(in.get()) == 0 && std::ferror(in.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), in.get()));
    }
    if (!in || std::ferror(in.get()) != 0) {
        refuse(file, "", "cannot read the file: " + std::generic_category().message(errno));
    }
    return bytes;
}

std::shared_ptr<const Document> load_document(const std::string& file) {
    return make_document(read_bytes(file), file);
}

std::string encoded_like(std::string text, std::string_view original) {
    const std::string before = to_utf8(std::string(original), "");
    if (before.find('\r') != std::string::npos && before.find('\n') == std::string::npos) {
        std::replace(text.begin(), text.end(), '\n', '\r');
    }
    text.insert(0, before, 0, size_of_marks(before));
    return from_utf8(std::move(text), encoding_of(original));
}

void save_text(const std::string& file, std::string_view text) {
    OutputFile out(file);
    out.write(text);
    out.commit();
}

} // namespace throng
