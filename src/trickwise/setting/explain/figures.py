"""A seat's text in English, and the facts about a whole hand."""

from dataclasses import replace

from trickwise.cards.names import SUIT_SYMBOLS, Seat
from trickwise.cards.shapes import SHAPE_INDEX
from trickwise.conditions.compiling import compile_condition
from trickwise.conditions.english import english
from trickwise.conditions.quantities import FOUR_CS_FLAT, HCP, LOSERS, PUBLISHED_FOUR_CS
from trickwise.conditions.seat_text import parse_seat_text
from trickwise.conditions.templates import Template
from trickwise.setting.explain.question import Explain
from trickwise.setting.setting import Setting, added_by
from trickwise.views.answer import Answer


class Explanation(Answer):
    """The reading of a seat's text. `brief` names long hand types without spelling them out, and
    `holdings` has a template's four suits, if there is one. A whole hand has its `points`, `shape`,
    `losers` and `four_cs` too, but not those that depend on its wildcards."""

    english: str
    brief: str
    holdings: tuple[str, ...] | None
    points: int | None = None
    shape: str | None = None
    losers: int | None = None
    four_cs: float | None = None

    def __repr__(self) -> str:
        suits = zip(SUIT_SYMBOLS, self.holdings or (), strict=False)
        lines = [self.english, *(f"  {symbol} {holding}" for symbol, holding in suits)]
        facts = [
            (self.points, "{} HCP"),
            (self.shape, "{} shape"),
            (self.losers, "{} loser" if self.losers == 1 else "{} losers"),
            (self.four_cs, "Four Cs {:.2f}"),
        ]
        known = [words.format(value) for value, words in facts if value is not None]
        return "\n".join([*lines, ", ".join(known)] if known else lines)


def explain(asked: Explain) -> Explanation:
    who, described = Seat.parse(asked.seat, "seat"), Setting(types=asked.types)
    hand = parse_seat_text(added_by(asked.text) or asked.text, who, described.constraints.scope)
    compile_condition(hand.condition)  # for its errors and warnings
    reading = Explanation(
        english=english(hand.condition, who),
        brief=english(hand.condition, who, brief=True),
        holdings=hand.template.holdings if hand.template else None,
        setting={who.key: asked.text, **described.as_json()},
    )
    return _with_facts(reading, hand.template) if hand.template else reading


def _with_facts(reading: Explanation, template: Template) -> Explanation:
    lengths = template.lengths
    if lengths is None:
        return reading
    suits = template.certain(PUBLISHED_FOUR_CS)
    flat = int(FOUR_CS_FLAT.table[SHAPE_INDEX[tuple(lengths[:3])]])
    return replace(
        reading,
        points=template.certain(HCP),
        shape="=".join(map(str, lengths)),
        losers=template.certain(LOSERS),
        four_cs=None if suits is None else (suits + flat) / 100,
    )
