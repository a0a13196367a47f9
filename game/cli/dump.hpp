#pragma once

#include <throng/particles/simulation.hpp>

#include <cstdio>

namespace throng::cli {

/// A CSV file of the living particles at chosen steps. Every method throws Error if it cannot be written.
class Dump {
public:
    explicit Dump(std::string file);

    /// Adds a row for each particle, but for those of the emitter `left_out`. A step is never added twice.
    void add(const Simulation& simulation, const Emitter* left_out);
    void close();

private:
    void flush();
    [[noreturn]] void refuse() const;

    struct Closer {
        void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
    };

    std::string name_;
    std::unique_ptr<std::FILE, Closer> file_;
    std::string text_;
    std::int64_t last_step_ = -1;
};

} // namespace throng::cli
