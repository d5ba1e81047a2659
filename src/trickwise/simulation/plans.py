"""Options once they have been read, and the deals that take each of their branches."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from trickwise.cards.contracts import PASSED_OUT, Contract
from trickwise.cards.deals import hand_texts
from trickwise.cards.names import Seat
from trickwise.conditions.constraints import Constraints, Expression, HandReader
from trickwise.conditions.matching import matching
from trickwise.counting.classes import Indices
from trickwise.errors import InputError, LimitError, blaming
from trickwise.limits import MOST_NESTING
from trickwise.progress import Progress
from trickwise.setting.fields import DealFields
from trickwise.simulation.declarers import who_declares
from trickwise.simulation.hindsight import (
    Best,
    Leaf,
    contracts_in,
    is_hindsight,
    meanings,
    read_leaf,
)
from trickwise.simulation.options import Branch, Option
from trickwise.simulation.result import Scoring
from trickwise.simulation.run import Run

MOST_OPTIONS = 200


@dataclass(frozen=True, eq=False)
class Plan:
    """An option or a branch whose texts have all been read."""

    label: str
    place: str  # for errors
    condition: Expression | None
    contract: Leaf | None
    branches: tuple["Plan", ...]
    is_a_pass: bool = False  # whether its contract was written so

    @property
    def varies(self) -> bool:
        """Whether its contract may differ from deal to deal."""
        return not isinstance(self.contract, Contract)

    @property
    def english(self) -> str:
        """Its name, with suit symbols if that is only a contract."""
        if not isinstance(self.contract, Contract) or self.contract.is_passed_out:
            return self.label
        is_plain = self.label.upper() in (str(self.contract), str(self.contract).partition("-")[0])
        return self.contract.english if is_plain else self.label

    def nodes(self) -> Iterator["Plan"]:
        yield self
        for branch in self.branches:
            yield from branch.nodes()


class _Readers(NamedTuple):
    hand: HandReader
    contract: Callable[[str], Leaf]


def read_options(
    options: Sequence[Option | str],
    setting: Constraints,
    types: Mapping[str, str],
    scoring: Scoring,
) -> list[Plan]:
    """A text is a contract, which is a tree of one leaf. `types` adds hand types for branches."""
    setting, ours = scoring.reading(setting), scoring.side
    read = _Readers(setting.hand_reader(types), partial(read_leaf, setting=setting, ours=ours))
    if not options:
        raise InputError("Give at least one contract or option, such as 4H.", "options")
    if len(options) > MOST_OPTIONS:
        raise LimitError(f"This is past the limit of {MOST_OPTIONS} options.", "options")
    plans: list[Plan] = []
    for index, option in enumerate(options):
        if isinstance(option, Option):
            place = f"Option {index + 1} ({option.name[:40]!r})"
            name = option.name or f"Option {index + 1}"
            if any(plan.label == name for plan in plans):
                name += f" ({index + 1})"
            plans.append(_read(option, name, place, f"options.{index}", None, read))
        else:
            contract = read_leaf(option, setting, ours, f"contracts.{index}")
            name = "Pass" if _is_pass(option) else str(contract)
            plans.append(Plan(name, name, None, contract, (), _is_pass(option)))
    return plans


def _is_pass(text: str | None) -> bool:
    return (text or "").strip().lower() == "pass"


def leaves_of(plans: Sequence[Plan]) -> list[Leaf]:
    return [node.contract for plan in plans for node in plan.nodes() if node.contract]


def context_of(plans: Sequence[Plan]) -> list[str]:
    """Lines that say who declares, and what any option that depends on the deal means."""
    leaves = leaves_of(plans)
    passes = {node.contract for plan in plans for node in plan.nodes() if node.is_a_pass}
    passes |= {leaf.left for leaf in leaves if isinstance(leaf, Best)} - {PASSED_OUT}
    return [
        *who_declares(one for leaf in leaves for one in contracts_in(leaf)),
        *(
            f"Pass leaves {one.english}" if one.level else "Pass is a deal passed out, for 0"
            for one in passes
            if isinstance(one, Contract)
        ),
        *meanings(leaves),
    ]


def played_contract(text: str | None, setting: Constraints) -> Contract:
    """With no text, it is the auction's."""
    if text is None:
        if setting.bidding is None:
            raise InputError("Give a contract, such as 3NT, or an auction.", "contract")
        return setting.bidding.contract
    if is_hindsight(text):
        message = "This needs one contract for every deal, such as 3NT. best and par vary by deal."
        raise InputError(message, "contract")
    contract = setting.contract(text, "contract")
    if contract.is_passed_out:
        raise InputError(
            "A deal that is passed out is not played. Give a contract, such as 3NT.", "contract"
        )
    return contract


