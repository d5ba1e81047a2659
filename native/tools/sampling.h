// Samples of the choices that the search meets, with what each card costs.
#pragma once

#include "../questions.h"
#include "chance.h"

namespace trickwise::fitting {

constexpr std::uint32_t table_size = 1 << 22;

// A turn at which some card succeeds.
struct Sample {
    Position position;
    Trick trick;
    int turn;
    Hints hints;
    Cards cards, successes;
    std::uint32_t nodes[13];     // for each of `cards`
    std::uint8_t relied_on[13];  // how many cards its verdict pins down
};

// Lets a trial search read the verdicts of the real one, without adding to them.
struct Borrower : NoHooks {
    Table* lender = nullptr;

    const Pattern* recall(const Position& position, int& lead) {
        if (!lender) return nullptr;
        int lenders_lead;
        const Pattern* known = lender->match(position.lengths, Layout(position), lenders_lead);
        if (lead == Table::no_lead) lead = lenders_lead;
        return known;
    }
};

// Stops the search at some of its choices, to try every card and write down the results.
class Sampler : public NoHooks {
public:
    std::vector<Sample> samples;  // of the present deal

    void start_deal(Search<Sampler>& search, std::uint64_t seed) {
        search_ = &search;
        chance_ = Chance(seed);
        samples.clear();
    }

    template <int turn>
    void choosing(const Outline& outline, const Trick& trick, Cards choices, Hints hints) {
        const Cards cards = shortlist<turn>(outline.position, trick, choices);
        if (!several(cards) || !chance_.happens(share(turn, outline.position.tricks_left))) return;

        // With the real table, a card gets credit for leading to positions already solved. With an
        // empty one, it gets credit for a small proof even if it is not the habit. Both matter.
        Table* const table = &search_->table;
        Sample sample{outline.position, trick, turn, hints, cards, 0, {}, {}};

        // Where every card fails there is nothing to learn, and that is quickly seen.
        start_trial(table);
        Cards rest = cards;
        while (rest && !succeeds<turn>(trial_.play<turn>(outline, trick, lowest_index(rest))))
            rest &= rest - 1;
        if (!rest) return;

        Table* const lender = chance_.happens(0.8) ? table : nullptr;
        int index = 0;
        for (rest = cards; rest; rest &= rest - 1, ++index) {
            start_trial(lender);
            const Verdict verdict = trial_.play<turn>(outline, trick, lowest_index(rest));
            if (succeeds<turn>(verdict)) sample.successes |= lowest(rest);
            sample.relied_on[index] =
                static_cast<std::uint8_t>(count(from_lowest_up(verdict.relied_on)));
            sample.nodes[index] = static_cast<std::uint32_t>(trial_.nodes);
        }
        if (sample.successes) samples.push_back(sample);
    }

private:
    // Leads are the hardest to order. Early tricks matter most, but take longest to measure. And a
    // few large searches must not supply most of the samples.
    double share(int turn, int tricks_left) const {
        static constexpr double by_tricks_left[14] = {0, 0,   0.3, 0.5, 0.7, 1, 1.4,
                                                      2, 2.6, 3,   3,   2,   1, 0};
        return (turn == 0 ? 0.1 : 0.02) * by_tricks_left[tricks_left] /
               (1 + static_cast<double>(samples.size()) / 300);
    }

    template <int turn>
    static bool succeeds(Verdict verdict) {
        return verdict.made == (turn % 2 == 0);
    }

    void start_trial(Table* lender) {
        trial_.forget();
        trial_.hooks.lender = lender;
        trial_.experience = search_->experience;
        trial_.nodes = 0;
    }

    Search<Borrower> trial_{table_size};
    Search<Sampler>* search_ = nullptr;
    Chance chance_{0};
};

}  // namespace trickwise::fitting
