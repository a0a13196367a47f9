// Changing a text, and saving it, without disturbing the rest.
#include "sheet.hpp"

#include <game/editor/document/layout.hpp>
#include <game/editor/document/rewrite.hpp>

#include <throng/scene/json.hpp>

using namespace throng;
using namespace throng::editor;
using namespace throng::test;

namespace {

std::string edited(const std::string& text, const Edit& edit) {
    const Value original = parse_json(text);
    Value copy = original;
    edit(copy);
    return rewritten(original, copy);
}

Edit erasing(std::ptrdiff_t index) {
    return [index](Value& list) { list.items.erase(list.items.begin() + index); };
}

Edit inserting(std::ptrdiff_t index) {
    return [index](Value& list) { list.items.insert(list.items.begin() + index, Value::of_number(9)); };
}

/// Writes JSON in every way that the reader allows, with a numbered comment wherever one may stand.
class Scribbler {
public:
    explicit Scribbler(std::uint64_t seed) : random_(seed), line_end_(seed % 3 == 0 ? "\r\n" : "\n") {}

    std::string value(int depth) { // NOLINT(misc-no-recursion)
        static constexpr std::array scalars{"1", "-0.50", "1e3", "true", "null", R"("a, \"b\" // ]")", R"("\u00e9é")"};
        if (depth == 0 || (depth < 3 && below(3) == 0)) {
            return scalars.at(below(scalars.size()));
        }
        const bool list = below(2) == 0;
        std::string text = list ? "[" : "{";
        for (std::size_t left = below(5); left > 0; --left) {
            text += padding();
            if (!list) {
                text += "\"k" + std::to_string(left) + "\"" + (below(4) == 0 ? " : " : ":");
            }
            text += value(depth - 1);
            text += below(6) == 0 ? padding() : "";
            text += left > 1 || below(3) == 0 ? "," : "";
        }
        return text + padding() + (list ? "]" : "}");
    }

    std::string padding() {
        const std::string name = "c" + std::to_string(++comments_) + "!";
        const std::array<std::string, 9> kinds{"",
                                               " ",
                                               " ",
                                               line_end_ + "  ",
                                               line_end_ + line_end_ + "\t",
                                               " // " + name + " ,]" + line_end_ + " ",
                                               line_end_ + "# " + name + line_end_,
                                               "/* " + name + " */",
                                               " /* " + name + line_end_ + "*/\xC2\xA0"};
        return kinds.at(below(kinds.size()));
    }

    /// A list or an object of the tree.
    Value& nested_in(Value& value) { // NOLINT(misc-no-recursion)
        const std::size_t index = below(part_count(value) + 1);
        const bool deeper = index < part_count(value) && part_of(value, index).is_nested();
        return deeper ? nested_in(const_cast<Value&>(part_of(value, index))) : value;
    }

    std::size_t below(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }

private:
    Random random_;
    std::string line_end_;
    int comments_ = 0;
};

std::vector<std::string> comments_in(const std::string& text) {
    std::vector<std::string> names;
    for (std::size_t end = text.find('!'); end != std::string::npos; end = text.find('!', end + 1)) {
        names.push_back(text.substr(text.rfind('c', end), end - text.rfind('c', end)));
    }
    std::sort(names.begin(), names.end());
    return names;
}

/// Returns whether it removed something.
template <class Part>
bool shuffle(std::vector<Part>& parts, Part fresh, Scribbler& dice) {
    const std::size_t deed = parts.empty() ? 0 : dice.below(3);
    const auto at = static_cast<std::ptrdiff_t>(dice.below(parts.size() + (deed == 0 ? 1 : 0)));
    if (deed == 0) {
        parts.insert(parts.begin() + at, std::move(fresh));
    } else if (deed == 1) {
        parts.erase(parts.begin() + at);
    } else {
        std::swap(parts[at], parts[dice.below(parts.size())]);
    }
    return deed == 1;
}

const std::string small_level = R"({"size": [800, 400], "name": "Tal ü 😀",
  "paths": {"road": {"points": [[0, 200], [400, 200]]}}}
)";

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const std::array<char, 2> pair{static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
        bytes += {pair.at(big_endian ? 1 : 0), pair.at(big_endian ? 0 : 1)};
    }
    return bytes;
}

} // namespace

