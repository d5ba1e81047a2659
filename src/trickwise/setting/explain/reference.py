"""The whole language as a reference, made from the definitions that the parsers use."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from trickwise.conditions.functions import FUNCTIONS
from trickwise.conditions.long_form import LEVELS
from trickwise.conditions.plain_form.phrases import JOINS, KINDS
from trickwise.conditions.quantities import LENGTHS, QUANTITIES, SHAPE_QUANTITIES
from trickwise.conditions.scope import built_in_types
from trickwise.conditions.short_form import OPERATORS
from trickwise.conditions.templates import WILDCARDS
from trickwise.conditions.terms import TERMS
from trickwise.setting.explain.figures import explain
from trickwise.setting.explain.question import Explain


@dataclass(frozen=True)
class Entry:
    form: str
    meaning: str
    example: str
    use: Literal["south", "where", "rows"] = "south"  # where the example is typed
    reading: str = field(init=False, default="")  # of a seat's example, with the rules in force

    def __post_init__(self) -> None:
        if self.use == "south":
            object.__setattr__(self, "reading", explain(Explain(text=self.example)).english)


@dataclass(frozen=True)
class Section:
    title: str
    introduction: str
    entries: list[Entry]


@cache
def language() -> list[Section]:
    quantities = [
        Entry(
            ", ".join(one.names),
            "cards " * one.english.startswith("of ")
            + one.english
            + f" ({one.rule})" * bool(one.rule),
            f"{one.names[0]}(north{', hearts' * (one.side_suits is not None)})",
            "rows",
        )
        for one in QUANTITIES
    ]
    quantities += [
        Entry(
            one.names[0], one.english + ", for tables only" * (one is LENGTHS), one.names[0], "rows"
        )
        for one in SHAPE_QUANTITIES
    ]
    operators = "; ".join(" ".join(level) for level in LEVELS)
    return [
        Section(
            "The plain form",
            "Write a hand as you would say it. Capitals matter only in M, a major, and m, a minor.",
            [Entry(", ".join(kind.examples), kind.meaning, kind.examples[0]) for kind in KINDS],
        ),
        Section(
            "Joining phrases",
            "When in doubt, put a comma between phrases.",
            [Entry(word, *about) for word, about in JOINS.items()],
        ),
        Section(
            "Templates",
            (
                "Four holdings with spaces or dots between them, in the order ♠ ♥ ♦ ♣. A "
                "description may follow."
            ),
            [Entry(card, *about) for card, about in WILDCARDS.items()],
        ),
        Section(
            "The short form",
            (
                "Terms run together. Lower case is a minimum or a yes, and upper case a maximum "
                "or a no. σ is a suit digit: 0 ♠, 1 ♥, 2 ♦, 3 ♣."
            ),
            [Entry(term.form, term.meaning, term.example) for term in TERMS],
        ),
        Section(
            "Joining terms",
            "Terms side by side must all hold.",
            [Entry(sign, *about) for sign, about in OPERATORS.items()],
        ),
        Section(
            "Named hand types",
            "A study file can add to these, or override them.",
            [Entry(f"@{name}", one.english, f"@{name}") for name, one in built_in_types().items()],
        ),
        Section(
            "The long form",
            "The language of the dealer program, with C's rules. From loosest to tightest: "
            f"? and :; {operators}; not. "
            "A seat may be ns or ew for a total, or be left out for South.",
            [Entry(", ".join(one.names), one.meaning, one.example, "where") for one in FUNCTIONS],
        ),
        Section("Quantities", "Most take a suit too, as in hcp(north, spades).", quantities),
    ]
