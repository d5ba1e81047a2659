"""Gathering several tokens into one: `at least 5` into an amount, `ace or king` into a list.

A fold gives the tokens that take the place of those it matched, or None to leave them alone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from trickwise.conditions.plain_form.patterns import Patterns
from trickwise.conditions.plain_form.values import (
    LONG_SUIT,
    Amount,
    Cards,
    Pair,
    Suits,
    Token,
    between,
)
from trickwise.errors import ParseError

T = TypeVar("T")

JOINS = ("comma", "and", "with", "or", "no", "not", "(", ")", "end")
_NOUN = "points|card|suit|counted|halves|rank|control|stopper|honours|keycards"
_PAIRS = (44, 54, 55, 64, 65, 66)  # which players write with no dash


@dataclass
class _Match:
    text: str
    before: Token
    tokens: list[Token]
    after: Token

    def values(self, kind: type[T]) -> list[T]:
        return [token.value for token in self.tokens if isinstance(token.value, kind)]

    @property
    def numbers(self) -> list[Any]:
        """Whole, or ending in a half. The parser refuses a half of anything that has none."""
        return [token.value for token in self.tokens if token.kind == "number"]

    def has(self, kind: str) -> bool:
        return any(token.kind == kind for token in self.tokens)

    def written(self, index: int) -> str:
        return self.text[self.tokens[index].start : self.tokens[index].end]

    def becomes(self, kind: str, value: object) -> list[Token]:
        return [Token(kind, value, self.tokens[0].start, self.tokens[-1].end)]

    def error(self, reason: str) -> ParseError:
        return ParseError(reason, self.text, self.tokens[0].start)


_Fold = Callable[[_Match], list[Token] | None]


def _bounded(match: _Match, sign: str) -> Amount:
    (number,) = match.numbers
    if sign == "<" and not number:
        raise match.error("Nothing in a hand is under 0.")
    least = {">=": number, "==": number, ">": number + 1}.get(sign, 0)
    most = {"<=": number, "==": number, "<": number - 1}.get(sign)
    return Amount(((least, most),), strict=sign in ("<", ">"))


def _number(match: _Match) -> list[Token]:
    (number,) = match.numbers
    if number in _PAIRS:
        return match.becomes("pair", Pair(*divmod(number, 10)))
    if number >= 100:
        return match.becomes("three-lengths", tuple(map(int, str(number))))
    return match.becomes("amount", Amount(((number, number),), bare=True))


def _sign_first(match: _Match) -> list[Token]:
    return match.becomes("amount", _bounded(match, match.values(str)[0]))


def _sign_last(match: _Match) -> list[Token] | None:
    """5+, 5 or more, 12 points or more, 3 hearts at most."""
    number, *nouns, last = match.tokens
    if last.kind == "sign" and (last.value in ("<", ">") or match.after.kind not in JOINS):
        return None
    if match.written(-1).lower() == "min" and not nouns and match.numbers[0] < LONG_SUIT:
        raise match.error("'min' may be a minor or a minimum. Write 4m, or 4+ and what it counts.")
    if last.kind == "+" and nouns and match.after.kind not in JOINS:
        if match.text[last.start - 1].isspace():
            return None
        if match.after.start == last.end:
            raise match.error("This + may be 'or more' or 'and'. Write 5+S, 4H or 5S, 4H.")
    sign = str(last.value or ">=")
    if last.kind == "or-better" and {"losers", "nltc"} & {match.after.value, *match.values(str)}:
        sign = "<="
    amount = Token("amount", _bounded(match, sign), number.start, number.end if nouns else last.end)
    return [amount, *(noun._replace(end=last.end) for noun in nouns)]


def _at_most(match: _Match) -> list[Token] | None:
    """8- HCP, on the pattern of 8+ HCP."""
    number, dash, *_ = match.tokens
    if number.end != dash.start:
        return None
    return [Token("amount", _bounded(match, "<="), number.start, dash.end), *match.tokens[2:]]


def _range(match: _Match) -> list[Token]:
    least, most = match.numbers
    if least > most:
        raise match.error(f"A range goes upwards, as in {most}-{least}.")
    return match.becomes("amount", between(least, most))


def _pair(match: _Match, exact: bool = False, in_order: bool = False) -> list[Token]:
    first, second = match.numbers
    if first + second > 13:
        raise match.error(f"No hand has suits of {first} and {second}. A range is like 15-17.")
    return match.becomes("pair", Pair(first, second, exact, in_order))


def _range_or_pair(match: _Match) -> list[Token] | None:
    first, second = match.numbers
    is_range = first < second or (first >= LONG_SUIT and first + second > 13)
    if match.has("-") and len(match.tokens) == 3 and is_range:
        return _range(match)
    return _pair(match) if first >= second and "<=" not in match.values(str) else None


def _pair_after_sign(match: _Match) -> list[Token] | None:
    (first, second), (sign,) = match.numbers, match.values(str)
    return _pair(match, exact=sign == "==") if first >= second and sign in (">=", "==") else None


def _pair_in_order(match: _Match) -> list[Token] | None:
    return _pair(match, exact=True, in_order=True) if match.values(str) == ["=="] else None


def _close_pair(match: _Match) -> list[Token] | None:
    """5+4+, but not the points and the length of `8+ 4+ spades`."""
    touching = match.tokens[1].end == match.tokens[2].start
    return _pair(match) if touching and match.numbers[0] < LONG_SUIT else None


def _either_amount(match: _Match) -> list[Token] | None:
    """3 or 4 hearts, singleton or void."""
    first, second = match.values(Amount)
    kind = match.tokens[0].kind
    rising = first.most is not None and first.most < second.least
    if kind == "amount" and not (
        rising and second.bare and (first.bare or "or" in match.written(0).lower())
    ):
        if rising and match.after.kind in ("suit", "card", "counted", "halves"):
            raise match.error(
                "This may be points or cards. Say which, as in 0-1 hearts or 4+ hearts, or "
                "0-5 points or 6+ hearts."
            )
        return None
    spans = sorted({*first.spans, *second.spans})
    (least, most), (next_least, last) = spans[0], spans[-1]
    if len(spans) == 2 and most == next_least - 1:
        spans = [(least, last)]
    return match.becomes(kind, Amount(tuple(spans)))


def _suit_list(match: _Match) -> list[Token] | None:
    """4+ spades or hearts, but not 4+ spades or hearts stopped."""
    listed = match.values(Suits)
    taken: Literal["either", "listed"] = "either" if match.has("or") else "listed"
    if match.after.kind not in JOINS and (match.before.kind not in JOINS or match.has("comma")):
        return None
    if any(len(one.members) > 1 and one.taken != taken for one in listed):
        return None
    members = tuple(dict.fromkeys(suit for one in listed for suit in one.members))
    return match.becomes("suit", Suits(members, taken))


def _suits_of_pair(match: _Match) -> list[Token] | None:
    """5-4 in ♠ and ♥, but not 5-4 majors and club void."""
    first, second = (token for token in match.tokens if token.kind == "suit")
    if any(suits.taken != "either" for suits in match.values(Suits)):
        return None
    return [match.tokens[0], first._replace(kind="first-suit"), second]


def _further_opening(match: _Match) -> list[Token] | None:
    """The 1H of `opens 1S or 1H` is an opening too."""
    *first, level, strain = match.tokens
    if match.values(Amount)[1].number not in (1, 2, 3, 4) or level.end != strain.start:
        return None
    return [*first, first[0]._replace(start=level.start, end=level.start), level, strain]


def _card_list(match: _Match) -> list[Token] | None:
    """Ace and king of spades, but not one ace and the king of spades."""
    first, second = match.values(Cards)
    either = match.has("or")
    if match.before.kind in ("amount", "a") and not either:
        return None
    if first.small or second.small or (either and len(second.ranks) > 1):
        return None
    if len(first.ranks) > 1 and first.either != either:
        raise match.error("Name each card with its suit, as in ♠A or ♠K or ♠Q.")
    ranks = tuple(dict.fromkeys(first.ranks + second.ranks))
    return match.becomes(match.tokens[0].kind, Cards(ranks, either=either))


def _shape_list(match: _Match) -> list[Token] | None:
    """No hand has two shapes, so the comma of 4333, 4432 or 5332 is an `or`."""
    if any("x" in shape for shape in match.values(str)):
        return None
    return [token._replace(kind="or") if token.kind == "comma" else token for token in match.tokens]


_AMOUNTS: Patterns[_Fold] = Patterns.of(
    {
        "number": _number,
        "sign number": _sign_first,
        f"number {_NOUN}? +|or-more|or-better|sign": _sign_last,
        "number card suit suit-word? or-more|or-better": _sign_last,
        "number - points|counted|halves": _at_most,
        "between? number to number": _range,
        "between number and|- number": _range,
        "number +? -|/ number +|or-better|or-more?": _range_or_pair,
        "sign number -|/ number": _pair_after_sign,
        "number sign number": _pair_in_order,
        "number + number +": _close_pair,
    }.items()
)
_LISTS: Patterns[_Fold] = Patterns.of(
    {
        "amount or amount": _either_amount,
        "short or|/ a? short": _either_amount,
        "pair in? suit and|/|+? suit": _suits_of_pair,
        "opens|weak amount suit|notrump or amount suit|notrump": _further_opening,
        "suit and|or suit": _suit_list,
        "suit comma suit and|or suit": _suit_list,
        "rank and|or|comma? the? rank": _card_list,
        "cards and|or cards": _card_list,
        **{"shape comma " * count + "shape or": _shape_list for count in range(1, 8)},
    }.items()
)


def folded(text: str, tokens: list[Token]) -> list[Token]:
    return _fold(text, _fold(text, tokens, _AMOUNTS), _LISTS)


def _fold(text: str, tokens: list[Token], folds: Patterns[_Fold]) -> list[Token]:
    """What a fold gives is looked at again, so that a list can grow."""
    done = [Token("(", None, 0, 0)]
    index = 0
    while index < len(tokens):
        may_fold = tokens[index].kind in folds.branches
        for fold, end in folds.matches(tokens, index) if may_fold else ():
            if result := fold(_Match(text, done[-1], tokens[index:end], tokens[end])):
                tokens[index:end] = result
                break
        else:
            done.append(tokens[index])
            index += 1
    return done[1:]
