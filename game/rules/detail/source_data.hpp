#pragma once

namespace throng::game {

/// The data folder of the checkout that this was built from.
const char* source_data();

} // namespace throng::game
