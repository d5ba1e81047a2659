"""Writes games in any format, and tells what it had to leave out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from trickwise.cards.deals import points
from trickwise.cards.names import Seat
from trickwise.cards.par import par
from trickwise.errors import InputError
from trickwise.files import FilePath
from trickwise.formats import machines, pbn_writing
from trickwise.formats.boards import LAW_2
from trickwise.formats.games import Game
from trickwise.formats.hand_record import hand_record
from trickwise.formats.lin_writing import beyond_lin, game_lin
from trickwise.formats.losses import Losses
from trickwise.formats.plain import DEAL_COLUMNS
from trickwise.formats.table_records import PLACES_OF_COMMENTS

FORMATS = ("pbn", "lin", "txt", "csv", "bri", "dge", "html")
FOR_MACHINES = ("bri", "dge")
_SAME_AS = {"htm": "html", "line": "txt"}
_READ_ONLY = ("dup", "rbn", "rbx", "gib")


def format_for(path: FilePath | None, named: str | None, others: Iterable[str] = ()) -> str:
    """The one that is `named`, or else the one that the path ends in."""
    known = (*FORMATS, *others)
    word = str(named).lower() if named else Path(path or "").suffix[1:].lower()
    if (word := _SAME_AS.get(word, word)) in known:
        return word
    if word in _READ_ONLY:
        reason = f"{word.upper()} can be read, but not written"
    else:
        reason = f"{named!r} is not a format" if named else f"'{path}' does not end in a format"
    raise InputError(f"{reason}. Write {', '.join(known)}.", "format")


def quiz_seat(quiz: str | None, format: str) -> Seat | None:
    if quiz is not None and format != "html":
        raise InputError(f"A quiz is a hand record, so it is html and not {format}.", "quiz")
    return None if quiz is None else Seat.parse(quiz, "quiz")


@dataclass
class Export:
    """`written` and `left_out` are complete once its `pieces` have all been taken."""

    format: str
    title: str = ""
    quiz: Seat | None = None
    written: int = 0
    left_out: set[str] = field(default_factory=set)

    def pieces(self, games: Iterable[Game]) -> Iterator[bytes]:
        games = self._noted(games)
        if self.format in FOR_MACHINES:
            record = machines.bri_record if self.format == "bri" else machines.dge_record
            return (record(game.hands) for game in games)
        return (text.encode(errors="replace") for text in self._texts(games))

    @property
    def omission(self) -> str:
        """A sentence, if anything is left out."""
        kinds = "; ".join(sorted(self.left_out))
        return kinds and f"The {self.format.upper()} leaves out {kinds}."

    def _texts(self, games: Iterator[Game]) -> Iterator[str]:
        if self.format == "html":
            yield from hand_record(games, self.title or "Hand record", self.quiz)
        elif self.format == "pbn":
            yield pbn_writing.IMPORT_HEADER
            yield from map(_pbn, games)
        elif self.format == "csv":
            yield ",".join(["board", "room", "dealer", "vul", *DEAL_COLUMNS]) + "\n"
            yield from map(_csv, games)
        else:
            yield from (f"{game_lin(g) if self.format == 'lin' else g.line}\n" for g in games)

    def _noted(self, games: Iterable[Game]) -> Iterator[Game]:
        losses = Losses()
        for game in games:
            record = game.record
            self.written += 1
            self.left_out |= record.left_out
            self.left_out.update(self._beyond(game))
            is_lost = record.is_play_broken or (record.stop != "" and self.format != "pbn")
            if record.faults or is_lost:
                holds_play = self.format in ("pbn", "lin", "html")
                losses.note((game.number, game.room), record.faults, is_lost and holds_play)
            yield game
        losses.warn()

    def _beyond(self, game: Game) -> Iterator[str]:
        """A board with no number or conditions is taken to have those of its place."""
        record = game.record
        if self.format == "pbn":
            yield from [PLACES_OF_COMMENTS] * any(record.places)
            return
        shown = {"Event", *pbn_writing.SOLUTION_TAGS} if self.format == "html" else set()
        if record.tags.get("Event", "").startswith('[Event "Trickwise'):  # which `deal` wrote
            shown.add("Event")
        yield from (f"the {name} tag" for name in record.tags.keys() - shown)
        if self.format in ("lin", "html"):
            yield from beyond_lin(game)
            yield from ["the double-dummy tricks"] * (self.format == "lin" and bool(game.tricks))
            return
        present = {
            "the names": any(name != seat.title for seat, name in record.players.items()),
            "the teams": record.teams,
            "the auctions": record.calls,
            "the contracts": record.contract and not record.calls,
            "the play": record.play,
            "the claims and results": record.claim is not None,
            "the commentary": record.commentary,
            "the double-dummy tricks": game.tricks,
        }
        if self.format != "csv":
            dealer, vul = LAW_2.of(self.written)
            present |= {
                "the rooms": game.room,
                "the board numbers, which do not run from 1": game.number != self.written,
                "the dealers, which are not the standard ones": game.dealer != dealer,
                "the vulnerabilities, which are not the standard ones": game.vul != vul,
            }
        yield from (kind for kind, is_there in present.items() if is_there)


def _pbn(game: Game) -> str:
    required = pbn_writing.required_values(game.line, str(game.number), game.dealer, game.vul)
    solution = {}
    if game.tricks:
        table = np.frombuffer(game.tricks, np.int8).reshape(5, 4)
        best = par(table, game.vul, game.dealer) if game.is_whole else None
        solution = pbn_writing.solution_tags(table, best)
    return pbn_writing.game_text(required, game.room, game.record, solution)


def _csv(game: Game) -> str:
    held = points(np.array([game.hands], np.uint16))[0].tolist()
    room = "".join(filter(str.isalnum, game.room))
    hands = [hand.strip("-") for hand in game.hand_texts]
    held = [hand and count for hand, count in zip(hands, held, strict=True)]
    cells = [game.number, room, game.dealer.letter, game.vul.value, *hands, *held]
    return ",".join(map(str, cells)) + "\n"
