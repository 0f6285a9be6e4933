// Outcomes by a sieve from the P positions, in normal or misère play; grids/losing_sieve.h has the method.
//
// Conditions: the piles take every size from 0 up, and each move subtracts a vector that does not depend on the
// position and is legal whenever no pile goes negative. It pays when there are endlessly many such vectors, since P
// positions are then few.
#include <algorithm>
#include <array>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/shortcuts/grids/losing_sieve.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/translations.h"

namespace grundy {
namespace {

using grids::Grid;
using grids::volume_up_to;

/// The P positions of one kind of play, in a box that grows.
class Sieve {
public:
    Sieve(int axes, const std::vector<Translation>& moves, Play play)
        : moves_(moves), play_(play), sieve_(Grid(axes, {-1}), false) {}

    [[nodiscard]] const Grid& grid() const { return sieve_.grid(); }
    [[nodiscard]] const std::vector<std::int64_t>& losing() const { return sieve_.losing(); }

    std::optional<Outcome> outcome(const Point& point) {
        if (!grid().contains(point)) {
            if (!fits(point)) return std::nullopt;
            if (++questions_outside_ <= kFewQuestions && finds_winning_move(point)) return Outcome::N;
        }
        if (!reach(point)) return std::nullopt;
        if (outcomes_.empty() && ++questions_inside_ > grid().size() / kCellsPerQuestion) spell_out();
        return std::ranges::binary_search(losing(), grid().index_of(point)) ? Outcome::P : Outcome::N;
    }

    /// Decides all the positions up to this one. It returns false if they are too many, or if the rules fail for an
    /// amount among them, which a question may never reach.
    bool reach(const Point& point) {
        if (!grid().contains(point)) {
            const std::vector<Point> corners = grid().corners_for(point, cells_so_far_);
            const auto corner = std::ranges::find_if(corners, fits);
            if (has_failed_ || corner == corners.end()) return false;
            has_failed_ = !try_within({}, OnError::GiveUp, [&] { start_anew(Grid(grid().axes, *corner)); });
            if (has_failed_) return false;
        }
        sieve_.run_to(grid().index_of(point));
        return true;
    }

    [[nodiscard]] std::optional<AnswerView> view() const {
        if (outcomes_.empty()) return std::nullopt;
        return AnswerView{grid().view(outcomes_.data(), sizeof(Outcome), grid().size()), 0};
    }

private:
    static constexpr int kFewQuestions = 16;
    /// A question through the solver takes as long as writing this many cells.
    static constexpr std::int64_t kCellsPerQuestion = 256;

    static bool fits(const Point& corner) {
        constexpr double kAlwaysFits = 1 << 20;
        return volume_up_to(corner) <= kAlwaysFits || volume_up_to(corner) <= static_cast<double>(memory_left());
    }

    void start_anew(const Grid& larger) {
        grids::LosingSieve sieve(larger, play_ == Play::Misere);
        for (const Translation& move : moves_) {
            if (const std::optional<grids::Ray> ray = move.as_ray(); ray && sieve.add_ray(*ray)) continue;
            grids::MoveChain chain;
            move.for_each(larger.high, [&](const Point& vector) {
                if (chain.size() == chain.capacity()) reserve_memory(2 * chain.size(), sizeof(chain[0]));
                chain.push_back(larger.index_of(vector));
            });
            sieve.add_chain(std::move(chain));
        }
        sieve_ = std::move(sieve);
        outcomes_ = std::vector<Outcome>();
        questions_inside_ = 0;
        cells_so_far_ += larger.volume();
    }

    /// Most positions can move to a P position much smaller than themselves, so small boxes are tried first.
    bool finds_winning_move(const Point& point) {
        for (int shift = 12; shift >= 3; shift -= 3) {
            Point corner{};
            std::ranges::transform(point, corner.begin(), [&](std::int64_t size) { return size >> shift; });
            if (!reach(corner)) return false;
            const auto is_option = [&](std::int64_t index) { return can_move(point, grid().point_at(index)); };
            if (std::ranges::any_of(losing(), is_option)) return true;
        }
        return false;
    }

    [[nodiscard]] bool can_move(Point from, const Point& to) const {
        poll_budget();
        if (!grids::is_at_most(to, from)) return false;
        std::transform(from.begin(), from.end(), to.begin(), from.begin(), std::minus());
        return std::ranges::any_of(moves_, [&](const Translation& move) { return move.contains(from); });
    }

    void spell_out() {
        sieve_.run_to(grid().size() - 1);
        questions_inside_ = 0;
        if (static_cast<std::size_t>(grid().size()) > memory_left() / 4) return;
        outcomes_.assign(grid().size(), Outcome::N);
        for (const std::int64_t index : losing()) outcomes_[index] = Outcome::P;
    }

    const std::vector<Translation>& moves_;
    Play play_;
    grids::LosingSieve sieve_;       // Its first grid holds no point.
    std::vector<Outcome> outcomes_;  // It is written out only once questions have been many.
    double cells_so_far_ = 0;
    std::int64_t questions_inside_ = 0;
    std::int64_t questions_outside_ = 0;
    bool has_failed_ = false;
};

class SieveMethod final : public Method {
public:
    SieveMethod(const Game& game, int axes, std::vector<Translation> moves)
        : game_(game),
          moves_(std::move(moves)),
          normal_(axes, moves_, Play::Normal),
          misere_(axes, moves_, Play::Misere) {}

    [[nodiscard]] Evidence evidence() const override {
        return {"a sieve from the P positions",
                {"The same amounts may be taken from every position."},
                {"So each P position marks all those that can move to it as N, and the next one left unmarked is P."}};
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Point> point = grids::to_point(coordinates);
        return point ? sieve_for(play).outcome(*point) : std::nullopt;
    }

    std::optional<Options> losing_in_box(Values corner, Play play) override {
        Sieve& sieve = sieve_for(play);
        const std::optional<Point> last = grids::to_point(corner);
        if (!last || !sieve.reach(*last)) return std::nullopt;
        reserve_memory(sieve.losing().size(), sizeof(Position) + (corner.size() + 1) * sizeof(Value));
        Options positions;
        std::array<Value, kMaxDenseAxes> coordinates;
        for (const std::int64_t index : sieve.losing()) {
            const Point point = sieve.grid().point_at(index);
            if (point[0] > (*last)[0]) break;
            poll_budget();
            if (!grids::is_at_most(point, *last)) continue;
            std::transform(point.begin(), point.end(), coordinates.begin(), Value::small);
            positions.push_back(make_position(game_, {coordinates.data(), corner.size()}));
        }
        return positions;
    }

    [[nodiscard]] std::optional<AnswerView> outcome_view() const override { return normal_.view(); }

private:
    Sieve& sieve_for(Play play) { return play == Play::Normal ? normal_ : misere_; }

    const Game& game_;
    std::vector<Translation> moves_;
    Sieve normal_, misere_;
};

}  // namespace

std::unique_ptr<Method> recognise_sieve(const Rulebook& rules) {
    std::optional<std::vector<Translation>> moves = read_translations(rules);
    if (!moves || std::ranges::none_of(*moves, std::mem_fn(&Translation::is_endless))) return nullptr;
    return std::make_unique<SieveMethod>(rules.subject.game, rules.schema.axes.size(), *std::move(moves));
}

}  // namespace grundy
