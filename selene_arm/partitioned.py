"""SON over files that are never all in memory at once: in this process, or on any executor such as Dask's."""

import logging
import os
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from glob import glob
from heapq import nsmallest
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from selene_arm.algorithms.son import Partition, two_passes
from selene_arm.core import thresholds
from selene_arm.core.baskets import Baskets, baskets_from_names
from selene_arm.core.limits import DEFAULT_LIMIT, TooManyResults
from selene_arm.core.types import Counts, Item, Itemset, Threshold
from selene_arm.data.lookup import item_counts
from selene_arm.data.read import AmbiguousFile, Choice, FileBaskets, Reading, read_baskets
from selene_arm.data.read.names import role_of
from selene_arm.data.read.separators import MARKS
from selene_arm.mining import frequent_itemsets
from selene_arm.results.counting import count_rows
from selene_arm.results.itemsets import Itemsets
from selene_arm.results.tree import prefix_tree

PathLike: TypeAlias = str | os.PathLike[str]
AnyMap: TypeAlias = Callable[..., Iterable[Any]]

DEFAULT_PARTITION_BYTES = 4_000_000
_SAMPLED_IDS = 500  # of each file


def mine_files(
    files: PathLike | Iterable[PathLike],
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    max_len: int | None = None,
    executor: Any = None,
    partition_bytes: int = DEFAULT_PARTITION_BYTES,
    shared_ids: str | None = None,
    **read_options: Any,
) -> Itemsets:
    """The frequent itemsets of the baskets in all these files.

    files: paths, a folder, or a pattern such as "sales/*.csv".
    executor: a Dask `Client` or a `concurrent.futures.Executor`, whose workers see the same paths.
    partition_bytes: smaller files are mined together, in partitions of about this size.
    shared_ids: whether rows of several files with one basket id are one basket ("join") or not ("apart").
    read_options: as for `read_baskets`. What they leave open is decided on the largest file, for all.
    """
    thresholds.min_count_of(1, min_support, min_count)  # a bad threshold fails before any file is read
    _, max_len = thresholds.length_range(1, max_len)
    least_bytes = thresholds.whole_number(partition_bytes, "partition_bytes")
    if shared_ids not in (None, "join", "apart"):
        raise ValueError(f'shared_ids is "join" or "apart", but got {shared_ids!r}.')
    map_, paths = _map_of(executor), _paths(files)
    sizes = {path: size for path, size in zip(paths, map_(os.path.getsize, paths), strict=True) if size}
    if not sizes:
        raise ValueError(f"There are no baskets: found no file with anything in it at {files!r}.")
    (reader,) = map_(partial(_Reader.learnt_from, read_options), [max(sizes, key=sizes.__getitem__)])
    groups = group_files(sizes, least_bytes)
    partitions: list[Partition] = [partial(reader.read_together, group) for group in groups]
    if reader.model.basket and len(sizes) > 1 and shared_ids is None:
        _ask_if_shared(dict(zip(sizes, map_(reader.sample_of_ids, sizes), strict=True)))
    if reader.model.basket and shared_ids == "join":
        partitions = [partial(reader.read_by_id, list(sizes), n, len(groups)) for n in range(len(groups))]
    if min_count is None:
        share = thresholds.as_fraction(min_support)
    else:
        share = Fraction(thresholds.whole_number(min_count, "min_count"), _census(partitions, map_)[()])
    return _son(partitions, share, max_len, map_)


@contextmanager
def local_cluster(workers: int = 2, memory_limit: str = "auto") -> Iterator[Any]:
    """A Dask `Client` for worker processes on this computer, which no other computer can reach."""
    try:
        from dask import config
        from distributed import Client, LocalCluster
    except ImportError as error:
        raise ImportError(
            'Dask is not installed. It is the optional extra "dask": pip install "dask[distributed]"'
        ) from error
    settings: dict[str, Any] = {
        # With no dashboard, Dask would still serve status pages.
        "distributed.scheduler.http.routes": [],
        "distributed.worker.http.routes": [],
        # A paused worker would wait for ever, since most of its memory is libraries that never unload.
        "distributed.worker.memory.pause": False,
    }
    with (
        config.set(settings),
        LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=thresholds.whole_number(workers, "workers"),
            threads_per_worker=1,
            memory_limit=memory_limit,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.ERROR,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,  # type: ignore[no-untyped-call]
    ):
        yield client


