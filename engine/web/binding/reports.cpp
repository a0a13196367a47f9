#include "reports.hpp"

#include <throng/core/described.hpp>
#include <throng/scene/warnings.hpp>

#include <algorithm>

namespace throng::web {

Value record_of(std::initializer_list<std::pair<std::string_view, Value>> members) {
    Value record = Value::of_object();
    for (const auto& [key, value] : members) {
        record.set(key, value);
    }
    return record;
}

Value report_of(Vec2 point) {
    return Value::of_list({Value::of_number(point.x), Value::of_number(point.y)});
}

Value report_of(const Scene& scene) {
    std::vector<Diagnostic> warnings = scene_warnings(scene);
    std::stable_sort(warnings.begin(), warnings.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.location.offset < b.location.offset; });
    return record_of(
        {{"name", Value::of_text(scene.name)},
         {"about", Value::of_text(scene.about)},
         {"size", report_of(scene.size)},
         {"emitters", list_of(scene.emitters, [](const EmitterDesign& each) { return Value::of_text(each.name); })},
         {"warnings", report_of(warnings)}});
}

Value report_of(const std::vector<Diagnostic>& diagnostics) {
    return list_of(diagnostics, [](const Diagnostic& each) {
        const Location& place = each.location;
        return record_of(
            {{"severity", Value::of_text(each.severity == Diagnostic::Severity::error ? "error" : "warning")},
             {"file", Value::of_text(place.document ? place.document->name : "")},
             {"line", Value::of_number(place.document ? place.line() : 1)},
             {"column", Value::of_number(place.document ? place.column() : 1)},
             {"message", Value::of_text(each.message)}});
    });
}

Value report_of(const Census& census) {
    const auto count = [](std::int64_t number) { return Value::of_number(static_cast<double>(number)); };
    return record_of({{"spawned", count(census.spawned)},
                      {"alive", count(census.alive)},
                      {"peakAlive", count(census.peak_alive)},
                      {"arrived", count(census.arrived)},
                      {"killed", count(census.killed)},
                      {"refused", count(census.refused)}});
}

Value report_of(const Paths& paths) {
    const auto wayline = [](const Wayline& line) {
        return record_of({{"at", report_of(line.at)},
                          {"direction", report_of(line.direction)},
                          {"width", Value::of_number(line.width)},
                          {"distance", Value::of_number(line.distance)}});
    };
    return list_of(paths.all(), [&](const PathRef& path) {
        return record_of({{"name", Value::of_text(path->name())},
                          {"length", Value::of_number(path->length())},
                          {"closed", Value::of_boolean(path->design().closed)},
                          {"route", to_value(path->design().route)},
                          {"waylines", list_of(path->waylines(), wayline)}});
    });
}

Value report_of(std::span<const Sprite> sprites) {
    return list_of(sprites, [](const Sprite& sprite) {
        return record_of({{"name", Value::of_text(sprite.name)},
                          {"frames", Value::of_number(sprite.frames)},
                          {"frameRate", Value::of_number(sprite.frame_rate)},
                          {"additive", Value::of_boolean(sprite.additive)}});
    });
}

} // namespace throng::web
