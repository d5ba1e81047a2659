// What a first guess at declarer's tricks goes by. The guess is a fitted sum of these counts.
#pragma once

#include "position.h"

namespace trickwise::TRICKWISE_BUILD {

struct Assets {
    // The ten to the ace each have a count, from the first that is named here.
    enum Kind : std::size_t {
        notrump_contract,
        notrump_honours,
        open_cards = notrump_honours + 5,  // the defenders' long cards in a poorly stopped suit
        long_cards,                        // and the declaring side's, in a strong one
        suit_contract,
        trump_honours,
        trump_fit = trump_honours + 5,
        trump_length,  // of the longer holding
        side_honours,
        shortage = side_honours + 5,
        defenders_shortage,
        kinds,
    };

    std::array<int, kinds> counts = {};

    explicit Assets(const Position& opening) {
        counts[opening.trumps ? suit_contract : notrump_contract] = 1;
        for (int suit = 0; suit < 4; ++suit) {
            const auto [short_defender, long_defender] =
                std::minmax({opening.length(0, suit), opening.length(2, suit)});
            const auto [shorter, longer] =
                std::minmax({opening.length(1, suit), opening.length(3, suit)});
            const Cards held = opening.odd >> 16 * suit;
            if (!opening.trumps) {
                const int points = count_honours(notrump_honours, held);
                if (points < 4) counts[open_cards] += std::max(0, long_defender - longer);
                if (points > 6) counts[long_cards] += std::max(0, longer - long_defender);
            } else if (opening.trumps & suit_cards(suit)) {
                count_honours(trump_honours, held);
                counts[trump_fit] = shorter + longer;
                counts[trump_length] = longer;
            } else {
                count_honours(side_honours, held);
                counts[shortage] += std::max(0, 3 - shorter);
                counts[defenders_shortage] += std::max(0, 3 - short_defender);
            }
        }
    }

private:
    // Returns their high-card points.
    int count_honours(std::size_t kind, Cards holding) {
        int points = 0;
        for (int value = 0; value < 5; ++value) {
            const int held = holding >> (ace - 4 + value) & 1;
            counts[kind++] += held;
            points += held * value;
        }
        return points;
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
