"""The odds of each category of poker hand, from the cards that are known."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Any

from trickwise.errors import InputError
from trickwise.poker.deck import Card
from trickwise.poker.games import HAND, Game, parse_game
from trickwise.poker.notation import (
    STREETS,
    card_text,
    known_cards,
    parse_board,
    parse_cards,
    with_symbols,
)
from trickwise.poker.question import PokerHands
from trickwise.poker.showdown import count_categories, find_outs, helping_only_the_board
from trickwise.records.record import Omitted, derived, hidden
from trickwise.views import charts
from trickwise.views.figures import chance, counted, one_in
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

_OWN = 2  # of the n cards, those that are not on the board
_BY_THE_RIVER = 7
_OUTS_IN_A_LINE = 12

Outs = dict[str, tuple[str, ...]]  # cards, by the category that they make


class HandOdds(Result):
    """How many of `total` completions end in each category, weakest first.

    On a flop or turn, `made` is the category so far, and `outs` has those of the `unseen` cards
    that would better it at once. Those are `own_outs`, or else `board_outs` if they only pair the
    board, or make a hand on it that everybody has.
    """

    total: int
    categories: dict[str, int]
    made: Omitted[str] = None
    unseen: Omitted[int] = None
    outs: Omitted[Outs] = None
    own_outs: Omitted[Outs] = None
    board_outs: Omitted[Outs] = None
    headline: str = hidden()
    context: Sequence[str] = hidden()

    @derived
    def probabilities(self) -> dict[str, float]:
        return {name: count / self.total for name, count in self.categories.items()}

    def report(self) -> Report:
        rows, or_better = [], Fraction(0)
        for name, count in reversed(self.categories.items()):
            share = Fraction(count, self.total)
            or_better += share
            rows.append(
                [_title(name), f"{count:,}", chance(share), one_in(share), chance(or_better)]
            )
        odds = Table(
            "categories",
            "",
            ["Best hand", "Count", "Probability", "Odds", "Or better"],
            rows,
            emphasis={index: "faint" for index, row in enumerate(rows) if row[1] == "0"},
        )
        tables, notes = [odds], []
        if own := self.own_outs:
            title = f"{counted(_size(own), 'out')} among {self.unseen} unseen cards"
            note = "Each betters your own hand, though it may not win."
            tables.append(self._outs_table("outs", title, own, note))
        elif own is not None:
            notes.append("No outs: no one card betters your own hand's category.")
        if shared := self.board_outs:
            pairs = shared.keys().isdisjoint(["straight", "flush", "straight_flush"])
            title = f"Cards that only {'pair' if pairs else 'improve'} the board: {_size(shared)}"
            tables.append(self._outs_table("board", title, shared, "They help everybody alike."))
        return Report(self.headline, self.context, tables, notes)

    def _outs_table(
        self, key: str, title: str, outs: Mapping[str, Sequence[str]], note: str
    ) -> Table:
        rows = []
        for name, cards in outs.items():
            first, *rest = (
                with_symbols(cards[start : start + _OUTS_IN_A_LINE])
                for start in range(0, len(cards), _OUTS_IN_A_LINE)
            )
            share = chance(Fraction(len(cards), self.unseen or 1))
            rows.append([_title(name), first, str(len(cards)), share])
            rows += [["", line, "", ""] for line in rest]
        return Table(
            key, title, ["Makes", "Cards", "Count", "Next card"], rows, labels=2, note=note
        )

    def sheet(self) -> Sheet:
        columns = ["category", "count", "probability"]
        rows = [(name, count, count / self.total) for name, count in self.categories.items()]
        if self.outs is None:
            return Sheet(columns, rows)
        every, own = self.outs, self.own_outs or {}
        with_outs = [
            (*row, " ".join(every.get(row[0], ())), " ".join(own.get(row[0], ()))) for row in rows
        ]
        return Sheet([*columns, "outs", "own_outs"], with_outs)

    def chart(self) -> charts.Chart:
        series = charts.Series("Probability", [100 * p for p in self.probabilities.values()])
        title = "\n".join([self.headline, *self.context])
        return charts.bars(title, "", "%", [_title(name) for name in self.categories], [series])


def count_hands(asked: PokerHands) -> HandOdds:
    n = asked.n
    rules = parse_game(asked.game, asked.trips_beat_straight)
    if not isinstance(n, Integral) or not HAND <= n <= _BY_THE_RIVER:
        message = f"'n' must be 5, 6 or 7 (two cards and a flop, turn or river), not {n!r}."
        raise InputError(message, "n")
    deck = rules.deck
    own = parse_cards(asked.hole, deck, "hole")
    shared = parse_board(asked.board, deck, own)
    gone = parse_cards(asked.dead, deck, "dead", own + shared)
    _check_deal(rules, own, shared, n)
    stock = [card for card in deck.cards() if card not in own + shared + gone]
    to_come = n - len(shared) - (_OWN if own else 0)
    if len(stock) < to_come:
        message = f"It is impossible to deal {to_come} more: the dead cards leave {len(stock)}."
        raise InputError(message, "dead")

    categories = count_categories(rules, own, shared, stock, to_come)
    total = sum(categories.values())
    context = known_cards(deck, Hole=own, Board=shared, Dead=gone)
    drawing: dict[str, Any] = {}
    if own and shared and to_come:
        made, better = find_outs(rules, own, shared, stock)
        for_all = set(helping_only_the_board(rules, own, shared, better))

        def outs(is_wanted: Callable[[Card], bool]) -> Outs:
            return {
                name: some
                for name, cards in better.items()
                if (some := tuple(card_text(card, deck) for card in cards if is_wanted(card)))
            }

        drawing = {"made": made, "unseen": len(stock), "outs": outs(lambda _: True)}
        drawing["own_outs"] = outs(lambda card: card not in for_all)
        drawing["board_outs"] = outs(lambda card: card in for_all)
        context.append(f"Now: {_title(made).lower()}")
    if asked.trips_beat_straight:
        context.append("Trips beat a straight.")
    if not (own or shared):
        scope = f"{counted(total, 'hand')} of {n} cards"
    elif to_come:
        scope = f"{counted(total, 'way')} to deal {counted(to_come, 'more card')}"
    else:
        scope = f"the hand on the {STREETS[len(shared)]}"
    headline = f"{rules.title}: {scope}"
    return HandOdds(
        total=total, categories=dict(categories), headline=headline, context=context, **drawing
    )


def _check_deal(game: Game, hole: Sequence[Card], board: Sequence[Card], n: int) -> None:
    if len(hole) != game.hole_cards and (hole or game.is_omaha):
        example = "AhKhQsJs"[: 2 * game.hole_cards]
        message = f"{game.title} needs {game.hole_cards} hole cards, such as {example}"
        raise InputError(f"{message}, not {len(hole)}.", "hole")
    if len(board) + _OWN > n:
        message = f"On the {STREETS[len(board)]}, 'n' must be at least {len(board) + _OWN}"
        raise InputError(f"{message}, not {n}.", "n")


def _size(outs: Mapping[str, Sequence[str]]) -> int:
    return sum(map(len, outs.values()))


def _title(category: str) -> str:
    return category.replace("_", " ").capitalize()
