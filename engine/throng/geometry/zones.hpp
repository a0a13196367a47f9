// Every stock zone.
#pragma once

#include <throng/geometry/zones/disc.hpp>
#include <throng/geometry/zones/ellipse.hpp>
#include <throng/geometry/zones/line.hpp>
#include <throng/geometry/zones/path_start.hpp>
#include <throng/geometry/zones/path_zone.hpp>
#include <throng/geometry/zones/point.hpp>
#include <throng/geometry/zones/polygon.hpp>
#include <throng/geometry/zones/rectangle.hpp>
#include <throng/geometry/zones/ring.hpp>
#include <throng/geometry/zones/sector.hpp>
#include <throng/geometry/zones/union.hpp>
