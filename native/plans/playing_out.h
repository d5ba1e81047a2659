// Plays layouts out to the end, with a declarer who cannot see them.
//
// At each turn declarer tries every card, double dummy, on other layouts that fit what has been
// seen. The layouts go along side by side, and those that look alike share one choice. For the last
// few tricks declarer has a whole plan, and the defenders are taken to know it.
#pragma once

#include "beliefs.h"
#include "ending_search.h"
#include "habits.h"

namespace trickwise::TRICKWISE_BUILD {

struct Playout {
    Seen seen;
    Cards wests;
    int won = 0;
    int result = -1;  // the tricks from the start on, once they are known
    int likely = 0;   // double dummy, from the start on, when that was last asked
    List<int> cards;
};

class Player {
public:
    // Playouts beyond the first so many stop once their result is known.
    static constexpr int traced = 64;

    Player(Solver& solver, int strain, const View& start, const List<Cards>& pool, Word seed)
        : solver_(solver),
          strain_(strain),
          start_(start),
          beliefs_(start, pool),
          is_an_ending_(start.tricks_left() <= longest_ending),
          endings_(is_an_ending_ ? 24 : 6),
          chance_(seed),
          seed_(seed) {}

    // `first` is declarer's first card. `layouts` have West's cards.
    List<Playout> play_out(int first, const List<Cards>& layouts) {
        List<Playout> all;
        for (const Cards wests : layouts) all.push_back({{start_, {0, 0}}, wests, 0, -1, start_.needed, {}});
        for (int step = 0; step < 4 * start_.tricks_left() - start_.played; ++step) {
            if (step % 4 == 0) solver_.start_afresh();
            List<std::pair<Word, int>> waiting;
            for (int index = 0; index < all.length(); ++index) {
                Playout& one = all[index];
                if (one.result >= 0 && index >= traced) continue;
                if (one.seen.view.is_ours())
                    waiting.emplace_back(key_of(one.seen), index);
                else
                    play(one, defend(one, Chance(hash_of({seed_, Word(index), Word(step)}))));
            }
            std::sort(waiting.begin(), waiting.end());
            List<Playout*> alike;
            for (int index = 0; index < waiting.length(); ++index) {
                alike.push_back(&all[waiting[index].second]);
                if (index + 1 < waiting.length() && waiting[index + 1].first == waiting[index].first)
                    continue;
                declare(alike, step ? -1 : first);
                alike.clear();
            }
        }
        return all;
    }

private:
    static constexpr int planned_tricks = TRICKWISE_PLANNED;
    static constexpr int fewest_guesses = TRICKWISE_FEWEST, most_guesses = TRICKWISE_MOST;
    static constexpr int for_making = 16;  // tricks' worth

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
        one.cards.push_back(card);
    }

    void declare(const List<Playout*>& alike, int card) {
        const Seen& seen = alike[0]->seen;
        if (has_plan(seen.view))
            card = follow_plan(alike, card);
        else if (card < 0)
            card = choose(seen, alike.length(), alike[0]->likely - alike[0]->won);
        for (Playout* one : alike) play(*one, card);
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
        return first;
    }

    // A choice that more playouts share gets more care. `likely` is a first guess at the tricks.
    int choose(const Seen& seen, int sharing, int likely) {
        const List<int> cards = declarers_cards(seen.view);
        if (cards.length() == 1) return cards[0];
        const int most = std::clamp(sharing, fewest_guesses, most_guesses);
        List<Score> scores(cards.length());
        for (const Guess guess : beliefs_.guesses(seen, fewest_guesses / 2, most, chance_)) {
            const Moment moment = moment_of(seen.view, guess.wests);
            likely = tricks(moment, likely);
            for (int index = 0; index < cards.length(); ++index) {
                // Once the contract is lost, only the first trick that a card costs is counted.
                const int least = std::max(0, likely < seen.view.needed ? likely - 1 : seen.view.needed - 1);
                int taken = likely;
                while (taken > least && !takes(moment, cards[index], taken)) --taken;
                scores[index] += guess.weight * (taken + (taken >= seen.view.needed ? for_making : 0));
            }
        }
        return cards[static_cast<int>(std::max_element(scores.begin(), scores.end()) - scores.begin())];
    }

    // A card that is best double dummy. Of equals, any.
    int defend(Playout& one, Chance chance) {
        const View& view = one.seen.view;
        const Cards hand = view.turn() == west ? one.wests : view.missing ^ one.wests;
        const List<int> cards = defenders_cards(view, hand, beliefs_.telling());
        int index = 0;
        if (cards.length() > 1) {
            const Moment moment = moment_of(view, one.wests);
            const int best = tricks(moment, one.likely - one.won);
            one.likely = one.won + best;
            while (index + 1 < cards.length() && takes(moment, cards[index], best + 1)) ++index;
        }
        const Cards card = bit(cards[index]), others = (view.choices(hand) | ~hand) & (0 - 2 * card);
        const Cards next = lowest(view.choices(hand) & others);
        const Cards equals = hand & suit_cards(suit_of(cards[index])) & (0 - card) & (next - 1);
        return lowest_index(card & beliefs_.telling() ? chance.one_of(equals) : card);
    }

    static int number_of(int card) { return 13 * suit_of(card) + card % 16; }

    static Moment moment_of(const View& view, Cards wests) {
        Cards hands[4] = {view.ours[0], view.missing ^ wests, view.ours[1], wests};
        Moment moment{{}, static_cast<std::uint16_t>(view.leader), {}};
        for (int place = 0; place < view.played; ++place) {
            hands[(view.leader + place) % 4] |= bit(view.trick[place]);
            moment.played[place] = static_cast<std::uint16_t>(1 + number_of(view.trick[place]));
        }
        for (int seat = 0; seat < 4; ++seat)
            for (int suit = 0; suit < 4; ++suit)
                moment.deal.holdings[seat][suit] = static_cast<std::uint16_t>(hands[seat] >> 16 * suit);
        return moment;
    }

    bool takes(const Moment& moment, int card, int number) {
        return solver_.takes(moment, strain_, card < 0 ? -1 : number_of(card), number);
    }

    // Declarer's, double dummy.
    int tricks(const Moment& moment, int guess) {
        if (takes(moment, -1, guess))
            while (takes(moment, -1, guess + 1)) ++guess;
        else
            while (!takes(moment, -1, --guess)) continue;
        return guess;
    }

    Solver& solver_;
    int strain_;
    View start_;
    Beliefs beliefs_;
    bool is_an_ending_;
    EndingSearch endings_;
    Chance chance_;
    Word seed_;
};

}  // namespace trickwise::TRICKWISE_BUILD
