#include "runtime/solve/questions/sum_search.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <unordered_map>

#include "runtime/solve/graph/options.h"
#include "runtime/solve/graph/reach.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/search/search.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/games/sides.h"

namespace grundy::solve {
namespace {

/// Numbers the positions that turn up as parts of sums, and remembers their moves as lists of those numbers.
class PartCatalog {
public:
    /// Small ints in ascending order, which KeyCodec packs well.
    using Parts = std::vector<Value>;

    explicit PartCatalog(Shared& shared) : shared_(shared) {}

    /// Leaves out the parts in which nothing can happen any more.
    Parts number_parts(const Value& position);

    [[nodiscard]] const Value& position_of(const Value& number) const { return entry(number).position; }
    [[nodiscard]] ir::Verdict verdict_of(const Value& number) const { return entry(number).verdict; }
    /// Each once. Valid for as long as the catalog is.
    const std::vector<Parts>& options_of(const Value& number);
    /// Replaces each part by its negative. The rules offer Left's moves, so this hands the turn to the other side.
    void exchange_sides(Parts& parts);

private:
    struct Entry {
        Value position;
        ir::Verdict verdict;
        std::optional<std::vector<Parts>> options;
        Value negative = {};  // Its number, once that is known.
    };
    [[nodiscard]] const Entry& entry(const Value& number) const { return entries_[number.as_small()]; }
    /// None for a part that is over.
    Value number_of(const Value& part);

    Shared& shared_;
    std::deque<Entry> entries_;
    std::unordered_map<Value, Value, ValueHash, ValueEqual> numbers_;
    bool has_partizan_parts_ = false;
};

bool has_smaller_number(const Value& left, const Value& right) { return left.bits() < right.bits(); }

PartCatalog::Parts PartCatalog::number_parts(const Value& position) {
    require_addable(parts_of(position));
    Parts parts;
    for (const Value& part : parts_of(position)) {
        if (Value number = number_of(part); !number.is_none()) parts.push_back(std::move(number));
    }
    std::sort(parts.begin(), parts.end(), has_smaller_number);
    return parts;
}

Value PartCatalog::number_of(const Value& part) {
    poll_budget();
    if (const auto known = numbers_.find(part); known != numbers_.end()) return known->second;
    require_outcome(part.as<Position>().game());
    bool is_live = false;
    const auto look_at = [&](const Value& position) {
        const ir::Verdict found = for_each_option(shared_, position, Labels::Skip, [&](const Option&) {
            is_live = true;
            return false;
        });
        is_live |= found != ir::Verdict::None;
        return found;
    };
    const ir::Verdict verdict = look_at(part);
    if (is_partizan(part)) {
        has_partizan_parts_ = true;
        if (!is_live) look_at(negate_position(part));
    }
    if (!is_live) return numbers_[part] = Value::none();
    entries_.push_back({part, verdict, std::nullopt});
    return numbers_[part] = Value::small(static_cast<std::int64_t>(entries_.size()) - 1);
}

void PartCatalog::exchange_sides(Parts& parts) {
    if (!has_partizan_parts_) return;
    for (Value& number : parts) {
        Entry& known = entries_[number.as_small()];
        if (known.negative.is_none()) known.negative = number_of(negate_position(known.position));
        number = known.negative;
    }
    std::sort(parts.begin(), parts.end(), has_smaller_number);
}

const std::vector<PartCatalog::Parts>& PartCatalog::options_of(const Value& number) {
    Entry& known = entries_[number.as_small()];
    if (known.options) return *known.options;
    require_listable_moves(shared_, known.position);
    std::vector<Parts> options;
    for_each_option(shared_, known.position, Labels::Skip, [&](const Option& option) {
        options.push_back(number_parts(option.after));
        return true;
    });
    std::sort(options.begin(), options.end(), [](const Parts& left, const Parts& right) {
        return std::ranges::lexicographical_compare(left, right, has_smaller_number);
    });
    const auto same = [](const Parts& left, const Parts& right) {
        return std::ranges::equal(left, right, ValueEqual{});
    };
    options.erase(std::unique(options.begin(), options.end(), same), options.end());
    // A question in the rules may have got here first, and be reading what it stored.
    if (!known.options) known.options = std::move(options);
    return *known.options;
}

class SumGraph final : public Graph {
public:
    SumGraph(Shared& shared, PartCatalog& catalog, KeyCodec& codec, Question question)
        : Graph(1, 1), shared_(shared), catalog_(catalog), codec_(codec), question_(question) {}

