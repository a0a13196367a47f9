#include <game/editor/document/rewrite.hpp>

#include <game/editor/document/layout.hpp>

#include <throng/scene/json.hpp>

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

// NOLINTBEGIN(misc-no-recursion): as deep as the file is nested
namespace throng::editor {
namespace {

constexpr std::size_t line_width = 118;

std::string plain_text(const Value& value) {
    std::string text = to_json(value);
    text.pop_back();
    return text;
}

std::string without_end_blanks(std::string text) {
    return text.erase(text.find_last_not_of(" \t\r\n") + 1);
}

bool same_scalar(const Value& a, const Value& b) {
    return a.kind == b.kind && a.boolean == b.boolean && a.number == b.number && a.text == b.text;
}

/// A wrapper stands in the place of what it wraps, but has a layout of its own.
bool wraps(const Value& value, const Value& old) {
    for (std::size_t index = 0; index < part_count(value); ++index) {
        const Location& place = part_of(value, index).location;
        if (place.document == old.location.document && place.offset == old.location.offset) {
            return true;
        }
    }
    return false;
}

/// What a removed part leaves to the padding that follows it: its place on the line, and the comments that are not its
/// own.
void bequeath(const Padding& removed, std::string& next, bool next_is_end) {
    const bool had_line = has_line_break(removed.before) && has_line_break(next);
    const std::string left = had_line ? removed.before : removed.before + removed.before_comma + removed.after;
    if (has_line_break(next)) {
        next = without_end_blanks(is_blank(removed.before) && !had_line ? removed.before_comma + removed.after : left) +
               next;
    } else if (!next_is_end || !is_blank(left)) {
        next = left + next.substr(std::min(next.find_first_not_of(' '), next.size()));
    }
}

/// A part's place on the line, without its comments.
Padding blanks_of(const Padding& part) {
    return {.before = is_blank(part.before) ? part.before : ""};
}

class Writer {
public:
    explicit Writer(const Value& original) : document_(original.location.document) {
        const std::string& text = document_->text;
        line_end_ = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
        indent_ = text.find("\n\t") != std::string::npos ? "\t" : "  ";
        index(original);
    }

    std::string write_root(const Value& original, const Value& edited) && {
        // Only comments lie around the root, so its own text tells where it ends.
        write(original);
        const std::size_t end = original.location.offset + out_.size();
        note_lists(edited);
        out_ = document_->text.substr(0, original.location.offset);
        write(edited);
        return out_ + document_->text.substr(end);
    }

private:
    void index(const Value& value) {
        values_[value.location.offset] = &value;
        for (const Value::Member& member : value.members) {
            members_[member.location.offset] = &member;
        }
        for (std::size_t part = 0; part < part_count(value); ++part) {
            index(part_of(value, part));
        }
    }

    void note_lists(const Value& value) {
        for (std::size_t part = 0; part < part_count(value); ++part) {
            const Value& item = part_of(value, part);
            if (value.kind == Value::Kind::list && value.location.document == document_ &&
                item.location.document == document_) {
                still_listed_.insert(item.location.offset);
            }
            note_lists(item);
        }
    }

    template <class T>
    const T* origin(const std::unordered_map<std::uint32_t, const T*>& all, const Location& location) const {
        const auto found = location.document == document_ ? all.find(location.offset) : all.end();
        return found != all.end() ? found->second : nullptr;
    }

    std::size_t line_start() const { return out_.rfind('\n') + 1; }
    /// A line break, and the indent of the line that `at` is on.
    std::string break_like(std::size_t at) const {
        const std::size_t start = at == 0 ? 0 : out_.rfind('\n', at - 1) + 1;
        return line_end_ + out_.substr(start, std::min(out_.find_first_not_of(" \t", start), out_.size()) - start);
    }
    /// Takes back what was written from `start`, unless it stayed within its line.
    bool keep_if_it_fits(std::size_t start) {
        if (line_start() <= start && out_.size() - line_start() <= line_width) {
            return true;
        }
        out_.resize(start);
        return false;
    }

