"""Reads an auction as players write it.

With spaces alone, every call of all four players is given. With dashes or brackets, the bare calls
are one side's, those in brackets are the other's, and passes between them may be left out.
A call may have a ! after it for an alert, and then an explanation in braces.
"""

import re
from dataclasses import dataclass, replace

from trickwise.cards.auction import DOUBLE, PASS, REDOUBLE, Auction, Call
from trickwise.cards.names import SUIT_NAMES, Seat, Strain
from trickwise.errors import InputError, LimitError, ParseError

MOST_CHARACTERS = 5000  # the longest legal auction has 319 calls

STRAINS = {name: strain for strain in Strain for name in (strain.letters, strain.symbol)}
STRAINS["N"] = Strain.NOTRUMP
_STRAIN_WORDS = STRAINS | dict.fromkeys(("NOTRUMP", "NOTRUMPS"), Strain.NOTRUMP)
for _suit, _name in enumerate(SUIT_NAMES):
    _STRAIN_WORDS |= dict.fromkeys(
        (_name.upper(), _name.upper()[:-1], "♤♡♢♧"[_suit]), Strain(_suit)
    )
_WORDS: dict[str, Call | None] = {
    **dict.fromkeys(("P", "PASS", "NB", "NOBID"), PASS),
    **dict.fromkeys(("X", "DBL", "DBLE", "DOUBLE"), DOUBLE),
    **dict.fromkeys(("XX", "RDBL", "REDBL", "REDOUBLE"), REDOUBLE),
    **dict.fromkeys(("AP", "ALLPASS", "PPP"), None),
}
_DASHES = "-‐‑–—−"
_WORD = re.compile(
    rf"(?i)(?:\d +(?=[^\s\d]))?(?:(?:all|no) +)?[^\s,;:()\[\]{{}}!{re.escape(_DASHES)}]+"
)
_EXPLANATION = re.compile(r"\{[^{}]*\}")
_TOKEN = re.compile(rf"{_WORD.pattern}|{_EXPLANATION.pattern}|[()\[\]{{}}!]")


@dataclass(frozen=True)
class _Written:
    call: Call | None  # None is "all pass"
    position: int
    bracketed: bool
    is_alerted: bool = False
    explanation: str = ""


def parse_auction(text: str, dealer: Seat, *, to_our_turn: bool = False) -> Auction:
    """With `to_our_turn`, one side's calls are followed by the other's pass, as they are in the
    headings of a system file."""
    if not isinstance(text, str):
        raise InputError(f"An auction is a text such as '1S P 2S', not {text!r}.")
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"The auction is over the limit of {MOST_CHARACTERS:,} characters.")
    written = _written(text)
    auction = _auction(written, text, dealer, to_our_turn)
    if not any(one.bracketed for one in written):
        return auction
    return replace(auction, unbracketed=(dealer.left if written[0].bracketed else dealer).side)


def _auction(written: list[_Written], text: str, dealer: Seat, to_our_turn: bool) -> Auction:
    has_dashes = any(dash in _EXPLANATION.sub("", text) for dash in _DASHES)
    is_marked = has_dashes or any(one.bracketed for one in written)
    if not is_marked and not (to_our_turn and len(written) == 1):
        return _in_turn(written, text, dealer)
    try:
        return _by_side(written, text, dealer, to_our_turn)
    except ParseError as as_one_side:
        # Some players put dashes between the calls of all four, as in 1S-P-2S.
        sides = {index % 2 for index, one in enumerate(written) if one.bracketed}
        if len(sides) > 1 or not _shows_both_sides(written):
            raise
        try:
            return _in_turn(written, text, dealer)
        except ParseError as as_all_four:
            raise max(as_one_side, as_all_four, key=lambda error: error.position) from None


def _shows_both_sides(written: list[_Written]) -> bool:
    """Whether a bare call is one that an auction with silent opponents cannot go on from."""
    bare = [one.call for one in written if not one.bracketed]
    if len(bare) < len(written):
        return PASS in bare
    return any(call and not call.level for call in bare)


def _written(text: str) -> list[_Written]:
    written: list[_Written] = []
    opened = None
    for token in _TOKEN.finditer(text.rstrip().removesuffix("?").removesuffix(".")):
        if written and written[-1].call and token[0] == "!":
            written[-1] = replace(written[-1], is_alerted=True)
        elif written and written[-1].call and _EXPLANATION.fullmatch(token[0]):
            written[-1] = replace(written[-1], explanation=" ".join(token[0][1:-1].split()))
        elif token[0] in "([":
            if opened is not None:
                raise ParseError("This bracket is inside another.", text, token.start())
            opened = token.start()
        elif token[0] in ")]":
            if opened is None:
                raise ParseError("This bracket was never opened.", text, token.start())
            opened = None
        else:
            written.append(_Written(_call(token, text), token.start(), opened is not None))
    if opened is not None:
        raise ParseError("This bracket is never closed.", text, opened)
    return written


def _call(token: re.Match[str], text: str) -> Call | None:
    word = token[0].upper().replace(" ", "").replace("\ufe0f", "")
    if word in _WORDS:
        return _WORDS[word]
    if word[:1] in tuple("1234567") and word[1:] in _STRAIN_WORDS:
        return Call.bid(int(word[0]), _STRAIN_WORDS[word[1:]])
    advice = "Write a bid from 1C to 7NT, P, X, XX or AP, with a space or a dash between calls."
    raise ParseError(f"{token[0][:20]!r} is not a call. {advice}", text, token.start())


def _then(auction: Auction, one: _Written, text: str) -> Auction:
    try:
        after = auction.closed() if one.call is None else auction.then(one.call)
    except InputError as error:
        raise ParseError(str(error), text, one.position) from None
    place = len(auction.calls)
    if one.is_alerted:
        after = replace(after, alerts=after.alerts | {place})
    if one.explanation:
        after = replace(after, explanations=(*after.explanations, (place, one.explanation)))
    return after


def _in_turn(written: list[_Written], text: str, dealer: Seat) -> Auction:
    auction = Auction(dealer)
    for one in written:
        auction = _then(auction, one, text)
    return auction


def _by_side(written: list[_Written], text: str, dealer: Seat, to_our_turn: bool) -> Auction:
    if len(written) > 3 and all(one.call == PASS for one in written[-3:]):
        written = [*written[:-3], _Written(None, written[-3].position, False)]
    auction, last = Auction(dealer), None
    for one in written:
        if last and last.bracketed == one.bracketed and not auction.is_finished:
            auction = auction.then(PASS)
        auction, last = _then(auction, one, text), one
    if last and not last.bracketed and not auction.is_finished:
        passed = auction.then(PASS)
        if to_our_turn or passed.is_finished:
            return passed
    return auction