    Expansion expand(const Word* key, Buffer<Word>& moves, std::size_t /*limit*/) override {
        const Value list = codec_.decode(*key);
        const Values parts = list.as<List>().items();
        if (parts.size() == 1) {
            if (const std::optional<Expansion> settled = settle_lone_part(parts[0])) return *settled;
        }
        const std::size_t size_before = moves.size();
        PartCatalog::Parts others, after;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i > 0 && parts[i].bits() == parts[i - 1].bits()) continue;
            others.assign(parts.begin(), parts.end());
            others.erase(others.begin() + i);
            for (const PartCatalog::Parts& option : catalog_.options_of(parts[i])) {
                poll_budget();
                after.clear();
                std::merge(others.begin(), others.end(), option.begin(), option.end(), std::back_inserter(after),
                           has_smaller_number);
                catalog_.exchange_sides(after);
                moves.push(codec_.encode_list(after));
            }
        }
        shared_.effort.count(1, static_cast<std::int64_t>(moves.size() - size_before));
        return Expansion::Moves;
    }

    [[nodiscard]] Value position_at(const Word* key) const override {
        const Value list = codec_.decode(*key);
        std::vector<Value> parts;
        for (const Value& number : list.as<List>().items()) parts.push_back(catalog_.position_of(number));
        return make_sum(std::move(parts));
    }

private:
    /// A part that stays one position has its own tables and shortcuts for outcomes.
    std::optional<Expansion> settle_lone_part(const Value& number) {
        const Value& position = catalog_.position_of(number);
        if (question_.kind != Question::Outcome || is_compound(position.as<Position>().game())) {
            const ir::Verdict verdict = catalog_.verdict_of(number);
            return verdict == ir::Verdict::None ? std::nullopt : std::optional(expansion_for(verdict));
        }
        const Value played = question_.play == Play::Normal ? position : make_misere(position);
        const Outcome outcome =
            shared_.solver.outcome(is_partizan(position) ? make_to_move(played, Player::Left) : played);
        return outcome == Outcome::N ? Expansion::Win : outcome == Outcome::P ? Expansion::Lose : Expansion::Draw;
    }

    Shared& shared_;
    PartCatalog& catalog_;
    KeyCodec& codec_;
    Question question_;
};

struct GraphAndSearch {
    GraphAndSearch(Shared& shared, PartCatalog& catalog, KeyCodec& codec, Question question)
        : graph(shared, catalog, codec, question), search(question, graph, codec, shared.options.tuning) {}

    SumGraph graph;
    Search search;
};

}  // namespace

struct SumSearch::Memory {
    explicit Memory(Shared& shared) : catalog(shared) {}

    Reads reads;
    PartCatalog catalog;
    KeyCodec codec;
    std::array<std::unique_ptr<GraphAndSearch>, Question::kCount> by_question;
};

SumSearch::SumSearch(Shared& shared) : shared_(shared) {}
SumSearch::~SumSearch() = default;

Ending SumSearch::solve(const Value& position, Question question) {
    if (!memory_ || !shared_.machine.is_fresh(memory_->reads)) memory_ = std::make_unique<Memory>(shared_);
    const Setting nested(depth_, depth_ + 1);
    const PureScope scope(shared_.machine, memory_->reads);
    auto& solver = memory_->by_question[question.index()];
    if (!solver) solver = std::make_unique<GraphAndSearch>(shared_, memory_->catalog, memory_->codec, question);
    const Word key = memory_->codec.encode_list(memory_->catalog.number_parts(position));
    return ending_in(solver->search.solve(&key));
}

void SumSearch::drop_if_idle() {
    if (depth_ == 0) memory_.reset();
}

}  // namespace grundy::solve
