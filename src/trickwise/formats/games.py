"""A board with all that is known of it, ready to be written in any format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from trickwise.cards.deals import Hand
from trickwise.cards.holdings import holding_text
from trickwise.cards.names import Seat, Vul
from trickwise.formats.commentary import with_seats_turned
from trickwise.formats.table_records import TableRecord

# PBN's tags that say nothing of who sat where.
_SEATLESS = {"Event", "Site", "Date", "Scoring", "Annotator", "Competition", "Description"}
_SEATLESS |= {"EventDate", "Generator", "Round", "Section", "Stage", "Table", "Time"}


@dataclass(frozen=True, slots=True)
class Game:
    """`tricks` has 20 bytes, by strain and then declarer, if they are known."""

    number: int
    hands: Sequence[Hand]
    dealer: Seat
    vul: Vul
    record: TableRecord
    room: str = ""
    tricks: bytes = b""
    turns: int = 0  # the seats that it has been turned by, clockwise

    @property
    def is_whole(self) -> bool:
        return sum(map(int.bit_count, self.hands[0])) == 13

    @property
    def hand_texts(self) -> list[str]:
        return [".".join(map(holding_text, hand)) for hand in self.hands]

    @property
    def line(self) -> str:
        return "N:" + " ".join(self.hand_texts)

    def turned(self, turns: int) -> Self:
        """With each player that many seats clockwise. The dealer and the vulnerability go too."""
        if not (turns := turns % 4):
            return self

        def moved(seat: Seat) -> Seat:
            return Seat((seat + turns) % 4)

        def said(text: str) -> str:
            return with_seats_turned(text, turns)

        old, contract = self.record, self.record.contract
        if contract and not contract.is_passed_out:
            contract = replace(contract, declarer=moved(contract.declarer))
        tags = {name: text for name, text in old.tags.items() if name in _SEATLESS}
        if "Description" in tags:
            tags["Description"] = said(tags["Description"])
        record = replace(
            old,
            dealer=moved(old.dealer),
            players={
                moved(seat): moved(seat).title if name == seat.title else name
                for seat, name in old.players.items()
            },
            calls=[replace(call, explanation=said(call.explanation)) for call in old.calls],
            commentary=list(map(said, old.commentary)),
            contract=contract,
            tags=tags,
            left_out=old.left_out | {f"PBN's {name} tag" for name in old.tags.keys() - tags},
        )
        places = range(len(self.tricks))
        return replace(
            self,
            hands=[self.hands[(seat - turns) % 4] for seat in Seat],
            dealer=moved(self.dealer),
            vul=self.vul.turned(turns),
            record=record,
            tricks=bytes(self.tricks[place // 4 * 4 + (place - turns) % 4] for place in places),
            turns=(self.turns + turns) % 4,
        )
