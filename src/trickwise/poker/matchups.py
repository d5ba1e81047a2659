"""Matchups: one holding for each player, with no card in two of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.counting.classes import classify
from trickwise.errors import ImpossibleError
from trickwise.poker.deck import Card, Integers
from trickwise.poker.ranges import Player

Cards = NDArray[np.int8]  # each is 16 × suit + rank
_MOST_TRIED = 2_000_000  # pairings, in joining a player to those before


class Matchups(NamedTuple):
    players: tuple[int, ...]
    cards: Cards  # (matchups, players, hole cards)
    used: Integers  # (matchups,): a bit for each card
    weights: NDArray[np.float64]  # (matchups,): whole numbers, in proportion to their chances


def numbered(cards: Sequence[Card]) -> Cards:
    return np.array([card.suit << 4 | card.rank for card in cards], np.int8)


def bits_of(cards: Cards) -> Integers:
    return np.asarray(np.int64(1) << cards.astype(np.int64))


def list_matchups(players: Mapping[int, Player]) -> list[Matchups]:
    """One list of them all if that is small enough, or else a list for each group of players."""
    groups: list[Matchups] = []
    for place in sorted(players, key=lambda one: len(players[one].holdings)):
        held = [card for holding in players[place].holdings for card in holding]
        weights = np.array(players[place].weights, np.float64)
        cards = numbered(held).reshape(len(weights), -1)
        alone = Matchups((place,), cards[:, None], bits_of(cards).sum(axis=1), weights)
        if groups and len(groups[-1].used) * len(cards) <= _MOST_TRIED:
            groups[-1] = _joined(groups[-1], alone)
        else:
            groups.append(alone)
    return groups


def _joined(one: Matchups, other: Matchups) -> Matchups:
    first, second = np.nonzero(one.used[:, None] & other.used == 0)
    if not len(first):
        raise ImpossibleError("The deck has too few cards for all these hands at once.", "hands")
    cards = np.concatenate([one.cards[first], other.cards[second]], axis=1)
    used, weights = one.used[first] | other.used[second], one.weights[first] * other.weights[second]
    return Matchups(one.players + other.players, cards, used, weights)


def up_to_suits(matchups: Matchups, board: Cards, dead: Cards) -> tuple[Cards, Integers]:
    """One of each class of matchups that differ only in the suits' names, with the players in
    order, and the class's weight."""
    cards = matchups.cards[:, np.argsort(matchups.players)]
    places = [*cards.transpose(1, 0, 2), board[None], dead[None]]
    base = len(places) + 1
    powers = base ** np.arange(13, dtype=np.int64)
    # A suit is described by where each of its ranks lies.
    suits = np.zeros((4, len(cards)), np.int64)
    for owner, held in enumerate(places, 1):
        for card in held.T:
            suits += (card >> 4 == np.arange(4)[:, None]) * (owner * powers[card & 15])
    classes, examples = classify(np.sort(suits, axis=0), len(cards))
    return cards[examples], np.bincount(classes, matchups.weights).astype(np.int64)
