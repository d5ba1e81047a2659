"""Every number that can be measured in a hand, each with its name and its English.

A quantity is a table over the holdings of one suit, added up over the suits, or a table over
shapes. One that is listed here can at once be matched, counted, dealt from and found in the help.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from trickwise.cards import holdings
from trickwise.cards.holdings import LENGTH, HoldingTable, card_points, holds
from trickwise.cards.names import ACE, JACK, KING, QUEEN, RANKS, TEN
from trickwise.cards.shapes import PATTERNS, SHAPES, ShapeTable


@dataclass(frozen=True, eq=False)
class Quantity:
    names: tuple[str, ...]  # in the long form
    english: str  # plural
    table: HoldingTable
    singular: str = ""
    rule: str = ""  # stated in every reading, where players define it differently
    side_suits: HoldingTable | None = None  # with this, a suit must be named, as trumps
    heading: str = ""  # its name with no number before it, where `english` will not do
    in_hundredths: bool = False
    in_halves: bool = False  # its table is doubled, which users never see


@dataclass(frozen=True, eq=False)
class ShapeQuantity:
    names: tuple[str, ...]
    english: str
    table: ShapeTable
    label: Callable[[int], str] | None = None  # for values that are names rather than amounts


def as_table(values: ArrayLike) -> HoldingTable:
    return np.asarray(values, dtype=np.int32)


def _guarded(*ranks: int) -> HoldingTable:
    """One for each of these honours that has enough cards beside it to outlast the higher ones."""
    return as_table(sum(holds(rank) & (ACE - rank < LENGTH) for rank in ranks))


def _suit_quality() -> HoldingTable:
    """Kaplan and Rubens's suit quality (The Bridge World, October 1982), times 100."""
    honours, jack, ten, nine = card_points([1] * 4), holds(JACK), holds(TEN), holds(TEN - 1)
    length_for_honours = np.minimum(3 - 2 * holds(QUEEN) - jack, LENGTH - 6)
    ten_points = ten * np.where((honours > 1) | jack, 10, 5)
    nine_points = 5 * nine * ((honours == 2) | ten | holds(TEN - 2))
    extra = np.where(LENGTH > 6, 10 * length_for_honours, ten_points + nine_points)
    return as_table(LENGTH * (10 * holdings.HCP + extra))


def _four_cs() -> HoldingTable:
    """Their whole count for one suit: honours, shortness and quality."""
    ace, king, queen, jack, ten, nine = (holds(rank) for rank in range(ACE, TEN - 2, -1))
    above_jack = ace + king + queen
    above_ten = above_jack + jack
    total = 300 * ace + king * np.where(LENGTH == 1, 50, 200)
    total += queen * (100 - 75 * (LENGTH == 1) - 25 * (LENGTH == 2) - 25 * (ace + king == 0))
    total += jack * (50 * (above_jack == 2) + 25 * (above_jack == 1))
    total += 25 * ten * ((above_ten == 2) | (above_ten == 1) & nine)
    # A hand is charged 100 for its shape, which is 25 a suit.
    return as_table(total + 100 * np.maximum(3 - LENGTH, 0) - 25 + _suit_quality())


def _half_tricks(worths: dict[float, str]) -> HoldingTable:
    """Twice the worth of the best heading, such as AQ or Kx, that a holding has or betters."""
    table = np.zeros_like(LENGTH)
    for worth, headings in worths.items():
        for heading in headings.split():
            has = len(heading) <= LENGTH
            for place, card in enumerate(heading.rstrip("x"), 1):
                has &= LENGTH[holdings.EVERY_HOLDING >> RANKS.index(card)] >= place
            table = np.maximum(table, int(2 * worth) * has)
    return as_table(table)


def _playing_tricks() -> HoldingTable:
    top_three = {
        3: "AKQ",
        2.5: "AQJ",
        2: "AK AQT KQJ",
        1.5: "AQ AJx KQx KJT",
        1: "A KJ KTx QJx",
        0.5: "Kx Qxx JTx",
    }
    return as_table(_half_tricks(top_three) + 2 * np.maximum(LENGTH - 3, 0))


def _new_losers() -> HoldingTable:
    missing = ((1 - holds(rank)) * (ACE - rank < LENGTH) for rank in (ACE, KING, QUEEN))
    return as_table(sum(halves * one for halves, one in zip((3, 2, 1), missing, strict=True)))


def _pattern_label(value: int) -> str:
    return str(value) if value < 10_000 else f"{value // 1000}-{value % 1000:03}"


def _rank(name: str, rank: int, alias: str | None = None) -> Quantity:
    names = (f"{name}s", name, *filter(None, [alias]))
    return Quantity(names, f"{name}s", holds(rank), name)


