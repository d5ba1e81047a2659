"""What a deal file holds, whatever its format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from trickwise.cards.deals import Hand, complete_deal, parse_hand
from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError

_VULNERABILITY = (Vul.NONE, Vul.NS, Vul.EW, Vul.BOTH)


@dataclass(frozen=True, slots=True)
class Board:
    """A dealer or a vulnerability that the file does not give is None."""

    hands: list[Hand]
    label: str = ""
    dealer: Seat | None = None
    vul: Vul | None = None


@dataclass
class Reading:
    boards: list[Board] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a line number and a reason for each

    @contextmanager
    def board_at(self, line: int) -> Iterator[None]:
        """Read one board inside this. If it is damaged, that is noted and reading goes on."""
        try:
            yield
        except InputError as error:
            self.skipped.append(f"line {line}: {error}")


def standard_dealer(number: int) -> Seat:
    return Seat((number - 1) % 4)


def standard_vul(number: int) -> Vul:
    return _VULNERABILITY[(number - 1 + (number - 1) // 4) % 4]


def parse_deal_line(text: str) -> list[Hand]:
    """`E:east south west north`, with `-` for an unknown hand. With no seat, North is first."""
    seat, colon, rest = text.rpartition(":")
    first, words = Seat.parse(seat[:20]) if colon else Seat.NORTH, rest.split()
    if len(words) not in (3, 4):
        raise InputError(
            f"A deal has four hands with spaces between them, and {text[:80]!r} has {len(words)}."
        )
    hands = [None if word in ("-", "?") else parse_hand(word) for word in [*words, "-"][:4]]
    return complete_deal([hands[(seat - first) % 4] for seat in Seat])
