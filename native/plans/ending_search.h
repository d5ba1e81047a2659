// The best plan for a short ending, over every layout of the missing cards.
//
// A plan's tricks are those against defenders who know it, and see every card. Only so many plans
// are kept at each point, which can lose the best, but never makes one seem better than it is.
#pragma once

#include "fronts.h"
#include "view.h"

namespace trickwise::TRICKWISE_BUILD {

constexpr int longest_ending = 5;

// Every way to give West so many of the missing cards. A layout has a bit for each, from the
// lowest.
struct Layouts {
    List<int> all, place;  // in `all`

    Layouts(int cards, int wests) : place(1 << cards) {
        for (int layout = 0; layout < place.length(); ++layout) {
            place[layout] = all.length();
            if (count(Word(layout)) == wests) all.push_back(layout);
        }
    }

    static int of(Cards wests, Cards missing) {
        int layout = 0;
        for (int index = 0; missing; missing &= missing - 1, ++index)
            layout |= (wests & lowest(missing) ? 1 : 0) << index;
        return layout;
    }

    static Cards cards_of(int layout, Cards missing) {
        Cards wests = 0;
        for (; layout; missing &= missing - 1, layout >>= 1)
            wests |= lowest(missing) & all_if(layout & 1);
        return wests;
    }
};

class EndingSearch {
public:
    explicit EndingSearch(int most_plans) : most_plans_(most_plans) {}

    const Layouts& layouts(const View& view) {
        const int cards = count(view.missing), wests = view.wests_cards();
        return layouts_.get(Word(1 + 16 * cards + wests), [&] { return Layouts(cards, wests); });
    }

    // The tricks from here on, by the best plan that starts with `card`. `weights` are by layout.
    Row best(const View& view, int card, const List<int>& weights) {
        Trick trick = start(view);
        trick.judge.weights = &weights;
        return after(trick, view, card, trick.possible, trick.ceiling).row(0);
    }

    static Judge judge_for(const View& view) {
        const bool matters = view.needed > 0 && view.needed <= view.tricks_left();
        return {nullptr, matters ? view.needed : 0, 100, 1, true};
    }

private:
    // What is the same all through a trick.
    struct Trick {
        Cards missing;
        const Layouts& layouts;
        Judge judge;
        List<int> possible;  // places in `layouts`
        Row ceiling;
    };

    Trick start(const View& view) {
        const Layouts& every = layouts(view);
        Trick trick{view.missing, every, judge_for(view), {}, Row(every.all.length())};
        trick.judge.most_plans = most_plans_;
        for (int place = 0; place < every.all.length(); ++place) {
            if (!view.allows(Layouts::cards_of(every.all[place], view.missing))) continue;
            trick.possible.push_back(place);
            trick.ceiling[place] = static_cast<Tricks>(view.tricks_left());
        }
        return trick;
    }

    // The same for two whose cards are in the same order.
    static Word key_of(const View& view) {
        Word key = 1;
        for (int suit = 0; suit < 4; ++suit) {
            const Cards all = suit_cards(suit), missing = view.missing & all;
            for (Cards rest = ((view.ours[0] | view.ours[1]) & all) | missing; rest;
                 rest &= rest - 1)
                key = key << 2 | (lowest(rest) & missing ? 2 : (lowest(rest) & view.ours[1]) != 0);
            key = key << 4 | 12 | (missing & view.voids[0] ? 1 : 0) |
                  (missing & view.voids[1] ? 2 : 0);
        }
        return key << 5 | Word(judge_for(view).goal << 2 | view.leader);
    }

    // Between tricks.
    const Front& plans(const View& view) {
        return plans_.get(key_of(view), [&] {
            const Trick trick = start(view);
            if (!view.ours[0]) return Front(trick.ceiling);
            return choose(trick, view, trick.possible, trick.ceiling);
        });
    }

    Front choose(const Trick& trick, const View& view, const List<int>& possible,
                 const Row& ceiling) {
        if (!view.is_ours()) return defend(trick, view, possible, ceiling);
        Front found(ceiling.length());
        for (Cards rest = view.choices(view.ours[view.turn() / 2]); rest;) {
            const int card = view.played ? lowest_index(rest) : highest_index(rest);
            rest ^= bit(card);
            found.join(after(trick, view, card, possible, ceiling));
            if (found.attains(ceiling.data())) return Front(ceiling);
        }
        return trick.judge.pruned(std::move(found));
    }

    Front defend(const Trick& trick, const View& view, const List<int>& possible,
                 const Row& ceiling) {
        const int reversal = view.turn() == west ? 0 : ~0;
        const int following = Layouts::of(view.led() & view.missing, trick.missing);
        Front worst(ceiling);
        List<int> allowing;
        for (const Cards some : {view.missing & view.led(), view.missing & ~view.led()})
            for (Cards rest = some; rest; rest &= rest - 1) {
                const int own = Layouts::of(lowest(rest), trick.missing);
                const int shown = own & following ? own : own | following;
                const Row most = worst.ceiling();
                allowing.clear();
                for (const int place : possible)
                    if (most[place] && ((trick.layouts.all[place] ^ reversal) & shown) == own)
                        allowing.push_back(place);
                if (allowing.empty()) continue;
                worst = trick.judge.worse_of(
                    worst, after(trick, view, lowest_index(rest), allowing, most));
            }
        return worst;
    }

    Front after(const Trick& trick, View view, int card, const List<int>& possible,
                const Row& ceiling) {
        const bool is_won = view.play(card);
        if (view.played) return choose(trick, view, possible, ceiling);
        const int gone = Layouts::of(~view.missing, trick.missing);
        const List<int>& places = layouts(view).place;
        List<Link> links;
        links.reserve(possible.size());
        for (const int place : possible) {
            int layout = trick.layouts.all[place];
            for (Word rest = Word(gone); rest; rest ^= highest(rest)) {
                const int lower = static_cast<int>(highest(rest)) - 1;
                layout = (layout >> 1 & ~lower) | (layout & lower);
            }
            links.push_back({place, places[layout]});
        }
        return trick.judge.pruned(before_trick(plans(view), links, is_won, ceiling));
    }

    int most_plans_;
    Memo<Layouts> layouts_;
    Memo<Front> plans_;
};

}  // namespace trickwise::TRICKWISE_BUILD
