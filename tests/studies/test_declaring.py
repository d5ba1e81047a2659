"""`card` for declarer, who cannot see the defenders' cards."""

import random
import warnings
from functools import cache, reduce
from itertools import combinations
from operator import or_

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.contracts import Contract
from trickwise.cards.deals import hand_texts
from trickwise.cards.play import Position, card_name, cards_in, parse_cards
from trickwise.real_play.leading import lead_chances, lead_model, suit_traits

TWO_WAY = "AJT 432 432 5432", "K92 AKQ AKQ AKQJ"
HOLD_UP = "54 Q42 K432 Q543", "A32 AK3 QJT9 AK2"
TRUMPS_DRAWN = "HQ H2 H5 HK SA S2 S8 S3 S5 S4 SK H6"
# Each has the contract, the hands, the play and West; the right card and its chance, by the
# book or by counting; and a wrong card, with the most that it can make.
PROBLEMS = {
    "a safety play in trumps": (
        "6S", "5432 A32 A32 A32", "AQT98 K4 KQ4 KQ4", "HQ HA H5 H4 S2 S6", None, "SA", 0.85, "SQ", 0.8),
    "a two-way finesse": ("7NT", *TWO_WAY, "H5 H2 H6 HA", None, "CA", 0.58, "S2", 0.56),
    "a second chance, for a king that is well placed": (
        "6NT", "432 Q54 AQ3 QJ32", "AKQJT A32 54 AK4", "S9 S2 S5 SA", None, "H3", 0.75, "HA", 0.62),
    "the nine guards against four on either side": (
        "6NT", "K954 A32 A32 A32", "AJ32 K4 KQJ4 KQ4", "HQ H2 H5 HK SA S6 S4 S7 S2 S8", None, "S9", 1, "SK", 0.93),
    "a duck guards against 4-1": (
        "3NT", "32 432 AKQ432 32", "AK4 AK5 65 A7654", "SQ S2 S5 SA D5 D7", None, "D2", 0.97, "DA", 0.78),
    "a duck keeps the entry for 3-2": (
        "3NT", "32 432 AK5432 32", "AK4 AK5 76 A7654", "SQ S2 S5 SA D6 D8", None, "D2", 0.7, "DA", 0.25),
    "an honour from the two guards against 4-0": (
        "7S", "A954 A32 A32 A32", "KQT32 K4 KQ4 KQ4", "HQ H2 H5 HK", None, "SK", 1, "S2", 0.98),
    "the long hand has the queen five times in seven": (
        "7NT", *TWO_WAY, "H5 H2 H6 HA S2 S3", "5 spades", "ST", 5 / 7, "SA", 0.35),
    "vacant places choose the finesse": (
        "7NT", *TWO_WAY, "H5 H2 H6 HA S2 S3", "6 hearts", "SA", 0.65, "ST", 0.42),
    "vacant places choose the drop, by 11 to 4": (
        "7S", "AJT98 432 432 32", "K765 AKQ AKQ AKQ", "H5 H2 H6 HA SK S2 S8 S3 S5 S4", "6 diamonds", "SA", 0.72, "SJ", 0.36),
    "a count makes the finesse sure": (
        "7NT", *TWO_WAY, "H5 H2 H6 HA HK H7 H3 S3 DA D7 D2 D5 DK D8 D3 D6 DQ D9 D4 S4 CA C6 C2 C7 CK H8 C3 C8 S2 S5",
        None, "SA", 1, "ST", 0),
    "the drop in one suit, and then the finesse in the other": (
        "7NT", "5432 32 AKQJ 432", "AKJ AKJ 432 AKQJ", "D5 DA D6 D2 S2 S6", None, "SA", 0.62, "SJ", 0.55),
    "a 3-3 break, and then the finesse": (
        "7NT", "543 32 AKQJ 5432", "AKQ2 AQ 432 AKQJ", "D5 DA D6 D2", None, "S3", 0.7, "H2", 0.62),
    "a hold-up at trick one": ("3NT", *HOLD_UP, "SK S4 S6", "5 spades, ♠QJT", "S2", 0.56, "SA", 0.1),
    "a second hold-up": ("3NT", *HOLD_UP, "SK S4 S6 S2 SQ S5 S7", "5 spades, ♠JT", "S3", 0.56, "SA", 0.1),
    "the Bath coup": (
        "3NT", HOLD_UP[0], "AJ2 AK3 QJT9 AK2", "SK S4 S6", "5 spades, ♠Q", "S2", 1, "SA", 0.6),
    "a hold-up with king and jack": (
        "3NT", "54 Q42 A432 Q543", "KJ2 AK3 QJT9 AK2", "S6 S4 SQ", "6 spades, ♠A", "S2", 1, "SK", 0.8),
    "a finesse keeps East off lead": (
        "3NT", "Q4 K54 AJ432 432", "K32 A32 KT9 AK65", "S6 SQ S7 S2 D2 D5", "5 spades, ♠A", "D9", 0.96, "DK", 0.8),
    "a finesse keeps West off lead": (
        "3NT", "54 K54 AJ432 432", "A32 A32 KT9 AK65", "SK S4 S6 S2 SQ S5 S7 S3 SJ C2 S8 SA DT D5", "5 spades", "D2", 0.97, "DA", 0.86),
    "an exit saves the guess": (
        "5S", "KJT98 A2 A52 AJT", "AQ765 43 K43 K93", "HK HA H5 H3 SK S2 S5 S3 SJ S4 S6 H6 DA D6 D3 D7 D2 D8 DK D9",
        None, "H4", 1, "C3", 0.75),
    "the nine endplays West": (
        "5S", "KJT98 A2 A52 432", "AQ765 K3 K43 AQ9", f"{TRUMPS_DRAWN} HA H7 H3 H8 DA D6 D3 D7 D2 D8 DK D9 D4 DT D5 DJ C5",
        None, "C9", 1, "CA", 0.75),
    "ruffs come before trumps": (
        "4S", "432 2 A5432 5432", "AKQJT A43 76 A76", "S5 S2 S6 SA", None, "HA", 0.96, "SK", 0.3),
    "a discard comes before trumps": (
        "4S", "5432 432 AKQ J32", "KQJT9 A65 32 KQT", "HK H2 H7 HA", None, "D2", 0.8, "SK", 0.3),
    "overtaking reaches dummy": (
        "3NT", "432 432 AJT98 32", "AK5 AK5 KQ A7654", "SQ S2 S6 SA DK D2 D8 D3 DQ D4", None, "DA", 1, "D9", 0.36),
}  # fmt: skip


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(one, marks=[pytest.mark.slow] * (n > 2 and n % 3 > 0))
        for n, one in enumerate(PROBLEMS)
    ],
)
def test_a_problem(name):
    contract, north, south, played, west, right, chance, wrong, most = PROBLEMS[name]
    setting = tw.Setting(north=north, south=south, west=west)
    found = tw.card(setting, contract, played, deals=200, seed=1)
    good, bad = (next(one for one in found.cards if card in one.cards) for card in (right, wrong))
    noise = 2.5 * good.makes_se  # and a plan may fall short of the best, but never pass it
    assert chance - 0.06 - noise <= good.makes <= chance + 0.03 + noise, found
    assert good.imps_par >= -3 * good.imps_par_se, found
    assert bad.makes <= most + 2.5 * bad.makes_se and bad.imps_par < good.imps_par, found


