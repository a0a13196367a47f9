// Ctrl-C and its kin, put off until the program has tidied up.
#pragma once

namespace throng::cli {

/// While one lives, SIGINT, SIGTERM, SIGHUP and SIGPIPE are only noted. One more, a second later, ends the program.
class InterruptionWatch {
public:
    InterruptionWatch();
    InterruptionWatch(const InterruptionWatch&) = delete;
    InterruptionWatch& operator=(const InterruptionWatch&) = delete;
    ~InterruptionWatch();
};

bool interrupted();
/// Throws Error, so that drafts are removed and the progress bar is cleared.
void stop_if_interrupted();
/// Dies of the signal that was noted, if any, which is how a shell knows to stop its script too.
void end_if_interrupted();

} // namespace throng::cli
