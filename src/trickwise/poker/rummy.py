"""Gin rummy hands that hold a meld.

It is easier to count the hands with none. Going up from the ace, all that matters of the cards
so far is how long a sequence each suit has open, and not which suit has which.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

from trickwise.poker.deck import Deck
from trickwise.poker.notation import check_hand_size
from trickwise.poker.question import GinHands
from trickwise.records.record import derived, hidden
from trickwise.views import charts
from trickwise.views.figures import chance, counted, one_in
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

_DECK = Deck()
_MELD = 3
_TITLES = {"run": "A run", "set": "A set", "meld": "Either"}


class Melds(Result):
    """Of `total` hands of `n` cards, how many hold a `run`, a `set`, and either (`meld`)."""

    n: int = hidden()
    total: int
    run: int
    set: int
    meld: int

    @property
    def _counts(self) -> dict[str, int]:
        return {"run": self.run, "set": self.set, "meld": self.meld}

    @derived
    def probabilities(self) -> dict[str, float]:
        return {name: count / self.total for name, count in self._counts.items()}

    def report(self) -> Report:
        rows = []
        for name, count in self._counts.items():
            share = Fraction(count, self.total)
            rows.append([_TITLES[name], f"{count:,}", chance(share), one_in(share)])
        return Report(
            f"Gin rummy: {counted(self.total, 'hand')} of {counted(self.n, 'card')}",
            tables=[Table("melds", "", ["Holding", "Hands", "Probability", "Odds"], rows)],
            notes=[
                "A run is three or more in sequence in a suit, ace low. "
                "A set is three or four of a rank."
            ],
        )

    def sheet(self) -> Sheet:
        rows = [(name, count, count / self.total) for name, count in self._counts.items()]
        return Sheet(["holding", "hands", "probability"], rows)

    def chart(self) -> charts.Chart:
        series = charts.Series("Probability", [100 * p for p in self.probabilities.values()])
        return charts.bars(self.report().headline, "", "%", list(_TITLES.values()), [series])


def count_gin(asked: GinHands) -> Melds:
    n = asked.n
    check_hand_size(n, 1, _DECK.size, "cards")
    total = comb(_DECK.size, n)
    return Melds(
        n=int(n),
        total=total,
        run=total - _hands_without(n, runs=True, sets=False),
        set=total - _hands_without(n, runs=False, sets=True),
        meld=total - _hands_without(n, runs=True, sets=True),
    )


def _hands_without(n: int, *, runs: bool, sets: bool) -> int:
    takings = [  # whether each suit's card of one rank is in the hand
        taken for taken in product((0, 1), repeat=_DECK.suits) if not sets or sum(taken) < _MELD
    ]
    hands = Counter({(0, (0,) * _DECK.suits): 1})  # by cards so far and open sequences
    for _ in _DECK.ranks:
        longer: Counter[tuple[int, tuple[int, ...]]] = Counter()
        for (cards, sequences), ways in hands.items():
            for taken in takings:
                grown = sorted(
                    length + 1 if runs and take else 0
                    for length, take in zip(sequences, taken, strict=True)
                )
                if grown[-1] < _MELD and cards + sum(taken) <= n:
                    longer[cards + sum(taken), tuple(grown)] += ways
        hands = longer
    return sum(ways for (cards, _), ways in hands.items() if cards == n)
