"""A player's hand as typed: its cards, or a range such as `QQ+, AKs:0.5`."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from trickwise.errors import InputError, ParseError
from trickwise.poker.deck import Card, Deck
from trickwise.poker.games import Game
from trickwise.poker.notation import card_text, check_text, parse_cards, parse_ranks, with_symbols

Holding = tuple[Card, ...]

_RANK, _SUIT = "(?:10|[2-9TJQKA])", "[shdc♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?"
_CARDS = re.compile(rf"(?i)[\s,]*(?:{_RANK}\s*{_SUIT}[\s,]*)+")
_ANY = "random|any|xx(?:xx)?|100%"
_NUMBER = r"(?:[0-9]{1,3}(?:\.[0-9]{0,6})?|\.[0-9]{1,6})"
_ITEM = re.compile(
    rf"""(?ix) (?P<hands> (?P<any> {_ANY} ) | (?P<cards> (?:{_RANK}{_SUIT}){{2}} )
    | (?P<a>{_RANK}) (?P<b>{_RANK}|x) (?P<kind>[so]?)
      (?: (?P<up>\+) | \s*[-–]\s* (?P<c>{_RANK}) (?P<d>{_RANK}) (?P<last_kind>[so]?) )? )
    (?: \s* (?P<weight> [:@] \s* {_NUMBER} %? ) )? (?![^\s,;)\[])"""
)
# A weight for several hands: 0.5(AK, QQ), 50%(AK, QQ) or [50]AK, QQ[/50].
_OPENING = re.compile(rf"({_NUMBER}%?)\s*\(|\[({_NUMBER})\]")
_CLOSING = re.compile(rf"\)|\[/{_NUMBER}\]")
_BETWEEN = re.compile(r"[\s,;]*")
_FORMS = "Write cards such as AhKh, or a range such as AKs, QQ+, A2s-A5s, Ax, AKs:0.5 or random."


@dataclass(frozen=True)
class Player:
    """`weights` are the holdings' chances, as the smallest whole numbers in that proportion."""

    text: str  # as it is shown
    holdings: tuple[Holding, ...]
    weights: tuple[int, ...]
    is_range: bool
    notes: tuple[str, ...] = ()  # on how it was read

    @property
    def is_even(self) -> bool:
        return max(self.weights) == 1


class _Item(NamedTuple):
    written: re.Match[str]
    holdings: frozenset[Holding]
    weight: Fraction


