// Games on lists of piles. Their rules can only be read for given lengths, so that waits for a question, and the
// theorems that fit are kept for each combination of lengths.
#include <algorithm>
#include <map>

#include "base/allowance.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/delegate.h"

namespace grundy {
namespace {

class ListMethod final : public Delegate {
public:
    explicit ListMethod(const Subject& subject) : subject_(subject) {}

private:
    SharedMethods methods_for(Values coordinates) override {
        const auto is_list = [](const Value& coordinate) { return coordinate.kind() == Kind::List; };
        if (std::ranges::none_of(coordinates, is_list)) return nullptr;
        const std::optional<std::vector<schema::Shape>> shapes = schema::shapes_of(coordinates);
        if (!shapes) return nullptr;
        std::vector<int> lengths;
        for (const schema::Shape& shape : *shapes) {
            lengths.push_back(shape.kind == schema::Shape::Kind::List ? shape.length : -1);
        }
        auto known = methods_.find(lengths);
        if (known == methods_.end()) known = methods_.emplace(lengths, read(*shapes)).first;
        return known->second;
    }

    /// Long lists are read once for any index. Where that finds nothing, each element becomes an axis, which lets more
    /// theorems fit but takes time for each.
    [[nodiscard]] SharedMethods read(const std::vector<schema::Shape>& shapes) const {
        constexpr int kLongestShortList = 9;
        const auto methods = std::make_shared<Methods>();
        std::vector<schema::Shape> indexed = shapes;
        for (schema::Shape& shape : indexed) shape.is_indexed = shape.length > kLongestShortList;
        if (std::ranges::any_of(indexed, &schema::Shape::is_indexed)) {
            // This takes time in proportion to the position itself, and would start anew if its turn ended.
            const Attempt::Reprieve reprieve;
            *methods = read_and_recognise(subject_, indexed).methods;
        }
        if (methods->empty()) *methods = read_and_recognise(subject_, shapes).methods;
        return methods;
    }

    Subject subject_;
    std::map<std::vector<int>, SharedMethods> methods_;
};

}  // namespace

std::unique_ptr<Method> recognise_lists(const Subject& subject) { return std::make_unique<ListMethod>(subject); }

}  // namespace grundy
