#include <throng/core/detail/object.hpp>

#include <throng/core/error.hpp>

namespace throng::detail {

void refuse_empty(std::string_view family) {
    throw Error("an empty " + std::string(family) + " was used: give it a value first");
}

void check_parameters(Object& object) {
    object.validate();
}

} // namespace throng::detail
