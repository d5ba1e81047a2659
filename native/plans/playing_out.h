// Plays layouts out to the end, with a declarer who cannot see them.
//
// At each turn declarer tries every card, double dummy, on other layouts that fit what has been
// seen. The layouts go along side by side, and those that look alike share one choice. Double dummy
// takes every later guess to be right, so a choice that many share is also rehearsed: the other
// layouts are played out in this same way. For the last few tricks declarer has a whole plan, and
// the defenders are taken to know it.
#pragma once

#include "beliefs.h"
#include "ending_search.h"
#include "habits.h"
#include "in_view.h"

namespace trickwise::TRICKWISE_BUILD {

struct Playout {
    Seen seen;
    Cards wests;
    int likely;         // declarer's tricks from the start on, double dummy, when last asked
    bool is_traced;     // whether it goes on once its result is known
    bool may_rehearse;  // not once rehearsing has shown that no guess is left
    int won = 0, result = -1;
    List<int> cards = {};
};

class Player {
public:
    static constexpr int traced = 64;

    // `effort` is the work that it may spend on rehearsing.
    Player(Solver& solver, int strain, const View& start, const List<Cards>& pool, Word seed,
           Score effort)
        : in_view_(solver, strain),
          start_(start),
          beliefs_(start, pool),
          is_an_ending_(start.tricks_left() <= longest_ending),
          endings_(is_an_ending_ ? 24 : 6),
          chance_(seed),
          seed_(seed),
          effort_(effort) {}

    // `first` is declarer's first card. `layouts` have West's cards.
    List<Playout> play_out(int first, const List<Cards>& layouts) {
        List<Playout> all;
        for (const Cards wests : layouts)
            all.push_back({{start_, {0, 0}}, wests, start_.needed, all.length() < traced, true});
        finish(all, first);
        return all;
    }

private:
    static constexpr int planned_tricks = 4;
    static constexpr int fewest_guesses = 20, most_guesses = 80;
    static constexpr int for_making = 16;        // tricks' worth
    static constexpr int work_of_a_plan = 2000;  // in nodes

    // They all start from one position, in which declarer plays `first`.
    void finish(List<Playout>& all, int first) {
        const View start = all[0].seen.view;
        for (int to_come = 4 * start.tricks_left() - start.played; to_come; --to_come, first = -1) {
            List<std::pair<Word, int>> waiting;
            for (int index = 0; index < all.length(); ++index) {
                Playout& one = all[index];
                if (one.result >= 0 && !one.is_traced) continue;
                if (one.seen.view.is_ours())
                    waiting.emplace_back(key_of(one.seen), index);
                else
                    play(one, defend(one, Chance(hash_of({seed_, Word(index), Word(to_come)}))));
            }
            std::sort(waiting.begin(), waiting.end());
            List<Playout*> alike;
            for (int index = 0; index < waiting.length(); ++index) {
                alike.push_back(&all[waiting[index].second]);
                if (index + 1 < waiting.length() &&
                    waiting[index + 1].first == waiting[index].first)
                    continue;
                int card = first;
                if (has_plan(alike[0]->seen.view))
                    card = follow_plan(alike, first);
                else if (first < 0)
                    card = choose(alike, 12 * alike.length() >= all.length());
                for (Playout* one : alike) play(*one, card);
                alike.clear();
            }
        }
    }

    bool has_plan(const View& view) const {
        return is_an_ending_ || view.tricks_left() <= planned_tricks;
    }

    Word key_of(const Seen& seen) const {
        const Word key = beliefs_.key_of(seen);
        const View& view = seen.view;
        if (!has_plan(view)) return key;
        return hash_of({key, view.missing, view.played ? Word(view.trick[view.winning()]) : 0});
    }

    static void play(Playout& one, int card) {
        View& view = one.seen.view;
        if (!view.is_ours()) one.seen.shown[view.turn() / 2] |= bit(card);
        one.wests &= ~bit(card);
        one.won += view.play(card);
        if (one.is_traced) one.cards.push_back(card);
    }

    // Gives the first card of the best plan, and each playout its result by that plan.
    int follow_plan(const List<Playout*>& alike, int first) {
        const Seen& seen = alike[0]->seen;
        const View& view = seen.view;
        const Layouts& layouts = endings_.layouts(view);
        List<int> weights(layouts.all.length(), 1);
        for (const Guess guess : beliefs_.guesses(seen, 0, is_an_ending_ ? 1 << 20 : 200, chance_))
            weights[layouts.place[Layouts::of(guess.wests, view.missing)]] += guess.weight;
        Judge judge = EndingSearch::judge_for(view);
        judge.weights = &weights;
        Row best;
        Score most = -1;
        for (const int card : first < 0 ? declarers_cards(view) : List<int>(1, first)) {
            const Row row = endings_.best(view, card, weights);
            if (const Score score = judge.score(row.data(), row.length()); score > most) {
                most = score;
                best = row;
                first = card;
            }
        }
        for (Playout* one : alike)
            if (one->result < 0)
                one->result = one->won + best[layouts.place[Layouts::of(one->wests, view.missing)]];
        ++plans_;
        return first;
    }

