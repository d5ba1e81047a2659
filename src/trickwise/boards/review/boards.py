"""Reviews each board of a file: its result, the cards that cost tricks, and its claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from trickwise.boards.review.tracing import Line, Trace, trace
from trickwise.boards.solve.figures import Solution, SolvedBoard
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Vul
from trickwise.cards.par import Par
from trickwise.cards.play import Card, Position, card_name
from trickwise.cards.scoring import scores_by_tricks
from trickwise.errors import InputError, warn
from trickwise.formats.boards import Board
from trickwise.formats.losses import Losses
from trickwise.formats.reader import DealFile
from trickwise.formats.table_records import Call, TableRecord
from trickwise.progress import Progress
from trickwise.solving.solver import Solver

_LONGEST_EXPLANATION = 150  # characters


@dataclass(frozen=True)
class Mistake:
    """A card that cost its side tricks, double dummy. It was the `number`th of the play, from the
    hand of `seat`. Dummy's cards are declarer's doing. The `better` cards would have cost none.
    The `decisive` one is the last to change whether the contract makes."""

    trick: int
    number: int
    seat: str
    player: str
    card: str
    cost: int
    better: tuple[str, ...]
    decisive: bool


@dataclass(frozen=True)
class Claim:
    """Declarer's tricks in all: as they were agreed, and with best play from that point."""

    tricks: int
    double_dummy: int


@dataclass(frozen=True)
class ReviewedBoard:
    """`tricks` is declarer's double-dummy total before the lead and after each card `played`, and
    `cards` is that total after each legal card of the seat whose `turn` it then is.

    `result` is the tricks that declarer took, if that is known, and `score` is North–South's. The
    play stops short of any illegal card, which `faults` names.
    """

    board: str
    room: str | None
    deal: str
    dealer: str
    vul: str
    players: dict[str, str]
    auction: tuple[str, ...]
    explained: str  # the auction with its alerts and explanations, as a setting takes it
    par: Par | None
    faults: tuple[str, ...]
    teams: dict[str, str] = field(default_factory=dict)  # by side
    contract: str | None = None
    played: tuple[str, ...] = ()
    tricks: tuple[int, ...] = ()
    errors: tuple[Mistake, ...] = ()
    turn: str | None = None
    cards: dict[str, int] = field(default_factory=dict)
    claim: Claim | None = None
    result: int | None = None
    score: int | None = None


def read_play(
    source: DealFile, dealers: Sequence[Seat], contract: Contract | None, played: list[Card] | None
) -> list[TableRecord]:
    """The file's records, or for one board what the user gives instead."""
    records = list(map(Board.record, source.boards, dealers))
    if contract is None and played is None:
        if not any(record.contract or record.faults for record in records):
            advice = "Give one, such as 4H-S." if len(records) == 1 else "Use solve for them."
            subject = "This deal has" if len(records) == 1 else "These boards have"
            raise InputError(f"{subject} no finished auction and no contract. {advice}", "contract")
        return records
    if len(records) > 1:
        raise InputError(
            f"A contract or cards played can be given for one deal, and here are {len(records):,}.",
            "played" if contract is None else "contract",
        )
    (record,) = records
    if contract is None and (record.contract is None or record.contract.is_passed_out):
        raise InputError("Give the contract that these cards were played in, as 4H-S.", "contract")
    if contract and contract != record.contract:
        was_played = bool(record.play) or record.claim is not None
        if played is None and was_played and not _plays_alike(contract, record.contract):
            warn("The file's board was played in another contract, so its play is left out.")
            played = []
        record = replace(record, contract=contract, calls=[])
    if played is not None:
        record = replace(record, play=played, claim=None, faults=[], stop="", is_play_broken=False)
    return [record]


def _plays_alike(given: Contract, recorded: Contract | None) -> bool:
    return not recorded or all(
        getattr(recorded, part) == getattr(given, part) for part in ("strain", "declarer", "leader")
    )


def review_boards(
    solved: Solution, records: Sequence[TableRecord], solver: Solver, progress: Progress
) -> tuple[ReviewedBoard, ...]:
    lines = {
        index: _line(board, record, record.contract)
        for index, (board, record) in enumerate(zip(solved.source.boards, records, strict=True))
        if record.contract and not record.contract.is_passed_out
    }
    traces = dict(zip(lines, trace([*lines.values()], solver, progress), strict=True))
    boards = []
    for index, (one, record) in enumerate(zip(solved.boards, records, strict=True)):
        board = _unplayed(one, record)
        boards.append(
            _played(board, record, lines[index], traces[index]) if index in lines else board
        )
    _warn_of_faults(boards)
    return tuple(boards)


