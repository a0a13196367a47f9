#pragma once

#include <game/view/paint/scene_view.hpp>
#include <game/view/session.hpp>

namespace throng::view {

/// A level or a scene as the menu shows it. Its file is read, and its picture made, a little in each frame.
class Card {
public:
    /// With a `text`, that is shown and no file is read.
    Card(std::string name, std::string file, std::string text = {})
        : name_(std::move(name)), file_(std::move(file)), text_(std::move(text)), title_(game::title_of(name_)) {}

    const std::string& name() const { return name_; }
    const std::string& file() const { return file_; }
    const std::string& title() const { return title_; }
    /// What the level says of itself, or else what is wrong with the file.
    const std::string& about() const { return about_; }
    /// Whether it has been found to have no "level" section.
    bool is_plain() const { return plain_; }
    const Bitmap& picture() const { return picture_; }

    /// Throws InputError.
    Scene scene(const Registry& registry) const;

    /// Works on the picture for a few milliseconds. Returns false, at once, if that is done and of this size.
    bool develop(Session& session, int width, int height);

private:
    /// A scene runs for a while before it is worth a picture.
    struct Rehearsal {
        Rehearsal(const Scene& scene, Session& session);
        void draw(Bitmap& picture);

        Vec2 size;
        Simulation simulation;
        SceneView view;
    };

    void start(Session& session);

    std::string name_;
    std::string file_;
    std::string text_;
    std::string title_;
    std::string about_;
    bool plain_ = false;
    Bitmap picture_;
    std::unique_ptr<Rehearsal> rehearsal_;
};

std::vector<Card> level_cards(const std::vector<game::CampaignLevel>& levels);
std::vector<Card> gallery_cards();

} // namespace throng::view
