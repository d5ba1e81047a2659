"""What is said about solved boards."""

from collections.abc import Iterator

from trickwise.boards.solve.figures import Solution, SolvedBoard
from trickwise.cards.names import Seat, Vul
from trickwise.views.figures import counted, signed

_MOST_NAMED = 8
_CONDITIONS: dict[tuple[str | None, str | None], str] = {  # by how the dealer and vul were settled
    (
        "Law 2",
        "Law 2",
    ): "No dealer or vulnerability is given{}, so Law 2 sets them by board number.",
    ("Law 2", None): "No dealer is given{}, so Law 2 sets it by board number.",
    (None, "Law 2"): "No vulnerability is given{}, so Law 2 sets it by board number.",
    ("default", "default"): (
        "No dealer or vulnerability is given{}, so it is assumed that North deals and nobody is "
        "vulnerable."
    ),
    ("default", None): "No dealer is given{}, so it is assumed that North deals.",
    (None, "default"): "No vulnerability is given{}, so it is assumed that nobody is vulnerable.",
}
_SPOTS = "Some cards are written x{}, so they are taken to be the lowest, from West round to South."
_SEATS = {
    "order": "No seats are named{}, so the order is assumed to be North, East, South, West.",
    "layout": "No seats are named{}, so North is assumed to be at the top, with West on the left.",
}


def board_name(board: SolvedBoard) -> str:
    return f"Board {board.board}, {board.room} room" if board.room else f"Board {board.board}"


def _size(board: SolvedBoard) -> int:
    return len(board.deal[2:].split()[0].replace(".", ""))


def board_title(board: SolvedBoard) -> str:
    name = board_name(board)
    if board.par is None:
        return f"{name}: an ending of {counted(_size(board), 'card')}"
    return f"{name}: {Seat.parse(board.dealer).title} deals, {Vul(board.vul).english}"


def par_sentence(board: SolvedBoard) -> str:
    if board.par is None:
        return (
            f"These are declarer's tricks out of {_size(board)}, with the player on declarer's "
            "left to lead. An ending has no par."
        )
    contracts = "; or ".join(one.english for one in board.par.contracts) or "passed out"
    return f"Par is {signed(board.par.score, 0)} for North–South: {contracts}."


def headline(solved: Solution) -> str:
    if len(solved.boards) == 1:
        return par_sentence(solved.boards[0])
    skipped = f", and {len(solved.source.skipped):,} skipped" if solved.source.skipped else ""
    return f"{counted(len(solved.boards), 'board')} solved{skipped}."


def small_print(solved: Solution) -> list[str]:
    deals, cores = counted(len(solved.boards), "deal"), counted(solved.workers, "core")
    took = f"Took {solved.seconds:.2f} s for {deals} on {cores}."
    return [*assumptions(solved.boards), took]


def assumptions(boards: tuple[SolvedBoard, ...]) -> Iterator[str]:
    concerned: dict[str, list[str]] = {}
    for board in boards:
        dealer, vul, seats = map(board.assumed.get, ("dealer", "vul", "seats"))
        spots = board.assumed.get("spots") and _SPOTS
        for sentence in filter(
            None, [_CONDITIONS.get((dealer, vul)), _SEATS.get(seats or ""), spots]
        ):
            concerned.setdefault(sentence, []).append(board.board)
    for sentence, labels in concerned.items():
        yield sentence.format("" if len(labels) == len(boards) else f" for {_named(labels)}")


def _named(labels: list[str]) -> str:
    if len(labels) == 1:
        return f"board {labels[0]}"
    if len(labels) > _MOST_NAMED + 1:
        labels = [*labels[:_MOST_NAMED], f"{len(labels) - _MOST_NAMED:,} more"]
    return f"boards {', '.join(labels[:-1])} and {labels[-1]}"
