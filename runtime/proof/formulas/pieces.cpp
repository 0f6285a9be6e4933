#include "runtime/proof/formulas/pieces.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace grundy::proof {
namespace {

constexpr std::size_t kMostPieces = 10;
constexpr std::size_t kMostRowsJudged = 256;
constexpr std::int64_t kLargestOffset = 32;

struct Ratio {
    std::int64_t factor, divisor;
};
constexpr Ratio kRatios[] = {{1, 2}, {1, 3}, {1, 4}, {3, 2}, {2, 3}};

/// Finds the piece that is right at the most rows, for its cost.
class PieceSearch {
public:
    PieceSearch(const Examples& examples, const Rows& rows) {
        for (std::size_t i = 0; i < rows.size(); i += rows.size() / kMostRowsJudged + 1) rows_.push_back(rows[i]);
        for (const std::uint32_t row : rows_) labels_.push_back(examples.labels[row]);
        consider(
            1, [&](std::size_t i, auto vote) { vote(labels_[i]); }, [](std::int64_t label) { return Term(label); });
    }

    void try_feature(const AtomSpace& space, std::size_t index) {
        const Feature& feature = space.feature(index);
        if (feature.left.is_condition()) return;
        for (const std::int64_t sign : {1, -1}) {
            Numbers values;
            for (const std::uint32_t row : rows_) values.push_back(sign * space.value(index, row));
            const Term number = sign > 0 ? feature.left - feature.right : feature.right - feature.left;
            try_multiples(number, values, feature.cost);
            if (feature.has_residues) try_divisions(number, values, feature.cost, space.moduli());
        }
    }

    Fit best;

private:
    void try_multiples(const Term& number, const Numbers& values, double cost) {
        for (const std::int64_t factor : {1, 2, 3}) {
            consider(
                cost + number_cost(factor - 1),
                [&](std::size_t i, auto vote) { vote(labels_[i] - factor * values[i]); },
                [&](std::int64_t offset) { return plus(factor * number, offset); });
        }
    }

    void try_divisions(const Term& number, const Numbers& values, double cost, const Numbers& moduli) {
        for (const std::int64_t modulus : moduli) {
            const auto vote_for_residue = [&](std::size_t i, auto vote) {
                if (labels_[i] < modulus) vote(floor_mod(labels_[i] - values[i] + 1, modulus) - 1);
            };
            consider(cost + number_cost(modulus), vote_for_residue,
                     [&](std::int64_t offset) { return plus(number, offset) % modulus; });
        }
        for (const Ratio& ratio : kRatios) {
            const std::int64_t factor = ratio.factor, divisor = ratio.divisor;
            const auto vote_for_quotient = [&](std::size_t i, auto vote) {
                for (std::int64_t rest = 0; rest < divisor; ++rest)
                    vote(labels_[i] * divisor + rest - factor * values[i]);
            };
            consider(cost + number_cost(factor - 1) + number_cost(divisor), vote_for_quotient,
                     [&](std::int64_t offset) { return plus(factor * number, offset) / divisor; });
        }
    }

    /// Each row votes for the offsets that make a form right there, and `build` makes the piece for the winner.
    template <class Vote, class Build>
    void consider(double cost, Vote vote_at, Build build) {
        std::array<int, 2 * kLargestOffset + 1> votes{};
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            vote_at(i, [&](std::int64_t offset) {
                if (offset >= -kLargestOffset && offset <= kLargestOffset) ++votes[offset + kLargestOffset];
            });
        }
        for (std::int64_t offset = -kLargestOffset; offset <= kLargestOffset; ++offset) {
            const int count = votes[offset + kLargestOffset];
            if (count == 0) continue;
            const double whole_cost = cost + number_cost(offset);
            const double worth = count / (whole_cost + 24);
            if (worth <= best_worth_) continue;
            best_worth_ = worth;
            best = {build(offset), whole_cost};
        }
    }

    Rows rows_;
    Numbers labels_;
    double best_worth_ = 0;
};

struct Piece {
    Fit fit;
    std::vector<bool> is_right;
};

Rows all_rows(const Examples& examples) {
    Rows rows(examples.labels.size());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Few pieces, of which one is right at each row; none if that takes too many.
std::vector<Piece> covering_pieces(const AtomSpace& space, const Examples& examples, bool only_constants) {
    std::vector<Piece> pieces;
    for (Rows left = all_rows(examples); !left.empty();) {
        if (pieces.size() == kMostPieces) return {};
        PieceSearch search(examples, left);
        for (std::size_t i = 0; !only_constants && i < space.feature_count(); ++i) search.try_feature(space, i);
        Piece piece{search.best, std::vector(examples.labels.size(), true)};
        for (const std::size_t row : examples.mistakes(piece.fit.formula)) piece.is_right[row] = false;
        std::erase_if(left, [&](std::uint32_t row) { return piece.is_right[row]; });
        pieces.push_back(std::move(piece));
    }
    return pieces;
}

/// Takes the rarest piece first. Its condition must hold where no other piece is right, and fail where it is wrong.
std::optional<Fit> join_pieces(const AtomSpace& space, const Examples& examples, std::vector<Piece> pieces,
                               const Rows& rows, double most_cost, ClauseMemory& memory) {
    if (pieces.empty()) return std::nullopt;
    const Piece piece = std::move(pieces.back());
    pieces.pop_back();
    if (pieces.empty()) return piece.fit.cost < most_cost ? std::optional(piece.fit) : std::nullopt;
    Sides sides;
    for (const std::uint32_t row : rows) {
        const auto is_right = [&](const Piece& other) { return other.is_right[row]; };
        if (!is_right(piece)) sides.unwanted.push_back(row);
        if (std::none_of(pieces.begin(), pieces.end(), is_right)) sides.wanted.push_back(row);
    }
    if (sides.wanted.empty()) return join_pieces(space, examples, std::move(pieces), rows, most_cost, memory);
    const std::optional<Fit> condition = fit_condition(space, sides, most_cost - piece.fit.cost, memory);
    if (!condition) return std::nullopt;
    const Numbers is_taken = examples.points.evaluate(condition->formula);
    Rows left = rows;
    std::erase_if(left, [&](std::uint32_t row) { return is_taken[row] != 0; });
    const double cost = piece.fit.cost + condition->cost;
    const std::optional<Fit> rest = join_pieces(space, examples, std::move(pieces), left, most_cost - cost, memory);
    if (!rest) return std::nullopt;
    return Fit{if_else(condition->formula, piece.fit.formula, rest->formula), cost + rest->cost};
}

}  // namespace

std::optional<Fit> fit_examples(const Vocabulary& vocabulary, const Examples& examples, bool are_numbers,
                                double most_cost, ClauseMemory& memory) {
    const AtomSpace space(vocabulary, examples.points);
    if (!are_numbers) return fit_condition(space, sides_of(examples.labels), most_cost, memory);
    std::optional<Fit> best;
    for (const bool only_constants : {false, true}) {
        const std::optional<Fit> fit = join_pieces(space, examples, covering_pieces(space, examples, only_constants),
                                                   all_rows(examples), best ? best->cost : most_cost, memory);
        if (fit) best = fit;
    }
    return best;
}

}  // namespace grundy::proof