def test_the_plan_is_told_and_double_dummy_is_said_to_be():
    contract, north, south, played, *_ = PROBLEMS["a second chance, for a king that is well placed"]
    setting = tw.Setting(north=north, south=south)
    found = tw.card(setting, contract, played, deals=100, seed=1)
    assert found.plan in found.answer and "♥Q" in found.plan and "♦Q" in found.plan
    seen = tw.card(
        tw.Setting(*TWO_WAY[:1], south=TWO_WAY[1]),
        "7NT",
        "H5 H2 H6 HA",
        deals=20,
        double_dummy=True,
    )
    assert (seen.cards[0].makes, seen.plan, seen.answer[:13]) == (1, None, "Double dummy:")


def test_declarer_must_see_dummy():
    with pytest.raises(tw.InputError, match="Give all 13 of North's cards"):
        tw.card(tw.Setting(south=TWO_WAY[1]), "7NT", "H5 H2 H6 HA")


def test_the_opening_lead_is_evidence():
    def jacks_and_length(**options):
        setting = tw.Setting(north="K64 A93 QJ852 J6", east="A32 J754 T3 Q954")
        found = tw.card(setting, "3NT", "SQ S4", deals=200, seed=1, **options)
        spades = found.array[:, 3, 0]
        return (spades >> 9 & 1).mean(), np.bitwise_count(spades).mean()

    (jacks, length), (any_jacks, any_length) = (
        jacks_and_length(),
        jacks_and_length(lead_inference=False),
    )
    assert jacks > 0.85 and any_jacks < 0.6 and length > any_length + 0.3


