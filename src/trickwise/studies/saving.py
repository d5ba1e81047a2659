"""Keeping solved deals in a file, and taking them up again."""

from contextlib import suppress
from functools import reduce
from pathlib import Path

import numpy as np

from trickwise.cards.bidding import Bidding
from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, complete_deal, deal_lines, hand_sizes, parse_hand
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.conditions.algebra import all_of, conjuncts
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.matching import matching
from trickwise.conditions.seat_text import new_scope
from trickwise.conditions.setting import Setting
from trickwise.counting.classes import Indices
from trickwise.errors import InputError, blaming, check_count, collecting_warnings, warn
from trickwise.facade import facade, inner
from trickwise.files import File, FilePath, writing
from trickwise.formats.saved_runs import (
    KIND,
    SavedAuction,
    SavedRun,
    SavedSetting,
    SavedStint,
    SavedTricks,
    read_saved_run,
    saved_run_text,
)
from trickwise.limits import DEFAULT_DEALS, MOST_MEGABYTES_OF_DEALS, MOST_SEED
from trickwise.progress import Progress
from trickwise.replacing import check_replaceable
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.host import Host
from trickwise.solving.queries import Tricks
from trickwise.studies.solved_deals import Declared, SolvedDeals, Stint, first_matches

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


def _earlier_part(store: SolvedDeals, path: FilePath) -> SavedRun | None:
    """The run at `path`, if this one has its seed, its setting and all of its deals."""
    with suppress(InputError):
        old = _run_at(path) if Path(path).is_file() else None
        if old and old.seed == store.seed:
            settings = _saved_settings(store)[: len(old.settings)]
            deals = deal_lines(store.deals[: len(old.deals)])
            return old if (settings, deals) == (list(old.settings), list(old.deals)) else None
    return None


def check_nothing_is_lost(store: SolvedDeals, path: FilePath, overwrite: bool) -> None:
    check_replaceable(path, overwrite, lambda: _earlier_part(store, path) is not None)


def save_run(store: SolvedDeals, path: FilePath, overwrite: bool) -> None:
    """An earlier part of it that is at `path` hands on its tricks."""
    old = _earlier_part(store, path)
    check_replaceable(path, overwrite, lambda: old is not None)
    solved = [
        SavedTricks(
            strain=one.strain.letters,
            declarer=one.declarer.letter,
            each_lead=each_lead,
            tricks=np.frombuffer(_DIGITS, np.uint8)[tricks[tricks != NOT_HELD]].tobytes().decode(),
        )
        for (one, each_lead), tricks in sorted(store.answers.items())
    ]
    longest = sorted([*(old.solved if old else ()), *solved], key=lambda one: len(one.tricks))
    solved = list({(one.strain, one.declarer, one.each_lead): one for one in longest}.values())
    run = SavedRun(
        release=store.stints[0].release,
        seed=store.seed,
        can_grow=store.can_grow,
        continued=[SavedStint(release=name, first=first) for name, first in store.stints[1:]],
        settings=_saved_settings(store),
        deals=deal_lines(store.deals),
        solved=solved,
    )
    text = saved_run_text(run)
    with writing(path) as file:
        file.write(text)


def _saved_settings(store: SolvedDeals) -> list[SavedSetting]:
    return list(map(_saved_setting, store.setting.layers or [store.setting]))


def _saved_setting(setting: Constraints) -> SavedSetting:
    auction = None
    if (bidding := setting.bidding) and setting.said:
        auction = SavedAuction(said=setting.said, systems=bidding.systems, side=bidding.side.key)
    return SavedSetting(
        seats={seat.key: text for seat, text in zip(Seat, setting.texts, strict=True) if text},
        where=setting.where,
        types=setting.types,
        script=setting.script,
        vul=setting.scope.vul.value,
        dealer=setting.scope.dealer.key,
        auction=auction,
        literal=setting.was_literal,
    )


def load_run(file: File, host: Host) -> SolvedDeals:
    run = read_saved_run(file.text(KIND, MOST_MEGABYTES_OF_DEALS), file.quoted)
    with blaming("source", f"The {KIND} {file.quoted} cannot be used"):
        host.check_deals(len(run.deals))
        if run.seed is not None:
            check_count(run.seed, "seed", 0, MOST_SEED)
        if not run.settings or any(not 0 < one.first <= len(run.deals) for one in run.continued):
            raise InputError("It does not say how its deals were made.")
        with collecting_warnings():  # they were given when it was dealt
            setting = reduce(Constraints.narrowed, map(_setting, run.settings))
        store = SolvedDeals(setting, _deals(run), run.seed, host)
        store.stints = [
            Stint(run.release, 0),
            *(Stint(one.release, one.first) for one in run.continued),
        ]
        for one in run.solved:
            played = Declared(_strain(one.strain), Seat.parse(one.declarer))
            store.answers[played, one.each_lead] = _tricks(
                one, store.deals[:, played.declarer.left]
            )
    cards_alone = all_of(part for part in conjuncts(setting.formula) if not part.solves)
    if strays := len(store) - len(matching(cards_alone, store.deals)):
        warn(
            f"This release reads the setting of {file.quoted} so that {strays:,} of its deals no "
            "longer match. They are all used, but no more can be added."
        )
    store.can_grow = run.can_grow and run.seed is not None and not strays
    return store


def _setting(saved: SavedSetting) -> Constraints:
    # Imported here, so that a run with no auction or script starts no later.
    from trickwise.auctions.notation import parse_auction
    from trickwise.scripts.script import Script

    vul, dealer = Vul.parse(saved.vul), Seat.parse(saved.dealer)
    texts = tuple(saved.seats.get(seat.key, "") for seat in Seat)
    setting = Constraints.read(texts, "", saved.types, new_scope(vul, dealer, saved.literal))
    if auction := saved.auction:
        calls = parse_auction(auction.said.get("auction", ""), dealer)
        bidding = Bidding(calls, vul, auction.systems, Side.parse(auction.side))
        setting = setting.after(bidding, auction.said)
    if saved.script is not None:
        setting = inner(Script(saved.script).setting(facade(Setting, setting)))
    return setting.with_where(saved.where).for_new_texts()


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
    saved: SolvedDeals,
    setting: Constraints,
    deals: int | None,
    seed: int | None,
    progress: Progress,
) -> SolvedDeals:
    """What a question takes from a saved run: the deals that match its own `setting` too. If that
    adds nothing, the run is cut or extended to the number of `deals`."""
    if seed is not None and seed != saved.seed:
        raise InputError(f"These deals come from a {KIND}, which has its own seed.", "seed")
    both = saved.setting.narrowed(setting)
    if len(both.parts) > len(saved.setting.parts):
        added = all_of(
            part.formula for part in list(both.parts.values())[len(saved.setting.parts) :]
        )
        matches = np.flatnonzero(saved.values(added, progress))
        return _some(saved, both, first_matches(matches, len(saved), both, deals), None)
    store = _some(saved, both, np.arange(len(saved))[:deals], saved.seed)
    store.stints = [one for one in saved.stints if one.first <= len(store)]
    store.can_grow = saved.can_grow
    if deals and deals > len(store):
        store.extend(deals - len(store), progress)
    return store


def _some(store: SolvedDeals, setting: Constraints, rows: Indices, seed: int | None) -> SolvedDeals:
    some = SolvedDeals(setting, store.deals[rows], seed, store.host)
    some.answers = {key: tricks[rows[rows < len(tricks)]] for key, tricks in store.answers.items()}
    some.watch = store.watch
    return some
