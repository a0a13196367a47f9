#include <throng/particles/batch.hpp>

#include <throng/core/error.hpp>

namespace throng {

void Batch::refuse_undeclared(const std::vector<detail::Use>& uses) const {
    for (const detail::Use& use : uses) {
        if (!use.optional && table().find(*use.type) == nullptr) {
            throw Error("a pass used '" + std::string(use.type->name) +
                        "' without declaring that it reads or writes it");
        }
    }
}

void detail::refuse_effect_at_birth() {
    throw Error("nothing can be affected at birth: do it in a phase of the step");
}

} // namespace throng