TEST_CASE("However a text is laid out, edits give the right values and keep the comments") {
    for (std::uint64_t seed = 1; seed <= 1500; ++seed) {
        Scribbler dice(seed);
        std::string text = dice.padding();
        text += dice.value(3);
        text += dice.padding();
        INFO("seed " << seed << ":\n" << text);
        const Value original = parse_json(text);
        REQUIRE(rewritten(original, original) == text);

        Value copy = original;
        bool removed = false;
        for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) {
            Value& nested = dice.nested_in(copy);
            const Value fresh = dice.below(2) == 0 ? Value::of_number(7) : parse_json(R"({"x": [1, {"y": 2}]})");
            removed = (nested.kind == Value::Kind::list
                           ? shuffle(nested.items, fresh, dice)
                           : shuffle(nested.members, {"new" + std::to_string(edits), {}, fresh}, dice)) ||
                      removed;
        }
        const std::string result = rewritten(original, copy);
        INFO("became:\n" << result);
        REQUIRE(to_json(parse_json(result)) == to_json(copy));
        const std::vector<std::string> before = comments_in(text);
        const std::vector<std::string> after = comments_in(result);
        REQUIRE((removed ? std::includes(before.begin(), before.end(), after.begin(), after.end()) : before == after));
        if (text.find("\r\n") != std::string::npos) {
            REQUIRE(std::count(result.begin(), result.end(), '\r') == std::count(result.begin(), result.end(), '\n'));
        }
    }
}

TEST_CASE("What is added is laid out like its neighbours") {
    CHECK(edited("[1, 2]", inserting(0)) == "[9, 1, 2]");
    CHECK(edited("[1, 2]", inserting(2)) == "[1, 2, 9]");
    CHECK(edited("[ 1, 2, ]", inserting(2)) == "[ 1, 2, 9, ]");
    CHECK(edited("[]", inserting(0)) == "[9]");
    CHECK(edited("[\n\t1,\n\t2 // two\n]", inserting(2)) == "[\n\t1,\n\t2, // two\n\t9\n]");
    CHECK(edited("[\r\n    1\r\n]", inserting(0)) == "[\r\n    9,\r\n    1\r\n]");
    CHECK(edited("[\n  1, 2,\n  3\n]", inserting(1)) == "[\n  1, 9, 2,\n  3\n]");
}

TEST_CASE("What is removed takes only the comment on its own line with it") {
    CHECK(edited("[1, 2, 3]", erasing(0)) == "[2, 3]");
    CHECK(edited("[1, 2, 3]", erasing(2)) == "[1, 2]");
    CHECK(edited("[\n  1\n]", erasing(0)) == "[]");
    CHECK(edited("[\n  1, 2,\n  3, 4\n]", erasing(2)) == "[\n  1, 2,\n  4\n]");
    CHECK(edited("[\n  // all\n  1, // one\n  2 // two\n]", erasing(0)) == "[\n  // all\n  2 // two\n]");
    CHECK(edited("[\n  1, 2, // both\n  3\n]", erasing(1)) == "[\n  1, // both\n  3\n]");
}

TEST_CASE("A point that is moved is written as it was") {
    const std::string text = R"({"Size": [1000, 500], "PATHS": {"road": {"points": [
        [0.0,   1e2], {"y": 20, "X": 100}, ["30%", "10 %"], ["400", 50], {"at": [500, 60], "width": 9},
        {"x": 600, "y": 70, "width": 9}]}}})";
    const auto [point, to, from_text, to_text] = GENERATE(table<int, Vec2, std::string, std::string>({
        {0, {0, 7}, "1e2", "7"},
        {1, {101, 21}, R"("y": 20, "X": 100)", R"("y": 21, "X": 101)"},
        {2, {333, 50}, "30%", "33.3%"},
        {3, {401.5F, 50}, R"("400")", R"("401.5")"},
        {4, {1, 2}, "[500, 60]", "[1, 2]"},
        {5, {1, 2}, R"("x": 600, "y": 70)", R"("x": 1, "y": 2)"},
    }));
    Sheet sheet(text);
    sheet.set("paths/road/points/" + std::to_string(point) + "/at", to);
    CHECK(sheet.text() == replaced(text, from_text, to_text));
    CHECK(sheet.path("road").points.at(point).at == to);
}