def whole_auction(fields: DealFields, contract: str | None) -> str | None:
    """With its last passes, which have meanings too, unless another `contract` was reached."""
    if not fields.auction:
        return fields.auction
    from trickwise.setting.auction import auction_of

    whole = auction_of(fields.auction, fields).closed()
    standing = whole.contract
    assert standing
    if contract is not None and not is_hindsight(contract):
        played = Contract.parse(contract, "contract", lambda _: standing.declarer)
        is_the_same_bid = (played.rank, played.doubled) == (standing.rank, standing.doubled)
        if not is_the_same_bid or played.declarer.side != standing.declarer.side:
            return fields.auction
    return str(whole)


def _read(
    node: Option | Branch,
    label: str,
    place: str,
    field: str,
    condition: Expression | None,
    read: _Readers,
) -> Plan:
    if field.count("branches") > MOST_NESTING:
        raise LimitError(
            f"The branches are nested past the limit of {MOST_NESTING} levels.", "options"
        )
    if bool(node.contract) == bool(node.branches):
        problem = (
            "has both a contract and branches" if node.contract else "needs a contract or branches"
        )
        raise InputError(f"{place} {problem}.", f"{field}.contract")
    with blaming(f"{field}.contract", place):
        contract = read.contract(node.contract) if node.contract else None
    branches = []
    for index, branch in enumerate(node.branches):
        where, inner = f"{place}, branch {index + 1}", f"{field}.branches.{index}"
        test, words = None, "otherwise" if index else "always"
        with blaming(f"{inner}.seat", where):
            seat = Seat.parse(branch.seat) if branch.seat else None
        if branch.when and branch.when.strip():
            if seat is None:
                raise InputError(
                    f'{where} has a condition, so it needs a seat, such as "north".',
                    f"{inner}.seat",
                )
            with blaming(f"{inner}.when", where):
                test = read.hand(branch.when, seat)
            words = f"{seat.title} {branch.when.strip()}"
        branches.append(_read(branch, branch.name or words, where, inner, test, read))
    return Plan(label, place, condition, contract, tuple(branches), _is_pass(node.contract))


def route(plan: Plan, run: Run, progress: Progress) -> dict[Plan, Indices]:
    """The deals that reach each node."""
    deals, reached = run.array, {plan: np.arange(len(run))}
    for node in plan.nodes():
        left = reached[node]
        for branch in node.branches:
            if branch.condition is None:
                reached[branch], left = left, left[:0]
            else:
                test = branch.condition.formula
                if test.solves:
                    taken = np.flatnonzero(run.values(test, progress)[left])
                else:
                    taken = matching(test, deals[left])
                reached[branch], left = left[taken], np.delete(left, taken)
        if node.branches and len(left):
            seats = sorted({b.condition.seat or Seat.NORTH for b in node.branches if b.condition})
            hands = " and ".join(
                f"{seat.title} holds {hand_texts(deals[left[:1], seat])[0]}" for seat in seats
            )
            raise InputError(
                f"{node.place}: no branch takes {len(left):,} of the deals, such as one where "
                f"{hands}. Add a last branch with no condition to take the rest.",
                "options",
            )
    return reached
