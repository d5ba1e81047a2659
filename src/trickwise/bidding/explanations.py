"""What a player's explanation of a call says, as far as the plain form can read it."""

import re

from trickwise.bidding.phrases import split
from trickwise.bidding.spelling import STARRED
from trickwise.bidding.system import Meaning
from trickwise.cards.auction import Call
from trickwise.cards.names import SUIT_NAMES, Seat
from trickwise.conditions.compiling import compile_condition
from trickwise.conditions.plain_form.parser import read_plain_form
from trickwise.conditions.seat_text import new_scope
from trickwise.errors import InputError, collecting_warnings

_SUITS = {name[0]: name for name in SUIT_NAMES}
# A count of aces, or a call, is too easily taken for points or for a length.
_DOUBTFUL = re.compile(r"(?i)\s*([0-5]\s*(or|/|-)\s*[0-5]|[1-7] ?(nt|[nshdc♠♥♦♣]))\s*")
_ALTERNATIVES = re.compile(r"(?i)\b(or|either|unless|if|may|maybe|could|can)\b|/")


def only_names(text: str, call: Call, rule: Meaning) -> bool:
    """Whether it says no more than that the call is the one that this rule describes."""
    words = set(re.findall(r"\w+", text.lower()))
    is_named = bool(words) and words <= set(re.findall(r"\w+", rule.name.lower()))
    suit = "" if call.strain is None else call.strain.name.lower()
    is_convention = bool(rule.name) and not (suit and suit in " ".join(rule.shows))
    return is_named or (text == STARRED and is_convention)


def explained(text: str, is_alerted: bool) -> Meaning:
    """Parts that cannot be read are left out, unless they may offer other hands."""
    plain = re.sub(r"(?i)!([shdc])", lambda suit: f" {_SUITS[suit[1].lower()]}", text)
    plain = re.sub(r"(?i)\b(\d+)- +(?=hcp|[shdc]\b|spade|heart|diamond|club)", r"0-\1 ", plain)
    parts = split(re.sub(r";| -- |: ", ",", plain))
    shows = tuple(filter(_can_be_read, parts))
    if any(_ALTERNATIVES.search(part) for part in parts if part not in shows):
        shows = ()
    if not shows:  # the experts' use of the call is then the best guess
        return Meaning("natural", text or "alerted")
    return Meaning("explanation", "explained", shows, is_artificial=is_alerted)


def _can_be_read(text: str) -> bool:
    if _DOUBTFUL.fullmatch(text) or "@" in text:
        return False
    try:
        with collecting_warnings() as warnings:
            hand = read_plain_form(text, Seat.SOUTH, new_scope())
            formula = compile_condition(hand.condition)
    except InputError:
        return False
    return not warnings and hand.template is None and formula.seats == {Seat.SOUTH}
