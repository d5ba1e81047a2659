"""Keeping solved deals in a file, and taking them up again."""

from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, complete_deal, deal_lines, hand_sizes, parse_hand
from trickwise.cards.names import Seat, Strain
from trickwise.conditions.algebra import all_of, conjuncts
from trickwise.conditions.matching import matching
from trickwise.conditions.weights import log_weights
from trickwise.counting.classes import Indices
from trickwise.dealing.given import in_proportion
from trickwise.errors import InputError, blaming, check_count, collecting_warnings, warn
from trickwise.files import File, FilePath, writing
from trickwise.formats.saved_runs import (
    KIND,
    SavedRun,
    SavedSegment,
    SavedSetting,
    SavedTricks,
    read_saved_run,
    saved_run_text,
)
from trickwise.judgement.model import fitted_model
from trickwise.limits import DEFAULT_DEALS, MOST_MEGABYTES_OF_DEALS, MOST_SEED
from trickwise.progress import Progress
from trickwise.records.reading import read_record
from trickwise.replacing import check_replaceable
from trickwise.setting.fields import SettingFields, given_in, speaks_of_par
from trickwise.setting.setting import Hands, Setting
from trickwise.simulation.run import Declared, Run, Segment, first_matches
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Tricks
from trickwise.solving.solver import Solver

_DIGITS = b"0123456789abcd"


def _run_at(path: FilePath) -> SavedRun:
    file = File(str(path))
    return read_saved_run(file.text(KIND, MOST_MEGABYTES_OF_DEALS), file.quoted)


def check_run_destination(
    path: FilePath, overwrite: bool, seed: int | None, deals: int | None, is_fresh: bool
) -> None:
    """As far as can be told before dealing, for deals that may be `fresh` from this seed."""

    def could_be_kept() -> bool:
        old = _run_at(path)
        return not is_fresh or (
            seed is not None and seed == old.seed and len(old.deals) <= (deals or DEFAULT_DEALS)
        )

    check_replaceable(path, overwrite, could_be_kept)


def _earlier_part(run: Run, path: FilePath) -> SavedRun | None:
    """The run at `path`, if this one has its seed, its setting and all of its deals."""
    with suppress(InputError):
        old = _run_at(path) if Path(path).is_file() else None
        if old and old.seed == run.seed:
            with collecting_warnings():
                held = _saved_settings(_whole_setting(old))
            settings = _saved_settings(run.setting)[: len(held)]
            deals = deal_lines(run.array[: len(old.deals)])
            return old if (settings, deals) == (held, list(old.deals)) else None
    return None


def check_nothing_is_lost(run: Run, path: FilePath, overwrite: bool) -> None:
    check_replaceable(path, overwrite, lambda: _earlier_part(run, path) is not None)


def save_run(run: Run, path: FilePath, overwrite: bool) -> None:
    """An earlier part of it that is at `path` hands on its tricks."""
    old = _earlier_part(run, path)
    check_replaceable(path, overwrite, lambda: old is not None)
    solved = [
        SavedTricks(
            strain=one.strain.letters,
            declarer=one.declarer.letter,
            each_lead=each_lead,
            tricks=np.frombuffer(_DIGITS, np.uint8)[tricks[tricks != NOT_HELD]].tobytes().decode(),
        )
        for (one, each_lead), tricks in sorted(run.answers.items())
    ]
    longest = sorted([*(old.solved if old else ()), *solved], key=lambda one: len(one.tricks))
    solved = list({(one.strain, one.declarer, one.each_lead): one for one in longest}.values())
    saved = SavedRun(
        release=run.segments[0].release,
        seed=run.seed,
        can_grow=run.can_grow,
        continued=[SavedSegment(release=name, first=first) for name, first in run.segments[1:]],
        settings=_saved_settings(run.setting),
        deals=deal_lines(run.array),
        solved=solved,
    )
    text = saved_run_text(saved)
    with writing(path) as file:
        file.write(text)


def _saved_settings(setting: Setting) -> list[SavedSetting]:
    saved = []
    for one in (setting, *setting.narrowed_to):
        asked = {key: value for key, value in one.as_json().items() if key != "narrowed_to"}
        dealer = one.constraints.scope.dealer.key  # for any par that is asked of it later
        saved.append(SavedSetting(asked=asked | {"dealer": dealer}, hands=one.hands.to_dict()))
    return saved


