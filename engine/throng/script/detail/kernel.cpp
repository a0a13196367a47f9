#include <throng/script/detail/kernel.hpp>

#include <throng/components/team.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/script/summons.hpp>

#include <bit>

namespace throng::detail {

/// As the argument of an effect, its target's row.
struct TargetRow {
    const Batch& batch;
};

template <class Argument>
class Cursor<Argument, TargetRow> : public FreeCursor {
public:
    explicit Cursor(const Batch& batch) : batch_(&batch) {}
    TargetRow operator[](std::size_t /*row*/) const { return {*batch_}; }

private:
    const Batch* batch_;
};

namespace {

using Form = Slot::Form;

/// Rows go through the code in blocks, so that the registers stay in the nearest cache.
constexpr std::size_t most_rows = 256;
constexpr std::size_t room = 16384;
static_assert(room / Kernel::most_instructions >= 8);

/// The same member of adjacent rows.
struct Strided {
    std::byte* first;
    std::size_t stride;

    Strided(const Batch& batch, const Slot& slot, std::size_t row)
        : first(static_cast<std::byte*>(batch.column(*slot.component)) + row * slot.component->size + slot.offset),
          stride(slot.component->size) {}

    template <class T>
    T& at(std::size_t row) const {
        return as<T>(first + row * stride);
    }

    /// Calls `function(floats, step)`, with a step that the compiler knows if it is a usual one.
    template <class F>
    void as_floats(const F& function) const {
        float* const floats = &at<float>(0);
        if (stride == sizeof(float)) {
            function(floats, std::integral_constant<std::size_t, 1>());
        } else if (stride == sizeof(Vec2)) {
            function(floats, std::integral_constant<std::size_t, 2>());
        } else {
            function(floats, stride / sizeof(float));
        }
    }
};

bool is_finite(float x) {
    return std::abs(x) <= std::numeric_limits<float>::max();
}

bool is_missing(const Slot& slot, const Batch& batch) {
    return slot.component != nullptr && batch.column(*slot.component) == nullptr;
}

/// An effect on its way to the end of the step.
struct AskedEffect {
    const Kernel* kernel;
    const Kernel::Report* report;
    Entity asker;
    std::array<float, Kernel::most_arguments> arguments;

    void operator()(TargetRow target) const;
};

class Runner {
public:
    /// For an effect, `batch` has the one that asked for it.
    Runner(const Kernel& kernel, const Batch& batch, const Kernel::Report& report, const Batch* target = nullptr,
           const float* arguments = nullptr)
        : kernel_(kernel), batch_(batch), report_(report), target_(target), arguments_(arguments),
          length_(std::min(most_rows, room / kernel.registers / 8 * 8)) {}

    /// Whether the particles have all that the kernel needs.
    bool fits() const {
        const auto is_there = [&](const Slot& slot) {
            return slot.optional || slot.whose == Whose::neighbour || !is_missing(slot, batch_of(slot));
        };
        const auto has_sides = [&](const Kernel::Search& search) {
            return search.among == Among::everyone || batch_.has<Team>();
        };
        return std::all_of(kernel_.loads.begin(), kernel_.loads.end(), is_there) &&
               std::all_of(kernel_.searches.begin(), kernel_.searches.end(), has_sides) &&
               std::all_of(kernel_.stores.begin(), kernel_.stores.end(),
                           [&](const Kernel::Store& store) { return is_there(store.slot); });
    }

    void run() {
        for (first_ = 0; first_ < batch_.size(); first_ += length_) {
            count_ = std::min(length_, batch_.size() - first_);
            for (const Kernel::Instruction& instruction : kernel_.code) {
                if ((first_ == 0 || !instruction.uniform) && !instruction.of_candidate) {
                    execute(instruction);
                }
            }
            for (const Kernel::Store& each : kernel_.stores) {
                store(each);
            }
            if (!kernel_.effects.empty()) {
                ask_for_effects();
            }
        }
        if (failure_) {
            report_(*failure_);
        }
    }

private:
    const Batch& batch_of(const Slot& slot) const { return slot.whose == Whose::target ? *target_ : batch_; }

