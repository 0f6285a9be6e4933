// Beans: tokens that are held as counts, in ints, lists of ints or lists of such rows.
//
//     game Jars(xs) { for i in 0..<len(xs) { for j in i + 1..<len(xs) { take 1 from xs[i] then xs[j] += 2 } } }
//
// Conditions: no count is negative; each move lowers one count by 1, adds constants to others, and is legal just where
// that one count is at least 1; the rules raise no error. The theorem is that of token_game.h.
#include <algorithm>
#include <map>
#include <set>

#include "runtime/boards/reader/layout.h"
#include "runtime/schema/entail.h"
#include "runtime/schema/linear.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/tokens/token_method.h"
#include "runtime/value/collections/list.h"
#include "runtime/vm/rules.h"

namespace grundy::tokens {
namespace {

using schema::Shape;
using schema::Term;

bool is_count(const Value& value) { return value.is_int() && Integer(value) >= 0; }
bool are_counts(const Value& value) {
    return value.is<List>() && std::ranges::all_of(value.as<List>().items(), is_count);
}

/// Nothing unless the coordinate holds counts.
std::optional<Shape> shape_of_counts(const Value& coordinate) {
    if (is_count(coordinate)) return Shape();
    if (!coordinate.is<List>()) return std::nullopt;
    const Values items = coordinate.as<List>().items();
    if (are_counts(coordinate)) return Shape{Shape::Kind::List, static_cast<int>(items.size())};
    Shape rows{Shape::Kind::List, 0};
    for (const Value& row : items) {
        if (!are_counts(row)) return std::nullopt;
        rows.length += rows.row_lengths.emplace_back(row.as<List>().size);
    }
    return rows;
}

/// Calls `visit` on each count of a coordinate, in the order of the axes.
template <class Visit>
void for_each_count(const Value& counts, Visit& visit) {
    if (!counts.is<List>()) return visit(counts);
    for (const Value& item : counts.as<List>().items()) for_each_count(item, visit);
}

class BeanRules final : public TokenRules {
public:
    explicit BeanRules(std::vector<Shape> shapes) : shapes_(std::move(shapes)) {}

    [[nodiscard]] std::optional<Stocks> stocks_at(Values coordinates) const override {
        for (std::size_t i = 0; i < coordinates.size(); ++i) {
            if (!has_shape(coordinates[i], shapes_[i])) return std::nullopt;
        }
        Stocks stocks;
        int axis = 0;
        const auto add_stock = [&](const Value& count) {
            if (Integer(count) > 0) stocks.push_back({axis, Integer(count) % 2 == 1});
            ++axis;
        };
        for (std::size_t i = 0; i < coordinates.size(); ++i) {
            for_each_count(shapes_[i].kind == Shape::Kind::Fixed ? Value::small(0) : coordinates[i], add_stock);
        }
        return stocks;
    }

    [[nodiscard]] std::vector<Value> coordinates_after(Values coordinates, TokenMove move) const override {
        std::vector<Value> next(coordinates.begin(), coordinates.end());
        subtract_in_place(count_at(next, move.token), Value::small(1));
        for (const int axis : move.left) add_in_place(count_at(next, axis), Value::small(1));
        return next;
    }

private:
    static bool has_shape(const Value& coordinate, const Shape& shape) {
        if (shape.kind == Shape::Kind::Fixed) return equal(coordinate, shape.value);
        const bool is_flat_list = shape.kind == Shape::Kind::List && shape.row_lengths.empty();
        if (is_flat_list && coordinate.is<List>() && std::ssize(coordinate.as<List>().items()) != shape.length)
            return false;
        const std::optional<Shape> own = shape_of_counts(coordinate);
        return own && own->kind == shape.kind && own->length == shape.length && own->row_lengths == shape.row_lengths;
    }

    Value& count_at(std::vector<Value>& coordinates, int axis) const {
        std::size_t coordinate = 0, row = 0;
        while (axis >= shapes_[coordinate].length) axis -= shapes_[coordinate++].length;
        const Shape& shape = shapes_[coordinate];
        if (shape.kind == Shape::Kind::Int) return coordinates[coordinate];
        const std::span<Value> items = mutable_items(coordinates[coordinate]);
        if (shape.row_lengths.empty()) return items[axis];
        while (axis >= shape.row_lengths[row]) axis -= shape.row_lengths[row++];
        return mutable_items(items[row])[axis];
    }

