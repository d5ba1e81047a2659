"""Draws deals that lean towards given weights, each with its exact chance of being drawn.

The four shapes are drawn together, then each suit's aces, kings, queens and jacks, and only for a
deal that is still wanted the small cards.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from math import log
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.holdings import HCP, LENGTH, OF_LENGTH
from trickwise.cards.names import ACE, JACK
from trickwise.cards.shapes import SHAPE_INDEX, SHAPES
from trickwise.conditions import algebra
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import POINTS, bounds_of, chances, common
from trickwise.conditions.weights import Logs
from trickwise.counting.box import Box, box_of
from trickwise.counting.classes import Indices
from trickwise.counting.groups import ALL_DEALS
from trickwise.counting.suits import NoDeals
from trickwise.dealing.choice import Choice
from trickwise.dealing.shuffle import some_of

_SMALL = (1 << JACK) - 1  # the ten and below
_FACTORIALS = np.cumprod([1.0, *range(1, 14)])
_CODES = (SHAPES[:, :3] @ np.array([27 * 27, 27, 1])).astype(np.intp)  # they add as lengths do
_ALL_CARDS = 13 * (27 * 27 + 27 + 1)
_LEAN_A_POINT = 0.05  # that moves a hand's mean by one point
_RIDGE, _ENOUGH_DRAWS = 1.0, 3000
_WIDEST_STEP = 2.0  # in the log of a chance, as a standard deviation


@cache
def _pairs() -> tuple[Indices, Indices, Indices]:
    """The pairs of shapes that one pack allows, in order of their code."""
    fits = reduce(np.logical_and, (one[:, None] + one <= 13 for one in SHAPES.T))
    first, second = np.nonzero(fits)
    order = np.argsort((_CODES[first] + _CODES[second]).astype(np.int16), kind="stable")
    first, second = first[order], second[order]
    return first, second, _CODES[first] + _CODES[second]


class _Lists:
    """Weighted entries in lists, each list under a key. The entries come in order of their keys."""

    def __init__(self, keys: Indices, weights: NDArray[np.float64], size: int) -> None:
        self.entries = np.flatnonzero(weights)
        if not len(self.entries):
            raise NoDeals
        keys = keys[self.entries]
        starts = np.flatnonzero(np.diff(keys, prepend=-1, append=size))
        self._choice = Choice(weights[self.entries], starts)
        self._list, self.totals = np.zeros(size, np.intp), np.zeros(size)
        self._list[keys[starts[:-1]]] = np.arange(len(starts) - 1)
        self.totals[keys[starts[:-1]]] = self._choice.totals

    def draw(self, rng: np.random.Generator, keys: Indices) -> Indices:
        return self.entries.take(self._choice.draw(rng, self._list.take(keys)))


class _Suit:
    """Each way to place one suit's honours, with each split of its cards that it fits."""

    def __init__(self, box: Box, suit: int) -> None:
        self.sure = sure = np.array([box.sure_cards(seat)[suit] for seat in range(4)], np.uint16)
        if LENGTH[np.bitwise_or.reduce(sure)] < LENGTH[sure].sum():
            raise NoDeals
        honours = (sure & ~np.uint16(_SMALL))[None]
        for card in (1 << rank for rank in range(JACK, ACE + 1)):
            if not (sure & card).any():
                honours = (honours[:, None] | card * np.eye(4, dtype=np.uint16)).reshape(-1, 4)
        allowed, small = np.ones((len(SHAPES), len(honours)), np.bool_), LENGTH[sure & _SMALL]
        for seat in range(4):
            can_be = np.zeros((14, 16), np.bool_)
            holdings = np.flatnonzero(box.holdings.get((seat, suit), LENGTH >= 0))
            can_be[LENGTH[holdings], holdings >> JACK] = True
            can_be[np.isin(np.arange(14), SHAPES[box.shapes[seat], suit], invert=True)] = False
            allowed &= can_be[SHAPES[:, seat]][:, honours[:, seat] >> JACK]
        self.splits, self.layouts = np.nonzero(allowed)
        below = SHAPES[self.splits] - LENGTH[honours][self.layouts]
        self.honours, self.outlines = honours, honours[self.layouts] | OF_LENGTH[below]
        self.ways = _FACTORIALS[JACK - small.sum()] / _FACTORIALS[below - small].prod(axis=1)
        free = (SHAPES - LENGTH[sure]).clip(0)
        self.all_ways = _FACTORIALS[13 - LENGTH[sure].sum()] / _FACTORIALS[free].prod(axis=1)


