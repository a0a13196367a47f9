// A process of its own, for what would harm the tests' one: limits, another user, signals.
#pragma once

#include <support/scratch.hpp>

#include <functional>
#include <map>
#include <vector>

namespace throng::test {

class Child {
public:
    /// Runs the function, which must not use Catch2. What it returns is the exit status.
    explicit Child(const std::function<int()>& work);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    void send(int signal) const;
    /// Whether it has a handler of its own for the signal.
    bool handles(int signal) const;
    /// The exit status, or minus the signal that it died of.
    int ending();

private:
    int process_;
};

/// Fails the test if that takes a minute.
void wait_until(const std::string& what, const std::function<bool()>& condition);

// For a child.
/// Runs the program's command in that folder, with stdout and stderr on these descriptors.
int run_throng(const std::string& folder, const std::string& words, int out, int errors);
/// No file can grow beyond this size.
void fill_disk(std::size_t bytes = 16);
/// Root, whom no permission stops, becomes nobody.
void give_up_root();

/// Holds what a child writes, up to what a pipe does.
class Pipe {
public:
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int inlet() const { return inlet_; }
    void close_outlet();
    /// What has come so far.
    std::string text() const;

private:
    int inlet_ = -1;
    int outlet_ = -1;
};

/// Everyone may read all that is in the folder and write its files, but nobody may add or remove one.
class ReadOnly {
public:
    explicit ReadOnly(std::string folder);
    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;
    ~ReadOnly();

private:
    std::string folder_;
};

/// The bytes of each file in and below the folder, hidden ones too, by relative path.
std::map<std::string, std::string> files_in(const std::string& folder);

} // namespace throng::test
