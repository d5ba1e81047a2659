"""Reads Bridge Base Online's LIN files."""

import re
from dataclasses import dataclass, field

from trickwise.cards.deals import Hand
from trickwise.cards.names import SUIT_LETTERS, Vul
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hands import NO_CARDS, settled, written_holding
from trickwise.formats.headings import vul_in_words
from trickwise.formats.lin_fields import BOARD_NUMBER, ORDER, VUL_LETTERS, Field, pages
from trickwise.formats.lin_matches import Match
from trickwise.formats.lin_records import LinGame

_VULS = {letter: vul for vul, letter in VUL_LETTERS.items()} | {"0": Vul.NONE, "": Vul.NONE}
_LABEL = re.compile(r"([oc]?)\s*([0-9]+)\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?:deal|hand)?[\s#]*([0-9]+)", re.IGNORECASE)
_CLOSED_ROOM = re.compile(r"qx\|\s*c\s*[0-9]")
_ROOMS = {"o": "open", "c": "closed", "": ""}
_NO_CARDS = re.compile(r"[0-4]?[SHDC0,\s]*", re.IGNORECASE)  # which clears the screen
_USUAL_HAND = re.compile("S([^SHDC]*)H([^SHDC]*)D([^SHDC]*)C([^SHDC]*)")
_PASSED_OVER = "what is on pages with no deal"


@dataclass
class _Deal:
    """A board's fields. In a lesson they may run over several pages."""

    fields: list[Field]
    latest: dict[str, Field]  # by name
    md: Field  # the first
    shown: list[str]  # the cards of each `md` that counts, from South on
    between: list[Field] = field(default_factory=list)  # on later pages that have no deal

    @property
    def label(self) -> re.Match[str] | None:
        labels = (_LABEL.match(one.value) for one in self.fields if one.name == "qx")
        return next(filter(None, labels), None)


def read_lin(text: str, reading: Reading, first_line: int = 1, is_link: bool = False) -> None:
    reader = _Reader(reading, _CLOSED_ROOM.search(text.lower()) is not None, is_link)
    for fields in pages(text, first_line):
        reader.read(fields)
    reader.finish()


class _Reader:
    def __init__(self, reading: Reading, has_two_rooms: bool, is_link: bool) -> None:
        self.reading, self.has_two_rooms, self.is_link = reading, has_two_rooms, is_link
        self.deal: _Deal | None = None
        self.match: Match | None = None
        self.players = ""  # of both rooms, for the whole match
        self.first_rooms: dict[str, _Deal] = {}  # by number

    def read(self, fields: list[Field]) -> None:
        latest = {one.name: one for one in fields}
        label = _LABEL.match(latest["qx"].value) if "qx" in latest else None
        md = latest.get("md")
        md = md if md and not _NO_CARDS.fullmatch(md.value) else None
        if md and self.deal and _is_same_board(self.deal, latest, label):
            self._go_on(self.deal, fields, md)
        elif md:
            self._start(_Deal(fields, latest, md, [md.value]))
        elif label and (first := self._other_room(label)):
            conditions = [first.latest[name] for name in ("sv",) if name in first.latest]
            fields = conditions + fields
            self._start(_Deal(fields, {one.name: one for one in fields}, first.md, first.shown))
        elif latest.keys() & {"vg", "rs"} or not self.deal:
            self.finish()
            self._take_heading(latest)
            self._pass_over([one for one in fields if one.name not in ("vg", "rs", "pn")])
        else:
            self.deal.between += fields

    def finish(self) -> None:
        if deal := self.deal:
            label = deal.label
            number = _number(deal, label[2] if label else "")
            with self.reading.board_at(deal.md.line, number):
                self.reading.boards.append(self._board(deal, label, number))
            if label and self.has_two_rooms:
                kept: dict[str, Field] = {
                    one.name: one for one in deal.fields if one.name in ("sv", "qx")
                }
                self.first_rooms[label[2]] = _Deal([*kept.values()], kept, deal.md, deal.shown)
            self._pass_over(deal.between)
        self.deal = None

    def _start(self, deal: _Deal) -> None:
        self.finish()
        self.deal = deal
        self._take_heading(deal.latest)

    def _go_on(self, deal: _Deal, fields: list[Field], md: Field) -> None:
        """With the same board. If its cards have moved, it is shown again in that layout."""
        shown, fields = [*deal.shown, md.value], deal.between + fields
        deal.between = []
        if all(map(_is_within, _layout(deal.shown), _layout(shown))):
            deal.fields, deal.shown = deal.fields + fields, shown
            deal.latest |= {one.name: one for one in fields}
            return
        has_calls = any("mb|" in one.text.lower() for one in fields)
        is_taken_back = any(one.text.startswith(("ub|", "up|")) for one in fields)
        kept = [
            one if one.name != "play" or is_taken_back else _calls_in(one)
            for one in deal.fields
            if one.name in ("sv", "pn", "qx", "number")
            or (one.name == "play" and (is_taken_back or not has_calls))
        ]
        first = Field("md", deal.md.value, md.line, md.row, "")
        fields = kept + fields
        self._start(_Deal(fields, {one.name: one for one in fields}, first, shown))

    def _take_heading(self, latest: dict[str, Field]) -> None:
        if "vg" in latest and latest["vg"].value:
            self.match, self.first_rooms = Match.read(latest["vg"].value), {}
        if "rs" in latest and latest["rs"].value.strip(","):
            self.match = (self.match or Match()).with_results(latest["rs"].value)
            if not self.match.boards:
                self.reading.left_out.add("a list of results (rs) that has no match (vg)")
        if "pn" in latest and latest["pn"].value.count(",") == 7:
            self.players = latest["pn"].text

    def _other_room(self, label: re.Match[str]) -> _Deal | None:
        own = self.deal.label if self.deal else None
        first = self.deal if own and own[2] == label[2] else self.first_rooms.get(label[2])
        rooms = {one[1].lower() for one in (label, first and first.label) if one}
        return first if rooms == {"o", "c"} else None

    def _pass_over(self, fields: list[Field]) -> None:
        """Pages that no deal has claimed."""
        label: Field | None = None
        for one in fields:
            label = one if one.name == "qx" else label
            number = _LABEL.match(label.value) if label else None
            if label and number and one.name == "play" and "pc|" in one.text.lower():
                self.reading.skip(label.line, "It has cards played, but no deal (md).", number[2])
                self.reading.lost += 1
                label = None
            elif one.value or one.name == "play":
                self.reading.left_out.add(_PASSED_OVER)

    def _board(self, deal: _Deal, label: re.Match[str] | None, number: str) -> Board:
        digit = deal.md.value[:1] if deal.md.value[:1].isdigit() else ""
        if digit not in "01234":
            raise InputError(f"The dealer in md is 1, 2, 3 or 4, not {digit}.")
        south, west, north, east = _layout(deal.shown)
        text = self.players + "".join([one.text for one in deal.fields if one.name != "md"])
        return Board(
            *settled([north, east, south, west], may_lack=True),
            number,
            ORDER[int(digit) - 1] if digit.strip("0") else None,
            parse_lin_vul(deal.latest["sv"].value) if "sv" in deal.latest else None,
            _ROOMS[label[1].lower()] if label and self.has_two_rooms else "",
            account=LinGame(text, self.match, int(label[2][:9]) if label else None),
            was_bid="mb|" in text.lower(),
            is_link=self.is_link,
        )


