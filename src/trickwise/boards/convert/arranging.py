"""Chooses, orders, numbers and turns the boards of some files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.names import Seat
from trickwise.errors import warn
from trickwise.formats.boards import (
    LAW_2,
    Board,
    conditions_of,
    number_for_law_2,
    numbers_of,
    places_of,
)
from trickwise.formats.commentary import has_initials
from trickwise.formats.games import Game
from trickwise.formats.reader import DealFile
from trickwise.formats.table_records import TableRecord


@dataclass(frozen=True)
class Arrangement:
    first_board: int | None = None  # None keeps the numbers
    seed: int | None = None  # None keeps the order
    rotate: bool = False
    rotate_to: Seat | None = None
    is_turned_already: bool = False  # so that each dealer has the hand that should deal


def arranged(
    sources: Sequence[DealFile],
    kept: NDArray[np.bool_],
    tricks: Sequence[bytes],
    arrangement: Arrangement,
) -> Iterator[Game]:
    """`kept` is for each board of the sources in turn, and `tricks` for each that is kept."""
    everything = [board for source in sources for board in source.boards]
    boards = [board for board, is_kept in zip(everything, kept, strict=True) if is_kept]
    places = _places(boards, arrangement)
    numbers = list(compress((n for source in sources for n in numbers_of(source.boards)), kept))
    for index in np.argsort(places, kind="stable").tolist():
        record = boards[index].record(Seat.NORTH.moved((numbers[index] or 1) - 1))
        yield _game(boards[index], record, places[index], tricks[index], arrangement)


def _places(boards: Sequence[Board], arrangement: Arrangement) -> list[int]:
    """Where each will stand, from 0. The rooms of one board stay together, in one place."""
    seed = arrangement.seed
    places = np.array(places_of(boards, seed is None and arrangement.first_board is None)) - 1
    if seed is not None:
        places = np.random.default_rng(seed).permutation(places[-1] + 1)[places]
    return list(map(int, places))


def _game(
    board: Board, record: TableRecord, place: int, tricks: bytes, arrangement: Arrangement
) -> Game:
    first = arrangement.first_board
    number = (board.number or place + 1) if first is None else first + place
    if first is None and board.label and not board.number:
        record.left_out.add("board labels that are not numbers")
    record.drop_unfit_play(board.hands)
    dealer, vul, _ = conditions_of(board, number_for_law_2(board, number) and number)
    dealer = record.dealer if record.calls else dealer
    game = Game(number, board.hands, dealer, vul, record, board.room, tricks)
    if record.opener is not None:
        game.turns = (game.dealer - record.opener) % 4
    if arrangement.rotate:
        _rotate(game, arrangement)
    if game.hands != board.hands and (said := next(filter(has_initials, record.commentary), "")):
        warn(f"Board {number}: initials in a comment still stand for the old seats: {said[:60]!r}")
    return game


def _rotate(game: Game, arrangement: Arrangement) -> None:
    record, (dealer, vul) = game.record, LAW_2.of(game.number)
    was_bid = bool(record.calls or record.contract)
    if arrangement.first_board is None and not was_bid:
        dealer, vul = game.dealer, game.vul
    dealer = dealer if arrangement.rotate_to is None else arrangement.rotate_to
    if was_bid:
        game.turn(dealer - game.dealer)
        return
    if record.opener is None:
        record.opener = Seat.NORTH
        if arrangement.is_turned_already:
            game.turns = game.dealer
        elif game.number == arrangement.first_board:
            warn(
                "North's hand goes to each dealer. If the dealers have the right hands already, "
                "say so with --already-rotated."
            )
    game.turn(dealer - record.opener - game.turns)
    game.dealer, game.vul = dealer, vul
