// The plans that declarer might follow from some point on.
//
// A plan is known by its row: its tricks on each layout of the hidden cards, against the best
// defence to that plan. A front has the plans that no other is at least as good as. Where declarer
// chooses, fronts are joined. Where a defender does, declarer needs a plan for each card that may
// appear, and on each layout gets the worst of those that the layout allows.
#pragma once

#include "lists.h"

namespace trickwise::TRICKWISE_BUILD {

using Tricks = std::uint8_t;
using Row = List<Tricks>;
using Score = std::int64_t;

inline bool covers(const Tricks* one, const Tricks* other, int width) {
    Tricks lacking = 0;
    for (int layout = 0; layout < width; ++layout) lacking |= one[layout] < other[layout];
    return !lacking;
}

class Front {
public:
    explicit Front(int layouts) : width(layouts) {}
    explicit Front(const Row& only) : width(only.length()), rows_(only) {}

    int width;

    int length() const { return rows_.length() / width; }
    const Tricks* operator[](int plan) const { return rows_.data() + plan * width; }

    Row row(int plan) const {
        Row copy(width);
        std::copy_n((*this)[plan], width, copy.data());
        return copy;
    }

    // The copy may be changed until the next is added.
    Tricks* add(const Tricks* row) {
        rows_.insert(rows_.end(), row, row + width);
        return rows_.data() + rows_.length() - width;
    }

    void join(const Front& other) {
        rows_.insert(rows_.end(), other.rows_.begin(), other.rows_.end());
    }

    // Whether some plan takes at least these tricks.
    bool attains(const Tricks* wanted) const {
        for (int plan = 0; plan < length(); ++plan)
            if (covers((*this)[plan], wanted, width)) return true;
        return false;
    }

    // The most that any plan takes on each layout.
    Row ceiling() const {
        Row most(width);
        for (int plan = 0; plan < length(); ++plan)
            for (int layout = 0; layout < width; ++layout)
                most[layout] = std::max(most[layout], (*this)[plan][layout]);
        return most;
    }

private:
    Row rows_;
};

// How plans are compared, and how many are kept.
struct Judge {
    static constexpr int every_plan = 1 << 30;

    const List<int>* weights = nullptr;  // of the layouts. With none, they count alike
    int goal = 0;                        // tricks, or 0
    int for_goal = 0, for_trick = 1;     // what reaching it is worth, and what each trick is
    bool by_goal = false;  // whether a plan is as good as any whose layouts it reaches the goal on
    int most_plans = every_plan;
    Score to_beat = -1;

    Score score(const Tricks* row, int width) const {
        Score total = 0;
        for (int layout = 0; layout < width; ++layout)
            total += Score{weights ? (*weights)[layout] : 1} *
                     (for_trick * row[layout] + (row[layout] >= goal ? for_goal : 0));
        return total;
    }

    bool is_as_good(const Tricks* one, const Tricks* other, int width) const {
        if (!by_goal) return covers(one, other, width);
        const auto enough = static_cast<Tricks>(goal);
        Tricks lacking = 0;
        for (int layout = 0; layout < width; ++layout)
            lacking |= (one[layout] < enough) & (other[layout] >= enough);
        return !lacking;
    }

    // With the best first.
    Front pruned(Front plans) const {
        const int width = plans.width;
        if (plans.length() == 1 && to_beat < 0) return plans;
        List<std::pair<Score, int>> order;
        for (int plan = 0; plan < plans.length(); ++plan)
            if (const Score its = score(plans[plan], width); its > to_beat)
                order.emplace_back(-its, plan);
        std::sort(order.begin(), order.end());
        Front kept(width);
        int number = 0;
        for (const auto& entry : order) {
            int better = 0;
            while (better < number && !is_as_good(kept[better], plans[entry.second], width))
                ++better;
            if (better < number) continue;
            kept.add(plans[entry.second]);
            if (++number == most_plans) break;
        }
        return kept;
    }

    // When the defenders may choose between two plays.
    Front worse_of(const Front& one, const Front& other) const {
        Front both(one.width);
        for (int first = 0; first < one.length(); ++first) {
            if (other.attains(one[first])) {
                both.add(one[first]);
                continue;
            }
            for (int second = 0; second < other.length(); ++second) {
                Tricks* const row = both.add(one[first]);
                const Tricks* const limit = other[second];
                for (int layout = 0, width = one.width; layout < width; ++layout)
                    row[layout] = std::min(row[layout], limit[layout]);
            }
        }
        return pruned(std::move(both));
    }
};

// Where a layout stands after a trick.
struct Link {
    int before, after;
};

// The plans of the next trick, as seen from this one. No layout counts for more than its `ceiling`,
// which the defenders could hold declarer to in another way. So does one that has no link.
inline Front before_trick(const Front& next, const List<Link>& links, bool won,
                          const Row& ceiling) {
    Front plans(ceiling.length());
    for (int plan = 0; plan < next.length(); ++plan) {
        Tricks* const row = plans.add(ceiling.data());
        for (const Link link : links)
            row[link.before] =
                std::min(row[link.before], static_cast<Tricks>(next[plan][link.after] + won));
    }
    return plans;
}

}  // namespace trickwise::TRICKWISE_BUILD
