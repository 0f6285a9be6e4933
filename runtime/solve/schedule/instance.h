#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/solve/graph/reach.h"
#include "runtime/solve/graph/rule_graph.h"
#include "runtime/solve/method.h"
#include "runtime/solve/schedule/turns.h"
#include "runtime/solve/search/retrograde/loopy_values.h"
#include "runtime/solve/search/search.h"

namespace grundy::solve {

/// How the runners of race.h stand after the questions about one game so far, so that a stream of small questions is
/// shared out as fairly as one large one.
struct Standings {
    Accounts accounts;
    /// Whether the last winner, the leader, overtook a runner that is usually the better bet.
    bool is_contested = false;
    Runner leader = 0;
    Outlook outlook = Outlook::Short;  // From the last position that search found hard.
    bool has_reader_won = false;       // From then on the readers need no credit.
};

/// The time that the methods of Method::is_reader may take before search has had its turn. The games of a definition
/// share it, as they are mostly all boards or none. Search earns them a share of its own time, and more where it loses.
struct ReadingCredit {
    double seconds = 0;
    bool was_wasted = false;  // Whether the last reading led to no answer.
};

/// All that the solver remembers about one game: a definition with its parameters. Use it through a Visit.
class Instance : public GameMemory {
public:
    Instance(Shared& shared, const Game& game, ReadingCredit& credit);
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    /// Marks the instance as in use and opens its PureScope. Tables may move meanwhile, so the views are withdrawn.
    class Visit {
    public:
        explicit Visit(Instance& instance);
        ~Visit();
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;

    private:
        Instance& instance_;
        PureScope scope_;
    };

    [[nodiscard]] const Game& game() const { return game_.as<Game>(); }
    [[nodiscard]] bool is_in_use() const { return visits_ > 0; }

    RuleGraph& graph() { return graph_; }
    Search& search(Question question);
    /// Null if nothing has been searched for this question.
    [[nodiscard]] Search* existing_search(Question question) const { return searches_[question.index()].get(); }
    LoopyValues& loopy_values();

    /// The shortcuts that fit the rules, then any method that a last resort has found.
    const Methods& methods();
    /// The same, but empty until methods() has sought the shortcuts.
    [[nodiscard]] const Methods& known_methods() const { return methods_; }
    [[nodiscard]] bool has_sought_shortcuts() const { return has_sought_shortcuts_; }
    [[nodiscard]] std::size_t shortcut_count() const { return shortcut_count_; }
    /// A clause that says why no shortcut fits this position; empty if one does, or if none was sought.
    std::string why_no_shortcut(const Value& position);
    /// Adds a method if it can. It is tried once for each question and length of lists.
    void try_last_resort(Values coordinates, Question question);
    [[nodiscard]] bool may_try_last_resort(Values coordinates, Question question) const;

    /// A method's answer as a number: the SG value, or the Outcome. In pass 1 it is asked for the SG value in any case.
    std::optional<Integer> ask(Method& method, int pass, Question question, Values coordinates);
    /// Tells who has answered: a method, or with null search. The views show that one's tables after the visit.
    void note_answer(Question question, Method* method, int pass = 0);

    Standings standings;
    ReadingCredit& reading_credit;
    bool lacks_sg_values = false;  // Once some position is found to, outcomes are not sought through SG values.
    std::vector<std::string> last_resort_notes;
    std::vector<const void*> reported_methods;
    std::uint64_t last_used = 0;

private:
    struct Source {
        Method* method = nullptr;
        int pass = 0;
    };

    std::int64_t ask_last_source(Question question, Values coordinates);
    void publish(AnswerView& view, const std::optional<AnswerView>& of_method, Question question) const;

    Shared& shared_;
    Value game_;
    RuleGraph graph_;
    std::unique_ptr<Graph> both_sides_;  // For the values of a partizan game.
    std::array<std::unique_ptr<Search>, Question::kCount> searches_;
    std::array<Source, Question::kCount> last_sources_;
    std::unique_ptr<LoopyValues> loopy_values_;
    Methods methods_;
    std::size_t shortcut_count_ = 0;
    bool has_sought_shortcuts_ = false;
    std::set<std::vector<std::int64_t>> last_resorts_tried_;
    int visits_ = 0;
};

constexpr std::int64_t kNotInView = -1;

/// The answer that one of a game's views holds for these coordinates, or kNotInView.
inline std::int64_t read_view(Machine& machine, const Game& game, AnswerView GameMemory::*which, Values coordinates) {
    GameMemory* const memory = game.memory;
    if (memory == nullptr || coordinates.size() > kMaxDenseAxes) return kNotInView;
    const AnswerView& view = memory->*which;
    std::int64_t index = 0;
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
        if (!coordinates[axis].is_small()) return kNotInView;
        const std::int64_t offset = coordinates[axis].as_small() - view.table.low[axis];
        if (offset < 0 || offset >= view.table.extent[axis]) return kNotInView;
        index += offset * view.table.stride[axis];
    }
    const auto cell = static_cast<std::int64_t>(view.table.at(index));
    if (cell < view.bias || !machine.is_fresh(memory->reads)) return kNotInView;
    // The REPL can give a game other coordinates while old positions of it live on.
    if (coordinates.size() != game.signature->coordinates.size()) return kNotInView;
    if (machine.is_pure()) machine.depend_on(memory->reads);
    return cell - view.bias;
}

}  // namespace grundy::solve
