#include <game/editor/document/draft.hpp>

#include <game/editor/document/rewrite.hpp>

#include <throng/io/text_file.hpp>

#include <filesystem>
#include <utility>

namespace throng::editor {
namespace {

/// The oldest steps are forgotten once their texts are larger than this in all.
constexpr std::size_t most_undo_bytes = 256U << 20U;

constexpr auto starter = R"({
  "version": 1,
  "size": [1600, 760],
  "paths": {
    "road": {"points": [[0, 200], [450, 180], [700, 380], [1100, 580], [1600, 300]], "width": 80}
  },
  "level": {
    "waves": [
      {"groups": [{"creep": "grunt", "count": 500, "over": 15}]}
    ]
  }
}
)";

bool is_missing(const std::filesystem::path& file) {
    std::error_code failure;
    return status(file, failure).type() == std::filesystem::file_type::not_found;
}

std::string edited_text(const Version& version, const Edit& edit) {
    if (!version.root) {
        throw Error("the file must be mended in a text editor first");
    }
    Value root = *version.root;
    edit(root);
    return rewritten(*version.root, root);
}

} // namespace

VersionRef edited(const Version& version, const Edit& edit) {
    return std::make_shared<const Version>(edited_text(version, edit), version.file, version.registry);
}

Draft::Draft(std::string file, const Registry& registry) : file_(std::move(file)), registry_(registry) {
    if (!is_missing(file_)) {
        load();
        return;
    }
    std::error_code failure;
    if (const std::filesystem::path folder = std::filesystem::path(file_).parent_path();
        !folder.empty() && !is_directory(folder, failure)) {
        throw Error("cannot make " + file_ + ": there is no folder " + folder.string());
    }
    saved_text_ = starter;
    show(saved_text_);
}

void Draft::show(std::string text) {
    show(std::make_shared<const Version>(std::move(text), file_, registry_));
}

void Draft::show(std::shared_ptr<const Version> version) {
    now_ = std::move(version);
    edited_ = nullptr;
    sound_ = now_->scene ? now_ : sound_;
}

void Draft::remember(const std::string& text) {
    if (text == now_->text) {
        return;
    }
    undo_.push_back(text);
    redo_.clear();
    while (undo_.size() > 1 && undo_.size() * text.size() > most_undo_bytes) {
        undo_.erase(undo_.begin());
    }
}

void Draft::change(const Edit& edit) {
    if (std::string text = edited_text(*base(), edit); text != now_->text) {
        change_to(std::make_shared<const Version>(std::move(text), file_, registry_));
    }
}

void Draft::change_to(VersionRef version) {
    const VersionRef base = this->base();
    if (base->scene && !version->scene) {
        throw Error(version->errors.front().message);
    }
    show(std::move(version));
    if (!gesture_) {
        remember(base->text);
        edited_ = base;
    }
}

void Draft::end_gesture() {
    if (gesture_) {
        remember(gesture_->text);
        edited_ = std::exchange(gesture_, nullptr);
    }
}

void Draft::cancel_gesture() {
    if (gesture_) {
        show(std::exchange(gesture_, nullptr));
    }
}

void Draft::travel(std::vector<std::string>& from, std::vector<std::string>& to) {
    end_gesture();
    if (!from.empty()) {
        to.push_back(now_->text);
        show(std::move(from.back()));
        from.pop_back();
    }
}

bool Draft::changed_outside() const {
    try {
        return !is_missing(file_) && read_bytes(file_) != saved_bytes_;
    } catch (const Error&) {
        return true;
    }
}

bool Draft::deleted_outside() const {
    return exists() && is_missing(file_);
}

void Draft::load() {
    std::string bytes = read_bytes(file_);
    saved_text_ = make_document(bytes, file_)->text;
    saved_bytes_ = std::move(bytes);
    end_gesture();
    const std::shared_ptr<const Version> before = now_;
    show(saved_text_);
    if (before) {
        remember(before->text);
    }
}

void Draft::save() {
    std::string bytes = encoded_like(now_->text, saved_bytes_.value_or(""));
    save_text(file_, bytes);
    saved_bytes_ = std::move(bytes);
    saved_text_ = now_->text;
}

} // namespace throng::editor
