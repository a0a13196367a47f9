#include <game/cli/outputs.hpp>

#include <game/cli/commands.hpp>

#include <throng/core/spelling.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace throng::cli {

void expect_apart(const std::string& output, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        std::error_code failure;
        if (std::filesystem::is_regular_file(output, failure) && std::filesystem::equivalent(output, input, failure)) {
            throw UsageError("writing " + output + " would destroy a file that is being read; choose another name");
        }
    }
}

bool would_be_replaced(const std::string& output) {
    namespace fs = std::filesystem;
    std::error_code failure;
    return fs::is_regular_file(output, failure) && !fs::is_empty(output, failure) &&
           !fs::equivalent(output, "/dev/stdout", failure) && !fs::equivalent(output, "/dev/stderr", failure);
}

void expect_own(std::string_view flag, const std::string& output,
                const std::function<bool(const std::string& file)>& is_own) {
    if (would_be_replaced(output) && !is_own(output)) {
        throw UsageError(fmt::format("{0} would replace {1}, which {0} did not write, or which has been edited since; "
                                     "choose another name, or remove it",
                                     flag, output));
    }
}

void expect_format(std::string_view flag, const std::string& file, std::string_view extension) {
    std::filesystem::path name = file;
    const std::string promised = folded(name.extension().string().erase(0, 1));
    for (const std::string_view other : {"png", "gif", "svg", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "tga",
                                         "avif", "pdf", "mp4", "webm", "json", "tmx", "lua"}) {
        if (promised == other && other != extension) {
            throw UsageError(fmt::format("{} writes only .{} files; call it {}", flag, extension,
                                         name.replace_extension(extension).string()));
        }
    }
}

} // namespace throng::cli
