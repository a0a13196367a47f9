#pragma once

#include <throng/core/value.hpp>
#include <throng/geometry/path.hpp>
#include <throng/reflect/object.hpp>

#include <deque>

namespace throng::detail {

/// The values of described members, one after another, to be put back in the same order. Once it has the room, it
/// allocates nothing for numbers, texts, and lists and structs of those.
class Tape {
public:
    /// Starts at the beginning, to record over what it holds or to play that.
    void rewind(bool recording);
    /// Records or sets what `describe(parameters)` names. Throws Error if that is not what was recorded.
    template <class F>
    void pass(const F& describe) { // NOLINT(misc-no-recursion)
        Parameters& members = depth_ < members_.size() ? members_[depth_] : members_.emplace_back();
        members.clear();
        describe(members);
        pass_members(members);
    }

private:
    /// A value that is more than its bytes.
    struct Whole {
        Value value;
        PathRef path;
        std::unique_ptr<Object> object;
    };

    void pass_members(const Parameters& members);
    void pass_value(const FieldType& type, void* address);
    void pass_whole(const FieldType& type, void* address);
    void pass_text(std::string& text);
    void pass_bytes(void* data, std::size_t size);
    /// Returns the one that was recorded.
    std::size_t pass_number(std::size_t number);

    std::vector<std::byte> bytes_;
    std::vector<Whole> wholes_;
    bool recording_ = false;
    std::size_t next_ = 0; ///< In `bytes_`.
    std::size_t depth_ = 0;
    std::deque<Parameters> members_; ///< For each depth.
};

} // namespace throng::detail
