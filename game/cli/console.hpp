// What the commands print: results on stdout, and everything else on stderr.
#pragma once

#include <game/rules/plain_words.hpp>

#include <throng/core/value.hpp>

#include <span>

namespace throng::cli {

/// Control characters other than line ends are shown as "?", so that no name in a file can drive the terminal.
void print(std::string_view text);
void print_error(std::string_view text);
void print_json(const Value& value);
/// Each as `file:line:column: error: cause`, with the line and a caret under it.
void report(std::span<const Diagnostic> diagnostics);
/// Throws Error if what was printed did not arrive.
void finish_output();

using game::counted;
using game::with_commas;

/// In quotes, if a shell needs them.
std::string shell_word(std::string_view word);
/// Rows of cells in aligned columns. Those from `first_number` on are set to the right.
std::string table(const std::vector<std::vector<std::string>>& rows, std::size_t first_number);

/// A line on stderr that shows how far a long job has come. It shows only on a terminal, and leaves nothing behind.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// Whether it is time to show it again.
    bool due() const;
    void show(double share, std::string_view note);
    void clear();

private:
    bool terminal_;
    bool showing_ = false;
    double next_seconds_;
};

/// On a steady clock.
double seconds_now();

} // namespace throng::cli
