"""A script's actions. What they print is laid out exactly as `dealer` lays it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray, hand_texts, no_deals
from trickwise.cards.holdings import FULL_SUIT, holding_text
from trickwise.cards.names import Seat
from trickwise.conditions.compiling import compile_all
from trickwise.conditions.formula import Values
from trickwise.conditions.steps import least_step
from trickwise.conditions.tree import Node, unscaled
from trickwise.estimates import allowing_for_swings
from trickwise.formats.boards import Schedule
from trickwise.formats.pbn_writing import game_form, write_pbn


@dataclass(frozen=True)
class Produced:
    """A batch of matching deals, and what an action may need to know about it."""

    deals: DealArray
    first: int  # the number of its first deal
    value: Callable[[Node], Values]
    event: str
    schedule: Schedule

    def amounts(self, node: Node) -> list[float]:
        """Its value on each deal, to be printed."""
        values: list[float] = self.value(node).astype(int).tolist()
        return values if node.scale == 1 else [unscaled(int(one), node.scale) for one in values]


class Action:
    expressions: Sequence[Node] = ()
    prints_deals = True

    def each(self, batch: Produced) -> Sequence[str] | None:
        """What it prints for each deal."""
        raise NotImplementedError

    def finish(self) -> str:
        """What it prints at the end."""
        return ""


@cache
def _spaced(width: int) -> NDArray[np.object_]:
    texts = ("".join(f"{card} " for card in holding_text(h) or "-") for h in range(FULL_SUIT + 1))
    return np.array([text.ljust(width) for text in texts], dtype=object)


def _side_by_side(hands: NDArray[np.uint16]) -> list[str]:
    """`(n, columns, 4)` hands, a suit to a line, with a blank line under them."""
    cells = np.concatenate([_spaced(20)[hands[:, :-1]], _spaced(0)[hands[:, -1:]]], axis=1)
    form = ("%s" * hands.shape[1] + "\n") * 4 + "\n"
    return [form % tuple(row) for row in cells.transpose(0, 2, 1).reshape(len(hands), -1).tolist()]


class PrintAll(Action):
    def each(self, batch: Produced) -> Sequence[str]:
        return [f"{n:4}.\n{text}" for n, text in enumerate(_side_by_side(batch.deals), batch.first)]


class PrintEastWest(Action):
    def each(self, batch: Produced) -> Sequence[str]:
        return _side_by_side(batch.deals[:, [Seat.WEST, Seat.EAST]])


class PrintPbn(Action):
    def each(self, batch: Produced) -> Sequence[str]:
        fixed = dict.fromkeys(["Site", *(seat.title for seat in Seat)], "-")
        fixed |= {"Event": batch.event, "Date": date.today().strftime("%Y.%m.%d")}
        form = game_form(fixed).replace('[Scoring "?"]\n', "")
        return write_pbn(batch.deals, batch.first, batch.schedule, form, north_first=True)


@dataclass
class PrintHands(Action):
    """`printcompact` and `printoneline`."""

    one_line: bool
    expressions: Sequence[Node] = ()

    def each(self, batch: Produced) -> Sequence[str]:
        columns: list[Sequence[object]] = [hand_texts(batch.deals[:, seat]) for seat in Seat]
        columns += [batch.amounts(node) for node in self.expressions]
        if self.one_line:
            form = "n %s e %s s %s w %s " + "%s" * len(self.expressions) + "\n"
        else:
            form = "n %s\ne %s\ns %s\nw %s\n" + "%s\n" * len(self.expressions)
        return [form % row for row in zip(*columns, strict=True)]


class PrintItems(Action):
    """`printes`."""

    def __init__(self, items: Sequence[Node | str]) -> None:
        self.expressions = [item for item in items if isinstance(item, Node)]
        self._form = "".join(
            item.replace("%", "%%") if isinstance(item, str) else "%s" for item in items
        )

    def each(self, batch: Produced) -> Sequence[str]:
        columns = [batch.amounts(node) for node in self.expressions]
        rows = zip(*columns, strict=True) if columns else [()] * len(batch.deals)
        return [self._form % row for row in rows]


@dataclass
class PrintPages(Action):
    """`print`: a page for each seat."""

    seats: Sequence[Seat]
    _deals: list[DealArray] = field(default_factory=lambda: [no_deals()])

    def each(self, batch: Produced) -> None:
        self._deals.append(batch.deals)

    def finish(self) -> str:
        deals, parts = np.concatenate(self._deals), []
        for seat in sorted(set(self.seats)):
            parts.append(f"\n\n{seat.title} hands:\n\n\n\n")
            for start in range(0, len(deals), 4):
                hands = deals[start : start + 4, seat]
                parts += [f"{start + 1 + n:4}.".ljust(20) for n in range(len(hands))]
                parts += ["\n", *_side_by_side(hands[None])]
            parts.append("\f")
        return "".join(parts)


@dataclass
class Average(Action):
    label: str | None
    expressions: Sequence[Node]
    prints_deals = False
    _count: int = 0
    _sum: int = 0
    _squares: float = 0
    _extremes: tuple[int, ...] = ()

    def each(self, batch: Produced) -> None:
        values = batch.value(self.expressions[0])
        self._count += len(values)
        self._sum += int(values.sum(dtype=np.int64))
        self._squares += float(np.square(values, dtype=np.float64).sum())
        seen = (*self._extremes, int(values.min()), int(values.max()))
        self._extremes = (min(seen), max(seen))

    def summary(self) -> dict[str, Any]:
        mean = self._sum / self._count if self._count else None
        error = None
        if mean is not None and self._count > 1:
            error = (max(self._squares / self._count - mean**2, 0) / (self._count - 1)) ** 0.5
            step = least_step(compile_all(self.expressions)[0])
            swing = max(step, *(abs(extreme - mean) for extreme in self._extremes))
            error = allowing_for_swings(error, self._count, swing)
        scale = self.expressions[0].scale
        return {"label": self.label, "mean": mean and mean / scale, "se": error and error / scale}

    def finish(self) -> str:
        mean = f"{self.summary()['mean']:g}" if self._count else "nan"
        return f"{mean}\n" if self.label is None else f"{self.label}: {mean}\n"


class Frequency(Action):
    prints_deals = False

    def __init__(
        self, label: str | None, expressions: Sequence[Node], ranges: Sequence[range]
    ) -> None:
        self.label, self.expressions, self._ranges = label, expressions, ranges
        self._counts = np.zeros(
            [len(one) + 2 for one in ranges], dtype=np.int64
        )  # with Low and High

    def each(self, batch: Produced) -> None:
        cell = np.zeros((), dtype=np.int64)
        for node, span in zip(self.expressions, self._ranges, strict=True):
            place = batch.value(node).astype(np.int64) - (span.start - 1)
            cell = cell * (len(span) + 2) + place.clip(0, len(span) + 1, out=place)
        # Clipped, a cell fits the machine's own width, which is all that bincount takes.
        counts = np.bincount(cell.astype(np.intp), minlength=self._counts.size)
        self._counts += counts.reshape(self._counts.shape)

    def summary(self) -> dict[str, Any]:
        """`counts` has one more entry at each end of each range, for the values beyond it."""
        ranges = [[span.start, span.stop - 1] for span in self._ranges]
        return {"label": self.label, "ranges": ranges, "counts": self._counts.tolist()}

    def finish(self) -> str:
        lines = self._one_way() if len(self._ranges) == 1 else self._two_way()
        return "\n".join([f"Frequency {self.label or ''}:", *lines, ""])

    def _one_way(self) -> list[str]:
        low, *counts, high = self._counts.tolist()
        lines = [
            f"{value:5}\t{count:8}" for value, count in zip(self._ranges[0], counts, strict=True)
        ]
        return [f"Low\t{low:8}"] * bool(low) + lines + [f"High\t{high:8}"] * bool(high)

    def _two_way(self) -> list[str]:
        down, across = self._ranges
        rows = np.vstack([self._counts, self._counts.sum(axis=0)]).tolist()
        labels = ["Low ", *(f"{value:4}" for value in down), "High", "Sum "]
        header = "    " + "".join(f" {value:>6}" for value in ("Low", *across, "High", "Sum"))
        body = [
            label + "".join(f" {n:6}" for n in (*row, sum(row)))
            for label, row in zip(labels, rows, strict=True)
        ]
        return [header, *body, ""]
