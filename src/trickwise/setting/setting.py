"""A setting: what is known about the four hands."""

import os
import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, Self

from trickwise.cards.names import Seat, Vul
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.seat_text import new_scope
from trickwise.errors import collecting_warnings, warn
from trickwise.files import File
from trickwise.records.members import alternatives, members
from trickwise.records.record import Record, hidden
from trickwise.setting.fields import SeatFields, SettingFields, given_in

if TYPE_CHECKING:
    from trickwise.scripts.parser import Statements


class Hands(Record):
    """What each seat is dealt to, once any auction has been read. A saved run keeps these, since a
    system may be revised."""

    seats: Mapping[str, str]
    systems: str | None = None  # in words, if there is an auction
    side: str | None = None  # the user's, if the hands that they described show it
    literal: bool = False  # whether likely mistakes in the texts have the grammar's meaning
    judged: Sequence[str] = ()  # the seats whose calls weigh the deals
    model: str | None = None  # that weighed them


def added_by(text: object) -> str | None:
    """What a seat's text adds to its calls, if it starts with "also"."""
    found = re.fullmatch(r"(?is)\s*also\b[\s,:]*(.+)", text) if isinstance(text, str) else None
    return found[1] if found else None


class Setting(SettingFields):
    """A text for each seat, an `auction`, and a long-form condition `where` on the whole deal.

    `types` adds named hand types, or overrides the built-in ones. A file, for `script` or a system,
    is given as a `Path`.
    """

    stored: Hands | None = hidden(default=None)  # to use in place of reading the auction afresh
    narrowed_to: tuple["Setting", ...] = hidden(default=())  # for a part of a saved run
    in_view: str | None = hidden(default=None)  # cards played, to which a call must give way

    def __post_init__(self) -> None:
        fields = vars(self)
        fields["types"] = dict(self.types or {})
        for name, member in members(SettingFields).items():
            if File in alternatives(member.kind) and isinstance(fields[name], os.PathLike):
                fields[name] = File(os.fspath(fields[name]), held=fields[name])
        if isinstance(script := fields["script"], str):
            fields["script"] = File("the text", script.encode(errors="replace"))
        elif script and script.data is None:  # it may be a pipe, which can be read only once
            fields["script"] = File(script.quoted, script.read("script", 1))
        with collecting_warnings(passing_on=True) as warnings:
            _ = self.constraints  # now, so that a mistake is reported where it was made
        fields["_warnings"] = warnings

    @cached_property
    def _reading(self) -> tuple[Hands, dict[str, Any]]:
        """The hands, and the fields that say no more than is needed to get them."""
        own = given_in(self, SeatFields)
        if not self.auction:
            hands = self.stored or Hands(
                seats={key: added_by(one) or one for key, one in own.items()}
            )
            return hands, {seat: text for seat, text in hands.seats.items() if text}
        # Imported here, so that a question with no auction starts no later.
        from trickwise.setting.auction import hands_after, stored_fields

        return (
            (self.stored, stored_fields(self)) if self.stored else hands_after(self, self.in_view)
        )

    @property
    def hands(self) -> Hands:
        return self._reading[0]

    @cached_property
    def statements(self) -> "Statements | None":
        """Those of its script."""
        if self.script is None:
            return None
        from trickwise.scripts.parser import parse_script

        return parse_script(self.script.text("script", 1))

    @cached_property
    def constraints(self) -> Constraints:
        """The conditions that it comes to."""
        hands, script = self.hands, self.statements
        vul, dealer = Vul.parse(self.vul or "none"), Seat.parse(self.dealer or "north", "dealer")
        if self.auction:
            from trickwise.setting.auction import bidding_of, weights_of

            dealer = (bidding := bidding_of(self, hands)).auction.dealer
        scope = new_scope(vul, dealer, hands.literal)
        if script:  # its own vulnerability and dealer hold only for a par that is in it
            scope.variables, scope.quantities = script.scope.variables, script.scope.quantities
        found = Constraints.read(hands.seats, self.types, scope)
        if script:
            found = found.with_condition("Script", script.expression)
        if self.where and str(self.where).strip():
            found = found.with_condition("Where", found.condition(self.where, "where"))
        found = replace(found, scope=replace(found.scope, literal=False))  # for any further texts
        if self.auction:
            found = replace(found, bidding=bidding, weights=weights_of(self, hands, found.formula))
        return reduce(Constraints.narrowed, (one.constraints for one in self.narrowed_to), found)

    @property
    def english(self) -> str:
        """The reading of the whole setting, a line for each part."""
        return "\n".join(self.constraints.lines(brief=False)) or "Any deal"

    def as_json(self) -> dict[str, object]:
        """The fields of a request that make this setting."""
        rest = {
            "where": self.where,
            "types": self.types,
            "script": self.script and self.script.text("script", 1),
            "narrowed_to": [one.as_json() for one in self.narrowed_to],
        }
        for_par = self.constraints.for_par(self.constraints.conditions.values())
        return for_par | self._reading[1] | {name: one for name, one in rest.items() if one}

    def changed(self, **fields: Any) -> Self:
        """With these fields. It gives its warnings again, as a new setting would."""
        fields = {name: value for name, value in fields.items() if value != getattr(self, name)}
        if fields:
            return replace(self, **fields, stored=self.stored if {*fields} == {"vul"} else None)
        for warning in vars(self)["_warnings"]:
            warn(warning, was_shown=True)
        return self

    def narrowed(self, other: "Setting") -> Self:
        """This, and whatever `other` adds to it."""
        if (constraints := self.constraints.narrowed(other.constraints)) is self.constraints:
            return self
        both = copy(self)
        vars(both).update(narrowed_to=(*self.narrowed_to, other), constraints=constraints)
        return both
