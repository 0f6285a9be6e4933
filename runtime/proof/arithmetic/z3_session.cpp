#include "runtime/proof/arithmetic/z3_session.h"

#include <pthread.h>

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/platform.h"
#include "base/system_memory.h"
#include "runtime/proof/arithmetic/z3_library.h"

namespace grundy::proof {
namespace {

// Z3 does not survive an allocation that fails, so it is not run unless the system has this much more to give.
constexpr std::size_t kRoomToStart = std::size_t{128} << 20, kRoomToGoOn = std::size_t{48} << 20;
/// The default follows `ulimit -s`, which contest judges set as high as all the memory.
constexpr std::size_t kWorkerStack = std::size_t{16} << 20;

[[noreturn]] void fail_for_room() {
    throw Error(Failure::Memory, "out of memory: the system has too little left for Z3, which proofs need",
                "raise the limits that `ulimit -v` and `ulimit -u` show, or test the claim with `check`");
}

void require_room(std::size_t bytes) {
    if (!can_map(bytes)) fail_for_room();
}

/// The thread owns the task, so it can be left behind.
template <class Task>
pthread_t start_worker(Task task) {
    auto owned = std::make_unique<Task>(std::move(task));
    const auto run = [](void* given) -> void* {
        (*std::unique_ptr<Task>(static_cast<Task*>(given)))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kWorkerStack);
    pthread_t worker;
    const int failure = pthread_create(&worker, &attributes, run, owned.get());
    pthread_attr_destroy(&attributes);
    if (failure != 0) fail_for_room();
    [[maybe_unused]] const Task* handed_over = owned.release();
    return worker;
}

const std::optional<Z3Api>& z3_api() {
    static const std::optional<Z3Api> api = [] {
        require_room(kRoomToStart);
        return load_z3();
    }();
    return api;
}

constexpr std::chrono::milliseconds kWatchInterval(5);
constexpr int kInterruptTries = 100;

/// A reply as text, since Values belong to the interpreter's thread.
struct RawReply {
    Satisfiable answer = Satisfiable::Unknown;
    std::vector<std::string> numerals = {};

