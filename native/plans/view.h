// What declarer can see. Declarer's side is North-South, and cards keep their own ranks.
#pragma once

#include "lists.h"

namespace trickwise::TRICKWISE_BUILD {

constexpr int north = 0, east = 1, south = 2, west = 3;

struct View {
    Cards ours[2];   // North's and South's
    Cards missing;   // that the defenders still hold
    Cards trumps;    // the whole suit, or none
    Cards voids[2];  // the whole suits that East and West have shown out of
    int leader;
    int needed;  // more tricks, for the contract
    int played = 0;
    int trick[4] = {};
    Cards begun = 0;  // the whole suit that declarer last led

    int turn() const { return (leader + played) & 3; }
    bool is_ours() const { return turn() % 2 == 0; }
    Cards led() const { return played ? suit_cards(suit_of(trick[0])) : 0; }

    // With the one in progress.
    int tricks_left() const { return count(ours[0]) + ((4 - leader) % 4 < played); }

    // How many cards West still has.
    int wests_cards() const { return tricks_left() - ((west + 4 - leader) % 4 < played); }

    Cards legal(Cards hand) const { return hand & led() ? hand & led() : hand; }

    bool beats(int card, int other) const {
        return suit_of(card) == suit_of(other) ? card > other : (trumps >> card & 1) != 0;
    }

    // The place in the trick of the card that is winning it.
    int winning() const {
        int best = 0;
        for (int place = 1; place < played; ++place)
            if (beats(trick[place], trick[best])) best = place;
        return best;
    }

    // The lowest of each sequence that may be played from the hand on turn.
    Cards choices(Cards hand) const {
        const Cards live = ours[0] | ours[1] | missing | (played ? bit(trick[winning()]) : 0);
        return distinct(legal(hand), live);
    }

    // Gives whether that completed a trick for declarer.
    bool play(int card) {
        const int seat = turn();
        (is_ours() ? ours[seat / 2] : missing) ^= bit(card);
        if (!is_ours() && !(led() >> card & 1)) voids[seat / 2] |= led();
        if (is_ours() && !played) begun = suit_cards(suit_of(card));
        trick[played++] = card;
        if (played < 4) return false;
        leader = (leader + winning()) & 3;
        played = 0;
        needed -= is_ours();
        return is_ours();
    }

    // Whether West could hold these of the missing cards.
    bool allows(Cards wests) const {
        return !(wests & voids[west / 2]) && !(missing & ~wests & voids[east / 2]);
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
