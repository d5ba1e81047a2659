"""A suit played card by card, with nothing of the package's: every plan, and one given in words."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb

RANKS = "23456789TJQKA"
NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
COUNTS = ["one", "two", "three", "four", "five", "six"]


def cards(text):
    return frozenset(RANKS.index(letter) for letter in text.strip("-"))


class Table:
    """A state is both hands, their entries and who is on lead. Hand 0 is North."""

    def __init__(self, north, south, vacant=(13, 13), entries=(99, 99)):
        self.start = (cards(north), cards(south)), entries, None
        self.missing = frozenset(range(13)) - cards(north) - cards(south)
        others = sum(vacant) - len(self.missing)
        self.chances = {
            frozenset(wests): Fraction(comb(others, vacant[0] - size), comb(sum(vacant), vacant[0]))
            for size in range(min(len(self.missing), vacant[0]) + 1)
            for wests in combinations(self.missing, size)
        }

    def best(self):
        """The best chance of each number of tricks, and the best average."""
        layouts = tuple(self.chances)
        plans = _plans(self.start, self.missing, layouts)
        weights = list(self.chances.values())
        goals = range(1, max(map(len, self.start[0])) + 1)
        chances = [
            max(sum(w for w, t in zip(weights, plan, strict=True) if t >= goal) for plan in plans)
            for goal in goals
        ]
        return chances, max(sum(map(Fraction.__mul__, weights, plan)) for plan in plans)

    def following(self, words):
        """The tricks on each layout, against the best defence to the line."""
        line = _read(words[0].lower() + words[1:])
        return {
            wests: _follow(line, self.start, (self.missing - wests, wests), ())
            for wests in self.chances
        }


def _leads(state):
    hands, entries, on_lead = state
    return [
        (hand, card) for hand in (0, 1) if entries[hand] or on_lead == hand for card in hands[hand]
    ]


def _after(state, hand, lead, third, theirs):
    hands, entries, on_lead = state
    won = max(lead, third) > max(theirs)
    left = tuple(
        entry - (place == hand != on_lead and entry < 99) for place, entry in enumerate(entries)
    )
    winner = hand ^ (third > lead) if won and min(entries) < 99 else None
    return (tuple(one - {lead, third} for one in hands), left, winner), won


def _undominated(plans):
    kept = []
    for plan in sorted(set(plans), key=sum, reverse=True):
        if not any(all(map(int.__ge__, other, plan)) for other in kept):
            kept.append(plan)
    return kept


def _defended(missing, layouts, places, is_west, then):
    """Declarer needs a plan for each card. A layout that cannot play it counts as 99."""
    plans = [(99,) * len(layouts)]
    for card in [*sorted(missing), -1]:
        held = (layouts[place] if is_west else missing - layouts[place] for place in places)
        some = [place for place, hand in zip(places, held, strict=True) if card in (hand or {-1})]
        if some:
            plans = _undominated([tuple(map(min, a, b)) for b in then(card, some) for a in plans])
    return plans


@cache
def _plans(state, missing, layouts):
    if len(layouts) == 1:
        return [(_in_view(state, (missing - layouts[0], layouts[0])),)]
    found = [(0,) * len(layouts)]
    for hand, lead in _leads(state):

        def third_hand(second, places, hand=hand, lead=lead):
            plans = []
            for third in state[0][1 - hand] or {-1}:

                def next_trick(fourth, places, third=third):
                    later, won = _after(state, hand, lead, third, (second, fourth))
                    gone = {second, fourth}
                    for plan in _plans(
                        later, missing - gone, tuple(layouts[one] - gone for one in places)
                    ):
                        by_place = dict(zip(places, plan, strict=True))
                        yield tuple(
                            by_place.get(place, 99) + won * (place in by_place)
                            for place in range(len(layouts))
                        )

                plans += _defended(missing, layouts, places, hand == 0, next_trick)
            return _undominated(plans)

        found += _defended(missing, layouts, range(len(layouts)), hand == 1, third_hand)
    return _undominated(found)


def _split(text, between):
    """Outside brackets."""
    parts = [""]
    for piece in text.split(between):
        is_open = parts[-1].count("(") > parts[-1].count(")")
        parts[-1:] = [parts[-1] + between + piece] if is_open else [parts[-1], piece]
    return parts[1:]


def _read(words, played=0, between=". "):
    """The step of each round, and the exceptions that take over after so many."""
    steps, *others = _split(words.removesuffix("."), between)
    exceptions = []
    for other in others:
        count, signs, instead = re.fullmatch(
            r"[Aa]fter (\w+) rounds?, if (.*?), (.*)", other
        ).groups()
        instead = re.sub(r" \(but (.*)\)$", r"; \1", instead, count=1)
        rounds = COUNTS.index(count) + 1
        exceptions.append((rounds, signs.split(" and "), _read(instead, rounds, "; ")))
    return dict(enumerate(steps.split(", then "), played)), exceptions


def _meant(words):
    ranks = [NAMES.index(word) for word in words.split() if word in NAMES]
    if "higher" in words or "from" in words:
        return range(ranks[0], 13 if "higher" in words else ranks[1] + 1)
    return ranks


def _holds(sign, history):
    who, denial, which, when = re.fullmatch(
        r"(\w+) has (not )?played (.*?)(?: on the (\w+) round)?", sign
    ).groups()
    rounds = [history[ORDINALS.index(when)]] if when else history
    seen = [one[seat] for one in rounds for seat in {"East": [0], "West": [1]}.get(who, [0, 1])]
    return any(card in _meant(which) for card in seen) != bool(denial or who == "nobody")


def _named(name, hand):
    within = [card for card in hand if name != "low" and card <= NAMES.index(name.split()[-1])]
    return max(within) if within else min(hand, default=-1)


def _step(words, first, state):
    """The hand to lead, its card, and third hand's answer to second hand's."""
    hands, leads = state[0], _leads(state)
    words, _, aside = words.removesuffix(")").partition(" (playing ")
    parts = re.fullmatch(
        r"(?:cash|run|lead) (low|the \w+)(?: from (\w+))?(?: to (the \w+))?(.*)", words
    )
    if parts:
        lead, seat, third, rest = parts.groups()
        if seat:
            hand = ["North", "South"].index(seat)
        else:
            hand = (NAMES.index((third or lead)[4:]) in first[1]) ^ bool(third)
    if not parts or hand not in dict(leads):
        hand, top = max(leads, key=lambda one: one[1])
        return hand, top, lambda _: min(hands[1 - hand], default=-1)
    led, opposite = _named(lead, hands[hand]), hands[1 - hand]

    def answer(second):
        for name, which in re.findall(r"(low|the \w+) if \w+ plays ([^,]*)", aside):
            if second in _meant(which):
                return _named(name, opposite)
        usual = _named(third or "low", opposite)
        if "duck" in rest or second < max(usual, led):
            return usual
        return min([card for card in opposite if card > second] or opposite or [-1])

    return hand, led, answer


def _in_view(state, theirs):
    """Only the order of the cards matters."""
    order = sorted(card for hand in (*state[0], *theirs) for card in hand)
    north, south, *others = (frozenset(map(order.index, hand)) for hand in (*state[0], *theirs))
    return _in_order(((north, south), *state[1:]), tuple(others))


@cache
def _in_order(state, theirs):
    return max((_after_lead_in_view(state, theirs, *lead) for lead in _leads(state)), default=0)


def _after_lead_in_view(state, theirs, hand, lead):
    def result(second, third, fourth):
        later, won = _after(state, hand, lead, third, (second, fourth))
        return won + _in_view(later, tuple(one - {second, fourth} for one in theirs))

    return min(
        max(
            min(result(second, third, fourth) for fourth in theirs[1 - hand] or {-1})
            for third in state[0][1 - hand] or {-1}
        )
        for second in theirs[hand] or {-1}
    )


def _follow(line, state, theirs, history, first=None):
    """`theirs` and each round of the `history` have East's and then West's."""
    first = first or state[0]
    if not _leads(state):
        return 0
    for rounds, signs, instead in line[1]:
        if rounds == len(history) and all(_holds(sign, history) for sign in signs):
            return _follow(instead, state, theirs, history, first)
    hand, lead, answer = _step(line[0].get(len(history), "play from the top"), first, state)
    if not theirs[hand]:
        return _after_lead_in_view(state, theirs, hand, lead)
    results = []
    for second in theirs[hand]:
        for fourth in theirs[1 - hand] or {-1}:
            later, won = _after(state, hand, lead, answer(second), (second, fourth))
            left = tuple(one - {second, fourth} for one in theirs)
            played = (*history, (fourth, second) if hand else (second, fourth))
            results.append(
                won
                + (
                    _in_view(later, left)
                    if fourth < 0
                    else _follow(line, later, left, played, first)
                )
            )
    return min(results)
