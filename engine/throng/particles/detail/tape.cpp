#include <throng/particles/detail/tape.hpp>

#include <cstring>

namespace throng::detail {

void Tape::rewind(bool recording) {
    recording_ = recording;
    next_ = depth_ = 0;
    if (recording) {
        bytes_.clear();
        wholes_.clear();
    }
}

void Tape::pass_bytes(void* data, std::size_t size) {
    if (recording_) {
        bytes_.insert(bytes_.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + size);
    } else {
        std::memcpy(data, bytes_.data() + next_, size);
        next_ += size;
    }
}

std::size_t Tape::pass_number(std::size_t number) {
    pass_bytes(&number, sizeof number);
    return number;
}

void Tape::pass_text(std::string& text) {
    text.resize(pass_number(text.size()));
    pass_bytes(text.data(), text.size());
}

void Tape::pass_whole(const FieldType& type, void* address) {
    const std::size_t number = pass_number(wholes_.size());
    Whole& whole = recording_ ? wholes_.emplace_back() : wholes_[number];
    const auto either_way = [this](auto& kept, auto& member) { recording_ ? kept = member : member = kept; };
    if (type.kind == FieldType::Kind::any) {
        either_way(whole.value, as<Value>(address));
    } else if (type.kind == FieldType::Kind::reference) {
        either_way(whole.path, as<PathRef>(address));
    } else if (type.kind == FieldType::Kind::text && recording_) {
        whole.value.text = type.spell(address);
    } else if (type.kind == FieldType::Kind::text) {
        type.parse(address, whole.value.text);
    } else if (recording_) {
        whole.object = type.held(address) != nullptr ? type.held(address)->clone() : nullptr;
    } else {
        type.hold(address, whole.object ? whole.object->clone() : nullptr);
    }
}

void Tape::pass_value(const FieldType& type, void* address) { // NOLINT(misc-no-recursion)
    using enum FieldType::Kind;
    if (type.kind == object) {
        pass([&](Parameters& members) { type.describe(address, members); });
    } else if (type.kind == list || type.kind == optional) {
        const std::size_t count = pass_number(type.count(address));
        if (count != type.count(address)) {
            type.resize(address, count);
        }
        for (std::size_t index = 0; index < count; ++index) {
            if (type.key != nullptr) {
                pass_text(type.key(type.at(address, index)));
            }
            pass_value(type.item(), type.at(address, index));
        }
    } else if (type.kind == text && type.spell == nullptr) {
        pass_text(as<std::string>(address));
    } else if (type.kind == text || type.kind == behaviour || type.kind == reference || type.kind == any) {
        pass_whole(type, address);
    } else {
        pass_bytes(address, type.size);
    }
}

void Tape::pass_members(const Parameters& members) { // NOLINT(misc-no-recursion)
    const auto expect_same = [this](std::size_t mark) {
        if ((!recording_ && next_ == bytes_.size()) || pass_number(mark) != mark) {
            throw Error("an action's or system's `state` must describe the same members each time");
        }
    };
    expect_same(members.fields().size());
    ++depth_;
    for (const Field& field : members.fields()) {
        expect_same(reinterpret_cast<std::uintptr_t>(field.type));
        pass_value(*field.type, field.address);
    }
    --depth_;
}

} // namespace throng::detail
