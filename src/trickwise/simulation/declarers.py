"""Who declares. South does unless the user says otherwise, which is easy to forget."""

from collections.abc import Iterable

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, points
from trickwise.cards.holdings import LENGTH
from trickwise.cards.names import SUIT_NAMES, Seat, Strain
from trickwise.errors import InputError, warn
from trickwise.simulation.run import Run
from trickwise.simulation.wording import listed

_ENOUGH_DEALS = 25  # to judge a side's strength by

# A side's means, below which it would not be declaring. With nothing known they are 6.5 and 20.
_TOO_FEW_TRUMPS = 5.5
_TOO_FEW_POINTS = 15
_TRUMPS_FOR_A_SACRIFICE = 7


def who_declares(contracts: Iterable[Contract]) -> list[str]:
    """A line for a study's context, unless nothing is played."""
    by_seat: dict[Seat, list[str]] = {}
    for contract in dict.fromkeys(contracts):
        if not contract.is_passed_out:
            by_seat.setdefault(contract.declarer, []).append(str(contract))
    if len(by_seat) < 2:
        return [f"{seat.title} declares" for seat in by_seat]
    return ["; ".join(f"{seat.title} declares {listed(some)}" for seat, some in by_seat.items())]


def check_declarer(contract: Contract, deals: DealArray, run: Run) -> None:
    """Object if the side that declares on these deals is unlikely to be the one meant."""
    if contract.is_passed_out or len(deals) < (1 if run.estimator.is_exact else _ENOUGH_DEALS):
        return
    side, strain = contract.declarer.side, contract.strain
    strength, trumps = points(deals).mean(axis=0), None
    hcp = strength[list(side.seats)].sum()
    if strain != Strain.NOTRUMP:
        strength = LENGTH[deals[:, :, strain]].mean(axis=0)
        trumps = strength[list(side.seats)].sum()
    if trumps is not None and trumps < _TOO_FEW_TRUMPS:
        holding = f"{trumps:.0f} of the {SUIT_NAMES[strain]}"
    elif hcp < _TOO_FEW_POINTS and (trumps is None or trumps < _TRUMPS_FOR_A_SACRIFICE):
        holding = f"{hcp:.0f} of the 40 points"
    else:
        return
    likelier = max(side.other.seats, key=lambda seat: strength[seat])
    doubt = (
        f"This is {contract.english}, but {side.title} hold only about {holding}. If "
        f"{likelier.title} declares, write {_declared_by(contract, likelier)}."
    )
    if contract.is_declarer_assumed and run.constraints.formula.seats & set(side.other.seats):
        raise InputError(f"{doubt} If South does, write {contract.in_full}.", "contract")
    warn(f"{doubt} If not, you may want to say more of {side.title}'s hands.")


def check_leader(contract: Contract, run: Run) -> None:
    """Object if the only hand that is given in full is not the one on lead."""
    given, leader = [seat for seat in Seat if run.is_given(seat)], contract.declarer.left
    if len(given) == 1 and given != [leader]:
        (seat,) = given
        doubt = (
            f"{leader.title} leads against {contract.english}, but the only full hand is "
            f"{seat.title}'s. If {seat.title} is on lead, write "
            f"{_declared_by(contract, seat.partner.left)}."
        )
        if contract.is_declarer_assumed:
            raise InputError(f"{doubt} If South declares, write {contract.in_full}.", "contract")
        warn(doubt)


def _declared_by(contract: Contract, seat: Seat) -> str:
    return f"{str(contract).partition('-')[0]}-{seat.letter}"
