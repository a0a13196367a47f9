// The Reader's handling of names: Named lists and `like`, references, and the names of files.
#include <throng/reflect/reader.hpp>

#include <throng/core/file_name.hpp>
#include <throng/core/spelling.hpp>
#include <throng/reflect/pack_folder.hpp>

#include <set>

namespace throng::meta {
namespace {

/// Through `like`, a small file could otherwise stand for a huge one.
constexpr std::size_t most_values_copied = 2'000'000;
/// A text counts as one more value for each so many bytes, which is about the memory that a value takes.
constexpr std::size_t bytes_of_a_value = 100;
constexpr std::size_t most_files = 1000;

std::size_t weight_of(const Value& value) {
    std::size_t weight = 1 + value.text.size() / bytes_of_a_value;
    for (const Value& item : value.items) {
        weight += weight_of(item);
    }
    for (const Value::Member& member : value.members) {
        weight += 1 + member.key.size() / bytes_of_a_value + weight_of(member.value);
    }
    return weight;
}

/// The files in a folder, or its folders, by name.
std::vector<std::string> entries_of(const std::string& folder, bool folders) {
    std::set<std::string> found;
    std::error_code failure;
    std::filesystem::directory_iterator entry(file_path(folder.empty() ? "." : folder), failure);
    for (; !failure && entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
        if (std::error_code unknown; entry->is_directory(unknown) == folders) {
            found.insert(file_name(entry->path().filename()));
        }
    }
    return {found.begin(), found.end()};
}

/// What should stand in place of the name of a file that is not there; empty if nothing is near. Each folder and the
/// file may be misspelt, or else the file lies in another folder close by.
std::string nearest_file(const Location& location, std::string written) {
    namespace fs = std::filesystem;
    std::replace(written.begin(), written.end(), '\\', '/');
    std::error_code failure;
    const auto mended = [&](const fs::path& folder, const fs::path& part, bool is_folder) {
        if (is_folder && fs::is_directory(file_path(file_beside(location, file_name(folder / part))), failure)) {
            return folder / part;
        }
        const std::vector<std::string> entries = entries_of(file_beside(location, file_name(folder)), is_folder);
        const std::vector<std::string_view> names(entries.begin(), entries.end());
        const std::string_view nearest = nearest_word(file_name(part), names);
        return folder / (nearest.empty() ? part : file_path(nearest));
    };
    const fs::path name = file_path(written).filename();
    fs::path folder;
    for (const fs::path& part : file_path(written).parent_path()) {
        folder = mended(folder, part, true);
    }
    std::vector<fs::path> guesses{mended(folder, name, false), name};
    for (const std::string& below : entries_of(file_beside(location, ""), true)) {
        guesses.push_back(file_path(below) / name);
    }
    // A file of the very name is likelier than one of a like name.
    std::stable_partition(guesses.begin(), guesses.end(), [&](const fs::path& guess) {
        return same_word(file_name(guess.filename()), file_name(name));
    });
    const auto found = std::find_if(guesses.begin(), guesses.end(), [&](const fs::path& guess) {
        return is_file(file_beside(location, file_name(guess)));
    });
    return found != guesses.end() ? file_name(*found) : "";
}

bool by_names(const NamedValue& a, const NamedValue& b) {
    return a.name < b.name;
}

bool has_stock_of(Catalogue catalogue, std::string_view family) {
    return std::any_of(catalogue.begin(), catalogue.end(),
                       [&](const CatalogueEntry& entry) { return entry.stock && entry.family == family; });
}

} // namespace

std::string file_beside(const Location& location, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/'); // as typed on Windows
    const std::filesystem::path holder = file_path(location.document ? location.document->name : "");
    const std::filesystem::path folder = holder.parent_path().lexically_normal();
    std::filesystem::path within;
    for (auto part = folder.end(); part != folder.begin();) {
        if (!file_name(*--part).ends_with(pack_folder_ending)) {
            within = *part / within;
            continue;
        }
        const std::filesystem::path way = (within / file_path(name)).lexically_normal();
        if (way.has_root_path() || (!way.empty() && *way.begin() == "..")) {
            throw InputError(location, in_quotes(name) + " would be looked for outside the pack; name it by the " +
                                           "shortest way from this file, as in \"art/tower.png\"");
        }
        return file_name((folder / file_path(name)).lexically_normal());
    }
    return file_name(holder.parent_path() / file_path(name));
}

bool is_file(const std::string& file) {
    std::error_code unknown;
    return std::filesystem::is_regular_file(file_path(file), unknown);
}

void Reader::declare(std::string_view family, const std::string& name, std::shared_ptr<const void> thing) {
    const auto [known, is_new] = names_[std::string(family)].try_emplace(name);
    if (thing) {
        known->second = std::move(thing);
    }
    if (is_new) {
        const auto [spelling, is_only] = spellings_.try_emplace({std::string(family), folded(name)});
        spelling->second = is_only ? &*known : nullptr;
    }
}

std::vector<NamedValue> items_of(const Value& list, std::string_view family) {
    std::vector<NamedValue> items;
    const auto add_listed = [&](const Value& item) {
        const Value::Member* const name = find_member(item, "name");
        items.push_back(name != nullptr ? NamedValue{text_in(name->value), name->value.location, &item, true}
                                        : NamedValue{std::string(family) + std::to_string(items.size() + 1),
                                                     item.location, &item, true});
    };
    if (const Value::Member* const name = find_member(list, "name");
        name != nullptr && name->value.kind == Value::Kind::text) {
        add_listed(list);
        return items;
    }
    for (const Value& item : list.items) {
        add_listed(item);
    }
    for (const Value::Member& member : list.members) {
        if (!is_remark(member.key)) {
            items.push_back({member.key, member.location, &member.value});
        }
    }
    return items;
}

void Reader::declare_items(const Value* list, const FieldType& type) {
    if (type.key != nullptr) {
        expect_names(type.family);
        const std::vector<NamedValue> items =
            list != nullptr ? items_of(*list, type.family) : std::vector<NamedValue>();
        if (items.size() > limits::named_items) {
            give_up(items[limits::named_items].location, "there may be at most " + std::to_string(limits::named_items) +
                                                             " " + std::string(type.family) + "s");
        }
        for (const NamedValue& item : items) {
            declare(type.family, item.name);
        }
    }
}

void Reader::read_named(const Value& value, const Target& target) {
    static constexpr std::array<std::string_view, 2> own_keys{"like", "name"};
    const FieldType& type = target.type;
    if (value.kind != Value::Kind::object && value.kind != Value::Kind::list) {
        return refuse(value, target, R"(an object of names, {"NAME": {...}}, or a list)");
    }
    declare_items(&value, type);
    const std::vector<NamedValue> items = items_of(value, type.family);
    std::vector<NamedValue> by_name = items;
    std::stable_sort(by_name.begin(), by_name.end(), by_names);
    type.resize(target.address, 0);
    type.resize(target.address, items.size());
    std::set<std::string_view> seen;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const NamedValue& item = items[index];
        if (item.name.empty()) {
            report(item.location, "the name of " + with_article(type.family) + " must be a text that is not empty");
        } else if (!seen.insert(item.name).second) {
            report(item.location, "there are two " + std::string(type.family) + "s called " + in_quotes(item.name));
        }
        Target into{target.field, type.item(), type.at(target.address, index)};
        const std::size_t before = failures_;
        std::vector<NamedValue> lineage = lineage_of(item, by_name, type.family);
        std::reverse(lineage.begin(), lineage.end());
        into.amend = failures_ != before; // whatever it lacks may be in the one that was not found
        for (const NamedValue& ancestor : lineage) {
            if (ancestor.value != item.value) {
                count_copy(*ancestor.value, item.location);
            }
            const auto original = into.amend && type.copy_item != nullptr ? type.copy_item(into.address) : nullptr;
            type.key(into.address) = ancestor.name;
            read_struct(*ancestor.value, into, std::string(type.family) + " " + in_quotes(ancestor.name),
                        std::span(own_keys).first(ancestor.listed ? 2 : 1), failures_ == before);
            if (original && failures_ == before) {
                type.adapt_item(into.address, original.get(), *ancestor.value);
            }
            into.amend = true;
        }
    }
}

