"""How often a system makes each call at one point, and the hands that it leaves in doubt."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from trickwise.auctions.coverage_report import (
    SAMPLE,
    SEED,
    CallShare,
    Overlap,
    Share,
    SystemCoverage,
)
from trickwise.auctions.question import CheckSystem
from trickwise.bidding.notation import parse_auction
from trickwise.bidding.phrases import formula_of, phrase
from trickwise.bidding.reading import choices_at, read
from trickwise.bidding.system import System
from trickwise.bidding.system_file import source_of
from trickwise.cards.deals import DealArray, hand_texts
from trickwise.cards.names import Seat, Vul
from trickwise.conditions import algebra
from trickwise.conditions.constraints import Constraints, Expression
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import common
from trickwise.conditions.matching import matching
from trickwise.conditions.seat_text import new_scope
from trickwise.conditions.tree import Number
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.counter import count
from trickwise.dealing.dealer import Dealer, no_tricks
from trickwise.errors import InputError, LimitError, blaming
from trickwise.estimates import share_and_error
from trickwise.progress import Progress

_COUNTING_SECONDS = 3.0  # of estimated work, for each figure


def cover(asked: CheckSystem, system: System, progress: Progress) -> SystemCoverage:
    """Both sides are taken to play this system."""
    given = Seat.parse(asked.dealer, "dealer") if asked.dealer else None
    after, vul = asked.after, Vul.parse(asked.vul or "none")
    with blaming("after"):
        auction = parse_auction(after, given, to_our_turn=True)
    first = auction.dealer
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
    calls = [
        CallShare(made=call, meaning=meanings[call].line, **vars(hands.share(fit)))
        for call, fit in fits.items()
    ]
    pairs = [Overlap(both=pair, **vars(hands.share(fit))) for pair, fit in both.items()]
    overlaps = [pair for pair in pairs if pair.probability or not pair.exact]
    return SystemCoverage(
        system=system.name,
        auction=str(auction),
        seat=seat.key,
        given=shown[seat],
        calls=calls,
        uncovered=hands.share(algebra.negate(algebra.any_of(fits.values()))),
        doubly_covered=hands.share(algebra.any_of(both[pair.both] for pair in overlaps)),
        overlaps=sorted(overlaps, key=lambda pair: -pair.probability),
        so_far=auction,
        vul=vul,
        shown=shown,
        setting={
            "system": source_of(system),
            "after": after,
            "dealer": first.key,
            "vul": vul.value,
        },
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
        fitting, example = self._sample[matching(condition, self._sample)], None
        share, error = (
            (float(fraction), None)
            if fraction is not None
            else share_and_error(len(fitting), SAMPLE)
        )
        if share:
            with suppress(LimitError):  # too rare to deal
                deals = fitting[:1] if len(fitting) else self._deal(whole, 1)
                example = hand_texts(deals[:, self.seat])[0]
        self.progress.advance(1)
        is_exact = fraction is not None
        return Share(
            probability=share, exact=is_exact, fraction=fraction, se=error, example=example
        )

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
        setting = Constraints(new_scope(), {"Call": Expression("", Number(1), condition)})
        return Dealer(setting, SEED).take(deals, no_tricks, self.progress.aside())
