#pragma once

// The values of finite games with two sides, in normal play.
//
// Each class of equal games has one simplest member, its canonical form, in which no option is dominated or reversible.
// A Store holds each such form once and gives it a number, so equality is a comparison of numbers, and the results of
// comparisons and sums can be remembered by them.
//
// Most values that turn up are a number plus a multiple of up plus a nimber. Such a *closed* form is held as those
// three numbers, of any size, and its options are worked out only if something asks for them.
//
// Functions recurse as deep as forms are nested. They check the stack and poll the budget, and leave the store whole
// when either throws.

#include <array>
#include <memory>
#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/value/forms/dyadic.h"
#include "runtime/value/forms/tables.h"
#include "runtime/value/games/player.h"

namespace grundy::forms {

class TotalOrder;

struct NumberUpStar {
    Dyadic number;
    Integer ups = 0;
    Integer nimber = 0;  // Never negative.

    bool operator==(const NumberUpStar&) const = default;
};

class Store : public std::enable_shared_from_this<Store> {
public:
    Store();
    ~Store();

    /// The value of the game with these options, which may come in any order and with repeats.
    Form make(Forms lefts, Forms rights);
    Form closed(const NumberUpStar& parts);
    Form number(Dyadic number) { return closed({std::move(number)}); }
    Form nimber(Integer size) { return closed({0, 0, std::move(size)}); }

    /// Null unless the form is closed.
    [[nodiscard]] const NumberUpStar* as_closed(Form g) const { return summary(g).is_closed ? node(g).parts : nullptr; }
    [[nodiscard]] bool is_number(Form g) const { return summary(g).is_number; }
    /// Of the canonical form, in no fixed order. They stay valid as the store grows.
    [[gnu::always_inline]] Forms options(Player player, Form g) {
        if (node(g).options == nullptr) spell_out(g);
        const Node& known = node(g);
        return player == Player::Left ? Forms(known.options, known.lefts)
                                      : Forms(known.options + known.lefts, known.rights);
    }
    /// The number that is reached if this player starts, and both stop at the first number.
    [[nodiscard]] const Dyadic& stop(Player player, Form g) const { return node(stop_form(player, g)).parts->number; }
    /// Whether its stops differ.
    [[nodiscard]] bool is_hot(Form g) const { return node(g).stops[0] != node(g).stops[1]; }
    /// A size from which on all nimbers compare alike with the form, whatever number and ups are added to them.
    [[nodiscard]] Integer remote_nimber(Form g) const;

    [[gnu::always_inline]] bool is_at_most(Form g, Form h) {
        if (g == h) return true;
        const Summary &a = summary(g), &b = summary(h);
        if (a.left_stop > b.left_stop || a.right_stop > b.right_stop) return false;
        return a.left_stop < b.right_stop || is_at_most_by_options(g, h);
    }
    /// Whether g <= h, as this player sees it.
    [[gnu::always_inline]] bool is_no_better(Player player, Form g, Form h) {
        return player == Player::Left ? is_at_most(g, h) : is_at_most(h, g);
    }
    bool wins_moving_first(Player player, Form g) { return !is_no_better(player, g, Form::Zero); }
    /// Negative, zero or positive, by a total order that extends is_at_most(): see total_order.h.
    int compare(Form g, Form h);
    /// A strict order by shape alone, which is quick, and the same in every run.
    [[nodiscard]] bool is_written_before(Form g, Form h) const;

    Form negate(Form g) {
        return g == Form::Zero || summary(g).negative != Form::Zero ? summary(g).negative : negate_afresh(g);
    }
    Form add(Form g, Form h);
    /// Has the processor fetch what add() will look up.
    void expect_sum(Form g, Form h) const { sums_.prefetch(key_of_pair(std::min(g, h), std::max(g, h))); }
    Form subtract(Form g, Form h) { return add(g, negate(h)); }
    Form times(const Integer& count, Form g);
    /// g : h, in which a move in g ends h. It depends on the shape of g, for which the canonical form is taken.
    Form ordinal_sum(Form g, Form h);

