// One suit, between tricks. Declarer leads to each, and the defenders never run out of idle cards.
#pragma once

#include "fronts.h"

namespace trickwise::TRICKWISE_BUILD {

constexpr int nothing = -1;  // in place of a card, a run or a hand
constexpr int most_runs = 7, any_number = 15;

// A round of the suit, as far as it has gone. Hand 0 is North, and 1 is South.
struct Round {
    int hand, lead;
    int second = nothing, third = nothing, fourth = nothing;  // a run, a rank and a run

    int west() const { return hand ? second : fourth; }
    int east() const { return hand ? fourth : second; }
};

// The defenders' cards are in runs of equals, from the lowest up. A layout is how many of each run
// West has. Runs that come to touch are still kept apart, since declarer may tell them apart.
struct Combination {
    Cards hands[2];
    int runs;
    int rank[most_runs], size[most_runs];  // the lowest card that each had, and how many are left
    int entries[2];                        // outside the suit
    int on_lead = nothing;

    static Combination of(Cards north, Cards south, int norths_entries, int souths_entries) {
        Combination suit{{north, south}, 0, {}, {}, {norths_entries, souths_entries}};
        const Cards missing = suit_cards(0) & ~north & ~south;
        for (int card = 0; card <= ace; ++card) {
            if (!(missing >> card & 1)) continue;
            if (!(missing << 1 >> card & 1)) suit.rank[suit.runs++] = card;
            ++suit.size[suit.runs - 1];
        }
        return suit;
    }

    bool has_all_entries() const { return entries[0] == any_number && entries[1] == any_number; }
    bool can_lead(int hand) const { return hands[hand] && (entries[hand] || on_lead == hand); }
    int rounds() const { return std::max(count(hands[0]), count(hands[1])); }

    int layouts() const {
        int number = 1;
        for (int run = 0; run < runs; ++run) number *= size[run] + 1;
        return number;
    }

    // The cards of a hand that are worth telling apart.
    Cards choices(int hand) const {
        Cards others = has_all_entries() ? 0 : hands[1 - hand];
        for (int run = 0; run < runs; ++run) others |= size[run] ? bit(rank[run]) : 0;
        return distinct(hands[hand], others);
    }

    // For third hand. Unless entries matter, a card that cannot win had better be the lowest.
    List<int> replies(const Round& round) const {
        List<int> cards;
        const Cards hand = hands[1 - round.hand];
        const int best = std::max(round.lead, rank_of(round.second));
        for (Cards rest = choices(1 - round.hand); rest; rest &= rest - 1)
            if (cards.empty() || lowest_index(rest) > best || !has_all_entries())
                cards.push_back(lowest_index(rest));
        if (!hand) cards.push_back(nothing);
        return cards;
    }

    // The runs that a defender could play from, and then `nothing` for showing out.
    List<int> plays(int partners = nothing) const {
        List<int> found;
        for (int run = 0; run < runs; ++run)
            if (size[run] > (run == partners)) found.push_back(run);
        found.push_back(nothing);
        return found;
    }

    int rank_of(int run) const { return run == nothing ? nothing : rank[run]; }

    bool is_won(const Round& round) const {
        return std::max(round.lead, round.third) >
               std::max(rank_of(round.second), rank_of(round.fourth));
    }

    Combination after(const Round& round) const {
        Combination next = *this;
        next.hands[round.hand] ^= bit(round.lead);
        if (round.third != nothing) next.hands[1 - round.hand] ^= bit(round.third);
        for (const int run : {round.second, round.fourth})
            if (run != nothing) --next.size[run];
        if (has_all_entries()) return next;
        next.entries[round.hand] -= on_lead != round.hand && entries[round.hand] != any_number;
        next.on_lead = is_won(round) ? round.hand ^ (round.third > round.lead) : nothing;
        return next;
    }

    // For each layout on which the defenders could play so.
    List<Link> links(const Round& round) const {
        List<Link> found(1, {0, 0});
        const int west = round.west(), east = round.east();
        for (int run = 0, before = 1, after = 1; run < runs; ++run) {
            const int fewest = east == nothing ? size[run] : run == west;
            const int most = west == nothing ? 0 : size[run] - (run == east);
            if (most < std::max(fewest, int{run == west})) return {};
            const int number = found.length();
            for (int held = fewest + 1; held <= most; ++held)
                for (int index = 0; index < number; ++index)
                    found.push_back({found[index].before + held * before,
                                     found[index].after + (held - (run == west)) * after});
            for (int index = 0; index < number; ++index) {
                found[index].before += fewest * before;
                found[index].after += (fewest - (run == west)) * after;
            }
            before *= size[run] + 1;
            after *= size[run] + 1 - (run == west) - (run == east);
        }
        return found;
    }

    // The same for two whose cards are in the same order.
    Word key() const {
        Word key = 1;
        for (int card = 0, run = 0; card <= ace; ++card) {
            if ((hands[0] | hands[1]) >> card & 1) key = key << 2 | (hands[1] >> card & 1);
            if (run == runs || rank[run] != card) continue;
            for (int held = 0; held < size[run]; ++held) key = key << 2 | (held ? 3 : 2);
            ++run;
        }
        return key << 10 | static_cast<Word>(entries[0] << 6 | entries[1] << 2 | (on_lead + 1));
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
