"""What all questions about hands share."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from trickwise.errors import InputError, collecting_warnings, warn
from trickwise.questions.question import Question
from trickwise.records.members import members
from trickwise.records.record import hidden
from trickwise.setting.fields import AuctionFields, SettingFields, given_in, speaks_of_par

if TYPE_CHECKING:
    from trickwise.cards.names import Seat
    from trickwise.setting.setting import Setting


class AboutHands(SettingFields, Question):
    """A question that takes a setting. One given whole, in Python, fills the fields left empty."""

    useful_alone: ClassVar[tuple[str, ...]] = ()  # of the fields that go with an auction

    setting: "Setting | None" = hidden(default=None)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.setting is None:
            return
        if not isinstance(self.setting, SettingFields):
            example = "such as Setting(south='15-17')"
            raise InputError(f"Expected a setting, {example}, not {self.setting!r}.", "setting")
        for name, value in self.filling(given_in(self.setting, SettingFields)).items():
            object.__setattr__(self, name, value)

    def filling(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Those of these that the question does not give itself."""
        lacking = {name: value for name, value in fields.items() if getattr(self, name) is None}
        return lacking | {"types": {**fields.get("types", {}), **self.types}}

    def setting_with(self, hand: str | None, seat_in: "Callable[[Setting], Seat]") -> "Setting":
        """With the player's own `hand`, in whichever seat the rest of the setting makes theirs."""
        # With a hand, the warnings are given when it is in its seat.
        with collecting_warnings(passing_on=hand is None):
            setting = self.read_setting()
        seat = seat_in(setting)
        if hand is None:
            return setting
        if getattr(self, seat.key):
            raise InputError(
                f"You are {seat.title}, so give either 'hand' or '{seat.key}'.", "hand"
            )
        try:
            return setting.changed(**{seat.key: hand})
        except InputError as error:
            error.field = "hand" if error.field == seat.key else error.field
            raise

    def read_setting(self) -> "Setting":
        from trickwise.setting.setting import Setting

        useful = self.useful_alone
        if speaks_of_par(*vars(self).values()):
            useful += ("dealer", "vul")
        for name in () if self.auction else members(AuctionFields):
            if name not in useful and getattr(self, name) != getattr(self.setting, name, None):
                raise InputError(f"'{name}' is about an auction, but none is given.", name)
        fields = given_in(self, SettingFields)
        setting = self.setting.changed(**fields) if self.setting else Setting(**fields)
        if self.script and not setting.constraints.conditions["Script"].formula.cells:
            warn(f"The script {self.script.quoted} says nothing about the cards.")
        return setting
