import sqlite3
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.names import RANKS, Seat, Strain
from trickwise.solving import sqlite_cache as cache
from trickwise.solving.cache import NoCache
from trickwise.solving.engines import available_engines
from trickwise.solving.planning import Worklist
from trickwise.solving.queries import Query

SETTING = tw.Setting(north="h3H3m6M9", south="bh5m15M18")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRICKWISE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def study(deals=20, progress=None, **solver):
    return tw.simulate(SETTING, deals, seed=1, solver=tw.Solver(**solver)).contracts(
        "4H", progress=progress
    )


@pytest.fixture(scope="module")
def listed(shared):
    """Each deal of DDS's own list, as its lines by keyword."""
    blocks = (shared / "reference" / "dds-list100.txt").read_text().split("PBN ")[1:]
    return [
        dict(line.split(" ", 1) for line in f"PBN {block}".strip().splitlines()) for block in blocks
    ]


@pytest.mark.parametrize(("workers", "part"), [(1, slice(0, 20)), (2, slice(20, 100))])
def test_tables_and_par_agree_with_the_dds_list(listed, workers, part):
    games = []
    for entry in listed[part]:
        dealer, vul = map(int, entry["PBN"].split()[:2])
        deal = entry["PBN"].split('"')[1]
        games.append(
            f'[Dealer "{"NESW"[dealer]}"]\n[Vulnerable "{("None", "All", "NS", "EW")[vul]}"]\n[Deal "{deal}"]\n'
        )
    boards = tw.solve("\n".join(games), solver=tw.Solver(workers=workers, cache=False)).boards
    for board, entry in zip(boards, listed[part], strict=True):
        table = [board.tricks[seat.letter][strain.letters] for strain in Strain for seat in Seat]
        assert table == list(map(int, entry["TABLE"].split()))
        score, *contracts = entry["PAR2"].replace("*", "X").split('"')[1::2]
        assert board.par.score == int(score)
        assert {str(one).replace("NT", "N") for one in board.par.contracts} == set(contracts)


def test_lead_studies_agree_with_the_dds_list(listed):
    for entry in listed[:25]:
        strain, leader = map(int, entry["PBN"].split()[2:4])
        hands = tw.parse_deals(entry["PBN"].split('"')[1])
        texts = tw.Deals(array=hands.array, seed=None)[0][2:].split()
        contract = f"1{Strain(strain).letters}-{Seat((leader + 3) % 4).letter}"
        leads = tw.simulate(tw.Setting(*texts), 1).leads(contract).leads
        count, *numbers = map(int, entry["FUT"].split())
        theirs = {
            frozenset(
                "SHDC"[suit] + RANKS[r] for r in range(13) if (equals | 1 << rank) >> r + 2 & 1
            ): 13 - score
            for suit, rank, equals, score in np.reshape(numbers, (4, count)).T.tolist()
        }
        assert {frozenset(lead.cards): lead.tricks for lead in leads} == theirs


@pytest.mark.parametrize("engine", available_engines())
def test_answers_do_not_depend_on_the_engine_or_the_workers(engine):
    expected = study(cache=False).to_csv()
    assert study(engine=engine, workers=1, cache=False).to_csv() == expected
    with ThreadPoolExecutor(3) as threads:
        assert study(engine=engine, executor=threads, cache=False).to_csv() == expected


def test_chunks_shrink_towards_the_end_so_that_workers_finish_together():
    deals = tw.deal(SETTING, 1000, seed=1).array
    work = Worklist(deals, [Query(Strain.HEARTS, (Seat.SOUTH,), False)], NoCache())
    chunks = [chunk.deals for chunk in work.chunks(2, tw.Progress())]
    sizes = list(map(len, chunks))
    assert np.array_equal(np.concatenate(chunks), deals)
    assert sizes == sorted(sizes, reverse=True)
    assert len(sizes) < 60
    assert sizes[-4:] == [1] * 4


def test_a_repeated_study_is_served_by_the_cache(folder):
    first, again, longer, uncached = study(), study(), study(25), study(cache=False)
    assert [one.solved for one in (first, again, longer, uncached)] == [20, 0, 5, 20]
    assert first.to_csv() == again.to_csv()


