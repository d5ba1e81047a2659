"""Cards, ranks, suits and options as players type them. Nothing is skipped but separators."""

import re
from collections.abc import Collection, Iterator

from trickwise.cards.names import RANKS, SUIT_LETTERS, SUIT_SYMBOLS
from trickwise.errors import InputError, LimitError, ParseError, check_count, suggestion
from trickwise.poker.deck import MOST_SUITS, Card, Deck

STREETS = {3: "flop", 4: "turn", 5: "river"}  # by the cards on the board
_LONGEST_TEXT = 10_000
_SUITS = {
    sign: suit
    for signs in (SUIT_LETTERS, SUIT_LETTERS.lower(), SUIT_SYMBOLS, "♤♡♢♧")
    for suit, sign in enumerate(signs)
}
_RANKS = {sign: rank for rank in RANKS for sign in (rank, rank.lower())} | {"10": "T"}
# Phones put an invisible variation selector after a suit symbol.
_SIGN = re.compile(r"10|[^\s,\ufe0e\ufe0f]")


def parse_deck(ranks: str | None, suits: int) -> Deck:
    check_count(suits, "suits", 1, MOST_SUITS)
    if ranks is None:
        return Deck(RANKS, int(suits))
    chosen = sorted(parse_ranks(ranks, Deck(), "ranks"))
    if not chosen:
        raise InputError("A deck needs at least one rank. Short deck is 6789TJQKA.", "ranks")
    return Deck("".join(RANKS[rank] for rank in chosen), int(suits))


def parse_ranks(text: str, deck: Deck, field: str) -> list[int]:
    ranks: list[int] = []
    for sign in _signs(text, field):
        rank = _rank(sign, deck, field)
        if rank in ranks:
            raise _fault(f"The rank {deck.ranks[rank]} is repeated. Give it once.", sign, field)
        ranks.append(rank)
    return ranks


def parse_suits(text: str, deck: Deck, field: str) -> list[int]:
    """The suits of some cards whose ranks do not matter, such as `hhs`."""
    suits: list[int] = []
    for sign in _signs(text, field):
        suits.append(_suit(sign, deck, field))
        if suits.count(suits[-1]) > len(deck.ranks):
            raise _fault(f"A suit of this deck has only {len(deck.ranks)} cards.", sign, field)
    return suits


def parse_cards(text: str, deck: Deck, field: str, taken: Collection[Card] = ()) -> list[Card]:
    cards: list[Card] = []
    signs = _signs(text, field)
    for sign in signs:
        rank, suit_sign = _rank(sign, deck, field), next(signs, None)
        if suit_sign is None:
            raise _fault("This card has no suit. Write cards like Ah, Td or 10♥.", sign, field)
        card = Card(rank, _suit(suit_sign, deck, field))
        if card in cards or card in taken:
            reason = f"The card {card_text(card, deck)} is repeated. The deck has only one."
            raise _fault(reason, sign, field)
        cards.append(card)
    return cards


def parse_board(text: str, deck: Deck, taken: Collection[Card] = ()) -> list[Card]:
    board = parse_cards(text, deck, "board", taken)
    if board and len(board) not in STREETS:
        raise InputError(f"A board has 3, 4 or 5 cards, as in Qh7h2c, not {len(board)}.", "board")
    return board


def names_cards(text: str, field: str) -> bool:
    """Whether a text has both ranks and suits in it, and not just one or the other."""
    signs = {sign[0] for sign in _signs(text, field)}
    return not (signs.isdisjoint(_RANKS) or signs.isdisjoint(_SUITS))


def parse_choice(word: str, choices: Collection[str], field: str) -> str:
    choice = str(word).strip().lower()
    if choice not in choices:
        *most, last = choices
        raise InputError(
            f"'{field}' must be {', '.join(most)} or {last}, not {str(word)[:40]!r}."
            + suggestion(choice, choices),
            field,
        )
    return choice


def check_hand_size(n: int, least: int, available: int, noun: str, field: str = "n") -> None:
    try:
        check_count(n, field, least, available)
    except LimitError:
        message = f"It is impossible to take {n:,} {noun} from {available:,}."
        raise InputError(message, field) from None


def card_text(card: Card, deck: Deck) -> str:
    return deck.ranks[card.rank] + SUIT_LETTERS[card.suit].lower()


def with_symbols(cards: Collection[str]) -> str:
    return " ".join(rank + SUIT_SYMBOLS[_SUITS[suit]] for rank, suit in map(tuple, cards))


def known_cards(deck: Deck, **places: Collection[Card]) -> list[str]:
    """A line for each place that has any."""
    return [
        f"{name}: {with_symbols([card_text(card, deck) for card in cards])}"
        for name, cards in places.items()
        if cards
    ]


def check_text(text: str, field: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"'{field}' must be text, not {text!r}.", field)
    if len(text) > _LONGEST_TEXT:
        raise LimitError(f"'{field}' is over the limit of {_LONGEST_TEXT:,} characters.", field)


def _signs(text: str, field: str) -> Iterator[re.Match[str]]:
    check_text(text, field)
    return _SIGN.finditer(text)


def _rank(sign: re.Match[str], deck: Deck, field: str) -> int:
    if sign[0] not in _RANKS:
        reason = f"{sign[0]!r} is not a rank. Write 2 to 9, T or 10, J, Q, K or A."
        raise _fault(reason, sign, field)
    if _RANKS[sign[0]] not in deck.ranks:
        raise _fault(f"This deck has no {sign[0]}. Its ranks are {deck.ranks}.", sign, field)
    return deck.ranks.index(_RANKS[sign[0]])


def _suit(sign: re.Match[str], deck: Deck, field: str) -> int:
    if sign[0] not in _SUITS:
        raise _fault(f"{sign[0]!r} is not a suit. Write s, h, d or c, or its symbol.", sign, field)
    if _SUITS[sign[0]] >= deck.suits:
        suits = ", ".join(SUIT_LETTERS[: deck.suits].lower())
        raise _fault(f"This deck has no suit {sign[0]}. It has only {suits}.", sign, field)
    return _SUITS[sign[0]]


def _fault(reason: str, sign: re.Match[str], field: str) -> ParseError:
    return ParseError(reason, sign.string, sign.start(), field)
