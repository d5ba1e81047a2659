// Which card each side prefers, of those that do equally well double dummy.
#pragma once

#include "view.h"

namespace trickwise::TRICKWISE_BUILD {

// Declarer's side of one suit.
struct Outlook {
    int rounds;        // that it can play
    bool is_solid;     // whether it wins them all from the top
    bool has_a_guess;  // whether its tricks may depend on how the missing cards lie

    Outlook(const View& view, int suit) {
        const Cards all = suit_cards(suit), ours = (view.ours[0] | view.ours[1]) & all;
        const Cards missing = view.missing & all, winners = ours & above_all(missing);
        rounds = std::max(count(view.ours[0] & all), count(view.ours[1] & all));
        is_solid = count(winners) >= std::min(rounds, count(missing));
        has_a_guess =
            !is_solid && ((ours ^ winners) > lowest(missing) || 2 * rounds > count(missing));
    }
};

// From the least `cost` up.
template <class Cost>
List<int> in_order(Cards cards, Cost cost) {
    List<std::pair<int, int>> costs;
    for (; cards; cards &= cards - 1)
        costs.emplace_back(cost(lowest_index(cards)), lowest_index(cards));
    std::sort(costs.begin(), costs.end());
    List<int> order;
    for (const auto& one : costs) order.push_back(one.second);
    return order;
}

inline int missing_above(const View& view, int card) {
    return count(view.missing & suit_cards(suit_of(card)) & ~below(card) & ~bit(card));
}

// Declarer draws trumps, goes on with a suit that is not solid, cashes what is, and otherwise keeps
// high cards. Of the small cards of a suit, only the lowest is tried.
inline List<int> declarers_cards(const View& view) {
    Cards cards = view.choices(view.ours[view.turn() / 2]);
    for (Cards rest = cards & ~lowest_of_each_suit(cards); rest; rest &= rest - 1) {
        const int card = lowest_index(rest);
        const bool takes_over =
            view.played && view.beats(card, view.trick[view.winning()]) &&
            !view.beats(highest_index(cards & below(card)), view.trick[view.winning()]);
        if (missing_above(view, card) > 3 && !takes_over) cards ^= bit(card);
    }
    return in_order(cards, [&](int card) {
        const bool is_trump = view.trumps >> card & 1;
        const int above = missing_above(view, card);
        if (view.played)
            return 100 * (is_trump && !(view.led() >> card & 1)) - 16 * above + card % 16;
        if (is_trump && !above && view.missing & view.trumps) return 0;
        if (Outlook(view, suit_of(card)).is_solid) return (is_trump ? 300 : 200) + card % 16;
        return (view.begun >> card & 1 ? (above ? 120 : 100) : 400) + card % 16;
    });
}

// Defenders give nothing away. They play low unless they can win last, and neither lead nor throw a
// suit in which declarer has a guess.
inline List<int> defenders_cards(const View& view, Cards hand, Cards telling) {
    return in_order(view.choices(hand), [&](int card) {
        const Cards suit = suit_cards(suit_of(card));
        const Outlook ours(view, suit_of(card));
        const int rank = card % 16 + (telling >> card & 1 ? 50 : 0);
        const int secrecy = ours.is_solid ? 0 : ours.has_a_guess ? 300 : 100;
        if (!view.played) {
            const bool gives_a_ruff = !ours.rounds && (view.ours[0] | view.ours[1]) & view.trumps;
            return (gives_a_ruff ? 600 : secrecy) + rank;
        }
        const bool is_ruff = view.trumps & suit & ~view.led();
        const bool would_win =
            (view.leader + view.winning()) % 2 == 0 && view.beats(card, view.trick[view.winning()]);
        if (would_win && (view.played == 3 || is_ruff)) return card % 16 - 100;
        if (suit & view.led()) return rank;
        return (is_ruff ? 600 : count(hand & suit) > ours.rounds ? secrecy / 2 : secrecy) + rank;
    });
}

}  // namespace trickwise::TRICKWISE_BUILD
