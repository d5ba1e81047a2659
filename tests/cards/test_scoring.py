import ctypes
import itertools
from functools import cache

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.par import Par, needed_after, par, par_after
from trickwise.cards.scoring import declarer_score, imps, scores_by_tricks


@pytest.mark.parametrize(
    ("contract", "tricks", "scores"),
    [
        ("7NT", 13, (1520, 2220)),
        ("7NTXX", 13, (2280, 2980)),
        ("1CXX", 7, (230, 230)),
        ("2HX", 9, (570, 870)),
        ("3NT", 10, (430, 630)),
        ("4SX", 6, (-800, -1100)),
        ("7NTXX", 0, (-7000, -7600)),
    ],
)
def test_published_scores(contract, tricks, scores):
    assert (
        tuple(declarer_score(Contract.parse(contract), tricks, v) for v in (False, True)) == scores
    )


def test_every_score_agrees_with_endplay():
    types = pytest.importorskip("endplay.types")
    vuls = {Vul.NONE: "none", Vul.NS: "ns", Vul.EW: "ew", Vul.BOTH: "both"}
    for level, strain, doubled, seat, vul in itertools.product(
        range(1, 8), Strain, range(3), Seat, Vul
    ):
        ours = Contract(level, strain, seat, doubled)
        theirs = [
            types.Contract(
                level=level,
                denom=types.Denom(strain),
                declarer=types.Player(seat),
                penalty=types.Penalty(1 << doubled),
                result=tricks - level - 6,
            ).score(types.Vul[vuls[vul]])
            for tricks in range(14)
        ]
        assert scores_by_tricks(ours, vul, seat.side).tolist() == theirs
        assert (-scores_by_tricks(ours, vul, Side(1 - seat.side))).tolist() == theirs


def test_the_imp_scale_is_that_of_law_78():
    tops = [10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290, 1490]
    tops = np.array([*tops, 1740, 1990, 2240, 2490, 2990, 3490, 3990])
    assert imps(tops).tolist() == list(range(24))
    assert imps(-tops - 10).tolist() == [-n for n in range(1, 25)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("3n", "3NT"),
        ("3NT-N", "3NT-N"),
        ("5cx by west", "5CX-W"),
        ("2sXX e", "2SXX-E"),
        ("4♥", "4H"),
        ("PASS", "Pass"),
        ("3N N", "3NT-N"),
    ],
)
def test_contracts_are_read_as_players_write_them(text, name):
    assert str(Contract.parse(text)) == name


@pytest.mark.parametrize(
    "text", ["8S", "0H", "4", "4HXXX", "3NT-", "3NT-Q", "4H 4S", "", "4SXNX", "3NT-NS"]
)
def test_a_contract_that_is_not_wholly_understood_is_refused(text):
    with pytest.raises(tw.ParseError):
        Contract.parse(text)


def test_par_agrees_with_dds_on_random_tables():
    library = pytest.importorskip("endplay._dds")
    rng = np.random.default_rng(1)
    for _ in range(400):
        # North–South's tricks as either declarer, and the rest to East–West less a little.
        ours = rng.integers(2, 12, (5, 1)) - (rng.random((5, 2)) < 0.15)
        theirs = 13 - ours.max(axis=1, keepdims=True) - (rng.random((5, 2)) < 0.3)
        table = np.stack([ours[:, 0], theirs[:, 0], ours[:, 1], theirs[:, 1]], axis=1).astype(
            np.int8
        )
        dealer, vul = int(rng.integers(4)), int(rng.integers(4))
        results, answer = library.ddTableResults(), library.parResultsMaster()
        ctypes.memmove(
            ctypes.byref(results), table.astype(np.int32).ctypes.data_as(ctypes.c_void_p), 80
        )
        library.DealerParBin(results, answer, dealer, vul)
        assert (
            par(table, (Vul.NONE, Vul.BOTH, Vul.NS, Vul.EW)[vul], Seat(dealer)).score
            == answer.score
        ), table


def test_a_sacrifice_may_take_the_very_bid_that_the_other_side_wants():
    table = np.full((5, 4), 6, dtype=np.int8)
    table[Strain.NOTRUMP] = [7, 7, 8, 6]
    result = par(table, Vul.NONE, Seat.EAST)
    assert (result.score, [str(one) for one in result.contracts]) == (100, ["2NTX-E-1"])


def test_the_dealer_gets_the_first_turn():
    table = np.full((5, 4), 6, dtype=np.int8)
    table[Strain.NOTRUMP] = 7
    assert [par(table, Vul.NONE, dealer).score for dealer in Seat] == [90, -90, 90, -90]
    assert par(np.full((5, 4), 6, dtype=np.int8), Vul.NONE, Seat.NORTH) == Par(0, ())


BIDS = [(level, Strain(strain)) for level in range(1, 8) for strain in (3, 2, 1, 0, 4)]


def by_every_call(start, table, vul, named):
    """North–South's score, from trying every pass, double, redouble and bid at each turn."""
    named = {**named, (start.strain, start.declarer.side): start.declarer}

    @cache
    def value(bid, holder, doubled, turn, passes):
        level, strain = BIDS[bid]
        if passes == 3:
            seats = [named[strain, holder]] if (strain, holder) in named else holder.seats
            taken = max(int(table[strain, seat]) for seat in seats)
            score = declarer_score(
                Contract(level, strain, seats[0], doubled), taken, vul.covers(holder)
            )
            return score if holder == Side.NS else -score
        calls = [(bid, holder, doubled, turn.other, passes + 1)]
        calls += [(higher, turn, 0, turn.other, 0) for higher in range(bid + 1, 35)]
        if doubled == (turn == holder):
            calls.append((bid, holder, doubled + 1, turn.other, 0))
        return (max if turn == Side.NS else min)(value(*call) for call in calls)

    side = start.declarer.side
    turn = side if start.doubled == 1 else side.other
    return value(BIDS.index((start.level, start.strain)), side, start.doubled, turn, 0)


def test_par_after_a_bid_agrees_with_trying_every_call():
    rng = np.random.default_rng(1)
    for _ in range(150):
        ours = rng.integers(2, 12, (5, 1))
        table = np.hstack([ours, 13 - ours] * 2) + rng.integers(-1, 2, (5, 4))
        vul, seat = list(Vul)[rng.integers(4)], Seat(rng.integers(4))
        start = Contract(*BIDS[rng.integers(5, 35)], seat, int(rng.choice([0, 0, 0, 1, 2])))
        named = {(Strain(rng.integers(5)), seat.left.side): seat.left}
        needed = np.zeros_like(table)
        for place in needed_after(start, named):
            needed[place] = table[place]
        end = par_after(start, needed, vul, named)
        score = scores_by_tricks(end, vul, Side.NS)[table[end.strain, end.declarer]]
        assert score == by_every_call(start, table, vul, named), (start, table, vul)
