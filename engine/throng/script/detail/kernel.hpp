// One function of a script, as straight-line code over columns.
#pragma once

#include <throng/particles/plan.hpp>
#include <throng/script/detail/operations.hpp>

namespace throng::detail {

/// The particle that a slot is of, and when.
enum class Whose : std::uint8_t {
    own,
    asker,     ///< In an effect, the one that asked for it.
    target,    ///< In an effect, the one that it is for.
    neighbour, ///< Read only, as it was before the pass.
    effect,    ///< No slot, but an effect: one more than the number of its target, or 0.
};

/// Whom a search looks at.
enum class Among : std::uint8_t { everyone, allies, enemies };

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
        handle,  ///< Read only: of the Entity, its index or its generation, by `offset` 0 or 1.
        tag,     ///< Read only: whether it has the component.
        ending,  ///< Written only: 1 kills, and 2 makes arrive.
        failure, ///< Written only: one more than a Failure::reason.
        sprite,  ///< Written only, with one of the script's own.
        summons, ///< Written only: how many of `kind`.
    };

    Form form = Form::single;
    const ComponentType* component = nullptr;
    std::size_t offset = 0;
    const FieldType* type = nullptr;
    float low = 0; ///< What is written is kept within these.
    float high = 0;
    bool optional = false; ///< For a particle that lacks the component, it reads as 0 and is not written.
    Whose whose = Whose::own;
    std::string kind{};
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
    /// The values that an effect may take along.
    static constexpr std::size_t most_arguments = 16;

    using Register = std::uint16_t;
    struct Instruction {
        Op op = Op::constant;
        bool uniform = false; ///< It is the same for every particle, so it is worked out once, and keeps its register.
        bool spread = false;  ///< It is uniform, and wanted in every row.
        bool of_candidate = false; ///< Only searches run it.
        Register out = 0;
        std::array<Register, 3> in{};
        std::uint32_t detail =
            0; ///< A constant's bits, an index into `loads` or `searches`, or the number of a draw or argument.
    };
    struct Store {
        Slot slot;
        Register value = 0;
        Register line = 0;        ///< Of the assignment, which may differ from row to row.
        std::uint16_t reason = 0; ///< For a value that is not finite.
    };

    struct Search {
        Among among = Among::everyone;
        std::vector<Instruction> test; ///< What is worked out for each candidate.
    };
    struct Effect {
        Register target = 0; ///< As Whose::effect has it.
        std::vector<Register> arguments;
        std::shared_ptr<const Kernel> kernel;
    };
    using Report = std::function<void(Failure)>;

    Phase phase = Phase::steer;
    std::vector<Slot> loads;
    std::vector<Instruction> code;
    std::vector<Store> stores;
    std::vector<Search> searches;
    std::vector<Effect> effects;
    std::size_t registers = 1;

    /// Passes over particles that lack a component that it needs. A value that is not finite is not stored, and the
    /// least of such failures is reported. `report` must last until the step's effects are done.
    void run(const Batch& batch, const Report& report) const;
};

/// Carries out an instruction that looks at other particles, for some rows. Register `r` of a row is `registers[r *
/// length + row]`. Searches see only those who have all the components that the kernel reads of neighbours.
void canvass(const Kernel& kernel, const Kernel::Instruction& instruction, const Batch& rows, float* registers,
             std::size_t length);

} // namespace throng::detail
