// Samples of the choices that the search meets, with what each card costs.
#pragma once

#include "../questions.h"
#include "chance.h"

namespace trickwise::fitting {

constexpr std::uint32_t table_size = 1 << 22;

// The rows of weights that a card's traits pick.
struct Rows {
    std::uint16_t size = 0;
    std::uint16_t rows[21] = {};

    void add(Fact row) { rows[size++] = static_cast<std::uint16_t>(row); }
};

// What came of searching one card.
struct Trial {
    Rows traits;
    bool succeeds;
    std::uint64_t nodes;
    int relied_on;  // how many cards its verdict pins down
};

// The cards at a turn where some card succeeds.
using Sample = std::vector<Trial>;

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
    void choosing(const Outline& outline, const Trick& trick, Cards choices) {
        const Cards cards = shortlist<turn>(outline.position, trick, choices);
        if (!several(cards) || !chance_.happens(share(turn, outline.position.tricks_left))) return;

        // With the real table, a card gets credit for leading to positions already solved. With an
        // empty one, it gets credit for a small proof even if it is not the habit. Both matter.
        Table* const table = &search_->table;

        // Where every card fails there is nothing to learn, and that is quickly seen.
        start_trial(table);
        Cards rest = cards;
        while (rest && !succeeds<turn>(trial_.play<turn>(outline, trick, lowest_index(rest))))
            rest &= rest - 1;
        if (!rest) return;

        Table* const lender = chance_.happens(0.8) ? table : nullptr;
        Sample sample;
        Traits<turn>(outline, trick, search_->experience)
            .template describe<Rows>(cards, [&](int card, const Rows& traits, Keys) {
                start_trial(lender);
                const Verdict verdict = trial_.play<turn>(outline, trick, card);
                sample.push_back({traits, succeeds<turn>(verdict), trial_.nodes,
                                  count(from_lowest_up(verdict.relied_on))});
            });
        if (std::any_of(sample.begin(), sample.end(), [](auto& one) { return one.succeeds; }))
            samples.push_back(std::move(sample));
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
        trial_.table.clear();
        trial_.hooks.lender = lender;
        trial_.experience = search_->experience;
        trial_.nodes = 0;
    }

    Search<Borrower> trial_{table_size};
    Search<Sampler>* search_ = nullptr;
    Chance chance_{0};
};

}  // namespace trickwise::fitting
