"""Cuts a PBN text into tags, and the tags into games.

The tokens are the standard's. A blank line ends a game, but files are not always so tidy: a blank
line among one game's tags is passed over, and games that run together are told apart.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_SPACE = r"\s*+(?:(?:\{[^}]{0,500}\}|;[^\n]{0,500}+)\s*+){0,9}"
_STRING = r'(?:[^"\\\n]++|\\[^\n]|\n(?!\s*\[))*+'
_TOKEN = re.compile(
    # The first form is a run of the usual case of the second, and is quicker.
    rf"""(?P<plain>(?:\[\w++[ ]"[^"\\\n]*+"\](?:[ ]?\n(?=\[))?)++)
      | \[{_SPACE}(?P<any_name>\w{{1,60}}){_SPACE}
        (?:"(?P<escaped>{_STRING})"|["“](?P<careless>[^\n]{{0,2000}}?)["”](?=[ \t]*\])){_SPACE}\]
      | (?P<broken>\[[^\n\[]*)
      | (?P<brace>\{{)
      | (?P<gap>\n[ \t\xa0]*(?=\n))
      | (?:;|^%)[^\n]* | "(?:[^"\\\n]|\\.){{0,255}}"
      | (?P<loose>^[ \t]*(?i:vul\w*|dealer)\b[^\n\[{{;]*)""",
    re.VERBOSE | re.MULTILINE,
)
_PLAIN = re.compile(r'\[(\w+) "([^"]*)"\]')
# A { inside a comment means nothing. But with a tag's line before it, the first was never closed.
_BRACED = re.compile(r'\{(?:[^{}]*+|(?![^{}]*?\n[ \t]*\[\w+ ")[^}]*+)\}')
COMMENT = _BRACED.pattern + r"|;[^\r\n]*|(?<![^\r\n])%[^\r\n]*"
_PARAGRAPH = rf'(?:"[^"\n]*"|{COMMENT}|[^\n\[{{]|\n(?![ \t\xa0]*\n))*+'
_OWNED = re.compile(_PARAGRAPH)
# In a file with a blank line after every line, a section goes on past them.
_ENTRY = r"""(?i:(?:pass|ap|xx?|nt|[nesw]|[shdc][2-9tjqka]?|[0-9]+(?:nt|[nshdc])?)\b|[-*+="])"""
_OWNED_BY_SECTION = re.compile(rf"{_PARAGRAPH}(?:\s++(?={_ENTRY}){_PARAGRAPH})*+")
_ONE_TO_A_GAME = frozenset(("event", "board", "dealer", "vulnerable", "deal", "room"))
_ONE_TO_A_GAME |= {"auction", "play", "contract"}


class Tag(NamedTuple):
    name: str  # in lower case. It is "" for a tag that is not whole, whose text is then `value`
    written: str  # the name as it stands
    value: str
    span: tuple[int, int]


class Source:
    """A text with plain line feeds, and the faults that are found in it."""

    def __init__(self, text: str) -> None:
        self.text = same_length_line_ends(text)
        self.doubts: list[tuple[int, str]] = []  # each with its position
        self._position, self._line = 0, 1

    def line_at(self, position: int) -> int:
        self._line += self.text.count("\n", self._position, position)
        self._line -= self.text.count("\n", position, self._position)
        self._position = position
        return self._line


class Repeats:
    """A value of # repeats the nearest game that has the tag. One that starts with ## holds for
    every later game that leaves the tag out."""

    def __init__(self) -> None:
        self._previous: dict[str, str] = {}
        self.lasting: dict[str, Tag] = {}

    def filled(self, game: list[Tag]) -> list[Tag]:
        """Of each game in turn. Tags that it leaves out come last."""
        tags = []
        for tag in game:
            if tag.value.startswith("#"):
                is_repeat, does_last = tag.value in ("#", "##"), tag.value.startswith("##")
                value = self._previous.get(tag.name, "") if is_repeat else tag.value
                tags.append(tag._replace(value=value if is_repeat else value.removeprefix("##")))
                self.lasting |= {tag.name: tags[-1]} if does_last else {}
            else:
                tags.append(tag)
        given = {tag.name for tag in game}
        tags += [tag for name, tag in self.lasting.items() if name not in given]
        self._previous |= {tag.name: tag.value for tag in reversed(tags)}
        return tags


def same_length_line_ends(text: str) -> str:
    """Plain line feeds, with every character still in its place."""
    return text.replace("\r\r\n", "  \n").replace("\r\n", " \n").replace("\r", "\n")


def games(source: Source) -> Iterator[list[Tag]]:
    """The tags of each game."""
    game: list[Tag] = []
    names: set[str] = set()
    for paragraph in _paragraphs(source):
        for tags in _separated(paragraph):
            new_names = _ONE_TO_A_GAME.intersection([tag.name or _broken_name(tag) for tag in tags])
            if names & new_names:
                yield game
                game, names = [], set()
            game += tags
            names |= new_names
    if game:
        yield game


def end_of_game(text: str, last: Tag) -> int:
    """Past the comments and the lines that belong to its last tag."""
    has_section = last.name in ("auction", "play", "note", "") or last.name.endswith("table")
    owned = (_OWNED_BY_SECTION if has_section else _OWNED).match(text, last.span[1])
    assert owned
    return last.span[1] + len(owned[0].rstrip())


def _broken_name(tag: Tag) -> str:
    return "".join(re.findall(r"\w+", tag.value)[:1]).lower()


def _paragraphs(source: Source) -> Iterator[list[Tag]]:
    tags: list[Tag] = []
    text, position, last_brace = source.text, 0, source.text.rfind("}")
    while token := _TOKEN.search(text, position):
        (start, position), kind = token.span(), token.lastgroup
        if kind == "plain":
            tags += [
                Tag(one[1].lower(), one[1], one[2].strip(), one.span())
                for one in _PLAIN.finditer(text, start, position)
            ]
        elif kind in ("escaped", "careless"):
            value = re.sub(r'\\(["\\])', r"\1", token[kind]) if "\\" in token[kind] else token[kind]
            name = token["any_name"]
            tags.append(Tag(name.lower(), name, value.strip(), token.span()))
        elif kind == "gap" and tags:
            yield tags
            tags = []
        elif kind == "broken":
            tags.append(Tag("", "", token[0].strip(), token.span()))
        elif kind == "loose":
            source.doubts.append((start, f"{token[0].strip()[:60]!r} is not a tag."))
        elif kind == "brace":
            if start < last_brace and (comment := _BRACED.match(text, start)):
                position = comment.end()
            else:
                doubt = "This comment is never closed with }, so its tags are read."
                source.doubts.append((start, doubt))
    yield tags


def _separated(tags: list[Tag]) -> Iterator[list[Tag]]:
    """Games with no blank line between them. A repeated tag alone starts none."""
    deals = [index for index, tag in enumerate(tags) if tag.name == "deal"]
    start = 0
    for one, other in pairwise(deals):
        between = range(one + 1, other + 1)
        if tags[one].value == tags[other].value != "#" and not any(
            tags[index].name in ("board", "event") for index in between
        ):
            continue
        end = next((index for index in between if tags[index].name == tags[start].name), None)
        if end is None:
            end = _first_repeat(tags, start, one)
        yield tags[start:end]
        start = end
    yield tags[start:]


def _first_repeat(tags: list[Tag], start: int, deal: int) -> int:
    """The first tag after the game's deal that the game has had already."""
    seen = {tag.name for tag in tags[start : deal + 1]}
    index = deal + 1
    while tags[index].name not in seen or tags[index].name in ("note", ""):
        seen.add(tags[index].name)
        index += 1
    return index
