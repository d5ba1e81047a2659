"""Options that depend on the deal: the best of some contracts, and par.

Each stands wherever a contract may, and becomes one contract on each deal once that is solved.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import PASSED_OUT, Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.par import needed_after, par, par_after
from trickwise.cards.scoring import scores_by_tricks
from trickwise.conditions.constraints import Constraints
from trickwise.errors import InputError, ParseError
from trickwise.progress import Progress
from trickwise.simulation.run import Declared, declared
from trickwise.simulation.wording import listed
from trickwise.solving.queries import Tricks

_NAME = re.compile(r"\s*(best|par)\b\s*", re.IGNORECASE)
_FORMS = "Write best(3NT,4S), par or par(4S)."
_MOST_CHOICES = 200


class Reached(NamedTuple):
    contracts: list[Contract]
    which: NDArray[np.intp]  # (deals,): an index into `contracts`


@dataclass(frozen=True)
class Best:
    """Whichever scores most for the `chooser`. A tie goes to the first. `left` is the one that is
    written as a pass."""

    choices: tuple[Contract, ...]
    chooser: Side
    left: Contract = PASSED_OUT

    def __str__(self) -> str:
        return self.written(str)

    def written(self, spelling: Callable[[Contract], str]) -> str:
        names = ("Pass" if one == self.left else spelling(one) for one in self.choices)
        return f"best({','.join(names)})"

    @property
    def sides(self) -> set[Side]:
        return {one.declarer.side for one in self.choices if not one.is_passed_out}

    @property
    def needs(self) -> list[Declared]:
        return [declared(one) for one in self.choices if not one.is_passed_out]

    def reach(
        self, tricks: Mapping[Declared, Tricks], deals: int, vul: Vul, _: Progress
    ) -> Reached:
        scores = [
            np.zeros(deals, np.int32)
            if one.is_passed_out
            else scores_by_tricks(one, vul, self.chooser)[tricks[declared(one)]]
            for one in self.choices
        ]
        return Reached(list(self.choices), np.argmax(scores, axis=0))


@dataclass(frozen=True)
class PerfectBidding:
    """Par: from the dealer's first call, or else from the bid `start`."""

    start: Contract | None
    dealer: Seat
    named: tuple[tuple[Strain, Seat], ...] = ()  # who bid each strain first for their side

    def __str__(self) -> str:
        return self.written(str)

    def written(self, spelling: Callable[[Contract], str]) -> str:
        return f"par({spelling(self.start)})" if self.start else "par"

    @property
    def sides(self) -> set[Side]:
        return set(Side)

    @property
    def needs(self) -> list[Declared]:
        if self.start is None:
            return [Declared(strain, seat) for strain in Strain for seat in Seat]
        return [Declared(*one) for one in needed_after(self.start, self._declarers)]

    @property
    def _declarers(self) -> dict[tuple[Strain, Side], Seat]:
        return {(strain, seat.side): seat for strain, seat in self.named}

    def reach(
        self, tricks: Mapping[Declared, Tricks], deals: int, vul: Vul, progress: Progress
    ) -> Reached:
        tables = np.zeros((deals, 5, 4), np.int8)
        for one in self.needs:
            tables[:, one.strain, one.declarer] = tricks[one]
        places: dict[Contract, int] = {}
        which = np.zeros(deals, np.intp)
        for index, table in enumerate(tables):
            progress.advance(0)
            which[index] = places.setdefault(self._end(table, vul), len(places))
        return Reached(list(places), which)

    def _end(self, table: Tricks, vul: Vul) -> Contract:
        if self.start:
            return par_after(self.start, table, vul, self._declarers)
        for one in par(table, vul, self.dealer).contracts:
            declarer = Seat.parse(one.declarers[0])
            return Contract(one.level, one.strain, declarer, int(one.overtricks < 0))
        return PASSED_OUT


Hindsight = Best | PerfectBidding
Leaf = Contract | Hindsight


def is_hindsight(text: object) -> bool:
    return isinstance(text, str) and bool(_NAME.match(text))


def read_leaf(text: str, setting: Constraints, ours: Side, field: str | None = None) -> Leaf:
    name, contracts = _parts(text, field, lambda part: setting.contract(part, field, ours))
    if name == "par":
        start = contracts[0] if contracts else None
        if start:
            _check_start(start, setting.standing, field)
        return PerfectBidding(start, setting.scope.dealer, _first_to_name(setting) if start else ())
    if name != "best":
        return contracts[0]
    has_pass = any(one.is_passed_out for one in _parts(text, field, Contract.parse)[1])
    left = setting.standing if has_pass else PASSED_OUT
    bids = [one for one in contracts if one.level and replace(one, doubled=left.doubled) != left]
    best = Best(tuple(dict.fromkeys(contracts)), bids[0].declarer.side if bids else ours, left)
    if len({one.declarer.side for one in bids}) > 1:
        raise InputError(
            f"best chooses for the declaring side, but {in_full(best)} has contracts of both "
            "sides. For both sides' judgement, write par and a bid, as in par(4S).",
            field,
        )
    if any(is_their_call(*pair, best.chooser) for pair in combinations(best.choices, 2)):
        raise InputError(
            f"best chooses for {best.chooser.title}, and the double in {best} is not theirs to "
            "choose. For both sides' judgement, write par and a bid, as in par(4S).",
            field,
        )
    return best


