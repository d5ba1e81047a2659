"""Reads the names, the auction, the play and the commentary of a PBN game."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from trickwise.cards.endings import parse_played
from trickwise.cards.names import SUIT_LETTERS, SUIT_SYMBOLS, Seat, Side
from trickwise.cards.play import Card
from trickwise.errors import InputError
from trickwise.formats.boards import Board
from trickwise.formats.following import CARDS, take_columns
from trickwise.formats.pbn_games import COMMENT
from trickwise.formats.pbn_writing import REQUIRED_TAGS, SOLUTION_TAGS, TEAM_TAGS, tag_text
from trickwise.formats.stated_tricks import from_pbn
from trickwise.formats.table_records import (
    PLACES_OF_COMMENTS,
    Call,
    Remark,
    TableRecord,
    all_pass,
    mark_of,
    read_call,
)

Entry = tuple[str, str, str]  # a tag's name as it is written, its value, and all that follows it
Notes = dict[str, str]  # by their references, such as "=1="

_COMMENT = re.compile(COMMENT)
_COMMENT_OR_UNCLOSED = re.compile(rf'"[^"\n]*"|{COMMENT}|\{{[^}}]*')
_WORD = re.compile(r"=[0-9]+=|\$[0-9]+|\^[A-Za-z]|[!?]+|-+|[*+]|[^\s=$^!?*]+|\S")
_SIDES_TRICKS = re.compile(r"(NS|EW)\s*([0-9]{1,2})\b.*", re.IGNORECASE)
_ALERT = re.compile(r"(?is)alert(?:\.|:\s*(.*))?")
_USUAL_NAMES = {name.lower(): name for name in (*REQUIRED_TAGS, *SOLUTION_TAGS)}
_SEATS = {seat.letter: seat for seat in Seat}
_PLAYERS = {seat.key: seat for seat in Seat}
_READ = {"declarer", "contract", "result", "auction", "play", "note", "opener", "", *_PLAYERS}
_READ |= {name.lower() for name in TEAM_TAGS}


class PbnGame(NamedTuple):
    """All but what makes the board."""

    lead_in: str  # what stands before its first tag
    entries: tuple[Entry, ...]

    def first(self, name: str) -> Entry:
        return next((one for one in self.entries if one[0].lower() == name), ("", "", ""))

    def tricks(self) -> bytes:
        _, heading, rows = self.first("optimumresulttable")
        return from_pbn(self.first("doubledummytricks")[1], heading, _COMMENT.sub(" ", rows))

    def record(self, board: Board, dealer: Seat) -> TableRecord:
        record, known = TableRecord(dealer), dict[str, str]()
        record.commentary += _comments(self.lead_in)
        for written, value, after in self.entries:
            name = written.lower()
            record.commentary += _comments(after)
            if value not in ("", "?", "-") and name not in known:
                known[name] = value
                if name not in _READ:
                    usual = _USUAL_NAMES.get(name, written)
                    record.tags[usual] = _whole_tag(usual, value, after)
        if not _READ.isdisjoint(known) or self.first("auction")[2] or self.first("play")[2]:
            self._add_table(record, known, board)
        return record

    def _add_table(self, record: TableRecord, known: dict[str, str], board: Board) -> None:
        record.players = {seat: known[key] for key, seat in _PLAYERS.items() if key in known}
        record.opener = _SEATS.get(known.get("opener", "").upper())
        teams = tuple(known.get(name.lower(), "") for name in TEAM_TAGS)
        record.teams = teams if any(teams) else ()
        sections = [self.first(name)[2] for name in ("auction", "play")]
        if any(any(_comments(text)) for text in sections):
            record.left_out.add(PLACES_OF_COMMENTS)
        calls, cards = map(_words, sections)
        on_calls, on_cards = self._notes(calls, cards)
        _add_auction(record, calls, on_calls, first_caller(self), board.dealer)
        leader = _SEATS.get(known.get("play", "").upper())
        _add_contract(record, known, leader, board)
        _add_play(record, cards, on_cards, leader, board)
        _add_result(
            record, known.get("result", "").lstrip("^"), cards if "play" in known else ["*"]
        )
        for notes, words in ((on_calls, calls), (on_cards, cards)):
            record.commentary += [
                note for mark, note in notes.items() if note and mark not in words
            ]

    def _notes(self, calls: list[str], cards: list[str]) -> tuple[Notes, Notes]:
        """Each section has its own, after it. But some files put them all at the end."""
        on_calls, on_cards, is_play = Notes(), Notes(), False
        for written, value, _ in self.entries:
            if (name := written.lower()) in ("auction", "play"):
                is_play = name == "play"
            elif name == "note":
                number, colon, note = value.partition(":")
                mark, note = f"={number.strip()}=", _with_symbols(note.strip() if colon else value)
                is_stray = mark in calls and mark not in on_calls and mark not in cards
                (on_cards if is_play and not is_stray else on_calls)[mark] = note
        return on_calls, on_cards


def first_caller(game: PbnGame) -> Seat | None:
    """The Auction tag names the first column, and each seat before the dealer has a hyphen."""
    _, column, calls = game.first("auction")
    if (seat := _SEATS.get(column.upper())) is None:
        return None
    words = _words(calls)
    waiting = next((place for place, word in enumerate(words) if word[0] != "-"), None)
    return None if waiting is None else Seat((seat + waiting) % 4)


def _words(section: str) -> list[str]:
    return _WORD.findall(_COMMENT_OR_UNCLOSED.sub(" ", section)) if section else []


def _whole_tag(name: str, value: str, after: str) -> str:
    """With the rows of its table, if it has one."""
    if not name.lower().endswith("table") or not (after or ";" in value):
        return tag_text(name, value)
    rows = _COMMENT_OR_UNCLOSED.sub(lambda found: found[0] * (found[0][0] == '"'), after)
    heading = " ".join(value.replace('"', r"\"").split())
    return "\n".join([f'[{name} "{heading}"]', *filter(None, map(str.rstrip, rows.split("\n")))])


def _comments(text: str) -> Iterator[str]:
    for comment in _COMMENT_OR_UNCLOSED.findall(text) if text else ():
        words = comment[1:].removesuffix("}") if comment[0] == "{" else comment[1:]
        if comment[0] in "{;" and words.strip():
            yield _with_symbols(" ".join(words.split()))


def _with_symbols(text: str) -> str:
    """A backslash before a suit's letter makes its symbol. In a path, letters follow."""
    return re.sub(
        r"\\([SHDC])(?![a-wyz]{2})", lambda suit: SUIT_SYMBOLS[SUIT_LETTERS.index(suit[1])], text
    )


