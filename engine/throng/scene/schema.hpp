#pragma once

#include <throng/core/value.hpp>

namespace throng {

class Registry;

/// A JSON Schema (draft 7) of scene files with the registry's types, for completion in editors. It knows the usual
/// spelling of each key and type. Which keys are required depends on "like", so it leaves that to the loader.
Value scene_schema(const Registry& registry);

} // namespace throng
