"""Cutting a text into words, numbers, shapes, holdings and pieces of the short form."""

import re
from functools import cache

from trickwise.cards.names import RANKS
from trickwise.conditions.plain_form.lookalikes import SHORT_START
from trickwise.conditions.plain_form.shapes import SHAPE
from trickwise.conditions.plain_form.values import Cards, Token
from trickwise.conditions.plain_form.vocabulary import SUIT_SIGNS, WORDS
from trickwise.errors import ParseError

_DASHES = "-‐‑‒–—−~"
# Phones put an invisible selector after a suit symbol. Each character keeps its place.
_TIDY = str.maketrans(_DASHES + "\ufe0e\ufe0f\u200b\ufeff", "-" * len(_DASHES) + " " * 4)
_SYMBOL = f"[{''.join(SUIT_SIGNS)}]"
_RANK = "(?:10|[AKQJTX2-9])"
_NUMBER_WORD = "|".join(word for word, (kind, _) in WORDS.items() if kind == "number")

# S5+ and Q10x start as the short form does, but are plain.
_SHORT_WORD = rf"""
    (?= {SHORT_START} | [bBuU](?![^\s,;)\].|!]) )
    (?! (?i: [shdc][0-9]+[-+] | [AKQJ]10 | [AQ][2-9]{{2,}}x*\b | [AKQJT][2-9x]+\s+(?:in|of)\b ) )
    (?: \{{ (?:"[^"]*"|'[^']*'|[^}}])*+ \}}? | [^\s,;&()\[\]] )++
"""
# Each kind of piece, in the order in which they are tried. A `word` is looked up afterwards.
_PIECES = {
    # For speed, what can only be a word goes first.
    "usual": r"[,)] | \((?![0-9xX]) | (?![bu]*i|x)[a-z]{3,}+(?![\w/])",
    "code": rf"(?<![^\s,;&(\[]) {_SHORT_WORD} (?:[\s|.!]++{_SHORT_WORD})*+ (?:\s*!(?!\w))*+",
    # ♠987 is three cards, but 5♠332 is a shape and 5♠4♥ two lengths.
    "spots": rf"(?<={_SYMBOL}) (?<!\b[0-9].) (?i:{_RANK}{{3,}}+|[2-9]x) (?![\w+-]|{_SYMBOL})",
    "shape": SHAPE,
    "half": r"[0-9]{1,2}+ (?:\.5(?![.0-9]) | \s?½ | \s1/2\b) | ½ | (?<![\w.])\.5\b",
    "number": r"[0-9]++(?!st\b)",
    "holding": rf"(?i: [AKQJ]++10{_RANK}*+ | [AKQJT]++[2-9]{_RANK}*+ ) (?![+-])",
    # The ace is also the word `a`, and the ace of spades the word `as`.
    "ace": rf"""(?i: (?<={_SYMBOL})a\b | a(?={_SYMBOL}|\s+(?:of|in|or\s+k)\b|\s*(?:$|[,;)]))
        | as\b(?!\s+(?:long|many|spade|heart|diamond|club|{_SYMBOL}(?!\w))) )""",
    # It ties words, as in five-card, and makes no range.
    "hyphen": rf"""(?i: (?<=\S)-(?!(?:{_NUMBER_WORD})\b)(?=[a-z])
        | (?:(?<=[shdcm]|{_SYMBOL})|(?<=weak))-(?=\w) | (?<=twenty)-(?!twenty) )""",
    "card": r"(?<=[0-9+])c(?=[Mm]\b)",  # 4cM
    "word": r"""(?i: w/o\b | w/ | and/or | 1st | (?<=[0-9+])![shdc]\b ) | [^\W\d_]++
        | [<>=]= | =[<>] | && | \.\. | \S""",
}
# 5-HCP is at most five, though a 5-point hand has five.
_MINUS = re.compile(r"(?<=[0-9])-(?:hcps?|points|pts|losers)\b", re.IGNORECASE)
_HOLDING = re.compile(f"{_RANK}+", re.IGNORECASE | re.ASCII)
# A card may be run together with a suit's letter: SA or kh, and in capitals HKQ or KQH.
_HONOURS = "(?:(?ai:[akqjt])|[AKQJT]+x*)"
_LETTERED = re.compile(f"(?P<before>(?ai:[shdc])){_HONOURS}|{_HONOURS}(?ai:[shdc])")
_FIRST_WORDS = {  # of every spelling that has several
    spelling[: space.start()] for spelling in WORDS for space in re.finditer(" ", spelling)
}


