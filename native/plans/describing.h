// Finds a short line that takes a plan's tricks.
//
// It keeps every way that the play may have gone, and chooses the step that suits most of them. The
// others become exceptions, told apart by as few signs as it can find.
#pragma once

#include "lines.h"

namespace trickwise::TRICKWISE_BUILD {

class Describer {
public:
    explicit Describer(SuitSearch& search) : search_(search) {}

    Line line_for(const Combination& suit, const Row& wanted, const List<int>& weights) {
        return line_for(List<Path>(1, {suit, wanted, weights, {}}));
    }

private:
    // One way that the play may have gone, with both defenders following suit.
    struct Path {
        Combination suit;
        Row wanted;
        List<int> weights;
        List<Round> history;

        Score weight() const {
            Score total = 1;
            for (int layout = 0; layout < wanted.length(); ++layout)
                total += wanted[layout] ? weights[layout] : 0;
            return total;
        }

        Word key() const {
            Word key = hash_of({suit.key(), suit.hands[0], suit.hands[1]});
            for (int run = 0; run < suit.runs; ++run) key = mixed(key + Word(suit.size[run]));
            for (const Tricks tricks : wanted) key = mixed(key + tricks);
            return key;
        }
    };
    using Paths = List<Path>;
    using Marks = List<char>;  // for each path

    Line line_for(Paths paths) {
        Line line;
        if (paths.empty()) return line;
        Marks suited;
        line.step = best_step(paths, heaviest(paths, Marks(paths.length())), suited);
        while (std::count(suited.begin(), suited.end(), 0)) {
            Marks allowed;
            const int odd = heaviest(paths, suited);
            Line exception;
            exception.step = best_step(paths, odd, allowed, &suited);
            exception.signs = signs_for(paths, odd, allowed, suited);
            Paths apart, others;
            Marks still_suited;
            for (int index = 0; index < paths.length(); ++index) {
                const bool applies = exception.applies(paths[index].history);
                (applies ? apart : others).push_back(std::move(paths[index]));
                if (!applies) still_suited.push_back(suited[index]);
            }
            add_rest(exception, apart);
            line.exceptions.push_back(std::move(exception));
            paths = std::move(others);
            suited = std::move(still_suited);
        }
        add_rest(line, paths);
        return line;
    }

    void add_rest(Line& line, const Paths& paths) {
        if (line.step.hand != nothing) line.rest.push_back(line_for(after(paths, line.step)));
    }

    static int heaviest(const Paths& paths, const Marks& left_out) {
        int found = nothing;
        Score most = 0;
        for (int index = 0; index < paths.length(); ++index)
            if (const Score weight = paths[index].weight(); !left_out[index] && weight > most) {
                most = weight;
                found = index;
            }
        return found;
    }

    // One that suits the `chief` path, and as many others as may be. Those that are `settled` have
    // a step already.
    Step best_step(const Paths& paths, int chief, Marks& suited, const Marks* settled = nullptr) {
        Step best;
        Score least = -1;
        for (const Step& step : steps_for(paths[chief])) {
            Marks its(paths.length());
            Score missed = 0, total = 0;
            for (int index = 0; index < paths.length(); ++index) {
                its[index] = suits(step, paths[index]);
                if (settled && (*settled)[index]) continue;
                total += paths[index].weight();
                missed += its[index] ? 0 : paths[index].weight();
            }
            const Score cost =
                (missed ? 150 + 300 * missed / total : 0) + cost_of(step, paths[chief]);
            if (least >= 0 && cost >= least) continue;
            least = cost;
            best = step;
            suited = std::move(its);
        }
        return best;
    }

    // The plainer, the less. Of two that are as plain, the one that leaves more tricks in view.
    Score cost_of(const Step& step, const Path& path) {
        if (step.hand == nothing) return 0;
        const Combination& suit = path.suit;
        Round round = step.opened(suit);
        Row row(suit.layouts(), static_cast<Tricks>(suit.rounds()));
        Score cost = step.third == duck ? 250 : 10, lost = 0, total = 1;
        int their_best = nothing;
        for (const int second : suit.plays()) {
            if (second == nothing) break;
            round.second = second;
            round.third = step.reply(suit, round);
            row = search_.after_third(suit, round, row);
            cost += step.replies[second] == nothing ? 0 : 100;
            their_best = suit.rank[second];
        }
        for (int layout = 0; layout < row.length(); ++layout) {
            total += path.weights[layout];
            lost += row[layout] < search_.in_view(suit)[layout] ? path.weights[layout] : 0;
        }
        const bool is_named_twice = step.lead >= 0 && step.third >= 0;
        const bool is_a_winner_led = round.lead > their_best && step.third == low;
        return cost + 40 * lost / total + (is_a_winner_led ? 0 : 3) + 10 * is_named_twice +
               (step.third < 0 && step.lead < 0 ? 2 : 0);
    }

    // Those that suit it. Third hand gets a reply of its own wherever the usual one would fail.
    List<Step> steps_for(const Path& path) {
        List<Step> steps;
        if (suits(Step{}, path)) steps.emplace_back();
        for (const int hand : {1, 0}) {
            if (!path.suit.can_lead(hand)) continue;
            List<int> thirds = names(path.suit, 1 - hand);
            std::reverse(thirds.begin(), thirds.end());
            thirds.push_back(duck);
            for (const int lead : names(path.suit, hand))
                for (const int third : thirds) {
                    Step step{hand, lead, third};
                    const int led = step.opened(path.suit).lead;
                    const bool is_idle = third >= 0 && third < led && path.suit.has_all_entries();
                    if (!is_idle && add_replies(step, path)) steps.push_back(step);
                }
        }
        return steps;
    }

