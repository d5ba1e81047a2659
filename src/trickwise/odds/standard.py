"""The standard tables. Each is only a question put to the general counter."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any

from trickwise.cards.names import RANKS, SUIT_NAMES
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.seat_text import new_scope
from trickwise.counting.budget import TooHard
from trickwise.errors import InputError, check_count, suggestion
from trickwise.estimates import share_and_error
from trickwise.odds.basics import Basics, basics
from trickwise.odds.distribution import Cell, Distribution, Label, Layout
from trickwise.odds.sampling import Sampler
from trickwise.odds.tabulation import estimated_table, exact_table, read_axes
from trickwise.progress import Progress
from trickwise.records.record import Record
from trickwise.setting.setting import Setting
from trickwise.views.answer import Answer


@dataclass(frozen=True)
class _Given:
    setting: Constraints
    sampler: Sampler

    def table(self, rows: str, cols: str | None = None) -> Distribution:
        axes = read_axes(self.setting, rows, cols)
        if self.setting.weights and not self.setting.formula.solves:
            return estimated_table(self.setting, axes, self.sampler)
        try:
            return exact_table(self.setting, axes, self.sampler.progress)
        except TooHard:
            why = "needs solving" if self.setting.formula.solves else "is too intricate"
            message = f"This setting {why}, so no table of it is exact. Ask `odds` for an estimate."
            raise InputError(message, "setting") from None


def _laid_out(result: Distribution, note: str = "", **layout: Any) -> Distribution:
    notes = [*filter(None, [note]), *result.layout.notes]
    return replace(result, layout=replace(result.layout, notes=notes, **layout))


def _cases(table: Distribution, cell: Cell) -> int:
    """Its count, or in an estimate the deals that fell in it."""
    return cell.count or round(cell.probability * (table.layout.deals or 0))


def _with_share(cell: Cell, cases: int, total: int) -> Cell:
    if cell.fraction is None:
        return replace(cell, probability=cases / total, se=share_and_error(cases, total)[1])
    return replace(cell, probability=cases / total, fraction=Fraction(cases, total), count=cases)


def _plain(rows: str, cols: str | None = None, digits: int = 4) -> Callable[[_Given], Distribution]:
    return lambda given: _laid_out(given.table(rows, cols), digits=digits)


def _lengths(pattern: Label) -> list[int]:
    text = str(pattern).replace("-", "")
    return [int(text[:-3]), *map(int, text[-3:])]


def _patterns(given: _Given) -> Distribution:
    result = given.table("pattern")
    if given.setting.conditions or given.setting.weights:
        return result  # its arrangements are no longer equally likely

    def with_arrangements(cell: Cell) -> Cell:
        ways = len(set(permutations(_lengths(cell.row))))
        return replace(cell, arrangements=ways, one_arrangement=cell.probability / ways)

    return replace(result, cells=tuple(map(with_arrangements, result)))


def _ranked(given: _Given) -> Distribution:
    result = given.table("pattern")
    return replace(result, cells=tuple(sorted(result, key=lambda cell: -cell.probability)))


def _some_suits(given: _Given, suits: int) -> Distribution:
    """A hand counts once in each cell that some suit, or some two suits, of it fit."""
    patterns = given.table("pattern")
    counts: Counter[tuple[int, ...]] = Counter()
    for cell in patterns:
        for lengths in set(combinations(_lengths(cell.row), suits)):
            counts[lengths] += _cases(patterns, cell)
    total, first = sum(_cases(patterns, cell) for cell in patterns), patterns.cells[0]
    cells = [
        _with_share(replace(first, row=key[0], col=(*key, None)[1]), counts[key], total)
        for key in sorted(counts)
    ]
    of_all_deals = first.raw / first.probability
    result = replace(
        patterns,
        rows="Length" if suits == 1 else "Longer",
        cols=None if suits == 1 else "the shorter length",
        cells=tuple(replace(cell, raw=cell.probability * of_all_deals) for cell in cells),
    )
    order = sorted({key[1] for key in counts if suits == 2})
    return _laid_out(result, adds_up=False, col_order=order, digits=5)


def _aces_given_16(given: _Given) -> Distribution:
    strong = given.setting.with_condition("Strength", given.setting.condition("hcp >= 16", "where"))
    return replace(given, setting=strong).table("aces")


def _keycards(given: _Given) -> Distribution:
    by_trumps = (
        f"{suit} == longest ? 2 * keycards({suit}) + queens({suit})" for suit in SUIT_NAMES
    )
    result = given.table("hcp", " : ".join(by_trumps) + " : 0")

    def label(value: Label | None) -> str:
        keycards, queen = divmod(int(value or 0), 2)
        return f"{keycards}+Q" if queen else str(keycards)

    cells = tuple(replace(cell, col=label(cell.col)) for cell in result)
    return _laid_out(
        replace(result, cols="keycards, and the trump queen", cells=cells),
        "Trumps are the longest suit, the higher-ranking on a tie.",
        col_order=[label(value) for value in result.layout.col_order],
        digits=5,
    )


def _each_row_given(rows: str, cols: str) -> Callable[[_Given], Distribution]:
    def build(given: _Given) -> Distribution:
        result = given.table(rows, cols)
        totals: Counter[Label] = Counter()
        for cell in result:
            totals[cell.row] += _cases(result, cell)
        cells = [_with_share(cell, _cases(result, cell), totals[cell.row]) for cell in result]
        note = "Each row is given, and adds up to 100%."
        return _laid_out(replace(result, cells=tuple(cells)), note, adds_up=False)

    return build


def _breaks(west: int, east: int) -> Distribution:
    cells = [
        cell
        for missing in range(2, min(8, west + east) + 1)
        for cell in _break(missing, west, east)
    ]
    context = [f"Vacant places: {west} in West's hand and {east} in East's"]
    layout = Layout(context, ["Exact."], adds_up=False)
    return Distribution(title="", rows="Missing", cols="Break", cells=tuple(cells), layout=layout)


def _break(missing: int, west: int, east: int) -> Iterable[Cell]:
    """North and South are given all but `missing` spades, and the defenders their known cards."""
    ours = [rank + "S" for rank in RANKS[missing:]]
    others = [rank + suit for suit in "HDC" for rank in RANKS]
    cards = iter(ours + others)
    known = {"north": 13, "south": 13, "west": 13 - west, "east": 13 - east}
    texts = {seat: "".join(f"i{next(cards)}" for _ in range(size)) for seat, size in known.items()}
    setting = Constraints.read(texts, {}, new_scope())
    lengths = exact_table(setting, read_axes(setting, "spades(west)", None), Progress())
    for longer in range((missing + 1) // 2, missing + 1):
        shorter = missing - longer
        either = Fraction(sum(lengths[length] for length in {longer, shorter}))
        if either:
            yield Cell(
                row=missing,
                col=f"{longer}-{shorter}",
                probability=float(either),
                raw=float(either),
                fraction=either,
                count=sum(cell.count or 0 for cell in lengths if cell.row in (longer, shorter)),
                west_longer=float(lengths[longer]) * (longer > shorter),
                east_longer=float(lengths[shorter]) * (longer > shorter),
            )


_TABLES: dict[str, tuple[str, Callable[[_Given], Distribution] | None]] = {
    "patterns": ("The 39 hand patterns", _patterns),
    "patterns-ranked": ("Hand patterns, the commonest first", _ranked),
    "shapes": ("The 560 specific shapes, as ♠=♥=♦=♣", _plain("lengths")),
    "suit-length": (
        "Hands with some suit of exactly this length",
        lambda given: _some_suits(given, 1),
    ),
    "two-suit-lengths": (
        "Hands with two suits of these lengths",
        lambda given: _some_suits(given, 2),
    ),
    "hcp": ("High card points", _plain("hcp")),
    "pattern-hcp": ("Patterns by points", _plain("pattern", "hcp")),
    "aces-given-16": ("Aces in a hand of 16 or more points", _aces_given_16),
    "hcp-aces": ("Points by aces", _plain("hcp", "aces", 5)),
    "hcp-keycards": ("Points by keycards", _keycards),
    "losers": ("Losers", _plain("losers")),
    "controls": ("Controls", _plain("controls")),
    "partnership-hcp": ("A partnership's points", _plain("hcp(ns)")),
    "best-fit": ("A partnership's best fit", _plain("fit(ns)")),
    "fit-given-shape": ("Our best fit, given my pattern", _each_row_given("pattern", "fit(ns)")),
    "partner-hcp": ("Partner's points, given mine", _each_row_given("hcp", "hcp(north)")),
    "breaks": ("How a suit breaks, given the vacant places", None),
    "basics": ("The numbers of hands and deals, and the hands needed for a repeat", None),
}


class TableName(Record):
    name: str
    title: str


class TableList(Answer):
    tables: list[TableName]

    def __repr__(self) -> str:
        return "\n".join(f"{one.name:<18}{one.title}" for one in self.tables)


def table_list() -> TableList:
    return TableList(tables=[TableName(name=key, title=one[0]) for key, one in _TABLES.items()])


def standard_table(
    name: str, setting: Setting, vacant: tuple[int, int] | None, sampler: Sampler
) -> Distribution | Basics:
    if name not in _TABLES:
        hint = suggestion(name, _TABLES) or f" The tables are {', '.join(_TABLES)}."
        raise InputError(f"There is no table {name!r}.{hint}", "name")
    (title, build), given = _TABLES[name], _Given(setting.constraints, sampler)
    if vacant is not None and name != "breaks":
        raise InputError("Vacant places are only for the table 'breaks'.", "vacant")
    if build:
        table, asked = build(given), {"deals": sampler.deals}
        return replace(table, title=title, setting=setting.as_json(), asked=asked)
    if given.setting.conditions or given.setting.weights:
        raise InputError(
            f"The table {name!r} takes no setting. Ask `odds` with rows instead.", "setting"
        )
    if name == "basics":
        return basics()
    west, east = vacant or (13, 13)
    for places in (west, east):
        check_count(places, "vacant", 1, 13)
    return replace(_breaks(west, east), title=title, asked={"vacant": [west, east]})
