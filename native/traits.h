// What move ordering knows about a card: a few small facts, each of which picks a row of weights.
//
// The facts are added to a `Sum`, which is the network's hidden layer in the engine and a list of
// row numbers when fitting. Facts about the position are added once, those about a suit once for
// each suit, and only the rest for each card. After any change here, refit the weights.
#pragma once

#include "experience.h"

namespace trickwise::TRICKWISE_BUILD {

// As wide as an address, so that a run's first row costs no instruction.
using Fact = std::size_t;

// Each kind of fact owns a run of rows.
namespace rows {

// How many values the common facts take.
constexpr Fact roles = 3, followers = 3, aims = 3 * 25, owners = 64, lengths = 36, ranks = 13;
constexpr Fact suit = owners + 2 * lengths, history = History::ways * History::levels;

constexpr Fact lead_aim = 0;
constexpr Fact lead_others = lead_aim + 2 * aims;
constexpr Fact lead_suit = lead_others + roles * suit;
constexpr Fact lead_card = lead_suit + roles * suit;
constexpr Fact lead_hints = lead_card + roles * ranks * 16;
constexpr Fact lead_history = lead_hints + roles * 9;

constexpr Fact follow_aim = lead_history + history;
constexpr Fact follow_trick = follow_aim + followers * aims;
constexpr Fact follow_suit = follow_trick + followers * roles * 9;
constexpr Fact follow_card = follow_suit + followers * suit;
constexpr Fact follow_history = follow_card + followers * ranks * 8;

constexpr Fact void_aim = follow_history + followers * history;
constexpr Fact void_trick = void_aim + followers * aims;
constexpr Fact void_suit = void_trick + followers * roles * 9;
constexpr Fact void_ruff = void_suit + followers * roles * suit;
constexpr Fact void_hint = void_ruff + followers * 16;
constexpr Fact void_history = void_hint + 2;

constexpr Fact total = void_history + history;

}  // namespace rows

// The facts that hold for a whole trick, worked out once for all four players.
struct Outline {
    struct Suit {
        Fact role;        // 0 with no trumps in play, or 1 for a side suit and 2 for trumps
        Fact owners;      // of the top three cards: which are at odd turns, and which at late
        Fact lengths[2];  // of each side's two hands, up to five
    };

    const Position& position;
    int hint;   // the lead that last succeeded with these suit lengths, or -1
    Fact goal;  // how many tricks each side still needs, up to five
    Suit suits[4];
    bool has_history;
    Keys keys[4];  // of each suit, if it has

    TRICKWISE_INLINE Outline(const Position& start, int lead) : position(start), hint(lead) {
        goal = static_cast<Fact>(5 * std::min(position.target - 1, 4) +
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
                static_cast<Fact>(owners >> 16 * suit & 63),
                {static_cast<Fact>(pair & 255), static_cast<Fact>(pair >> 16 & 255)}};
        }

        has_history = position.tricks_left >= History::fewest_tricks;
        if (has_history) make_keys(position, keys);
    }
};

// The traits of the cards that the player at `turn` can choose from.
template <int turn>
class Traits {
public:
    TRICKWISE_INLINE Traits(const Outline& outline, const Trick& trick,
                            const Experience& experience)
        : outline_(outline), position_(outline.position), trick_(trick), experience_(experience) {}

    // Calls `visit(card, sum, keys)` for each of `cards`.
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
    static constexpr Fact follower = turn ? turn - 1 : 0;

    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe_leads(Cards cards, Visit& visit) const {
        Sum common;
        common.add(rows::lead_aim + (position_.trumps != 0) * rows::aims + aim());
        for (int suit = 0; suit < 4; ++suit)
            add_suit(common, rows::lead_others + outline_.suits[suit].role * rows::suit, suit);
        Sum in_suits[4];
        for (int suit = 0; suit < 4; ++suit)
            add_suit(in_suits[suit] = common,
                     rows::lead_suit + outline_.suits[suit].role * rows::suit, suit);

        const Cards lowest_cards = lowest_of_each_suit(cards),
                    highest_cards = cards & above_all(cards >> 1 & whole_pack),
                    over_left = above_all(lefts()), in_sequence = mine() >> 1;
        const int latest = experience_.success(position_, turn);
        for (Cards rest = cards; rest; rest &= rest - 1) {
            const int card = lowest_index(rest), suit = suit_of(card);
            const Fact role = outline_.suits[suit].role;
            const Fact sort = holds(lowest_cards, card) + 2 * holds(highest_cards, card) +
                              4 * holds(over_left, card);
            Sum sum = in_suits[suit];
            sum.add(rows::lead_card + 16 * (role * rows::ranks + rank(card)) + sort +
                    8 * holds(in_sequence, card));
            sum.add(rows::lead_hints + 9 * role + 3 * likeness(card, outline_.hint) +
                    likeness(card, latest));
            finish(sum, rows::lead_history, suit, card, sort, visit);
        }
    }

    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe_follows(Cards cards, Visit& visit) const {
        const int suit = suit_of(lowest_index(cards));
        Sum common;
        common.add(rows::follow_aim + follower * rows::aims + aim());
        common.add(rows::follow_trick + state_of_trick());
        add_suit(common, rows::follow_suit + follower * rows::suit, suit);

        const Cards cheapest = lowest(cards) | lowest(cards & trick_.beaters);
        const Cards lefts_cards = lefts() & trick_.led & ~trick_.played;
        for (Cards rest = cards; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            const Fact sort = holds(trick_.beaters, card) + 2 * holds(cheapest, card) +
                              4u * (lowest(rest) > lefts_cards);
            Sum sum = common;
            sum.add(rows::follow_card + 8 * (follower * rows::ranks + rank(card)) + sort);
            finish(sum, rows::follow_history + follower * rows::history, suit, card, sort, visit);
        }
    }

