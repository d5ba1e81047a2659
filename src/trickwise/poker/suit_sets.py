"""Sets of distinct suits. Suits have no order, so this is one binomial coefficient."""

from fractions import Fraction
from itertools import combinations
from math import comb

from trickwise.cards.names import SUIT_LETTERS
from trickwise.poker.deck import Deck
from trickwise.poker.notation import check_hand_size, parse_deck
from trickwise.poker.question import SuitSetCount
from trickwise.records.record import derived, hidden
from trickwise.views import charts
from trickwise.views.figures import chance, counted
from trickwise.views.report import Report
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet


class SuitSets(Result):
    """`count` sets of `n` suits. They stand for the `hands` of `n` cards that repeat no suit."""

    n: int = hidden()
    count: int
    total: int
    hands: int
    all_hands: int
    deck: Deck = hidden()

    @derived
    def probability(self) -> float:
        return self.hands / self.all_hands

    def report(self) -> Report:
        headline = f"{counted(self.count, 'set')} of {counted(self.n, 'suit')}"
        if self.n and self.deck.suits <= len(SUIT_LETTERS):
            letters = SUIT_LETTERS[: self.deck.suits].lower()
            headline += ": " + " ".join(map("".join, combinations(letters, self.n)))
        note = (
            f"These sets stand for {self.hands:,} of the {self.all_hands:,} hands of "
            f"{counted(self.n, 'card')}, those that repeat no suit: "
            f"{chance(Fraction(self.hands, self.all_hands))}."
        )
        return Report(headline, [f"Deck: {self.deck.english}."], notes=[note])

    def sheet(self) -> Sheet:
        return self._figures_sheet()

    def chart(self) -> charts.Chart:
        series = charts.Series(
            "Probability", [100 * self.probability, 100 - 100 * self.probability]
        )
        title = f"The suits of {counted(self.n, 'card')}"
        return charts.bars(title, "", "% of card hands", ["All differ", "Some repeat"], [series])


def count_suitsets(asked: SuitSetCount) -> SuitSets:
    n = asked.n
    deck = parse_deck(None, asked.suits)
    check_hand_size(n, 0, deck.suits, "distinct suits")
    n = int(n)
    count = comb(deck.suits, n)
    hands, all_hands = count * len(deck.ranks) ** n, comb(deck.size, n)
    return SuitSets(n=n, count=count, total=count, hands=hands, all_hands=all_hands, deck=deck)
