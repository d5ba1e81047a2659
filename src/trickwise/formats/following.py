"""Follows a recorded play in which some cards are not named, or are not in the order of play."""

from collections.abc import Sequence

from trickwise.cards.deals import Hand
from trickwise.cards.names import SUIT_LETTERS, Seat
from trickwise.cards.play import CARD_NAMES, Card, cards_in, trick_winner
from trickwise.formats.table_records import TableRecord

CARDS = {name: card for card, name in enumerate(CARD_NAMES)}
CARDS |= {f"{suit}10": CARDS[f"{suit}T"] for suit in SUIT_LETTERS}
DISCARD = "."


def take_in_order(
    record: TableRecord, words: Sequence[str], hands: list[Hand]
) -> list[Card | None]:
    """Each word is a card, or a suit with - for its lowest or + for its highest, or `DISCARD`.
    Gives the card that each stands for, if that is known."""
    cards = list(map(CARDS.get, words))
    contract = record.contract
    if None not in cards or contract is None or contract.is_passed_out:
        named = cards.index(None) if None in cards else len(cards)
        record.play = [CARDS[word] for word in words[:named]]
        if named < len(words):
            record.break_play(words[named])
        return cards
    left, leader = [cards_in(hand) for hand in hands], contract.leader
    columns: list[Card | None] = [None] * (len(words) + 3)
    for place, word in enumerate(words):
        seat, trick = (leader + place) % 4, cards[place - place % 4 : place]
        if cards[place] is None:
            cards[place] = _lowest_or_highest(word, left[seat])
        if cards[place] is None and not (trick and _is_discard(word, trick[0])):
            record.play = [card for card in cards[: cards.index(None)] if card is not None]
            record.break_play(word.rstrip("-") or word)
            return cards
        left[seat] = [card for card in left[seat] if card != cards[place]]
        columns[place - place % 4 + (seat - contract.leader) % 4] = cards[place]
        if place % 4 == 3:
            leader = _winner(leader, [*trick, cards[place]], record)
    take_columns(record, columns, hands)
    return cards


def _lowest_or_highest(word: str, held: list[Card]) -> Card | None:
    suit = [card for card in held if SUIT_LETTERS[card // 13] == word[:1]]
    return None if not suit else {"-": min(suit), "+": max(suit)}.get(word[1:])


def _is_discard(word: str, led: Card | None) -> bool:
    """The lowest of the suit that is led, from a hand that has none, is one too."""
    return led is not None and word in (DISCARD, f"{SUIT_LETTERS[led // 13]}-")


def _winner(leader: Seat, trick: list[Card | None], record: TableRecord) -> Seat:
    assert record.contract
    losing = -13  # of no suit
    return trick_winner(leader, [losing if c is None else c for c in trick], record.contract.strain)


def take_columns(record: TableRecord, columns: list[Card | None], hands: list[Hand]) -> None:
    """By trick, with a column for each seat from the opening leader's on. A card that is not named
    is filled in if only one is possible."""
    assert record.contract
    first, strain, play = record.contract.leader, record.contract.strain, record.play
    columns = columns + [None] * (-len(columns) % 4)
    to_come, leader = len(columns) - columns.count(None), first
    while to_come and not record.stop:
        start = len(play)
        row = columns[start : start + 4]
        for turn in range(4):
            seat = (leader + turn) % 4
            if (card := row[(seat - first) % 4]) is not None:
                to_come -= 1
            elif to_come:
                card = _only_card(hands[seat], play, columns)
                if card is None:
                    record.stop = f"{Seat(seat).title}'s card is not known"
            if card is None:
                break
            play.append(card)
        if record.remarks and (seat_out := _out_of_turn(record, row, leader)) is not None:
            record.stop = f"{seat_out.title} leads out of turn"
            del play[start:]
        if len(play) == start + 4:
            leader = trick_winner(leader, play[start:], strain)
    if record.stop:
        record.stop = f"At trick {len(play) // 4 + 1}, {record.stop}, so the play stops there."
    while columns[-4:] == [None] * 4:
        del columns[-4:]
    record.columns = columns


def _out_of_turn(record: TableRecord, row: list[Card | None], leader: Seat) -> Seat | None:
    assert record.contract
    for place, card in enumerate(row, record.contract.leader):
        is_marked = card in record.remarks and record.remarks[card].irregularity == "^L"
        if is_marked and place % 4 != leader:
            return Seat(place % 4)
    return None


def _only_card(hand: Hand, play: list[Card], columns: list[Card | None]) -> Card | None:
    held = [card for card in cards_in(hand) if card not in play]
    led = play[-(len(play) % 4)] // 13 if len(play) % 4 else None
    legal = [card for card in held if card // 13 == led] or held
    possible = [card for card in legal if card not in columns]
    return possible[0] if len(possible) == 1 else None