    [[gnu::noinline]] void ask_for_effects() {
        for (std::size_t row = 0; row < count_; ++row) {
            for (const Kernel::Effect& effect : kernel_.effects) {
                const float number = rows_of(effect.target)[row] - 1;
                if (number < 0) {
                    continue;
                }
                AskedEffect asked{effect.kernel.get(), &report_, batch_.entity(first_ + row), {}};
                for (std::size_t index = 0; index < effect.arguments.size(); ++index) {
                    asked.arguments[index] = rows_of(effect.arguments[index])[row];
                }
                const Entity target = batch_.neighbourhood().entity(static_cast<std::uint32_t>(number));
                batch_.particle(first_ + row).affect(target, asked);
            }
        }
    }

    float* rows_of(Kernel::Register number) { return &registers_[number * length_]; }

    template <class F>
    void fill(float* __restrict out, const F& of_row) const {
        const std::size_t count = count_;
        for (std::size_t row = 0; row < count; ++row) {
            out[row] = static_cast<float>(of_row(row));
        }
    }

    void execute(const Kernel::Instruction& instruction) {
        float* const out = rows_of(instruction.out);
        const Step& step = batch_.step();
        switch (instruction.op) {
            // clang-format off
        case Op::constant: *out = std::bit_cast<float>(instruction.detail); break;
        case Op::time: *out = static_cast<float>(step.time); break;
        case Op::dt: *out = step.dt; break;
        case Op::step_number: *out = static_cast<float>(step.number); break;
        case Op::pointer_x: *out = step.pointer.x; break;
        case Op::pointer_y: *out = step.pointer.y; break;
        case Op::load: load(kernel_.loads[instruction.detail], out); break;
        case Op::random: draw(instruction.detail, out); break;
        case Op::argument: *out = arguments_[instruction.detail]; break;
        case Op::theirs: case Op::nearest: case Op::sum: case Op::find:
            canvass(kernel_, instruction, batch_.part(first_, count_), registers_.data(), length_); break;
            // clang-format on
        default:
            compute(instruction.op, out,
                    {rows_of(instruction.in[0]), rows_of(instruction.in[1]), rows_of(instruction.in[2])},
                    instruction.uniform ? 1 : count_);
        }
        if (instruction.spread) {
            std::fill_n(out, count_, float{*out});
        }
    }

    void draw(std::uint32_t number, float* out) const {
        const std::uint64_t key = batch_.random_key(number);
        const Id* const ids = &batch_.column<const Id>()[first_];
        fill(out, [=](std::size_t row) { return Random(key ^ ids[row].value).uniform(); });
    }

    void load(const Slot& slot, float* out) const {
        const Batch& batch = batch_of(slot);
        if (slot.form == Form::handle) {
            return fill(out, [&](std::size_t row) {
                const Entity entity = batch.entity(first_ + row);
                return slot.offset == 0 ? entity.index : entity.generation;
            });
        }
        if (slot.form == Form::tag) {
            return fill(out, [&, column = batch.table().find(*slot.component)](std::size_t row) {
                return column != nullptr && column->has(batch.first() + first_ + row);
            });
        }
        if (slot.form == Form::course) {
            return fill(out, [&, courses = Cursor<Course>(batch)](std::size_t row) {
                const Course course = courses[first_ + row];
                return slot.offset == 0 ? course.direction.x : slot.offset == 1 ? course.direction.y : course.left;
            });
        }
        if (slot.form == Form::summons || is_missing(slot, batch)) {
            return fill(out, [](std::size_t /*row*/) { return 0; });
        }
        const Strided from(batch, slot, first_);
        switch (slot.form) {
        case Form::twice:
            return fill(out, [=](std::size_t row) { return from.at<double>(row); });
        case Form::channel:
            return fill(out, [=](std::size_t row) { return static_cast<float>(from.at<std::uint8_t>(row)) / 255; });
        case Form::whole:
            return fill(out, [&](std::size_t row) { return slot.type->get_integer(&from.at<std::byte>(row)); });
        case Form::flag:
            return fill(out, [=](std::size_t row) { return from.at<bool>(row); });
        case Form::sprite:
            return fill(out, [=](std::size_t row) { return from.at<Image>(row).sprite; });
        case Form::birth:
            return fill(out, [=](std::size_t row) { return from.at<std::uint64_t>(row) % (1U << 24U); });
        default:
            from.as_floats([&](const float* floats, auto step) {
                fill(out, [=](std::size_t row) { return floats[row * step]; });
            });
        }
    }

    void fail(const Kernel::Store& store, std::size_t row, std::uint16_t reason) {
        const Failure failure{static_cast<std::uint16_t>(rows_of(store.line)[row]), reason};
        failure_ = std::min(failure_.value_or(failure), failure);
    }

