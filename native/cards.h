// Sets of cards.
//
// Any set is one word, with 16 bits for each suit and the two in the lowest of them. So within a
// suit, the holding with the higher top card is the larger number.
//
// As at the table, a card is promoted when a higher one is played. Between tricks the best card of
// each suit is called the ace, the next the king, and so on with no gaps.
#pragma once

#include "bits.h"

namespace trickwise::TRICKWISE_BUILD {

using Cards = Word;

constexpr int ace = 12;
constexpr Word each_suit = 0x0001000100010001;
constexpr Cards whole_pack = 0x1fff * each_suit, aces = each_suit << ace;

constexpr Cards suit_cards(int suit) { return Cards{0x1fff} << 16 * suit; }
constexpr int suit_of(int card) { return card >> 4; }

// The last of the `number` top cards of a suit, and so no card at all if the number is 0.
constexpr Cards last_of_top(int suit, int number) {
    return bit(16 * suit + ace + 1 - number) & whole_pack;
}

// How many ranks of a suit are above all of `cards`. That is 13 if they have none of it.
inline int ranks_above(Cards cards, int suit) {
    return ace + 1 - highest_index((cards >> 16 * suit & 0x1fff) << 1 | 1);
}

// In each suit, the lowest of `cards` and every rank above it.
inline Cards from_lowest_up(Cards cards) {
    const Cards guarded = cards | aces << 1;  // so that no suit borrows from the next
    return (guarded | ~(guarded - each_suit)) & whole_pack;
}

// The lowest of `cards` in each suit.
inline Cards lowest_of_each_suit(Cards cards) { return cards & ~(from_lowest_up(cards) << 1); }

// In each suit, the ranks that are above all of `cards`.
inline Cards above_all(Cards cards) {
    cards |= cards >> 1;
    cards = (cards | cards >> 2) & whole_pack;
    cards |= cards >> 4 & 0x01ff * each_suit;
    return whole_pack ^ (cards | (cards >> 8 & 0x1f * each_suit));
}

// The whole of every suit that has one of `cards`.
inline Cards suits_of(Cards cards) {
    const Word carries = (cards + whole_pack) & aces << 1;
    return carries - (carries >> (ace + 1));
}

// `one` within `suits`, and `other` elsewhere.
inline Cards either(Cards suits, Cards one, Cards other) { return other ^ ((one ^ other) & suits); }

// The whole suit of the lowest of `cards`.
inline Cards first_suit(Cards cards) { return suit_cards(suit_of(lowest_index(cards))); }

// A number for each suit, written as that many of its top cards. Of two such numbers `&` is then
// the lesser and `|` the greater, in all four suits at once, and `count` adds up the suits.
using Rounds = Cards;

// The rounds of two suits, from a nibble for each.
inline constexpr std::array<std::uint32_t, 256> rounds_of_nibbles = [] {
    std::array<std::uint32_t, 256> rounds{};
    for (unsigned pair = 0; pair < 256; ++pair)
        rounds[pair] = (0x1fffu ^ 0x1fffu >> pair % 16) | (0x1fffu ^ 0x1fffu >> pair / 16) << 16;
    return rounds;
}();

// From the low four nibbles.
inline Rounds rounds_of(Word nibbles) {
    return rounds_of_nibbles[nibbles & 255] | Word{rounds_of_nibbles[nibbles >> 8 & 255]} << 32;
}

// The cards of `hand` whose next lower card among `live` is in `hand` too. A carry runs up from
// each card, through the ranks that are gone, to the next live one.
inline Cards touching_lower(Cards hand, Cards live) {
    return ((hand << 1) + (whole_pack & ~live)) & hand;
}

// The ranks of its suit that are below each card. Bit 63 is no card, and has none.
inline constexpr std::array<Cards, 64> ranks_below = [] {
    std::array<Cards, 64> below{};
    for (int card = 0; card < 63; ++card)
        below[static_cast<std::size_t>(card)] = (bit(card) - 1) & suit_cards(suit_of(card));
    return below;
}();

inline Cards below(int card) { return ranks_below[static_cast<std::size_t>(card)]; }

// Closes the gaps that up to four played cards leave, and can open them again.
class Promotion {
public:
    TRICKWISE_INLINE explicit Promotion(Cards played) : played_(played) {
        for (Cards& lower : below_) {
            lower = below(lowest_index(played | bit(63)));
            played &= played - 1;
        }
    }

    // Adding a set of cards to itself moves it up a rank.
    TRICKWISE_INLINE Cards apply(Cards cards) const {
        cards &= ~played_;
        for (const Cards lower : below_) cards += cards & lower;
        return cards;
    }

    TRICKWISE_INLINE Cards undo(Cards cards) const {
        for (int index = 3; index >= 0; --index) cards -= cards >> 1 & below_[index];
        return cards;
    }

private:
    Cards played_;
    Cards below_[4];  // each played card, from the lowest up
};

}  // namespace trickwise::TRICKWISE_BUILD
