#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace throng {

/// A text that was read, kept so that messages can quote it.
struct Document {
    std::string name; ///< The file's path, as the user gave it.
    std::string text; ///< UTF-8.
};

/// A place in a document. Things made in code have none.
struct Location {
    std::shared_ptr<const Document> document;
    std::uint32_t offset = 0; ///< In bytes of the text.

    int line() const;   ///< From 1.
    int column() const; ///< From 1, in characters.
};

struct Diagnostic {
    enum class Severity { warning, error };

    Severity severity = Severity::error;
    Location location;
    std::string message;

    /// `file:line:column: error: cause`
    std::string text() const;
};

/// A caller's mistake, or a request that cannot be met. The message names it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Bad data, with everything that was found wrong in it. `what()` has one line for each.
class InputError : public Error {
public:
    explicit InputError(std::vector<Diagnostic> diagnostics);
    InputError(const Location& location, const std::string& message);

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

} // namespace throng