def _line(board: Board, record: TableRecord, contract: Contract) -> Line:
    positions, fault = Position.opening(board.hands, contract).line(record.play)
    if fault and len(positions) == 1 and not record.calls:
        fault += f" {contract.declarer.title} declares: for another seat, write as in 4S-N."
    if fault := fault or record.stop:
        record.faults.append(fault)
        record.is_play_broken = True
    return Line(positions, contract.declarer.side)


def _unplayed(solved: SolvedBoard, record: TableRecord) -> ReviewedBoard:
    contract, faults = record.contract, record.faults
    if record.play and (contract is None or contract.is_passed_out):
        faults = [*faults, "There are cards played, but no contract."]
    teams = record.teams[::-1] if solved.room == "closed" else record.teams
    return ReviewedBoard(
        board=solved.board,
        room=solved.room,
        deal=solved.deal,
        dealer=record.dealer.letter if record.calls else solved.dealer,
        vul=solved.vul,
        players={seat.letter: record.players[seat] for seat in Seat if seat in record.players},
        auction=tuple(call.text for call in record.calls),
        explained=" ".join(map(_as_explained, record.calls)) if record.is_auction_regular else "",
        par=solved.par,
        faults=tuple(faults),
        teams={side.name: team for side, team in zip(Side, teams, strict=False) if team},
        contract=contract.in_full if contract else None,
        score=0 if contract and contract.is_passed_out else None,
    )


def _as_explained(call: Call) -> str:
    words = call.explanation.replace("{", "(").replace("}", ")")[:_LONGEST_EXPLANATION]
    return call.text + "!" * call.is_alerted + (f"{{{words}}}" if words.strip() else "")


def _played(board: ReviewedBoard, record: TableRecord, line: Line, found: Trace) -> ReviewedBoard:
    assert record.contract
    played, last = record.play[: len(line.positions) - 1], line.positions[-1]
    result = record.claim if last.tricks_left or record.claim is not None else found.tricks[-1]
    faults, claim, score = board.faults, None, None
    if record.claim is not None and played and not record.is_play_broken:
        least = last.won[line.declaring]
        if not least <= record.claim <= least + last.tricks_left:
            fault = (
                f"The result of {record.claim} tricks does not fit the cards, in which declarer "
                f"won {least} with {last.tricks_left} to play. It is scored as it was recorded."
            )
            faults = (*faults, fault)
        elif last.tricks_left:
            claim = Claim(record.claim, found.tricks[-1])
    if result is not None and board.par and record.contract.has_level:
        score = int(scores_by_tricks(record.contract, Vul(board.vul), Side.NS)[result])
    return replace(
        board,
        played=tuple(map(card_name, played)),
        tricks=tuple(found.tricks),
        errors=tuple(_mistakes(board, record, line, found, result)),
        turn=last.turn.letter if last.tricks_left else None,
        cards={card_name(card): tricks for card, tricks in found.options[len(played)].items()},
        claim=claim,
        result=result,
        score=score,
        faults=faults,
    )


def _mistakes(
    board: ReviewedBoard, record: TableRecord, line: Line, found: Trace, result: int | None
) -> Iterator[Mistake]:
    assert record.contract
    needed = record.contract.tricks_needed if record.contract.has_level else 0
    makes = [tricks >= needed for tricks in found.tricks]
    turns = [place for place in found.costly if makes[place] != makes[place + 1]]
    is_borne_out = result is None or (result >= needed) == makes[-1]  # a claim may differ
    for place in found.costly:
        position, (before, after) = line.positions[place], found.tricks[place : place + 2]
        player = record.contract.declarer if position.turn.side == line.declaring else position.turn
        better = [card for card, tricks in found.options[place].items() if tricks == before]
        yield Mistake(
            trick=position.trick_number,
            number=place + 1,
            seat=position.turn.letter,
            player=player_name(board, player),
            card=card_name(record.play[place]),
            cost=abs(after - before),
            better=tuple(map(card_name, better)),
            decisive=is_borne_out and [place] == turns[-1:],
        )


def player_name(board: ReviewedBoard, seat: Seat) -> str:
    """With no name of their own, players go by their seat and room."""
    name = board.players.get(seat.letter, seat.title)
    if list(board.players.values()).count(name) > 1:  # as robots do
        name = f"{name} ({seat.title})"
    return f"{name}, {board.room} room" if board.room and name == seat.title else name


def _warn_of_faults(boards: Sequence[ReviewedBoard]) -> None:
    losses = Losses()
    for board in boards:
        if len(boards) > 1:
            losses.note((board.board, board.room or ""), board.faults)
        else:
            for fault in board.faults:
                warn(fault)
    losses.warn()
