"""The odds of each category of poker hand, from the cards that are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import NotRequired, TypedDict

from trickwise.errors import InputError
from trickwise.poker.deck import Card
from trickwise.poker.games import GAMES, HAND, Game
from trickwise.poker.notation import (
    card_text,
    check_switches,
    parse_cards,
    parse_choice,
    with_symbols,
)
from trickwise.poker.showdown import count_categories, find_outs
from trickwise.views import charts
from trickwise.views.figures import chance, counted, one_in
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

_STREETS = {3: "flop", 4: "turn", 5: "river"}  # by the cards on the board
_OWN = 2  # of the n cards, those that are not on the board
_BY_THE_RIVER = 7
_OUTS_IN_A_LINE = 12


class HandOddsJson(TypedDict):
    total: int
    categories: dict[str, int]
    probabilities: dict[str, float]
    made: NotRequired[str | None]
    outs: NotRequired[dict[str, tuple[str, ...]]]
    unseen: NotRequired[int]


@dataclass(frozen=True, repr=False)
class HandOdds(Result):
    """How many of `total` completions end in each category, weakest first.

    On a flop or turn, `made` is the category so far, and `outs` has those of the `unseen` cards
    that would better it at once.
    """

    total: int
    made: str | None
    unseen: int
    _categories: tuple[tuple[str, int], ...]
    _outs: tuple[tuple[str, tuple[str, ...]], ...] | None
    _headline: str
    _context: Sequence[str]

    @property
    def categories(self) -> dict[str, int]:
        return dict(self._categories)

    @property
    def outs(self) -> dict[str, tuple[str, ...]] | None:
        return None if self._outs is None else dict(self._outs)

    @property
    def probabilities(self) -> dict[str, float]:
        return {name: count / self.total for name, count in self.categories.items()}

    def _json(self) -> HandOddsJson:
        answer = HandOddsJson(
            total=self.total, categories=self.categories, probabilities=self.probabilities
        )
        if self.outs is None:
            return answer
        return {**answer, "made": self.made, "outs": self.outs, "unseen": self.unseen}

    def _report(self) -> Report:
        rows, or_better = [], Fraction(0)
        for name, count in reversed(self._categories):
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
        if not self.outs:
            notes = [] if self.outs is None else ["No outs: no one card betters the category."]
            return Report(self._headline, self._context, [odds], notes)
        return Report(self._headline, self._context, [odds, self._outs_table(self.outs)])

    def _outs_table(self, outs: Mapping[str, Sequence[str]]) -> Table:
        rows = []
        for name, cards in outs.items():
            first, *rest = (
                with_symbols(cards[start : start + _OUTS_IN_A_LINE])
                for start in range(0, len(cards), _OUTS_IN_A_LINE)
            )
            share = chance(Fraction(len(cards), self.unseen))
            rows.append([_title(name), first, str(len(cards)), share])
            rows += [["", line, "", ""] for line in rest]
        return Table(
            "outs",
            f"{counted(sum(map(len, outs.values())), 'out')} among {self.unseen} unseen cards",
            ["Makes", "Cards", "Outs", "Next card"],
            rows,
            labels=2,
            note="An out betters the category, even if it does the same for every player.",
        )

    def _sheet(self) -> Sheet:
        columns = ["category", "count", "probability"]
        rows = [(name, count, count / self.total) for name, count in self.categories.items()]
        if self.outs is None:
            return Sheet(columns, rows)
        with_outs = [(*row, " ".join(self.outs.get(row[0], ()))) for row in rows]
        return Sheet([*columns, "outs"], with_outs)

    def _chart(self) -> charts.Chart:
        series = charts.Series("Probability", [100 * p for p in self.probabilities.values()])
        title = "\n".join([self._headline, *self._context])
        return charts.bars(title, "", "%", [_title(name) for name in self.categories], [series])


def hands(
    n: int | None = None,
    *,
    game: str = "holdem",
    hole: str = "",
    board: str = "",
    dead: str = "",
    trips_beat_straight: bool = False,
) -> HandOdds:
    """Count the best five-card hand by category, over all the ways to reach `n` cards.

    `n` is two cards and the board, in Omaha too: 5 stops at the flop and 7, the default, at the
    river. `dead` cards can be dealt to nobody.
    """
    rules = GAMES[parse_choice(game, GAMES, "game")]
    check_switches(trips_beat_straight=trips_beat_straight)
    if trips_beat_straight:
        rules = rules.swapping("trips", "straight")
    n = _BY_THE_RIVER if n is None else n
    if not isinstance(n, Integral) or not HAND <= n <= _BY_THE_RIVER:
        message = f"'n' must be 5, 6 or 7 (two cards and a flop, turn or river), not {n!r}."
        raise InputError(message, "n")
    deck = rules.deck
    own = parse_cards(hole, deck, "hole")
    shared = parse_cards(board, deck, "board", own)
    gone = parse_cards(dead, deck, "dead", own + shared)
    _check_deal(rules, own, shared, n)
    stock = [card for card in deck.cards() if card not in own + shared + gone]
    to_come = n - len(shared) - (_OWN if own else 0)
    if len(stock) < to_come:
        message = f"It is impossible to deal {to_come} more: the dead cards leave {len(stock)}."
        raise InputError(message, "dead")

    def texts(cards: Sequence[Card]) -> tuple[str, ...]:
        return tuple(card_text(card, deck) for card in cards)

    categories = count_categories(rules, own, shared, stock, to_come)
    total = sum(categories.values())
    known = {"Hole": own, "Board": shared, "Dead": gone}
    context = [f"{name}: {with_symbols(texts(cards))}" for name, cards in known.items() if cards]
    made, outs = None, None
    if own and shared and to_come:
        made, better = find_outs(rules, own, shared, stock)
        outs = tuple((name, texts(cards)) for name, cards in better.items())
        context.append(f"Now: {_title(made).lower()}")
    if trips_beat_straight:
        context.append("Trips beat a straight.")
    if not (own or shared):
        scope = f"{counted(total, 'hand')} of {n} cards"
    elif to_come:
        scope = f"{counted(total, 'way')} to deal {counted(to_come, 'more card')}"
    else:
        scope = f"the hand on the {_STREETS[len(shared)]}"
    headline = f"{rules.title}: {scope}"
    return HandOdds(total, made, len(stock), tuple(categories.items()), outs, headline, context)


def _check_deal(game: Game, hole: Sequence[Card], board: Sequence[Card], n: int) -> None:
    if len(hole) != game.hole_cards and (hole or game.is_omaha):
        example = "AhKhQsJs"[: 2 * game.hole_cards]
        message = f"{game.title} needs {game.hole_cards} hole cards, such as {example}"
        raise InputError(f"{message}, not {len(hole)}.", "hole")
    if board and len(board) not in _STREETS:
        raise InputError(f"A board has 3, 4 or 5 cards, not {len(board)}.", "board")
    if len(board) + _OWN > n:
        message = f"On the {_STREETS[len(board)]}, 'n' must be at least {len(board) + _OWN}"
        raise InputError(f"{message}, not {n}.", "n")


def _title(category: str) -> str:
    return category.replace("_", " ").capitalize()
