#pragma once

namespace throng {

/// Starts to bring an address into the cache. Highway has this too, but then most units would depend on its version.
inline void fetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    __asm__ volatile(""); // g++ drops a call of a function that does nothing but prefetch
#endif
}

} // namespace throng
