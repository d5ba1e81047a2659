"""Cuts a written auction into its calls, with what is said of each and what stands between them."""

import re
from dataclasses import dataclass
from typing import Literal

from trickwise.cards.auction import DOUBLE, PASS, REDOUBLE, Call
from trickwise.cards.names import SUIT_NAMES, Strain
from trickwise.errors import ParseError

STRAINS = {name: strain for strain in Strain for name in (strain.letters, strain.symbol)}
STRAINS["N"] = Strain.NOTRUMP
STARRED = "artificial"  # what a star with no footnote says of a call
DASHES = "-‐‑–—−"
CALLER = r"north|east|south|west|[nesw]|you|me|partner|pard|pd|cho|lho|rho"

_STRAIN_WORDS = STRAINS | dict.fromkeys(("NOTRUMP", "NOTRUMPS"), Strain.NOTRUMP)
for _suit, _name in enumerate(SUIT_NAMES):
    _spellings = _name, _name[:-1], _name[:2], "♤♡♢♧"[_suit]
    _STRAIN_WORDS |= dict.fromkeys(map(str.upper, _spellings), Strain(_suit))
_STRAIN_WORDS["❤"] = Strain.HEARTS
_LEVELS = ("one", "two", "three", "four", "five", "six", "seven")
_WORDS: dict[str, Call | None] = {
    **dict.fromkeys(("P", "PASS", "PASSES", "NB", "NO", "NOBID"), PASS),
    **dict.fromkeys(("X", "×", "D", "DB", "DBL", "DBLE", "DOUBLE", "DOUBLES"), DOUBLE),
    **dict.fromkeys(("XX", "××", "R", "RD", "RDBL", "RDBLE", "REDBL", "REDBLE"), REDOUBLE),
    **dict.fromkeys(("REDOUBLE", "REDOUBLES"), REDOUBLE),
    **dict.fromkeys(("AP", "ALLPASS", "ALLPASSED", "PPP", "END", "PASSEDOUT"), None),
}
_STRAIN = "|".join([r"no[ -]?trumps?", *sorted(_STRAIN_WORDS, key=len, reverse=True)])
_DASH = f"[{re.escape(DASHES)}]"
# Forums write a suit as !S, @S, \S, [sp] or :spades:.
CALL = re.compile(
    rf"""(?<![^\W_])(?:
        (?P<level>[1-7]|(?:{"|".join(_LEVELS)})(?=[ -]))(?:[^\S\n\t]{{0,2}}|{_DASH})
        (?: \[(?P<coded>{_STRAIN})\] | :(?P<named>{_STRAIN}): | [!@\\]?(?P<strain>{_STRAIN}) )
        [\ufe0e\ufe0f]?
      | (?P<word>(?:all|no|passed|re)[ -](?:pass(?:ed)?|bid|out|double)|a\.p\.?|{"|".join(_WORDS)})
    )(?![^\W_¹²³⁴⁵])""",
    re.IGNORECASE | re.VERBOSE,
)
_MARK = r"\*++|[¹²³⁴⁵†‡^]|\([0-9]\)|\[[0-9]\]"
_FOOTNOTE = re.compile(rf"(?m)(?:(?<=\s)({_MARK})|^[ \t]*([0-9])[.):= ])(?:[\s=:)]|{_DASH})*")
_TOKEN = re.compile(
    rf"""(?P<mark>{_MARK}) | (?P<alert>!++) | \{{(?P<braced>[^{{}}]*)\}}
      | (?P<open>[(\[]) | (?P<close>[)\]]) | (?P<query>\?++)
      | (?P<link>{_DASH}*+[>→⇒]|:|=|\.{{2,}}|…) | (?P<dash>{_DASH}++) | (?P<row>\n)
      | (?P<comma>[,;/]) | (?P<space>[^\S\n]++|[.|\u200b]|_++)
      | (?P<caller>(?:{CALLER})\b(?:\s*+:)?) | (?P<other>[^\s,;:()\[\]{{}}!{DASHES[1:]}-]+|.)""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKETED = re.compile(r"[(\[]([^()\[\]\n]*)[)\]]")
_BETWEEN_CALLS = re.compile(rf"(?:[\s,;.!*?]|{_DASH}|\{{[^{{}}]*\}})*")

Kind = Literal["call", "query", "dash", "link", "comma", "row"]


@dataclass
class Written:
    """A link is a sign such as : or >, which joins one side's calls."""

    kind: Kind
    position: int
    call: Call | None = None  # None is "all pass"
    bracketed: bool = False
    is_alerted: bool = False
    explanation: str = ""
    caller: str = ""  # such as "west" or "lho", if it is named before the call


def spelled(text: str, start: int) -> list[Written]:
    """From `start` on."""
    reader = _Reader(text)
    while start < len(text):
        start = reader.read(start)
    return reader.finish()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.written = text, list[Written]()
        self.last: Written | None = None  # call
        self.marked: dict[str, list[Written]] = {}
        self.opened: int | None = None
        self.caller: re.Match[str] | None = None

    def read(self, start: int) -> int:
        """One token. Gives its end."""
        text = self.text
        if self._is_footnote(start):
            self._take_footnotes(start)
            return len(text)
        if call := CALL.match(text, start):
            caller = self.caller[0].strip(": \t\n").lower() if self.caller else ""
            self.last = Written("call", start, _call(call), self.opened is not None, caller=caller)
            self.written.append(self.last)
            self.caller = None
            return call.end()
        token = _TOKEN.match(text, start)
        assert token
        kind, last = token.lastgroup, self.last if self.last and self.last.call else None
        if kind == "open" and last and (aside := self._aside(start)):
            self._explain(last, aside[1])
            return aside.end()
        if kind in ("query", "dash", "link", "comma", "row"):
            if not (self.caller and kind != "query"):
                self.written.append(Written(kind, start, bracketed=self.opened is not None))  # type: ignore[arg-type]
                self.caller = None
        elif kind in ("open", "close"):
            self._bracket(kind == "open", start)
        elif kind == "caller" and not self.caller:
            self.caller = token
        elif last and kind == "mark":
            self.marked.setdefault(_key(token[0]), []).append(last)
        elif last and kind == "alert":
            last.is_alerted = True
        elif last and kind == "braced":
            self._explain(last, token[kind])
        elif kind != "space":
            raise self._not_a_call(token)
        return token.end()

    def finish(self) -> list[Written]:
        if self.opened is not None:
            raise ParseError("This bracket is never closed.", self.text, self.opened)
        if self.caller:
            raise self._not_a_call(self.caller)
        for key, calls in self.marked.items():
            for one in calls if not key.isdigit() else ():
                one.explanation = one.explanation or STARRED
        return self.written

    def _not_a_call(self, token: re.Match[str]) -> ParseError:
        advice = "Write a bid from 1C to 7NT, P, X, XX or AP, with a space or a dash between calls."
        return ParseError(f"{token[0][:20]!r} is not a call. {advice}", self.text, token.start())

    def _bracket(self, opens: bool, position: int) -> None:
        if opens == (self.opened is not None):
            reason = (
                "This bracket is inside another." if opens else "This bracket was never opened."
            )
            raise ParseError(reason, self.text, position)
        self.opened = position if opens else None

    def _aside(self, start: int) -> re.Match[str] | None:
        """Words in brackets that are not the opponents' calls, nor a slip for one."""
        aside = _BRACKETED.match(self.text, start)
        if not aside or _BETWEEN_CALLS.fullmatch(CALL.sub("", aside[1])):
            return None
        first = CALL.match(words := aside[1].strip())
        is_a_length = first and first["level"] and len(first["strain"] or "") > 3
        is_no = words.lower().startswith("no ")
        is_slip = re.fullmatch(r"(?i)[0-9]\s?(?:[a-z]|nt)", words) and not words.endswith(
            ("M", "m")
        )
        return None if is_slip or (first and not is_a_length and not is_no) else aside

    def _explain(self, call: Written, words: str) -> None:
        words = " ".join(words.replace("{", "(").replace("}", ")").split())
        words = STARRED if words.lower() in ("a", "art", "alert", "alerted") else words
        call.explanation = ", ".join(filter(None, [call.explanation, words]))

    def _is_footnote(self, start: int) -> bool:
        note = _FOOTNOTE.match(self.text, start) if self.marked else None
        if not note or _key(note[1] or note[2]) not in self.marked:
            return False
        if not self.text[:start].rpartition("\n")[2].strip():
            return not (note[2] and CALL.match(self.text, note.start(2)))
        words = self.text[note.end() :]
        return words[:1].isalnum() and not CALL.match(words)

    def _take_footnotes(self, start: int) -> None:
        notes = [
            note
            for note in _FOOTNOTE.finditer(self.text, start)
            if _key(note[1] or note[2]) in self.marked
        ]
        for note, after in zip(notes, [*notes[1:], None], strict=True):
            words = self.text[note.end() : after.start() if after else None].strip(" \t\n,;.")
            calls = self.marked[_key(note[1] or note[2])]
            unexplained = [one for one in calls if not one.explanation]
            is_repeated = sum(other[0].strip() == note[0].strip() for other in notes) > 1
            for call in unexplained[:1] if is_repeated else calls:
                self._explain(call, words)


def _key(mark: str) -> str:
    return mark.strip("()[]").translate(str.maketrans("¹²³⁴⁵", "12345"))


def _call(match: re.Match[str]) -> Call | None:
    if match["word"]:
        word = re.sub("[ .-]", "", match["word"].upper())
        return _WORDS.get(word, PASS if word.startswith("NO") else None)
    level = match["level"].lower()
    strain = re.sub("[ -]", "", (match["coded"] or match["named"] or match["strain"]).upper())
    return Call.bid(
        int(level) if level.isdigit() else _LEVELS.index(level) + 1, _STRAIN_WORDS[strain]
    )
