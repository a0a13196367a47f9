// What holds for any JSON file, and for the files that it names.
#include <limits/probe.hpp>

namespace throng::test {
namespace {

constexpr Count kibibyte = 1024;

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string png_chunk(const std::string& body) {
    std::uint32_t sum = ~0U;
    for (const char byte : body) {
        sum ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ ((sum & 1U) * 0xEDB88320U);
        }
    }
    return big_endian(static_cast<std::uint32_t>(body.size() - 4)) + body + big_endian(~sum);
}

/// A black square, of one bit a pixel, with each row in a stored block.
std::string png_of(Count side) {
    const auto row = static_cast<std::uint32_t>(1 + (side + 7) / 8);
    const std::string lengths{static_cast<char>(row), static_cast<char>(row >> 8U), static_cast<char>(~row),
                              static_cast<char>(~row >> 8U)};
    const auto block = [&](Count y) { return (y + 1 == side ? '\1' : '\0') + lengths + std::string(row, '\0'); };
    const auto adler = static_cast<std::uint32_t>(side * row % 65'521) << 16U | 1U;
    const std::string size = big_endian(static_cast<std::uint32_t>(side));
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR" + size + size + '\1' + std::string(4, '\0')) +
           png_chunk("IDAT\x78\x01" + listed(side, block, "") + big_endian(adler)) + png_chunk("IEND");
}

Ending bytes(const Cell& cell, Count count) {
    return cell.check("{} #" + std::string(static_cast<std::size_t>(count - 4), '-'));
}

Ending values(const Cell& cell, Count count) {
    return cell.check(R"({"$comment": [%]})", copies(count - 3, "0"));
}

Ending nesting(const Cell& cell, Count count) {
    return cell.check(R"({"$comment": %})", copies(count - 1, "[", "") + copies(count - 1, "]", ""));
}

Ending chain(const Cell& cell, Count count) {
    return cell.check(R"({"emitters": {"e0": {}, %}})", copies(count - 1, R"("e^": {"like": "e@"})"));
}

/// A thousand copies of one emitter, and the rest in one copy of another. Each is 3 values and its remark's items.
Ending copied(const Cell& cell, Count count) {
    const Count each = count / 1000 - 1;
    return cell.check(R"({"emitters": {"a": {"$comment": [)" + copies(each - 3, "0") + R"(]}, "b": {"$comment": [)" +
                      copies(count - 1000 * each - 3, "0") + R"(]}, "c": {"like": "b"}, )" +
                      copies(1000, R"("e@": {"like": "a"})") + "}}");
}

Ending named_files(const Cell& cell, Count count) {
    for (Count index = 0; index < count; ++index) {
        cell.write(text(index) + ".svg", R"(<svg width="4" height="4"><rect width="4" height="4"/></svg>)");
    }
    cell.write("a.json", filled(R"({"scenery": [%]})", copies(count, R"({"sprite": "@.svg"})")));
    return cell.throng("path a.json");
}

Ending named_bytes(const Cell& cell, Count count) {
    std::filesystem::resize_file(cell.write("a.png", ""), kibibyte * kibibyte);
    std::filesystem::resize_file(cell.write("b.png", ""), static_cast<std::uintmax_t>(count - kibibyte * kibibyte));
    cell.write("a.json", R"({"scenery": [{"sprite": "a.png"}, {"sprite": "b.png"}, {"sprite": "a.png"}]})");
    return cell.throng("path a.json");
}

Ending picture(const Cell& cell, Count side) {
    cell.write("a.png", png_of(side));
    return cell.check(R"({"scenery": [{"sprite": "a.png"}]})");
}

} // namespace

Probes file_probes() {
    return {
        {"the size of a file", bytes, "larger than % MiB", Answer::error, true},
        {"keys and values in a JSON file", values, "more than % keys and values", Answer::located, true},
        {"depth of nesting, in JSON or XML", nesting, "nested more than % deep"},
        {"the size of a number, where the [reference](reference.md) gives no range",
         [](const Cell& cell, Count count) { return cell.check(R"({"emitters": [{"at": [%, 0]}]})", text(count)); },
         "at most %", Answer::located, false, 0, 32}, // floats are 64 apart there
        {"paths, emitters, or kinds of one family",
         [](const Cell& cell, Count count) { return cell.check(R"({"emitters": [%]})", copies(count, "{}")); },
         "at most % emitters"},
        {"things in a chain of `like`, with the one that it starts from", chain, "is over % long"},
        {"keys and values that `like` copies; a text counts once more for each 100 bytes", copied,
         "may copy at most %"},
        {"other files that a file names", named_files, "may name at most % others"},
        {"their size together; a script counts each time that it is named", named_bytes, "at most % MiB in all"},
        {"pixels along a side of a PNG", picture, "at most % pixels a side", Answer::located, true},
        {.row = "errors reported for a file",
         .attempt = [](const Cell& cell, Count count) { return cell.check("{%}", copies(count, R"("k@": 0)")); },
         .refusal = "too many errors",
         .status_at_limit = 1},
        {"warnings about a scene, and again about its level",
         [](const Cell& cell, Count count) { return cell.check(R"({"emitters": [%]})", copies(count, "{}")); },
         "more warnings are left out", Answer::notice},
    };
}

} // namespace throng::test
