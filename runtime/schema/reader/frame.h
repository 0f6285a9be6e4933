#pragma once

#include <map>

#include "runtime/schema/reader/operations.h"

namespace grundy::schema {

/// One way of reaching an instruction.
struct State {
    Terms path;  // All of these hold.
    Symbols slots;
};

/// Adds to a path. False if that makes it plainly impossible.
bool extend_path(Terms& path, const Term& condition);

/// The state that stands for both of two that exclude each other. After an `if`, its path is the one before the `if`.
State merge(State first, State second);

/// One run of a function on symbols. At a condition that is not constant it goes both ways: the state that jumps waits
/// at the target, and is merged with the one that arrives there later.
class Frame {
public:
    /// Each end is missing if the function never comes to it.
    struct Ends {
        std::optional<State> returned;  // The result is its last slot.
        std::optional<State> rejected;  // By Construct.
        std::vector<Yielded> yielded;
    };

    /// Parameters that are left out are unset. `callee` is what LoadSelf gives.
    static Ends run(Trace& trace, const Closure& code, const Symbol& callee, Symbols arguments, Terms path);
    /// Runs the function that checks and completes the coordinates of a game or of Self.
    static Ends construct(Trace& trace, const Symbol& game, Symbols coordinates,
                          const std::vector<std::string>& keywords, Terms path);
    static Ends call_function(Trace& trace, const Symbol& function, Symbols arguments,
                              const std::vector<std::string>& keywords, Terms path);

private:
    using Instruction = ir::Instruction;
    struct Waiting {
        std::size_t target;
        State state;
    };

    Frame(Trace& trace, const Closure& code, Symbol callee, Terms path);

    // frame.cpp: control flow.
    void run_range(std::size_t begin, std::size_t end);
    void gather_waiting(std::size_t at);
    std::optional<State> state_at_end(std::size_t at);
    std::size_t step(std::size_t at);
    std::size_t step_by_cases(std::size_t at, int slot);
    std::size_t execute(std::size_t at);
    std::size_t repeat_while(const Instruction& loop);
    void jump(std::size_t target);
    void jump_if(const Term& condition, std::size_t target);
    void finish(Symbol result);
    void fail_here();

    // values.cpp: instructions that compute.
    Symbol operand(const Instruction& instruction, std::size_t index);
    Symbols operands(const Instruction& instruction, std::size_t first = 0);
    Symbol compute(const Instruction& instruction);
    Symbol compute_constant(const Instruction& instruction);
    Symbol collect(const Instruction& instruction);
    void unpack(const Instruction& instruction);

    // loops.cpp
    struct Body {
        std::size_t head, loop;  // Where its Loop jumps to, and stands.
        int slot;                // Of its variable.
        /// What more slots hold as a turn begins.
        std::vector<std::pair<int, Term>> counters = {};
        const LongList* enumerated = nullptr;  // If it is given, the variable is paired with its element of this.
    };
    struct TurnEnd {
        Term is_left;   // Where the turn leaves the loop.
        Symbols slots;  // Where it does not; empty if it always does.
    };
    void run_loop(std::size_t next);
    bool with_new_variable(const Body& body, const std::function<bool(const Term&)>& read);
    bool run_turns(const Body& body, const Term& variable, const Iteration& iteration);
    void run_unrolled(const Body& body, const Iteration& iteration);
    void run_in_any_order(const Body& body, const Iteration& iteration, const Term& item);
    Term among_amounts(const Iteration& iteration, const Term& item, const Term& is_member);
    TurnEnd run_turn(const Body& body, const Term& item, const Term& is_member);
    [[nodiscard]] bool is_same_as_break(const Body& body, std::size_t target) const;
    void forget_written_slots(const Body& body);

    // counted_loops.cpp
    void find_while_loops();
    std::optional<std::size_t> run_counted_loop(std::size_t head);
    struct Counter;
    std::vector<Counter> find_counters(std::size_t head, std::size_t loop);
    bool run_with_counters(std::size_t head, std::size_t loop, const std::vector<Counter>& counters);

    // calls.cpp
    void call(const Instruction& instruction);
    [[nodiscard]] Symbol call_family(const Value& family, const Symbols& arguments) const;
    Symbol call_with_keyword(const Value& function, Symbols arguments, std::string_view keyword);
    /// `if_empty` is the default of a min or a max.
    Symbol call_builtin(const Value& function, Symbols arguments, const Symbol& if_empty = {});
    void resume_after(Ends ends, const Instruction& instruction);
    void yield(const Symbol& item);

    // offers.cpp: instructions of games.
    void admit(const Instruction& instruction);
    void bound_items(const Instruction& instruction);
    void check_piles(const Instruction& instruction);
    void make_position(const Instruction& instruction);
    void offer(const Instruction& instruction);
    void give_verdict(ir::Verdict verdict);

    [[nodiscard]] Site site() const { return {trace_, state_.path}; }
    [[nodiscard]] std::size_t return_target() const { return function_.code.size(); }
    [[nodiscard]] std::size_t reject_target() const { return function_.code.size() + 1; }

    Trace& trace_;
    const ir::Module& module_;
    const ir::Function& function_;
    const Symbol callee_;
    const std::size_t entry_path_size_;
    const int entry_loops_;

    State state_;
    bool is_live_ = true;  // Whether state_ reaches the current instruction.
    std::vector<Waiting> waiting_;
    std::vector<Yielded> yielded_;
    std::map<std::size_t, std::size_t> while_loops_;  // From head to Loop, of those that may be counted.
    int open_repeats_left_ = 6;
    Terms path_at_repeat_;
};

/// The game behind a constant or Self.
const Game& game_of(const Trace& trace, const Symbol& game);

}  // namespace grundy::schema
