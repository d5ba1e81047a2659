"""Cutting a text into words, numbers, shapes, holdings and pieces of the short form."""

import re
from collections.abc import Iterator

from trickwise.cards.names import RANKS
from trickwise.conditions.plain_form.shapes import SHAPE
from trickwise.conditions.plain_form.values import Cards, Token
from trickwise.conditions.plain_form.vocabulary import WORDS
from trickwise.errors import ParseError

_DASHES = "-‐‑‒–—−~"
_TIDY = str.maketrans(_DASHES + "\ufe0e\ufe0f\u200b\ufeff", "-" * len(_DASHES) + " " * 4)

# The short form is known by how it starts. S5+ and Q10x start that way too, and are plain.
SHORT_START = r"[bBuU]*+(?:[A-Za-z][0-9]|[iI](?i:[AKQJT][SHDC]|[SHDC][AKQJT0-9])|:[0-3Mmrbpo]|[@{])"
_SHORT_WORD = rf"""
    (?! (?i:[shdc])[0-9]+[-+] | (?i:[AKQJ]10 | [AKQJT][2-9x]+\s+(?:in|of)\b) )
    (?= {SHORT_START} | [bBuU](?![^\s,;)\].|!]) )
    (?: \{{ (?:"[^"]*"|'[^']*'|[^}}])*+ \}}? | [^\s,;&()\[\]] )++
"""
_RANK = "(?:10|[AKQJTX2-9])"
_PIECE = re.compile(
    rf"""\s*+(?:
      (?P<code> (?<![^\s,;&(\[]) {_SHORT_WORD} (?: [\s|.!]++ {_SHORT_WORD} )*+ (?:\s*!(?!\w))*+ )
    | (?P<holding> (?<=[♠♥♦♣♤♡♢♧❤]) (?i:{_RANK}{{3,}}+|[2-9]x) (?![\w+♠♥♦♣-]) )
    | (?P<shape> {SHAPE} )
    | (?P<number> [0-9]++ (?!st\b) )
    | (?P<word> (?i: [AKQJ]++10{_RANK}*+ | [AKQJT]++[2-9]{_RANK}*+ ) (?![+-])
        | (?i: w/o\b | w/ | and/or | 1st | ![shdc](?![a-z]) ) | [^\W\d_]++
        | [<>=]= | =[<>] | && | \|\| | \.\. | \S )
    )""",
    re.VERBOSE,
)
_HOLDING = re.compile(f"{_RANK}+", re.IGNORECASE | re.ASCII)
# A card may be run together with a suit's letter: SA or as, and in capitals HKQ or KQH.
_LETTERED = re.compile(
    r"(?P<before>(?ai:[shdc]))(?:(?ai:[akqjt])|[AKQJT]+x*)|(?:(?ai:[akqjt])|[AKQJT]+x*)(?ai:[shdc])"
)
_OPENINGS = {  # the first words of every spelling of several
    spelling[: space.start()] for spelling in WORDS for space in re.finditer(" ", spelling)
}


def read_tokens(text: str, start: int) -> list[Token]:
    """The last is of the kind `end`."""
    tidy = text.translate(_TIDY)
    pieces = [piece for piece in _pieces(tidy, start) if not _is_hyphen(tidy, piece)]
    tokens: list[Token] = []
    index = 0
    while index < len(pieces):
        kind, word, begin, end = pieces[index]
        spelling, after = _longest_spelling(pieces, index)
        if kind == "code":
            tokens.append(Token(kind, text[begin:end], begin, end))
        elif kind == "shape":
            tokens.append(Token(kind, word, begin, end))
        elif spelling in WORDS and not _is_ace(tidy, pieces[index]):
            tokens.append(Token(*WORDS[spelling], begin, pieces[after - 1].end))
        elif kind == "number":
            if end - begin > 3:
                raise ParseError("This number is too large for a hand.", text, begin)
            tokens.append(Token(kind, int(text[begin:end]), begin, end))
        else:
            tokens += _other_word(text, begin, end)
        index = after
    return [*tokens, Token("end", None, len(text), len(text))]


def _pieces(text: str, start: int) -> Iterator[Token]:
    while match := _PIECE.match(text, start):
        kind = str(match.lastgroup)
        word, start = match[kind], match.end()
        yield Token(kind, word if word == "M" else word.lower(), match.start(kind), start)


_NUMBER_WORDS = "|".join(word for word, (kind, _) in WORDS.items() if kind == "number")
_HYPHEN = re.compile(
    rf"(?<=\S)-(?!(?:{_NUMBER_WORDS})\b)[a-z]|(?<=[shdcm♠♥♦♣])-[0-9]|(?<=weak)-", re.IGNORECASE
)
_ACE = re.compile(r"(?<=[♠♥♦♣♤♡♢♧❤])a|a[♠♥♦♣♤♡♢♧❤]|a\s+(?:of|in|or\s+k)\b|a\s*(?:$|[,;)])", re.I)


def _is_hyphen(text: str, piece: Token) -> bool:
    """Whether it only ties words, as in five-card, and makes no range."""
    return piece.value == "-" and bool(_HYPHEN.match(text, piece.start))


def _is_ace(text: str, piece: Token) -> bool:
    return piece.value == "a" and bool(_ACE.match(text, piece.start))


def _longest_spelling(pieces: list[Token], index: int) -> tuple[str, int]:
    """The most words from here that the vocabulary has as one, and the index after them."""
    words = str(pieces[index].value)
    longest = words, index + 1
    while words in _OPENINGS and index + 1 < len(pieces):
        index += 1
        words += f" {pieces[index].value}"
        if words in WORDS and not _starts_an_amount(pieces[index : index + 2]):
            longest = words, index + 1
    return longest


def _starts_an_amount(pieces: list[Token]) -> bool:
    """`or more` is not one word in `or more than 5`, nor `or over` in `or over 5`."""
    if len(pieces) < 2:
        return False
    word, following = pieces
    if following.kind == "number":
        return word.value in ("over", "under", "above", "below")
    return f"{word.value} {following.value}" in WORDS and following.value == "than"


def _other_word(text: str, start: int, end: int) -> list[Token]:
    word = text[start:end]
    if _HOLDING.fullmatch(word):
        return [_cards(text, start, end)]
    if lettered := _LETTERED.fullmatch(word):
        at = start if lettered["before"] else end - 1
        suit = Token(*WORDS[text[at].lower()], at, at + 1)
        if lettered["before"]:
            return [suit, _cards(text, start + 1, end)]
        return [_cards(text, start, end - 1), suit]
    if word == "." and not text[end : end + 1].strip():
        return [Token("comma", None, start, end)] if text[end:].strip() else []
    return [Token("unknown", None, start, end)]


def _cards(text: str, start: int, end: int) -> Token:
    letters = text[start:end].upper().replace("10", "T")
    ranks = tuple(RANKS.index(letter) for letter in letters if letter != "X")
    if len(set(ranks)) < len(ranks) or len(letters) > 13:
        return Token("unknown", None, start, end)
    return Token("cards", Cards(ranks, letters.count("X")), start, end)
