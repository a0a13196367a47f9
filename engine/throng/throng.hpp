// All that a first program needs. Each part may also be included alone, which compiles sooner.
#pragma once

#include <throng/behaviours/all.hpp>
#include <throng/behaviours/stock.hpp>
#include <throng/core/described.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/crowd/way_map.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/geometry/network.hpp>
#include <throng/geometry/zones.hpp>
#include <throng/particles/differences.hpp>
#include <throng/particles/neighbours.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/queries.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