    template <class Sum, class Visit>
    TRICKWISE_INLINE void describe_ruffs_and_discards(Cards cards, Visit& visit) const {
        Sum common;
        common.add(rows::void_aim + follower * rows::aims + aim());
        common.add(rows::void_trick + state_of_trick());
        const int latest = experience_.success(position_, turn);
        auto in_suit = [&](int suit) {
            Sum sum = common;
            const Fact kind = follower * rows::roles + outline_.suits[suit].role;
            add_suit(sum, rows::void_suit + kind * rows::suit, suit);
            sum.add(rows::void_hint + (suit == suit_of(latest)));
            return sum;
        };
        for (Cards rest = cards & ~position_.trumps; rest; rest &= rest - 1) {
            const int card = lowest_index(rest), suit = suit_of(card);
            finish(in_suit(suit), rows::void_history, suit, card, discard_sort, visit);
        }

        const Cards ruffs = cards & position_.trumps;
        if (!ruffs) return;
        const int suit = suit_of(lowest_index(ruffs));
        const Sum in_trumps = in_suit(suit);
        for (Cards rest = ruffs; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            const Fact sort =
                holds(trick_.beaters, card) + 2 * holds(lowest(ruffs & trick_.beaters), card) +
                4u * (rest == ruffs) + 8u * (lowest(rest) > (lefts() & position_.trumps));
            Sum sum = in_trumps;
            sum.add(rows::void_ruff + 16 * follower + sort);
            finish(sum, rows::void_history, suit, card, first_ruff_sort + sort, visit);
        }
    }

    // Adds how this card, and others of its `sort`, have fared.
    template <class Sum, class Visit>
    TRICKWISE_INLINE void finish(Sum sum, Fact first_row, int suit, int card, Fact sort,
                                 Visit& visit) const {
        Keys keys = 0;
        if (outline_.has_history) {
            keys = keys_of_card<turn>(outline_.keys[suit], trick_, card, sort);
            for (Fact way = 0; way < History::ways; ++way)
                sum.add(first_row + way * History::levels + experience_.history.level(keys, way));
        }
        visit(card, sum, keys);
    }

    Cards mine() const { return position_.hand(turn); }
    Cards lefts() const { return position_.hand(left_of(turn)); }
    Cards partners() const { return position_.hand(partner_of(turn)); }

    static Fact holds(Cards cards, int card) { return cards >> card & 1; }
    static Fact rank(int card) { return static_cast<Fact>(card & 15); }

    // The goal, and whether discards are being put off: by nobody, the leader's side or the other.
    Fact aim() const {
        const int deferring = experience_.deferring_side;
        const auto by_side = static_cast<Fact>(1 + ((deferring ^ position_.leader) & 1));
        return 3 * outline_.goal + (deferring == Experience::nobody ? 0 : by_side);
    }

    template <class Sum>
    TRICKWISE_INLINE void add_suit(Sum& sum, Fact first_row, int suit) const {
        const Outline::Suit& facts = outline_.suits[suit];
        sum.add(first_row + facts.owners);
        sum.add(first_row + rows::owners + facts.lengths[0]);
        sum.add(first_row + rows::owners + rows::lengths + facts.lengths[1]);
    }

    // 2 for the same card, 1 for the same suit.
    static Fact likeness(int card, int hint) {
        const auto difference = static_cast<unsigned>(card ^ hint);
        return 0u + (difference == 0) + (difference < 16);
    }

    // Who is winning, and what the players still to come can do about it.
    TRICKWISE_INLINE Fact state_of_trick() const {
        // 1 if a hand can take over by following suit, and 2 if by ruffing.
        auto threat = [&](Cards hand) {
            const Fact follows = (hand & trick_.led) != 0;
            return ((hand & trick_.led & trick_.beaters) != 0) +
                   2 * (1 - follows) * ((hand & trick_.beaters) != 0);
        };
        const Fact partner_wins = (trick_.winner() & partners()) != 0;
        Fact state;
        if constexpr (turn == 1)
            state = 3 * threat(lefts()) + threat(partners());
        else if constexpr (turn == 2)
            state = 3 * threat(lefts()) + partner_wins;
        else
            state = 4u * ((trick_.winner() & lefts()) != 0) +
                    2u * !(trick_.beaters & trick_.led << 1) + partner_wins;
        const Fact role = outline_.suits[suit_of(lowest_index(trick_.led))].role;
        return 9 * (follower * rows::roles + role) + state;
    }

    const Outline& outline_;
    const Position& position_;
    const Trick& trick_;
    const Experience& experience_;
};

}  // namespace trickwise::TRICKWISE_BUILD