def group_files(sizes: dict[Path, int], least_bytes: int) -> list[list[Path]]:
    """Groups of similar size. A tiny file alone would have a threshold of one basket, and drown in itemsets.

    >>> group_files({"a": 100, "b": 90, "c": 1}, least_bytes=1)
    [['a'], ['b', 'c']]
    """
    loads = [0] * max(1, round(sum(sizes.values()) / max(least_bytes, *sizes.values())))
    groups: list[list[Path]] = [[] for _ in loads]
    for path in sorted(sizes, key=sizes.__getitem__, reverse=True):
        lightest = loads.index(min(loads))
        loads[lightest] += sizes[path]
        groups[lightest].append(path)
    return groups


def _ask_if_shared(samples: dict[Path, set[str]]) -> None:
    first_seen: dict[str, Path] = {}
    for path, ids in samples.items():
        for basket_id in sorted(ids):
            if (other := first_seen.setdefault(basket_id, path)) != path:
                raise AmbiguousFile(
                    f"The basket {basket_id} is in both {other.name} and {path.name}.",
                    Choice({"shared_ids": "join"}, "it is one basket", "A basket may span files."),
                    Choice({"shared_ids": "apart"}, "they are two", "Each file has ids of its own."),
                )


def _hash(basket_id: str) -> int:
    """Unlike `hash`, this is the same in every worker."""
    return zlib.crc32(basket_id.encode())


def _son(partitions: Sequence[Partition], share: Fraction, max_len: int | None, map_: AnyMap) -> Itemsets:
    counts, n = two_passes(partitions, share, partial(mine_partition, max_len=max_len), count_partition, map_)
    if not counts:  # an empty result tells the best support, which SON did not need to find
        counts = {itemset: held for itemset, held in _census(partitions, map_).items() if itemset}
    itemsets = Itemsets.from_counts(counts, n, thresholds.least_count(share, n))
    if max_len and itemsets.tree.longest == max_len:
        return replace(itemsets, deeper_tree=lambda: _son(partitions, share, max_len + 1, map_).tree)
    return itemsets


