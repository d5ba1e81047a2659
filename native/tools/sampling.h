// Samples of the choices that the search meets, with what each card costs.
//
// Samples hold positions and not traits, so new traits can be fitted without measuring again.
#pragma once

#include <cmath>
#include <cstdio>
#include <random>

#include "../questions.h"

namespace trickwise::fitting {

struct Problem {
    Deal deal;
    std::uint16_t strain, declarer;
};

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

template <class Record>
bool read(Record& record) {
    return std::fread(&record, sizeof record, 1, stdin) == 1;
}

template <class Record>
void write(const Record& record) {
    std::fwrite(&record, sizeof record, 1, stdout);
}

// Lets a trial search read the verdicts of the real one, without adding to them.
struct Borrower : NoHooks {
    Table* lender = nullptr;

    const Pattern* recall(const Position& position, const Layout& layout, int& lead) {
        if (!lender) return nullptr;
        const Table::Shelf& shelf = lender->shelf(position.lengths);
        if (lead == Table::no_lead) lead = shelf.lead;
        return lender->match(shelf, layout);
    }
};

// Stops the search at some of its choices, to try every card and write down the results.
class Sampler : public NoHooks {
public:
    void start_deal(Search<Sampler>& search) {
        search_ = &search;
        taken_ = 0;
    }

    template <int turn>
    void choosing(const Outline& outline, const Trick& trick, Cards choices, Hints hints) {
        const Cards cards = shortlist<turn>(outline.position, trick, choices);
        if (count(cards) < 2 || !happens(chance(turn, outline.position.tricks_left))) return;
        ++taken_;

        // With the real table, a card gets credit for leading to positions already solved. With an
        // empty one, it gets credit for a small proof even if it is not the habit. Both matter.
        trial_.hooks.lender = happens(0.8) ? &search_->table : nullptr;
        Sample sample{outline.position, trick, turn, hints, cards, 0, {}, {}};
        for (int index = 0; index < count(cards); ++index) {
            const Cards card = deposit(bit(index), cards);
            trial_.forget();
            trial_.successes = search_->successes;
            trial_.nodes = 0;
            const Verdict verdict = trial_.play<turn>(outline, trick, lowest_index(card));
            if (verdict.made == (turn % 2 == 0)) sample.successes |= card;
            const Cards pinned = from_lowest_up(verdict.relied_on) & outline.position.live;
            sample.relied_on[index] = static_cast<std::uint8_t>(count(pinned));
            sample.nodes[index] = static_cast<std::uint32_t>(trial_.nodes);
        }
        if (sample.successes) write(sample);
    }

private:
    // Leads are the hardest to order. Early tricks matter most, but take longest to measure. And a
    // few large searches must not supply most of the samples.
    double chance(int turn, int tricks_left) const {
        static constexpr double by_tricks_left[14] = {0, 0,   0.3, 0.5, 0.7, 1, 1.4,
                                                      2, 2.6, 3,   3,   2,   1, 0};
        return (turn == 0 ? 0.1 : 0.02) * by_tricks_left[tricks_left] / (1 + taken_ / 500.0);
    }

    bool happens(double chance) { return std::bernoulli_distribution(chance)(random_); }

    Search<Borrower> trial_;
    Search<Sampler>* search_ = nullptr;
    std::mt19937_64 random_;
    int taken_ = 0;
};

// Solves the problems on standard input, and writes samples to standard output.
inline void measure() {
    SearchingSolver<Sampler> solver;
    for (Problem problem; read(problem);) {
        const auto declarer = static_cast<std::uint8_t>(problem.declarer);
        std::int8_t tricks;
        solver.search.hooks.start_deal(solver.search);
        solver.tricks(problem.deal, problem.strain, &declarer, 1, &tricks);
    }
}

}  // namespace trickwise::fitting