class Frame:
    """What a condition fixes, and the weights that it leaves by cell. Raises `NoDeals`."""

    def __init__(self, condition: Formula, by_cell: Logs) -> None:
        box, parts = box_of(condition), algebra.conjuncts(condition)
        self.suits, self.by_cell = [_Suit(box, suit) for suit in range(4)], by_cell.copy()
        self.sure = np.array([suit.sure for suit in self.suits]).T
        for seat in range(4):
            own = (bounds_of(part)[0] for part in parts if part.seats == {seat})
            allowed = common(*own) & box.shapes[seat, :, None]
            if box.names_all_cards_of(seat):
                allowed = allowed & (HCP[self.sure[seat]].sum() == POINTS)
            allowed &= (LENGTH[self.sure[seat]] <= SHAPES).all(axis=1)[:, None]
            if not allowed.any():
                raise NoDeals
            self.by_cell[seat, ~allowed] = -np.inf

    def filled(self, rng: np.random.Generator, outlines: DealArray) -> DealArray:
        """With real small cards in place of as many of the lowest."""
        deals = outlines & ~np.uint16(_SMALL) | self.sure
        for suit, sure in enumerate(self.sure.T & _SMALL):
            left = np.full(len(deals), _SMALL ^ np.bitwise_or.reduce(sure), np.uint16)
            for seat in np.flatnonzero(LENGTH[self.sure].sum(axis=1) < 13):
                count = LENGTH.take(outlines[:, seat, suit] & _SMALL) - LENGTH[sure[seat]]
                deals[:, seat, suit] |= (cards := some_of(rng, left, count))
                left ^= cards
        return deals


class Outlines(NamedTuple):
    """Deals that have only their lengths and their honours."""

    deals: DealArray
    shuffles: Logs  # each one's chance in a shuffle, over its chance here
    rough: Logs  # its weight by shapes and points


@dataclass(frozen=True)
class Lean:
    by_shape: Logs  # (4, 560)
    by_honours: Logs  # (4, 4, 16): by seat, suit and holding of AKQJ

    @classmethod
    def towards(cls, frame: Frame) -> Self:
        """A first guess, which takes the hands as apart but for sharing the 40 points."""
        likely = chances() * np.exp(frame.by_cell - frame.by_cell.max(axis=(1, 2), keepdims=True))
        points, by_shape, means = likely.sum(axis=1), [], []
        points /= points.sum(axis=1, keepdims=True)
        for seat in range(4):
            others = reduce(np.convolve, np.delete(points, seat, axis=0))[40 - POINTS] + 1e-300
            by_shape.append(likely[seat] @ others / chances().sum(axis=1))
            means.append(np.average(POINTS, weights=points[seat] * others))
        worth = _LEAN_A_POINT * (np.array(means) - 10)[:, None, None] * HCP[np.arange(16) << JACK]
        with np.errstate(divide="ignore"):
            return cls(np.log(by_shape), worth.repeat(4, axis=1))

    def nearer(self, drawn: DealArray, wanted: DealArray, weights: NDArray[np.float64]) -> Self:
        """One Newton step, from the means of what it has drawn to the weighted means of others."""
        wanted, weights = wanted[weights > 0], weights[weights > 0]

        def step(traits: Callable[[DealArray], NDArray[np.int32]]) -> Logs:
            now = traits(drawn[:_ENOUGH_DRAWS])
            centred = now - now.mean(axis=0)
            spread = centred.T @ centred / len(now)
            gap = weights @ traits(wanted) / weights.sum() - now.mean(axis=0)
            found = np.linalg.solve(spread + _RIDGE * np.eye(len(spread)), gap)
            return np.asarray(found / max(np.sqrt(abs(found @ spread @ found)) / _WIDEST_STEP, 1))

        by_suit, by_seat, by_ace = np.split(step(_honour_traits), [16, 20])
        holdings = np.arange(16) << JACK
        worth = (by_suit.reshape(4, 4) + by_seat[:, None])[..., None] * HCP[holdings]
        worth += by_ace[:, None, None] * (holdings >> ACE)
        by_length = step(lambda deals: 2 * LENGTH[deals].reshape(-1, 16)).reshape(4, 4) * 2
        return type(self)(self.by_shape + by_length @ SHAPES.T, self.by_honours + worth)