def load_run(file: File, solver: Solver) -> Run:
    saved = read_saved_run(file.text(KIND, MOST_MEGABYTES_OF_DEALS), file.quoted)
    with blaming("source", f"The {KIND} {file.quoted} cannot be used"):
        solver.check_deals(len(saved.deals))
        if saved.seed is not None:
            check_count(saved.seed, "seed", 0, MOST_SEED)
        if any(not 0 < one.first <= len(saved.deals) for one in saved.continued):
            raise InputError("It does not say how its deals were made.")
        with collecting_warnings():  # they were given when it was dealt
            run = Run(_whole_setting(saved), _deals(saved), saved.seed, solver)
        run.segments = [
            Segment(saved.release, 0),
            *(Segment(one.release, one.first) for one in saved.continued),
        ]
        for one in saved.solved:
            played = Declared(_strain(one.strain), Seat.parse(one.declarer))
            run.answers[played, one.each_lead] = _tricks(one, run.array[:, played.declarer.left])
    cards_alone = all_of(part for part in conjuncts(run.constraints.formula) if not part.solves)
    if strays := len(run) - len(matching(cards_alone, run.array)):
        warn(
            f"This release reads the setting of {file.quoted} so that {strays:,} of its deals no "
            "longer match. They are all used, but no more can be added."
        )
    if is_refitted := (model := run.setting.hands.model) and model != fitted_model().name:
        warn(f"{file.quoted} was dealt by another model of bidding, so no more can be added.")
    run.can_grow = saved.can_grow and saved.seed is not None and not (strays or is_refitted)
    return run


def _whole_setting(saved: SavedRun) -> Setting:
    if not saved.settings:
        raise InputError("It does not say how its deals were made.")
    return reduce(Setting.narrowed, map(_setting, saved.settings))


def _setting(saved: SavedSetting) -> Setting:
    fields = read_record(SettingFields, saved.asked, KIND)
    if not (fields.auction or speaks_of_par(saved.asked)):
        fields = replace(fields, vul=None)  # it was for scoring, and had no part in the deals
    return Setting(**given_in(fields, SettingFields), stored=read_record(Hands, saved.hands, KIND))


def _deals(run: SavedRun) -> DealArray:
    deals = np.zeros((len(run.deals), 4, 4), np.uint16)
    for index, line in enumerate(run.deals):
        if len(hands := line.removeprefix("N:").split(" ")) == 4:
            deals[index] = complete_deal(list(map(parse_hand, hands)))
    if (hand_sizes(deals) != 13).any():
        raise InputError("One of its deals is not four hands of 13 cards.")
    return deals


def _strain(letters: str) -> Strain:
    return Contract.parse(f"1{letters}").strain


def _tricks(saved: SavedTricks, leader: DealArray) -> Tricks:
    digits = saved.tricks.encode(errors="replace")
    deals, over = divmod(len(digits), 13 if saved.each_lead else 1)
    if over or deals > len(leader) or digits.translate(None, _DIGITS):
        raise InputError("Its tricks do not fit its deals.")
    found = np.frombuffer(digits.translate(bytes.maketrans(_DIGITS, bytes(range(14)))), np.int8)
    if not saved.each_lead:
        return found.reshape(-1, 1)
    by_card = np.full((deals, 52), NOT_HELD, np.int8)
    by_card[(leader[:deals, :, None] >> np.arange(13) & 1).reshape(-1, 52) > 0] = found
    return by_card


def part_of(
    saved: Run,
    setting: Setting,
    deals: int | None,
    seed: int | None,
    progress: Progress,
) -> Run:
    """What a question takes from a saved run: the deals that match its own `setting` too. If that
    adds nothing, the run is cut or extended to the number of `deals`."""
    if seed is not None and seed != saved.seed:
        raise InputError(f"These deals come from a {KIND}, which has its own seed.", "seed")
    both = saved.setting.narrowed(setting)
    before, after = saved.constraints, both.constraints
    added = list(after.conditions.values())[len(before.conditions) :]
    if added or after.weights is not before.weights:
        rows = np.flatnonzero(saved.values(all_of(one.formula for one in added), progress))
        if after.weights is not before.weights:  # the deals have the earlier weights already
            some = saved.array[rows]
            logs = log_weights(after.weights, some) - log_weights(before.weights, some)
            rows = rows[in_proportion(some, logs)]
        return _some(saved, both, first_matches(rows, len(saved), after, deals), None)
    run = _some(saved, both, np.arange(len(saved))[:deals], saved.seed)
    run.segments = [one for one in saved.segments if one.first <= len(run)]
    run.can_grow = saved.can_grow
    if deals and deals > len(run):
        run.extend(deals - len(run), progress)
    return run


def _some(run: Run, setting: Setting, rows: Indices, seed: int | None) -> Run:
    some = Run(setting, run.array[rows], seed, run.solver)
    some.answers = {key: tricks[rows[rows < len(tricks)]] for key, tricks in run.answers.items()}
    some.watch = run.watch
    return some
