"""Chooses, orders, numbers and turns the boards of some files."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.names import Seat
from trickwise.errors import warn
from trickwise.formats.boards import LAW_2, Board, conditions_of, numbers_of, places_of
from trickwise.formats.commentary import has_initials
from trickwise.formats.games import Game
from trickwise.formats.reader import DealFile
from trickwise.formats.records import table_records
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
    tricks: Iterable[bytes],
    arrangement: Arrangement,
) -> Iterator[Game]:
    """`kept` is for each board of the sources in turn, and `tricks` for each that is kept."""
    everything = [board for source in sources for board in source.boards]
    boards = [board for board, is_kept in zip(everything, kept, strict=True) if is_kept]
    places = _places(boards, arrangement.seed)
    records = (one for source in sources for one in table_records(source, _dealers(source)))
    records = (record for record, is_kept in zip(records, kept, strict=True) if is_kept)
    games = map(_game, boards, records, places, tricks, repeat(arrangement))
    return games if arrangement.seed is None else _in_order(games, places)


def _dealers(source: DealFile) -> Iterator[Seat]:
    return (LAW_2.of(number or 1)[0] for number in numbers_of(source.boards))


def _places(boards: Sequence[Board], seed: int | None) -> list[int]:
    """Where each will stand, from 0. The rooms of one board stay together, in one place."""
    places = np.array(places_of(boards)) - 1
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
    is_by_number = board.number or not board.was_bid
    dealer, vul, _ = conditions_of(board, number if is_by_number else None)
    dealer = record.dealer if record.calls else dealer
    game = Game(number, board.hands, dealer, vul, record, board.room, tricks)
    if record.opener is not None:
        game = replace(game, turns=(game.dealer - record.opener) % 4)
    if not arrangement.rotate:
        return game
    rotated = _rotated(game, arrangement)
    if rotated.hands != game.hands and (said := next(filter(has_initials, record.commentary), "")):
        warn(f"Board {number}: initials in a comment still stand for the old seats: {said[:60]!r}")
    return rotated


def _rotated(game: Game, arrangement: Arrangement) -> Game:
    record, (dealer, vul) = game.record, LAW_2.of(game.number)
    was_bid = bool(record.calls or record.contract)
    if arrangement.first_board is None and not was_bid:
        dealer, vul = game.dealer, game.vul
    dealer = dealer if arrangement.rotate_to is None else arrangement.rotate_to
    if was_bid:
        return game.turned(dealer - game.dealer)
    if record.opener is None:
        record.opener = Seat.NORTH
        if arrangement.is_turned_already:
            game = replace(game, turns=game.dealer)
        elif game.number == arrangement.first_board:
            warn(
                "North's hand goes to each dealer. If the dealers have the right hands already, "
                "say so with --already-rotated."
            )
    opener = record.opener + game.turns
    return replace(game.turned(dealer - opener), dealer=dealer, vul=vul)


def _in_order(games: Iterable[Game], places: Sequence[int]) -> Iterator[Game]:
    """They wait on disk, since there may be more than memory should hold."""
    with tempfile.TemporaryFile() as spool:
        starts = []
        for game in games:
            starts.append(spool.tell())
            pickle.dump(game, spool)
        for index in np.argsort(places, kind="stable"):
            spool.seek(starts[index])
            yield pickle.load(spool)
