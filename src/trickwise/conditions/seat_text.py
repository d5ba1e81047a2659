"""A seat's text, in whichever form it is written.

The short form is tried first, so a text that reads both ways has the short form's meaning.
"""

from trickwise.cards.names import Seat, Vul
from trickwise.conditions.plain_form.lookalikes import lookalike_warning, meant_short
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import SeatText, read_short_form
from trickwise.errors import InputError, LimitError, ParseError, point_at, warn

MAX_CHARACTERS = 10_000


def new_scope(vul: Vul | None = None, dealer: Seat | None = None) -> Scope:
    return Scope(
        lambda text, seat, scope: parse_seat_text(text, seat, scope).condition,
        vul=vul or Vul.NONE,
        dealer=dealer or Seat.NORTH,
    )


def parse_seat_text(text: str, seat: Seat, scope: Scope) -> SeatText:
    if not isinstance(text, str):
        raise InputError(f"A hand is described by a text such as '15-17 balanced', not {text!r}.")
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"The text is over the limit of {MAX_CHARACTERS:,} characters.")
    try:
        hand = read_short_form(text, seat, scope)
    except ParseError as as_short:
        if as_short.text != text:
            raise  # the fault is in a hand type, or in a text within this one
        # Imported here, so that a command in the short form starts no later.
        from trickwise.conditions.plain_form.parser import read_plain_form

        try:
            return read_plain_form(text, seat, scope)
        except ParseError as as_plain:
            raise (as_short if meant_short(as_short, as_plain) else as_plain) from None
    if reason := lookalike_warning(text):
        warn(point_at(reason, text, 0))
    return hand
