// The transposition table: verdicts on positions at the start of a trick.
//
// Positions are filed by shape, which is the sixteen suit lengths. Under each shape is a list of
// patterns, and a pattern gives the owners of only the top cards that its verdict relied on. Cards
// are numbered among those that are live, so it does not matter which ones have been played.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// A position as the table compares it. The live cards take the low bits, one each, in order.
struct Layout {
    static constexpr int most_cards = 48;  // so a position at the first trick has no layout

    Word odd;   // the cards of turns 1 and 3, and above them one bit for the target
    Word late;  // the cards of turns 2 and 3

    explicit Layout(const Position& position)
        : odd(extract(position.hands[1] | position.hands[3], position.live) |
              bit(most_cards + position.target)),
          late(extract(position.hands[2] | position.hands[3], position.live)) {}
};

// A verdict, and the layouts that it holds for.
class Pattern {
public:
    Pattern() = default;

    Pattern(const Position& position, const Layout& layout, Verdict verdict) {
        const Word target = bit(Layout::most_cards + position.target);
        const Word undecided = (verdict.made ? 0 - 2 * target : target - 1) & targets;
        mask_ = extract(from_lowest_up(verdict.relied_on), position.live) | undecided;
        odd_ = layout.odd ^ target;
        late_ = layout.late | (verdict.made ? made : 0);
    }

    // The mask takes in the targets that the verdict does not decide, and `odd_` has none of them,
    // so one test covers the cards and the target.
    bool matches(const Layout& layout) const {
        return !(((odd_ ^ layout.odd) | (late_ ^ layout.late)) & mask_);
    }

    Verdict verdict(const Position& position) const {
        return {(late_ & made) != 0, deposit(mask_, position.live)};
    }

private:
    static constexpr Word targets = Word{0x3fff} << Layout::most_cards;
    static constexpr Word made = bit(63);

    Word mask_, odd_, late_;
};

class Table {
public:
    static constexpr int no_lead = -1;

    // What is known about one shape.
    struct Shelf {
        Word shape = 0;           // or 0 while the shelf is free
        std::uint32_t start = 0;  // of its patterns in the pool, with the most useful last
        std::uint16_t size = 0;
        std::uint8_t log_capacity = 0;
        std::int8_t lead = no_lead;  // that last succeeded
    };

    // The usual size allows 96 MB of patterns, and 48 MB of shelves while they are being doubled.
    // The system supplies the pool's pages only as they are first used.
    static constexpr std::uint32_t usual_size = 1 << 22;

    explicit Table(std::uint32_t pool_size = usual_size)
        : pool_(new Pattern[pool_size]), pool_size_(pool_size), longest_list_(pool_size / 1024) {
        clear();
    }

    void clear() {
        shelves_.assign(first_shelves, Shelf{});
        index_mask_ = first_shelves - 1;
        shapes_ = pool_used_ = 0;
    }

    // The shape's shelf, or an empty one. It is good until the next `store` or `clear`.
    TRICKWISE_INLINE Shelf& shelf(Word shape) {
        std::size_t index = static_cast<std::size_t>(shape * 0x9e3779b97f4a7c15 >> 40);
        for (;; ++index) {
            Shelf& found = shelves_[index & index_mask_];
            if (found.shape == shape || found.shape == 0) return found;
        }
    }

    // A pattern that matches, or null. It will be the first to be tried next time.
    TRICKWISE_INLINE const Pattern* match(const Shelf& shelf, const Layout& layout) {
        Pattern* const first = &pool_[shelf.start];
        Pattern* const end = first + shelf.size;
        for (Pattern* pattern = end; pattern != first;) {
            if (!(--pattern)->matches(layout)) continue;
            if (pattern + 1 == end) return pattern;
            std::swap(*pattern, end[-1]);
            return end - 1;
        }
        return nullptr;
    }

    void store(Word shape, const Pattern& pattern, int lead) {
        // Starting afresh is slow, but only a freak deal comes to it, and memory stays bounded.
        if (pool_used_ + longest_list_ >= pool_size_ || shapes_ + 1 == pool_size_ / 8) clear();
        if (4 * shapes_ > index_mask_) add_shelves();

        Shelf& target = shelf(shape);
        if (target.shape == 0) {
            target.shape = shape;
            ++shapes_;
            enlarge(target);
        }
        if (lead != no_lead) target.lead = static_cast<std::int8_t>(lead);

        if (target.size == longest_list_) {  // forget the less useful half
            target.size /= 2;
            std::copy_n(&pool_[target.start + target.size], target.size, &pool_[target.start]);
        }
        if (target.size == 1u << target.log_capacity) enlarge(target);
        pool_[target.start + target.size++] = pattern;
    }

private:
    static constexpr std::size_t first_shelves = 1 << 12;

    void enlarge(Shelf& shelf) {
        std::copy_n(&pool_[shelf.start], shelf.size, &pool_[pool_used_]);
        shelf.start = pool_used_;
        pool_used_ += 1u << ++shelf.log_capacity;
    }

    void add_shelves() {
        std::vector<Shelf> old(2 * shelves_.size());
        old.swap(shelves_);
        index_mask_ = shelves_.size() - 1;
        for (const Shelf& moved : old)
            if (moved.shape) shelf(moved.shape) = moved;
    }

    std::unique_ptr<Pattern[]> pool_;
    std::uint32_t pool_size_, longest_list_;
    std::vector<Shelf> shelves_;  // open addressing, about a quarter full at most
    std::size_t index_mask_;
    std::uint32_t shapes_, pool_used_;
};

}  // namespace trickwise::TRICKWISE_BUILD