    void write(const Value& value) {
        const Value* const old = origin(values_, value.location);
        if (!value.is_nested()) {
            out_ +=
                old != nullptr && same_scalar(*old, value) ? std::string(token_at(old->location)) : plain_text(value);
        } else if (old != nullptr && old->kind == value.kind && !wraps(value, *old) &&
                   (part_count(*old) > 0 || part_count(value) == 0)) {
            write_kept(*old, value);
        } else {
            write_new(value, old != nullptr && old->is_nested() && part_count(*old) == 0 ? layout_of(*old) : Layout{});
        }
    }

    void write_part(const Value& whole, std::size_t index) {
        if (whole.kind == Value::Kind::object) {
            const Value::Member& member = whole.members[index];
            const Value::Member* const old = origin(members_, member.location);
            const std::string_view key = old != nullptr ? token_at(old->location) : "";
            out_ +=
                old != nullptr && old->key == member.key ? std::string(key) : plain_text(Value::of_text(member.key));
            const std::size_t colon = member.location.offset + key.size();
            out_ += old != nullptr ? document_->text.substr(colon, old->value.location.offset - colon) : ": ";
        }
        write(part_of(whole, index));
    }

    /// On one line if it fits. Else a list of points fills its lines, and anything else has a line for each part.
    void write_new(const Value& value, const Layout& was) {
        const std::size_t start = out_.size();
        const std::string outer = break_like(start);
        const bool list = value.kind == Value::Kind::list;
        const std::string comments = without_end_blanks(was.head + was.tail);
        const auto is_point = [](const Value& item) { return item.members.empty() && item.items.size() <= 2; };
        const bool fills = list && std::all_of(value.items.begin(), value.items.end(), is_point);
        const bool small = list && is_point(value) &&
                           std::none_of(value.items.begin(), value.items.end(), std::mem_fn(&Value::is_nested));
        if (comments.empty()) {
            out_ += list ? '[' : '{';
            for (std::size_t index = 0; index < part_count(value); ++index) {
                out_ += index > 0 ? ", " : "";
                ++on_one_line_;
                write_part(value, index);
                --on_one_line_;
            }
            out_ += list ? ']' : '}';
            if (small || on_one_line_ > 0 || out_.size() - start < short_text || keep_if_it_fits(start)) {
                return;
            }
        }
        out_ += (list ? '[' : '{') + comments;
        for (std::size_t index = 0; index < part_count(value); ++index) {
            out_ += index > 0 ? "," : "";
            write_after_break(value, index, outer + indent_, fills && index > 0);
        }
        out_ += outer + (list ? ']' : '}');
    }

    void write_after_break(const Value& whole, std::size_t index, const std::string& line_break, bool only_if_needed) {
        if (only_if_needed) {
            const std::size_t start = out_.size();
            out_ += ' ';
            write_part(whole, index);
            if (keep_if_it_fits(start)) {
                return;
            }
        }
        out_ += line_break;
        write_part(whole, index);
    }

