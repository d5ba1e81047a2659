"""What is said about the play."""

from trickwise.boards.review.boards import Claim, Mistake, ReviewedBoard
from trickwise.boards.review.figures import Review
from trickwise.boards.solve.sentences import assumptions
from trickwise.cards.endings import parse_played
from trickwise.cards.names import Seat
from trickwise.cards.play import cards_english, parse_cards
from trickwise.views.figures import counted, signed


def in_symbols(*names: str) -> str:
    return cards_english(parse_cards(" ".join(names)))


def answer(reviewed: Review) -> str:
    boards = reviewed.boards
    if len(boards) == 1:
        return board_summary(boards[0])
    skipped = reviewed.solution.source.skipped
    opening = f"{counted(len(boards), 'board')} reviewed"
    opening += f", and {len(skipped):,} skipped." if skipped else "."
    return f"{opening} {_cost([error for board in boards for error in board.errors])}"


def board_summary(board: ReviewedBoard) -> str:
    if board.contract is None:
        return "There is no contract, so there is no play to review."
    contract = parse_played(board.contract)
    if contract.is_passed_out:
        return f"The deal was passed out.{_against_par(board)}"
    if board.result is None:
        return f"{contract.english}. {_so_far(board)}"
    outcome = counted(board.result, "trick")
    if board.score is not None:
        spare = board.result - contract.tricks_needed
        outcome += f", {-spare} down" if spare < 0 else ", making"
    sentences = [
        f"{contract.english} took {outcome}. Double dummy it takes {board.tricks[0]}."
        + _against_par(board),
        _cost(list(board.errors)) if board.played else "No cards are recorded.",
        claim_verdict(board.claim) if board.claim else "",
    ]
    return " ".join(filter(None, sentences))


def _so_far(board: ReviewedBoard) -> str:
    first, now = board.tricks[0], board.tricks[-1]
    state = f"Double dummy, declarer takes {counted(first, 'trick')}."
    if board.played:
        state = (
            f"Double dummy, declarer had {counted(first, 'trick')} before the lead, and has {now} "
            f"after {counted(len(board.played), 'card')}. {_cost(list(board.errors))}"
        )
    assert board.turn and board.contract
    seat = Seat.parse(board.turn)
    best = [card for card, tricks in board.cards.items() if tricks == now]
    if len(board.cards) == 1:
        return f"{state} {seat.title} must play {in_symbols(*best)}."
    if len(best) == len(board.cards):
        return f"{state} {seat.title} is to play, and every card is as good."
    return f"{state} {seat.title} is to play. Best: {in_symbols(*best)}."


def _against_par(board: ReviewedBoard) -> str:
    if board.par is None or board.score is None:
        return ""
    return f" North–South score {signed(board.score, 0)}, and par is {signed(board.par.score, 0)}."


def _cost(errors: list[Mistake]) -> str:
    if not errors:
        return "No card cost a trick."
    tricks = counted(sum(error.cost for error in errors), "trick")
    return f"{counted(len(errors), 'card')} cost {tricks}{' in all' if len(errors) > 1 else ''}."


def claim_verdict(claim: Claim) -> str:
    spare = claim.tricks - claim.double_dummy
    subject = f"The claim of {counted(claim.tricks, 'trick')}"
    if spare > 0:
        return f"{subject} is {spare} more than best defence allows."
    if spare < 0:
        return f"{subject} is {-spare} fewer than declarer could have taken."
    return f"{subject} is right, double dummy."


def small_print(reviewed: Review) -> list[str]:
    boards, cores = counted(len(reviewed.boards), "board"), counted(reviewed.workers, "core")
    return [
        "All of this is double dummy. A card that costs a trick with every hand in view may still "
        "have been the best chance.",
        *assumptions(reviewed.solution.boards),
        f"Took {reviewed.seconds:.2f} s for {boards} on {cores}.",
    ]
