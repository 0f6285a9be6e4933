#pragma once

// The PEGTL rules that build the tree and report errors. The grammar is written in terms of these.
//
// The grammar never backs out of a nested phrase: it looks ahead over a few tokens, commits, and from there on a
// mismatch is an error. So parsing is linear, and no node is built on a branch that is later abandoned.

#include <algorithm>
#include <string_view>
#include <tao/pegtl.hpp>

#include "lang/syntax/tree_builder.h"

namespace grundy::syntax::grammar {

namespace peg = tao::pegtl;
using peg::at, peg::not_at, peg::not_one, peg::one, peg::opt, peg::plus, peg::seq, peg::sor, peg::star;

using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*>;

// A string literal as a template argument.
template <std::size_t Size>
struct Literal {
    char characters[Size]{};

    constexpr Literal(const char (&text)[Size]) { std::copy_n(text, Size, characters); }
    constexpr std::string_view view() const { return {characters, Size - 1}; }
};

// The base of a rule that needs the builder. `Derived::run<Mode>` may leave the input anywhere when it fails.
template <typename Derived>
struct custom_rule {
    using rule_t = Derived;
    using subs_t = peg::empty_list;

    template <peg::apply_mode Mode, peg::rewind_mode Rewind, template <typename...> class, template <typename...> class>
    static bool match(Input& in, TreeBuilder& builder) {
        auto marker = in.mark<Rewind>();
        return marker(Derived::template run<Mode>(in, builder));
    }
};

template <peg::apply_mode Mode, typename... Rules>
bool matches(Input& in, TreeBuilder& builder) {
    return peg::match<seq<Rules...>, Mode, peg::rewind_mode::required, peg::nothing, peg::normal>(in, builder);
}

// False during look-ahead, which must leave the builder alone.
constexpr bool builds(peg::apply_mode mode) { return mode == peg::apply_mode::action; }

// Exactly these characters.
template <Literal Text>
struct text {
    using rule_t = text;
    using subs_t = peg::empty_list;

    static bool match(Input& in) {
        if (!std::string_view(in.current(), in.size()).starts_with(Text.view())) return false;
        in.bump(Text.view().size());
        return true;
    }
};

// Consumes nothing; succeeds if the builder says so.
template <bool (TreeBuilder::*Condition)() const>
struct when : custom_rule<when<Condition>> {
    template <peg::apply_mode>
    static bool run(Input&, TreeBuilder& builder) {
        return (builder.*Condition)();
    }
};

// Consumes nothing; tells the builder where the parser stands.
template <void (TreeBuilder::*Event)(const char*)>
struct notify : custom_rule<notify<Event>> {
    template <peg::apply_mode Mode>
    static bool run(Input& in, TreeBuilder& builder) {
        if constexpr (builds(Mode)) (builder.*Event)(in.current());
        return true;
    }
};

// A syntax error here.
template <Literal Expected>
struct missing : custom_rule<missing<Expected>> {
    template <peg::apply_mode>
    static bool run(Input& in, TreeBuilder& builder) {
        throw builder.mismatch(in.current(), Expected.view());
    }
};

template <Literal Expected, typename... Rules>
using expect = sor<seq<Rules...>, missing<Expected>>;

// Makes a node whose children are the nodes that `Rules` make.
template <Kind NodeKind, typename... Rules>
struct node : custom_rule<node<NodeKind, Rules...>> {
    template <peg::apply_mode Mode>
    static bool run(Input& in, TreeBuilder& builder) {
        const TreeBuilder::Mark mark = builder.mark(in.current());
        if (!matches<Mode, Rules...>(in, builder)) return false;
        if constexpr (builds(Mode)) builder.fold(NodeKind, mark);
        return true;
    }
};

// Matches `Head`. If `Tail` follows, makes one node of both.
template <Kind NodeKind, typename Head, typename... Tail>
struct extended : custom_rule<extended<NodeKind, Head, Tail...>> {
    template <peg::apply_mode Mode>
    static bool run(Input& in, TreeBuilder& builder) {
        const TreeBuilder::Mark mark = builder.mark(in.current());
        if (!matches<Mode, Head>(in, builder)) return false;
        if (matches<Mode, Tail...>(in, builder) && builds(Mode)) builder.fold(NodeKind, mark);
        return true;
    }
};

// Recursion that no bracket accounts for, as in `- - x` and `a => b => c`.
template <typename Rule>
using nested = seq<notify<&TreeBuilder::enter_operator>, Rule, notify<&TreeBuilder::leave_operator>>;

}  // namespace grundy::syntax::grammar
