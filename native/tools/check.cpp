// Checks the engine from the inside. `check.sh` runs this under the sanitizers.
//
//   check ENDINGS DEALS
//
// A verdict claims to hold however the cards that it does not rely on are arranged. A claim that
// is too wide seldom changes a final answer, so it is tested here directly: the small cards of an
// ending are shuffled, and a plain minimax must still agree. Each bound gets the same test on its
// own. Then both builds solve whole deals.

#define TRICKWISE_BUILD checked

#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <tuple>

#include "../questions.h"

using namespace trickwise;
using namespace trickwise::checked;

namespace {

using Hands = std::array<Cards, 4>;

std::mt19937_64 generator;

int random_below(int limit) { return static_cast<int>(generator() % static_cast<unsigned>(limit)); }

// Tries every card, and knows nothing but the rules and the positions that it has already solved.
class Minimax {
public:
    Minimax(const Hands& hands, int strain) : hands_(hands), strain_(strain) {}

    // Whether turns 0 and 2 can take `target` tricks.
    bool makes(int target, int leader = 0) {
        if (target <= 0 || target > count(hands_[0])) return target <= 0;
        const std::tuple key{hands_[0] | hands_[1] | hands_[2] | hands_[3], leader, target};
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        return known_[key] = play(target, leader, 0, 0, 0, 0);
    }

private:
    bool play(int target, int player, int played, int suit, int best_card, int winner) {
        if (played == 4) return makes(target - (winner % 2 == 0), winner);
        const bool wants_made = player % 2 == 0;
        Cards& hand = hands_[static_cast<std::size_t>(player)];
        const Cards following = played ? hand & suit_cards(suit) : 0;
        for (Cards rest = following ? following : hand; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            const bool wins =
                !played ||
                (suit_of(card) == suit_of(best_card) ? card > best_card : suit_of(card) == strain_);
            hand ^= bit(card);
            const bool made =
                play(target, left_of(player), played + 1, played ? suit : suit_of(card),
                     wins ? card : best_card, wins ? player : winner);
            hand ^= bit(card);
            if (made == wants_made) return made;
        }
        return !wants_made;
    }

