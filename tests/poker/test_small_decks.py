"""Every combination of options, against a plain listing of the hands of a small deck."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from math import comb

import pytest

from trickwise import poker

ACES = ("both", "high", "low", "wrap")
# adding, using, exactly, whether some cards are given
QUESTIONS = [
    (None, None, False, False),
    (1, None, False, False),
    (1, None, True, False),
    (2, None, True, False),
    (None, 2, False, False),
    (None, 1, True, False),
    (None, None, False, True),
    (1, None, False, True),
    (1, None, True, True),
    (None, 0, False, True),
    (None, 1, False, True),
    (None, 2, False, True),
    (1, 1, False, True),
    (1, 2, True, True),
]


def sequences(ranks, length, ace):
    line = {"both": "A" + ranks, "high": ranks, "low": "A" + ranks[:-1], "wrap": ranks * 2}[ace]
    runs = (set(line[start : start + length]) for start in range(len(line)))
    return [run for run in runs if len(run) == length]


def qualifies(hand, targets, given, adding, using, exactly):
    if using is not None and not given:
        shares = [len(target & hand) for target in targets]
        return using in shares if exactly else max(shares) >= using
    if using is None:
        gaps = [len(target - hand - given) for target in targets]
    else:
        gaps = [
            len(target - set(played) - hand)
            for target in targets
            for played in combinations(target & given, using)
        ]
    nearest = min(gaps, default=99)
    return nearest == adding if exactly else nearest <= (adding or 0)


@pytest.mark.parametrize("ace", ACES)
@pytest.mark.parametrize(("adding", "using", "exactly", "has_given"), QUESTIONS)
def test_rank_sets_and_their_hands(ace, adding, using, exactly, has_given):
    ranks, n = "789TJQKA", 3
    targets = sequences(ranks, 4, ace)
    givens = [("AK8", False), ("AK8", True), ("AsAhKs8h", False), ("AsKs8h", True)]
    for given, disjoint in givens if has_given else [(None, False)]:
        known = set(given or "") & set(ranks)
        options = {"straight": 4, "adding": adding, "using": using, "exactly": exactly}
        options |= {"given": given, "disjoint": disjoint, "ace": ace, "ranks": ranks, "suits": 2}
        free = [rank for rank in ranks if not (disjoint and rank in known)]
        deck = [rank + suit for rank in free for suit in "sh" if rank + suit not in (given or "")]
        hands = [{card[0] for card in hand} for hand in combinations(deck, n)]
        good = [hand for hand in hands if qualifies(hand, targets, known, adding, using, exactly)]
        by_cards = poker.ranksets(n, cards=True, **options)
        assert (by_cards.count, by_cards.total) == (len(good), len(hands))

        sets = [set(chosen) for chosen in combinations(free, n)]
        wanted = [one for one in sets if qualifies(one, targets, known, adding, using, exactly)]
        by_sets = poker.ranksets(n, listed=True, **options)
        assert (by_sets.count, by_sets.total) == (len(wanted), len(sets))
        assert sorted(sorted(name) for name in by_sets.sets) == sorted(map(sorted, wanted))
        assert by_sets.probability == sum(len(hand) == n for hand in good) / len(hands)


@pytest.mark.parametrize("ace", [None, *ACES])
@pytest.mark.parametrize(("adding", "using", "exactly", "has_given"), QUESTIONS)
def test_flushes_and_straight_flushes(ace, adding, using, exactly, has_given):
    ranks, suits, n, length = "TJQKA", "shd", 4, 3
    runs = sequences(ranks, length, ace) if ace else list(combinations(ranks, length))
    targets = [{rank + suit for rank in run} for run in runs for suit in suits]
    given = {"As", "Js", "Kh"} if has_given else set()
    deck = [rank + suit for rank in ranks for suit in suits if rank + suit not in given]
    hands = [set(hand) for hand in combinations(deck, n)]
    if ace is None and using is not None and not given:
        # A flush may be any cards of the suit, so it is the whole suit that is shared.
        targets = [{rank + suit for rank in ranks} for suit in suits]
    good = [hand for hand in hands if qualifies(hand, targets, given, adding, using, exactly)]

    def lengths(hand):
        return tuple(sum(card[1] == suit for card in hand) for suit in suits)

    def patterns(some):
        return Counter("-".join(str(k) for k in sorted(lengths(h))[::-1] if k) for h in some)

    options = {"adding": adding, "using": using, "exactly": exactly, "given": " ".join(given)}
    options |= {"straight": bool(ace), "ace": ace or "both", "ranks": ranks, "suits": 3}
    result = poker.flushes(n, length=length, **options)
    assert (result.hands, result.total) == (len(good), len(hands))
    assert result.multisets == len(set(map(lengths, good)))
    assert result.all_multisets == len(set(map(lengths, hands)))
    assert {row.key: row.all_hands for row in result.rows} == patterns(hands)
    assert {row.key: row.hands for row in result.rows if row.hands} == patterns(good)


@pytest.mark.parametrize(
    ("of", "by", "cap"), list(product(("ranks", "suits"), ("distinct", "shape"), ("deck", None)))
)
def test_multisets(of, by, cap):
    k, items, copies = 5, *((4, 3) if of == "ranks" else (3, 4))

    def key(chosen):
        counts = sorted(Counter(chosen).values(), reverse=True)
        return str(len(counts)) if by == "distinct" else "-".join(map(str, counts))

    every = combinations_with_replacement(range(items), k)
    allowed = [one for one in every if cap is None or max(Counter(one).values()) <= copies]
    hands = Counter(map(key, combinations(list(range(items)) * copies, k)))
    result = poker.multisets(k, of=of, by=by, cap=cap, ranks="JQKA", suits=3)
    assert {row.key: row.multisets for row in result.rows} == Counter(map(key, allowed))
    assert {row.key: row.hands for row in result.rows if row.hands} == hands
    assert result.compositions == len({tuple(Counter(one).values()) for one in allowed})


def test_a_deck_without_an_ace_has_no_wheel():
    assert poker.ranksets(3, straight=3, ranks="23456").count == 3


def test_the_order_of_a_decks_ranks_does_not_matter():
    shuffled = "".join(random.Random(1).sample("6789TJQKA", 9))
    assert poker.ranksets(5, straight=5, ranks=shuffled).count == 6


def test_counts_stay_exact_past_64_bits():
    result = poker.ranksets(60, straight=13, suits=8, cards=True)
    every_rank = sum((-1) ** k * comb(13, k) * comb(8 * (13 - k), 60) for k in range(14))
    assert result.count == every_rank > 2**64