def parse_player(text: str, game: Game, field: str, taken: list[Card]) -> Player:
    """A range loses the holdings that have any of the cards `taken`."""
    check_text(text, field)
    deck = game.deck
    if is_exact(text):
        cards = parse_cards(text, deck, field, taken)
        if len(cards) == game.hole_cards:
            shown = with_symbols([card_text(one, deck) for one in cards])
            return Player(shown, (tuple(cards),), (1,), False)
        advice = " For four, the game is omaha." if len(cards) == 4 else ""
        message = f"{game.title} needs {game.hole_cards} hole cards, and {text.strip()[:40]!r} has"
        raise InputError(f"{message} {len(cards)}.{advice}", field)
    if game.is_omaha and re.fullmatch(_ANY, text.strip(), re.IGNORECASE):
        every = tuple(combinations([one for one in deck.cards() if one not in taken], 4))
        return Player(text.strip(), every, (1,) * len(every), True)
    if game.is_omaha:
        message = f"Omaha takes four cards, such as AhKhQsJs, or random, and not {text[:40]!r}."
        raise InputError(message, field)
    if text.rstrip().endswith(","):
        reason = "This list is unfinished. In a terminal, leave out the spaces, as in QQ+,AK."
        raise ParseError(reason, text, text.rindex(","), field)
    items = list(_items(text, deck, field))
    shares = _shares(items, field)
    notes = tuple(note for item in items for note in _check_connectors(item, shares, deck, field))
    live = sorted(one for one, share in shares.items() if share and set(one).isdisjoint(taken))
    if not live:
        raise InputError(f"The known cards leave nothing in the range {text[:40]!r}.", field)
    scale = math.lcm(*(shares[one].denominator for one in live))
    weights = [int(shares[one] * scale) for one in live]
    unit = math.gcd(*weights)
    return Player(
        " ".join(text.split()), tuple(live), tuple(w // unit for w in weights), True, notes
    )


def is_exact(text: str) -> bool:
    """Whether it only names cards. Pairs of them with commas between are a range."""
    if not isinstance(text, str) or not _CARDS.fullmatch(text):
        return False
    items = text.strip(", ").split(",")
    return len(items) == 1 or not all(_ITEM.fullmatch(item.strip()) for item in items)


def _items(text: str, deck: Deck, field: str) -> Iterator[_Item]:
    def after_separators(position: int) -> int:
        between = _BETWEEN.match(text, position)
        assert between
        return between.end()

    if (position := after_separators(0)) == len(text):
        raise InputError(f"A hand is empty. {_FORMS}", field)
    opened: re.Match[str] | None = None
    while position < len(text):
        if not opened and (token := _OPENING.match(text, position)):
            opened = token
        elif opened and (token := _CLOSING.match(text, position)):
            opened = None
        elif token := _ITEM.match(text, position):
            weight = _weight(token["weight"] or ":1", token, field)
            if opened:
                weight *= _weight(f":{opened[1]}" if opened[1] else f"@{opened[2]}%", opened, field)
            held = frozenset(
                tuple(sorted(one, reverse=True)) for one in _holdings(token, deck, field)
            )
            yield _Item(token, held, weight)
        else:
            raise ParseError(f"This is not understood. {_FORMS}", text, position, field)
        position = after_separators(token.end())
    if opened:
        raise ParseError("This bracket is never closed.", text, opened.start(), field)


def _weight(written: str, place: re.Match[str], field: str) -> Fraction:
    """After a colon it is a share of 1, if it can be. After an @ it is a percentage."""
    number = Fraction(digits := written[1:].strip(" \t\n%").rstrip("."))
    if written[0] == "@" and 0 < number < 1 and not written.endswith("%"):
        hands = place["hands"]
        reason = (
            f"This may be a share or a percentage. Write {hands}:{digits} or {hands}@{digits}%."
        )
        raise ParseError(reason, place.string, place.start(), field)
    is_percentage = written[0] == "@" or written.endswith("%") or number > 2
    if number > (100 if is_percentage else 1):
        reason = "A weight is a share from 0 to 1, as in AKs:0.5, or a percentage, as in AKs@50."
        raise ParseError(reason, place.string, place.start(), field)
    return number / 100 if is_percentage else number


def _shares(items: list[_Item], field: str) -> dict[Holding, Fraction]:
    """A hand that is in two items has the weight of the one that lies inside the other."""
    source: dict[Holding, _Item] = {}
    for item in sorted(items, key=lambda one: len(one.holdings)):
        for holding in item.holdings:
            inner = source.setdefault(holding, item)
            if inner.weight != item.weight and not inner.holdings < item.holdings:
                both = f"{inner.written[0]} and {item.written[0]}"
                reason = f"{both} give the same hands two weights. Name each hand once."
                raise ParseError(reason, item.written.string, item.written.start(), field)
    return {holding: item.weight for holding, item in source.items()}


def _holdings(item: re.Match[str], deck: Deck, field: str) -> Iterator[Holding]:
    if item["any"]:
        yield from combinations(deck.cards(), 2)
    elif item["cards"]:
        yield tuple(parse_cards(item["cards"], deck, field))
    else:
        for high, low in _rank_pairs(item, deck, field):
            yield from _suited(high, low, item["kind"].lower(), deck)


def _ranks(item: re.Match[str], deck: Deck, field: str, *groups: str) -> list[int]:
    return sorted((parse_ranks(item[one], deck, field)[0] for one in groups), reverse=True)


def _check_connectors(
    item: _Item, shares: dict[Holding, Fraction], deck: Deck, field: str
) -> Iterator[str]:
    """In some programs 76s+ raises both cards, and in others it is only 76s."""
    written, ace = item.written, len(deck.ranks) - 1
    if not written["up"]:
        return
    (high, low), kind = _ranks(written, deck, field, "a", "b"), written["kind"].lower()
    if low != high - 1 or high == ace:
        return
    alone = f"{deck.ranks[high]}{deck.ranks[low]}{kind}"
    higher = (one for top in range(high + 1, ace + 1) for one in _suited(top, top - 1, kind, deck))
    if high == ace - 1:
        yield f"{written['hands']} is read as {alone} and AK{kind}."
    elif not all(one in shares for one in higher):
        weight = written["weight"] or ""
        reason = (
            f"Programs disagree about {written['hands']}. Write {alone}{weight} for that hand "
            f"alone, or {alone}-AK{kind}{weight} for both cards to rise."
        )
        raise ParseError(reason, written.string, written.start(), field)


def _rank_pairs(item: re.Match[str], deck: Deck, field: str) -> list[tuple[int, int]]:
    def fault(reason: str) -> ParseError:
        return ParseError(reason, item.string, item.start(), field)

    ace = len(deck.ranks) - 1
    if item["b"] in "xX":
        (high,) = _ranks(item, deck, field, "a")
        if item["up"] or item["c"] or not high:
            raise fault("x is any lower card. Name each high card, as in Axs, Kxs.")
        return [(high, kicker) for kicker in range(high)]
    high, low = _ranks(item, deck, field, "a", "b")
    if high == low and item["kind"]:
        raise fault("A pair is neither suited nor offsuit. Write it as QQ.")
    if item["up"] and high == low:
        return [(rank, rank) for rank in range(low, ace + 1)]
    if item["up"]:
        is_king_queen = (high, low) == (ace - 1, ace - 2)
        return [(high, kicker) for kicker in range(low, high)] + [(ace, high)] * is_king_queen
    if not item["c"]:
        return [(high, low)]
    last = tuple(_ranks(item, deck, field, "c", "d"))
    (high, low), (last_high, last_low) = sorted([(high, low), last])
    if item["kind"].lower() == item["last_kind"].lower():
        if high - low == last_high - last_low:
            return [(rank, rank - high + low) for rank in range(high, last_high + 1)]
        if high == last_high > last_low:
            return [(high, kicker) for kicker in range(low, last_low + 1)]
    raise fault("The two ends must be alike, as in 22-66, A2s-A5s or 65s-T9s.")


def _suited(high: int, low: int, kind: str, deck: Deck) -> Iterator[Holding]:
    for one, other in product(range(deck.suits), repeat=2):
        if (high, one) != (low, other) and kind != ("o" if one == other else "s"):
            yield Card(high, one), Card(low, other)
