"""What to say about a word that fits no phrase."""

import difflib
import re

from trickwise.conditions.plain_form.phrases import KINDS
from trickwise.conditions.plain_form.values import Token
from trickwise.conditions.plain_form.vocabulary import WORDS
from trickwise.conditions.scope import Scope
from trickwise.errors import ParseError, suggestion

_EXAMPLES = "A hand is like 15-17 balanced, or 11-15, 5+ spades, or AKxxx Qxx Jx xxx."
_STRENGTH = "Give the points, as in 5-10, or name an opening, as in weak two or strong notrump."
_OUT_OF_PLACE = {
    "end": "A phrase is missing at the end.",
    "comma": "A phrase is missing here.",
    "and": "A phrase is missing before this word.",
    "or": "'or' joins phrases between two commas. Drop the comma, or write (…) or (…).",
    ")": "A phrase is missing before this bracket.",
    "-": "A dash goes between two numbers, as in 15-17. For a limit, write at most 7.",
    "/": "'/' may mean 'and' or 'or'. Write the word.",
    "+": "'+' goes straight after a number, as in 5+ spades.",
    "card": "Give a number and a suit, as in 5+ spades or 6-card suit.",
    "cards": "Name the suit, as in ♠AK. A whole hand comes first, and has four holdings, with - "
    "for a void: KQ10874 - AJ3 9652.",
    "three-lengths": "A shape has four lengths, as in 5332.",
    "weak": _STRENGTH,
    "strong": _STRENGTH,
}


def not_understood(text: str, token: Token, scope: Scope) -> ParseError:
    return ParseError(_reason(text, token, scope), text, token.start)


def _reason(text: str, token: Token, scope: Scope) -> str:
    word = text[token.start : token.end][:40]
    if token.kind == "unclear":
        return f"{word!r} {token.value}"
    if token.kind in _OUT_OF_PLACE:
        return _OUT_OF_PLACE[token.kind]
    if word == "." and re.search(r"(?<![.\w])[0-9]+\.[0-9]+ ", text[: token.end + 4]):
        return "Counts are whole numbers, or for tricks halves, as in 2.5 quick tricks."
    if word in (".", "#"):
        return "A template comes first, and has four suits, as in KJx.#.#.# 5+H."
    if token.kind == "unknown":
        spellings = [one for one, (kind, _) in WORDS.items() if len(one) > 2 and kind != "unclear"]
        hint = suggestion(word, [*spellings, *(f"@{name}" for name in list(scope.types)[:999])])
        return f"{word!r} is not understood.{hint} {_EXAMPLES}"
    return f"{word!r} is not a phrase by itself. {_nearest_phrase(word, token.kind)}"


def _nearest_phrase(word: str, kind_of_word: str) -> str:
    examples = [
        example
        for kind in KINDS
        if kind_of_word in re.split(r"[ |?]", " ".join(kind.patterns))
        for example in kind.examples
    ]
    with_word = [example for example in examples if word.lower() in example.lower().split()]
    nearest = difflib.get_close_matches(word, with_word or examples, n=1, cutoff=0)
    return f"Did you mean something like '{nearest[0]}'?" if nearest else _EXAMPLES
