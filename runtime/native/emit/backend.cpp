#include "runtime/native/emit/backend.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <system_error>

#include "base/budget.h"
#include "base/signals_blocked.h"

namespace grundy::native {
namespace {

/// LLVM's resident memory counts against the limit, and must not be what ends a run.
constexpr std::size_t kRoomForLlvm = std::size_t{256} << 20;

bool is_shown() { return std::getenv("GRUNDY_SHOW_NATIVE") != nullptr; }

/// Not joinable if the system has no thread to spare.
std::thread start_thread(const std::function<void()>& work) {
    const SignalsBlocked blocked;
    try {
        return std::thread(work);
    } catch (const std::system_error&) {
        return {};  // The caller does the work itself.
    }
}

}  // namespace

void Backend::finish() {
    if (worker_.joinable()) worker_.join();
}

bool Backend::can_compile() const { return last_ == nullptr ? memory_left() >= kRoomForLlvm : llvm_ != nullptr; }

std::shared_ptr<const Job> Backend::submit(std::string text, std::string function) {
    if (is_shown()) std::fputs(text.c_str(), stderr);
    finish();
    last_ = std::make_shared<Job>();
    last_->text = std::move(text);
    last_->function = std::move(function);
    if (!eager_ && may_start_threads()) worker_ = start_thread([this, job = last_] { work_on(*job); });
    if (!worker_.joinable()) work_on(*last_);
    return last_;
}

void Backend::work_on(Job& job) {
    try {
        if (llvm_ == nullptr) llvm_ = Llvm::open();
        if (llvm_ != nullptr) job.address = llvm_->compile(job.text, job.function);
        if (job.address != nullptr && is_shown()) std::fprintf(stderr, "; compiled %s\n", job.function.c_str());
    } catch (const std::exception&) {
        // The VM can do without the code, but tests must hear of it.
        job.done = true;
        if (eager_) throw;
    }
    job.text = {};
    job.done = true;
}

}  // namespace grundy::native