def mine_partition(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """A plain dictionary, to send to another process. A share of the ids may hold no basket."""
    try:
        return (
            dict(frequent_itemsets(baskets, min_count=min_count, max_len=max_len).items()) if baskets else {}
        )
    except TooManyResults as error:
        raise TooManyResults(
            f"More than {DEFAULT_LIMIT:,} itemsets are frequent in one partition. "
            "Raise min_support or partition_bytes, or set max_len."
        ) from error


def count_partition(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
    """In how many of these baskets each candidate is. The candidates may be of any sizes."""
    singles: Counts = dict.fromkeys(zip(set().union(*candidates)), 1)
    tree, rows = prefix_tree(dict.fromkeys(candidates, 1), singles, len(baskets))
    return dict(zip(tree.itemsets(rows), count_rows(tree, rows, Baskets.of(baskets)).tolist(), strict=True))


def _census(partitions: Sequence[Partition], map_: AnyMap) -> Counts:
    """One pass for the count of each item, and under () the number of baskets."""
    totals: Counter[Itemset] = Counter()
    for counts in map_(_count_items, partitions):
        totals.update(counts)
    return totals


def _count_items(partition: Partition) -> Counts:
    baskets = partition()
    return {(item,): n for item, n in item_counts(baskets).items()} | {(): len(baskets)}


def _map_of(executor: Any) -> AnyMap:
    if executor is None:
        return map
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)  # a file can change, so Dask must reuse no result
    if not (hasattr(executor, "map") and hasattr(executor, "submit")):
        raise TypeError(f"executor is a Dask Client or a concurrent.futures.Executor, but got {executor!r}.")
    return executor.map  # type: ignore[no-any-return]


def _paths(files: PathLike | Iterable[PathLike]) -> list[Path]:
    """Absolute, since workers have working folders of their own."""
    if not isinstance(files, str | os.PathLike):
        return [Path(file).absolute() for file in files]
    path = Path(files).absolute()
    if path.is_file():
        return [path]
    found = path.iterdir() if path.is_dir() else map(Path, glob(os.fspath(files), recursive=True))  # noqa: PTH207
    # Names such as .DS_Store and _SUCCESS are other programs' notes.
    return sorted(
        file.absolute() for file in found if file.is_file() and not file.name.startswith((".", "_"))
    )


@dataclass(frozen=True)
class _Reader:
    """Reads each file as one was read. Left to itself, `read_baskets` could guess differently for each."""

    model: Reading
    item_type: type
    given: dict[str, Any]

    @classmethod
    def learnt_from(cls, options: dict[str, Any], path: Path) -> "_Reader":
        baskets = _read(path, options)
        return cls(baskets.reading, type(baskets.items[0]), options)

    def read_together(self, paths: Sequence[Path]) -> Baskets:
        parts = [self._read_one(path) for path in paths]
        ends = np.cumsum([len(part) for part in parts])
        return _joined(parts, np.split(np.arange(ends[-1]), ends[:-1])) if parts[1:] else parts[0]

    def read_by_id(self, paths: Sequence[Path], share: int, n_shares: int) -> Baskets:
        """One share of the ids, from all the files, so that each basket has all its rows."""
        parts, numbers, number_of = [], [], defaultdict[str, int](count().__next__)
        for baskets in map(self._read_one, paths):
            parts.append(part := baskets[np.array([_hash(i) % n_shares == share for i in _ids(baskets)])])
            numbers.append(np.array([number_of[basket_id] for basket_id in _ids(part)], dtype=np.int64))
        return _joined(parts, numbers)

    def sample_of_ids(self, path: Path) -> set[str]:
        """Those with the least hashes, which files with many ids in common share, and those at a cut."""
        ids = _ids(self._read_one(path))
        return {*nsmallest(_SAMPLED_IDS, ids, key=_hash), *ids[:20], *ids[-20:]}

    def _read_one(self, path: Path) -> Baskets:
        baskets = _read(path, dict(self.model.options))
        if self.model.header and set(baskets.reading.columns) != set(self.model.columns):
            raise ValueError(
                f"{path.name} has other columns than {self.model.name}. All files must be alike."
            )
        if not isinstance(baskets.items[0], self.item_type):
            raise ValueError(
                f"Of {path.name} and {self.model.name}, one has numbers as items and one has text."
            )
        if len(baskets.reading.columns) == 1 or not self.model.header:
            self._check_alike(path, baskets)
        return baskets

    def _check_alike(self, path: Path, baskets: FileBaskets) -> None:
        """Without column names to compare, another delimiter or a header would go unseen."""
        reading = baskets.reading
        is_unsplit = len(reading.columns) == 1 or reading.delimiter == " "
        if not is_unsplit and not any(role_of(str(item)) for item in baskets[0]):
            return
        try:
            alone = read_baskets(path, **self.given)
            differs = alone.reading.delimiter != reading.delimiter and alone.items != baskets.items
            differs |= alone.reading.header and not reading.header
        except AmbiguousFile:  # the other files settle it, unless its items still hold a delimiter
            marks = () if "delimiter" in self.given or not is_unsplit else MARKS
            differs = any(mark in str(item) for item in baskets.items for mark in marks)
        if differs:
            raise ValueError(
                f"{path.name} has another delimiter or header than {self.model.facts()[0][1]}. "
                "All files must be alike. If they are, pass delimiter= and header=."
            )


def _read(path: Path, options: dict[str, Any]) -> FileBaskets:
    try:
        return read_baskets(path, **options)
    except ValueError as error:
        error.add_note(f"The file is {path}. mine_files takes the arguments of read_baskets.")
        raise


def _ids(baskets: Baskets) -> list[str]:
    return list(map(str, baskets.ids.tolist()))


def _joined(parts: Sequence[Baskets], numbers: Sequence[NDArray[np.int64]]) -> Baskets:
    """`numbers` tells, for each part, which of the joined baskets each of its own goes into."""
    names: list[Item] = []
    codes = []
    for part in parts:
        codes.append(part.codes + len(names))
        names += part.items
    every = np.concatenate(numbers)
    owners = np.repeat(every, np.concatenate([part.sizes for part in parts]))
    return baskets_from_names(names, owners, np.concatenate(codes), int(every.max(initial=-1)) + 1)
