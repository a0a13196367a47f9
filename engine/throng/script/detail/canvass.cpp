// The instructions of a kernel that look at other particles.
#include <throng/script/detail/kernel.hpp>

#include <throng/particles/neighbours.hpp>

namespace throng::detail {
namespace {

class Canvasser {
public:
    Canvasser(const Kernel& kernel, const Batch& rows, float* registers, std::size_t length)
        : kernel_(kernel), all_(rows.neighbourhood()), positions_(rows.column<const Position>().data()),
          first_(all_.number_of(rows)), scout_(all_, first_ + static_cast<std::uint32_t>(rows.size())),
          registers_(registers), length_(length) {
        for (const Slot& slot : kernel.loads) {
            if (slot.whose == Whose::neighbour && slot.component != nullptr && !slot.optional) {
                all_have_all_ = all_have_all_ && all_.copy_of(*slot.component).held_by_all;
            }
        }
    }

    void execute(const Kernel::Instruction& instruction, std::size_t row) {
        row_ = row;
        at(instruction.out) = instruction.op == Op::theirs    ? theirs(instruction)
                              : instruction.op == Op::nearest ? as_float(nearest(instruction))
                              : instruction.op == Op::sum     ? sum(instruction)
                                                              : as_float(find(instruction));
    }

private:
    static float as_float(std::uint32_t number) {
        return number != SideGrids::nobody ? static_cast<float>(number) : -1;
    }
    float& at(Kernel::Register number) const { return registers_[number * length_ + row_]; }
    std::uint32_t self() const { return first_ + static_cast<std::uint32_t>(row_); }

    float theirs(const Kernel::Instruction& instruction) const {
        using enum Slot::Form;
        const Slot& slot = kernel_.loads[instruction.detail];
        if (at(instruction.in[0]) < 0) {
            return 0;
        }
        const auto number = static_cast<std::uint32_t>(at(instruction.in[0]));
        if (slot.form == handle) {
            const Entity entity = all_.entity(number);
            return static_cast<float>(slot.offset == 0 ? entity.index : entity.generation);
        }
        const Neighbourhood::Copy& copy = all_.copy_of(*slot.component);
        if (copy.held[number] == 0 || slot.form == tag) {
            return copy.held[number];
        }
        const std::byte* const member = &copy.values[number * slot.component->size + slot.offset];
        switch (slot.form) {
            // clang-format off
        case twice: return static_cast<float>(as<double>(member));
        case channel: return static_cast<float>(as<std::uint8_t>(member)) / 255;
        case whole: return static_cast<float>(slot.type->get_integer(member));
        case flag: return as<bool>(member) ? 1 : 0;
        case birth: return static_cast<float>(as<std::uint64_t>(member) % (1U << 24U));
        default: return as<float>(member);
            // clang-format on
        }
    }

    bool has_all(std::uint32_t number) const {
        return all_have_all_ || std::all_of(kernel_.loads.begin(), kernel_.loads.end(), [&](const Slot& slot) {
                   return slot.whose != Whose::neighbour || slot.component == nullptr || slot.optional ||
                          all_.copy_of(*slot.component).held[number] != 0;
               });
    }

    std::uint64_t sides_of(const Kernel::Instruction& search) const {
        const Among among = kernel_.searches[search.detail].among;
        return among == Among::allies    ? all_.allies_of(self())
               : among == Among::enemies ? all_.enemies_of(self())
                                         : UINT64_MAX;
    }
    SideGrids::Search area_of(const Kernel::Instruction& search) const {
        return {positions_[row_].value, at(search.in[0]), self(), sides_of(search)};
    }

    /// What the search's function gives for a candidate.
    float value_of(const Kernel::Instruction& search, std::uint32_t candidate) const {
        for (const Kernel::Instruction& one : kernel_.searches[search.detail].test) {
            if (one.op == Op::candidate || one.op == Op::theirs) {
                at(one.out) = one.op == Op::theirs ? theirs(one) : as_float(candidate);
            } else {
                compute(one.op, &at(one.out), {&at(one.in[0]), &at(one.in[1]), &at(one.in[2])}, 1);
            }
        }
        return at(search.in[1]);
    }

    std::uint32_t nearest(const Kernel::Instruction& search) {
        if (kernel_.searches[search.detail].test.empty() && at(search.in[1]) == 0) {
            return SideGrids::nobody;
        }
        const SideGrids::Search area = area_of(search);
        const auto passes = [&](std::uint32_t candidate) {
            return has_all(candidate) && value_of(search, candidate) != 0;
        };
        const std::uint32_t first = area.sides != 0 ? scout_.nearest(area) : SideGrids::nobody;
        return first == SideGrids::nobody || passes(first) ? first : all_.grids().next_nearest(area, first, passes);
    }

    float sum(const Kernel::Instruction& search) const {
        float total = 0;
        all_.grids().each(area_of(search), [&](std::span<const std::uint32_t> candidates) {
            for (const std::uint32_t candidate : candidates) {
                total += has_all(candidate) ? value_of(search, candidate) : 0;
            }
        });
        return total;
    }

    std::uint32_t find(const Kernel::Instruction& search) const {
        const auto is_whole = [](float x) { return x >= 0 && x < 0x1p24F && x == std::floor(x); };
        const float index = at(search.in[0]);
        const float generation = at(search.in[1]);
        if (!is_whole(index) || !is_whole(generation)) {
            return SideGrids::nobody;
        }
        const std::uint32_t number =
            all_.number_of(Entity{static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(generation)});
        const bool counts = number != SideGrids::nobody && number != self() && has_all(number) &&
                            (sides_of(search) >> all_.side(number) & 1U) != 0;
        return counts ? number : SideGrids::nobody;
    }

    const Kernel& kernel_;
    const Neighbourhood& all_;
    const Position* positions_;
    std::uint32_t first_;
    Scout scout_;
    float* registers_;
    std::size_t length_;
    std::size_t row_ = 0;
    bool all_have_all_ = true;
};

} // namespace

[[gnu::noinline]] void canvass(const Kernel& kernel, const Kernel::Instruction& instruction, const Batch& rows,
                               float* registers, std::size_t length) {
    Canvasser canvasser(kernel, rows, registers, length);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        canvasser.execute(instruction, row);
    }
}

} // namespace throng::detail
