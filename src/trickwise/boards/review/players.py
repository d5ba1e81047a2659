"""What each player's cards cost, over all the boards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from trickwise.boards.review.boards import ReviewedBoard, player_name
from trickwise.cards.endings import parse_played
from trickwise.cards.names import Seat


@dataclass(frozen=True)
class PlayerResult:
    """`declared` and `defended` count boards with cards played. `errors` cost `tricks` in all."""

    player: str
    declared: int
    defended: int
    errors: int
    tricks: int


def by_player(boards: Sequence[ReviewedBoard]) -> tuple[PlayerResult, ...]:
    """Those who lost the fewest tricks come first."""
    counts: dict[str, Counter[str]] = {}
    for board in boards:
        if not (board.contract and board.played):
            continue
        declarer = parse_played(board.contract).declarer
        for seat in Seat:
            tally = counts.setdefault(player_name(board, seat), Counter())
            tally.update(declared=int(seat == declarer), defended=int(seat.side != declarer.side))
        for error in board.errors:
            counts[error.player].update(errors=1, tricks=error.cost)
    players = [
        PlayerResult(name, tally["declared"], tally["defended"], tally["errors"], tally["tricks"])
        for name, tally in counts.items()
        if tally["declared"] or tally["defended"]
    ]
    return tuple(sorted(players, key=lambda one: one.tricks))