def test_a_cache_of_version_1_is_read(folder):
    """The key and the answer are written out here, because stored caches depend on them."""
    folder.mkdir()
    key = bytes.fromhex("ff1f" + "0000" * 4 + "ff1f" + "0000" * 4 + "ff1f" + "0000" + "12")
    with sqlite3.connect(folder / "tricks-v1.sqlite") as database:
        database.execute("CREATE TABLE answers (key BLOB UNIQUE, answer BLOB)")
        database.execute(
            "INSERT INTO answers VALUES (?, ?)", (key, b"\0" + zlib.crc32(key + b"\0").to_bytes(4))
        )
    result = tw.simulate(tw.Setting("s13", "h13", "d13"), 3).contracts("1NT")
    assert (result.solved, result[0].tricks) == (0, 0)


def test_the_cache_keeps_only_the_newest_answers(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ANSWERS", 8)
    study()
    assert study().solved == 12


def overwrite(path):
    path.write_bytes(b"not a database" * 500)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def change_an_answer(path):
    with sqlite3.connect(path) as database:
        (answer,) = database.execute("SELECT answer FROM answers WHERE rowid = 3").fetchone()
        database.execute(
            "UPDATE answers SET answer = ? WHERE rowid = 3", (bytes([answer[0] ^ 1]) + answer[1:],)
        )
    database.close()


@pytest.mark.parametrize("damage", [overwrite, cut_short, change_an_answer])
def test_a_damaged_cache_is_rebuilt_with_a_warning(folder, damage):
    expected = study().to_csv()
    damage(cache.cache_file())
    with pytest.warns(tw.TrickwiseWarning, match="damaged"):
        assert study().to_csv() == expected
    study()
    assert study().solved == 0


@pytest.mark.parametrize("leads", [False, True])
@pytest.mark.parametrize(
    "spoil", [lambda one: b"c" * len(one), lambda one: b"\xff" * len(one), lambda one: one * 2]
)
def test_an_impossible_answer_in_the_cache_is_solved_again(folder, spoil, leads):
    def ask():
        run = tw.simulate(SETTING, 3, seed=1)
        return (run.leads("4H") if leads else run.contracts("4H")).to_csv()

    expected = ask()
    with sqlite3.connect(cache.cache_file()) as database:
        key, sealed = database.execute("SELECT key, answer FROM answers").fetchone()
        answer = spoil(sealed[:-4])
        sealed = answer + zlib.crc32(key + answer).to_bytes(4)
        database.execute("UPDATE answers SET answer = ? WHERE key = ?", (sealed, key))
    database.close()
    with pytest.warns(tw.TrickwiseWarning, match="impossible number of tricks"):
        assert ask() == expected


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"])
def test_a_read_only_or_full_cache_is_done_without(folder, monkeypatch, pragma):
    expected, connect = study(cache=False).to_csv(), sqlite3.connect

    def hobbled(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute(f"PRAGMA {pragma}")
        return database

    monkeypatch.setattr(sqlite3, "connect", hobbled)
    with pytest.warns(tw.TrickwiseWarning, match="runs without it"):
        assert study().to_csv() == expected


def test_a_cancelled_run_can_go_on(folder):
    progress = tw.Progress(lambda progress: progress.done >= 10 and progress.cancel())
    run = tw.simulate(SETTING, 120, seed=1)
    with pytest.raises(tw.Cancelled):
        run.contracts("4H", progress=progress)
    result = run.contracts("4H")
    assert 0 < result.solved <= 110
    assert result.to_csv() == study(120, cache=False).to_csv()


@pytest.mark.long
@pytest.mark.slow
def test_a_dask_cluster_survives_losing_a_worker(cli):
    distributed = pytest.importorskip("distributed")
    import psutil

    expected = study(150, cache=False)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **settings) as cluster:
        victim, killed = psutil.Process(cluster.workers[0].pid), threading.Event()

        def kill_part_way(progress):
            if progress.done >= 20 and not killed.is_set():
                killed.set()
                victim.kill()

        with tw.Solver(scheduler=cluster.scheduler_address, cache=False) as solver:
            run = tw.simulate(SETTING, 150, seed=1, solver=solver)
            assert (
                run.contracts("4H", progress=tw.Progress(kill_part_way)).to_csv()
                == expected.to_csv()
            )
        assert killed.is_set()
        with distributed.Client(cluster) as client:
            assert study(executor=client, cache=False).to_csv() == study().to_csv()
        address = cluster.scheduler_address
    assert (
        "Cannot reach a Dask scheduler"
        in cli("contracts", "4H", "--scheduler", address, status=2).stderr
    )
