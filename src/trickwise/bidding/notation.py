"""Reads an auction as players write it.

With spaces alone, every call of all four players is given. With dashes or brackets, the bare calls
are one side's, those in brackets are the other's, and passes between them may be left out.
"""

from dataclasses import replace

from trickwise.bidding.layout import Layout, is_seat, layout_of, seat_named
from trickwise.bidding.spelling import Written
from trickwise.cards.auction import PASS, Auction
from trickwise.cards.names import Seat
from trickwise.errors import InputError, LimitError, ParseError

MOST_CHARACTERS = 5000  # the longest legal auction has 319 calls


def parse_auction(text: str, dealer: Seat | None, *, to_our_turn: bool = False) -> Auction:
    """With no `dealer`, the text may say who calls first, or else North does. With `to_our_turn`,
    one side's calls are followed by the other's pass, as in the headings of a system file."""
    if not isinstance(text, str):
        raise InputError(f"An auction is a text such as '1S P 2S', not {text!r}.")
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"The auction is over the limit of {MOST_CHARACTERS:,} characters.")
    layout = layout_of(text := text.replace("\r\n", "\n").replace("\r", "\n"))
    named = seat_named(layout.first)
    if dealer is None:
        dealer = Seat.NORTH if named is None else named
    elif is_seat(layout.first) and named is not None and named != dealer:
        raise InputError(
            f"The auction shows {named.title} calling first, but the dealer is given as "
            f"{dealer.title}. Change one, or leave the dealer out."
        )
    turned = 0 if named is None else dealer - named
    auction, written = _auction(layout, text, dealer, turned, to_our_turn), layout.calls
    if named is not None and not is_seat(layout.first):  # the writer's own side is known
        return replace(auction, unbracketed=Seat((Seat.SOUTH + turned) % 4).side)
    if not any(one.bracketed for one in written):
        return auction
    return replace(auction, unbracketed=(dealer.left if written[0].bracketed else dealer).side)


def _auction(layout: Layout, text: str, dealer: Seat, turned: int, to_our_turn: bool) -> Auction:
    written = layout.calls
    if layout.form == "in turn" and not (to_our_turn and len(written) == 1):
        return _in_turn(written, text, dealer, turned)
    if layout.form == "by caller":
        return _in_turn(written, text, dealer, turned, fills_passes=True)
    sides = {index % 2 for index, one in enumerate(written) if one.bracketed}
    try:
        as_one_side = _by_side(written, text, dealer, turned, to_our_turn)
    except ParseError as one_sides_fault:
        # Some players put dashes between the calls of all four, as in 1S-P-2S.
        if len(sides) > 1 or not _shows_both_sides(written):
            raise
        try:
            return _in_turn(written, text, dealer, turned)
        except ParseError as fault:
            raise max(one_sides_fault, fault, key=lambda error: error.position) from None
    if layout.form == "unclear":
        _check_not_in_turn(written, text, as_one_side, turned)
    return as_one_side


def _check_not_in_turn(
    written: list[Written], text: str, as_one_side: Auction, turned: int
) -> None:
    try:
        in_turn = _in_turn(written, text, as_one_side.dealer, turned)
    except ParseError:
        return
    if in_turn != as_one_side:
        names = [one.call.name if one.call else "AP" for one in written]
        raise InputError(
            "These may be the calls of one side, or of all four players. For one side, write "
            f"'{'-'.join(names)}'. For all four, write '{' '.join(names)}'."
        )


def _shows_both_sides(written: list[Written]) -> bool:
    """Whether a bare call is one that an auction with silent opponents cannot go on from."""
    bare = [one.call for one in written if not one.bracketed]
    if len(bare) < len(written):
        return PASS in bare
    return any(call and not call.level for call in bare)


def _seat_of(one: Written, turned: int) -> Seat | None:
    seat = seat_named(one.caller)
    return None if seat is None or one.call is None else Seat((seat + turned) % 4)


def _then(auction: Auction, one: Written, text: str, turned: int) -> Auction:
    try:
        if _seat_of(one, turned) not in (None, auction.turn):
            raise InputError(f"It is {auction.turn.title}'s turn here.")
        after = auction.closed() if one.call is None else auction.then(one.call)
    except InputError as error:
        raise ParseError(str(error), text, one.position) from None
    place = len(auction.calls)
    if one.is_alerted:
        after = replace(after, alerts=after.alerts | {place})
    if one.explanation:
        after = replace(after, explanations=(*after.explanations, (place, one.explanation)))
    return after


def _in_turn(
    written: list[Written], text: str, dealer: Seat, turned: int, fills_passes: bool = False
) -> Auction:
    auction = Auction(dealer)
    for one in written:
        seat = _seat_of(one, turned) if fills_passes else None
        while seat not in (None, auction.turn) and not auction.is_finished:
            auction = auction.then(PASS)
        auction = _then(auction, one, text, turned)
    return auction


def _by_side(
    written: list[Written], text: str, dealer: Seat, turned: int, to_our_turn: bool
) -> Auction:
    if len(written) > 3 and all(one.call == PASS for one in written[-3:]):
        written = [*written[:-3], Written("call", written[-3].position)]
    auction, last = Auction(dealer), None
    for one in written:
        if last and last.bracketed == one.bracketed and not auction.is_finished:
            auction = auction.then(PASS)
        auction, last = _then(auction, one, text, turned), one
    if last and not last.bracketed and not auction.is_finished:
        passed = auction.then(PASS)
        if to_our_turn or passed.is_finished:
            return passed
    return auction
