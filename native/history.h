// How cards have fared so far in this deal. The same finesse, duck or discard comes up in a great
// many positions, and what was right in one is usually right in the next.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// A card is known to the history in three ways, each a hash of 16 bits in this word:
//
// 0. This card, over that winner, with these four lengths in its suit.
// 1. Such a card, with these lengths in its suit and in trumps.
// 2. Such a card of its suit, when these hands have these voids.
using Keys = Word;

// A fact that is multiplied by one of these goes into that way's hash.
constexpr Word in_way[3] = {1, Word{1} << 16, Word{1} << 32};

// Each has arbitrary bits for every way, and so spreads a small number over all three.
constexpr Word leaders_mix = 0x49d6a2c513f7, turns_mix = 0x2b992ddfa232;

// Cards are alike if they are of one sort. Leads and follows number theirs from 0, and ruffs from
// `first_ruff_sort`.
constexpr Word discard_sort = 8, first_ruff_sort = 16, sorts = 32;

// Fibonacci hashing, to 16 bits.
inline Word short_hash(Word word) { return word * 0x9e3779b97f4a7c15 >> 48; }

// The part that holds for a whole trick, by suit.
TRICKWISE_INLINE void make_keys(const Position& position, Keys (&keys)[4]) {
    Word common = static_cast<Word>(position.leader) * leaders_mix;
    for (int suit = 0; suit < 4; ++suit) {
        const Word lengths = short_hash(position.lengths & 15 * each_suit << 4 * suit);
        keys[suit] =
            lengths * (in_way[0] + in_way[1]) + static_cast<Word>(suit) * sorts * in_way[2];
        common += 3 * lengths * in_way[1] & all_if(position.trumps & suit_cards(suit));
    }
    const Word halves = position.lengths | position.lengths >> 2;
    const Word not_void = (halves | halves >> 1) & 0x1111111111111111;
    common += short_hash(not_void) * in_way[2];
    for (Keys& of_suit : keys) of_suit += common;
}

template <int turn>
TRICKWISE_INLINE Keys keys_of_card(Keys of_suit, const Trick& trick, int card, Word sort) {
    const Word moment = turn ? turn * turns_mix + short_hash(trick.winner()) : 0;
    return of_suit + moment + static_cast<Word>(card) + sort * (in_way[1] + in_way[2]);
}

// A record for each key, from 0 if its cards always fail to 255 if they always succeed. Keys that
// happen to share a record affect only speed.
class History {
public:
    static constexpr std::size_t ways = 3, levels = 32;
    static constexpr int fewest_tricks = 6;  // with fewer left, it costs more than it saves

    void clear() { std::memset(records_, 127, sizeof records_); }

    std::size_t level(Keys keys, std::size_t way) const {
        return records_[place(keys, way)] / (256 / levels);
    }

    // A success at the first try says little, since no other card was tried.
    void succeeded(Keys keys, bool at_first_try) {
        for (std::size_t way = 0; way < ways; ++way) {
            std::uint8_t& record = records_[place(keys, way)];
            record = static_cast<std::uint8_t>(record + ((255 - record) >> (at_first_try ? 5 : 1)));
        }
    }

    // Where another card then succeeded.
    void failed(Keys keys) {
        for (std::size_t way = 0; way < ways; ++way) records_[place(keys, way)] /= 2;
    }

private:
    static std::uint16_t place(Keys keys, std::size_t way) {
        return static_cast<std::uint16_t>(keys >> 16 * way);
    }

    std::uint8_t records_[1 << 16];
};

}  // namespace trickwise::TRICKWISE_BUILD