    bool all_within(const float* values, const Slot& slot) const {
        std::uint32_t outside = 0;
        for (std::size_t row = 0; row < count_; ++row) {
            outside |= (values[row] >= slot.low ? 0U : 1U) | (values[row] <= slot.high ? 0U : 1U);
        }
        return outside == 0;
    }

    void store(const Kernel::Store& store) {
        const float* const values = rows_of(store.value);
        const Slot& slot = store.slot;
        if (is_missing(slot, batch_of(slot))) {
            return;
        }
        if (slot.form == Form::flag) {
            return store_flags(slot, values);
        }
        if (slot.form == Form::sprite) {
            return store_sprites(slot, values);
        }
        if (all_within(values, slot)) {
            if (slot.component == nullptr) {
                return; // nobody ends, or fails
            }
            if (slot.form == Form::single) {
                return Strided(batch_of(slot), slot, first_)
                    .as_floats([values, count = count_](float* floats, auto step) {
                        for (std::size_t row = 0; row < count; ++row) {
                            floats[row * step] = values[row];
                        }
                    });
            }
        }
        if (slot.component == nullptr) {
            store_signals(store, values);
        } else {
            store_with_care(store, values);
        }
    }

    void store_flags(const Slot& slot, const float* values) const {
        const Strided to(batch_of(slot), slot, first_);
        for (std::size_t row = 0; row < count_; ++row) {
            to.at<bool>(row) = values[row] != 0;
        }
    }

    void store_sprites(const Slot& slot, const float* values) const {
        const Strided to(batch_of(slot), slot, first_);
        for (std::size_t row = 0; row < count_; ++row) {
            to.at<Image>(row).sprite = static_cast<std::uint16_t>(values[row]);
        }
    }

    void summon(const Kernel::Store& store, std::size_t row, float count) {
        if (!is_finite(count)) {
            fail(store, row, store.reason);
        } else if (count >= 1) {
            const Particle particle = batch_of(store.slot).particle(first_ + row);
            particle.emit(Summons{particle.entity(), store.slot.kind,
                                  static_cast<std::int32_t>(std::min(count, limits::magnitude))});
        }
    }

    void store_signals(const Kernel::Store& store, const float* values) {
        for (std::size_t row = 0; row < count_; ++row) {
            if (values[row] == 0) {
                continue;
            }
            if (store.slot.form == Form::failure) {
                fail(store, row, static_cast<std::uint16_t>(values[row] - 1));
            } else if (store.slot.form == Form::summons) {
                summon(store, row, values[row]);
            } else if (values[row] == 1) {
                batch_of(store.slot).particle(first_ + row).kill();
            } else {
                batch_of(store.slot).particle(first_ + row).arrive();
            }
        }
    }

    /// A row that the script left alone is given its own value, so an equal one is not refused, clamped or rounded.
    void store_with_care(const Kernel::Store& store, const float* values) {
        const Form form = store.slot.form;
        const Strided to(batch_of(store.slot), store.slot, first_);
        for (std::size_t row = 0; row < count_; ++row) {
            if (form != Form::channel &&
                values[row] == (form == Form::twice ? static_cast<float>(to.at<double>(row)) : to.at<float>(row))) {
                continue;
            }
            const float value = std::clamp(values[row], store.slot.low, store.slot.high);
            if (!is_finite(values[row])) {
                fail(store, row, store.reason);
            } else if (form == Form::channel) {
                to.at<std::uint8_t>(row) = static_cast<std::uint8_t>(nearest_whole(value * 255));
            } else if (form == Form::twice) {
                to.at<double>(row) = value;
            } else {
                to.at<float>(row) = value;
            }
        }
    }

    const Kernel& kernel_;
    const Batch& batch_;
    const Kernel::Report& report_;
    const Batch* target_;
    const float* arguments_;
    std::size_t length_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    std::optional<Failure> failure_;
    alignas(64) std::array<float, room> registers_;
};

void AskedEffect::operator()(TargetRow target) const {
    const Batch own = target.batch.other(row_of(target.batch.storage(), asker));
    if (Runner runner(*kernel, own, *report, &target.batch, arguments.data()); runner.fits()) {
        runner.run();
    }
}

} // namespace

void Kernel::run(const Batch& batch, const Report& report) const {
    if (Runner runner(*this, batch, report); runner.fits()) {
        at_full_width([&] { runner.run(); });
    }
}

} // namespace throng::detail
