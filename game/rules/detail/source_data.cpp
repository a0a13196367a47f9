#include <game/rules/detail/source_data.hpp>

const char* throng::game::source_data() {
    return THRONG_SOURCE_DATA;
}
