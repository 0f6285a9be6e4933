#include "runtime/tables/word_pool.h"

#include <algorithm>

namespace grundy {

std::size_t WordPool::place_of(std::span<const Word> run) {
    // Unequal runs with the same hash take the following hashes.
    for (Word key = hash_words(run.data(), run.size()) | 1;; key += 2) {
        const Cell place = places_.get(&key);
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
