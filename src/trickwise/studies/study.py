"""A study file: a setting and the options to compare, as TOML or JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.setting import Setting
from trickwise.dealing.dealer import MOST_DEALS, choose_seed
from trickwise.errors import InputError, blaming, check_count, suggestion
from trickwise.files import FilePath, read_text, writing
from trickwise.progress import Progress
from trickwise.solving.solver import Solver
from trickwise.studies.comparison import Comparison
from trickwise.studies.documents import build, parse_document
from trickwise.studies.options import Branch, Option, read_options
from trickwise.studies.run import DEFAULT_DEALS, simulate

__all__ = ["Study"]

FORMAT_VERSION = 1
_KIND = "study file"


def seat_texts(seats: Mapping[str, str]) -> dict[str, str]:
    """A file's `[seats]`, under the seats' full names in lower case."""
    texts: dict[str, str] = {}
    for name, text in seats.items():
        try:
            key = Seat.parse(name).key
        except InputError as error:
            hint = suggestion(name, [seat.key for seat in Seat])
            raise InputError(f"In [seats]: {error}{hint}", "seats") from None
        if key in texts:
            raise InputError(f"[seats] describes {key} twice.", key)
        texts[key] = text
    return texts


@dataclass(frozen=True, kw_only=True)
class Study:
    options: Sequence[Option] = ()
    seats: Mapping[str, str] = field(default_factory=dict)
    where: str = ""
    types: Mapping[str, str] = field(default_factory=dict)
    vul: str = "none"
    side: str = "ns"
    deals: int = DEFAULT_DEALS
    seed: int | None = None

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return cls.parse(read_text(path, _KIND, 1))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read TOML or JSON, and check every text in it."""
        study = cls._draft(text)
        read_options(study.options, study.setting._hand_reader({}))
        return study

    @classmethod
    def _draft(cls, text: str) -> Self:
        """As `parse`, but hands and contracts may still have mistakes in them."""
        data = parse_document(text, _KIND, FORMAT_VERSION)
        study = build(cls, data, _KIND, {"options": Option, "branches": Branch})
        with blaming("vul", f"In the {_KIND}, 'vul'"):
            vul = Vul.parse(study.vul)
        check_count(study.deals, "deals", 1, MOST_DEALS)
        choose_seed(study.seed)
        return replace(
            study, seats=seat_texts(study.seats), vul=vul.value, side=Side.parse(study.side).key
        )

    @property
    def setting(self) -> Setting:
        return Setting(**seat_texts(self.seats), where=self.where, types=self.types)

    def run(
        self,
        *,
        why: str | None = None,
        solver: Solver | None = None,
        progress: Progress | None = None,
    ) -> Comparison:
        """Deal, solve and compare. To ask more of the same deals, use `simulate` and `compare`."""
        run = simulate(self.setting, self.deals, seed=self.seed, solver=solver, progress=progress)
        return run.compare(self.options, vul=self.vul, side=self.side, why=why, progress=progress)

    def _call(self, text: str) -> Option | str:
        """The option of this name, or else `text` as a contract."""
        named = {option.name.lower(): option for option in self.options}
        if text.lower() in named:
            return named[text.lower()]
        with blaming(
            "calls",
            (
                f"{text!r} is not an option of the study "
                f"({', '.join(one.name for one in self.options)}), nor a contract"
            ),
        ):
            Contract.parse(text)
        return text

    def to_dict(self) -> dict[str, Any]:
        head = {
            "version": FORMAT_VERSION,
            "vul": self.vul,
            "side": self.side,
            "deals": self.deals,
            "seed": self.seed,
        }
        body = {"where": self.where, "seats": dict(self.seats), "types": dict(self.types)}
        return _filled(head | body) | {"options": [_node(option) for option in self.options]}

    def to_toml(self) -> str:
        import tomli_w

        data = self.to_dict()
        options = data.pop("options")
        return "\n".join([tomli_w.dumps(data), *(_tables(option, "options") for option in options)])

    def save(self, path: FilePath) -> None:
        """As JSON if the name ends in .json, and otherwise as TOML."""
        as_json = Path(path).suffix.lower() == ".json"
        with writing(path) as file:
            file.write(json.dumps(self.to_dict(), indent=2) + "\n" if as_json else self.to_toml())


def _filled(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, "", {}, [])}


def _node(node: Option | Branch) -> dict[str, Any]:
    table = _filled(vars(node) | {"branches": [_node(branch) for branch in node.branches]})
    return {"name": node.name} | table if isinstance(node, Option) else table


def _tables(node: dict[str, Any], path: str) -> str:
    """A node and its branches as indented TOML tables, which read as the tree does."""
    import tomli_w

    own = tomli_w.dumps({key: value for key, value in node.items() if key != "branches"})
    indent = "  " * path.count(".")
    text = "".join(f"{indent}{line}\n" for line in [f"[[{path}]]", *own.split("\n")[:-1]])
    return "\n".join(
        [text, *(_tables(branch, f"{path}.branches") for branch in node.get("branches", ()))]
    )
