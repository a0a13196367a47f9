// Owners of what GLib's libraries hand out.
#pragma once

#include <glib-object.h>

#include <memory>
#include <string>

namespace throng::detail {

struct GUnref {
    void operator()(void* object) const { g_object_unref(object); }
};
template <class Object>
using GOwner = std::unique_ptr<Object, GUnref>;

struct GFree {
    void operator()(void* memory) const { g_free(memory); }
};
template <class Item>
using GMemory = std::unique_ptr<Item, GFree>;

/// Where a call leaves the cause of its failure.
class GFailure {
public:
    GFailure() = default;
    GFailure(const GFailure&) = delete;
    GFailure& operator=(const GFailure&) = delete;
    ~GFailure() { g_clear_error(&error_); }

    GError** slot() { return &error_; }
    std::string cause() const { return error_ != nullptr ? g_strchomp(error_->message) : "no cause is given"; }

private:
    GError* error_ = nullptr;
};

} // namespace throng::detail
