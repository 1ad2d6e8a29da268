"""SON over files gives what mining them in one piece gives: here, on a thread pool, and on Dask."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pandas as pd
import pytest

import selene_arm as arm
from selene_arm import partitioned
from selene_arm.mining import rules_from
from selene_arm.partitioned import mine_files
from tests import oracle

one_file_a_partition = partial(mine_files, partition_bytes=1)


def write(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def db():
    baskets = arm.datasets.synthetic(T=5, I=3, D=1200, n_items=30, n_patterns=15)
    return [tuple(f"item{item}" for item in basket) for basket in baskets if basket]


@pytest.fixture(scope="module")
def folder(db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sales")
    write(folder, **{f"part{i}": "\n".join(map(",".join, db[i::6])) for i in range(6)})
    return folder


@pytest.mark.parametrize("threshold", [{"min_support": 0.07}, {"min_count": 77}])
@pytest.mark.parametrize("partition_bytes", [1, 15_000, 10**9])
def test_files_give_what_one_list_gives(db, folder, threshold, partition_bytes):
    found, expected = (
        mine_files(folder, partition_bytes=partition_bytes, **threshold),
        arm.frequent_itemsets(db, **threshold),
    )
    assert list(found.items()) == list(expected.items())
    assert (found.n_baskets, found.min_count) == (expected.n_baskets, expected.min_count)
    assert list(rules_from(found, 0.6)) == list(arm.association_rules(db, min_confidence=0.6, **threshold))


def test_a_pattern_a_list_and_a_pool_make_no_difference(db, folder, monkeypatch):
    monkeypatch.chdir(folder)
    expected = dict(arm.frequent_itemsets(db, 0.1))
    with ThreadPoolExecutor(2) as pool:
        assert dict(one_file_a_partition("part*.csv", 0.1, executor=pool)) == expected
    assert dict(one_file_a_partition(folder.glob("*.csv"), 0.1)) == expected


def test_cut_and_empty_results_are_as_from_the_front_door(db, folder):
    cut = one_file_a_partition(folder, 0.1, max_len=2)
    assert dict(cut.maximal()) == dict(arm.frequent_itemsets(db, 0.1, max_len=2).maximal())
    assert repr(one_file_a_partition(folder, 1)) == repr(arm.frequent_itemsets(db, 1))


def test_a_tiny_file_does_not_make_all_its_subsets_candidates(tmp_path):
    write(
        tmp_path, big="tea,milk\njam,bun,tea\n" * 200, tiny=",".join(f"rare{i}" for i in range(40)), empty=""
    )
    (tmp_path / "_SUCCESS").write_text("done", encoding="utf-8")
    found = one_file_a_partition(tmp_path, 0.1)
    assert (found.n_baskets, len(found)) == (401, 9)


def test_every_file_is_read_as_the_largest_is(tmp_path):
    write(tmp_path, a="tea,milk\njam,bun,tea\nmilk\n" * 9, b="tea,milk\ntea,bun\n", c="green tea\n")
    found = mine_files(tmp_path, min_count=1)
    assert (found.n_baskets, found[("green tea",)]) == (27 + 3, 1)


@pytest.mark.parametrize(
    "odd", ["tea;milk\njam\n", "tea jam\njam bun\nbun tea\n", "order,item\n1,tea\n1,jam\n"]
)
def test_another_delimiter_or_a_header_is_not_read_as_items(tmp_path, odd):
    write(tmp_path, a="tea,milk\njam,bun,tea\nmilk\n" * 9, b=odd)
    with pytest.raises(ValueError, match=r"b\.csv has another delimiter"):
        mine_files(tmp_path, min_count=1)


def test_read_options_reach_every_file(tmp_path):
    write(tmp_path, a="who,day,item\n1,1,p\n1,2,q\n2,1,p\n", b="who,day,item\n3,1,p\n3,2,q\n")
    found = mine_files(tmp_path, min_count=1, basket="who", item="item")
    assert dict(found) == oracle.frequent(oracle.letters("pq p pq"), 1)


def test_a_file_that_is_unlike_the_others_is_named(tmp_path):
    write(tmp_path, a="tea,jam\n1,0\n1,1\n0,1\n1,1\n0,1\n", b="tea,jam,bun\n1,0,1\n")
    with pytest.raises(ValueError, match=r"b\.csv has other columns than a\.csv"):
        mine_files(tmp_path, 0.5)
    write(tmp_path, b="tea,jam\n")
    with pytest.raises(ValueError, match=re.escape(str(tmp_path / "b.csv"))):
        mine_files(tmp_path, 0.5)


def test_numbers_in_one_file_and_text_in_another_are_refused(tmp_path):
    for name, items in {"a": [7, 8, 7], "b": ["7", "8", "7"]}.items():
        pd.DataFrame({"order": [1, 1, 2], "item": items}).to_parquet(tmp_path / f"{name}.parquet")
    with pytest.raises(ValueError, match="numbers as items"):
        one_file_a_partition(tmp_path, 0.5)


def test_bad_arguments_get_advice(folder, tmp_path):
    with pytest.raises(ValueError, match="found no file"):
        mine_files(tmp_path / "*.csv", 0.5)
    with pytest.raises(ValueError, match="min_count=2"):
        mine_files(folder, 2)
    with pytest.raises(TypeError, match="Dask Client"):
        mine_files(folder, 0.5, executor=4)


@pytest.fixture(scope="module")
def client():
    pytest.importorskip("distributed", reason="the dask extra is not installed")
    with partitioned.local_cluster(workers=2) as client:
        yield client


@pytest.mark.slow
def test_dask_gives_the_same_and_listens_on_loopback_only(db, folder, client):
    assert dict(one_file_a_partition(folder, 0.07, executor=client)) == dict(arm.frequent_itemsets(db, 0.07))
    psutil = pytest.importorskip("psutil")
    pids = [os.getpid(), *client.run(os.getpid).values()]  # the scheduler, and the workers
    sockets = [c for pid in pids for c in psutil.Process(pid).net_connections() if c.status == "LISTEN"]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


@pytest.mark.parametrize("task", ["mine_partition", "count_partition"])
@pytest.mark.slow
def test_a_worker_killed_in_either_pass_changes_nothing(db, folder, client, task, tmp_path, monkeypatch):
    real, witness = getattr(partitioned, task), tmp_path / "killed"

    def dying_once(*args, **kwargs):
        import distributed
        import psutil

        distributed.get_worker()  # raises anywhere but in a worker
        try:
            with witness.open("x", encoding="utf-8") as file:
                file.write(str(os.getpid()))
        except FileExistsError:
            return real(*args, **kwargs)
        psutil.Process().kill()

    monkeypatch.setattr(partitioned, task, dying_once)
    client.wait_for_workers(2)
    workers = client.run(os.getpid).values()
    assert dict(one_file_a_partition(folder, 0.07, executor=client)) == dict(arm.frequent_itemsets(db, 0.07))
    assert int(witness.read_text(encoding="utf-8")) in workers


def sales_files(folder, *orders):
    """Orders of tea and jam, in as many files as there are ranges of their rows."""
    for number, rows in enumerate(orders):
        lines = (f"{row // 2},{('tea', 'jam')[row % 2]}\n" for row in rows)
        (folder / f"{number}.csv").write_text("order,item\n" + "".join(lines), encoding="utf-8")
    return folder


def test_an_order_that_is_split_over_two_files_is_asked_about(tmp_path):
    folder = sales_files(tmp_path, range(4001), range(4001, 8000))
    with pytest.raises(arm.AmbiguousFile, match=r"basket 2000 is in both 0\.csv and 1\.csv") as question:
        arm.mine_files(folder, 0.5)
    joined, apart = (
        arm.mine_files(folder, 0.5, partition_bytes=1, **c.options) for c in question.value.choices
    )
    assert (joined.n_baskets, joined["jam", "tea"]) == (4000, 4000)
    assert (apart.n_baskets, apart["jam", "tea"]) == (4001, 3999)


def test_ids_that_many_files_share_are_seen_in_a_sample(tmp_path):
    with pytest.raises(arm.AmbiguousFile):
        arm.mine_files(sales_files(tmp_path, range(8000), range(2000, 5000)), 0.5)
    assert arm.mine_files(sales_files(tmp_path, range(8000), range(8000, 9000)), 0.5).n_baskets == 4500


def test_joining_needs_no_id_in_every_partition(tmp_path):
    folder = sales_files(tmp_path, range(2), range(2), range(2))
    joined = arm.mine_files(folder, 1, partition_bytes=1, shared_ids="join")
    assert (joined.n_baskets, joined["jam", "tea"]) == (1, 1)
