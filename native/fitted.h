// The numbers that were fitted to solved deals. They affect only speed.
#pragma once

#include "guess.h"
#include "traits.h"

namespace trickwise::TRICKWISE_BUILD::fitted {

constexpr unsigned hidden_units = 16;

// `weights` has a row of hidden units for each trait, and `worth` the hundredths of a trick that
// each kind of asset brings. The tool that fits them starts from nothing, and sets them as it goes.
#ifdef TRICKWISE_FITTING
alignas(64) inline std::int16_t weights[rows::total * hidden_units];
inline int worth[Assets::kinds];
#else
#include "fitted.inc"
#endif

static_assert(std::size(weights) == rows::total * hidden_units && std::size(worth) == Assets::kinds,
              "fitted.inc is not of the size that these traits need: fit it again");

}  // namespace trickwise::TRICKWISE_BUILD::fitted