def _top(count: int, alias: str) -> Quantity:
    honours, table = "AKQJT"[:count], card_points([1] * count)
    return Quantity((f"top{count}", alias), f"of {honours}", table, heading=f"{honours} honours")


def _kaplan_rubens(name: str, heading: str, table: HoldingTable) -> Quantity:
    rule = "Kaplan–Rubens, written in hundredths"
    return Quantity(
        (name,), f"{heading} points", table, rule=rule, heading=heading, in_hundredths=True
    )


CARDS = Quantity((), "cards", LENGTH, "card")
HCP = Quantity(("hcp", "hcps"), "HCP", holdings.HCP)
ACES = _rank("ace", ACE, "pt4")
LOSERS = Quantity(
    ("losers", "loser"),
    "losers",
    as_table(np.minimum(LENGTH, 3) - _guarded(ACE, KING, QUEEN)),
    "loser",
    "up to 3 a suit, less one each for A, Kx and Qxx; assumes a fit",
)
STOPS = Quantity(
    ("stops", "stop"),
    "stops",
    _guarded(ACE, KING, QUEEN, JACK),
    "stop",
    "one each for A, Kx, Qxx and Jxxx",
)
KEYCARD_POINTS = Quantity(
    (),
    "keycard points",
    card_points([2, 2, 1]),
    "keycard point",
    "2 an ace, 2 for the trump king, 1 for the trump queen",
    side_suits=card_points([2]),
)
FOUR_CS = _kaplan_rubens("cccc", "Four Cs", _four_cs())
# dealer gives a doubleton queen a quarter of a point more than Kaplan and Rubens did.
PUBLISHED_FOUR_CS = replace(
    FOUR_CS, table=as_table(FOUR_CS.table - 25 * (holds(QUEEN) & (LENGTH == 2)))
)
# The Four Cs count charges a 4333 hand only half as much for its shape.
FOUR_CS_FLAT = ShapeQuantity((), "allowance for 4333", as_table(50 * (PATTERNS[:, 3] == 3)))
BEST_FIT = "best fit"  # the name of a side's longest combined suit
TRICKS_IN = "tricks in"  # how the name of a side's tricks, or a best strain's, starts

QUANTITIES = (
    HCP,
    Quantity(("controls", "control"), "controls", card_points([2, 1]), "control", "A 2, K 1"),
    LOSERS,
    Quantity(
        ("nltc",),
        "new losers",
        _new_losers(),
        "new loser",
        "in a suit's top three cards, 1.5 for a missing ace, 1 a king, 0.5 a queen",
        heading="new losing trick count",
        in_halves=True,
    ),
    Quantity(
        ("quicktricks", "quick_tricks"),
        "quick tricks",
        _half_tricks({2: "AK", 1.5: "AQ", 1: "A KQ", 0.5: "Kx"}),
        "quick trick",
        "AK 2, AQ 1.5, A or KQ 1, Kx 0.5",
        in_halves=True,
    ),
    Quantity(
        ("playingtricks", "playing_tricks"),
        "playing tricks",
        _playing_tricks(),
        "playing trick",
        "a suit's top three cards, and 1 for each further card",
        in_halves=True,
    ),
    STOPS,
    ACES,
    _rank("king", KING, "pt3"),
    _rank("queen", QUEEN, "pt2"),
    _rank("jack", JACK, "pt1"),
    _rank("ten", TEN, "pt0"),
    _rank("nine", TEN - 1),
    _top(2, "pt5"),
    _top(3, "pt6"),
    _top(4, "pt7"),
    _top(5, "pt8"),
    Quantity(("c13", "pt9"), "C13 points", card_points([6, 4, 2, 1]), rule="A 6, K 4, Q 2, J 1"),
    Quantity(
        ("keycards", "keycard"),
        "keycards",
        card_points([1, 1]),
        "keycard",
        "the aces and the trump king",
        side_suits=holds(ACE),
    ),
    FOUR_CS,
    _kaplan_rubens("quality", "quality", _suit_quality()),
)

LENGTHS = ShapeQuantity(
    ("lengths",),
    "suit lengths",
    as_table(np.arange(len(SHAPES))),
    lambda shape: "=".join(map(str, SHAPES[shape])),
)
PRODUCT = ShapeQuantity((), "product of the suit lengths", as_table(SHAPES.prod(axis=1)))
SHAPE_QUANTITIES = (
    ShapeQuantity(("longest",), "longest suit", PATTERNS[:, 0]),
    ShapeQuantity(("second",), "second-longest suit", PATTERNS[:, 1]),
    ShapeQuantity(("shortest",), "shortest suit", PATTERNS[:, 3]),
    ShapeQuantity(("pattern",), "pattern", as_table(PATTERNS @ [1000, 100, 10, 1]), _pattern_label),
    LENGTHS,
)
