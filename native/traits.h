// What move ordering knows about a card: a few small facts, each of which picks a row of weights.
//
// The facts are added to a `Sum`, which is the network's hidden layer in the engine and a list of
// row numbers when fitting. Facts about the position are added once, those about a suit once for
// each suit, and only the rest for each card. After any change here, refit the weights.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

// Each kind of fact owns a run of rows.
namespace rows {

// How many values the common facts take.
constexpr unsigned roles = 3, followers = 3, goals = 25, owners = 64, lengths = 36;
constexpr unsigned suit = owners + 2 * lengths;

constexpr unsigned lead_goal = 0;
constexpr unsigned lead_others = lead_goal + 2 * goals;
constexpr unsigned lead_suit = lead_others + roles * suit;
constexpr unsigned lead_ruffs = lead_suit + roles * suit;
constexpr unsigned lead_card = lead_ruffs + 27;
constexpr unsigned lead_rank = lead_card + roles * 32;
constexpr unsigned lead_hints = lead_rank + roles * 10;

constexpr unsigned follow_goal = lead_hints + roles * 9;
constexpr unsigned follow_trick = follow_goal + followers * goals;
constexpr unsigned follow_suit = follow_trick + followers * roles * 9;
constexpr unsigned follow_card = follow_suit + followers * suit;
constexpr unsigned follow_rank = follow_card + followers * 32;

constexpr unsigned void_goal = follow_rank + followers * 10;
constexpr unsigned void_trick = void_goal + followers * goals;
constexpr unsigned void_suit = void_trick + followers * roles * 9;
constexpr unsigned void_ruff = void_suit + followers * roles * suit;
constexpr unsigned void_hint = void_ruff + followers * 16;

constexpr unsigned total = void_hint + 2;

}  // namespace rows

// The facts that hold for a whole trick, worked out once for all four players.
struct Outline {
    enum Role : unsigned { no_trumps_in_play, side_suit, trump_suit };

    struct Suit {
        unsigned role;
        unsigned owners;      // of the top three cards: which are at odd turns, and which at late
        unsigned lengths[2];  // of each side's two hands, up to five
    };

    const Position& position;
    unsigned goal;  // how many tricks each side still needs, up to five
    Suit suits[4];

    TRICKWISE_INLINE explicit Outline(const Position& start) : position(start) {
        goal = static_cast<unsigned>(5 * std::min(position.target - 1, 4) +
                                     std::min(position.setting_tricks() - 1, 4));

        // All sixteen lengths at once: cut off at five, then paired with partner's in a byte.
        constexpr Word ones = 0x1111111111111111, low_nibbles = 0x0f0f0f0f;
        const Word over_five = ((position.lengths + 2 * ones) >> 3 & ones) * 15;
        const Word lengths = (position.lengths & ~over_five) | (5 * ones & over_five);
        auto paired = [](Word nibbles) {
            return 6 * (nibbles & low_nibbles) + (nibbles >> 32 & low_nibbles);
        };
        const Word pairs[2] = {paired(lengths), paired(lengths >> 4)};
        const Word owners = position.top_owners<3>();

        for (int suit = 0; suit < 4; ++suit) {
            const Word pair = pairs[suit % 2] >> 8 * (suit / 2);
            suits[suit] = {
                0u + (position.trumps != 0) + ((position.trumps & suit_cards(suit)) != 0),
                static_cast<unsigned>(owners >> 16 * suit & 63),
                {static_cast<unsigned>(pair & 255), static_cast<unsigned>(pair >> 16 & 255)}};
        }
    }
};

// Cards that succeeded in similar positions, or -1.
struct Hints {
    int same_shape = -1;  // with the same suit lengths
    int same_turn = -1;   // at the same point of the play, from the same seat
};

// The traits of the cards that the player at `turn` can choose from.
template <int turn>
class Traits {
public:
    TRICKWISE_INLINE Traits(const Outline& outline, const Trick& trick, Hints hints)
        : outline_(outline), position_(outline.position), trick_(trick), hints_(hints) {}

