#include <game/rules/challenge.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/scene.hpp>

#include <filesystem>
#include <random>

namespace throng::game {
namespace {

/// A code's first digit. Raise it with any change to the bytes that the generator writes: old codes are then refused.
constexpr unsigned generator_version = 1;
/// Five bits each, and none that looks like another.
constexpr std::string_view code_digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::string_view challenge_prefix = "challenge-";

/// The digits as a polynomial over GF(32), so any one wrong digit changes it, and so does any swap of two.
unsigned code_remainder(std::span<const unsigned> digits) {
    unsigned sum = 0;
    for (const unsigned digit : digits) {
        sum ^= digit;
        sum = (sum << 1U) ^ ((sum & 16U) != 0 ? 0b100101U : 0U);
    }
    return sum;
}

std::vector<unsigned> digits_in(std::string_view code) {
    std::vector<unsigned> digits;
    while (!code.empty()) {
        const auto [letter, size] = first_character(code);
        const std::string_view written = code.substr(0, std::max<std::size_t>(size, 1));
        code.remove_prefix(written.size());
        // Chat programs make dashes and spaces of their own.
        if (std::u32string_view(U" \t\r\n-_\u00a0\u2010\u2011\u2013\u2014").find(letter) != std::u32string_view::npos) {
            continue;
        }
        const char upper =
            written[0] >= 'a' && written[0] <= 'z' ? static_cast<char>(written[0] - 'a' + 'A') : written[0];
        const std::size_t alike = std::string_view("OIL").find(upper);
        const std::size_t digit = code_digits.find(alike == std::string_view::npos ? upper : "011"[alike]);
        if (digit == std::string_view::npos) {
            throw Error("a challenge code has no " + in_quotes(written) + " in it");
        }
        digits.push_back(static_cast<unsigned>(digit));
    }
    return digits;
}

} // namespace

Challenge Challenge::of_code(std::string_view code) {
    const std::vector<unsigned> digits = digits_in(code);
    if (digits.size() != code_length) {
        throw Error("a challenge code has " + std::to_string(code_length) + " letters and digits, and this has " +
                    std::to_string(digits.size()));
    }
    std::uint64_t bits = 0;
    for (std::size_t index = 1; index + 1 < code_length; ++index) {
        bits = bits << 5U | digits[index];
    }
    const bool checks = code_remainder(digits) == 0;
    if (checks && digits[0] != generator_version) {
        throw Error(std::string("this challenge code is from ") +
                    (digits[0] > generator_version ? "a newer" : "an older") + " Throng, whose maps are different");
    }
    if (!checks || (bits & 3U) > static_cast<unsigned>(Difficulty::hard)) {
        throw Error("this challenge code has a typo in it");
    }
    return {static_cast<std::uint32_t>(bits >> 8U), static_cast<Difficulty>(bits & 3U), (bits >> 2U) & 63U};
}

std::optional<Challenge> Challenge::of_level(std::string_view name) {
    try {
        return name.starts_with(challenge_prefix) ? std::optional(of_code(name.substr(challenge_prefix.size())))
                                                  : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::uint32_t Challenge::random_map() {
    return std::random_device()() % map_count;
}

std::string Challenge::modifiers_text() const {
    std::string text;
    for (std::size_t index = 0; index < modifier_words.size(); ++index) {
        if (modifiers[index]) {
            text.append(text.empty() ? "" : ", ").append(modifier_words.at(index).title);
        }
    }
    return text;
}

std::string Challenge::code() const {
    if (map >= map_count) {
        throw Error("a challenge's map must be below " + std::to_string(map_count));
    }
    const std::uint64_t bits =
        std::uint64_t{map} << 8U | modifiers.to_ulong() << 2U | static_cast<unsigned>(difficulty);
    std::vector<unsigned> digits{generator_version};
    for (std::size_t left = code_length - 2; left > 0; --left) {
        digits.push_back(static_cast<unsigned>(bits >> (5 * (left - 1))) & 31U);
    }
    digits.push_back(code_remainder(digits));
    std::string text;
    for (std::size_t index = 0; index < digits.size(); ++index) {
        text.append(index > 0 && index % 3 == 0 ? "-" : "").push_back(code_digits[digits[index]]);
    }
    return text;
}

std::string Challenge::level_name() const {
    return std::string(challenge_prefix) + code();
}

BattleSettings Challenge::settings(const Settings& base) const {
    return BattleSettings{base}.following({.seed = 1, .hz = 60, .difficulty = difficulty, .endless = false});
}

Scene scene_of(const Challenge& challenge, const Registry& registry) {
    return parse_scene(level_text(challenge), registry, challenge.level_name());
}

CampaignLevel store_level(const Challenge& challenge, const std::string& profile_folder) {
    const std::filesystem::path folder = std::filesystem::absolute(profile_folder) / "challenges";
    std::error_code reported_by_the_write;
    create_directories(folder, reported_by_the_write);
    CampaignLevel level{challenge.level_name(),
                        (folder / (challenge.level_name() + ".json")).lexically_normal().string()};
    save_text(level.file, level_text(challenge));
    return level;
}

} // namespace throng::game
