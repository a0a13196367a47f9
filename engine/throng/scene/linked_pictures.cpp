#include <throng/scene/linked_pictures.hpp>

#include <throng/drawing/xml.hpp>
#include <throng/io/text_file.hpp>
#include <throng/reflect/reader.hpp>

namespace throng {
namespace {

void add_linked(const Value& element, std::vector<std::string>& files) {
    const bool is_picture = element.text == "image" || element.text == "feImage";
    const std::string_view link = is_picture ? detail::link_of(element) : "";
    if (!link.empty() && !link.starts_with('#') && !link.starts_with("data:")) {
        if (std::string file = detail::linked_file(element); meta::is_file(file)) {
            files.push_back(std::move(file));
        }
    }
    for (const Value& child : element.items) {
        add_linked(child, files);
    }
}

} // namespace

std::vector<std::string> pictures_linked_by(const std::string& file) {
    std::string bytes = read_bytes(file);
    std::vector<std::string> files;
    if (detail::is_markup(bytes)) {
        add_linked(detail::parse_xml(make_document(std::move(bytes), file)), files);
    }
    return files;
}

} // namespace throng
