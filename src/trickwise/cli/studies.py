"""The commands that compare things by solving deals."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import trickwise as tw
from trickwise.cli.options import (
    ScoredSide,
    Seed,
    SettingOptions,
    SolverOptions,
    Vulnerability,
    deals_option,
)
from trickwise.cli.output import Output
from trickwise.cli.parameters import Argument, Option
from trickwise.files import check_writable


@dataclass(frozen=True)
class RunOptions:
    deals: Annotated[int | None, deals_option("500, or all in a file")] = None
    seed: Seed = None
    vul: Vulnerability = None
    side: ScoredSide = None
    source: Annotated[
        Path | None,
        Option("--from", metavar="FILE", help="Use the matching deals of a PBN, LIN or CSV file."),
    ] = None

    def run(
        self,
        setting: "tw.Setting",
        solver: "tw.Solver",
        progress: "tw.Progress",
        study: "tw.Study | None" = None,
    ) -> "tw.Run":
        source = None if self.source is None else tw.read_deals(self.source)
        deals = study.deals if study and self.deals is None and source is None else self.deals
        seed = study.seed if study and self.seed is None else self.seed
        return tw.simulate(
            setting, deals, seed=seed, source=source, solver=solver, progress=progress
        )


@dataclass(frozen=True)
class CompareOptions:
    why: Annotated[
        str | None,
        Option(
            metavar="QUANTITY", help="Break the scores down, by north's points or fit(ns), say."
        ),
    ] = None
    margin: Annotated[
        str, Option(metavar="score|imps|mp", help="What the chart of --why shows.")
    ] = "score"
    precision: Annotated[
        float | None,
        Option(metavar="IMPS", help="Deal on until the error between the best two is this small."),
    ] = None


def _joined(words: list[str]) -> list[str]:
    """`5cx by west` is one contract, even without quotes."""
    contracts: list[str] = []
    for word in words:
        if contracts and word[:1].isalpha() and word.lower() != "pass":
            contracts[-1] += f" {word}"
        else:
            contracts.append(word)
    return contracts


def contracts(
    contracts: Annotated[
        list[str], Argument(metavar="CONTRACT...", help="Such as 3NT, 4S-N, 5CX-W or pass.")
    ],
    hands: SettingOptions,
    options: RunOptions,
    comparing: CompareOptions,
    output: Output,
    solving: SolverOptions,
    save_study: Annotated[
        Path | None, Option(metavar="FILE", help="Write this comparison as a study file.")
    ] = None,
) -> None:
    """Compare contracts on the same deals."""
    from trickwise.cards.contracts import Contract

    names = [str(Contract.parse(text)) for text in _joined(contracts)]
    if save_study:
        check_writable(save_study)
        if hands.script or options.source:
            raise tw.InputError(
                "A study file cannot hold a script or a deal file. Give them to `run` instead."
            )
    setting = hands.setting()
    with solving.working() as (solver, progress):
        result = options.run(setting, solver, progress).contracts(
            *names,
            vul=options.vul or "none",
            side=options.side or "ns",
            progress=progress,
            **vars(comparing),
        )
    if save_study:
        tw.Study(
            options=[tw.Option(name, name) for name in names],
            seats=setting.seats,
            where=setting.where,
            vul=result.vul,
            side=result.side,
            deals=result.deals,
            seed=options.seed,
        ).save(save_study)
    output.show(result)


def run(
    file: Annotated[Path, Argument(metavar="STUDY.toml")],
    hands: SettingOptions,
    options: RunOptions,
    comparing: CompareOptions,
    output: Output,
    solving: SolverOptions,
) -> None:
    """Compare the decision trees of a study file. Options given here override the file."""
    study = tw.Study.load(file)
    setting = hands.setting(study)
    with solving.working() as (solver, progress):
        result = options.run(setting, solver, progress, study).compare(
            study.options,
            vul=options.vul or study.vul,
            side=options.side or study.side,
            progress=progress,
            **vars(comparing),
        )
    output.show(result)


def leads(
    contract: Annotated[list[str], Argument(metavar="CONTRACT", help="Such as 3NT, or 4S-N.")],
    hands: SettingOptions,
    options: RunOptions,
    output: Output,
    solving: SolverOptions,
) -> None:
    """Rank the opening leads against a contract."""
    setting = hands.setting()
    with solving.working() as (solver, progress):
        result = options.run(setting, solver, progress).leads(
            " ".join(contract), vul=options.vul or "none", side=options.side, progress=progress
        )
    output.show(result)


def decide(
    low: Annotated[str, Argument(metavar="LOW", help="A contract, or an option of --study.")],
    high: Annotated[str, Argument(metavar="HIGH")],
    seats: SettingOptions,
    output: Output,
    solving: SolverOptions,
    hands: Annotated[int, Option(metavar="K", help="How many of my hands to try.")] = 30,
    deals: Annotated[int, deals_option("60 for each hand")] = 60,
    extra: Annotated[
        int, Option(metavar="N", help="More deals for each hand that is too close to call.")
    ] = 0,
    me: Annotated[str, Option(metavar="SEAT", help="Whose decision it is.")] = "south",
    study: Annotated[
        Path | None, Option(metavar="FILE", help="A study file, for its setting and options.")
    ] = None,
    seed: Seed = None,
    vul: Vulnerability = None,
    side: ScoredSide = None,
) -> None:
    """Choose the lower call or the higher, over my range and hand by hand."""
    file = None if study is None else tw.Study.load(study)
    setting = seats.setting(file)
    calls = [file._call(text) if file else text for text in (low, high)]
    with solving.working() as (solver, progress):
        result = tw.decide(
            setting,
            calls[0],
            calls[1],
            hands=hands,
            deals=deals,
            extra=extra,
            me=me,
            vul=vul or (file.vul if file else "none"),
            side=side or (file.side if file and file.side != "ns" else None),
            seed=file.seed if file and seed is None else seed,
            solver=solver,
            progress=progress,
        )
    output.show(result)
