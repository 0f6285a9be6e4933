#include "runtime/tables/word_pool.h"

#include <algorithm>

namespace grundy {
namespace {

Word hash_of_run(std::span<const Word> run) {
    Word mixed = 0;
    for (const Word word : run) {
        const auto product = static_cast<__uint128_t>(mixed ^ word) * 0x9e3779b97f4a7c15;
        mixed = static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
    }
    return mixed;
}

}  // namespace

std::size_t WordPool::place_of(std::span<const Word> run) {
    // Unequal runs with the same hash take the following hashes.
    for (Word key = hash_of_run(run) | 1;; key += 2) {
        const Cell place = places_.get<1>(&key);
        if (place == kUnknownCell) {
            words_.push(run.size());
            words_.push(run.data(), run.size());
            places_.insert(&key, words_.size() - run.size());
            return words_.size() - run.size();
        }
        if (std::ranges::equal(at(place), run)) return place;
    }
}

}  // namespace grundy