TEST_CASE("A short form is spelt out when it must hold more, and is short again when it need not") {
    const std::string text =
        R"({"paths": {"a": {"points": [[0, 0], [100, 0]], "next": "b"}, "b": {"points": [[100, 0], [200, 0]]}},
        "background": "#123", "emitters": {"e": {"walkers": "a", "actions": "resistance"}}})";
    Sheet sheet(text);
    sheet.set("paths/a/points/1/width", Value::of_number(30));
    CHECK(sheet.text() == replaced(text, "[100, 0]", R"({"at": [100, 0], "width": 30})"));
    sheet.remove("paths/a/points/1/width");
    CHECK(sheet.text() == text);

    sheet.set("paths/a/next/0/weight", Value::of_number(2));
    sheet.set("background/roads", Value::of_boolean(false));
    sheet.set("emitters/e/walkers/rate", Value::of_number(5));
    sheet.set("emitters/e/actions/0/half_life", Value::of_number(3));
    sheet.draft.change([&](Value& root) { sheet["emitters/e/actions"].insert(root, 1, Value::of_text("move")); });
    CHECK_THAT(sheet.text(), ContainsSubstring(R"("next": {"path": "b", "weight": 2})") &&
                                 ContainsSubstring(R"("background": {"colour": "#123", "roads": false})") &&
                                 ContainsSubstring(R"("walkers": {"path": "a", "rate": 5})") &&
                                 ContainsSubstring(R"({"type": "resistance", "half_life": 3})"));
    CHECK(sheet.scene().emitters.at(0).actions.back().type() == "move");
}

TEST_CASE("Saving keeps a file's encoding, byte order mark and line ends") {
    const auto encode = [](int how, const std::string& x) {
        std::u16string wide = u"\uFEFF{\"name\": \"ü 😀\",\r\n\"paths\": {\"road\": {\"points\": [[0, 0], [X, 0]]}}}";
        wide.replace(wide.find(u'X'), 1, std::u16string(x.begin(), x.end()));
        const std::string narrow = R"("paths": {"road": {"points": [[0, 0], [)" + x + ", 0]]}}}";
        const std::array<std::string, 5> all{utf16(wide, false), utf16(wide, true), utf16(wide.substr(1), false),
                                             "\xEF\xBB\xBF{\r\n" + narrow, "{ // old\r" + narrow + "\r"};
        return all.at(how);
    };
    const int how = GENERATE(0, 1, 2, 3, 4);
    Sheet sheet(encode(how, "100"));
    sheet.set("paths/road/points/1/at", Vec2(2500, 0));
    sheet.draft.save();
    CHECK(text_of(sheet.file) == encode(how, "2500"));
    CHECK_FALSE(sheet.draft.changed_outside());
}

TEST_CASE("A drag is one step to undo, and undoing back to the saved text leaves nothing to save") {
    Sheet sheet(small_level);
    sheet.draft.begin_gesture();
    for (const float x : {410.F, 420.F, 430.F}) {
        sheet.set("paths/road/points/1/at", Vec2(x, 200));
    }
    sheet.draft.end_gesture();
    CHECK(sheet.draft.modified());
    sheet.draft.undo();
    CHECK(sheet.text() == small_level);
    CHECK_FALSE(sheet.draft.modified());
    CHECK_FALSE(sheet.draft.can_undo());
    sheet.draft.redo();
    CHECK(sheet.text() == replaced(small_level, "[400, 200]", "[430, 200]"));
}

TEST_CASE("An edit that would break the file is refused with the reason, and changes nothing") {
    Sheet sheet(small_level);
    CHECK_THROWS_WITH(sheet.remove("paths/road/points/0"), ContainsSubstring("two different points"));
    CHECK_THROWS_WITH(sheet.set("paths/road/width", Value::of_number(-1)), ContainsSubstring("width"));
    CHECK(sheet.text() == small_level);
    CHECK_FALSE(sheet.draft.can_undo());
}

TEST_CASE("A file with a wrong value can be mended in its fields, and one that is no JSON cannot be touched") {
    Sheet wrong(replaced(small_level, R"("points")", R"("width": "wide", "points")"));
    REQUIRE_FALSE(wrong.draft.sound());
    wrong.set("paths/road/width", Value::of_number(60));
    CHECK(wrong.path("road").width == 60);

    Sheet broken("{\"size\": [1, ");
    CHECK(broken.draft.now()->errors.size() == 1);
    CHECK_THROWS_WITH(broken.draft.change([](Value&) {}), ContainsSubstring("text editor"));
}

TEST_CASE("A file that does not exist is not made until it is saved, and needs a folder") {
    const Scratch folder;
    Draft draft(folder / "new.json", game_registry());
    CHECK(findings_in(*draft.now()).empty());
    CHECK_FALSE(std::filesystem::exists(folder / "new.json"));
    folder.write("new.json", "{}");
    CHECK(draft.changed_outside());
    draft.save();
    CHECK(load_scene(folder / "new.json", game_registry()).section<game::Level>() != nullptr);
    CHECK_THROWS_WITH(Draft(folder / "no/new.json", game_registry()), ContainsSubstring("there is no folder"));
}
