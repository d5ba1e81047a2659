"""A board's number, room, dealer and vulnerability, as people write them near a deal."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any

from trickwise.cards.names import Seat, Vul
from trickwise.formats.boards import Reading

_AND = r"(?:\s?[-–—−/&+]\s?|\sand\s)"
_VULS = {
    Vul.NONE: r"none|nobody|no[\s-]one|neither(?:\sside)?|love(?:\sall)?|nil",
    Vul.NS: rf"n{_AND}?s|north(?:{_AND}|\s)?south",
    Vul.EW: rf"e{_AND}?w|east(?:{_AND}|\s)?west",
    Vul.BOTH: r"both(?:\ssides)?|(?:game\s)?all|every(?:one|body)",
}
_WHO = "|".join(_VULS.values())
_SIDE = f"{_VULS[Vul.NS]}|{_VULS[Vul.EW]}"
_SEAT = r"north|east|south|west|[nesw]"
_VUL = r"vul(?:nerable|nerability|n)?"
_IS = r"(?:\s{0,9}[:.=]\s{0,9}|\s{1,9}(?:is\s)?)"
# A group's name, less any digit, is the `Board` field that it states.
_HEADING = re.compile(
    rf"""\b(?:(?:board|deal(?=\s))[\s:#]{{0,9}}(?:no\.?\s?)?(?P<label>[0-9]+)(?!\.?\w)
      | (?P<room>open|closed)\sroom
      | (?:(?:dealer|dlr){_IS}|dealt\sby\s)(?P<dealer>{_SEAT})(?![-–/][sw]\b)
      | (?P<dealer2>{_SEAT})\s(?:deals|dealt|(?:is\s)?(?:the\s)?dealer(?!{_IS}(?:{_SEAT})\b))
      | {_VUL}{_IS}(?P<vul>{_WHO}|-(?!\S))(?!\s{_VUL}\b(?!\s?:))
      | (?P<vul2>{_WHO})\s(?:is\s|are\s)?{_VUL}(?!\s?:)
      | (?P<vul3>game\sall|love\sall)
      | (?P<vul4>{_SIDE})\sgame(?=\s*(?:[.,;]|$|dealer)) | game\s(?:to\s)?(?P<vul5>{_SIDE})
      | (?P<dealer3>{_SEAT})\s?/\s?(?P<vul6>{_WHO})(?=\s*(?:[.,;♠]|$))
    )(?!\w)[:.]?""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_BE_HEADING = re.compile("board|deal|dlr|room|vul|game|love|/")  # a quick first look
_ON_THE_SUBJECT = re.compile(
    r"\b(?:(?:non|in|un)?vul(?:n\w*)?|dealer|dlr|(?:un)?favou?rable|all (?:red|white|green)"
    r"|(?:red|white|green) (?:vs?|versus|against|on)|(?:n?v|[rw])/(?:n?v|[rw]))\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|nor|non|if|unless|except)\b|n't", re.IGNORECASE)
_NAMES = {"label": "board number", "room": "room", "dealer": "dealer", "vul": "vulnerability"}

Stated = dict[str, tuple[Any, int]]  # for some fields of a `Board`, the value and its line


@lru_cache(maxsize=64)
def vul_in_words(text: str) -> Vul | None:
    words = re.sub(rf"\s{_VUL}$", "", " ".join(text.lower().split()))
    if words in ("-", "–", "—"):
        return Vul.NONE
    return next((vul for vul, pattern in _VULS.items() if re.fullmatch(pattern, words)), None)


def states_conditions(text: str) -> bool:
    """Whether it gives a dealer or a vulnerability."""
    matches = _HEADING.finditer(text) if _MAY_BE_HEADING.search(text.lower()) else ()
    return any(not (match["label"] or match["room"]) for match in matches)


def is_about_conditions(text: str) -> bool:
    return _ON_THE_SUBJECT.search(text) is not None


class Headings:
    """Gives each heading to its deal: the next one, unless it plainly stands under the last."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._waiting: Stated = {}
        # For each deal: its place in the reading unless it is damaged, and what is said of it.
        self._deals: list[tuple[int | None, Stated]] = []
        self._counted = len(reading.boards)
        self._is_under_a_deal = False

    @property
    def label(self) -> str:
        """Of the deal that is being read, if it has had one."""
        return str(self._waiting.get("label", ("",))[0])

    def taken_from(self, line: str, number: int) -> str:
        """The line, without them."""
        if not _MAY_BE_HEADING.search(line.lower()):
            return line
        if _DENIAL.search(line) and states_conditions(line):
            return line  # for `check` to find
        for match in _HEADING.finditer(line):
            for group, text in match.groupdict().items():
                if text:
                    self.state(group.rstrip("23456"), text, number)
        return _HEADING.sub(_blanks, line)

    def check(self, words: str, line: str, number: int) -> bool:
        """Warn if `words`, which nothing has read, are on the dealer or the vulnerability."""
        if found := is_about_conditions(words) or states_conditions(words):
            self._reading.doubt(
                number,
                f"{' '.join(line.split())[:60]!r} seems to give a dealer or a vulnerability. "
                "Write them as in 'Dealer: West, Vul: Both'.",
            )
        return found

    def state(self, name: str, text: str, line: int) -> None:
        value: object = text.lower()
        if name in ("dealer", "vul"):
            value = Seat.parse(text) if name == "dealer" else vul_in_words(text)
        are_above = all(its_line < line for _, its_line in self._waiting.values())
        if self._waiting and are_above and name in ("label", *self._waiting):
            self.end_paragraph()
        if name in self._waiting and self._waiting[name][0] != value:
            self._reading.doubt(line, f"This {_NAMES[name]} replaces another for the same deal.")
        self._waiting[name] = value, line

    def end_deal(self) -> None:
        """Call this after each deal, whether it could be read or not."""
        count = len(self._reading.boards)
        self._deals.append((count - 1 if count > self._counted else None, self._waiting))
        self._waiting, self._counted, self._is_under_a_deal = {}, count, True

    def end_paragraph(self) -> None:
        """What is stated between a deal and here is about that deal, if it is news."""
        if self._is_under_a_deal and not self._waiting.keys() & {"label", *self._deals[-1][1]}:
            self._deals[-1][1].update(self._waiting)
            self._waiting = {}
        self._is_under_a_deal = False

    def finish(self) -> None:
        groups = [*(stated for _, stated in self._deals), self._waiting]
        for name in list(self._waiting):
            if name not in groups[0] and all(name in group for group in groups[1:]):
                for above, below in pairwise(groups):  # each stands under its deal
                    above[name] = below.pop(name)
        self.end_paragraph()
        for name, (value, line) in self._waiting.items():
            if not self._deals or self._deals[-1][1].get(name, (None,))[0] != value:
                self._reading.doubt(line, f"No deal goes with this {_NAMES[name]}.")
        for place, stated in self._deals:
            if stated and place is not None:
                self._apply(place, stated)

    def _apply(self, place: int, stated: Stated) -> None:
        board = self._reading.boards[place]
        for name, (value, line) in stated.items():
            if (own := getattr(board, name)) in (None, ""):
                setattr(board, name, value)
            elif own != value:
                self._reading.doubt(line, f"The link's own {_NAMES[name]} is used, not this one.")


def _blanks(match: re.Match[str]) -> str:
    """So that the rest of a diagram's line keeps its columns."""
    return " " * len(match[0])
