"""What every engine must do: agree with a plain minimax and published results, and refuse junk."""

import functools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import trickwise as tw
from native.tools.compare import full_table
from native.tools.deals import NOTRUMP, ending, random_deal
from tests.conftest import NO_SHARED_FOLDER
from trickwise.boards.review.tracing import Line, trace
from trickwise.cards.names import Seat, Strain
from trickwise.cards.play import Position, parse_cards
from trickwise.errors import InputError
from trickwise.solving import dds, native
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.positions import moments_of

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "dds-list100.txt"


@pytest.fixture(params=["dds", "native", "portable"])
def kind(request):
    if not (dds if request.param == "dds" else native).is_available():
        pytest.skip(f"the {request.param} engine is not installed")
    return request.param


@pytest.fixture
def engine(kind):
    return dds.DdsEngine() if kind == "dds" else native.NativeEngine(portable=kind == "portable")


def parse_pbn(text):
    deal = np.zeros((4, 4), np.uint16)
    for seat, hand in enumerate(text[2:].split(), "NESW".index(text[0])):
        for suit, ranks in enumerate(hand.split(".")):
            deal[seat % 4, suit] = sum(1 << "23456789TJQKA".index(rank) for rank in ranks)
    return deal


def minimax_leads(deal, strain, declarer, leader=None, trick=()):
    """Declarer's tricks after each card that can come next, by trying every legal card."""

    @functools.cache
    def tricks(hands, seat, played):
        if len(played) == 4:
            best = max(played, key=lambda c: (c[0] == strain, c[0] == played[0][0], c[1]))
            winner = (seat + played.index(best)) % 4
            return (winner % 2 == declarer % 2) + (tricks(hands, winner, ()) if hands[0] else 0)
        following = [card for card in hands[seat] if played and card[0] == played[0][0]]
        results = [after(hands, seat, played, card) for card in following or hands[seat]]
        return max(results) if seat % 2 == declarer % 2 else min(results)

    def after(hands, seat, played, card):
        return tricks(tuple(hand - {card} for hand in hands), (seat + 1) % 4, (*played, card))

    hands = tuple(
        frozenset((s, r) for s in range(4) for r in range(13) if holdings[s] >> r & 1)
        for holdings in deal.tolist()
    )
    hands = tuple(hand - {*trick} for hand in hands)
    leads = np.full((4, 13), NOT_HELD)
    seat = (declarer + 1 if leader is None else leader + len(trick)) % 4
    for card in [card for card in hands[seat] if trick and card[0] == trick[0][0]] or hands[seat]:
        leads[card] = after(hands, seat, trick, card)
    return leads


@functools.cache
def solved_endings():
    rng = np.random.default_rng(8)
    problems = [
        (ending(rng, size, suits=rng.integers(2, 5)), int(rng.integers(5)), int(rng.integers(4)))
        for size in [1, 2, 3, 3, 4] * 20
    ]
    return [(*problem, minimax_leads(*problem)) for problem in problems]


def reference_records(tag, kind=int):
    """Each deal of DDS's list, as (deal, strain, leader, the numbers on its `tag` line)."""
    if not REFERENCE.exists():
        pytest.skip(NO_SHARED_FOLDER)
    records = []
    for line in REFERENCE.read_text().splitlines():
        if line.startswith("PBN"):
            strain, leader = map(int, line.split()[3:5])
            deal = parse_pbn(line.split('"')[1])
        elif line.startswith(tag):
            records.append((deal, strain, leader, [kind(word) for word in line.split()[1:]]))
    assert len(records) == 100
    return records


def test_endings_match_a_plain_minimax(engine):
    for deal, strain, declarer, leads in solved_endings():
        best_lead = leads[leads != NOT_HELD].min()
        assert engine.leads(deal[None], strain, declarer)[0].tolist() == leads.tolist()
        assert engine.tricks(deal[None], strain, [declarer])[0, 0] == best_lead
        assert full_table(engine, deal)[strain, declarer] == best_lead


MINIMAX = {}  # so that each engine need not wait for it again


def test_positions_in_mid_trick_match_a_plain_minimax(engine):
    rng = np.random.default_rng(9)
    for size in [1, 2, 3, 3, 3, 4] * 4:
        hands, strain = ending(rng, size, suits=rng.integers(2, 5)), Strain(rng.integers(5))
        line = [Position(tuple(map(tuple, hands.tolist())), strain, Seat(rng.integers(4)))]
        for _ in range(4 * size - 1):
            line.append(line[-1].after(int(rng.choice(line[-1].legal))))
        line += line[::-3]  # going back must do no harm to what the engine has kept
        moments = moments_of(line)
        found = zip(engine.cards(moments, strain), engine.outcomes(moments, strain), strict=True)
        for position, moment, (cards, outcome) in zip(line, moments, found, strict=True):
            trick = tuple(divmod(card, 13) for card in position.trick)
            key = moment[:4].tobytes(), strain, position.leader, trick
            if key not in MINIMAX:
                MINIMAX[key] = minimax_leads(moment[:4], strain, Seat.NORTH, *key[2:])
            expected = MINIMAX[key]
            scores = expected[expected != NOT_HELD]
            assert cards.tolist() == expected.tolist()
            assert outcome == (scores.min() if position.turn.side else scores.max())


