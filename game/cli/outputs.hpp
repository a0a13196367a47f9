// What a command makes sure of before it writes a file.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::cli {

/// Throws UsageError if writing `output` would destroy one of the `inputs`.
void expect_apart(const std::string& output, const std::vector<std::string>& inputs);
/// Whether writing there would take the place of anything. It would not in a pipe, a device or the standard output.
bool would_be_replaced(const std::string& output);
/// Throws UsageError if `output` would be replaced, and is not as the flag left it on an earlier run.
void expect_own(std::string_view flag, const std::string& output,
                const std::function<bool(const std::string& file)>& is_own);
/// Throws UsageError if the file's name promises a picture of another format than the one that the flag writes.
void expect_format(std::string_view flag, const std::string& file, std::string_view extension);

} // namespace throng::cli
