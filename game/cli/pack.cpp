#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/cli/outputs.hpp>
#include <game/rules/pack.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng::cli {

int pack(const PackOptions& options, const Registry& registry) {
    expect_format("--output", options.output, game::pack_ending.substr(1));
    const game::PackReport packed = game::pack_level(options.file, registry, {options.output, options.outside});
    if (options.json) {
        Value results = Value::of_object();
        results.set("file", Value::of_text(packed.file));
        results.set("bytes", Value::of_number(static_cast<double>(packed.bytes)));
        Value& contents = results.set("contents", Value::of_list());
        for (const std::string& name : packed.contents) {
            contents.items.push_back(Value::of_text(name));
        }
        print_json(results);
    } else {
        print(fmt::format(
            "Packed {} into {}, of {} bytes:\n  {}\nA friend drops it on the window, or runs: throng play {}\n",
            counted(std::ssize(packed.contents), "file"), packed.file,
            with_commas(static_cast<std::int64_t>(packed.bytes)), fmt::join(packed.contents, "\n  "),
            shell_word(packed.file)));
    }
    return done;
}

} // namespace throng::cli
