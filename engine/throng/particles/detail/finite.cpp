#include <throng/particles/detail/finite.hpp>

#include <cstring>
#include <numeric>

namespace throng::detail {
namespace {

/// A sum is finite only if all its terms are, and costs one instruction for each vector of them.
bool has_finite_sum(const float* numbers, std::size_t count) {
    constexpr std::size_t lanes = 32;
    std::array<float, lanes> sums{};
    std::size_t done = 0;
    for (; done + lanes <= count; done += lanes) {
#pragma GCC unroll 32
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            sums[lane] += numbers[done + lane];
        }
    }
    const float blocks = done > 0 ? std::accumulate(sums.begin(), sums.end(), 0.F) : 0;
    return std::isfinite(std::accumulate(numbers + done, numbers + count, blocks));
}

template <class T>
T sum_of(const std::byte* first, std::size_t stride, std::size_t count) {
    T sum = 0;
#pragma GCC unroll 4
    for (std::size_t row = 0; row < count; ++row) {
        sum += as<T>(first + row * stride);
    }
    return sum;
}

void add_listed(std::string& list, const std::string& item) {
    list += list.empty() || item.empty() ? item : ", " + item;
}

[[gnu::noinline]] void refuse_not_finite(const Pass& pass, const Rows& rows) {
    std::vector<FloatFields> others;
    for (const Column& column : rows.table().columns()) {
        if (!pass.writes(*column.type)) {
            others.emplace_back(*column.type);
        }
    }
    std::string message;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Rows row = rows.part(index, 1);
        std::string written;
        for (const FloatFields* numbers : pass.guarded) {
            add_listed(written, make_finite(*numbers, row));
        }
        if (written.empty()) {
            continue;
        }
        std::string given;
        for (const FloatFields& numbers : others) {
            add_listed(given, make_finite(numbers, row));
        }
        row.column<Fate>().front().value = pass.cause;
        if (message.empty()) {
            const Entity entity = row.entity(0);
            message = "it left " + written + " of particle " + std::to_string(row.column<const Id>().front().birth()) +
                      (pass.shared() ? " of emitter '" + std::string(pass.emitter) + "'" : "") + " (entity " +
                      std::to_string(entity.index) + "v" + std::to_string(entity.generation) + ")" +
                      (given.empty() ? "" : ", which came to it with " + given);
        }
    }
    if (!message.empty()) {
        throw Error(message);
    }
}

} // namespace

bool looks_finite(const FloatFields& numbers, const Rows& rows) {
    const auto* const column = rows.column<const std::byte>(*numbers.type);
    if (column == nullptr) {
        return true;
    }
    if (numbers.only_floats) {
        return has_finite_sum(reinterpret_cast<const float*>(column), rows.size() * numbers.all.size());
    }
    return std::all_of(numbers.all.begin(), numbers.all.end(), [&](const FloatFields::Number& number) {
        const std::byte* first = column + number.offset;
        return std::isfinite(number.is_double ? sum_of<double>(first, numbers.type->size, rows.size())
                                              : sum_of<float>(first, numbers.type->size, rows.size()));
    });
}

std::string make_finite(const FloatFields& numbers, const Rows& row) {
    std::string found;
    auto* const component = static_cast<std::byte*>(row.column(*numbers.type));
    for (const FloatFields::Number& number :
         component != nullptr ? numbers.all : std::span<const FloatFields::Number>()) {
        if (const double value = number_at(component, number); !std::isfinite(value)) {
            if (found.empty()) {
                found = (std::isnan(value) ? "NaN in '" : "infinity in '") + std::string(numbers.type->name) +
                        (number.field == "value" ? "" : "." + number.field) + "'";
            }
            std::memset(component + number.offset, 0, number.is_double ? sizeof(double) : sizeof(float));
        }
    }
    return found;
}

void expect_finite(const Pass& pass, const Rows& rows) {
    for (const FloatFields* numbers : pass.guarded) {
        if (!looks_finite(*numbers, rows)) {
            return refuse_not_finite(pass, rows);
        }
    }
}

} // namespace throng::detail
