"""Weights for deals that there are already, in a file or in a saved run."""

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Drawn
from trickwise.conditions.weights import Logs, log_weights
from trickwise.counting.classes import Indices
from trickwise.dealing.dealer import Dealer
from trickwise.dealing.weighted import TRIAL_SEED

_CHANCE = Drawn(1 << 30, 0)  # which depends on the deal alone
_UNLIKELY = 0.01  # of the deals for an auction, those with the lowest weights


def in_proportion(deals: DealArray, logs: Logs) -> Indices:
    """Each is kept with a chance in proportion to its weight, and the heaviest for certain."""
    if not len(deals):
        return np.zeros(0, np.intp)
    return np.flatnonzero(_CHANCE.on(deals) <= np.exp(logs - logs.max()) * _CHANCE.high)


def _usual_logs(setting: Constraints) -> tuple[Logs, Logs]:
    """Those of the deals that the auction gives, and the share that each stands for."""
    trial = Dealer(setting, TRIAL_SEED).trial
    return log_weights(setting.weights, trial.deals), trial.weights / trial.weights.sum()


def weighed_once(deals: DealArray, setting: Constraints) -> Indices:
    """A file cannot say whether it was dealt to this auction. If its deals are as likely as the
    auction's own, it was, and all are kept. Otherwise they are kept in proportion."""
    logs, (usual, shares) = log_weights(setting.weights, deals), _usual_logs(setting)
    mean = shares @ usual
    spread = np.sqrt(shares @ (usual - mean) ** 2)
    if logs.mean() >= mean - 3 * spread * np.sqrt(1 / len(deals) + (shares**2).sum()):
        return np.arange(len(deals))
    return in_proportion(deals, logs)


def plausible(deals: DealArray, setting: Constraints) -> Indices:
    """Those on which the calls are about as likely as on any deal that the auction gives."""
    usual, shares = _usual_logs(setting)
    order = np.argsort(usual)
    least = usual[order][np.searchsorted(np.cumsum(shares[order]), _UNLIKELY)]
    return np.flatnonzero(log_weights(setting.weights, deals) >= least)
