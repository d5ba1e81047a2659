"""What an ending is played in. Anyone may be on lead, and there need be no level."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat

_ON_LEAD = re.compile(
    r"(?i)(?:,\s?|\s)(?:with )?(north|east|south|west|[nesw]) (?:leads|on lead|to lead)\s*$"
)
_STRAIN_FIRST = re.compile(r"(?i)\s*(?!pass)[nshdc♠♥♦♣]")


@dataclass(frozen=True)
class Ending(Contract):
    on_lead: Seat = Seat.WEST
    is_level_given: bool = True

    @property
    def leader(self) -> Seat:
        return self.on_lead

    @property
    def has_level(self) -> bool:
        return self.is_level_given

    def __str__(self) -> str:
        strain = f"{self.strain.letters}{'X' * self.doubled}-{self.declarer.letter}"
        return f"{self.level if self.has_level else ''}{strain}, {self.on_lead.letter} leads"

    @property
    def in_full(self) -> str:
        return str(self)

    @property
    def english(self) -> str:
        strain = f"{self.strain.name.title()} by {self.declarer.title}"
        return f"{super().english if self.has_level else strain}, with {self.on_lead.title} to lead"


def parse_played(
    text: str, field: str | None = None, declarer: Seat | None = None, leader: Seat | None = None
) -> Contract:
    """A contract, or such as `NT-S, S leads`. `declarer` and `leader` serve where it names none.
    With no level and no declarer, the tricks are counted for whoever leads."""
    if isinstance(text, str) and (named := _ON_LEAD.search(text)):
        text, leader = text[: named.start()], Seat.parse(named[1])
    has_level = not (isinstance(text, str) and _STRAIN_FIRST.match(text))
    usual = leader if declarer is None and not has_level else declarer
    bid = Contract.parse(
        text if has_level else f"1{text}", field, None if usual is None else lambda _: usual
    )
    if bid.is_passed_out or (has_level and leader in (None, bid.leader)):
        return bid
    on_lead = bid.leader if leader is None else leader
    return Ending(
        bid.level,
        bid.strain,
        bid.declarer,
        bid.doubled,
        bid.is_declarer_assumed,
        on_lead,
        has_level,
    )


@lru_cache(maxsize=4096)
def turned(contract: Contract, seats: int) -> Contract:
    """With each player that many seats clockwise."""
    if contract.is_passed_out:
        return contract
    if isinstance(contract, Ending):
        contract = replace(contract, on_lead=contract.on_lead.moved(seats))
    return replace(contract, declarer=contract.declarer.moved(seats))