void Reader::count_copy(const Value& original, const Location& copier) {
    values_copied_ += weight_of(original);
    if (values_copied_ > most_values_copied) {
        give_up(copier,
                R"("like" may copy at most )" + std::to_string(most_values_copied) + " keys and values in one file");
    }
}

/// The item, the one that it is like, and so on. An item like its own name is like the stock of that name.
std::vector<NamedValue> Reader::lineage_of(const NamedValue& item, std::span<const NamedValue> by_name,
                                           std::string_view family) {
    std::vector<NamedValue> lineage{item};
    while (const Value::Member* const like = find_member(*lineage.back().value, "like")) {
        const Names::value_type* const known = find_name(like->value, family);
        if (known == nullptr) {
            break;
        }
        const auto [first, last] =
            std::equal_range(by_name.begin(), by_name.end(), NamedValue{known->first, {}}, by_names);
        const auto own =
            std::find_if(first, last, [&](const NamedValue& other) { return other.value != lineage.back().value; });
        const auto stock = std::find_if(catalogue_.begin(), catalogue_.end(), [&](const CatalogueEntry& entry) {
            return entry.stock && entry.family == family && entry.name == known->first;
        });
        if (lineage.size() >= static_cast<std::size_t>(limits::nesting) || (own == last && stock == catalogue_.end())) {
            report(item.location, std::string(family) + " " + in_quotes(item.name) +
                                      R"( is like itself, or its chain of "like" is over )" +
                                      std::to_string(limits::nesting) + " long");
            return {item};
        }
        if (own != last) {
            lineage.push_back(*own);
        } else {
            lineage.push_back({known->first, {}, stock->stock.get()});
            by_name = {}; // the stock is only ever like other stock
        }
    }
    return lineage;
}

