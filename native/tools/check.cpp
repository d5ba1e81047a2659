// Checks the engine from the inside. `check.sh` runs this under the sanitizers.
//
//   check ENDINGS DEALS
//
// A verdict claims to hold however the cards that it does not rely on are arranged. A claim that
// is too wide seldom changes a final answer, so it is tested here directly: the small cards of an
// ending are shuffled, and a plain minimax must still agree. Then both builds solve whole deals.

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

std::mt19937_64 generator;

int random_below(int limit) { return static_cast<int>(generator() % static_cast<unsigned>(limit)); }

// Tries every card, and knows nothing but the rules and the positions that it has already solved.
class Minimax {
public:
    Minimax(const Position& position, int strain) : strain_(strain) {
        std::copy_n(position.hands, 4, hands_);
    }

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
        const Cards following = played ? hands_[player] & suit_cards(suit) : 0;
        for (Cards rest = following ? following : hands_[player]; rest; rest &= rest - 1) {
            const int card = lowest_index(rest);
            const bool wins =
                !played ||
                (suit_of(card) == suit_of(best_card) ? card > best_card : suit_of(card) == strain_);
            hands_[player] ^= bit(card);
            const bool made =
                play(target, left_of(player), played + 1, played ? suit : suit_of(card),
                     wins ? card : best_card, wins ? player : winner);
            hands_[player] ^= bit(card);
            if (made == wants_made) return made;
        }
        return !wants_made;
    }

    Cards hands_[4];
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

Position with_small_cards_shuffled(Position position, Cards relied_on) {
    for (int suit = 0; suit < 4; ++suit) {
        Cards small = position.live & suit_cards(suit) & ~from_lowest_up(relied_on);
        std::vector<int> owners;
        for (int turn = 0; turn < 4; ++turn) {
            owners.insert(owners.end(),
                          static_cast<std::size_t>(count(position.hands[turn] & small)), turn);
            position.hands[turn] &= ~small;
        }
        std::shuffle(owners.begin(), owners.end(), generator);
        for (const int turn : owners) {
            position.hands[turn] |= lowest(small);
            small &= small - 1;
        }
    }
    return position;
}

// Raises the target on an ending until it fails. Each verdict must hold as dealt, and shuffled.
bool verdicts_hold(Search<>& search) {
    const int size = 2 + random_below(5), strain = random_below(5);
    Position position = Position::opening(random_deal(size, 2 + random_below(3)), strain, 0);
    Minimax as_dealt(position, strain);
    search.forget();
    for (position.target = 1; position.target <= size; ++position.target) {
        const Verdict verdict = search.opening_trick(position);
        Minimax shuffled(with_small_cards_shuffled(position, verdict.relied_on), strain);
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

    SearchingSolver<> inside;
    for (int index = 0; index < endings; ++index) failures += !verdicts_hold(inside.search);

    inside.search.table = Table(1 << 15);  // so small that ordinary deals overflow it
    const std::unique_ptr<Solver> portable = make_portable_solver(), avx2 = make_avx2_solver();
    Solver* const solvers[3] = {portable.get(), avx2 ? avx2.get() : portable.get(), &inside};
    for (int index = 0; index < deals; ++index)
        failures += !solvers_agree(*solvers[index % 3], *solvers[(index + 1) % 3]);

    std::printf("%d endings and %d deals: %d failures\n", endings, deals, failures);
    return failures != 0;
}
