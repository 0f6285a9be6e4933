#include "runtime/shortcuts/registry.h"

#include <vector>

#include "runtime/schema/read.h"
#include "runtime/shortcuts/labels.h"
#include "runtime/shortcuts/one_pile/recognisers.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/verdicts.h"

namespace grundy {
namespace {

using Recogniser = std::unique_ptr<Method> (*)(const Rulebook&);

const std::vector<Recogniser> kRecognisers{one_pile::recognise_k_times, recognise_lasker, recognise_take_and_split,
                                           recognise_wythoff,           recognise_euclid, recognise_staircase,
                                           recognise_separate_piles,    recognise_sieve,  recognise_rays};

Methods recognise_all(const Rulebook& rules) {
    Methods methods = one_pile::recognise_one_pile(rules);
    for (const Recogniser recognise : kRecognisers) {
        if (auto method = recognise(rules)) methods.push_back(std::move(method));
    }
    if (auto method = recognise_plain_verdicts(rules, recognise_all))
        methods.insert(methods.begin(), std::move(method));
    return methods;
}

}  // namespace

Methods find_shortcuts(const Subject& subject) {
    Methods methods;
    const std::optional<schema::Schema> schema = schema::read_schema(subject.machine, subject.game);
    schema::speculate([&] {
        if (schema) methods = recognise_all({subject, *schema, schema::linear_moves(*schema)});
    });
    if (methods.empty()) methods.push_back(recognise_lists(subject));
    if (auto method = one_pile::recognise_pile_with_extras(subject, schema ? &*schema : nullptr)) {
        methods.push_back(std::move(method));
    }
    if (auto labels = recognise_labels(subject)) methods.push_back(std::move(labels));
    return methods;
}

}  // namespace grundy
