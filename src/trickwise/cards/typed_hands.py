"""One whole hand, in the many ways that players type it."""

import re

from trickwise.cards.names import SUIT_NAMES

_SIGNS = ("♠♤", "♥♡❤", "♦♢", "♣♧")
_SPELLINGS = {
    spelling.upper(): suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], name[:2], name[0], *_SIGNS[suit])
}
_SUIT = re.compile(rf"[!@\\\[(:]?({'|'.join(sorted(_SPELLINGS, key=len, reverse=True))})[\]):]?")
_VOID = re.compile(r"VOID|NONE|NIL|∅")
_PREAMBLE = re.compile(r"(?:YOU|I)\s(?:HOLD|HELD|HAVE|HAD)\s*:?")
_POINTS = re.compile(r"[(\[]\s*[0-9]{1,2}\s*(?:HCP|PTS|POINTS)?\s*[)\]]$|(?<=\s)[0-9]{1,2} ?HCP$")
_FILLER = re.compile(r"[\s,;:=./|\\-]+")
# What may stand between the suits, from the surest sign to the least.
_BETWEEN = (
    r"\.",
    r"\.{2,}",
    r"\n",
    r"[/|\\]",
    r"[,;]",
    r"\s{2,}|\t",
    r"\s-\s",
    r"\s+",
    "-",
    r"[\s.,]+",
)
_TIDY = str.maketrans(
    {"…": "...", "\xa0": " "} | dict.fromkeys("‐‑–—−", "-") | dict.fromkeys("\ufe0e\ufe0f\u200b\r")
)


def typed_hand(text: str) -> list[str] | None:
    """Its four holdings, if the whole text is 13 cards. They may have x for a small card."""
    if len(text) > 300:
        return None
    text = _PREAMBLE.sub("", text.translate(_TIDY).upper().strip(), count=1).strip()
    text = _POINTS.sub("", text.strip("\"'“”`")).strip()
    if text[:1] + text[-1:] in ("{}", "[]", "()"):
        text = text[1:-1].strip()
    text = _VOID.sub("-", text)
    for holdings in _with_suits(text) or _in_order(text):
        cards = [_FILLER.sub("", holding).replace("10", "T") for holding in holdings]
        if len(cards) == 4 and re.fullmatch("[AKQJT2-9X]{13}", "".join(cards)):
            return cards
    return None


def _with_suits(text: str) -> list[list[str]]:
    """Each suit is named before its cards, or each after. A void may be left out."""
    parts = _SUIT.split(text)
    suits = [_SPELLINGS[name] for name in parts[1::2]]
    if len(suits) < 3 or len(set(suits)) < len(suits):
        return []
    is_before = not _FILLER.sub("", parts[0])
    if not is_before and _FILLER.sub("", parts[-1]):
        return [[]]
    held = dict(zip(suits, parts[2::2] if is_before else parts[::2], strict=False))
    return [[held.get(suit, "") for suit in range(4)]]


def _in_order(text: str) -> list[list[str]]:
    bare = text.removesuffix(".")
    return [re.split(between, one) for between in _BETWEEN for one in (text, bare.strip("\n"))]
