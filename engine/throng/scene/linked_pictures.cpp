#include <throng/scene/linked_pictures.hpp>

#include <throng/core/file_name.hpp>
#include <throng/core/spelling.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/io/text_file.hpp>
#include <throng/reflect/reader.hpp>

namespace throng {
namespace {

void add_linked(const Value& element, std::vector<std::string>& files) {
    const bool is_picture = element.text == "image" || element.text == "feImage";
    const std::string_view link = is_picture ? detail::link_of(element) : "";
    if (!link.empty() && !link.starts_with('#') && !link.starts_with("data:")) {
        const std::string name = detail::url_decoded(link.substr(link.starts_with("file://") ? 7 : 0));
        std::string file = meta::file_beside(element.location, name);
        if (std::error_code unknown; std::filesystem::is_regular_file(file_path(file), unknown)) {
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
    // Only blanks, a byte order mark and the other bytes of a wide character come before markup.
    const std::size_t start = bytes.find_first_not_of(std::string_view("\0 \t\r\n\xEF\xBB\xBF\xFE\xFF", 10));
    if (start != std::string::npos && bytes[start] == '<') {
        add_linked(detail::parse_xml(make_document(std::move(bytes), file)), files);
    }
    return files;
}

} // namespace throng
