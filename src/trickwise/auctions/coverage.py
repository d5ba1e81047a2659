"""How often a system makes each call at one point, and the hands that it leaves in doubt."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import NoReturn

from trickwise.auctions.hand_sets import common
from trickwise.auctions.notation import parse_auction
from trickwise.auctions.phrases import formula_of, phrase
from trickwise.auctions.reading import choices_at, read
from trickwise.auctions.system import Meaning, System
from trickwise.cards.auction import Auction, Call
from trickwise.cards.deals import DealArray, hand_texts
from trickwise.cards.names import Seat, Vul
from trickwise.conditions import algebra
from trickwise.conditions.constraints import Expression
from trickwise.conditions.formula import Formula
from trickwise.conditions.matching import matching
from trickwise.conditions.setting import constraints_of
from trickwise.conditions.tree import Number
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.counter import count
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError, LimitError, blaming
from trickwise.estimates import share_and_error
from trickwise.progress import Progress

SAMPLE = 100_000  # hands, where a count is too hard
_COUNTING_SECONDS = 3.0  # of estimated work, for each figure
SEED = 1


@dataclass(frozen=True)
class Share:
    """Of the hands that the caller may hold. Unless it is exact, it is of `SAMPLE` such hands."""

    fraction: Fraction
    is_exact: bool
    example: str | None

    @property
    def error(self) -> float | None:
        return None if self.is_exact else share_and_error(int(self.fraction * SAMPLE), SAMPLE)[1]


@dataclass(frozen=True)
class Coverage:
    system: System
    auction: Auction
    vul: Vul
    after: str  # the calls as they were written
    shown: Sequence[str]  # by each seat so far
    calls: Sequence[tuple[Call, Meaning, Share]]
    uncovered: Share
    doubly_covered: Share
    overlaps: Sequence[tuple[Call, Call, Share]]  # from the commonest


def cover(system: System, after: str, dealer: str, vulnerable: str, progress: Progress) -> Coverage:
    """Both sides are taken to play this system."""
    first, vul = Seat.parse(dealer, "dealer"), Vul.parse(vulnerable)
    with blaming("after"):
        auction = parse_auction(after, first, to_our_turn=True)
    if auction.is_finished:
        raise InputError("This auction is over, so nobody has a call to make.", "after")
    seat, choices = auction.turn, choices_at(auction, vul, system)
    shown = read(parse_auction(after, first), vul, [system, system]).texts  # as --auction reads it
    hands = _Hands(seat, algebra.all_of(map(formula_of, shown, Seat)), progress)
    meanings = {
        call: meaning.usual()
        for call in auction.legal_calls()
        if (meaning := choices.meaning(call)) and meaning.source == "system"
    }
    fits = {
        call: algebra.all_of(formula_of(text, seat) for text in meaning.phrases)
        for call, meaning in meanings.items()
    }
    may = {call: common(*(phrase(t).may for t in one.phrases)) for call, one in meanings.items()}
    both = {
        (one, other): algebra.all_of([fits[one], fits[other]])
        for one, other in combinations(meanings, 2)
        if (may[one] & may[other]).any()
    }
    progress.start("Counting", len(fits) + len(both) + 2)
    calls = [(call, meanings[call], hands.share(fit)) for call, fit in fits.items()]
    pairs = [(*pair, hands.share(condition)) for pair, condition in both.items()]
    overlaps = [pair for pair in pairs if pair[2].fraction or not pair[2].is_exact]
    return Coverage(
        system,
        auction,
        vul,
        after,
        shown,
        calls,
        hands.share(algebra.negate(algebra.any_of(fits.values()))),
        hands.share(algebra.any_of(both[one, other] for one, other, _ in overlaps)),
        sorted(overlaps, key=lambda pair: -pair[2].fraction),
    )


@dataclass
class _Hands:
    """Those that the player on turn may hold, opposite what the other three have shown."""

    seat: Seat
    given: Formula
    progress: Progress
    _is_too_hard: bool = False  # once one figure has been, the rest are not tried

    def share(self, condition: Formula) -> Share:
        whole = algebra.all_of([self.given, condition])
        fraction = self._counted(whole)
        is_exact, example = fraction is not None, None
        fitting = self._sample[matching(condition, self._sample)]
        if fraction is None:
            fraction = Fraction(len(fitting), SAMPLE)
        if fraction:
            with suppress(LimitError):  # too rare to deal
                deals = fitting[:1] if len(fitting) else self._deal(whole, 1)
                example = hand_texts(deals[:, self.seat])[0]
        self.progress.advance(1)
        return Share(fraction, is_exact, example)

    def _counted(self, whole: Formula) -> Fraction | None:
        """With a figure for each call and each pair of them, three hands would take minutes."""
        if not self._is_too_hard and len(whole.seats) <= 2:
            try:
                return self._chance(whole) / self._chance_of_given
            except TooHard:
                self._is_too_hard = True
        return None

    @cached_property
    def _chance_of_given(self) -> Fraction:
        return self._chance(self.given)

    @cached_property
    def _sample(self) -> DealArray:
        return self._deal(self.given, SAMPLE)

    def _chance(self, condition: Formula) -> Fraction:
        found = count(condition, (), Budget(_COUNTING_SECONDS, self.progress))
        return Fraction(found.total, found.outcomes)

    def _deal(self, condition: Formula, deals: int) -> DealArray:
        setting = constraints_of(None).with_part("Call", Expression("", Number(1), condition))
        return Dealer(setting, SEED).take(deals, _no_tricks, self.progress.aside())


def _no_tricks(deals: DealArray, wanted: object) -> NoReturn:
    raise InputError("The meaning of a call cannot depend on tricks.")