    static int worth(const View& view, int tricks) {
        return tricks + (tricks >= view.needed ? for_making : 0);
    }

    Score work() const { return in_view_.nodes() + work_of_a_plan * plans_; }

    // A choice that more playouts share gets more care.
    int choose(const List<Playout*>& alike, bool is_common) {
        const Seen& seen = alike[0]->seen;
        const List<int> cards = declarers_cards(seen.view);
        if (cards.length() == 1) return cards[0];
        const bool may_rehearse = is_common && alike[0]->may_rehearse && effort_ > 0;
        const int fewest = seen.view.tricks_left() > 7 ? fewest_guesses / 2 : fewest_guesses;
        const int most =
            may_rehearse ? most_guesses : std::clamp(alike.length(), fewest, most_guesses);
        // A rehearsal's own choices are made on the layouts at the other end of the pool.
        const List<Guess> guesses =
            beliefs_.guesses(seen, fewest_guesses / 2, most, chance_, may_rehearse);

        const Score started = work();
        List<int> bests;  // on each guess, double dummy
        int likely = alike[0]->likely - alike[0]->won;
        Score ideal = 0;
        for (const Guess guess : guesses) {
            in_view_.show(seen.view, guess.wests);
            bests.push_back(likely = in_view_.tricks(likely));
            ideal += guess.weight * worth(seen.view, likely);
        }
        List<std::pair<Score, int>> order;  // from the best on
        Score enough = std::numeric_limits<Score>::max();
        for (int index = 0; index < cards.length(); ++index) {
            const Score cost = cost_of(cards[index], seen.view, guesses, bests, enough);
            order.emplace_back(cost - ideal, index);
            if (!may_rehearse) enough = std::min(enough, cost);
        }
        std::sort(order.begin(), order.end());
        if (!may_rehearse || 8 * (work() - started) > effort_) return cards[order[0].second];
        return cards[rehearse(alike, cards, order, guesses, likely)];
    }

    // What a card loses, double dummy, against the `bests`. It stops once that is `enough`.
    Score cost_of(int card, const View& view, const List<Guess>& guesses, const List<int>& bests,
                  Score enough) {
        Score cost = 0;
        for (int index = 0; index < guesses.length() && cost < enough; ++index) {
            in_view_.show(view, guesses[index].wests);
            // Of the tricks that it costs beyond the contract, only the first is counted.
            const int least = std::max(0, std::min(bests[index], view.needed) - 1);
            int taken = bests[index];
            while (taken > least && !in_view_.takes(card, taken)) --taken;
            cost += guesses[index].weight * (worth(view, bests[index]) - worth(view, taken));
        }
        return cost;
    }

    // No card does better than it does double dummy, so the rest can often be left untried.
    int rehearse(const List<Playout*>& alike, const List<int>& cards,
                 const List<std::pair<Score, int>>& order, const List<Guess>& guesses, int likely) {
        const Seen& seen = alike[0]->seen;
        Score margin = 0, most = -1;
        for (const Guess guess : guesses) margin += guess.weight * for_making / 40;
        const Score started = work();
        int best = order[0].second;
        for (const auto& [loss, index] : order) {
            if (most >= 0 && (-loss <= most + margin || 3 * (work() - started) > effort_)) break;
            if (most < 0 && -order[1].first < -loss / 2) break;
            List<Playout> all;
            for (const Guess guess : guesses)
                all.push_back({seen, guess.wests, likely, false, false});
            finish(all, cards[index]);
            Score score = 0;
            for (int one = 0; one < all.length(); ++one)
                score += guesses[one].weight * worth(seen.view, all[one].result);
            if (most < 0 && score + margin >= -loss)
                for (Playout* one : alike) one->may_rehearse = false;
            if (most >= 0 && score <= most + margin) continue;
            most = score;
            best = index;
        }
        effort_ -= work() - started;
        return best;
    }

    // A card that is best double dummy. Of equals, any.
    int defend(Playout& one, Chance chance) {
        const View& view = one.seen.view;
        const Cards hand = view.turn() == west ? one.wests : view.missing ^ one.wests;
        const List<int> cards = defenders_cards(view, hand, beliefs_.telling());
        int index = 0;
        if (cards.length() > 1) {
            in_view_.show(view, one.wests);
            const int best = in_view_.tricks(one.likely - one.won);
            one.likely = one.won + best;
            while (index + 1 < cards.length() && in_view_.takes(cards[index], best + 1)) ++index;
        }
        const Cards card = bit(cards[index]), next = lowest(view.choices(hand) & (0 - 2 * card));
        const Cards equals = hand & suit_cards(suit_of(cards[index])) & (0 - card) & (next - 1);
        return lowest_index(card & beliefs_.telling() ? chance.one_of(equals) : card);
    }

    InView in_view_;
    View start_;
    Beliefs beliefs_;
    bool is_an_ending_;
    EndingSearch endings_;
    Chance chance_;
    Word seed_;
    Score effort_, plans_ = 0;
};

}  // namespace trickwise::TRICKWISE_BUILD
