import re
import warnings

import pytest

import trickwise as tw
from tests.formats.samples import CASES, LINE, MD, E, N, S, W, lines

pytestmark = pytest.mark.filterwarnings("error::trickwise.TrickwiseWarning")

REQUIRED = "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract Result"
RESULTS = "DoubleDummyTricks OptimumScore ParContract"
PLAYED = (
    f'qx|o2|pn|Ann,Bob "B",Cy,Di|{MD}ah|Tuesday|sv|n|mb|p|mb|1S|mb|2S!|an|Two suits|mb|d|mb|4H|'
    "mb|p|mb|p|mb|p|nt|Count {all} tricks|pc|C8|pc|CA|pc|C3|pc|C2|pc|DA|pc|D4|mc|10|"
)


def tag_names(text):
    return " ".join(re.findall(r"(?m)^\[(\w+)", text))


@pytest.mark.parametrize(
    ("source", "content", "target", "words"),
    [
        ("mine.lin", PLAYED, "mine.lin", ".lin names another format"),
        ("mine.pbn", PLAYED, "mine.pbn", "would be lost"),
        ("mine", f"north,east,south\n{N},{E},{S}", "./mine", "would be lost"),
        ("-", LINE, "mine", "would be lost"),
        ("mine.lin", PLAYED, "out.LIN", ".lin names another format"),
        ("mine.pbn", f'[Deal "{LINE}"]', "out.csv", ".csv names another format"),
    ],
)
def test_a_write_that_would_destroy_or_mislead_is_refused_before_solving(
    cli, tmp_path, source, content, target, words
):
    (path := tmp_path / ("mine" if source == "-" else source)).write_text(content)
    done = cli("solve", source, "--write", target, stdin=content, status=2)
    assert words in done.stderr and not done.stdout
    with pytest.raises(tw.InputError, match=words):
        tw.solve(content).save_pbn(tmp_path / target)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], content)


def test_pbn_under_any_name_may_take_its_own_results(tmp_path):
    (path := tmp_path / "mine.txt").write_text(f'[Deal "{LINE}"]\n')
    tw.solve(tw.read_deals(path)).save_pbn(path)
    assert '[OptimumScore "NS 420"]' in path.read_text()


def test_names_auction_play_claim_and_commentary_go_from_lin_to_pbn():
    text = tw.solve(PLAYED).to_pbn().replace("\r\n", "\n")
    assert '[West "Bob \\"B\\""]\n[North "Cy"]\n[East "Di"]\n[South "Ann"]' in text
    assert (
        '[Declarer "N"]\n[Contract "4H"]\n[Result "10"]\n{Tuesday}\n; Count {all} tricks\n' in text
    )
    assert '[Auction "N"]\nPass 1S 2S =1= X\n4H Pass Pass Pass\n[Note "1:Alert: Two suits"]' in text
    assert '[Play "E"]\nC8 CA C3 C2\n- DA D4 -\n*\n' in text
    assert tag_names(text) == f"{REQUIRED} {RESULTS} Auction Note Play OptimumResultTable"


def test_each_room_has_its_own_players():
    text = tw.solve(f"pn|a,b,c,d,e,f,g,h|pg||\nqx|o1|{MD}pg||\nqx|c1|{MD}pg||").to_pbn()
    found = re.findall(r'\[(?:South|Room) "(.*)"', text)
    assert found == ["a", "Open", "e", "Closed"]


@pytest.mark.parametrize("name", ["bbo_multi_qx.lin", "bbo_robots_alerts.lin"])
def test_endplay_finds_the_same_auctions_and_play_in_the_pbn(shared, name):
    text = (shared / "samples" / name).read_text("utf-8")
    before = pytest.importorskip("endplay.parsers.lin").loads(text)
    with warnings.catch_warnings(action="ignore"):  # one has a field of its program's own
        after = pytest.importorskip("endplay.parsers.pbn").loads(tw.solve(text).to_pbn())

    def happened(board):
        calls = [str(call).rstrip("!*") for call in board.auction]
        whole_tricks = board.play[: len(board.play) // 4 * 4]
        return calls, whole_tricks, board.contract.declarer, board.contract.denom, board.info.south

    assert list(map(happened, after)) == list(map(happened, before))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"bt|A button|{MD}", "LIN's bt field"),
        (f"qx|intro|nt|Welcome|pg||qx|o1|{MD}", "pages with no deal"),
        (f"{MD}mb|2S|mb|1S|", "auction that is not legal"),
        (PLAYED.replace("pc|C3", "pc|C4"), "play or claim that does not fit"),
        (f"north,east,south,west,teacher\n{N},{E},{S},{W},Ann", "the other columns"),
        (f"# For Tuesday\n{LINE}", "the comments"),
        (f"{LINE}\n{LINE[:-1]}", r"the boards that were skipped \(1\)"),
    ],
)
def test_what_is_left_out_is_said_in_a_warning_and_in_the_file(text, words):
    with warnings.catch_warnings(action="ignore"):
        solution = tw.solve(text)
    with pytest.warns(tw.TrickwiseWarning) as caught:
        assert re.search(f"(?m)^% The PBN leaves out .*{words}", solution.to_pbn())
    assert re.match(f"The PBN leaves out .*{words}", str(caught[-1].message))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_comments_stay_with_their_tags_and_the_table_is_last(line_end):
    before = (CASES / "commentary.pbn").read_text().replace("\n", line_end)
    after = tw.solve(before).to_pbn()
    assert f'[Result ""]{line_end}{{Count' in after
    assert re.search(r"3H Pass 4H AP\s+\[OptimumResultTable[^\[]*W  C  3\s+$", after)
    assert tw.solve(after).to_pbn() == after


def test_an_older_table_is_replaced_and_its_comment_kept():
    before = (CASES / "old-table.pbn").read_text() + '{by hand}\n[Auction "N"]\nAP\n\nTotal 1\n'
    after = tw.solve(before.replace("Total 1", "Generated 1 hands")).to_pbn()
    *rows, comment, _, statistics = after.partition("[OptimumResultTable")[2].splitlines()[1:]
    assert (len(rows), comment, statistics) == (20, "{by hand}", "Generated 1 hands")


def test_a_comment_that_is_never_closed_swallows_no_board():
    with pytest.warns(tw.TrickwiseWarning, match="never closed"):
        solution = tw.solve(f'[Deal "{LINE}"]\n{{one\n\n[Deal "{LINE}"]\n{{two}}\n')
    after = solution.to_pbn()
    assert tag_names(after).split() == f"Deal {RESULTS} OptimumResultTable".split() * 2
    assert re.findall(r"\{\w+", after) == ["{one", "{two"]


def test_files_that_claim_the_export_format_keep_its_rules():
    deals = tw.deal(None, 2, seed=1)
    dealt = deals.to_text("pbn")
    tagged = dealt.replace('[Result "?"]', '[Result "?"]\n[Generator "x"]\n[Stage "y"]', 1)
    turned = tw.solve(tagged, dealer="west").to_pbn()
    for text in (dealt, turned, tw.solve(deals, dealer="south").to_pbn()):
        assert text.startswith("% PBN 2.1\r\n% EXPORT\r\n[Event") and lines(text) == list(deals)
        assert re.findall(r'\[Dealer "(.)', text) == re.findall(r'\[Deal "(.)', text)
    assert tag_names(turned).startswith(
        f"{REQUIRED} DoubleDummyTricks Generator OptimumScore ParContract Stage OptimumResultTable"
    )
    assert "EXPORT" not in tw.solve(f"{MD}nt|Lead a ♠|").to_pbn()
