#include <game/cli/console.hpp>

#include <game/rules/data_folder.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/scene/json.hpp>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>

#include <unistd.h>

namespace throng::cli {
namespace {

/// Of a long line, a message quotes this many bytes around the place.
constexpr std::size_t quoted_bytes = 110;
constexpr double seconds_between_redraws = 0.2;
constexpr std::size_t bar_cells = 24;

void put(std::string_view text, std::FILE* stream) {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

std::string harmless(std::string_view text) {
    return printable(text, "\n");
}

bool continues_character(unsigned char byte) {
    return (byte & 0xC0U) == 0x80U;
}

/// In characters.
std::size_t text_width(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), continues_character));
}

/// The line of the place, and a caret under it; nothing if the line is empty.
std::string excerpt(const Location& location) {
    const std::string_view text = location.document->text;
    const std::size_t at = std::min<std::size_t>(location.offset, text.size());
    const std::size_t line_start = text.substr(0, at).rfind('\n') + 1;
    const std::size_t line_end = std::min(text.find_first_of("\r\n", at), text.size());
    std::size_t last = std::min(line_end, std::max(at + quoted_bytes / 2, line_start + quoted_bytes));
    std::size_t first = std::max(line_start, last - std::min(last, quoted_bytes));
    while (first < at && continues_character(text[first])) {
        ++first;
    }
    while (last > at && last < line_end && continues_character(text[last])) {
        --last;
    }
    if (first == last) {
        return {};
    }
    const std::string before = (first > line_start ? "..." : "") + std::string(text.substr(first, at - first));
    std::string line = before + std::string(text.substr(at, last - at)) + (last < line_end ? "..." : "");
    std::replace(line.begin(), line.end(), '\t', ' ');
    const std::string number = std::to_string(location.line());
    const std::string margin(std::max<std::size_t>(number.size(), 5), ' ');
    return margin.substr(number.size()) + number + " | " + line + "\n" + margin + " | " +
           std::string(text_width(before), ' ') + "^\n";
}

} // namespace

void print(std::string_view text) {
    put(harmless(text), stdout);
}

void print_error(std::string_view text) {
    static_cast<void>(std::fflush(stdout));
    put(harmless(text), stderr);
}

void print_json(const Value& value) {
    put(to_json(value), stdout);
}

void report(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        const bool placed = diagnostic.location.document != nullptr;
        print_error(placed ? diagnostic.text() + "\n" + excerpt(diagnostic.location)
                           : "throng: " + diagnostic.text() + "\n");
    }
}

void finish_output() {
    errno = EIO; // the cause of an earlier failure is no longer known
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw Error("cannot write the result to the standard output: " + std::generic_category().message(errno));
    }
}

std::string shell_word(std::string_view word) {
    if (word.find_first_of(" \t\n'\"\\$`&|;<>()[]{}*?!#~") == std::string_view::npos) {
        return std::string(word);
    }
    std::string text = "'";
    for (const char letter : word) {
        text += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return text + "'";
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::size_t first_number) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], text_width(row[column]));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - text_width(row[column]), ' ');
            const std::string cell = printable(row[column]);
            text += "  ";
            text += column >= first_number ? padding + cell : cell + padding;
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

ProgressBar::ProgressBar()
    : terminal_(isatty(STDERR_FILENO) != 0 && game::environment("TERM") != "dumb"),
      next_seconds_(seconds_now() + seconds_between_redraws) {}

bool ProgressBar::due() const {
    return terminal_ && seconds_now() >= next_seconds_;
}

void ProgressBar::show(double share, std::string_view note) {
    const auto full = static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * bar_cells);
    put("\r[" + std::string(full, '#') + std::string(bar_cells - full, '.') + "] " + harmless(note) + "\x1B[K", stderr);
    showing_ = true;
    next_seconds_ = seconds_now() + seconds_between_redraws;
}

void ProgressBar::clear() {
    if (showing_) {
        put("\r\x1B[K", stderr);
        showing_ = false;
    }
}

} // namespace throng::cli
