// Random choices that are the same with every standard library, which its distributions are not.
#pragma once

#include <random>
#include <utility>
#include <vector>

namespace trickwise::fitting {

class Chance {
public:
    explicit Chance(std::uint64_t seed) : generator_(seed) {}

    // From 0 up to 1.
    double fraction() { return static_cast<double>(generator_() >> 11) * 0x1p-53; }

    bool happens(double chance) { return fraction() < chance; }

    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t size = items.size(); size > 1; --size)
            std::swap(items[size - 1], items[generator_() % size]);
    }

private:
    std::mt19937_64 generator_;
};

}  // namespace trickwise::fitting
