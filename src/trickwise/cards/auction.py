"""Calls, and the rules of a legal auction."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain
from trickwise.errors import InputError

_RISING = (Strain.CLUBS, Strain.DIAMONDS, Strain.HEARTS, Strain.SPADES, Strain.NOTRUMP)


@dataclass(frozen=True)
class Call:
    """A pass, a double and a redouble have level 0 and no strain."""

    name: str
    level: int = 0
    strain: Strain | None = None

    @classmethod
    def bid(cls, level: int, strain: Strain) -> Self:
        return cls(f"{level}{strain.letters}", level, strain)

    @cached_property
    def rank(self) -> int:
        """From 1 for 1♣ to 35 for 7NT, and 0 for a call that is not a bid."""
        return 0 if self.strain is None else 5 * self.level + _RISING.index(self.strain) - 4

    @property
    def english(self) -> str:
        if self.strain is None:
            return {"P": "pass", "X": "double", "XX": "redouble"}[self.name]
        return f"{self.level}{self.strain.symbol}"


PASS, DOUBLE, REDOUBLE = Call("P"), Call("X"), Call("XX")
BIDS = tuple(Call.bid(level, strain) for level in range(1, 8) for strain in _RISING)
CALLS = (PASS, DOUBLE, REDOUBLE, *BIDS)


@dataclass(frozen=True)
class Auction:
    """Legal calls in order, finished or not. It grows by `then`, which checks each."""

    dealer: Seat = Seat.NORTH
    calls: tuple[Call, ...] = ()
    unbracketed: Side | None = field(default=None, compare=False)  # if the other's calls had them
    # What the players said of some calls, by their place.
    alerts: frozenset[int] = frozenset()
    explanations: tuple[tuple[int, str], ...] = ()

    def seat_at(self, index: int) -> Seat:
        return Seat((self.dealer + index) % 4)

    @property
    def turn(self) -> Seat:
        return self.seat_at(len(self.calls))

    @cached_property
    def actions(self) -> list[tuple[Seat, Call]]:
        """Every call but the passes, with who made it."""
        return [(self.seat_at(i), call) for i, call in enumerate(self.calls) if call != PASS]

    @cached_property
    def bids(self) -> list[tuple[Seat, Call]]:
        return [(seat, call) for seat, call in self.actions if call.level]

    @property
    def is_finished(self) -> bool:
        return len(self.calls) > 3 and self.calls[-3:] == (PASS,) * 3

    def fault(self, call: Call) -> str | None:
        """Why this call may not come next, if it may not."""
        if self.is_finished:
            return "the auction is over"
        if call == PASS or (call.level and not self.bids):
            return None
        if call.level:
            highest = self.bids[-1][1]
            return None if call.rank > highest.rank else f"it is not higher than {highest.english}"
        if not self.bids:
            return "nobody has bid"
        seat, last = self.actions[-1]
        if last in (REDOUBLE, call):
            return f"{self.bids[-1][1].english} is {last.english}d already"
        if call == REDOUBLE and last != DOUBLE:
            return "there is no double"
        return f"the {last.english} is that side's own" if seat.side == self.turn.side else None

    def legal_calls(self) -> list[Call]:
        return [call for call in CALLS if not self.fault(call)]

    def then(self, call: Call) -> Self:
        if fault := self.fault(call):
            action = f"bid {call.english}" if call.level else call.english
            raise InputError(f"{self.turn.title} cannot {action}: {fault}.")
        return replace(self, calls=(*self.calls, call))

    def closed(self) -> Self:
        """With the passes that would end it."""
        return self if self.is_finished else self.then(PASS).closed()

    def levels_skipped(self, bid: Call) -> int:
        """0 if this would be the cheapest bid in its strain, 1 for a single jump, and so on."""
        return (bid.rank - (self.bids[-1][1].rank if self.bids else 0) - 1) // 5

    @property
    def contract(self) -> Contract | None:
        """None until the auction is finished."""
        if not self.is_finished:
            return None
        if not self.bids:
            return Contract(0)
        seat, bid = self.bids[-1]
        assert bid.strain is not None
        doubled = {DOUBLE: 1, REDOUBLE: 2}.get(self.actions[-1][1], 0)
        return Contract(bid.level, bid.strain, self.declarer(bid.strain, seat.side), doubled)

    def declarer(self, strain: Strain, side: Side | None = None) -> Seat:
        """Who would declare a strain: the first of the side to have named it, or if neither has,
        the one who calls next.

        With no `side`, it is the side that named the strain last, or else the side that bid last,
        or else the side on turn.
        """
        named = [seat for seat, bid in self.bids if bid.strain == strain]
        if side is None:
            side = (named or [seat for seat, _ in self.bids] or [self.turn])[-1].side
        return next(seat for seat in (*named, self.turn, self.turn.left) if seat.side == side)

    def _words(self) -> list[str]:
        said = {index: f"{{{text}}}" for index, text in self.explanations}
        return [
            call.name + "!" * (index in self.alerts) + said.get(index, "")
            for index, call in enumerate(self.calls)
        ]

    def written(self) -> list[str]:
        """Each call, with the opponents' in brackets if it is known who they are."""
        return [
            word if self.unbracketed in (None, self.seat_at(index).side) else f"({word})"
            for index, word in enumerate(self._words())
        ]

    def __str__(self) -> str:
        return " ".join(self._words())
