// The cards that are left, and the trick in progress.
#pragma once

#include "cards.h"
#include "solver.h"

namespace trickwise::TRICKWISE_BUILD {

// These work on seats and on turns alike.
constexpr int left_of(int player) { return (player + 1) & 3; }
constexpr int partner_of(int player) { return player ^ 2; }
constexpr int right_of(int player) { return (player + 3) & 3; }

// A deal's card, given as 13 * suit + rank, once it is promoted past the cards that the deal lacks.
inline int promoted(const Deal& deal, int card) {
    const int suit = card / 13, rank = card % 13;
    Word live = 0;
    for (const auto& hand : deal.holdings) live |= hand[suit];
    return 16 * suit + ace - count(live >> (rank + 1));
}

using Lengths = std::array<Rounds, 4>;

// The start of a trick, and the question being asked about it: can the side on lead take `target`
// tricks? Players are numbered by turn, from 0 for the leader to 3 for the last to play.
struct Position {
    Cards odd;     // held at turn 1 or 3
    Cards late;    // held at turn 2 or 3
    Cards live;    // in any hand
    Cards trumps;  // that are live
    Word lengths;  // 16 bits for each turn, and in those a nibble for each suit
    int leader;    // the seat
    int tricks_left;
    int target;

    static Position opening(const Deal& deal, int strain, int leader) {
        Position position{};
        for (int turn = 0; turn < 4; ++turn)
            for (int suit = 0; suit < 4; ++suit)
                for (Word rest = deal.holdings[(leader + turn) % 4][suit]; rest; rest &= rest - 1) {
                    const Cards card = bit(promoted(deal, 13 * suit + lowest_index(rest)));
                    position.odd |= turn & 1 ? card : 0;
                    position.late |= turn & 2 ? card : 0;
                    position.live |= card;
                    position.lengths += bit(nibble(turn, suit));
                }
        position.trumps = strain == notrump ? 0 : position.live & suit_cards(strain);
        position.leader = leader;
        position.tricks_left = count(position.hand(0));
        return position;
    }

    Cards hand(int turn) const { return (turn & 1 ? odd : live ^ odd) & (turn & 2 ? late : ~late); }

    int turn_of(Cards card) const { return ((odd & card) != 0) + 2 * ((late & card) != 0); }

    static constexpr int nibble(int turn, int suit) { return 16 * turn + 4 * suit; }

    int length(int turn, int suit) const {
        return static_cast<int>(lengths >> nibble(turn, suit) & 15);
    }

    // The same, by turn and for all four suits at once.
    Lengths rounds() const {
        return {rounds_of(lengths), rounds_of(lengths >> 16), rounds_of(lengths >> 32),
                rounds_of(lengths >> 48)};
    }

    // The discards that a player has put off, and so still holds.
    int owed(int turn) const { return count(hand(turn)) - tricks_left; }

    // The tricks that the other side needs, to defeat the target.
    int setting_tricks() const { return tricks_left - target + 1; }

    // For each suit, a number that says who holds its top cards. One that is gone is the leader's.
    template <int number>
    Word top_owners() const {
        constexpr int shift = ace + 1 - number;
        constexpr Cards top = (bit(number) - 1) * each_suit << shift;
        return (odd & top) >> shift | (late & top) >> (shift - number);
    }
};

// The ranks that a card does not beat: as a plain card, and as a trump.
inline constexpr auto unbeaten = [] {
    std::array<std::array<Cards, 64>, 2> ranks{};
    for (int card = 0; card < 63; ++card) {
        const auto index = static_cast<std::size_t>(card);
        ranks[0][index] = ~(ranks_below[index] | bit(card));
        ranks[1][index] = ranks[0][index] & suit_cards(suit_of(card)) << 1;
    }
    return ranks;
}();

// The cards on the table. They stay in the position's hands until the trick is over.
struct Trick {
    Cards played = 0;
    Cards led = 0;        // the whole suit
    Cards beaters = 0;    // the ranks that would take over the trick, and one above each such ace
    Word shortening = 0;  // what the played cards take from `Position::lengths`

    // The card that is winning so far.
    Cards winner() const { return played & beaters >> 1 & ~beaters; }

    TRICKWISE_INLINE Trick after(int turn, int card, Cards trumps) const {
        Trick next = after_throwing(turn, card);
        if (turn == 0) {
            next.led = suit_cards(suit_of(card));
            next.beaters = (next.led | trumps) << 1 | trumps;
        }
        next.beaters &= unbeaten[(trumps >> card & 1) != 0][static_cast<std::size_t>(card)];
        return next;
    }

    // With a card that leaves its hand, but cannot win.
    TRICKWISE_INLINE Trick after_throwing(int turn, int card) const {
        Trick next = *this;
        next.played |= bit(card);
        next.shortening += bit(Position::nibble(turn, suit_of(card)));
        return next;
    }
};

// The position after a complete trick, with the question put to the side that won it.
TRICKWISE_INLINE Position next_position(const Position& position, const Trick& trick, int winner,
                                        const Promotion& promotion) {
    // The turns start again from the winner. That is a subtraction, done for every card at once.
    const Cards ones = position.live & all_if(winner & 1),
                twos = position.live & all_if(winner & 2);
    const Cards odd = position.odd ^ ones, live = promotion.apply(position.live);
    return {promotion.apply(odd),
            promotion.apply(position.late ^ twos ^ (odd & ones)),
            live,
            live & position.trumps,
            rotate_right(position.lengths - trick.shortening, 16 * winner),
            (position.leader + winner) & 3,
            position.tricks_left - 1,
            (winner & 1 ? position.setting_tricks() : position.target) - 1};
}

// The answer to a position's question. It holds for every position with the same suit lengths in
// which each suit has the same owners from its top down to the lowest card of `relied_on`.
struct Verdict {
    // No card. A failure "relies" on it if the side that failed left some cards untried.
    static constexpr Cards unproven = bit(63);

    bool made;
    Cards relied_on;

    bool is_proven() const { return !(relied_on & unproven); }
};

}  // namespace trickwise::TRICKWISE_BUILD
