"""A position as the Play page draws it, so that the page needs none of the rules."""

from trickwise.boards.review.tracing import Line, last_options
from trickwise.cards.endings import parse_played
from trickwise.cards.names import Seat
from trickwise.cards.play import Position, card_name, cards_in, parse_cards, players_of, seen_by
from trickwise.errors import InputError, blaming
from trickwise.formats.hands import parse_deal_line
from trickwise.progress import Progress
from trickwise.records.writing import Json
from trickwise.solving.solver import Solver
from trickwise.views.figures import counted


def table_view(deal: str, bid: str, played: str, solver: Solver, progress: Progress) -> Json:
    contract, cards = parse_played(bid, "contract"), parse_cards(played, "played")
    with blaming("deal"):
        positions, fault = Position.opening(parse_deal_line(deal).hands, contract).line(cards)
    if fault:
        raise InputError(fault, "played")
    now, declarer = positions[-1], contract.declarer
    options = last_options(Line(positions, declarer.side), solver, progress)
    is_declarers = now.turn.side == declarer.side
    ours, theirs = now.won[declarer.side], now.won[declarer.side.other]
    best = (max if is_declarers else min)(options.values(), default=ours)
    plays = list(zip(players_of(cards, contract), cards, strict=False))
    turn = (
        f"Trick {now.trick_number}, {now.turn.title} to play." if options else "The play is over."
    )
    return {
        "played": played,
        "hands": {seat.letter: list(map(card_name, cards_in(now.hands[seat]))) for seat in Seat},
        "trick": {seat.letter: card_name(card) for seat, card in plays[-(len(now.trick) or 4) :]},
        "is_trick_over": not now.trick,
        "turn": now.turn.letter if options else None,
        "in_view": [seat.letter for seat in seen_by(now.turn, contract, bool(cards))],
        "roles": {declarer.letter: "declarer", declarer.partner.letter: "dummy"},
        "cards": {card_name(card): tricks for card, tricks in options.items()},
        "best": [card_name(card) for card, tricks in options.items() if tricks == best],
        "words": f"{turn} Declarer has won {ours}, and the defence {theirs}.",
        "outlook": f"With best play, declarer takes {counted(best, 'trick')} in all.",
    }