    Hands hands_;
    int strain_;
    std::map<std::tuple<Cards, int, int>, bool> known_;
};

// `size` cards each, from the first `suits` suits.
Deal random_deal(int size, int suits) {
    int pack[52];
    std::iota(pack, pack + 52, 0);
    std::shuffle(pack, pack + 13 * suits, generator);
    Deal deal{};
    for (int index = 0; index < 4 * size; ++index)
        deal.holdings[index % 4][pack[index] / 13] |=
            static_cast<std::uint16_t>(1 << pack[index] % 13);
    return deal;
}

void remove_a_card(Deal& deal, int seat) {
    for (;;) {
        std::uint16_t& holding = deal.holdings[seat][random_below(4)];
        const auto card = static_cast<std::uint16_t>(1 << random_below(13));
        if (!(holding & card)) continue;
        holding ^= card;
        return;
    }
}

// Hands that a verdict must hold for. The small cards change places, and any discards that are
// owed are made at random.
Hands hands_like(const Position& position, Cards relied_on) {
    const Cards small = position.live & ~from_lowest_up(relied_on);
    Hands hands;
    for (int turn = 0; turn < 4; ++turn) hands[std::size_t(turn)] = position.hand(turn) & ~small;
    for (int suit = 0; suit < 4; ++suit) {
        std::vector<std::size_t> owners;
        const Cards cards = small & suit_cards(suit);
        for (Cards rest = cards; rest; rest &= rest - 1)
            owners.push_back(std::size_t(position.turn_of(lowest(rest))));
        std::shuffle(owners.begin(), owners.end(), generator);
        for (Cards rest = cards; rest; rest &= rest - 1, owners.pop_back())
            hands[owners.back()] |= lowest(rest);
    }
    for (Cards& hand : hands)
        while (count(hand) > position.tricks_left) hand &= ~bit(random_below(64));
    return hands;
}

struct Bound {
    const char* name;
    bool made;  // is what it claims
    bool (*claims)(const Position&, Cards& relied_on);
};

constexpr Bound bounds[] = {
    {"quick tricks", true,
     [](const Position& position, Cards& relied_on) {
         return quick_tricks_reach_target(position, position.rounds(), relied_on);
     }},
    {"sure trumps", false,
     [](const Position& position, Cards& relied_on) {
         return position.trumps && trumps_defeat_target(position, position.rounds(), relied_on);
     }},
    {"stoppers", false,
     [](const Position& position, Cards& relied_on) {
         return !position.trumps && stoppers_defeat_target(position, position.rounds(), relied_on);
     }},
};

// Deals until a bound makes a claim, and tests the boldest that it makes there. The hands that the
// claim is against may owe a discard, as they can in the search.
bool next_claim_holds(const Bound& bound) {
    for (;;) {
        const int size = 2 + random_below(5), strain = random_below(5);
        Deal deal = random_deal(size + 1, 3 + random_below(2));
        for (int seat = 0; seat < 4; ++seat) {
            const bool has_trumps = strain != notrump && deal.holdings[seat][strain];
            if (seat % 2 != bound.made || has_trumps || random_below(3)) remove_a_card(deal, seat);
        }
        Position position = Position::opening(deal, strain, 0);
        position.tricks_left = size;
        for (int step = 0; step < size; ++step) {
            position.target = bound.made ? size - step : step + 1;
            if (Cards relied_on; bound.claims(position, relied_on))
                return Minimax(hands_like(position, relied_on), strain).makes(position.target) ==
                       bound.made;
        }
    }
}

// Raises the target on an ending until it fails. Each verdict must hold as dealt, and shuffled.
bool verdicts_hold(Search<>& search) {
    const int size = 2 + random_below(5), strain = random_below(5);
    Position position = Position::opening(random_deal(size, 2 + random_below(3)), strain, 0);
    Minimax as_dealt(hands_like(position, position.live), strain);
    search.forget();
    for (position.target = 1; position.target <= size; ++position.target) {
        const Verdict verdict = search.decide(position);
        Minimax shuffled(hands_like(position, verdict.relied_on), strain);
        if (verdict.made != as_dealt.makes(position.target)) return false;
        if (verdict.made != shuffled.makes(position.target)) return false;
        if (!verdict.made) break;
    }
    return true;
}

// The best lead of one solver against the contract of another.
bool solvers_agree(Solver& one, Solver& other) {
    const Deal deal = random_deal(13, 4);
    const int strain = random_below(5), declarer = random_below(4);
    const std::uint8_t declarers[4] = {0, 1, 2, 3};
    std::int8_t tricks[4], leads[52];
    one.tricks(deal, strain, declarers, 4, tricks);
    other.leads(deal, strain, declarer, leads);
    std::replace(leads, leads + 52, not_held, std::int8_t{13});
    return *std::min_element(leads, leads + 52) == tricks[declarer];
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: check ENDINGS DEALS\n", stderr);
        return 2;
    }
    const int endings = std::atoi(argv[1]), deals = std::atoi(argv[2]);
    int failures = 0;

    constexpr std::uint32_t table_size = 1 << 22;
    SearchingSolver<> inside(table_size);
    for (int index = 0; index < endings; ++index) failures += !verdicts_hold(inside.search);
    for (const Bound& bound : bounds) {
        int wrong = 0;
        for (int index = 0; index < endings; ++index) wrong += !next_claim_holds(bound);
        std::printf("%d claims by %s: %d wrong\n", endings, bound.name, wrong);
        failures += wrong;
    }

    inside.search.table = Table(1 << 15);  // so small that ordinary deals overflow it
    const std::unique_ptr<Solver> portable = make_portable_solver(table_size),
                                  avx2 = make_avx2_solver(table_size);
    Solver* const solvers[3] = {portable.get(), avx2 ? avx2.get() : portable.get(), &inside};
    for (int index = 0; index < deals; ++index)
        failures += !solvers_agree(*solvers[index % 3], *solvers[(index + 1) % 3]);

    std::printf("%d endings and %d deals: %d failures\n", endings, deals, failures);
    return failures != 0;
}