    /// The padding of each part of `value`; nothing for one that is new to it.
    std::vector<std::optional<Padding>> paddings(const Value& old, const Value& value, Layout& layout) const {
        std::unordered_map<std::uint32_t, std::size_t> unclaimed;
        for (std::size_t index = 0; index < part_count(old); ++index) {
            unclaimed[start_of_part(old, index).offset] = index;
        }
        std::vector<std::optional<std::size_t>> sources(part_count(value));
        std::vector<std::size_t> kept;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const Location& start = start_of_part(value, index);
            if (const auto found = unclaimed.find(start.offset);
                start.document == document_ && found != unclaimed.end()) {
                sources[index] = kept.emplace_back(found->second);
                unclaimed.erase(found);
            }
        }
        for (std::size_t index = 0; index < layout.parts.size(); ++index) {
            const bool last = index + 1 == layout.parts.size();
            if (const std::uint32_t start = start_of_part(old, index).offset; unclaimed.contains(start)) {
                // Where a list was cut in two, an item takes its comments to its own half.
                bequeath(still_listed_.contains(start) ? blanks_of(layout.parts[index]) : layout.parts[index],
                         last ? layout.tail : layout.parts[index + 1].before, last);
            }
        }
        // Comments travel with their part when the order changes, and plain spacing stays where it is.
        std::sort(kept.begin(), kept.end());
        std::vector<std::optional<Padding>> result(sources.size());
        auto place = kept.begin();
        for (std::size_t index = 0; index < sources.size(); ++index) {
            if (sources[index]) {
                Padding padding = layout.parts[*sources[index]];
                const std::string& here = layout.parts[*place++].before;
                padding.before = is_blank(padding.before) && is_blank(here) ? here : padding.before;
                result[index] = std::move(padding);
            }
        }
        return result;
    }

    void write_kept(const Value& old, const Value& value) {
        Layout layout = layout_of(old);
        const auto starts_line = [](const Padding& part) { return has_line_break(part.before); };
        const bool line_each = std::all_of(layout.parts.begin(), layout.parts.end(), starts_line);
        const std::string first = layout.parts.empty() ? "" : layout.parts.front().before;
        const std::size_t opening = out_.size();
        const auto model = std::find_if(layout.parts.begin(), layout.parts.end(), starts_line);
        const std::string own_break =
            model != layout.parts.end() ? line_end_ + model->before.substr(model->before.rfind('\n') + 1) : "";
        const auto line_break = [&] {
            return !own_break.empty() && is_blank(own_break) ? own_break : break_like(opening) + indent_;
        };
        const std::vector<std::optional<Padding>> parts = paddings(old, value, layout);

        out_ += (value.kind == Value::Kind::list ? '[' : '{') + layout.head;
        bool in_comment = ends_in_line_comment(layout.head);
        const auto pad = [&](const std::string& padding) {
            const bool ends_line = padding.starts_with('\n') || padding.starts_with('\r');
            out_ += in_comment && !ends_line ? line_break() + padding : padding;
        };
        bool follows_new = false;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            if (parts[index]) {
                const bool displaced = follows_new && !line_each && parts[index]->before == first && is_blank(first);
                pad(displaced ? " " : parts[index]->before);
                write_part(value, index);
            } else if (index == 0 && !has_line_break(first)) {
                pad(is_blank(first) ? first : "");
                write_part(value, index);
            } else {
                write_after_break(value, index, line_break(), index > 0 && !line_each && !in_comment);
            }
            follows_new = !parts[index] && (index == 0 || follows_new);
            const Padding padding = parts[index].value_or(Padding{});
            out_ +=
                padding.before_comma + (index + 1 < parts.size() || layout.trailing_comma ? "," : "") + padding.after;
            in_comment = ends_in_line_comment(padding.after);
        }
        pad(parts.empty() && part_count(old) > 0 && is_blank(layout.head + layout.tail) ? "" : layout.tail);
        out_ += value.kind == Value::Kind::list ? ']' : '}';
    }

    /// Something new that is shorter than this is not worth breaking, however long its line is.
    static constexpr std::size_t short_text = 48;

    std::shared_ptr<const Document> document_;
    std::unordered_map<std::uint32_t, const Value*> values_; ///< The original's, by where they start.
    std::unordered_map<std::uint32_t, const Value::Member*> members_;
    std::unordered_set<std::uint32_t> still_listed_; ///< Items that are, after the edit, in some list of the original.
    std::string line_end_;
    std::string indent_;
    std::string out_;
    int on_one_line_ = 0; ///< Above 0 while something around what is written is being tried on one line.
};

} // namespace

std::string rewritten(const Value& original, const Value& edited) {
    return Writer(original).write_root(original, edited);
}

} // namespace throng::editor
// NOLINTEND(misc-no-recursion)
