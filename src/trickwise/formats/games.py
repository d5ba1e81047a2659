"""A board with all that is known of it, ready to be written in any format."""

from collections.abc import Sequence
from dataclasses import dataclass

from trickwise.cards.deals import Hand
from trickwise.cards.endings import turned
from trickwise.cards.holdings import holding_text
from trickwise.cards.names import Seat, Vul
from trickwise.formats.commentary import with_seats_turned
from trickwise.formats.hands import NO_CARDS
from trickwise.formats.table_records import TableRecord

# PBN's tags that say nothing of who sat where.
_SEATLESS = {"Event", "Site", "Date", "Scoring", "Annotator", "Competition", "Description"}
_SEATLESS |= {"EventDate", "Generator", "Round", "Section", "Stage", "Table", "Time"}


@dataclass(slots=True)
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
        return sum(map(int.bit_count, self.hands[0])) == 13 and NO_CARDS not in self.hands

    @property
    def hand_texts(self) -> list[str]:
        return [".".join(map(holding_text, hand)) if any(hand) else "-" for hand in self.hands]

    @property
    def line(self) -> str:
        return "N:" + " ".join(self.hand_texts)

    def turn(self, turns: int) -> None:
        """Move each player that many seats clockwise. The dealer and the vulnerability go too."""
        if not (turns := turns % 4):
            return
        _turn_record(self.record, turns)
        places = range(len(self.tricks))
        self.tricks = bytes(self.tricks[place // 4 * 4 + (place - turns) % 4] for place in places)
        self.hands = [*self.hands[-turns:], *self.hands[:-turns]]
        self.dealer, self.vul = self.dealer.moved(turns), self.vul.turned(turns)
        self.turns = (self.turns + turns) % 4


def _turn_record(record: TableRecord, turns: int) -> None:
    def said(text: str) -> str:
        return text and with_seats_turned(text, turns)

    record.dealer = record.dealer.moved(turns)
    record.contract = record.contract and turned(record.contract, turns)
    record.players = {
        seat.moved(turns): seat.moved(turns).title if name == seat.title else name
        for seat, name in record.players.items()
    }
    record.teams = record.teams[::-1] if turns % 2 else record.teams
    record.calls = [
        call._replace(explanation=said(call.explanation)) if call.explanation else call
        for call in record.calls
    ]
    record.remarks = {
        card: one._replace(note=said(one.note)) for card, one in record.remarks.items()
    }
    record.commentary = list(map(said, record.commentary))
    record.left_out |= {f"the {name} tag" for name in record.tags.keys() - _SEATLESS}
    record.tags = {
        name: said(text) if name == "Description" else text
        for name, text in record.tags.items()
        if name in _SEATLESS
    }
