"""A board has the same dealer, vulnerability and players whatever it is written as."""

import json
from pathlib import Path

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.formats.commentary import with_seats_turned

CASES = Path(__file__).parents[1] / "formats/cases"
LAW_2_VULS = [
    "none",
    "ns",
    "ew",
    "both",
    "ns",
    "ew",
    "both",
    "none",
    "ew",
    "both",
    "none",
    "ns",
    "both",
    "none",
    "ns",
    "ew",
]


def solved(cli, name):
    boards = json.loads(cli("solve", name, "--json").stdout)["boards"]
    return [(one["deal"], one["dealer"], one["vul"], one["par"]) for one in boards]


def test_rotated_boards_have_the_usual_conditions_in_every_format(cli):
    for name in ("a.pbn", "a.bri"):
        done = cli("deal", "--auction", "1NT-2C", "--rotate", "-n", 16, "--seed", 1, "-o", name)
        assert done.stderr == ""
    boards = solved(cli, "a.pbn")
    assert boards == solved(cli, "a.bri") and [one[2] for one in boards] == LAW_2_VULS


def test_each_rotated_board_is_dealt_to_the_auction_at_its_own_vulnerability():
    system = 'extends = "standard"\n[opening]\n1NT = { shows = "10 HCP", vulnerable = "17 HCP" }'
    asked = {"auction": "1NT", "system": system, "rotate": True, "seed": 1}
    dealt = dispatch("boards", asked | {"deals": 32})["dealt"]
    for index, board in enumerate(dealt):
        is_vulnerable = LAW_2_VULS[index % 16] in ("both", ("ns", "ew")[index % 2])
        assert board["hcp"][index % 4] == (17 if is_vulnerable else 10)
    assert dispatch("boards", asked | {"deals": 5})["dealt"] == dealt[:5]
    assert len({board["deal"] for board in dealt}) == 32


def test_the_theme_follows_a_scripts_dealer():
    script = "dealer south vulnerable ns condition hcp(south) == 23"
    dealt = dispatch("boards", {"script": script, "rotate": True, "deals": 4})["dealt"]
    assert [board["hcp"][index] for index, board in enumerate(dealt)] == [23] * 4
    assert dealt[1]["title"] == "Board 2: East deals, East–West vulnerable"


@pytest.mark.parametrize("ending", ["txt", "csv", "dge"])
def test_par_survives_a_format_with_no_conditions(cli, ending):
    cli("deal", "-n", 5, "--seed", 1, "-o", "d.pbn")
    assert cli("convert", "d.pbn", f"d.{ending}").stderr == ""
    assert solved(cli, f"d.{ending}") == solved(cli, "d.pbn")


def test_conditions_that_lines_cannot_hold_are_named(cli):
    cli("deal", "-n", 2, "--vul", "both", "-o", "d.pbn")
    assert "vulnerabilities" in cli("convert", "d.pbn", "d.txt").stderr
    assert "vulnerability" in cli("deal", "--auction", "1NT", "-o", "e.txt").stderr


@pytest.mark.parametrize(
    ("said", "turns", "turned"),
    [
        ("South should duck, and WEST's king", 1, "West should duck, and NORTH's king"),
        ("North-South beat east/west", 1, "East-West beat north/south"),
        ("North and South, N-S, EW", 2, "North and South, N-S, EW"),
        ("NS 400, E/W sacrifice", 3, "EW 400, N/S sacrifice"),
        ("South Africa, at least, went northwards", 1, "South Africa, at least, went northwards"),
    ],
)
def test_seats_in_words_are_turned(said, turns, turned):
    assert with_seats_turned(said, turns) == turned


def test_commentary_follows_its_players(cli, tmp_path):
    board = tw.deal(deals=1, seed=1).to_text("pbn").rstrip()
    (tmp_path / "a.pbn").write_text(f"{board}\n{{South should duck}}\n{{W has the ace}}\n")
    done = cli("convert", "a.pbn", "b.pbn", "--rotate-to", "west")
    assert "{East should duck}" in (tmp_path / "b.pbn").read_text()
    assert "old seats: 'W has the ace'" in done.stderr


@pytest.mark.parametrize(("file", "name"), [("polish", "Łucja Żółć"), ("danish", "Søren Åberg")])
def test_names_survive_being_written_in_place(cli, tmp_path, file, name):
    (path := tmp_path / "f.pbn").write_bytes((CASES / f"{file}-names.pbn").read_bytes())
    cli("solve", "f.pbn", "--write", "f.pbn")
    cli("convert", "f.pbn", "f.pbn", "--renumber", "--trust-tricks")
    assert f'[North "{name}"]' in path.read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_name_in_a_file_that_is_nothing_like_prose_is_read(tmp_path, encoding):
    lin = "pn|Søren Åberg,,,|md|1SKT3HA83DA764CKQ2,S852H965DT93CAT74,SAQ964HK72DQ5CJ83,|mb|1N|mb|p|"
    (tmp_path / "a.lin").write_bytes(lin.encode(encoding))
    tw.convert(tmp_path / "a.lin", tmp_path / "a.pbn")
    assert "Søren Åberg" in (tmp_path / "a.pbn").read_text("utf-8")


@pytest.mark.parametrize("data", ["[Board 1]".encode("utf-16-le"), b"[Board \x81]"])
def test_bytes_that_are_no_known_text_are_refused(tmp_path, data):
    (tmp_path / "a.pbn").write_bytes(data)
    with pytest.raises(tw.InputError, match="Save it as UTF-8"):
        tw.read_deals(tmp_path / "a.pbn")