def _honour_traits(deals: DealArray) -> NDArray[np.int32]:
    points, aces = HCP[deals], (deals >> ACE).sum(axis=2)
    return np.hstack(
        [points.reshape(-1, 16), points.sum(axis=2), aces], dtype=np.int32, casting="unsafe"
    )


class Leaning:
    """Raises `NoDeals`."""

    def __init__(self, frame: Frame, lean: Lean) -> None:
        self._frame = frame
        self._by_shape = (lean.by_shape - lean.by_shape.max(axis=1, keepdims=True)).clip(max=0)
        free = (SHAPES - LENGTH[frame.sure][:, None]).clip(0)
        shapes = np.exp(self._by_shape) * (self._by_shape > -60) / _FACTORIALS[free].prod(axis=2)
        first, second, codes = _pairs()
        self._sides = [
            _Lists(codes, shapes[seat].take(first) * shapes[seat + 2].take(second), _ALL_CARDS + 1)
            for seat in (0, 1)
        ]
        both = self._sides[0].totals * self._sides[1].totals[::-1]
        self._fits = _Lists(np.zeros(len(both), np.intp), both, 1)
        cards = _FACTORIALS[13 - LENGTH[frame.sure].sum(axis=0)].prod()
        self._scale = log(both.sum() * cards / ALL_DEALS)
        self._suits = []
        for index, suit in enumerate(frame.suits):
            worth = sum(
                lean.by_honours[seat, index, suit.honours[:, seat] >> JACK] for seat in range(4)
            )
            lists = _Lists(suit.splits, suit.ways * np.exp(worth)[suit.layouts], len(SHAPES))
            with np.errstate(divide="ignore"):
                self._suits.append((lists, np.log(lists.totals / suit.all_ways), np.asarray(worth)))

    def draw(self, rng: np.random.Generator, count: int) -> Outlines:
        first, second, _ = _pairs()
        code = self._fits.draw(rng, np.zeros(count, np.intp))
        ours, theirs = self._sides[0].draw(rng, code), self._sides[1].draw(rng, _ALL_CARDS - code)
        shapes = np.array([first[ours], first[theirs], second[ours], second[theirs]])
        shuffles = self._scale - sum(self._by_shape[seat].take(shapes[seat]) for seat in range(4))
        deals = np.empty((count, 4, 4), np.uint16)
        for index, (lists, by_split, worth) in enumerate(self._suits):
            lengths, suit = SHAPES[:, index].take(shapes[:3]), self._frame.suits[index]
            split = SHAPE_INDEX.take((lengths[0] * 14 + lengths[1]) * 14 + lengths[2])
            entry = lists.draw(rng, split)
            deals[:, :, index] = suit.outlines.take(entry, axis=0)
            shuffles += by_split.take(split) - worth.take(suit.layouts.take(entry))
        by_suit = HCP.take(deals)
        points = by_suit[..., 0] + by_suit[..., 1] + by_suit[..., 2] + by_suit[..., 3]
        cells = shapes * len(POINTS) + points.T.clip(max=len(POINTS) - 1)
        rough = sum(self._frame.by_cell[seat].take(cells[seat]) for seat in range(4))
        return Outlines(deals, np.asarray(shuffles), np.asarray(rough))
