#include "runtime/solve/questions/misere/theory.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/solve/graph/options.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/games/sum.h"
#include "runtime/vm/games.h"

namespace grundy::solve {
namespace {

/// A smaller pile brings in only the piles that it reaches, which may have a finite quotient where the row has none.
constexpr std::int64_t kLeastPileOfRow = 128;

Integer pile_of(const Value& part) { return Integer(part.as<Position>().coordinates()[0]); }

}  // namespace

std::optional<bool> fickleness_by_theorem(PartSolver& parts, const Value& part) {
    return parts.visit(part, [&](Instance& instance) -> std::optional<bool> {
        if (parts.shared.options.plain) return std::nullopt;
        for (const auto& method : instance.methods()) {
            if (const auto is_fickle = method->is_fickle(part.as<Position>().coordinates())) return is_fickle;
        }
        return std::nullopt;
    });
}

bool MisereTheory::are_tame(Values parts) {
    return std::ranges::all_of(parts, [&](const Value& part) {
        poll_budget();
        return fickleness_by_theorem(parts_, part).has_value() || listed_tame_value(part).has_value();
    });
}

std::optional<std::vector<TameValue>> MisereTheory::tame_values(Values parts) {
    // An SG value may take long, and is of no use beside a wild part.
    if (!are_tame(parts)) return std::nullopt;
    reserve_memory(parts.size(), sizeof(TameValue));
    std::vector<TameValue> values;
    values.reserve(parts.size());
    for (const Value& part : parts) {
        poll_budget();
        if (const std::optional<bool> is_fickle = fickleness_by_theorem(parts_, part)) {
            const Integer value = parts_.sg(part);
            values.push_back({value, *is_fickle && value <= 1});
        } else {
            const AtomCatalog::Tame listed = listed_tame_value(part).value();
            values.push_back({std::int64_t{listed.value}, listed.is_fickle});
        }
    }
    return values;
}

std::optional<AtomCatalog::Tame> MisereTheory::listed_tame_value(const Value& part) {
    PileRow* const row = row_for(part);
    return row != nullptr ? row->tame_value(pile_of(part)) : catalog_.tame_value(part);
}

void MisereTheory::cover(Values parts, bool options) {
    std::unordered_set<Value, ValueHash, ValueEqual> seen;
    std::vector<Value> different;
    const auto note = [&](Values more) {
        for (const Value& part : more) {
            poll_budget();
            if (seen.insert(part).second) different.push_back(part);
        }
    };
    note(parts);
    // A part that equals a Nim heap may have further options, which the quotient does not get from that heap.
    for (std::size_t i = 0, count = different.size(); options && i < count; ++i) {
        const Value part = different[i];
        if (row_for(part) != nullptr) continue;
        for_each_option(parts_.shared, part, Labels::Skip, [&](const Option& option) {
            note(entries_of(option.after));
            return true;
        });
    }
    for (std::size_t order = 0; order != quotient_->monoid().order();) {
        order = quotient_->monoid().order();
        for (const Value& part : different) stand_in(part);
    }
}

misere::SumId MisereTheory::stand_in(const Value& part) {
    poll_budget();
    if (PileRow* const row = row_for(part)) return row->stand_in(pile_of(part), *quotient_);
    const misere::SumId sum = catalog_.entry_of(part).sum;
    if (!quotient_->includes(sum)) {
        holds_only_row_ = false;
        quotient_->include(sum);
    }
    return sum;
}

misere::Element MisereTheory::element_of(const Value& position) {
    const std::size_t order = quotient_->monoid().order();
    const Values parts = entries_of(position);
    misere::Element product = misere::kIdentity;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const misere::Element element = quotient_->image_of(stand_in(parts[i]));
        GRUNDY_CHECK(quotient_->monoid().order() == order);
        product = quotient_->monoid().times(product, power_in(quotient_->monoid(), element, count_of(position, i)));
    }
    return product;
}

void MisereTheory::restart_quotient() {
    quotient_ = std::make_unique<misere::Quotient>(catalog_.atoms);
    for (auto& [game, row] : rows_) row.forget_elements();
    holds_only_row_ = true;
    quotient_clock.spent = 0;
}

