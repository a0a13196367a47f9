#pragma once

namespace throng::detail {

template <class Signature>
class FunctionRef;

/// A call of a function that it does not own, so making one allocates nothing. It is for arguments.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class F>
    FunctionRef(const F& function)
        : function_(&function),
          call_([](const void* f, Arguments... all) -> Result { return (*static_cast<const F*>(f))(all...); }) {}

    Result operator()(Arguments... all) const { return call_(function_, all...); }

private:
    const void* function_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace throng::detail
