"""The engine that calls DDS, by Bo Haglund and Søren Hein (Apache-2.0), through ctypes.

DDS trusts its caller: after a rejected call it can answer for the previous deal, and some bad input
ends the process. So nothing reaches it unchecked, and only one thread is inside it at a time.
"""

import ctypes
import ctypes.util
import functools
import importlib.util
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trickwise.errors import SolverError
from trickwise.solving.engine import NOT_HELD, check_moments, check_problem

_SUCCESS = 1
_MOST_TRICKS = -1  # the target that asks for the best result
_ONE_BEST_CARD = 1
_EVERY_CARD = 3
# Mode 0 does not score a forced card, and mode 2 keeps its table across a change of trumps.
_ALWAYS_SEARCH = 1
_THREAD_INDEX = 0
_TWO = 2  # DDS keeps the two in bit 2

_lock = threading.Lock()  # DDS's memory belongs to the process, not to an engine

_Hands = (ctypes.c_uint * 4) * 4


class _Deal(ctypes.Structure):
    _fields_ = (
        ("strain", ctypes.c_int),
        ("leader", ctypes.c_int),
        ("played_suits", ctypes.c_int * 3),
        ("played_ranks", ctypes.c_int * 3),
        ("hands", _Hands),
    )


class _FutureTricks(ctypes.Structure):
    _fields_ = (
        ("nodes", ctypes.c_int),
        ("cards", ctypes.c_int),
        ("suits", ctypes.c_int * 13),
        ("ranks", ctypes.c_int * 13),
        ("equals", ctypes.c_int * 13),  # the lower cards that touch each card
        ("scores", ctypes.c_int * 13),  # tricks for the side on turn
    )


def is_available() -> bool:
    """Whether there is a DDS library to load."""
    return _library_path() is not None


class DdsEngine:
    """DDS on one thread. `nodes` counts the tricks that it has searched."""

    def __init__(self) -> None:
        with _lock:
            self._library = _load_library()
        self.nodes = 0

    def tricks(
        self, deals: NDArray[np.uint16], strain: int, declarers: Sequence[int]
    ) -> NDArray[np.int8]:
        """`(n, len(declarers))`: the tricks of each declarer."""
        check_problem(deals, [strain], declarers)
        tricks = np.empty((len(deals), len(declarers)), np.int8)
        for index, deal in enumerate(deals):
            # Back to back, because DDS keeps its table while the deal and strain stay the same.
            for column, declarer in enumerate(declarers):
                future = self._solve(_board(deal, strain, declarer + 1), _ONE_BEST_CARD)
                tricks[index, column] = _hand_size(deal) - future.scores[0]
        return tricks

    def leads(self, deals: NDArray[np.uint16], strain: int, declarer: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the tricks after each opening lead, by suit and rank, or `NOT_HELD`."""
        check_problem(deals, [strain], [declarer])
        tricks = np.empty((len(deals), 4, 13), np.int8)
        for index, deal in enumerate(deals):
            future = self._solve(_board(deal, strain, declarer + 1), _EVERY_CARD)
            tricks[index] = _by_card(future, _hand_size(deal) - np.array(future.scores))
        return tricks

    def outcomes(self, moments: NDArray[np.uint16], strain: int) -> NDArray[np.int8]:
        """`(n,)`: North–South's tricks from each moment on."""
        check_moments(moments, strain)
        return np.array([self._play(one, strain, _ONE_BEST_CARD)[1][0] for one in moments], np.int8)

    def cards(self, moments: NDArray[np.uint16], strain: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the outcome after each legal card, or `NOT_HELD`."""
        check_moments(moments, strain)
        tricks = [_by_card(*self._play(one, strain, _EVERY_CARD)) for one in moments]
        return np.array(tricks, np.int8).reshape(-1, 4, 13)

    def _play(
        self, moment: NDArray[np.uint16], strain: int, solutions: int
    ) -> tuple[_FutureTricks, NDArray[np.int64]]:
        """With its scores as North–South's."""
        leader, *played = moment[4].tolist()
        trick = [card - 1 for card in played if card]
        future = self._solve(_board(moment[:4], strain, leader, trick), solutions)
        scores = np.array(future.scores)
        return future, _hand_size(moment) - scores if (leader + len(trick)) % 2 else scores

    def _solve(self, board: _Deal, solutions: int) -> _FutureTricks:
        future = _FutureTricks()
        answer = ctypes.byref(future)
        self._call(
            "SolveBoard", board, _MOST_TRICKS, solutions, _ALWAYS_SEARCH, answer, _THREAD_INDEX
        )
        self.nodes += future.nodes
        return future

    def _call(self, function: str, *arguments: object) -> None:
        with _lock:
            status = getattr(self._library, function)(*arguments)
        if status != _SUCCESS:
            message = ctypes.create_string_buffer(80)
            self._library.ErrorMessage(status, message)
            raise SolverError(f"DDS failed with code {status}: {message.value.decode()}")


def _hand_size(deal: NDArray[np.uint16]) -> int:
    return int(np.bitwise_count(deal[0]).sum())


def _board(deal: NDArray[np.uint16], strain: int, leader: int, trick: Sequence[int] = ()) -> _Deal:
    hands = _Hands.from_buffer_copy((deal.astype(np.uintc) << _TWO).tobytes())
    board = _Deal(strain=int(strain), leader=int(leader) % 4, hands=hands)
    for turn, card in enumerate(trick):
        suit, rank = card // 13, card % 13 + _TWO
        board.played_suits[turn], board.played_ranks[turn] = suit, rank
        board.hands[(leader + turn) % 4][suit] ^= 1 << rank
    return board


def _by_card(future: _FutureTricks, scores: NDArray[np.int64]) -> NDArray[np.int8]:
    tricks = np.full((4, 13), NOT_HELD, np.int8)
    for card in range(future.cards):
        sequence = (1 << future.ranks[card] | future.equals[card]) >> _TWO
        ranks = [rank for rank in range(13) if sequence >> rank & 1]
        tricks[future.suits[card], ranks] = scores[card]
    return tricks


@functools.cache
def _library_path() -> str | None:
    # Importing endplay would load matplotlib, which takes a second.
    spec = importlib.util.find_spec("endplay")
    for folder in (spec and spec.submodule_search_locations) or ():
        for name in ("libdds.so", "libdds.dylib", "dds.dll"):
            if (path := Path(folder, "_dds", name)).is_file():
                return str(path)
    return ctypes.util.find_library("dds")


@functools.cache
def _load_library() -> ctypes.CDLL:
    path = _library_path()
    if path is None:
        raise SolverError("DDS is not installed. Install Trickwise with its dds extra.")
    try:
        if sys.platform == "win32":
            library = ctypes.WinDLL(path)
        else:
            library = ctypes.CDLL(path)
    except OSError as error:
        raise SolverError(f"DDS could not be loaded: {error}") from error
    # Left alone, DDS takes memory for every core of the host, whatever the container allows.
    library.SetMaxThreads(1)
    return library
