// The cards that are left, and the trick in progress.
//
// Any set of cards is one word, with 16 bits for each suit and the two in the lowest of them. So
// within a suit, the holding with the higher top card is the larger number.
#pragma once

#include "bits.h"
#include "solver.h"

namespace trickwise::TRICKWISE_BUILD {

using Cards = Word;

constexpr Cards whole_pack = 0x1fff1fff1fff1fff;

constexpr Cards suit_cards(int suit) { return Cards{0x1fff} << 16 * suit; }
constexpr int suit_of(int card) { return card >> 4; }

// These work on seats and on turns alike.
constexpr int left_of(int player) { return (player + 1) & 3; }
constexpr int partner_of(int player) { return player ^ 2; }
constexpr int right_of(int player) { return (player + 3) & 3; }

// In each suit, the lowest of `cards` and every rank above it.
inline Cards from_lowest_up(Cards cards) {
    const Cards guarded = cards | 0x2000200020002000;  // so that no suit borrows from the next
    return (guarded | ~(guarded - 0x0001000100010001)) & whole_pack;
}

// The lowest of `cards` in each suit.
inline Cards lowest_of_each_suit(Cards cards) { return cards & ~(from_lowest_up(cards) << 1); }

// The `number` highest cards of a holding that has at least so many.
inline Cards top_cards(Cards holding, int number) {
    return deposit(~Word{0} << (count(holding) - number), holding);
}

// The cards of `hand` whose next lower card among `live` is in `hand` too. A carry runs up from
// each card, through the ranks that are gone, to the next live one.
inline Cards touching_lower(Cards hand, Cards live) {
    return ((hand << 1) + (whole_pack & ~live)) & hand;
}

// The start of a trick, and the question being asked about it: can the side on lead take `target`
// tricks? Players are numbered by turn, from 0 for the leader to 3 for the last to play.
struct Position {
    Cards hands[4];
    Cards live;    // in any hand
    Cards trumps;  // that are live
    Word lengths;  // 16 bits for each turn, and in those a nibble for each suit
    int leader;    // the seat
    int tricks_left;
    int target;

    static Position opening(const Deal& deal, int strain, int leader) {
        Position position{};
        for (int turn = 0; turn < 4; ++turn)
            for (int suit = 0; suit < 4; ++suit) {
                const Cards holding = deal.holdings[(leader + turn) % 4][suit];
                position.hands[turn] |= holding << 16 * suit;
                position.live |= holding << 16 * suit;
                position.lengths += static_cast<Word>(count(holding)) << nibble(turn, suit);
            }
        position.trumps = strain == notrump ? 0 : position.live & suit_cards(strain);
        position.leader = leader;
        position.tricks_left = count(position.hands[0]);
        return position;
    }

    static constexpr int nibble(int turn, int suit) { return 16 * turn + 4 * suit; }

    int length(int turn, int suit) const {
        return static_cast<int>(lengths >> nibble(turn, suit) & 15);
    }

    // The tricks that the other side needs, to defeat the target.
    int setting_tricks() const { return tricks_left - target + 1; }
};

// The cards on the table. They stay in the position's hands until the trick is over.
struct Trick {
    Cards played = 0;
    Cards led = 0;              // the whole suit
    Cards winner = 0;           // the card that is winning so far
    Cards beaters = ~Cards{0};  // the cards that would take over from it
    Word shortening = 0;        // what the played cards take from `Position::lengths`
    int winning_turn = 0;

    template <int turn>
    TRICKWISE_INLINE Trick after(int card, Cards trumps) const {
        const Cards suit = suit_cards(suit_of(card));
        const bool takes_over = turn == 0 || beaters >> card & 1;
        const Cards higher = (suit & ~Cards{1} << card) | (trumps & ~suit);
        return {played | bit(card),
                turn == 0 ? suit : led,
                takes_over ? bit(card) : winner,
                takes_over ? higher : beaters,
                shortening + bit(Position::nibble(turn, suit_of(card))),
                takes_over ? turn : winning_turn};
    }
};

// The position after a complete trick, with the question put to the side that won it.
TRICKWISE_INLINE Position next_position(const Position& position, const Trick& trick) {
    const int winner = trick.winning_turn;
    Position next;
    for (int turn = 0; turn < 4; ++turn)
        next.hands[turn] = position.hands[(winner + turn) & 3] & ~trick.played;
    next.live = position.live & ~trick.played;
    next.trumps = position.trumps & ~trick.played;
    next.lengths = rotate_right(position.lengths - trick.shortening, 16 * winner);
    next.leader = (position.leader + winner) & 3;
    next.tricks_left = position.tricks_left - 1;
    next.target = (winner % 2 == 0 ? position.target : position.setting_tricks()) - 1;
    return next;
}

// The answer to a position's question. It holds for every position with the same suit lengths in
// which each suit has the same owners from its top down to the lowest card of `relied_on`.
struct Verdict {
    bool made;
    Cards relied_on;
};

}  // namespace trickwise::TRICKWISE_BUILD