def test_a_hands_leads_share_one_chance_as_the_books_have_it():
    hand = tw.parse_deals("N:QJT43.K72.85.A62 AK2.AQJ.AKQ.KQJT 98765.T98.JT9.98 -").array[:, 0]
    suits = suit_traits(Contract.parse("3NT"), None)
    chances = {
        card_name(c): lead_chances(lead_model(), hand, c, suits)[0]
        for c in cards_in(hand[0].tolist())
    }
    assert sum(chances.values()) == pytest.approx(1) and chances["SQ"] > 0.5


def by_brute_force(now, needed):
    """For each card, the share of the layouts on which one plan makes, against defenders who know
    it. A plan is the set of those layouts, as bits."""

    def undominated(plans):
        kept = []
        for one in sorted(set(plans), key=int.bit_count, reverse=True):
            if all(one & ~other for other in kept):
                kept.append(one)
        return kept

    missing = cards_in(now.hands[1]) + cards_in(now.hands[3])
    layouts = list(combinations(missing, len(cards_in(now.hands[3]))))
    every = (1 << len(layouts)) - 1
    wests = {card: sum(1 << n for n, one in enumerate(layouts) if card in one) for card in missing}

    @cache
    def plans(ours, theirs, alive, leader, trick, needed):
        if len(trick) == 4:
            power = [
                (card // 13 == now.strain, card // 13 == trick[0] // 13, card) for card in trick
            ]
            leader = (leader + power.index(max(power))) % 4
            return plans(ours, theirs, alive, leader, (), needed - (leader % 2 == 0))
        if not trick and not 0 < needed <= len(ours[0]):
            return [alive if needed <= 0 else 0]
        seat, led = (leader + len(trick)) % 4, trick[0] // 13 if trick else None
        if seat % 2 == 0:
            found = []
            for card in [one for one in ours[seat // 2] if one // 13 == led] or ours[seat // 2]:
                if alive not in found:
                    found += after(ours, theirs, alive, leader, trick, needed, card)
            return undominated(found)
        held = {card: wests[card] if seat == 3 else every ^ wests[card] for card in theirs}
        following, found = (
            reduce(or_, (held[card] for card in theirs if card // 13 == led), 0),
            [alive],
        )
        for card in sorted(theirs):
            if some := reduce(or_, found) & held[card] & ~(following * (card // 13 != led)):
                later = after(ours, theirs, some, leader, trick, needed, card)
                found = undominated(a & (b | ~some) for a in found for b in later)
        return found

    def after(ours, theirs, alive, leader, trick, needed, card):
        return plans(
            tuple(one - {card} for one in ours),
            theirs - {card},
            alive,
            leader,
            (*trick, card),
            needed,
        )

    start = (
        tuple(frozenset(cards_in(now.hands[seat])) for seat in (0, 2)),
        frozenset(missing),
        every,
    )
    return {
        card: max(map(int.bit_count, after(*start, now.leader, now.trick, needed, card)))
        / len(layouts)
        for card in now.legal
    }


def an_ending(seed, size):
    """One after everybody has followed suit, in which declarer is on turn and may make or fail."""
    rng = random.Random(seed)
    options = {"lead_inference": False, "restricted_choice": False, "seed": 1}
    for hands in tw.deal(tw.Setting(*["balanced"] * 4), 200, seed=seed).array:
        strain, played, cards = rng.choice(["NT", "S"]), [], 52 - 4 * size + seed % 2
        now = Position.opening(hands.tolist(), Contract.parse(f"1{strain}"))
        for _ in range(cards):
            if safe := [
                c for c in now.legal if now.trick or all(one[c // 13] for one in now.hands)
            ]:
                played.append(
                    max(rng.choices(safe, k=1 if now.turn % 2 else 3), key=lambda c: c % 13)
                )
                now = now.after(played[-1])
        needed = rng.randint(2, size)
        if now.turn % 2 == 0 and len(played) == cards and now.won[0] + needed > 6:
            north, _, south, _ = hand_texts(hands)
            asked = f"{now.won[0] + needed - 6}{strain}-S", " ".join(map(card_name, played))
            with warnings.catch_warnings(action="ignore"):
                found = tw.card(tw.Setting(north=north, south=south), *asked, **options)
            if 0.1 < found.cards[0].makes < 0.95:
                return found, by_brute_force(now, needed)
    raise AssertionError("No such ending")


@pytest.mark.parametrize(("seed", "size"), [(1, 3), (2, 4), (3, 4), (5, 4), (9, 5), (11, 5)])
def test_a_short_ending_agrees_with_a_search_of_every_plan(seed, size):
    found, exact = an_ending(seed, size)
    for one in found.cards:
        assert one.makes == pytest.approx(exact[parse_cards(one.cards[0])[0]], abs=3 * one.makes_se)
