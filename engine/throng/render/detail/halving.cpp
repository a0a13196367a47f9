#include <throng/render/detail/halving.hpp>

#include <throng/render/detail/blend.hpp>

namespace throng::detail {

Bitmap halved(const Bitmap& large) {
    Bitmap small((large.width() + 1) / 2, (large.height() + 1) / 2);
    const Canvas canvas = small.canvas();
    for (int y = 0; y < small.height(); ++y) {
        const Pixel* upper = large.row(2 * y);
        const Pixel* lower = large.row(std::min(2 * y + 1, large.height() - 1));
        for (int x = 0; x < small.width(); ++x) {
            const int left = 2 * x;
            const int right = std::min(left + 1, large.width() - 1);
            canvas.row(y)[x] =
                between(between(upper[left], upper[right], 128), between(lower[left], lower[right], 128), 128);
        }
    }
    return small;
}

} // namespace throng::detail
