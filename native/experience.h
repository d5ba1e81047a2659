// What the search has lately found, apart from its verdicts, and which shortcuts it is taking.
#pragma once

#include "history.h"

namespace trickwise::TRICKWISE_BUILD {

// Sides are 0 for North-South and 1 for East-West.
struct Experience {
    static constexpr int nobody = -1;

    // The last lead, ruff or discard to succeed, or -1, by tricks left, turn and leader's seat.
    std::int8_t successes[14][4][4];
    int losing_side;     // in the last verdict
    int deferring_side;  // whose discards are being put off
    int hurrying_side;   // which is trying only its promising cards
    History history;

    Experience() { clear(); }

    void clear() {
        std::memset(successes, -1, sizeof successes);
        losing_side = deferring_side = hurrying_side = nobody;
        history.clear();
    }

    int success(const Position& position, int turn) const {
        return successes[position.tricks_left][turn][position.leader];
    }

    void note_success(const Position& position, int turn, int card) {
        successes[position.tricks_left][turn][position.leader] = static_cast<std::int8_t>(card);
    }

    bool can_hurry() const {
        return losing_side != nobody && hurrying_side == nobody && deferring_side == nobody;
    }
};

}  // namespace trickwise::TRICKWISE_BUILD