    /// Protects the form, and all that are older, from forget_unused().
    void keep(Form g) { kept_ = std::max(kept_, static_cast<std::size_t>(g) + 1); }
    [[nodiscard]] bool has_kept_any() const { return kept_ > static_cast<std::size_t>(kDraft) + 1; }
    /// Frees memory. All other forms, and all lists of options, cease to be valid.
    void forget_unused();

private:
    /// The game that make() is simplifying has this number meanwhile, so that it can be compared like any other.
    static constexpr Form kDraft{1};
    /// Numbers from here up stand for drafts in the cache of comparisons.
    static constexpr std::uint32_t kMostForms = std::uint32_t{1} << 30;
    static constexpr std::uint32_t kTooRemote = UINT32_MAX;

    /// What most comparisons and negations need. It lies apart from the node, so that more fit in the processor's
    /// cache.
    struct Summary {
        float left_stop = 0, right_stop = 0;  // Rounded.
        Form negative = Form::Zero;           // Zero until it is known.
        bool is_closed = false, is_number = false;
    };
    struct Node {
        const Form* options = nullptr;  // Left's, then Right's. Null until a closed form is spelled out.
        std::uint32_t lefts = 0, rights = 0;
        const NumberUpStar* parts = nullptr;
        std::uint64_t fingerprint = 0;  // A hash of its shape, which does not depend on the numbers of its options.
        std::array<Form, 2> stops{};    // The left, then the right.
        std::uint32_t remote = kTooRemote;
    };
    struct PartsHash {
        std::size_t operator()(const NumberUpStar& parts) const;
    };
    /// The options of a game that is being built.
    struct Sides {
        std::vector<Form>& of(Player player) { return player == Player::Left ? lefts : rights; }

        std::vector<Form> lefts, rights;
    };
    using Arena = std::pmr::monotonic_buffer_resource;

    [[nodiscard]] Node& node(Form g) const { return nodes_[static_cast<std::size_t>(g)]; }
    [[nodiscard]] Summary& summary(Form g) const { return summaries_[static_cast<std::size_t>(g)]; }
    /// Requires a node that is not closed.
    [[nodiscard]] Summary summary_of(const Node& made) const {
        return {summary(made.stops[0]).left_stop, summary(made.stops[1]).left_stop};
    }
    [[nodiscard]] Form stop_form(Player player, Form g) const { return node(g).stops[player == Player::Left ? 0 : 1]; }

    // store.cpp
    Form next_form();
    void spell_out(Form g);
    Sides options_of_closed(const NumberUpStar& parts);
    Node node_with(const Sides& sides);
    std::optional<Form> stop_after(Player player, Forms options);
    /// Sorts the options. Where it finds nothing, `key` is the one to file the form under.
    std::optional<Form> look_up(Sides& sides, std::uint64_t& key) const;
    /// Requires the options of a canonical form that is not closed.
    Form intern(Sides& sides);

    // partial_order.cpp
    bool is_at_most_by_options(Form g, Form h);
    Form with_nimber_as_small_as_matters(Form g, Form rival);

    // canonical.cpp
    void keep_undominated(Player player, Forms options, std::vector<Form>& best);
    void add_unless_dominated(Player player, Form option, std::vector<Form>& best);
    std::optional<Form> as_number(Sides& sides);
    std::optional<Form> as_infinitesimal_plus_number(Sides& sides);
    void open_draft();
    bool bypass_reversible(Player player, std::vector<Form>& best);

    // arithmetic.cpp
    Form negate_afresh(Form g);
    Form add_by_options(Form g, Form h);
    bool has_better_moves(Player player, Form g, Form small);

    Buffer<Node> nodes_;
    Buffer<Summary> summaries_;
    std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();  // Holds the lists of options.
    std::unordered_map<NumberUpStar, Form, PartsHash> closed_forms_;
    FormTable by_fingerprint_, sums_, ordinal_sums_;
    AnswerCache comparisons_;
    std::unique_ptr<TotalOrder> total_order_;
    std::size_t kept_ = 0;
    bool is_weighing_moves_ = false;  // Inside has_better_moves(), whose own sums must not call it again.

    // Only make() uses these, and it never runs inside itself.
    Sides best_;
    std::vector<Form> draft_options_, waiting_;
    std::uint32_t draft_number_ = kMostForms;
};

}  // namespace grundy::forms