misere::Exponents MisereTheory::exponents_by_search(const Value& position) {
    misere::Parts atoms;
    for (const Value& part : parts_of(position)) {
        poll_budget();
        std::ranges::copy(catalog_.atoms.parts_of(catalog_.entry_of(part).sum), std::back_inserter(atoms));
    }
    return genus_search_.exponents_of(std::move(atoms));
}

// The misère value of a sum is the size of the one Nim heap beside which it is lost.
misere::Exponents MisereTheory::exponents_by_quotient(const Value& position) {
    holds_only_row_ = false;
    for (std::uint32_t heaps = 4;; heaps *= 2) {
        quotient_->include(catalog_.atoms.nim_heap(heaps - 1));
        cover(entries_of(position));
        const misere::Monoid& monoid = quotient_->monoid();
        const auto beside = [&](misere::Element element, std::uint32_t heap) {
            return monoid.times(element, quotient_->image_of(catalog_.atoms.nim_heap(heap)));
        };
        // The elements are in their cycle after as many steps as the quotient has elements.
        misere::Exponents exponents;
        for (misere::Element element = element_of(position);; element = beside(element, 2)) {
            poll_budget();
            std::uint32_t heap = 0;
            while (heap < heaps && !quotient_->is_losing(beside(element, heap))) ++heap;
            if (heap == heaps) break;
            exponents.push_back(heap);
            if (exponents.size() < monoid.order() + 2) continue;
            misere::shorten(exponents);
            return exponents;
        }
    }
}

std::vector<misere::Element> MisereTheory::cover_only_piles(const Game& game, std::int64_t last) {
    PileRow& row = row_of(game);
    if (!holds_only_row_ || rows_.size() > 1 || row.piles_in_quotient() > last + 1) restart_quotient();
    // If the work is stopped, the quotient may hold a part of what the next pile reaches.
    holds_only_row_ = false;
    row.stand_in(last, *quotient_);
    holds_only_row_ = true;
    reserve_memory(size_to_allocate(last + 1), sizeof(misere::Element));
    std::vector<misere::Element> elements;
    for (std::int64_t pile = 0; pile <= last; ++pile) {
        poll_budget();
        elements.push_back(quotient_->image_of(row.stand_in(pile, *quotient_)));
    }
    return elements;
}

PileRow& MisereTheory::row_of(const Game& game) {
    if (const auto known = rows_.find(&game); known != rows_.end()) return known->second;
    Shared& shared = parts_.shared;
    shared.machine.read_global(slot_of(game).global);
    const auto& read_cuts = shared.options.sources.cuts;
    std::shared_ptr<const Cuts> cuts = read_cuts ? read_cuts({shared.machine, shared.solver, game, false}) : nullptr;
    return rows_.try_emplace(&game, shared.machine, catalog_, Value::share(&game), std::move(cuts)).first->second;
}

PileRow* MisereTheory::row_for(const Value& part) {
    const Values coordinates = part.as<Position>().coordinates();
    if (parts_.shared.options.plain || coordinates.size() != 1 || !coordinates[0].is_int()) return nullptr;
    if (pile_of(part) < kLeastPileOfRow) return nullptr;
    PileRow& row = row_of(part.as<Position>().game());
    return row.cuts() != nullptr ? &row : nullptr;
}

const Value* MisereTheory::long_pile(Values parts, double size) {
    const Visit visit(*this);
    const auto found = std::ranges::find_if(parts, [&](const Value& part) {
        const PileRow* const row = row_for(part);
        return row != nullptr && row->cuts()->splits() && size_below(part.as<Position>().coordinates()) >= size;
    });
    return found != parts.end() ? &*found : nullptr;
}

misere::Element power_in(const misere::Monoid& monoid, misere::Element element, const Integer& exponent) {
    if (exponent <= 1) return exponent == 0 ? misere::kIdentity : element;
    std::vector<misere::Element> powers = {misere::kIdentity};
    for (;;) {
        const misere::Element next = monoid.times(powers.back(), element);
        const std::int64_t start = std::ranges::find(powers, next) - powers.begin(), count = std::ssize(powers);
        if (start < count) return powers[PileCycle{start, count - start}.fold(exponent)];
        powers.push_back(next);
    }
}

}  // namespace grundy::solve
