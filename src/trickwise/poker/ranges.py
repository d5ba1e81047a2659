"""A player's hand as typed: its cards, or a range such as `QQ+, AKs`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from trickwise.errors import InputError, ParseError
from trickwise.poker.deck import Card, Deck
from trickwise.poker.games import Game
from trickwise.poker.notation import card_text, check_text, parse_cards, parse_ranks, with_symbols

Holding = tuple[Card, ...]

_RANK, _SUIT = "(?:10|[2-9TJQKA])", "[shdc♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?"
_CARDS = re.compile(rf"(?i)[\s,]*(?:{_RANK}\s*{_SUIT}[\s,]*)+")
_ITEM = re.compile(
    rf"""(?ix) (?: (?P<any> random | any ) | (?P<cards> (?:{_RANK}{_SUIT}){{2}} )
    | (?P<a>{_RANK}) (?P<b>{_RANK}) (?P<kind>[so]?)
      (?: (?P<up>\+) | \s*[-–]\s* (?P<c>{_RANK}) (?P<d>{_RANK}) (?P<last_kind>[so]?) )? )
    (?![^\s,;])"""
)
_BETWEEN = re.compile(r"[\s,;]*")
_FORMS = "Write cards such as AhKh, or a range such as AKs, QQ+, A2s-A5s or random."


@dataclass(frozen=True)
class Player:
    text: str  # as it is shown
    holdings: tuple[Holding, ...]  # all equally likely
    is_range: bool


def parse_player(text: str, game: Game, field: str, taken: list[Card]) -> Player:
    """A range loses the holdings that have any of the cards `taken`."""
    check_text(text, field)
    deck = game.deck
    if is_exact(text):
        cards = parse_cards(text, deck, field, taken)
        if len(cards) == game.hole_cards:
            return Player(
                with_symbols([card_text(one, deck) for one in cards]), (tuple(cards),), False
            )
        advice = " For four, the game is omaha." if len(cards) == 4 else ""
        message = f"{game.title} needs {game.hole_cards} hole cards, and {text.strip()[:40]!r} has"
        raise InputError(f"{message} {len(cards)}.{advice}", field)
    if game.is_omaha:
        raise InputError(f"Omaha takes four cards, such as AhKhQsJs, and not {text[:40]!r}.", field)
    if text.rstrip().endswith(","):
        reason = "This list is unfinished. In a terminal, leave out the spaces, as in QQ+,AK."
        raise ParseError(reason, text, text.rindex(","), field)
    every = {tuple(sorted(one, reverse=True)) for one in _holdings(text, deck, field)}
    live = sorted(one for one in every if set(one).isdisjoint(taken))
    if not live:
        raise InputError(f"The known cards leave nothing in the range {text[:40]!r}.", field)
    return Player(" ".join(text.split()), tuple(live), True)


def is_exact(text: str) -> bool:
    """Whether it only names cards. Pairs of them with commas between are a range."""
    if not isinstance(text, str) or not _CARDS.fullmatch(text):
        return False
    items = text.strip(", ").split(",")
    return len(items) == 1 or not all(_ITEM.fullmatch(item.strip()) for item in items)


def _holdings(text: str, deck: Deck, field: str) -> Iterator[Holding]:
    def after_separators(position: int) -> int:
        between = _BETWEEN.match(text, position)
        assert between
        return between.end()

    if (position := after_separators(0)) == len(text):
        raise InputError(f"A hand is empty. {_FORMS}", field)
    while position < len(text):
        if not (item := _ITEM.match(text, position)):
            raise ParseError(f"This is not understood. {_FORMS}", text, position, field)
        if item["any"]:
            yield from combinations(deck.cards(), 2)
        elif item["cards"]:
            yield tuple(parse_cards(item["cards"], deck, field))
        else:
            for high, low in _rank_pairs(item, deck, field):
                yield from _suited(high, low, item["kind"].lower(), deck)
        position = after_separators(item.end())


def _rank_pairs(item: re.Match[str], deck: Deck, field: str) -> list[tuple[int, int]]:
    def ranks(*groups: str) -> list[int]:
        return sorted((parse_ranks(item[one], deck, field)[0] for one in groups), reverse=True)

    def fault(reason: str) -> ParseError:
        return ParseError(reason, item.string, item.start(), field)

    (high, low), ace = ranks("a", "b"), len(deck.ranks) - 1
    if high == low and item["kind"]:
        raise fault("A pair is neither suited nor offsuit. Write it as QQ.")
    if item["up"] and high == low:
        return [(rank, rank) for rank in range(low, ace + 1)]
    if item["up"]:
        if low == high - 1 and high < ace:
            raise fault("+ raises the lower card, and this one can go no higher. Write 76s-T9s.")
        return [(high, kicker) for kicker in range(low, high)]
    if not item["c"]:
        return [(high, low)]
    (high, low), (last_high, last_low) = sorted([(high, low), tuple(ranks("c", "d"))])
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
