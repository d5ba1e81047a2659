"""Telling the short form from the plain, where a text might be an attempt at either."""

import re

from trickwise.cards.names import SUIT_LETTERS, SUIT_NAMES
from trickwise.conditions.scanner import Scanner
from trickwise.errors import ParseError

SHORT_START = r"[bBuU]*(?:[A-Za-z][0-9]|[iI](?i:[AKQJT][SHDC]|[SHDC][AKQJT0-9])|:[0-3Mmrbpo]|[@{])"
_WORD = re.compile(r"(?:\{[^}]*\}?|[^\s,;])+")
_LOOKS_SHORT = re.compile(
    rf"""\(* (?: {SHORT_START} | [|.!:] | i[A-Z0-9]
        | [bBuU]*[A-Za-z] (?: \s*$ | \s+(?:[0-9|.!]|{SHORT_START}) | [A-Za-z]?[0-9|.!:@{{] ) )""",
    re.VERBOSE,
)
_LOOKS_LIKE_A_HAND = re.compile(r"(?:\s*+[AKQJTX0-9*#–—-]++(?![^\s,])[\s,]*+){3}", re.IGNORECASE)
_CAPITAL_LENGTHS = re.compile(r"\s*(?:[SHDC][0-9]\s*){1,4}")


def check_capitals(code: str, scanner: Scanner, start: int, among_phrases: bool = False) -> None:
    """In the short form `S5 H4` is at most five spades and at most four hearts, which nobody sets
    out to say. Run together or alone, such terms are the expert's own."""
    if not _CAPITAL_LENGTHS.fullmatch(code):
        return
    terms = re.findall("([SHDC])([0-9])", code)
    lengths = {int(length) for _, length in terms}
    letter, length = terms[0]
    exactly, at_least, at_most = (
        " ".join(form.format(suit=suit, cards=cards) for suit, cards in terms)
        for form in ("{cards}{suit}", "{cards}+{suit}", "0-{cards}{suit}")
    )
    reason = (
        f"{letter}{length} is the short form for at most {length} "
        f"{SUIT_NAMES[SUIT_LETTERS.index(letter)]}. Write {exactly} for exactly so many, "
        f"{at_least} for at least, or {at_most} for at most."
    )
    is_spaced = len(code.split()) > 1 and max(lengths) >= 4
    if is_spaced or (among_phrases and len(terms) == 1):
        scanner.object_to(reason, start)
    elif max(lengths) >= 5 and len(lengths) == len(terms):
        scanner.warn(reason, start)


def meant_short(as_short: ParseError, as_plain: ParseError) -> bool:
    """Whether the short form failed in a word that looks like it, and the plain got no further."""
    text = as_short.text
    words = [word for word in _WORD.finditer(text) if word.start() <= as_short.position]
    if not words or as_plain.text != text or _LOOKS_LIKE_A_HAND.match(text):
        return False
    start, end = words[-1].span()
    if as_plain.position > end or text[end : end + 1] in (",", ";"):
        return False
    return bool(_LOOKS_SHORT.match(text, start)) or text.count(".", start, end) == 3
