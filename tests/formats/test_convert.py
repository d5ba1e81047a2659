"""`convert`, the formats that only it and `deal` write, and those of dealing machines."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from endplay.parsers import lin, pbn

import trickwise as tw
from tests.studies.played import DEAL, GIB, LIN, LINK_BY_FIELDS, PBN, RBN
from trickwise.cards.names import Seat

CASES = Path(__file__).with_name("cases")
CASE_DEAL = "N:J652.A74..KT9642 AT9873.KJ5.T82.8 4.QT982.AKQ93.AJ KQ.63.J7654.Q753"
FORMATS = ["pbn", "lin", "txt", "csv", "bri", "dge", "html"]
SAMPLES = ["bbo_robots_alerts.lin", "bbo_multi_qx.lin"]
SAMPLES += ["bridgecomposer_three_crlf.pbn", "club_handrecord_crlf.pbn"]

pytestmark = pytest.mark.filterwarnings("ignore::trickwise.TrickwiseWarning")


@pytest.fixture
def converted(tmp_path):
    def convert(source, format, **options):
        source = tw.parse_deals(source) if isinstance(source, str) else source
        done = tw.convert(source, tmp_path / f"out.{format}", overwrite=True, **options)
        return tw.read_deals(done.path), done

    return convert


def conditions(file):
    return [(one.number, one.room, one.dealer, one.vul) for one in file.boards]


def happenings(file):
    records = [board.record(Seat.NORTH) for board in file.boards]
    kept = ("players", "calls", "contract", "play", "claim", "commentary")
    return [{name: getattr(one, name) for name in kept} for one in records]


def by_endplay(file):
    text = file.text
    return [
        (
            one.board_num,
            one.deal.to_pbn()[2:],
            one.vul,
            [str(call).rstrip("!*") for call in one.auction],
            one.play,
        )
        for one in (pbn if file.is_pbn else lin).loads(text)
    ]


@pytest.mark.parametrize("format", ["bri", "dge"])
def test_a_machines_file_is_written_byte_for_byte(converted, format):
    written = Path(converted(CASE_DEAL, format)[1].path).read_bytes()
    assert written == (CASES / f"machine.{format}").read_bytes()


@pytest.mark.parametrize("name", ["machine.bri", "machine.dge", "machine.dup"])
@pytest.mark.parametrize("damaged", [0, 1, 2])
def test_a_damaged_record_is_skipped_and_the_others_keep_their_numbers(tmp_path, name, damaged):
    records = [(CASES / name).read_bytes()] * 3
    records[damaged] = records[0][:20] if damaged == 2 else b"99" + records[0][2:]
    (tmp_path / name).write_bytes(b"".join(records))
    file = tw.read_deals(tmp_path / name)
    assert [one[0] for one in conditions(file)] == [n for n in (1, 2, 3) if n != damaged + 1]
    assert file.skipped[0].startswith(f"board {damaged + 1}: ")


def test_a_dup_file_may_have_spaces_for_its_letters_but_not_another_deal(tmp_path):
    record = (CASES / "machine.dup").read_bytes()
    blank, other = record[:78] + b" " * 68 + record[146:], record.replace(b"J652", b"J653")
    (tmp_path / "a.dup").write_bytes(blank * 2 + other.replace(b"873", b"872") + b"\x1a")
    file = tw.read_deals(tmp_path / "a.dup")
    assert (len(file), "the two differ" in file.skipped[0]) == (2, True)


def test_another_binary_file_gets_a_short_refusal(tmp_path):
    (tmp_path / "a.bri").write_bytes(np.random.default_rng(1).bytes(128 * 50))
    with pytest.raises(tw.InputError, match="not text") as error:
        tw.read_deals(tmp_path / "a.bri")
    assert "\n" not in str(error.value)


def test_the_second_room_of_an_rbn_board_has_the_same_deal():
    first, second = tw.play(RBN + "\nN Ann+Bob:Cy+Di:C\nA NZ:A\n").boards
    assert (second.deal, second.room, second.contract) == (first.deal, "closed", "Pass")


@pytest.mark.parametrize("source", [LIN, PBN, RBN, LINK_BY_FIELDS])
@pytest.mark.parametrize("format", ["lin", "pbn", "html"])
def test_all_that_happened_is_kept(converted, source, format):
    file, done = converted(source, format)
    (expected,) = happenings(tw.parse_deals(LIN))
    if source == LINK_BY_FIELDS:
        expected["commentary"] = []
    assert (happenings(file), done.left_out) == ([expected], ())
    assert expected["calls"][2].explanation == "forcing"
    assert conditions(file) == conditions(tw.parse_deals(PBN))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("format", FORMATS)
def test_real_files_go_to_every_format_and_back(shared, converted, name, format):
    original = tw.read_deals(shared / "samples" / name)
    there, _ = converted(original, format, trust_tricks=format == "html")
    back, _ = converted(there, name[-3:])
    assert there.array.tolist() == back.array.tolist() == original.array.tolist()
    if format in ("pbn", "lin", "html"):
        assert (conditions(back), happenings(back)) == (conditions(original), happenings(original))
    if format in ("pbn", "lin"):
        assert by_endplay(there) == by_endplay(original)


def test_endplay_finds_the_same_in_what_we_write(converted):
    as_lin, as_pbn = (by_endplay(converted(LIN, format)[0]) for format in ("lin", "pbn"))
    assert as_lin[0][:3] == as_pbn[0][:3] == (1, DEAL[2:], 0)
    assert as_lin[0][4] == as_pbn[0][4]
    assert (len(as_lin[0][3]), len(as_pbn[0][3]), len(as_lin[0][4])) == (10, 10, 24)


def test_what_a_format_cannot_hold_is_named(converted):
    second = PBN.replace('Board "1"', 'Board "2"').replace("[West", '[Site "Hall"]\n[West')
    with pytest.warns(tw.TrickwiseWarning, match="The BRI leaves out"):
        left_out = " ".join(converted(second, "bri")[1].left_out)
    for kind in ("Site", "names", "auctions", "play", "claims", "commentary", "numbers"):
        assert kind in left_out
    assert "vulnerabilities" in " ".join(converted(PBN.replace("None", "All"), "txt")[1].left_out)
    unbid = re.sub(r"(?s)\[Auction.*?(?=\[Play)", "", PBN)
    assert converted(unbid, "lin")[1].left_out == ()
    assert '[Site "Hall"]' in converted(second, "pbn")[0].text
    assert converted(f"{DEAL}\nN:A... K... Q... J...", "dge")[1].left_out == ("the endings",)


def test_rooms_stay_together_when_boards_are_mixed_and_renumbered(converted):
    lines = tw.deal(None, 9, seed=1).to_text("lin").splitlines()
    match = "\n".join(f"{line}\n{line.replace('qx|o', 'qx|c')}" for line in lines)
    file, done = converted(match, "pbn", seed=3, first_board=11)
    rooms = [(number, room) for number in range(11, 20) for room in ("open", "closed")]
    assert ([one[:2] for one in conditions(file)], done.seed) == (rooms, 3)
    assert file.array[::2].tolist() == file.array[1::2].tolist()
    before = tw.parse_deals(match).array.tolist()
    assert sorted(file.array.tolist()) == sorted(before) != file.array.tolist() != before
    assert converted(match, "lin", seed=3)[0].array.tolist() == file.array.tolist()


def test_files_are_joined_and_only_matching_boards_are_kept(converted):
    one, other = tw.deal(None, 30, seed=1), tw.deal(None, 30, seed=2)
    with pytest.warns(tw.TrickwiseWarning, match="more than one board 1"):
        converted([tw.parse_deals(some.to_text("pbn")) for some in (one, other)], "pbn")
    file, done = converted([one, other], "csv", setting=tw.Setting(north="5+ spades"))
    both = np.concatenate([one.array, other.array])
    assert file.array.tolist() == both[np.bitwise_count(both[:, 0, 0]) >= 5].tolist()
    assert (done.read, done.boards) == (60, len(file))


def test_a_board_that_was_played_turns_with_its_dealer(converted):
    ours = PBN.replace("None", "NS")
    file, _ = converted("\n".join([ours] * 4), "pbn", renumber=True, rotate=True)
    (original,) = tw.play(ours).boards
    for turns, board in enumerate(tw.play(file).boards):
        seat, sign = "NESW"[turns], (-1) ** turns
        assert (board.dealer, board.contract, board.players[seat]) == (seat, f"4S-{seat}", "Nan")
        assert (board.tricks, board.faults) == (original.tricks, ())
        assert (board.score, board.par.score) == (sign * 620, sign * original.par.score)


def test_norths_hand_goes_to_the_dealer_on_a_board_that_was_not_bid(converted):
    deals = tw.deal(None, 8, seed=1)
    file, _ = converted(deals.to_text("pbn"), "lin", rotate=True)
    assert [hands[index % 4] for index, hands in enumerate(file.array.tolist())] == deals.array[
        :, 0
    ].tolist()
    assert conditions(file) == conditions(tw.parse_deals(deals.to_text("pbn")))
    assert (
        converted(deals, "txt", rotate_to="west")[0].array[:, 3].tolist()
        == deals.array[:, 0].tolist()
    )


@pytest.mark.parametrize(("format", "options"), [("pbn", {}), ("lin", {"already_rotated": True})])
def test_a_rotated_set_can_be_mixed_and_rotated_again(cli, converted, format, options):
    dealt = cli("deal", "-N", "20-21", "-n", 8, "--rotate", "--format", format).stdout
    file, _ = converted(dealt, "pbn", seed=3, renumber=True, rotate=True, **options)
    again, _ = converted(file, "bri", seed=4, renumber=True, rotate=True)
    for boards in (file, again):
        held = tw.Deals(array=boards.array, seed=None).to_pandas().iloc[:, 4:].to_numpy()
        assert all(held[index, index % 4] >= 20 for index in range(8))


def test_comments_keep_their_places_in_lin_and_any_other_loss_is_named(converted):
    lesson = LIN.replace("mb|2N|", "nt|What now?|mb|2N|").replace("pc|D3|", "nt|Oops|pc|D3|")
    file, done = converted(lesson, "lin")
    assert re.search(r"mb\|p\|at\|What now\?\|mb\|2N.*pc\|DA\|at\|Oops\|pc", file.text)
    assert (done.left_out, "where each" in converted(lesson, "pbn")[1].left_out[0]) == ((), True)
    marks, places = converted(PBN.replace("DA D3", "DA?? {Why?} D3"), "lin")[1].left_out
    assert ("marks such as" in marks, "where each" in places) == (True, True)
    with pytest.warns(tw.TrickwiseWarning, match="Board 1: Its play does not fit"):
        converted(LIN.replace("pc|S5|", "pc|S2|"), "pbn")


def test_a_board_that_was_passed_out_turns_with_no_loss(converted):
    assert (
        converted(LIN.partition("mb|")[0] + "mb|p|" * 4, "lin", rotate_to="east")[1].left_out == ()
    )


def test_stated_tricks_are_used_only_on_request_and_turn_with_the_hands(converted):
    solved, (trusted,) = tw.solve(GIB).boards[0], tw.solve(GIB, trust_tricks=True).boards
    assert solved.tricks == tw.solve(DEAL).boards[0].tricks
    # The digits are North–South's tricks with South, East, North and West on lead.
    assert [trusted.tricks[seat]["S"] for seat in "ENWS"] == [13 - 4, 5, 13 - 6, 7]
    assert ("tricks" in solved.assumed, trusted.assumed["tricks"]) == (False, "file")
    assert tw.solve(GIB).boards[0].tricks == solved.tricks  # the cache has not been told
    assert "tricks" in converted(GIB, "pbn")[1].left_out[0]
    turned, _ = converted(tw.solve(DEAL).to_pbn(), "pbn", rotate_to="east", trust_tricks=True)
    stated = tw.solve(turned, trust_tricks=True).boards[0]
    assert (stated.tricks, stated.assumed) == (
        tw.solve(turned).boards[0].tricks,
        {"tricks": "file"},
    )


def test_an_input_is_never_overwritten_with_less(cli, tmp_path):
    text = f"{PBN}\n{tw.deal(None, 3, seed=1).to_text('pbn')}"
    (path := tmp_path / "a.pbn").write_text(text)
    for options in (["--format", "csv"], ["-N", "5+ spades"]):
        assert "is an input" in cli("convert", "a.pbn", "./a.pbn", *options, status=2).stderr
    assert (
        "is an input"
        in cli("convert", "-", "a.pbn", "--format", "txt", stdin=text, status=2).stderr
    )
    assert (path.read_bytes().decode(), len(list(tmp_path.iterdir()))) == (text, 1)
    done = json.loads(cli("convert", "a.pbn", "a.pbn", "--renumber", "--json").stdout)
    assert (done["boards"], done["left_out"], conditions(tw.read_deals(path))[3][0]) == (4, [], 4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.pbn"], "Name the file to write"),
        (["a.pbn", "-", "--format", "lin"], "cannot be -"),
        (["a.pbn", "b.doc"], "does not end in a format"),
        (["a.pbn", "b.dup"], "read, but not written"),
        (["a.pbn", "b.lin", "--quiz", "south"], "it is html"),
        (["a.pbn", "b.lin", "-N", "30+"], "matches"),
    ],
)
def test_a_conversion_that_cannot_be_done_writes_nothing(cli, tmp_path, arguments, words):
    (tmp_path / "a.pbn").write_text(PBN)
    assert words in cli("convert", *arguments, status=2).stderr
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("format", FORMATS)
def test_deal_turns_the_theme_to_each_boards_dealer(cli, tmp_path, format):
    asked = "deal", "-N", "1NT", "-n", 6, "--seed", 1, "--first-board", 3, "--rotate"
    cli(*asked, "-o", f"a.{format}")
    file, plain = tw.read_deals(tmp_path / f"a.{format}"), tw.deal(tw.Setting("1NT"), 6, seed=1)
    turned = [np.roll(hands, number - 1, axis=0) for number, hands in enumerate(plain.array, 3)]
    assert file.array.tolist() == np.array(turned).tolist()
    if format in ("pbn", "lin", "csv", "html"):
        standard = conditions(tw.parse_deals(tw.deal(None, 8, seed=1).to_text("pbn")))
        assert conditions(file) == standard[2:]


def test_an_auctions_dealer_and_vulnerability_turn_with_its_hands(cli):
    asked = "deal", "--auction", "1NT-2C", "--dealer", "east", "--vul", "ew", "-n", 4, "--seed", 1
    fixed, turned = (
        tw.parse_deals(cli(*asked, "--format", "pbn", *more).stdout) for more in ([], ["--rotate"])
    )
    assert [(one[2].letter, one[3].value) for one in conditions(fixed)] == [("E", "ew")] * 4
    assert [(one[2].letter, one[3].value) for one in conditions(turned)] == [
        ("N", "ns"), ("E", "ew"), ("S", "ns"), ("W", "ew")
    ]  # fmt: skip
    assert [turned.array[seat, seat].tolist() for seat in range(4)] == fixed.array[:, 1].tolist()


def test_a_diagram_has_its_conditions_and_points_and_reads_back(converted):
    deals = tw.deal(None, 2, seed=1)
    text, row = deals.to_text("diagram"), deals.to_pandas().iloc[1]
    assert f"East deals, North–South vulnerable\nHCP: N {row.north_hcp}, E {row.east_hcp}," in text
    file, done = converted(text, "txt")
    assert (file.array.tolist(), done.left_out) == (deals.array.tolist(), ())


def test_a_hand_record_of_version_1_is_read():
    file = tw.read_deals(Path(__file__).parents[1] / "release/stored/v1.hand-record.html")
    assert (tw.play(file).boards[0].deal, len(tw.play(file).boards[0].played)) == (DEAL, 24)
    with pytest.raises(tw.InputError, match="later Trickwise"):
        tw.parse_deals(file.text.replace("hand record 1", "hand record 2"))
