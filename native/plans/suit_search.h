// The best plans for a suit combination, exactly.
#pragma once

#include "combination.h"

namespace trickwise::TRICKWISE_BUILD {

class SuitSearch {
public:
    // The tricks on each layout, with every card in view. No plan takes more.
    const Row& in_view(const Combination& suit) {
        return in_view_.get(suit.key(), [&] {
            Row most(suit.layouts());
            for (const Round& lead : leads(suit)) raise(most, after_lead(suit, lead));
            return most;
        });
    }

    const Front& plans(const Combination& suit) {
        return plans_.get(suit.key(), [&] {
            Front found(Row(suit.layouts()));
            for (const Round& lead : leads(suit)) {
                const Row ceiling = after_lead(suit, lead);
                if (found.attains(ceiling.data())) continue;
                found.join(second_hand(suit, lead, ceiling, Judge{}));
                found = Judge{}.pruned(std::move(found));
            }
            return found;
        });
    }

    // The best plan that starts with this lead. A quick search finds a score to beat, and with that
    // the whole search can drop nearly every plan early.
    Row best(const Combination& suit, const Round& lead, Judge judge) {
        Row row(suit.layouts());
        for (const int most_plans : {8, Judge::every_plan}) {
            judge.most_plans = most_plans;
            judge.to_beat = score(judge, row);
            const Front found = second_hand(suit, lead, after_lead(suit, lead), judge);
            if (found.length()) row = found.row(0);
        }
        return row;
    }

    static List<Round> leads(const Combination& suit) {
        List<Round> found;
        for (const int hand : {1, 0})
            for (Cards rest = suit.can_lead(hand) ? suit.choices(hand) : 0; rest; rest &= rest - 1)
                found.push_back({hand, lowest_index(rest)});
        return found;
    }

    // Once a defender has shown out, every card is known.
    bool attains(const Combination& suit, const Round& round, const Row& wanted) {
        const Combination next = suit.after(round);
        const Row rest = still_wanted(suit, round, wanted);
        return covers(in_view(next).data(), rest.data(), rest.length()) &&
               (is_shown(round) || plans(next).attains(rest.data()));
    }

    static bool is_shown(const Round& round) {
        return round.second == nothing || round.fourth == nothing;
    }

    static Row still_wanted(const Combination& suit, const Round& round, const Row& wanted) {
        Row rest(suit.after(round).layouts());
        const int won = suit.is_won(round);
        for (const Link link : suit.links(round))
            rest[link.after] = static_cast<Tricks>(std::max(wanted[link.before] - won, 0));
        return rest;
    }

    static Score score(const Judge& judge, const Row& row) {
        return judge.score(row.data(), row.length());
    }

    // With every card in view, after second hand's. The rest is as in `ceiling`.
    Row after_second(const Combination& suit, Round round, const Row& ceiling) {
        Row most(ceiling.length());
        for (const int third : suit.replies(round)) {
            round.third = third;
            raise(most, after_third(suit, round, ceiling));
        }
        return most;
    }

    Row after_third(const Combination& suit, Round round, Row row) {
        for (const int fourth : suit.plays(round.second)) {
            round.fourth = fourth;
            const List<Link> links = suit.links(round);
            if (links.empty()) continue;
            const Row& next = in_view(suit.after(round));
            const int won = suit.is_won(round);
            for (const Link link : links)
                row[link.before] =
                    std::min(row[link.before], static_cast<Tricks>(next[link.after] + won));
        }
        return row;
    }

private:
    static void raise(Row& row, const Row& other) {
        for (int layout = 0; layout < row.length(); ++layout)
            row[layout] = std::max(row[layout], other[layout]);
    }

    Row after_lead(const Combination& suit, Round round) {
        Row row(suit.layouts(), static_cast<Tricks>(suit.rounds()));
        for (const int second : suit.plays()) {
            round.second = second;
            row = after_second(suit, round, row);
        }
        return row;
    }

    // `ceiling` allows for showing out, so only the plays that follow suit are left to try.
    Front second_hand(const Combination& suit, Round round, const Row& ceiling,
                      const Judge& judge) {
        Front worst = judge.pruned(Front(ceiling));
        for (const int second : suit.plays()) {
            if (second == nothing || !worst.length()) break;
            round.second = second;
            worst = judge.worse_of(worst, third_hand(suit, round, worst.ceiling(), judge));
        }
        return worst;
    }

    Front third_hand(const Combination& suit, Round round, const Row& ceiling, const Judge& judge) {
        Front found(ceiling.length());
        for (const int third : suit.replies(round)) {
            round.third = third;
            const Row most = after_third(suit, round, ceiling);
            if (found.attains(most.data())) continue;
            found.join(fourth_hand(suit, round, most, judge));
        }
        return judge.pruned(std::move(found));
    }

    Front fourth_hand(const Combination& suit, Round round, const Row& ceiling,
                      const Judge& judge) {
        Front worst = judge.pruned(Front(ceiling));
        for (const int fourth : suit.plays(round.second)) {
            if (fourth == nothing || !worst.length()) break;
            round.fourth = fourth;
            const Front next = before_trick(plans(suit.after(round)), suit.links(round),
                                            suit.is_won(round), worst.ceiling());
            worst = judge.worse_of(worst, judge.pruned(next));
        }
        return worst;
    }

    Memo<Row> in_view_;
    Memo<Front> plans_;
};

}  // namespace trickwise::TRICKWISE_BUILD
