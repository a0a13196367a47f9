#include <game/rules/plain_words.hpp>

#include <throng/core/plain_text.hpp>

#include <fmt/format.h>

namespace throng::game {

std::string with_commas(std::int64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string counted(std::int64_t count, std::string_view noun) {
    return with_commas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

Location whole_file(const std::string& name) {
    return {std::make_shared<Document>(Document{name, ""})};
}

std::vector<Diagnostic> problems_of(const std::exception& error, const Location& place) {
    const auto* located = dynamic_cast<const InputError*>(&error);
    return located != nullptr && !located->diagnostics().empty()
               ? located->diagnostics()
               : std::vector<Diagnostic>{{Diagnostic::Severity::error, place, error.what()}};
}

std::string in_plain_words(const Location& location) {
    if (!location.document) {
        return {};
    }
    const std::string& file = location.document->name;
    return file.substr(file.rfind('/') + 1) +
           (location.document->text.empty() ? "" : ", line " + std::to_string(location.line()));
}

std::string in_plain_words(const std::exception& error) {
    const auto* located = dynamic_cast<const InputError*>(&error);
    if (located == nullptr || located->diagnostics().empty()) {
        return error.what();
    }
    const Diagnostic& first = located->diagnostics().front();
    const std::size_t more = located->diagnostics().size() - 1;
    return printable(in_plain_words(first.location) + (first.location.document ? ": " : "") + first.message) +
           (more > 0 ? " (and " + std::to_string(more) + " more)" : "");
}

} // namespace throng::game