def is_their_call(one: Contract, other: Contract, ours: Side) -> bool:
    """Whether these differ only in a double, or a redouble, that the other side decides."""
    if one == other or replace(one, doubled=other.doubled) != other:
        return False
    is_a_double = min(one.doubled, other.doubled) == 0
    return is_a_double == (one.declarer.side == ours)


def _check_start(start: Contract, standing: Contract, field: str | None) -> None:
    is_the_same_bid = (start.rank, start.declarer.side) == (standing.rank, standing.declarer.side)
    if start.rank <= standing.rank and not (is_the_same_bid and start.doubled >= standing.doubled):
        raise InputError(
            f"The auction has reached {standing.english}, so par cannot start from "
            f"{start.english}. Write par({standing.in_full}) or a higher bid, or end the auction "
            "sooner.",
            field,
        )


def check_leaf(text: str, field: str | None = None) -> None:
    """Raise any error that does not depend on the setting."""
    _parts(text, field, lambda part: Contract.parse(part, field))


def _parts(
    text: str, field: str | None, read: Callable[[str], Contract]
) -> tuple[str, list[Contract]]:
    """`best`, `par` or nothing, and the contracts that follow."""
    if not (match := is_hindsight(text) and _NAME.match(text)):
        return "", [read(text)]
    name, rest = match[1].lower(), text[match.end() :].rstrip()
    if name == "par" and not rest:
        return name, []
    if not (rest.startswith("(") and rest.endswith(")")):
        place = match.end() + (len(rest) if rest.startswith("(") else 0)
        raise ParseError(f"The contracts go in brackets. {_FORMS}", text, place, field)
    contracts, start = [], match.end() + 1
    for part in rest[1:-1].split(",", _MOST_CHOICES):
        if is_hindsight(part):
            raise ParseError(
                f"Only plain contracts go in the brackets. {_FORMS}", text, start, field
            )
        try:
            contracts.append(read(part))
        except ParseError as error:
            raise ParseError(error.reason, text, start + error.position, field) from None
        start += len(part) + 1
    if name == "par" and (len(contracts) > 1 or contracts[0].is_passed_out):
        reason = "par starts from one bid, as in par(4S), or from none, as plain par."
        raise ParseError(reason, text, match.end() + 1, field)
    return name, contracts


def in_full(leaf: Leaf) -> str:
    """With every declarer, even if that is South."""
    return leaf.in_full if isinstance(leaf, Contract) else leaf.written(lambda one: one.in_full)


def _first_to_name(setting: Constraints) -> tuple[tuple[Strain, Seat], ...]:
    if setting.bidding is None:
        return ()
    auction = setting.bidding.auction
    bid = {(call.strain, seat.side) for seat, call in auction.bids if call.strain is not None}
    return tuple((strain, auction.declarer(strain, side)) for strain, side in sorted(bid))


def contracts_in(leaf: Leaf) -> tuple[Contract, ...]:
    """Those that its text names."""
    if isinstance(leaf, PerfectBidding):
        return (leaf.start,) if leaf.start else ()
    return leaf.choices if isinstance(leaf, Best) else (leaf,)


def caution(options: Iterable[Leaf | str]) -> str:
    """A sentence on those that depend on the deal, with a space before it, or nothing."""
    if not (names := list(dict.fromkeys(filter(is_hindsight, map(str, options))))):
        return ""
    claim = "knows the cards, and so is an upper bound"
    if len(names) > 1:
        claim = "know the cards, and so are upper bounds"
    is_mutual = any(name.strip().lower().startswith("par") for name in names)
    theirs = " In par, the opponents are perfect too." * is_mutual
    return f" Note that {listed(names)} {claim} on judgement.{theirs}"


def meanings(leaves: Iterable[Leaf]) -> list[str]:
    """Lines for a study's context."""
    lines = []
    for leaf in leaves:
        if isinstance(leaf, Best):
            lines.append(f"{leaf}: whichever scores most for {leaf.chooser.title} on each deal")
        elif isinstance(leaf, PerfectBidding):
            start = f"{leaf.start.english} is bid" if leaf.start else f"{leaf.dealer.title} deals"
            lines.append(f"{leaf}: {start}, and both sides then bid, double or pass perfectly")
    return list(dict.fromkeys(lines))
