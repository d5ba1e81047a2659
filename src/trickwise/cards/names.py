"""Seats, sides, suits, strains and vulnerability, and how players write them."""

from enum import Enum, IntEnum
from typing import Self

from trickwise.errors import InputError

SUIT_LETTERS = "SHDC"
SUIT_SYMBOLS = "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
SUITS = range(4)
RANKS = "23456789TJQKA"  # a rank's index is its bit in a holding
TEN, JACK, QUEEN, KING, ACE = range(8, 13)


class Seat(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    @classmethod
    def parse(cls, text: str, field: str | None = None) -> "Seat":
        if (seat := _SEAT_WORDS.get(str(text).strip().upper())) is not None:
            return seat
        raise InputError(f"{text!r} is not a seat. Write north, east, south or west.", field)

    @property
    def letter(self) -> str:
        return "NESW"[self]

    @property
    def title(self) -> str:
        return ("North", "East", "South", "West")[self]

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def left(self) -> "Seat":
        """The next to call or play, who leads against this seat's contract."""
        return self.moved(1)

    @property
    def partner(self) -> "Seat":
        return self.moved(2)

    @property
    def side(self) -> "Side":
        return Side(self % 2)

    def moved(self, seats: int) -> "Seat":
        """Clockwise."""
        return _SEATS[(self + seats) % 4]


_SEATS = tuple(Seat)
_SEAT_WORDS = {word: seat for seat in Seat for word in (seat.name, seat.letter)}


class Side(IntEnum):
    NS = 0
    EW = 1

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls[str(text).strip().upper()]
        except KeyError:
            raise InputError(f"{text!r} is not a side. Write ns or ew.", "side") from None

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return Seat(self), Seat(self + 2)

    @property
    def other(self) -> "Side":
        return Side(1 - self)

    @property
    def title(self) -> str:
        return "–".join(seat.title for seat in self.seats)

    @property
    def key(self) -> str:
        return self.name.lower()


class Strain(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3
    NOTRUMP = 4

    @property
    def letters(self) -> str:
        return (*SUIT_LETTERS, "NT")[self]

    @property
    def symbol(self) -> str:
        return (*SUIT_SYMBOLS, "NT")[self]


_VUL_WORDS = {"all": "both", "love": "none", "-": "none", "nobody": "none", "neither": "none"}
_VUL_WORDS |= {f"{one}{link}{other}": one + other for one, other in ("ns", "ew") for link in "-–/"}


class Vul(Enum):
    NONE = "none"
    NS = "ns"
    EW = "ew"
    BOTH = "both"

    @classmethod
    def parse(cls, text: str) -> Self:
        word = str(text).strip().lower()
        try:
            return cls(_VUL_WORDS.get(word, word))
        except ValueError:
            message = f"{text!r} is not a vulnerability. Write none, ns, ew or both."
            raise InputError(message, "vul") from None

    def covers(self, side: Side) -> bool:
        return self.value in ("both", side.key)

    def turned(self, seats: int) -> "Vul":
        """Once the players have all moved that many seats round the table."""
        return {Vul.NS: Vul.EW, Vul.EW: Vul.NS}.get(self, self) if seats % 2 else self

    @property
    def english(self) -> str:
        who = {"none": "nobody", "ns": Side.NS.title, "ew": Side.EW.title, "both": "both sides"}
        return f"{who[self.value]} vulnerable"
