// What is written as JSON reads back as it was.
#include "seeds.hpp"

#include <throng/core/random.hpp>
#include <throng/scene/json.hpp>

#include <cstring>

namespace throng::test {
namespace {

double any_number(Random& random) {
    const std::uint64_t bits = random.bits();
    double number = 0;
    std::memcpy(&number, &bits, sizeof number);
    return std::isfinite(number) && random.below(2) == 0 ? number : static_cast<double>(bits >> random.below(64));
}

std::string any_text(Random& random) {
    constexpr std::array pieces{"a",  " ",  "\"", "\\", "//", "/*", "*/", "#",     ",]",
                                ",}", "\n", "\r", "\t", "é",  "€",  "😀", "\uFEFF"};
    std::string text;
    for (std::uint32_t left = random.below(8); left > 0; --left) {
        text += random.below(4) == 0 ? std::string(1, static_cast<char>(random.below(128)))
                                     : pieces.at(random.below(pieces.size()));
    }
    return text;
}

Value any_value(Random& random, int depth) {
    Value value{.kind = static_cast<Value::Kind>(depth == 0 ? 5 : random.below(depth < 5 ? 6 : 4))};
    value.boolean = value.kind == Value::Kind::boolean && random.below(2) == 0;
    value.number = value.kind == Value::Kind::number ? any_number(random) : 0;
    value.text = value.kind == Value::Kind::text ? any_text(random) : "";
    for (std::uint32_t left = random.below(7); left > 0; --left) {
        if (value.kind == Value::Kind::list) {
            value.items.push_back(any_value(random, depth + 1));
        } else if (value.kind == Value::Kind::object) {
            const std::string key = "key" + std::to_string(left) + any_text(random);
            value.set(key, any_value(random, depth + 1));
        }
    }
    return value;
}

bool same(const Value& a, const Value& b) {
    return a.kind == b.kind && a.boolean == b.boolean && a.number == b.number && a.text == b.text &&
           std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same) &&
           std::equal(
               a.members.begin(), a.members.end(), b.members.begin(), b.members.end(),
               [](const auto& one, const auto& other) { return one.key == other.key && same(one.value, other.value); });
}

} // namespace

TEST_CASE("any value reads back from its JSON with the same numbers and texts") {
    for_seeds(300, [](std::uint64_t seed) {
        Random random(seed);
        const Value value = any_value(random, 0);
        const std::string text = to_json(value);
        INFO(text);
        CHECK(same(parse_json(text), value));
        return true;
    });
}

} // namespace throng::test