    // The top of each sequence, and `low`.
    static List<int> names(const Combination& suit, int hand) {
        List<int> found(1, low);
        const Cards cards = suit.hands[hand], lowest_ones = suit.choices(hand);
        for (Cards rest = lowest_ones; rest; rest &= rest - 1) {
            const Cards higher = rest & (rest - 1);
            const int top = highest_index(cards & (higher ? lowest(higher) - 1 : whole_pack));
            constexpr int eight = 6;
            if (rest != lowest_ones || top >= eight) found.push_back(top);
        }
        return found;
    }

    bool add_replies(Step& step, const Path& path) {
        Round round = step.opened(path.suit);
        for (const int second : path.suit.plays()) {
            round.second = second;
            if (second == nothing) return attains_when_shown(path, round);
            round.third = step.reply(path.suit, round);
            if (attains(path, round)) continue;
            for (const int name : names(path.suit, 1 - round.hand)) {
                round.third = card_for(name, path.suit.hands[1 - round.hand]);
                if (step.replies[second] == nothing && attains(path, round))
                    step.replies[second] = name;
            }
            if (step.replies[second] == nothing) break;
        }
        return false;
    }

    bool attains_when_shown(const Path& path, Round round) {
        round.second = nothing;
        const Row any(path.wanted.length(), static_cast<Tricks>(path.suit.rounds()));
        return covers(search_.after_second(path.suit, round, any).data(), path.wanted.data(),
                      any.length());
    }

    // Whatever fourth hand plays.
    bool attains(const Path& path, Round round) {
        for (const int fourth : path.suit.plays(round.second)) {
            round.fourth = fourth;
            if (!search_.attains(path.suit, round, path.wanted)) return false;
        }
        return true;
    }

    bool suits(const Step& step, const Path& path) {
        Word key = hash_of({path.key(), Word(step.hand), Word(step.lead), Word(step.third)});
        for (const int reply : step.replies) key = mixed(key + Word(reply));
        return suits_.get(key | 1, [&] {
            if (step.hand == nothing) {
                List<Round> history;
                const Row taken = tricks_of(search_, Line{}, path.suit, history);
                return covers(taken.data(), path.wanted.data(), taken.length());
            }
            if (!path.suit.can_lead(step.hand)) return false;
            Round round = step.opened(path.suit);
            for (const int second : path.suit.plays()) {
                if (second == nothing) break;
                round.second = second;
                round.third = step.reply(path.suit, round);
                if (!attains(path, round)) return false;
            }
            return attains_when_shown(path, round);
        });
    }

    // Those on which some trick is still wanted.
    static Paths after(const Paths& paths, const Step& step) {
        Paths later;
        for (const Path& path : paths) {
            Round round = step.opened(path.suit);
            for (const int second : path.suit.plays())
                for (const int fourth : path.suit.plays(second)) {
                    if (second == nothing || fourth == nothing) continue;
                    round.second = second;
                    round.third = step.reply(path.suit, round);
                    round.fourth = fourth;
                    Path next{path.suit.after(round),
                              SuitSearch::still_wanted(path.suit, round, path.wanted),
                              {},
                              path.history};
                    if (!*std::max_element(next.wanted.begin(), next.wanted.end())) continue;
                    next.history.push_back(round);
                    next.weights = List<int>(next.wanted.length());
                    // A defender more often follows low.
                    const int rarity = (second > 0 ? 4 : 1) * (fourth > 0 ? 2 : 1);
                    for (const Link link : path.suit.links(round))
                        next.weights[link.after] = path.weights[link.before] / rarity;
                    later.push_back(std::move(next));
                }
        }
        return later;
    }

    // From the plainest on.
    static List<Sign> signs_of(const Path& path) {
        List<Sign> signs;
        const int last = path.suit.runs - 1, rounds = path.history.length();
        for (int round = nothing; round < (rounds > 1 ? rounds : 0); ++round)
            for (const bool is_denied : {false, true})
                for (const int who : {Sign::either, Sign::west, Sign::east})
                    for (int run = last; run >= 0; --run)
                        for (const int last_run : {run, last})
                            if (const Sign sign{who, round, run, last_run, is_denied};
                                sign.holds(path.history))
                                signs.push_back(sign);
        return signs;
    }

    // They hold for the `odd` path, and for none that its step is not `allowed` on. They take in as
    // many as they can of those that are not `suited` yet, and as few of the rest.
    static List<Sign> signs_for(const Paths& paths, int odd, const Marks& allowed,
                                const Marks& suited) {
        List<Sign> chosen;
        Marks is_in(paths.length(), 1);
        for (Score barred = 1; barred;) {
            std::array<Score, 3> least{};
            List<Sign> best;
            for (const Sign& sign : signs_of(paths[odd])) {
                std::array<Score, 3> cost{};
                for (int index = 0; index < paths.length(); ++index) {
                    if (!is_in[index] || !sign.holds(paths[index].history)) continue;
                    cost[0] += !allowed[index];
                    cost[1] -= allowed[index] && !suited[index];
                }
                cost[2] = sign.is_denied;
                if (!best.empty() && !(cost < least)) continue;
                least = cost;
                best = List<Sign>(1, sign);
            }
            chosen.push_back(best[0]);
            for (int index = 0; index < paths.length(); ++index)
                if (!best[0].holds(paths[index].history)) is_in[index] = 0;
            barred = least[0];
        }
        return chosen;
    }

    SuitSearch& search_;
    Memo<bool> suits_;
};

}  // namespace trickwise::TRICKWISE_BUILD
