#include <throng/spatial/space.hpp>

namespace throng::detail {

const Strips& Space::strips(Whom whom) {
    if (strips_layout_ != storage_.particle_layout() || (whom == Whom::everyone && !strips_.has_everyone())) {
        strips_.build(storage_, workers_, whom);
        index_layout_ = std::nullopt; // it reads them
        strips_layout_ = storage_.particle_layout();
    }
    return strips_;
}

const SpatialIndex& Space::index() {
    if (index_layout_ != storage_.particle_layout()) {
        strips();
        index_.build(workers_, sorters_);
        index_layout_ = storage_.particle_layout();
    }
    return index_;
}

Survey& Space::survey() {
    if (survey_layout_ != storage_.particle_layout()) {
        survey_.build(storage_, workers_);
        survey_layout_ = storage_.particle_layout();
    }
    return survey_;
}

} // namespace throng::detail
