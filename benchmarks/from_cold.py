"""From a new process and a file to its rules, beside efficient-apriori. It takes about two minutes.

python -m benchmarks.from_cold [--cpu] [--runs N] [NAME ...]

The files are made here, and those of SELENE_ARM_DATA are added if it is set. Each is mined at the highest
supports that give 300 and 5,000 itemsets, and three also at a usual support. The confidence is 0.5.
The peer reads the file with the `csv` module. Both sides run from compiled bytecode, as after an install.
"""

import argparse
import math
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import numpy as np

import selene_arm as arm
from benchmarks.markdown import print_header, print_row
from selene_arm.core.limits import TooManyResults
from selene_arm.mining import warm_up

ITEMSETS = (300, 5_000)
PATIENCE = 8  # seconds; a peer that takes longer counts as taking this long
PUBLIC = ("files/groceries.csv", "files/store_data.csv", "fimi/mushroom.dat", "fimi/retail.dat")
USUAL_SUPPORTS = {"groceries": 0.01, "store_data": 0.002, "retail": 0.01}
FUNCTION = """
import sys, selene_arm as arm
print(len(arm.association_rules(arm.read_baskets(sys.argv[1]), min_count=int(sys.argv[2]))), "rules")
"""
PEER = """
import csv, sys
from efficient_apriori import apriori
with open(sys.argv[1], encoding="utf-8", newline="") as file:
    db = [tuple(row) for row in csv.reader(file)]
print(len(apriori(db, (int(sys.argv[2]) - 0.5) / len(db), 0.5, max_length=99)[1]), "rules")
"""
WAYS = ("Function", "Command", "Function, first call ever")


def data_sets() -> Iterator[tuple[str, list]]:
    yield "textbook", list(arm.datasets.grocery())
    for size in (200, 2_000, 20_000, 100_000):
        yield f"synthetic {size:,}", list(arm.datasets.synthetic(T=8, D=size, n_items=500, seed=size))
    yield "Complete Journey", arm.datasets.complete_journey()[:30_000]
    if folder := os.environ.get("SELENE_ARM_DATA"):
        for path in (Path(folder, name) for name in PUBLIC):
            yield path.stem, list(arm.read_baskets(path))


def count_for(db: list, itemsets: int) -> int:
    """The highest count at which this many itemsets are frequent, but at least 2."""
    count = len(db)
    while count > 2:
        try:
            arm.frequent_itemsets(db, min_count=(lower := max(2, count * 9 // 10)), limit=itemsets - 1)
        except TooManyResults:
            return max(2, int(np.sort(arm.frequent_itemsets(db, min_count=lower).counts)[-itemsets]))
        count = lower
    return 2


def cpu_of_children() -> float:
    import resource  # which Windows lacks

    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(arguments: list[object], environment: dict[str, str], cpu: bool) -> tuple[float, int | None]:
    """The seconds that a new Python takes, and the number of rules that it reports."""
    clock = cpu_of_children if cpu else time.perf_counter
    command, started = [sys.executable, *map(str, arguments)], clock()
    try:
        done = subprocess.run(command, env=environment, capture_output=True, check=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        if PEER not in arguments:
            raise
        return clock() - started, None
    return clock() - started, int(re.findall(rb"([\d,]+) rules?\b", done.stdout)[0].replace(b",", b""))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", help="only the data sets whose names begin so")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--runs", type=int, default=3, help="of which the best counts")
    args = parser.parse_args()
    warm_up()
    ratios: list[list[float]] = []
    print_header(["Baskets", "Count", "Rules", "efficient-apriori, s", *(f"{way}, s" for way in WAYS)])
    with TemporaryDirectory() as folder:
        usual = os.environ | {"PYTHONPYCACHEPREFIX": f"{folder}/bytecode", "PYTHONDONTWRITEBYTECODE": ""}
        if args.cpu:
            usual["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, which nobody waits for
        imports = "import csv, efficient_apriori, selene_arm.engine.jobs as jobs; jobs.warm_up()"
        subprocess.run([sys.executable, "-c", imports], env=usual, check=True)

        def best(arguments: list[object], is_first_ever: bool = False) -> tuple[float, int | None]:
            runs: list[tuple[float, int | None]] = []
            while len(runs) < args.runs and (PEER not in arguments or not runs or runs[0][0] < 1):
                with TemporaryDirectory() as empty:
                    environment = usual | {"NUMBA_CACHE_DIR": empty} if is_first_ever else usual
                    runs.append(timed(arguments, environment, args.cpu))
            return min(runs, key=lambda run: run[0])

        for name, db in data_sets():
            if not name.startswith(tuple(args.names) or ""):
                continue
            names = {item: str(item).replace(",", " ") for basket in db for item in basket}
            db = [[names[item] for item in basket] for basket in db if basket]
            file = Path(folder, "baskets.csv")
            file.write_text("\n".join(map(",".join, db)), encoding="utf-8")
            baskets = arm.Baskets.of(db)
            counts = [count_for(baskets, itemsets) for itemsets in ITEMSETS]
            if name in USUAL_SUPPORTS:
                counts.append(math.ceil(USUAL_SUPPORTS[name] * len(db)))
            for count in sorted(set(counts), reverse=True):
                function = ["-c", FUNCTION, file, count]
                command = ["-m", "selene_arm", "mine", file, "--min-count", count, "--min-confidence", 0.5]
                peer, peers_rules = best(["-c", PEER, file, count])
                ours = [best(function), best(command), best(function, is_first_ever=True)]
                assert len({peers_rules, *(rules for _, rules in ours)} - {None}) == 1, (peers_rules, ours)
                ratios.append([peer / seconds for seconds, _ in ours])
                shown = ("over " if peers_rules is None else "") + f"{peer:.2f}"
                print_row([name, count, ours[0][1], shown, *(f"{seconds:.2f}" for seconds, _ in ours)])
    for label, summary in (("geometric mean", geometric_mean), ("worst case", min)):
        cells = [f"{summary(way):.2f}" for way in zip(*ratios, strict=True)]
        print_row([f"Times as fast, {label}", "", "", "", *cells])


if __name__ == "__main__":
    main()
