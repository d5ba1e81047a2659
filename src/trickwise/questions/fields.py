"""The fields that many questions share."""

from typing import Annotated

from trickwise.limits import MOST_BOARD_NUMBER, MOST_DEALS, MOST_SEED
from trickwise.questions.question import Ask

Seed = Annotated[
    int | None,
    Ask("Fixes the deals. Default: a fresh one.", "N", limits=(0, MOST_SEED), is_stated=True),
]
Vulnerability = Annotated[
    str | None, Ask("Who is vulnerable. Default: none.", "none|ns|ew|both", is_stated=True)
]
FirstToCall = Annotated[
    str | None, Ask("Who makes the first call. Default: north.", "SEAT", is_stated=True)
]
FilesVulnerability = Annotated[
    str | None,
    Ask("Who is vulnerable. Default: the file's, or by board number.", "none|ns|ew|both"),
]
FilesDealer = Annotated[
    str | None, Ask("Who deals. Default: the file's, or by board number.", "SEAT")
]
FirstBoard = Annotated[
    int | None, Ask("Number the boards from this one.", "N", limits=(1, MOST_BOARD_NUMBER))
]
Quiz = Annotated[
    str | None,
    Ask("In a hand record, this hand and the auction first, and the deals overleaf.", "SEAT"),
]
TrustTricks = Annotated[bool, Ask("Use any double-dummy tricks that the file holds, unchecked.")]
PlayedContract = Annotated[
    str | None,
    Ask("Such as 3NT, or 4S-N. Default: the auction's.", "[CONTRACT]", positional=True, words=True),
]
OwnHand = Annotated[
    str | None, Ask("Your 13 cards, or a description of them.", "TEXT", is_stated=True)
]
Played = Annotated[str | None, Ask("The cards so far, in order, such as 'SK S2 S3 S4'.", "CARDS")]
ScoredSide = Annotated[str | None, Ask("Whose scores are shown.", "ns|ew", is_stated=True)]
Force = Annotated[
    bool,
    Ask(
        "Replace a file, even if what it holds would be lost.",
        in_python="overwrite",
        is_stated=True,
    ),
]
DoubleDummy = Annotated[bool, Ask("Score double dummy alone, and not as at the table.")]
WhyQuantity = Annotated[
    str | None, Ask("Break the result down, by north's points or fit(ns), say.", "QUANTITY")
]


def how_many_deals(default: str, most: int = MOST_DEALS) -> Ask:
    words = f"How many deals. Default: {default}."
    return Ask(words, "N", ("deals", "n"), limits=(1, most), is_stated=True)
