"""What a lesson is made of: its definition, the features of a holding, and the fitted figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from trickwise.cards.holdings import LENGTH, HoldingTable, card_points, holds
from trickwise.cards.names import ACE, JACK, KING, QUEEN, SUIT_NAMES, TEN
from trickwise.conditions.quantities import as_table
from trickwise.errors import InputError
from trickwise.setting.fields import seat_texts
from trickwise.setting.setting import Hands, Setting

DEFINITION_VERSION = 1
FIT_VERSION = 3  # 1 has no `hand_error`, and 1 and 2 are always double dummy
VULNERABILITIES = ("not_vulnerable", "vulnerable")

_LENGTH_NAMES = {0: "void", 1: "singleton", 2: "doubleton", 7: "7+ cards"}
LENGTH_TERMS = {
    _LENGTH_NAMES.get(n, f"{n} cards"): as_table(LENGTH.clip(0, 7) == n) for n in range(8)
}
# A fitted file names its terms, so a name here never changes its meaning.
TERMS: dict[str, HoldingTable] = LENGTH_TERMS | {
    "ace": holds(ACE),
    "king": holds(KING),
    "queen": holds(QUEEN),
    "jack": holds(JACK),
    "ten": holds(TEN),
    "nine": holds(TEN - 1),
    "eight": holds(TEN - 2),
    "AK together": holds(ACE) & holds(KING),
    "AQ together": holds(ACE) & holds(QUEEN),
    "KQ together": holds(KING) & holds(QUEEN),
    "QJ together": holds(QUEEN) & holds(JACK),
    "three of AKQJ": as_table(card_points([1] * 4) >= 3),
    "short queen or jack": as_table((LENGTH <= 2) & (card_points([0, 0, 1, 1]) > 0)),
    "short ace or king": as_table((LENGTH <= 2) & (card_points([1, 1]) > 0)),
    "short ten": as_table((LENGTH <= 2) & holds(TEN)),
    "two bare honours": as_table((LENGTH == 2) & (card_points([1] * 4) == 2)),
    "ten with a higher honour": as_table(holds(TEN) & (card_points([0, 1, 1, 1]) > 0)),
}


@dataclass(frozen=True, kw_only=True)
class Definition:
    """`suits` gives a name to each set of suits that share their figures."""

    name: str
    low: str
    high: str
    title: str = ""
    question: str = ""
    seats: Mapping[str, str] = field(default_factory=dict)
    where: str = ""
    types: Mapping[str, str] = field(default_factory=dict)
    me: str = "south"
    suits: Mapping[str, Sequence[str]] = field(default_factory=dict)
    deals: int = 32_000
    held_out: int | None = None  # further deals for each of two tests; a quarter as many
    seed: int | None = None

    @property
    def deals_held_out(self) -> int:
        return self.deals // 4 if self.held_out is None else self.held_out

    def setting(self, literal: bool = False) -> Setting:
        hands = Hands(seats=seat_texts(self.seats), literal=literal)
        return Setting(where=self.where, types=self.types, stored=hands)

    @property
    def roles(self) -> list[str]:
        """The name under which each suit's figures stand."""
        roles = {suit.lower(): role for role, suits in self.suits.items() for suit in suits}
        if roles.keys() - set(SUIT_NAMES) or len(roles) < sum(map(len, self.suits.values())):
            raise InputError(f"[suits] may list each of {', '.join(SUIT_NAMES)} once.", "suits")
        return [roles.get(suit, suit) for suit in SUIT_NAMES]


@dataclass(frozen=True)
class HeldOut:
    """How the figures did on deals that they were not fitted to, in IMPs a deal."""

    error: float  # root mean square
    error_points_alone: float
    gain: float  # from choosing the call by the total rather than by the points
    gain_se: float


@dataclass(frozen=True)
class Figures:
    """For one vulnerability: the IMPs that the higher call gains."""

    base: Mapping[int, float]  # by points
    terms: Mapping[str, Mapping[str, float]]  # by the suit's role, and then by term
    standard_error: float  # what the luck of the deals does to a typical hand's total
    held_out: HeldOut
    hand_error: float | None = None  # that and the model's own error, against direct studies
