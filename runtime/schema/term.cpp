#include "runtime/schema/term.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/value/core/pool.h"

namespace grundy::schema {

struct Term::Node {
    Op op = Op::Constant;
    int index = 0;
    std::uint32_t used_ops = 1;  // A bit for each Op.
    std::size_t size = 1;
    Value value;
    Terms operands;
};

static_assert(static_cast<int>(Op::Constant) == 0 && static_cast<int>(Op::Or) < 32);

namespace {

/// Recognising a game makes and drops thousands of terms.
template <class T>
struct PoolAllocator {
    using value_type = T;

    PoolAllocator() = default;
    template <class Other>
    PoolAllocator(const PoolAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(pool::allocate(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) { pool::deallocate(block, count * sizeof(T)); }
    bool operator==(const PoolAllocator&) const = default;
};

}  // namespace

Term::Term(Value constant) {
    auto node = std::allocate_shared<Node>(PoolAllocator<Node>());
    node->value = std::move(constant);
    node_ = std::move(node);
}

Term::Term(Op op, int index, Terms operands) {
    constexpr std::size_t kLargestSize = std::size_t{1} << 40;  // Shared parts can make the count overflow.
    auto node = std::allocate_shared<Node>(PoolAllocator<Node>());
    node->op = op;
    node->index = index;
    node->used_ops = 1U << static_cast<int>(op);
    for (const Term& operand : operands) {
        node->used_ops |= operand.node_->used_ops;
        node->size = std::min(node->size + operand.size(), kLargestSize);
    }
    node->operands = std::move(operands);
    node_ = std::move(node);
}

Op Term::op() const { return node_->op; }
std::span<const Term> Term::operands() const { return node_->operands; }
const Value& Term::value() const { return node_->value; }
int Term::index() const { return node_->index; }
bool Term::uses(Op op) const { return (node_->used_ops >> static_cast<int>(op) & 1) != 0; }
std::size_t Term::size() const { return node_->size; }

bool Term::contains(const Term& part) const {
    if (!uses(part.op())) return false;
    const auto& inner = node_->operands;
    return *this == part || std::ranges::any_of(inner, [&](const Term& t) { return t.contains(part); });
}

std::strong_ordering operator<=>(const Term& a, const Term& b) {
    const Term::Node &left = *a.node_, &right = *b.node_;
    if (&left == &right) return std::strong_ordering::equal;
    if (left.op != right.op) return left.op <=> right.op;
    if (left.op != Op::Constant) {
        return left.index != right.index ? left.index <=> right.index : left.operands <=> right.operands;
    }
    if (left.value.bits() == right.value.bits()) return std::strong_ordering::equal;
    if (left.value.kind() != right.value.kind()) return left.value.kind() <=> right.value.kind();
    return compare(left.value, right.value) <=> 0;
}

Terms conjuncts(const Term& condition) {
    if (condition.op() == Op::And) return {condition.operands().begin(), condition.operands().end()};
    return condition.is_true() ? Terms{} : Terms{condition};
}

Terms joined(Terms first, const Terms& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

const Term* find_part(const Term& term, const std::function<bool(const Term&)>& wanted) {
    if (wanted(term)) return &term;
    for (const Term& operand : term.operands()) {
        if (const Term* found = find_part(operand, wanted)) return found;
    }
    return nullptr;
}

void for_each_part(const Term& term, const std::function<void(const Term&)>& visit) {
    std::unordered_set<const Term*> expanded;  // Copies of a term share its array of operands.
    std::vector<const Term*> pending = {&term};
    while (!pending.empty()) {
        const Term& part = *pending.back();
        pending.pop_back();
        if (!part.operands().empty() && !expanded.insert(part.operands().data()).second) continue;
        visit(part);
        for (const Term& operand : part.operands()) pending.push_back(&operand);
    }
}

std::size_t leaf_count(const Term& term, Op leaf) {
    int count = 0;
    for_each_part(term, [&](const Term& part) {
        if (part.op() == leaf) count = std::max(count, part.index() + 1);
    });
    return count;
}

Term substitute(const Term& term, const std::function<Term(const Term&)>& replace) {
    if (term.operands().empty()) return term.is_constant() ? term : replace(term);
    return with_operands(term, [&](const Term& operand) { return substitute(operand, replace); });
}

Term substitute(const Term& term, const Term& part, const Term& replacement) {
    if (!term.uses(part.op())) return term;
    if (term == part) return replacement;
    return with_operands(term, [&](const Term& operand) { return substitute(operand, part, replacement); });
}

}  // namespace grundy::schema
