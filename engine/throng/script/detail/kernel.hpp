// One function of a script, as straight-line code over columns.
#pragma once

#include <throng/particles/plan.hpp>
#include <throng/script/detail/operations.hpp>

namespace throng::detail {

/// One number of each particle.
struct Slot {
    enum class Form {
        single,  ///< A float.
        twice,   ///< A double.
        channel, ///< A byte that stands for 0..1.
        whole,   ///< Read only, since it may be an index.
        flag,    ///< Read only, but for the one that says that a Destination is given.
        course,  ///< Read only: of a Course, the x or y of its direction or the way left, by `offset` 0, 1 or 2.
        birth,   ///< Read only: of an Id, as much of the birth number as a float holds.
        ending,  ///< Written only: 1 kills, and 2 makes arrive.
        failure, ///< Written only: one more than a Failure::reason.
    };

    Form form = Form::single;
    const ComponentType* component = nullptr;
    std::size_t offset = 0;
    const FieldType* type = nullptr;
    float low = 0; ///< What is written is kept within these.
    float high = 0;
    bool optional = false; ///< For a particle that lacks the component, it reads as 0 and is not written.
};

/// Something that went wrong for a particle.
struct Failure {
    std::uint16_t line = 0;
    std::uint16_t reason = 0; ///< An index into ScriptProgram::reasons.

    auto operator<=>(const Failure&) const = default;
};

struct Kernel {
    /// Operations for each particle. It bounds the time of a step, and the registers.
    static constexpr std::size_t most_instructions = 2000;

    using Register = std::uint16_t;
    struct Instruction {
        Op op = Op::constant;
        bool uniform = false; ///< It is the same for every particle, so it is worked out once, and keeps its register.
        bool spread = false;  ///< It is uniform, and wanted in every row.
        Register out = 0;
        std::array<Register, 3> in{};
        std::uint32_t detail = 0; ///< A constant's bits, an index into `loads`, or the number of a random draw.
    };
    struct Store {
        Slot slot;
        Register value = 0;
        Register line = 0;        ///< Of the assignment, which may differ from row to row.
        std::uint16_t reason = 0; ///< For a value that is not finite.
    };

    Phase phase = Phase::steer;
    std::vector<Slot> loads;
    std::vector<Instruction> code;
    std::vector<Store> stores;
    std::size_t registers = 1;

    /// Passes over particles that lack a component that it needs. A value that is not finite is not stored; the result
    /// is the least of such failures.
    std::optional<Failure> run(const Batch& batch) const;
};

} // namespace throng::detail
