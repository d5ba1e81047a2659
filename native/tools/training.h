// Fits the ordering network to samples, by gradient descent on the cost of the card that it tries
// first.
#pragma once

#include <array>
#include <cmath>
#include <numeric>

#include "sampling.h"

namespace trickwise::fitting {

constexpr float card_overhead = 6;    // the cost of trying any card, in nodes
constexpr float pin_penalty = 0.03f;  // for each card relied on, as the verdict is then reused less
constexpr float retry_cost = 2;       // of finding a success after a failure, against the least
constexpr float sharpness = 3;        // how strongly a cheap success is preferred to a dear one
constexpr float imitation = 0.2f;     // the share of the loss that keeps later choices in order

constexpr std::size_t batch_size = 1024;
constexpr float first_rate = 0.02f, decay = 0.03f, damping = 0.05f;

constexpr std::size_t units = fitted::hidden_units;
using Row = std::array<float, units>;

// A card in a sample: its traits, and how good it turned out to be.
struct Choice : Rows {
    float regret;  // the log of the cost of trying it first, over the least
    float ideal;   // the share of first tries that it deserves
};

// A sample as the network sees it.
struct Lesson {
    std::vector<Choice> choices;
    float weight;  // more for a choice with a larger search below it
};

inline Lesson lesson_from(const Sample& sample) {
    auto cost = [](const Trial& trial) {
        return (static_cast<float>(trial.nodes) + card_overhead) *
               std::exp(pin_penalty * static_cast<float>(trial.relied_on));
    };
    float least = HUGE_VALF, total = 0;
    for (const Trial& trial : sample)
        if (trial.succeeds) least = std::min(least, cost(trial));

    Lesson lesson{{}, std::pow(std::min(least, 2000.0f) / 20, 0.2f)};
    for (const Trial& trial : sample) {
        const float regret = std::log(cost(trial) / least + (trial.succeeds ? 0 : retry_cost));
        const float ideal = trial.succeeds ? std::pow(least / cost(trial), sharpness) : 0;
        lesson.choices.push_back({trial.traits, regret, ideal});
        total += ideal;
    }
    for (Choice& choice : lesson.choices) choice.ideal /= total;
    return lesson;
}

class Network {
public:
    explicit Network(Chance& chance) {
        for (Row& row : weights_)
            for (float& weight : row) weight = static_cast<float>((chance.fraction() - 0.5) / 6);
    }

    // Goes once through the lessons, in their order. `left` is the share of the fit still to come.
    void learn(const std::vector<const Lesson*>& lessons, float left) {
        for (std::size_t index = 0; index < lessons.size(); ++index) {
            study(*lessons[index]);
            if ((index + 1) % batch_size == 0) step(first_rate * left);
        }
    }

    float regret(const Lesson& lesson) const {
        Row hidden;
        return std::max_element(lesson.choices.begin(), lesson.choices.end(),
                                [&](const Choice& one, const Choice& other) {
                                    return score(one, hidden) < score(other, hidden);
                                })
            ->regret;
    }

    // Hands the engine the weights of the traits that this network has seen.
    void install() const {
        constexpr float scale = 32;
        for (std::size_t row = 0; row < rows::total; ++row)
            for (std::size_t unit = 0; unit < units && square_[row] != Row{}; ++unit)
                fitted::weights[row * units + unit] =
                    static_cast<std::int16_t>(std::lround(scale * weights_[row][unit]));
    }

private:
    // Adds the gradient of the expected regret, where the scores are log odds of being tried first.
    void study(const Lesson& lesson) {
        const std::size_t size = lesson.choices.size();
        Row hidden[13];
        float chance[13], total = 0, expected = 0;
        for (std::size_t index = 0; index < size; ++index)
            chance[index] = score(lesson.choices[index], hidden[index]);
        const float best = *std::max_element(chance, chance + size);
        for (std::size_t index = 0; index < size; ++index)
            total += chance[index] = std::exp(chance[index] - best);
        for (std::size_t index = 0; index < size; ++index)
            expected += (chance[index] /= total) * lesson.choices[index].regret;
        for (std::size_t index = 0; index < size; ++index) {
            const Choice& choice = lesson.choices[index];
            const float slope = chance[index] * (choice.regret - expected) +
                                imitation * (chance[index] - choice.ideal);
            Row change;
            for (std::size_t unit = 0; unit < units; ++unit)
                change[unit] = hidden[index][unit] > 0 ? sign(unit) * slope * lesson.weight : 0;
            for (int trait = 0; trait < choice.size; ++trait)
                add(gradient_[choice.rows[trait]], change);
        }
    }

    // One step of Adam, with weight decay.
    void step(float rate) {
        warmth_ += 0.002f * (1 - warmth_);
        for (std::size_t row = 0; row < rows::total; ++row)
            for (std::size_t unit = 0; unit < units; ++unit) {
                float &mean = mean_[row][unit], &square = square_[row][unit],
                      &weight = weights_[row][unit];
                const float slope = std::exchange(gradient_[row][unit], 0.0f);
                mean += 0.1f * (slope - mean);
                square += 0.002f * (slope * slope - square);
                weight -= rate * (mean / (std::sqrt(square / warmth_) + damping) + decay * weight);
            }
    }

    static float sign(std::size_t unit) { return unit % 2 ? -1.0f : 1.0f; }

    static void add(Row& sum, const Row& row) {
        for (std::size_t unit = 0; unit < units; ++unit) sum[unit] += row[unit];
    }

    float score(const Choice& choice, Row& hidden) const {
        Row sum = {};
        for (int trait = 0; trait < choice.size; ++trait) add(sum, weights_[choice.rows[trait]]);
        hidden = sum;
        float totals[8] = {};  // apart, so that they can be added up in one vector
        for (std::size_t unit = 0; unit < units; ++unit)
            totals[unit % 8] += sign(unit) * std::max(sum[unit], 0.0f);
        return std::accumulate(totals, totals + 8, 0.0f);
    }

    std::vector<Row> weights_{rows::total}, gradient_{rows::total}, mean_{rows::total},
        square_{rows::total};
    float warmth_ = 0;  // corrects `square_` for having started at zero
};

}  // namespace trickwise::fitting
