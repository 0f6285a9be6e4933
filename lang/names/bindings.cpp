#include "lang/names/bindings.h"

namespace grundy::names {

using syntax::Kind;
using syntax::Node;

void Bindings::add_statement(const Node& statement) {
    switch (statement.kind) {
        case Kind::Assignment:
            for (std::size_t at = 0; at + 1 < statement.size(); at += 2) {
                if (is_plain_assignment(statement[at + 1])) add_target(statement[at]);
            }
            break;
        case Kind::For: add_target(statement[0]); [[fallthrough]];
        case Kind::If:
        case Kind::While:
            for (const Node& part : statement.children) {
                if (part.is(Kind::Block)) add_statement(part);
            }
            break;
        case Kind::Block:
            for (const Node& inner : statement.children) add_statement(inner);
            break;
        case Kind::Function:
        case Kind::MemoFunction:
        case Kind::Game: nested.push_back(&statement.back()); [[fallthrough]];
        case Kind::Param:
        case Kind::Result: assigned.push_back(&statement[0]); break;
        case Kind::Global:
            for (const Node& name : statement.children) globals.push_back(&name);
            break;
        default: break;
    }
}

void Bindings::add_target(const Node& target) {
    if (target.is(Kind::Name)) assigned.push_back(&target);
    if (target.is(Kind::Group) || target.is(Kind::Tuple) || target.is(Kind::List) || target.is(Kind::Spread)) {
        for (const Node& part : target.children) add_target(part);
    }
}

}  // namespace grundy::names
