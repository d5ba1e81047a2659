"""A seat's text, in whichever form it is written.

The short form is tried first, so a text that reads both ways has the short form's meaning.
"""

from trickwise.cards.names import Seat, Vul
from trickwise.conditions.plain_form.lookalikes import check_capitals, meant_short
from trickwise.conditions.scanner import Scanner
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import SeatText, read_short_form
from trickwise.errors import InputError, LimitError, Mistake, ParseError

MAX_CHARACTERS = 10_000


def new_scope(vul: Vul | None = None, dealer: Seat | None = None, literal: bool = False) -> Scope:
    return Scope(
        lambda text, seat, scope: parse_seat_text(text, seat, scope).condition,
        vul=vul or Vul.NONE,
        dealer=dealer or Seat.NORTH,
        literal=literal,
    )


def parse_seat_text(text: str, seat: Seat, scope: Scope) -> SeatText:
    if not isinstance(text, str):
        raise InputError(f"A hand is described by a text such as '15-17 balanced', not {text!r}.")
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"The text is over the limit of {MAX_CHARACTERS:,} characters.")
    try:
        hand = read_short_form(text, seat, scope)
    except ParseError as as_short:
        if isinstance(as_short, Mistake) or as_short.text != text:
            raise  # it is in the short form, or the fault is in a hand type or an inner text
        # Imported here, so that a command in the short form starts no later.
        from trickwise.conditions.plain_form.parser import read_plain_form

        try:
            return read_plain_form(text, seat, scope)
        except ParseError as as_plain:
            if isinstance(as_plain, Mistake):
                raise
            raise (as_short if meant_short(as_short, as_plain) else as_plain) from None
    check_capitals(text, scanner := Scanner(text, literal=scope.literal), 0)
    scanner.finish()
    return hand
