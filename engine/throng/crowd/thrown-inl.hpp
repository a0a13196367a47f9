// Which rows are thrown, for kernels. Highway includes this once for each instruction set.
#if defined(THRONG_THROWN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_THROWN_INL
#undef THRONG_THROWN_INL
#else
#define THRONG_THROWN_INL
#endif

#include <throng/components/flight.hpp>
#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// Either column may be missing. Flight is read only where somebody is off the ground.
template <class D>
HWY_INLINE hn::Mask<D> are_thrown(D d, const Height* heights, const Flight* flights, std::size_t row) {
    static_assert(sizeof(Flight) == 4 * sizeof(float) && offsetof(Flight, rise) == 0 && offsetof(Flight, tumble) == 8);
    const auto raised = load_or_zero(d, flights != nullptr ? heights : nullptr, row) > hn::Zero(d);
    if (hn::AllFalse(d, raised)) {
        return raised;
    }
    hn::Vec<D> rise;
    hn::Vec<D> tumble;
    hn::Vec<D> other;
    hn::Vec<D> another;
    hn::LoadInterleaved4(d, reinterpret_cast<const float*>(flights + row), rise, other, tumble, another);
    return hn::AndNot(hn::And(rise == hn::Zero(d), tumble == hn::Zero(d)), raised);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
