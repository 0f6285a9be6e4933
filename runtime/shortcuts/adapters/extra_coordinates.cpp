// One pile beside other coordinates. If no move changes those, as with a capacity, they serve as parameters and every
// theorem for one pile may apply. If they have few states, as with whose turn it is, a window may repeat.

#include <algorithm>
#include <unordered_map>

#include "base/allowance.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/one_pile/window_rules.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/delegate.h"
#include "runtime/shortcuts/rules/family.h"
#include "runtime/value/collections/list.h"
#include "runtime/vm/rules.h"

namespace grundy {
namespace {

using one_pile::WindowRules;

/// Whether the pile or a parameter, which may be its goal, is at least this large.
bool reaches(const Subject& subject, Values piles, std::int64_t least) {
    const auto is_far = [&](const Value& value) { return value.is_int() && Integer(value) >= least; };
    const std::vector<Value>& parameters = subject.game.parameters;
    return subject.eager || std::ranges::any_of(piles, is_far) || std::ranges::any_of(parameters, is_far);
}

/// Whether a state with these rules is quick to read: they are a few ranges of moves, with no test of a remainder.
bool is_quick_to_read(const schema::Schema& schema) {
    constexpr std::size_t kMostMoves = 4;
    const auto tests_remainder = [](const schema::MoveSchema& move) {
        return std::ranges::any_of(move.guard, [](const schema::Term& term) { return term.uses(schema::Op::Modulo); });
    };
    return schema.moves.size() <= kMostMoves && std::ranges::none_of(schema.moves, tests_remainder);
}

/// The methods for one choice of the pile, by the values of the other coordinates.
class PileCandidate {
public:
    /// `schema` is the reading with every coordinate as an int, or null.
    explicit PileCandidate(int axis, const schema::Schema* schema = nullptr) : axis(axis) {
        const auto moves_only_pile = [&](const schema::MoveSchema& move) {
            return move.kind == schema::MoveSchema::Kind::Step && move.changes.size() == 1 &&
                   move.changes[0].axis == axis;
        };
        if (schema != nullptr && schema->hazards.empty() && std::ranges::all_of(schema->moves, moves_only_pile))
            general_ = *schema;
    }

    int axis;
    bool wants_any_length = false;

    /// Once the rules have failed to fit at some position, this always gives null. A window of many states is read only
    /// for a pile that is long enough to repay the reading.
    SharedMethods methods_at(const Subject& subject, Values coordinates) {
        constexpr std::size_t kMostKept = 1 << 14;
        if (has_failed_ || !is_long_enough(subject, coordinates) || !coordinates[axis].is_int()) return nullptr;
        Value key = make_list(coordinates);
        mutable_items(key)[axis] = Value::small(0);
        if (const auto known = methods_.find(key); known != methods_.end()) return known->second;
        if (methods_.size() > kMostKept) methods_.clear();
        has_failed_ = !try_within({}, OnError::GiveUp, [&] { add_methods(subject, key, coordinates); });
        if (!is_long_enough(subject, coordinates)) return nullptr;
        has_failed_ = has_failed_ || !methods_.contains(key);
        if (has_failed_) methods_.clear();
        return has_failed_ ? nullptr : methods_[key];
    }

private:
    [[nodiscard]] bool is_long_enough(const Subject& subject, Values coordinates) const {
        return wants_any_length || least_length_ == 0 || reaches(subject, coordinates.subspan(axis, 1), least_length_);
    }

