import json

import pytest

import trickwise as tw

# A file of version 1, which every later release must read.
STUDY = """version = 1
vul = "ns"
deals = 30
seed = 4

[seats]
north = "@1nt"
south = "KJ63.Q874.74.K52"

[types]
maximum = "m17|m16{longest>=5}"

[[options]]
name = "Pass"
contract = "1NT-N"

[[options]]
name = "Stayman"

[[options.branches]]
seat = "north"
when = "s4"
branches = [{ seat = "north", when = "@maximum", contract = "4S-N" }, { contract = "3S-N" }]

[[options.branches]]
contract = "2NT-N"
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_file_saved_by_notepad_runs(tmp_path, encoding):
    text = "# Café\n" + STUDY.replace("north =", "North =").replace('"north"', '"North"').replace(
        '"ns"', '"NS"'
    )
    (tmp_path / "study.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert (
        tw.Study.load(tmp_path / "study.toml").run().to_csv()
        == tw.Study.parse(STUDY).run().to_csv()
    )


@pytest.mark.parametrize("name", ["study.toml", "study.json"])
def test_a_study_survives_saving(tmp_path, name):
    tw.Study.parse(STUDY).save(tmp_path / name)
    assert tw.Study.load(tmp_path / name) == tw.Study.parse(STUDY)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            'when = "s4"',
            'wen = "s4"',
            "option 2, branch 1: there is no key 'wen'. Did you mean 'when'?",
        ),
        ("deals", "deal", "Did you mean 'deals'?"),
        ('"3S-N"', '"3Z-N"', "Option 2 ('Stayman'), branch 1, branch 2: The level is followed"),
        ('"s4"', '"s44"', "branch 1: 's' needs a number"),
        ('"s4"', "s4", "line 22"),
        ('"s4"', "4", "option 2, branch 1: 'when' should be a valid string"),
        ("south =", "sooth =", "Did you mean 'south'?"),
        ('name = "Pass"\n', "", "option 1: 'name' is missing"),
        ('seat = "north"\nwhen', "when", "needs a seat"),
        ("version = 1", "version = 2", "Upgrade"),
        ("deals = 30", "deals = true", "true or false"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, words):
    with pytest.raises(tw.InputError) as caught:
        tw.Study.parse(STUDY.replace(old, new, 1))
    assert words in str(caught.value)


def test_options_override_the_file_and_name_calls(cli, tmp_path):
    (tmp_path / "study.toml").write_text(STUDY)
    result = json.loads(
        cli("run", "study.toml", "-n", 12, "--vul", "none", "-N", "@1nt s4", "--json").stdout
    )
    assert (result["deals"], result["vul"], result["seed"]) == (12, "none", 4)
    assert [branch["deals"] for branch in result["options"][1]["tree"]["branches"]] == [12, 0]
    decision = json.loads(
        cli(
            "decide", "pass", "Stayman", "--study", "study.toml", "--hands", 2, "-n", 4, "--json"
        ).stdout
    )
    assert (decision["low"], decision["high"], decision["vul"]) == ("Pass", "Stayman", "ns")


def test_a_saved_study_repeats_its_comparison(cli):
    asked = [
        "contracts",
        "3NT",
        "5cx",
        "by",
        "west",
        "-S",
        "m20",
        "-n",
        10,
        "--seed",
        1,
        "--vul",
        "ew",
        "--json",
    ]
    first = json.loads(cli(*asked, "--save-study", "saved.toml").stdout)
    again = json.loads(cli("run", "saved.toml", "--json").stdout)
    assert again["options"] == first["options"] and again["options"][1]["name"] == "5CX-W"