def test_every_play_matches_its_published_trace(kind):
    with ThreadPoolExecutor(1) as thread:
        solver = tw.Solver(engine=kind, cache=False, executor=thread)
        lines = []
        for deal, strain, leader, (_, cards) in reference_records("PLAY", str):
            opening = Position(tuple(map(tuple, deal.tolist())), Strain(strain), Seat(leader))
            positions, fault = opening.line(parse_cards(cards.strip('"')))
            assert fault is None
            lines.append(Line(positions, opening.leader.side.other))
        traces = trace(lines, solver, tw.Progress())
    for found, (*_, (count, *tricks)) in zip(traces, reference_records("TRACE"), strict=True):
        assert found.tricks[:count] == tricks  # the list leaves out the last trick
        for place in found.costly:
            assert {*found.tricks[place : place + 2]} <= {*found.options[place].values()}


@pytest.mark.parametrize(
    "trick", [[4, 0, 0, 0], [0, 2, 0, 0], [0, 1, 15, 0], [0, 0, 2, 0], [0, 53, 0, 0]]
)
def test_an_illegal_trick_is_refused(engine, trick):
    hands = [[1 << seat, 1 << seat, 0, 0] for seat in range(4)]
    for ask in (engine.outcomes, engine.cards):
        with pytest.raises(InputError, match="not legal"):
            ask(np.array([[*hands, trick]], np.uint16), NOTRUMP)


def test_tables_match_the_published_list(engine, kind):
    # The slower engines take a share of the list, to keep the suite quick.
    records = reference_records("TABLE")[:: 1 if kind == "native" else 50]
    tables = np.array([full_table(engine, deal) for deal, *_ in records])
    assert tables.reshape(-1, 20).tolist() == [table for *_, table in records]


def test_leads_match_the_published_list(engine, kind):
    for deal, strain, leader, numbers in reference_records("FUT")[:: 1 if kind == "native" else 10]:
        expected = np.full((4, 13), NOT_HELD)
        for suit, rank, equals, score in np.reshape(numbers[1:], (4, -1)).T:
            sequence = [r for r in range(13) if (1 << rank | equals) >> (r + 2) & 1]
            expected[suit, sequence] = 13 - score
        assert engine.leads(deal[None], strain, (leader - 1) % 4)[0].tolist() == expected.tolist()


def test_a_hand_of_equal_cards_is_scored(engine):
    suit_each = np.diag(np.full(4, 0x1FFF, np.uint16))[None]
    assert engine.tricks(suit_each, NOTRUMP, range(4)).tolist() == [[0, 0, 0, 0]]
    assert engine.tricks(suit_each, 1, [3, 0, 1]).tolist() == [[13, 0, 13]]
    assert engine.leads(suit_each, 0, 0)[0, 1].tolist() == [13] * 13


def test_no_deals_and_no_declarers_give_empty_answers(engine):
    deals = random_deal(np.random.default_rng(0))[None]
    assert engine.tricks(deals[:0], 0, [0, 2]).shape == (0, 2)
    assert engine.tricks(deals, 0, []).shape == (1, 0)
    assert engine.leads(deals[:0], 0, 0).shape == (0, 4, 13)


def test_strided_arrays_and_numpy_integers_are_accepted(engine):
    deal, strain, declarer, leads = solved_endings()[4]
    deals = np.asfortranarray([deal] * 20)[::2]
    found = engine.leads(deals, np.int64(strain), np.int8(declarer))
    assert found.tolist() == [leads.tolist()] * 10
    tricks = engine.tricks(deals, strain, np.array([declarer]))
    assert tricks.tolist() == [[leads[leads != NOT_HELD].min()]] * 10


def test_threads_can_share_an_engine(engine):
    rng = np.random.default_rng(3)
    batches = [np.array([ending(rng, 8) for _ in range(10)]) for _ in range(4)]
    alone = [engine.tricks(deals, 1, range(4)).tolist() for deals in batches]
    with ThreadPoolExecutor(4) as pool:
        together = pool.map(lambda deals: engine.tricks(deals, 1, range(4)).tolist(), batches)
    assert list(together) == alone


@pytest.mark.parametrize(
    ("spades", "fault"),
    [
        ([1, 2, 4, 4], "a card in two hands"),
        ([1, 2, 4, 24], "hands of different sizes"),
        ([1, 2, 4, 1 << 13], "a rank above the ace"),
        ([0, 0, 0, 0], "no cards"),
    ],
)
def test_a_bad_deal_is_refused_and_does_no_harm(engine, spades, fault, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    deals = np.zeros((2, 4, 4), np.uint16)
    deals[:, :, 0] = [[1, 2, 4, 8], spades]
    for ask in (lambda d: engine.tricks(d, 0, [0]), lambda d: engine.leads(d, 0, 0)):
        with pytest.raises(InputError, match=f"index 1 has {fault}"):
            ask(deals)
    assert engine.tricks(deals[:1], 0, range(4)).tolist() == [[0, 1, 0, 1]]
    assert not list(tmp_path.iterdir())  # DDS writes dump.txt when it sees bad input


def test_bad_arguments_are_refused(engine):
    deals = random_deal(np.random.default_rng(0))[None]
    for field, arguments in [
        ("strain", (deals, 5, 0)),
        ("strain", (deals, -1, 0)),
        ("strain", (deals, 1.0, 0)),
        ("declarer", (deals, 0, 4)),
        ("deals", (deals[0], 0, 0)),
        ("deals", (deals.astype(np.int64), 0, 0)),
    ]:
        with pytest.raises(InputError) as refusal:
            engine.leads(*arguments)
        assert refusal.value.field == field
