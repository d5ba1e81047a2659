"""Sets of distinct suits. Suits have no order, so this is one binomial coefficient."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import TypedDict

from trickwise.cards.names import SUIT_LETTERS
from trickwise.poker.deck import Deck
from trickwise.poker.notation import check_hand_size, parse_deck
from trickwise.poker.recording import PokerResult, recorded
from trickwise.records.writing import to_json
from trickwise.views import charts
from trickwise.views.figures import chance, counted
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet


class SuitSetsJson(TypedDict):
    count: int
    total: int
    hands: int
    all_hands: int
    probability: float


@dataclass(frozen=True, repr=False)
class SuitSets(PokerResult):
    """`count` sets of `n` suits. They stand for the `hands` of `n` cards that repeat no suit."""

    n: int
    count: int
    hands: int
    all_hands: int
    _deck: Deck

    @property
    def probability(self) -> float:
        return self.hands / self.all_hands

    def _json(self) -> SuitSetsJson:
        return {
            "count": self.count,
            "total": self.count,
            "hands": self.hands,
            "all_hands": self.all_hands,
            "probability": self.probability,
        }

    def _report(self) -> Report:
        headline = f"{counted(self.count, 'set')} of {counted(self.n, 'suit')}"
        if self.n and self._deck.suits <= len(SUIT_LETTERS):
            letters = SUIT_LETTERS[: self._deck.suits].lower()
            headline += ": " + " ".join(map("".join, combinations(letters, self.n)))
        note = (
            f"These sets stand for {self.hands:,} of the {self.all_hands:,} hands of "
            f"{counted(self.n, 'card')}, those that repeat no suit: "
            f"{chance(Fraction(self.hands, self.all_hands))}."
        )
        return Report(headline, [f"Deck: {self._deck.english}."], notes=[note])

    def _sheet(self) -> Sheet:
        answer = to_json(self._json())
        return Sheet(list(answer), [list(answer.values())])

    def _chart(self) -> charts.Chart:
        series = charts.Series(
            "Probability", [100 * self.probability, 100 - 100 * self.probability]
        )
        title = f"The suits of {counted(self.n, 'card')}"
        return charts.bars(title, "", "% of card hands", ["All differ", "Some repeat"], [series])


@recorded
def suitsets(n: int, *, suits: int = 4) -> SuitSets:
    """Count the sets of `n` distinct suits."""
    deck = parse_deck(None, suits)
    check_hand_size(n, 0, deck.suits, "distinct suits")
    n = int(n)
    count = comb(deck.suits, n)
    return SuitSets(n, count, count * len(deck.ranks) ** n, comb(deck.size, n), deck)
