#pragma once

#include <support/catch.hpp>
#include <throng/core/math.hpp>

#include <string>

/// For comparing points: `CHECK(found == Near({3, 4}, 0.01))`.
class Near {
public:
    explicit Near(throng::Vec2 expected, double margin = 1e-3) : expected_(expected), margin_(margin) {}

    friend bool operator==(throng::Vec2 found, const Near& near) {
        return throng::length(found - near.expected_) <= near.margin_;
    }
    std::string text() const {
        return std::to_string(expected_.x) + ", " + std::to_string(expected_.y) + " within " + std::to_string(margin_);
    }

private:
    throng::Vec2 expected_;
    double margin_;
};

template <>
struct Catch::StringMaker<Near> {
    static std::string convert(const Near& near) { return near.text(); }
};

template <>
struct Catch::StringMaker<throng::Vec2> {
    static std::string convert(throng::Vec2 point) { return std::to_string(point.x) + ", " + std::to_string(point.y); }
};
