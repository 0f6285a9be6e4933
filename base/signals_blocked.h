#pragma once

#include <pthread.h>

#include <csignal>

namespace grundy {

/// Keeps every signal from this thread for its scope. A thread that is started meanwhile never takes one, which leaves
/// them to the thread that may be waiting for input.
class SignalsBlocked {
public:
    SignalsBlocked() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &usual_);
    }
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &usual_, nullptr); }
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;

private:
    sigset_t usual_{};
};

}  // namespace grundy