def _is_same_board(deal: _Deal, page: dict[str, Field], label: re.Match[str] | None) -> bool:
    """An `md` whose dealer is 0 goes on with the board, unless it is plainly another."""
    if not page["md"].value.startswith("0"):
        return False
    own, numbers = (
        deal.label,
        {one["number"].value for one in (deal.latest, page) if "number" in one},
    )
    if len(numbers) > 1 or (label and not (own and own[0].lower() == label[0].lower())):
        return False
    try:
        pairs = zip(_layout(deal.shown), _layout([*deal.shown, page["md"].value]), strict=True)
    except InputError:
        return False
    return any(old != NO_CARDS and _is_within(old, new) for old, new in pairs)


def _calls_in(play: Field) -> Field:
    calls = re.findall(r"(?i)(?<![^|])(?:mb|an|ub|dt)\|[^|]*\|", play.text)
    return Field("play", "", play.line, play.row, "".join(calls))


def _hands_in(md: str) -> list[Hand]:
    """From South on. One that is left out, or written 0, has no cards."""
    words = "".join(md[md[:1].isdigit() :].split()).rstrip(",").split(",")
    if len(words) > 4:
        raise InputError(f"This deal has {len(words)} hands.")
    hands = [NO_CARDS if word == "0" else parse_lin_hand(word) for word in words]
    return hands + [NO_CARDS] * (4 - len(hands))


def _is_within(part: Hand, hand: Hand) -> bool:
    return all(some & every == some for some, every in zip(part, hand, strict=True))


def _layout(shown: list[str]) -> list[Hand]:
    """After each `md` in turn. A hand that is only shown in part is still the same hand."""
    hands = _hands_in(shown[0])
    for md in shown[1:]:
        later = _hands_in(md)
        dealt = [sum({hand[suit] for hand in later}) for suit in range(4)]
        for seat, (old, new) in enumerate(zip(hands, later, strict=True)):
            has_lost_a_card = new == NO_CARDS and any(map(int.__and__, old, dealt))
            hands[seat] = old if _is_within(new, old) and not has_lost_a_card else new
    return hands


def _number(deal: _Deal, labelled: str) -> str:
    """The one after "Board", or else the label's. Any other number in a heading is not one."""
    heading = deal.latest.get("number") or deal.latest.get("qx")
    if heading and (match := BOARD_NUMBER.search(heading.value)):
        return match[1]
    bare = (_BARE_NUMBER.fullmatch(one.value) for one in deal.fields if one.name == "ah")
    return labelled or next((match[1] for match in bare if match), "")


def parse_lin_hand(text: str) -> Hand:
    """Each suit's cards after its letter, for `settled`."""
    if usual := _USUAL_HAND.fullmatch(text):
        return tuple(map(written_holding, usual.groups()))
    before, *parts = re.split("([SHDC])", text.upper())
    if before:
        raise InputError(f"{text[:40]!r} is not a hand. Each suit starts with S, H, D or C.")
    cards = dict.fromkeys(SUIT_LETTERS, "")
    for letter, holding in zip(parts[::2], parts[1::2], strict=True):
        cards[letter] += holding
    return tuple(map(written_holding, cards.values()))


def parse_lin_vul(text: str) -> Vul:
    vul = _VULS.get(text.lower()) or vul_in_words(text)
    if vul is None:
        raise InputError(f"{text[:20]!r} is not a vulnerability. LIN has o, n, e and b.")
    return vul
