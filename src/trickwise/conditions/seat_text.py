"""A seat's text, in whichever form it is written.

The short form is tried first, so a text that reads both ways has the short form's meaning.
"""

import re

from trickwise.cards.names import Seat
from trickwise.conditions.plain_form.parser import read_plain_form
from trickwise.conditions.plain_form.tokens import SHORT_START
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import SeatText, read_short_form
from trickwise.errors import InputError, LimitError, ParseError, collecting_warnings, warn

MAX_CHARACTERS = 10_000

_WORD = re.compile(r"(?:\{[^}]*\}?|[^\s,;])+")
_LOOKS_SHORT = re.compile(rf"[|.!]|\(*(?:{SHORT_START}|[bBuU]*[A-Za-z:]$|[bBuU]+[|.!]|[iI][A-Z])")


def new_scope() -> Scope:
    return Scope(lambda text, seat, scope: parse_seat_text(text, seat, scope).condition)


def parse_seat_text(text: str, seat: Seat, scope: Scope) -> SeatText:
    if not isinstance(text, str):
        raise InputError(f"A hand is described by a text such as '15-17 balanced', not {text!r}.")
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"The text is over the limit of {MAX_CHARACTERS:,} characters.")
    try:
        with collecting_warnings() as warnings:  # they count only if this is the form meant
            hand = read_short_form(text, seat, scope)
    except ParseError as as_short:
        if as_short.text != text:
            raise  # the fault is in a hand type, or in a text within this one
        try:
            return read_plain_form(text, seat, scope)
        except ParseError as as_plain:
            raise (as_short if _meant_short(as_short, as_plain) else as_plain) from None
    for warning in warnings:
        warn(warning)
    return hand


def _meant_short(as_short: ParseError, as_plain: ParseError) -> bool:
    """Whether the short form failed in a word that looks like it, and the plain got no further."""
    text = as_short.text
    words = [word for word in _WORD.finditer(text) if word.start() <= as_short.position]
    if not words or as_plain.text != text or as_plain.position > words[-1].end():
        return False
    if text[as_short.position : as_short.position + 1] in (",", ";"):
        return False
    return bool(_LOOKS_SHORT.match(words[-1].group())) or words[0].group().count(".") == 3