    /// `key` is `asked` with the pile at 0.
    void add_methods(const Subject& subject, const Value& key, Values asked) {
        constexpr std::int64_t kLeastIfQuick = 1000, kLeastOtherwise = 20'000;
        const Values coordinates = key.as<List>().items();
        if (general_ && !methods_.empty() && axes_of(*general_, asked)) {
            Methods bound = bind_others(subject, coordinates);
            if (!bound.empty()) methods_[key] = std::make_shared<Methods>(std::move(bound));
            if (methods_.contains(key)) return;
        }
        const std::optional<schema::Schema> schema =
            schema::read_schema(subject.machine, subject.game, {one_pile::with_one_free(coordinates, axis)});
        if (!schema) return;
        const bool has_states = !one_pile::only_moving_axis(*schema);
        least_length_ = !has_states ? 0 : is_quick_to_read(*schema) ? kLeastIfQuick : kLeastOtherwise;
        if (!is_long_enough(subject, asked)) return;
        auto methods = std::make_shared<Methods>();
        if (!has_states) *methods = recognise({subject, *schema, linear_moves(*schema)}).methods;
        if (!methods->empty()) {
            methods_[key] = methods;
            return;
        }
        std::optional<WindowRules> rules =
            one_pile::window_rules(subject, axis, {coordinates.begin(), coordinates.end()});
        // States that keep being read anew show that search, which shares its work among them, is the better method.
        constexpr std::int64_t kMostStatesReread = 2048;
        if (!rules || states_reread_ > kMostStatesReread) return;
        for (const WindowRules::State& state : rules->states) {
            if (!methods_.emplace(make_list(state.coordinates), methods).second) ++states_reread_;
        }
        methods->push_back(solve_by_window(*std::move(rules)));
    }

    Methods bind_others(const Subject& subject, Values coordinates) {
        if (!family_) family_.emplace(general_.value_or(schema::Schema()));
        const auto bind = [&](const schema::Term& leaf) {
            return leaf.op() == schema::Op::Axis && leaf.index() != axis ? schema::Term(coordinates[leaf.index()])
                                                                         : leaf;
        };
        return family_->recognise(subject, bind, one_pile::with_one_free(coordinates, axis)).methods;
    }

    std::optional<schema::Schema> general_;  // Only if the other coordinates serve as parameters.
    std::optional<Family> family_;
    std::unordered_map<Value, std::shared_ptr<Methods>, ValueHash, ValueEqual> methods_;
    std::int64_t states_reread_ = 0;
    bool has_failed_ = false;
    std::int64_t least_length_ = 0;  // Above 0 if moves change the other coordinates.
};

class PileWithExtras final : public Delegate {
public:
    PileWithExtras(const Subject& subject, std::vector<PileCandidate> candidates)
        : subject_(subject), candidates_(std::move(candidates)) {}

    /// Of the first coordinate, with the others at their defaults.
    std::optional<Period> period(const Integer& limit) override {
        const std::optional<std::vector<Value>> coordinates = one_pile::default_state(subject_);
        if (!coordinates) return std::nullopt;
        // A window's period is that of the state from which it was read, so it must be read from this one.
        PileCandidate candidate(0);
        candidate.wants_any_length = true;
        return asker.ask(candidate.methods_at(subject_, *coordinates),
                         [&](Method& method) { return method.period(limit); });
    }

private:
    SharedMethods methods_for(Values coordinates) override {
        // Reading the rules costs more than searching a small position, and they are read anew for each state.
        constexpr std::int64_t kLeastLarge = 200;
        if (!reaches(subject_, coordinates, kLeastLarge)) return nullptr;
        for (PileCandidate& candidate : candidates_) {
            if (SharedMethods methods = candidate.methods_at(subject_, coordinates)) return methods;
        }
        return nullptr;
    }

    const Subject subject_;
    std::vector<PileCandidate> candidates_;
};

bool may_be_pile(const schema::Schema& schema, int axis) {
    const auto shifts_it = [&](const schema::Change& change) {
        return change.axis == axis && change.value.uses(schema::Op::Axis) && change.value.op() != schema::Op::Modulo;
    };
    return std::ranges::any_of(
        schema.moves, [&](const schema::MoveSchema& move) { return std::ranges::any_of(move.changes, shifts_it); });
}

}  // namespace

std::unique_ptr<Method> recognise_pile_with_extras(const Subject& subject, const schema::Schema* schema) {
    constexpr int kMostCoordinates = 5;
    const ir::Game& definition = definition_of(subject.game);
    const auto count = static_cast<int>(definition.coordinates.size());
    if (count < 2 || count > kMostCoordinates || definition.gain.file != nullptr) return nullptr;
    std::vector<PileCandidate> candidates;
    for (int axis = 0; axis < count; ++axis) {
        if (schema == nullptr || schema->moves.empty() || may_be_pile(*schema, axis))
            candidates.emplace_back(axis, schema);
    }
    return candidates.empty() ? nullptr : std::make_unique<PileWithExtras>(subject, std::move(candidates));
}

}  // namespace grundy