    const std::vector<Shape> shapes_;
};

/// Whether a test of many counts, such as `sum(xs) != 0` or `any(xs)`, plainly holds wherever this one is at least 1.
bool follows_from_a_bean(const Term& condition, const Term& count) {
    using schema::Op;
    if (condition.op() == Op::Or) {
        return std::ranges::any_of(condition.operands(),
                                   [&](const Term& one) { return follows_from_a_bean(one, count); });
    }
    const auto is_at_least = [&](const Term& number, int least) {
        const schema::Linear form = schema::linear(number);
        const auto grows = [](const auto& summand) {
            return summand.unknown.op() == Op::Axis && summand.coefficient > 0;
        };
        return std::ranges::all_of(form.summands, grows) && form.constant + form.coefficient(count) >= least;
    };
    if (condition.op() == Op::LessEqual) return is_at_least(condition[1] - condition[0], 0);
    if (condition.op() != Op::Not || condition[0].op() != Op::Equal) return false;
    const Term &left = condition[0][0], &right = condition[0][1];
    return is_at_least(left - right, 1) || is_at_least(right - left, 1);
}

/// Checks the conditions on each move that is read.
class BeanMoves {
public:
    /// Nothing if it is not the move of a bean. What it gives is valid until the next call.
    std::optional<TokenMove> of(const schema::Schema& schema, const schema::MoveSchema& move) {
        constexpr int kMostNewBeans = 4096;
        if (move.kind != schema::MoveSchema::Kind::Step || move.gain) return std::nullopt;
        std::optional<int> token;
        left_.clear();
        for (const auto& [axis, value] : move.changes) {
            if (schema.shapes[schema.axes[axis].coordinate].kind == Shape::Kind::Fixed) return std::nullopt;
            const schema::Linear gain = schema::linear(value - Term::axis(axis));
            if (!gain.is_constant() || gain.constant < (token ? 0 : -1) || gain.constant > kMostNewBeans)
                return std::nullopt;
            if (gain.constant == -1) {
                token = axis;
            } else {
                left_.insert(left_.end(), gain.constant.as_small(), axis);
            }
        }
        if (!token || !needs_just_a_bean(schema, move.guard, *token)) return std::nullopt;
        return TokenMove{*token, left_};
    }

private:
    /// Many moves share their conditions, so each proof is kept.
    bool needs_just_a_bean(const schema::Schema& schema, schema::Terms guard, int axis) {
        std::erase_if(guard, [&](const Term& condition) {
            const auto known = always_holds_.find(condition);
            if (known != always_holds_.end()) return known->second;
            return always_holds_[condition] = schema::entails(schema, {}, condition);
        });
        std::pair claim(axis, std::move(guard));
        if (proved_.contains(claim)) return true;
        constexpr std::size_t kLongCondition = 12;
        const Term count = Term::axis(axis);
        schema::Terms rest = claim.second;
        std::erase_if(
            rest, [&](const Term& test) { return test.size() > kLongCondition && follows_from_a_bean(test, count); });
        if (!schema::are_equivalent(schema, rest, {at_least(count, 1)})) return false;
        proved_.insert(std::move(claim));
        return true;
    }

    std::vector<int> left_;
    std::map<Term, bool> always_holds_;
    std::set<std::pair<int, schema::Terms>> proved_;
};

class Beans final : public TokenMethod {
public:
    using TokenMethod::TokenMethod;

private:
    [[nodiscard]] Evidence description() const override {
        return {"a sum of tokens, held as counts",
                {"Each move takes one token from a count and adds fixed numbers to others, whatever else is there."}};
    }

    std::unique_ptr<TokenRules> read(Values coordinates) override {
        std::vector<Shape> shapes;
        int counts = 0, axes = 0;
        for (int i = 0; i < std::ssize(coordinates); ++i) {
            const bool is_fixed = !boards::is_ever_changed(subject.game, i);
            std::optional<Shape> shape =
                is_fixed ? Shape{Shape::Kind::Fixed, 1, coordinates[i]} : shape_of_counts(coordinates[i]);
            if (!shape || definition_of(subject.game).coordinates[i].kind == ir::Coordinate::Kind::Sorted)
                return nullptr;
            axes += shape->length;
            counts += is_fixed ? 0 : shape->length;
            shapes.push_back(*std::move(shape));
        }
        if (counts < 2) return nullptr;
        auto rules = std::make_unique<BeanRules>(shapes);
        std::vector<bool> has_bean(axes);
        for (const Stock& stock : rules->stocks_at(coordinates).value_or(Stocks())) has_bean[stock.kind] = true;
        Stakes::run([&](Stakes& stakes) { rules->game = read_game(shapes, has_bean, stakes); });
        return rules;
    }

    [[nodiscard]] std::optional<TokenGame> read_game(const std::vector<Shape>& shapes,
                                                     const std::vector<bool>& has_bean, Stakes& stakes) const {
        TokenGame game(has_bean.size());
        BeanMoves moves;
        const auto take_move = [&](const schema::Schema& schema, const schema::MoveSchema& offered) {
            const std::optional<TokenMove> move = moves.of(schema, offered);
            if (move) game.add(*move);
            return move && (!has_bean[move->token] || stakes.note_legal(*move));
        };
        const auto read =
            schema::read_schema(subject.machine, subject.game, {.shapes = shapes, .take_move = take_move});
        if (!read || !has_only_steps(*read)) return std::nullopt;
        game.solve();
        return game;
    }
};

}  // namespace

std::unique_ptr<Method> recognise_beans(const Subject& subject) {
    return has_only_moves(subject.game) ? std::make_unique<Beans>(subject) : nullptr;
}

}  // namespace grundy::tokens
