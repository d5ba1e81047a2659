// Fits the first guess at declarer's tricks, by least squares.
#pragma once

#include <cmath>

#include "../fitted.h"

namespace trickwise::fitting {

class GuessFitter {
public:
    void add(const Position& opening, int tricks) {
        const Assets assets(opening);
        for (std::size_t row = 0; row < size; ++row) {
            for (std::size_t column = 0; column < size; ++column)
                equations_[row][column] += assets.counts[row] * assets.counts[column];
            equations_[row][size] += assets.counts[row] * 100 * tricks;
        }
    }

    // Solves the normal equations, and hands the engine the result.
    void install() const {
        auto equations = equations_;
        for (std::size_t row = 0; row < size; ++row) equations[row][row] += ridge;
        for (std::size_t pivot = 0; pivot < size; ++pivot)
            for (std::size_t row = 0; row < size; ++row) {
                if (row == pivot) continue;
                const double share = equations[row][pivot] / equations[pivot][pivot];
                for (std::size_t column = 0; column <= size; ++column)
                    equations[row][column] -= share * equations[pivot][column];
            }
        for (std::size_t row = 0; row < size; ++row)
            fitted::worth[row] =
                static_cast<int>(std::lround(equations[row][size] / equations[row][row]));
    }

private:
    static constexpr std::size_t size = Assets::kinds;
    static constexpr double ridge = 0.1;  // so that an asset that was never seen is worth nothing

    std::array<std::array<double, size + 1>, size> equations_ = {};
};

}  // namespace trickwise::fitting