    // Calls `visit(card, sum)` for each of `cards`.
    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe(Cards cards, Visit&& visit) const {
        if constexpr (turn == 0)
            describe_leads<Sum>(cards, visit);
        else if (cards & trick_.led)
            describe_follows<Sum>(cards, visit);
        else
            describe_ruffs_and_discards<Sum>(cards, visit);
    }

private:
    static constexpr unsigned follower = turn ? turn - 1 : 0;

    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe_leads(Cards cards, Visit& visit) const {
        const Cards trumps = position_.trumps;
        Sum common;
        common.add(rows::lead_goal + (trumps != 0) * rows::goals + outline_.goal);
        for (int suit = 0; suit < 4; ++suit)
            add_suit(common, rows::lead_others + outline_.suits[suit].role * rows::suit, suit);
        Sum in_suits[4];
        for (int suit = 0; suit < 4; ++suit) {
            const unsigned role = outline_.suits[suit].role;
            Sum& sum = in_suits[suit] = common;
            add_suit(sum, rows::lead_suit + role * rows::suit, suit);
            if (role == Outline::side_suit)
                sum.add(rows::lead_ruffs + 9 * ruff(1, suit) + 3 * ruff(2, suit) + ruff(3, suit));
        }
        const Cards lowest_cards = lowest_of_each_suit(cards),
                    highest_cards = cards & above_all(cards >> 1 & whole_pack);
        for (Cards rest = cards; rest; rest &= rest - 1) {
            const int card = lowest_index(rest), suit = suit_of(card);
            const Cards all = suit_cards(suit);
            const unsigned role = outline_.suits[suit].role;
            Sum sum = in_suits[suit];
            sum.add(rows::lead_card + 32 * role + standing(card, all) +
                    8 * holds(lowest_cards, card) + 16 * holds(highest_cards, card));
            sum.add(rows::lead_rank + 10 * role + rank(card, all));
            sum.add(rows::lead_hints + 9 * role + 3 * likeness(card, hints_.same_shape) +
                    likeness(card, hints_.same_turn));
            visit(card, sum);
        }
    }

    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe_follows(Cards cards, Visit& visit) const {
        Sum common;
        common.add(rows::follow_goal + follower * rows::goals + outline_.goal);
        common.add(rows::follow_trick + state_of_trick());
        add_suit(common, rows::follow_suit + follower * rows::suit, suit_of(lowest_index(cards)));
        const Cards cheapest = lowest(cards) | lowest(cards & trick_.beaters);
        for (Cards rest = cards; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            Sum sum = common;
            sum.add(rows::follow_card + 32 * follower +
                    standing(card, trick_.led & ~trick_.played) + 8 * holds(trick_.beaters, card) +
                    16 * holds(cheapest, card));
            sum.add(rows::follow_rank + 10 * follower + rank(card, trick_.led & ~trick_.played));
            visit(card, sum);
        }
    }

    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe_ruffs_and_discards(Cards cards, Visit& visit) const {
        Sum common;
        common.add(rows::void_goal + follower * rows::goals + outline_.goal);
        common.add(rows::void_trick + state_of_trick());
        auto in_suit = [&](int suit) {
            Sum sum = common;
            const unsigned kind = follower * rows::roles + outline_.suits[suit].role;
            add_suit(sum, rows::void_suit + kind * rows::suit, suit);
            sum.add(rows::void_hint + (suit == suit_of(hints_.same_turn)));
            return sum;
        };
        for (Cards rest = cards & ~position_.trumps; rest; rest &= rest - 1)
            visit(lowest_index(rest), in_suit(suit_of(lowest_index(rest))));

        const Cards ruffs = cards & position_.trumps;
        if (!ruffs) return;
        const Sum in_trumps = in_suit(suit_of(lowest_index(ruffs)));
        for (Cards rest = ruffs; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            Sum sum = in_trumps;
            sum.add(rows::void_ruff + 16 * follower + holds(trick_.beaters, card) +
                    2 * holds(lowest(ruffs & trick_.beaters), card) + 4u * (rest == ruffs) +
                    8u * (bit(card) > (lefts() & position_.trumps)));
            visit(card, sum);
        }
    }

    Cards mine() const { return position_.hand(turn); }
    Cards lefts() const { return position_.hand(left_of(turn)); }
    Cards partners() const { return position_.hand(partner_of(turn)); }
    Cards rights() const { return position_.hand(right_of(turn)); }

    static unsigned holds(Cards cards, int card) { return cards >> card & 1; }

    template <class Sum>
    TRICKWISE_INLINE void add_suit(Sum& sum, unsigned first_row, int suit) const {
        const Outline::Suit& facts = outline_.suits[suit];
        sum.add(first_row + facts.owners);
        sum.add(first_row + rows::owners + facts.lengths[0]);
        sum.add(first_row + rows::owners + rows::lengths + facts.lengths[1]);
    }

    // 2 if a player can ruff this round of a suit, and 1 if the next.
    unsigned ruff(int player, int suit) const {
        const int length = position_.length(player, suit);
        return ((position_.hand(player) & position_.trumps) != 0) *
               (0u + (length == 0) + (length <= 1));
    }

    // Which other hands the card outranks.
    unsigned standing(int card, Cards suit) const {
        return (bit(card) > (lefts() & suit)) + 2u * (bit(card) > (partners() & suit)) +
               4u * (bit(card) > (rights() & suit));
    }

    // How many cards of other hands are higher, and whether the card is in a sequence.
    unsigned rank(int card, Cards suit) const {
        const Cards higher = position_.live & suit & ~Cards{1} << card;
        return static_cast<unsigned>(std::min(count(higher & ~mine()), 4) +
                                     5 * ((lowest(higher) & mine()) != 0));
    }

    // 2 for the same card, 1 for the same suit.
    static unsigned likeness(int card, int hint) {
        return 0u + (card == hint) + (suit_of(card) == suit_of(hint));
    }

    // Who is winning, and what the players still to come can do about it.
    TRICKWISE_INLINE unsigned state_of_trick() const {
        // 1 if a hand can take over by following suit, and 2 if by ruffing.
        auto threat = [&](Cards hand) {
            const unsigned follows = (hand & trick_.led) != 0;
            return ((hand & trick_.led & trick_.beaters) != 0) +
                   2 * (1 - follows) * ((hand & trick_.beaters) != 0);
        };
        const unsigned partner_wins = (trick_.winner() & partners()) != 0;
        unsigned state;
        if constexpr (turn == 1)
            state = 3 * threat(lefts()) + threat(partners());
        else if constexpr (turn == 2)
            state = 3 * threat(lefts()) + partner_wins;
        else
            state = 4u * ((trick_.winner() & lefts()) != 0) +
                    2u * !(trick_.beaters & trick_.led << 1) + partner_wins;
        const unsigned role = outline_.suits[suit_of(lowest_index(trick_.led))].role;
        return 9 * (follower * rows::roles + role) + state;
    }

    const Outline& outline_;
    const Position& position_;
    const Trick& trick_;
    Hints hints_;
};

}  // namespace trickwise::TRICKWISE_BUILD
