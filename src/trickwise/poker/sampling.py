"""Who wins, on fair random deals, for ranges that are too wide to count."""

from collections.abc import Sequence

import numpy as np

from trickwise.errors import LimitError
from trickwise.poker import values
from trickwise.poker.deck import Integers
from trickwise.poker.games import HAND, Game
from trickwise.poker.matchups import Cards, Matchups, bits_of, numbered
from trickwise.poker.runouts import winners
from trickwise.progress import Progress

_BATCH = 50_000
_MOST_TRIES = 300  # for each deal that is found


def sample_tally(
    game: Game,
    groups: Sequence[Matchups],
    unknown: Sequence[int],
    known: tuple[Cards, Cards],
    deals: int,
    seed: int,
    progress: Progress,
) -> Integers:
    """As `Runouts.tally`. `known` is the board and the dead cards, and the `unknown` players may
    hold anything. They are dealt last, which is fair since any deal leaves them as many hands."""
    rng, (board, dead) = np.random.default_rng(seed), known
    order = np.argsort([*(player for group in groups for player in group.players), *unknown])
    tally, tries = np.zeros(1 << len(order), np.int64), 0
    progress.start("Dealing", deals)
    while (found := int(tally.sum())) < deals:
        if tries > _MOST_TRIES * (found + _BATCH // 10):
            raise LimitError(
                "Gave up: these ranges want the same cards so often that they can hardly be dealt "
                "together. Widen them, or take fewer players.",
                "hands",
            )
        cards, used = (part[: deals - found] for part in _drawn(groups, game.hole_cards, rng))
        used |= bits_of(board).sum() | bits_of(dead).sum()
        more = _dealt(game, used, HAND - len(board) + game.hole_cards * len(unknown), rng)
        shown = [*board[:, None], *more[: HAND - len(board)]]
        theirs = more[HAND - len(board) :].T.reshape(len(used), len(unknown), game.hole_cards)
        hands = _values(game, np.hstack([cards, theirs], dtype=np.int8)[:, order].T, shown)
        tally += np.bincount(winners(hands), minlength=len(tally))
        tries += _BATCH
        progress.advance(len(used))
    return tally


def _drawn(
    groups: Sequence[Matchups], size: int, rng: np.random.Generator
) -> tuple[Cards, Integers]:
    """If two groups clash, the whole draw is dropped. Drawing the second again would be biased."""
    cards, used = np.zeros((_BATCH, 0, size), np.int8), np.zeros(_BATCH, np.int64)
    for group in groups:
        if group.weights.min() == group.weights.max():
            picks = rng.integers(len(group.used), size=len(used))
        else:
            picks = rng.choice(len(group.used), len(used), p=group.weights / group.weights.sum())
        fits = used & group.used[picks] == 0
        cards = np.concatenate([cards[fits], group.cards[picks[fits]]], axis=1)
        used = used[fits] | group.used[picks[fits]]
    return cards, used


def _dealt(game: Game, used: Integers, count: int, rng: np.random.Generator) -> Cards:
    """`(count, n)`: further cards for each deal, which are added to `used`."""
    deck, dealt = numbered(game.deck.cards()), np.zeros((count, len(used)), np.int8)
    for cards in dealt:
        lacking = np.arange(len(used))
        while len(lacking):
            cards[lacking] = deck[rng.integers(len(deck), size=len(lacking))]
            lacking = lacking[used[lacking] & bits_of(cards[lacking]) != 0]
        used |= bits_of(cards)
    return dealt


def _values(game: Game, hole: Cards, board: Sequence[Cards]) -> values.Bits:
    """`(players, n)`, from `(hole cards, players, n)`."""

    def bits(cards: Sequence[Cards] | Cards, suit: int | None = None) -> list[values.Bits]:
        ranks = [1 << (card & 15).astype(np.int32) for card in cards]
        if suit is None:
            return ranks
        return [rank * (card >> 4 == suit) for rank, card in zip(ranks, cards, strict=True)]

    best = values.by_ranks(game, bits(hole), bits(board))
    for suit in range(game.deck.suits):
        best = np.maximum(best, values.in_suit(game, bits(hole, suit), bits(board, suit)))
    return best