def _add_auction(
    record: TableRecord, words: list[str], notes: Notes, first: Seat | None, dealer: Seat | None
) -> None:
    calls = _calls(words, notes)
    if not calls:
        return
    if first is None and dealer is None:
        record.refuse_auction("The Auction tag does not say who calls first.")
        return
    record.dealer = record.dealer if first is None else first
    if dealer is not None and dealer != record.dealer:
        record.faults.append(
            f"The Dealer tag has {dealer.title}, but the auction starts with "
            f"{record.dealer.title}, and is followed."
        )
    record.take_auction(calls)


def _calls(words: list[str], notes: Notes) -> list[Call]:
    calls: list[Call] = []
    is_insufficient = False
    for word in words:
        if word.upper() == "AP":
            calls += all_pass(calls)
        elif word.upper() == "^I":
            is_insufficient = True
        elif word[0] not in "=$!?*+" and (calls or word[0] != "-"):
            call = read_call(word)
            calls.append(call._replace(is_insufficient=True) if is_insufficient else call)
            is_insufficient = False
        elif calls and word in notes:
            alert, last = _ALERT.fullmatch(notes[word]), calls[-1]
            said = f"{last.explanation} {(alert[1] or '') if alert else notes[word]}".strip()
            calls[-1] = last._replace(is_alerted=last.is_alerted or bool(alert), explanation=said)
        elif calls and mark_of(word):
            calls[-1] = calls[-1]._replace(marks=f"{calls[-1].marks} {mark_of(word)}".strip())
    while calls and calls[-1].text[0] == "-":  # which only fill the last row
        calls.pop()
    return calls