    [[nodiscard]] Z3Reply parsed() const {
        Z3Reply reply{answer};
        for (const std::string& numeral : numerals) {
            const std::optional<Value> number = parse_number(numeral);
            if (!number || !number->is_int()) return {};
            reply.values.emplace_back(*number);
        }
        return reply;
    }
};

}  // namespace

class Z3Session::Context {
public:
    explicit Context(const Z3Api& api) : z3_(api), context_(api.mk_context(nullptr)) {
        if (context_ == nullptr) fail_for_room();
        z3_.set_error_handler(context_, nullptr);  // The default handler ends the process.
    }
    ~Context() {
        for (Z3_tactic tactic : tactics_) z3_.tactic_dec_ref(context_, tactic);
        z3_.del_context(context_);
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    RawReply solve(const Z3Query& query, const Z3Settings& settings) {
        const auto is_vector = [](const Z3Query::Unknown& unknown) { return unknown.bits > 0; };
        const bool has_bits = std::any_of(query.unknowns.begin(), query.unknowns.end(), is_vector);
        const bool is_nlsat = settings.engine == Z3Engine::Nlsat;
        Z3_solver solver = is_nlsat   ? z3_.mk_solver_from_tactic(context_, nlsat())
                           : has_bits ? z3_.mk_solver_from_tactic(context_, bit_blaster())
                                      : z3_.mk_simple_solver(context_);
        if (solver == nullptr) return {};
        z3_.solver_inc_ref(context_, solver);
        configure(solver, settings);
        z3_.solver_from_string(context_, solver, query.script.c_str());
        const Z3_lbool found = is_well() ? z3_.solver_check(context_, solver) : Z3_L_UNDEF;
        RawReply reply;
        if (is_well() && found == Z3_L_FALSE) reply.answer = Satisfiable::No;
        if (is_well() && found == Z3_L_TRUE) reply = read_model(solver, query.unknowns);
        z3_.solver_dec_ref(context_, solver);
        return reply;
    }

    void interrupt() { z3_.interrupt(context_); }

private:
    [[nodiscard]] bool is_well() const { return z3_.get_error_code(context_) == Z3_OK; }

    Z3_tactic kept(Z3_tactic tactic) {
        z3_.tactic_inc_ref(context_, tactic);
        return tactics_.emplace_back(tactic);
    }

    /// Turning bit vectors into gates beforehand is several times quicker than leaving them to Z3's core.
    Z3_tactic bit_blaster() {
        if (bit_blaster_ == nullptr) {
            bit_blaster_ = kept(z3_.mk_tactic(context_, "simplify"));
            for (const char* name : {"bit-blast", "smt"}) {
                bit_blaster_ = kept(z3_.tactic_and_then(context_, bit_blaster_, kept(z3_.mk_tactic(context_, name))));
            }
        }
        return bit_blaster_;
    }

    Z3_tactic nlsat() {
        if (nlsat_ == nullptr) nlsat_ = kept(z3_.mk_tactic(context_, "qfnra-nlsat"));
        return nlsat_;
    }

    void configure(Z3_solver solver, const Z3Settings& settings) {
        const std::pair<const char*, unsigned> options[] = {
            {"arith.solver", static_cast<unsigned>(settings.engine)},
            {"random_seed", settings.seed},
            {"relevancy", 0},  // Tracking which atoms matter costs more than it saves.
        };
        Z3_params params = z3_.mk_params(context_);
        z3_.params_inc_ref(context_, params);
        z3_.params_set_uint(context_, params, z3_.mk_string_symbol(context_, "rlimit"), settings.effort);
        for (const auto& [name, value] : options) {
            if (settings.engine == Z3Engine::Nlsat) break;
            z3_.params_set_uint(context_, params, z3_.mk_string_symbol(context_, name), value);
        }
        // Otherwise Z3 takes the signal for itself, and only gives up this one query.
        z3_.params_set_bool(context_, params, z3_.mk_string_symbol(context_, "ctrl_c"), false);
        z3_.solver_set_params(context_, solver, params);
        z3_.params_dec_ref(context_, params);
    }

    RawReply read_model(Z3_solver solver, const std::vector<Z3Query::Unknown>& unknowns) {
        Z3_model model = z3_.solver_get_model(context_, solver);
        if (model == nullptr) return {};
        z3_.model_inc_ref(context_, model);
        RawReply reply{Satisfiable::Yes};
        for (const auto& [name, bits] : unknowns) {
            Z3_symbol symbol = z3_.mk_string_symbol(context_, name.c_str());
            Z3_sort sort = bits == 0 ? z3_.mk_int_sort(context_) : z3_.mk_bv_sort(context_, bits);
            Z3_ast value = nullptr;
            if (!z3_.model_eval(context_, model, z3_.mk_const(context_, symbol, sort), true, &value)) break;
            const char* numeral = z3_.get_numeral_string(context_, value);
            if (!is_well()) break;
            reply.numerals.emplace_back(numeral);
        }
        z3_.model_dec_ref(context_, model);
        return reply.numerals.size() == unknowns.size() ? reply : RawReply{};
    }

    const Z3Api& z3_;
    Z3_context context_;
    std::vector<Z3_tactic> tactics_;
    Z3_tactic bit_blaster_ = nullptr, nlsat_ = nullptr;
};

void Z3Query::declare(const std::string& name, unsigned bits) {
    const std::string sort = bits == 0 ? "Int" : "(_ BitVec " + std::to_string(bits) + ")";
    script += "(declare-const " + name + " " + sort + ")\n";
    unknowns.push_back({name, bits});
}

bool is_z3_installed() { return z3_api().has_value(); }

bool has_room_for_z3() { return can_map(kRoomToStart); }

Z3Reply Z3Session::check(Z3Query query, const Z3Settings& settings) {
    poll_budget();
    const std::optional<Z3Api>& api = z3_api();
    if (!api) return {};
    require_room(kWorkerStack + kRoomToGoOn);
    if (!context_) context_ = std::make_shared<Context>(*api);
    if constexpr (kIsWebAssembly) {
        std::shared_ptr<Context> context = std::move(context_);  // One that is interrupted is not used again.
        RawReply reply;
        wasm::run_z3_with_polls([&] { reply = context->solve(query, settings); }, poll_budget);
        context_ = std::move(context);
        return reply.parsed();
    }
    // The worker owns all that it touches, so it can be left behind if Z3 is slow to notice an interrupt.
    std::packaged_task task(
        [context = context_, query = std::move(query), settings] { return context->solve(query, settings); });
    std::future<RawReply> reply = task.get_future();
    const pthread_t worker = start_worker(std::move(task));
    const auto is_ready = [&] { return reply.wait_for(kWatchInterval) == std::future_status::ready; };
    try {
        while (!is_ready()) {
            poll_budget();
            require_room(kRoomToGoOn);
        }
    } catch (...) {
        for (int i = 0; i < kInterruptTries && !is_ready(); ++i) context_->interrupt();
        is_ready() ? pthread_join(worker, nullptr) : pthread_detach(worker);
        context_.reset();
        throw;
    }
    pthread_join(worker, nullptr);
    return reply.get().parsed();
}

}  // namespace grundy::proof