@cache
def _piece() -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PIECES.items())
    return re.compile(rf"\s*+(?:{kinds})", re.VERBOSE)


def read_tokens(text: str, start: int, literal: bool) -> list[Token]:
    """The last is of the kind `end`."""
    pieces = _pieces(text.translate(_TIDY).rstrip(), start, literal)
    tokens: list[Token] = []
    index = 0
    while index < len(pieces):
        kind, word, begin, end = pieces[index]
        if word in _FIRST_WORDS and kind != "ace":
            spelling, index = _longest_spelling(pieces, index)
        else:
            spelling, index = str(word), index + 1
        if kind in ("usual", "word", "number") and spelling in WORDS:
            tokens.append(Token(*WORDS[spelling], begin, pieces[index - 1].end))
        elif kind == "number":
            if end - begin > 3:
                raise ParseError("This number is too large for a hand.", text, begin)
            tokens.append(Token(kind, int(text[begin:end]), begin, end))
        elif kind == "half":
            whole = re.split("[^0-9]", text[begin:end])[0]
            tokens.append(Token("number", float(f"{whole}.5"), begin, end))
        elif kind in ("code", "shape", "card"):
            tokens.append(Token(kind, word if kind == "shape" else None, begin, end))
        else:
            tokens += _other_word(text, begin, end)
    return [*tokens, Token("end", None, len(text), len(text))]


def _pieces(text: str, start: int, literal: bool) -> list[Token]:
    pieces = []
    for match in _piece().finditer(text, start):
        kind = str(match.lastgroup)
        if kind == "hyphen" and not literal and _MINUS.match(text, match.start(kind)):
            pieces.append(Token("word", "-", *match.span(kind)))
        elif kind != "hyphen":
            word = match[kind]
            pieces.append(Token(kind, word if word == "M" else word.lower(), *match.span(kind)))
    return pieces


def _longest_spelling(pieces: list[Token], index: int) -> tuple[str, int]:
    """The most words from here that the vocabulary has as one, and the index after them."""
    words = str(pieces[index].value)
    longest = words, index + 1
    while words in _FIRST_WORDS and index + 1 < len(pieces):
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
    if following.kind == "number" or WORDS.get(str(following.value), ("",))[0] == "number":
        return word.value in ("over", "under", "above", "below")
    return following.value in ("than", "to") and f"{word.value} {following.value}" in WORDS


def _other_word(text: str, start: int, end: int) -> list[Token]:
    word = text[start:end]
    if _HOLDING.fullmatch(word):
        return [_cards(text, start, end)]
    stands_alone = not (text[start - 1 : start] + text[end : end + 1]).strip(" \n,;()&.")
    if stands_alone and (lettered := _LETTERED.fullmatch(word)):
        at = start if lettered["before"] else end - 1
        suit = Token(*WORDS[text[at].lower()], at, at + 1)
        if lettered["before"]:
            return [suit, _cards(text, start + 1, end)]
        return [_cards(text, start, end - 1), suit]
    is_full_stop = word == "." and not text[end : end + 1].strip()
    return [Token("comma" if is_full_stop else "unknown", None, start, end)]


def _cards(text: str, start: int, end: int) -> Token:
    letters = text[start:end].upper().replace("10", "T")
    ranks = tuple(RANKS.index(letter) for letter in letters if letter != "X")
    if len(set(ranks)) < len(ranks) or len(letters) > 13:
        return Token("unknown", None, start, end)
    return Token("cards", Cards(ranks, letters.count("X")), start, end)
