"""Each player's share of the pot, if all go to the showdown."""

import math
from collections.abc import Sequence
from fractions import Fraction

from trickwise.errors import InputError, check_count
from trickwise.estimates import allowing_for_swings
from trickwise.limits import MOST_DEALS, MOST_PLAYERS
from trickwise.poker.deck import Card, Integers
from trickwise.poker.equity_result import Equity, HandEquity
from trickwise.poker.games import HAND, Game, parse_game
from trickwise.poker.matchups import list_matchups, numbered, up_to_suits
from trickwise.poker.notation import card_text, known_cards, parse_board, parse_cards, with_symbols
from trickwise.poker.question import PokerEquity
from trickwise.poker.ranges import Player, is_exact, parse_player
from trickwise.poker.runouts import Runouts
from trickwise.poker.sampling import sample_tally
from trickwise.progress import Progress
from trickwise.seeds import choose_seed

_MOST_JUDGED = 300_000_000  # hands, which is a few seconds' work, before an estimate takes over
_SAMPLE = 500_000


def count_equity(asked: PokerEquity, progress: Progress) -> Equity:
    deals, seed = asked.deals, asked.seed
    rules = parse_game(asked.game, asked.trips_beat_straight)
    shared = parse_board(asked.board, rules.deck)
    gone = parse_cards(asked.dead, rules.deck, "dead", shared)
    players = _players(asked.hands, rules, shared + gone)
    stock = rules.deck.size - len(shared + gone) - rules.hole_cards * len(players)
    if stock < HAND - len(shared):
        raise InputError("These hands and dead cards leave too few to finish the board.", "dead")
    if deals is not None:
        check_count(deals, "deals", 2, MOST_DEALS)

    context = known_cards(rules.deck, Board=shared, Dead=gone)
    context += ["Trips beat a straight."] if asked.trips_beat_straight else []
    context += [note for one in players for note in one.notes]
    tally, seed = _tally(rules, players, shared, gone, deals or _SAMPLE, seed, progress)
    figures = [_figures(tally, place, one, seed is None) for place, one in enumerate(players)]
    return Equity(
        boards=int(tally.sum()),
        hands=tuple(figures),
        seed=seed,
        game=rules.title,
        board=with_symbols([card_text(card, rules.deck) for card in shared]),
        context=tuple(context),
        boards_each=math.comb(stock, HAND - len(shared)),
        is_weighted=not all(one.is_even for one in players),
    )


def _players(texts: Sequence[str], game: Game, known: list[Card]) -> list[Player]:
    if isinstance(texts, list | tuple):
        texts = [one for one in texts if str(one).lower() not in ("v", "vs", "vs.")]
    if not isinstance(texts, list) or not 2 <= len(texts) <= MOST_PLAYERS:
        message = f"Give 2 to {MOST_PLAYERS} hands, each on its own, such as AhKh and QsQd."
        raise InputError(message, "hands")
    players, taken = {}, list(known)
    for place in sorted(range(len(texts)), key=lambda one: not is_exact(texts[one])):
        players[place] = player = parse_player(texts[place], game, f"hands.{place}", taken)
        taken += () if player.is_range else player.holdings[0]
    return [players[place] for place in range(len(texts))]


def _tally(
    game: Game,
    players: Sequence[Player],
    board: Sequence[Card],
    dead: Sequence[Card],
    deals: int,
    seed: int | None,
    progress: Progress,
) -> tuple[Integers, int | None]:
    """How often each set of players wins, and the seed if that is an estimate."""
    known, groups = (numbered(board), numbered(dead)), list_matchups(dict(enumerate(players)))
    boards = math.comb(game.deck.size, HAND - len(board))
    is_listed = len(groups) == 1 and groups[0].weights.sum() * boards < 2**53  # so floats are exact
    runouts = Runouts(game, *known)
    # The suits have 24 orders, so the classes are at least a 24th as many as the matchups.
    if is_listed and runouts.work(groups[0].cards[::24]) <= _MOST_JUDGED:
        matchups, weights = up_to_suits(groups[0], *known)
        if runouts.work(matchups) <= _MOST_JUDGED:
            return runouts.tally(matchups, weights, progress), None
    given = sum(len(one.holdings[0]) for one in players if not one.is_range)
    every = math.comb(game.deck.size - len(board) - len(dead) - given, game.hole_cards)
    unknown = [
        place for place, one in enumerate(players) if len(one.holdings) == every and one.is_even
    ]
    groups = list_matchups(
        {place: one for place, one in enumerate(players) if place not in unknown}
    )
    seed = choose_seed(seed)
    return sample_tally(game, groups, unknown, known, deals, seed, progress), seed


def _figures(tally: Integers, place: int, player: Player, is_counted: bool) -> HandEquity:
    by_winners = [0] * (MOST_PLAYERS + 1)  # the pots that it has a share of
    for winners, boards in enumerate(tally.tolist()):
        by_winners[winners.bit_count()] += boards * (winners >> place & 1)
    total, pots = int(tally.sum()), list(enumerate(by_winners))[1:]
    share = sum((Fraction(boards, winners * total) for winners, boards in pots), Fraction(0))
    counts = player.text, len(player.holdings), by_winners[1], sum(by_winners[2:]), float(share)
    if is_counted:
        return HandEquity(*counts, share, None)
    variance = sum(boards / winners**2 for winners, boards in pots) / total - float(share) ** 2
    error = math.sqrt(max(variance, 0) / (total - 1))
    return HandEquity(
        *counts, None, allowing_for_swings(error, total, float(max(share, 1 - share)))
    )