def _add_contract(
    record: TableRecord, known: dict[str, str], leader: Seat | None, board: Board
) -> None:
    if "contract" not in known:
        return
    written, reached = known.get("declarer", ""), record.contract
    declarer = _SEATS.get(written.lstrip("^").upper())
    if reached and written.startswith("^") and declarer == reached.declarer.partner:
        record.contract, record.is_as_bid = replace(reached, declarer=declarer), False
        record.is_swapped = True
    if declarer is None and reached:
        declarer = reached.declarer
    is_ending = 0 < board.size < 13 or known["contract"][0] not in "1234567"
    try:
        tagged = parse_played(known["contract"], None, declarer, leader if is_ending else None)
    except InputError:
        tagged = None
    if tagged is None or tagged.is_declarer_assumed:
        record.refuse_contract(known["contract"])
    else:
        record.take_contract(tagged, "the tags give")


def _add_play(
    record: TableRecord, words: list[str], notes: Notes, first_column: Seat | None, board: Board
) -> None:
    """Each seat keeps its column, so the order of a trick comes from who won the one before."""
    record.is_to_resume = "+" in words
    columns, junk = _columns(record, words[: words.index("*")] if "*" in words else words, notes)
    if not junk and columns.count(None) == len(columns):
        return
    contract = record.contract
    if contract is None or contract.is_passed_out:
        fault = "There are cards played, but no contract."
    elif first_column is None:
        fault = "The Play tag does not say who leads."
    elif first_column != contract.leader and not _is_led_out_of_turn(record, columns[:1]):
        fault = (
            f"The Play tag has {first_column.letter!r} on lead, but {contract.leader.title} "
            f"leads against {contract.english}."
        )
    else:
        columns += [None] * (-len(columns) % 4)
        shift = contract.leader - first_column
        ordered = [columns[n - n % 4 + (n + shift) % 4] for n in range(len(columns))]
        take_columns(record, ordered, board.hands)
        if junk:
            record.stop = ""
            record.break_play(junk)
        return
    record.faults.append(fault)
    record.is_play_broken = True


def _is_led_out_of_turn(record: TableRecord, cards: list[Card | None]) -> bool:
    return any(record.remarks[c].irregularity == "^L" for c in cards if c in record.remarks)


def _columns(record: TableRecord, words: list[str], notes: Notes) -> tuple[list[Card | None], str]:
    """As far as the end of the first trick that has a word that is not a card, and that word."""
    columns = [CARDS.get(word) for word in words]
    if columns.count(None) == words.count("-"):
        return columns, ""
    columns, irregularity, junk = [], "", ""
    for word in words:
        card, last = CARDS.get(word.upper()), columns[-1] if columns else None
        if word[0] == "^":
            irregularity = word.upper()
        elif word[0] not in "=$!?":
            if junk and len(columns) % 4 == 0:
                break
            columns.append(card)
            junk = junk or (word if card is None and word[0] not in "-+" else "")
            if card is not None and irregularity:
                record.remarks[card] = Remark(irregularity=irregularity)
            irregularity = ""
        elif last is not None:
            old = record.remarks.get(last, Remark())
            record.remarks[last] = old._replace(
                note=f"{old.note} {notes.get(word, '')}".strip(),
                marks=f"{old.marks} {mark_of(word, is_card=True)}".strip(),
            )
    return columns, junk


def _add_result(record: TableRecord, written: str, play: list[str]) -> None:
    """Until the play has ended, with its last card or a star, the tag has the tricks so far. A
    number that cannot be those is the result all the same."""
    if not written or record.contract is None or record.contract.is_passed_out:
        return
    if by_side := _SIDES_TRICKS.fullmatch(written):
        is_declarers = Side.parse(by_side[1]) == record.contract.declarer.side
        written = by_side[2] if is_declarers else str(13 - int(by_side[2]))
    record.take_claim(written)
    if "*" in play and len(record.play) < 52 and not record.is_to_resume:
        return
    is_so_far = record.claim == record.tricks_so_far and not record.stop
    if len(record.play) == 52:
        record.claim = None if is_so_far else record.claim
    elif record.is_to_resume or is_so_far:
        if not (is_so_far or record.stop or record.claim is None):
            record.faults.append(
                f"The play is to be resumed, so its Result of {record.claim} should be the tricks "
                f"so far, which are {record.tricks_so_far}. It is not used."
            )
        record.claim, record.is_to_resume = None, True