const Reader::Names::value_type* Reader::find_name(const Value& name, std::string_view family) {
    if (name.kind != Value::Kind::text && name.kind != Value::Kind::number) {
        report(name.location, "this must be the name of " + with_article(family) + ", not " + mention(name));
        return nullptr;
    }
    const Names& names = names_[std::string(family)];
    const std::string written = text_in(name);
    if (const auto exact = names.find(written); exact != names.end()) {
        return &*exact;
    }
    if (const auto alike = spellings_.find({std::string(family), folded(written)});
        alike != spellings_.end() && alike->second != nullptr) {
        return alike->second;
    }
    std::vector<std::string_view> known;
    for (const auto& each : names) {
        known.push_back(each.first);
    }
    std::string advice = suggestion(written, known);
    if (advice.empty() && has_stock_of(catalogue_, family)) {
        advice = "; `throng list " + std::string(family) + "s` names the stock ones";
    }
    report(name.location, "there is no " + std::string(family) + " " + in_quotes(written) + advice);
    return nullptr;
}

void Reader::read_reference(const Value& value, const Target& target) {
    if (value.kind == Value::Kind::null && !target.field.required && target.field.type == &target.type) {
        return target.type.refer(target.address, nullptr);
    }
    if (const Names::value_type* const known = find_name(value, target.type.family)) {
        if (known->second) {
            target.type.refer(target.address, known->second);
        } else if (errors_.empty()) {
            report(value.location,
                   std::string(target.type.family) + " " + in_quotes(known->first) + " cannot be used here");
        } else {
            ++failures_;
        }
    }
}

void Reader::read_name(const Value& value, const Target& target) {
    const std::string_view family = target.field.names;
    auto& text = as<std::string>(target.address);
    if (text.empty() && !target.field.required) {
        return;
    }
    if (family == "file" || (family == "sprite" && text.find_first_of("./\\") != std::string::npos)) {
        read_file_name(value.location, text);
    } else if (family == "sprite" ? has_stock_of(catalogue_, family) : names_.contains(family)) {
        // A renderer has stock sprites, whether or not the registry was told of them.
        if (const Names::value_type* const known = find_name(value, family)) {
            text = known->first;
        }
    }
}

void Reader::count_file(const std::string& file, const Location& location) {
    const bool is_new = std::find(files_.begin(), files_.end(), file) == files_.end();
    if (is_new) {
        if (files_.size() == most_files) {
            give_up(location, "a file may name at most " + std::to_string(most_files) + " others");
        }
        files_.push_back(file);
    }
    // Pictures and drawings are shared, but each action has its own copy of its script.
    if (is_new || file.ends_with(".lua")) {
        std::error_code failure;
        const std::uintmax_t size = std::filesystem::file_size(file_path(file), failure);
        if (!failure && size > limits::file_bytes - file_bytes_) {
            give_up(location, "the files that this one names may have at most " +
                                  std::to_string(limits::file_bytes >> 20U) + " MiB in all");
        }
        file_bytes_ += failure ? 0 : static_cast<std::size_t>(size);
    }
}

void Reader::read_file_name(const Location& location, std::string& name) {
    constexpr std::size_t longest_path = 4096;
    const bool is_path = name.size() < longest_path && name.find('\0') == std::string::npos;
    const std::string file = file_beside(location, name);
    if (std::error_code failure; is_path && is_file(file)) {
        name = file_name(std::filesystem::absolute(file_path(file), failure));
        return count_file(name, location);
    }
    if (name.find_first_of("\b\f\n\r\t") != std::string::npos) {
        return report(location, R"(a \ in this file name makes a control character, as \t makes a tab; write / or \\)");
    }
    const std::string nearest = is_path ? nearest_file(location, name) : "";
    report(location, "there is no file " + in_quotes(name) + " beside this one" +
                         (nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?"));
}

} // namespace throng::meta
