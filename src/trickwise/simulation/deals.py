"""A set of fair deals, and the texts that it can be written as."""

from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import count
from typing import Any, overload

from trickwise.cards.deals import DealArray, deal_lines, diagram, points
from trickwise.cards.names import Seat
from trickwise.errors import InputError
from trickwise.formats import lin_writing, pbn_writing
from trickwise.formats.boards import LAW_2, Schedule
from trickwise.formats.plain import DEAL_COLUMNS, deal_rows
from trickwise.records.record import Omitted, derived, hidden
from trickwise.views.answer import Answer
from trickwise.views.sheet import Sheet

FORMATS = ("line", "diagram", "pbn", "lin", "csv")


def deals_text(
    deals: DealArray,
    format: str,
    first: int,
    schedule: Schedule = LAW_2,
    title: str | None = None,
) -> str:
    """Deals numbered from `first`. Pieces of one stream can be written one after another."""
    is_first = first == schedule.first
    match format:
        case "diagram":
            return "".join(
                f"Deal {number}: {schedule.english(number)}\n{_points(one)}\n{diagram(one)}\n\n"
                for number, one in enumerate(deals, first)
            )
        case "pbn":
            opener = {} if schedule.opener is None else {"Opener": schedule.opener.letter}
            form = pbn_writing.game_form({"Event": title or "Trickwise"} | opener)
            games = "".join(pbn_writing.write_pbn(deals, first, schedule, form))
            if pbn_writing.fits_export(form):
                return pbn_writing.as_exported(pbn_writing.EXPORT_HEADER * is_first + games)
            return pbn_writing.IMPORT_HEADER * is_first + games
        case "lin":
            return lin_writing.write_lin(deals, first, schedule)
        case "csv":
            _sheet(deals, first, schedule).write_csv(text := StringIO())
            return text.getvalue() if is_first else text.getvalue().partition("\n")[2]
    return "\n".join([*deal_lines(deals), ""])


def _points(deal: DealArray) -> str:
    return "HCP: " + ", ".join(
        f"{seat.letter} {hcp}" for seat, hcp in zip(Seat, points(deal[None])[0], strict=True)
    )


def _sheet(deals: DealArray, first: int, schedule: Schedule) -> Sheet:
    if schedule == LAW_2:
        return Sheet(DEAL_COLUMNS, deal_rows(deals))
    rows = zip(deal_rows(deals), count(first), map(schedule.of, count(first)), strict=False)
    end = None if schedule.first > 1 else -1  # rows from board 1 need no numbers
    return Sheet(
        [*DEAL_COLUMNS, "dealer", "vul", "board"][:end],
        ((*row, dealer.letter, vul.value, number)[:end] for row, number, (dealer, vul) in rows),
    )


class Deals(Answer):
    """A sequence of deals, each a line `N:north east south west`. `array` is `(n, 4, 4)`: for each
    seat (N E S W) and suit (♠ ♥ ♦ ♣), a 13-bit holding with the two in bit 0."""

    seed: int | None
    dealer: Omitted[str] = None  # these two only if they are the same on every board
    vul: Omitted[str] = None
    array: DealArray = hidden()
    schedule: Schedule = hidden(default=LAW_2)

    @derived
    def seed_text(self) -> str | None:
        """For programs that would round so long a number."""
        return None if self.seed is None else str(self.seed)

    @derived
    def deals(self) -> list[str]:
        return list(self)

    def _key(self) -> tuple[object, ...]:
        return self.seed, self.array.tobytes()

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), 10_000):
            yield from deal_lines(self.array[start : start + 10_000])

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> "Deals": ...

    def __getitem__(self, index: int | slice) -> "str | Deals":
        """A slice keeps the seed only if the seed would give its deals: the first so many."""
        try:
            chosen = range(len(self))[index]
        except (TypeError, ValueError):
            message = f"Choose deals by a whole number or a slice such as [:5], not {index!r}."
            raise InputError(message, "index") from None
        except IndexError:
            raise IndexError(f"There is no deal at {index} among {len(self):,}.") from None
        if isinstance(chosen, int):
            return deal_lines(self.array[[chosen]])[0]
        seed = self.seed if chosen == range(len(chosen)) else None
        return replace(self, array=self.array[index], seed=seed)

    def to_text(self, format: str = "line") -> str:
        """As "line", "diagram", "pbn", "lin" or "csv"."""
        if format not in FORMATS:
            raise InputError(f"{format!r} is not a format. Write {', '.join(FORMATS)}.", "format")
        return deals_text(self.array, format, self.schedule.first, self.schedule)

    def to_pandas(self) -> Any:
        return Sheet(DEAL_COLUMNS, deal_rows(self.array)).to_pandas()

    def __repr__(self) -> str:
        more = [f"… and {len(self) - 10:,} more"] if len(self) > 10 else []
        return "\n".join([*deal_lines(self.array[:10]), *more])
