"""PCY (Park, Chen and Yu, 1995): pass 1 has memory to spare, so it also counts pairs, many to a bucket."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

from selene_arm.algorithms.apriori import keep_frequent
from selene_arm.algorithms.counting import count_subsets
from selene_arm.algorithms.hashing import PairHash, checked_hash, scattering_hash
from selene_arm.algorithms.level_wise import join_by_prefix, level_wise
from selene_arm.algorithms.meter import VISIT, keep_structure, metered, note, recorded, scan, spend, step
from selene_arm.core.thresholds import whole_number
from selene_arm.core.types import Counts, Itemset


class Buckets:
    """A hash table that holds no pairs, only how many fell into each bucket."""

    def __init__(self, baskets: Sequence[Itemset], n_buckets: int, hash_of: PairHash | None = None) -> None:
        spend(VISIT * (n_buckets + pairs_in(baskets)))
        keep_structure(self)
        self.hash_of = checked_hash(hash_of) if hash_of else scattering_hash(baskets)
        self.counts = [0] * n_buckets

    def bucket(self, pair: Itemset) -> int:
        return self.hash_of(*pair) % len(self.counts)

    def add(self, pairs: Iterable[Itemset]) -> None:
        for pair in pairs:
            self.counts[self.bucket(pair)] += 1

    @step("prune", 2)
    def sift(self, pairs: Iterable[Itemset], min_count: int) -> list[Itemset]:
        """The pairs in frequent buckets. No pair can be in more baskets than its bucket has counted."""
        return [pair for pair in pairs if self.counts[self.bucket(pair)] >= min_count]


def _note_first_pass(baskets: Sequence[Itemset], tables: Sequence[Buckets]) -> None:
    n_items = len(set().union(*scan(baskets)))
    note(candidates=n_items, counters=n_items + sum(len(table.counts) for table in tables))


@step("count", 1)
@metered(before=_note_first_pass)
def first_pass(baskets: Sequence[Itemset], tables: Sequence[Buckets]) -> Counts:
    """Count each item, and in the same pass drop each pair into its bucket."""
    counts: Counter[Itemset] = Counter()
    for basket in baskets:
        counts.update(combinations(basket, 1))
        for table in tables:
            table.add(combinations(basket, 2))
    return counts


@recorded
def pcy(
    baskets: Sequence[Itemset],
    min_count: int,
    max_len: int | None = None,
    *,
    n_buckets: int | None = None,
    hash_of: PairHash | None = None,
) -> Counts:
    """Apriori, counting only the pairs of frequent items that fell into a frequent bucket."""
    table = Buckets(baskets, bucket_budget(baskets, min_count, n_buckets), hash_of)
    items = keep_frequent(first_pass(baskets, [table]), min_count)
    pairs = table.sift(pairs_of(items, max_len), min_count)
    return items | apriori_from(pairs, baskets, min_count, max_len)


@step("join", 2)
def pairs_of(items: Counts, max_len: int | None) -> list[Itemset]:
    """Every pair of these single items, unless `max_len` rules pairs out."""
    return [] if max_len == 1 else join_by_prefix(items)


def apriori_from(
    pairs: list[Itemset], baskets: Sequence[Itemset], min_count: int, max_len: int | None
) -> Counts:
    """Apriori from pass 2 on, counting in a hash table."""
    return level_wise(baskets, min_count, max_len, count=count_subsets, start=pairs)


def pairs_in(baskets: Iterable[Itemset]) -> int:
    return sum(comb(len(basket), 2) for basket in baskets)


def bucket_budget(baskets: Sequence[Itemset], min_count: int, n_buckets: int | None) -> int:
    """The buckets asked for, or else so many that the average one ends below half of `min_count`."""
    if n_buckets is None:
        return 2 * pairs_in(baskets) // min_count + 1
    return whole_number(n_buckets, "n_buckets")


def several_tables(
    baskets: Sequence[Itemset], sizes: Sequence[int], hashes: Sequence[PairHash] | None
) -> list[Buckets]:
    """A table of each size, with a hash function of its own."""
    if hashes is None:
        hashes = [scattering_hash(baskets, seed) for seed in range(len(sizes))]
    if not isinstance(hashes, Sequence) or len(hashes) != len(sizes) or not sizes:
        raise ValueError(
            "Give one size and one function for each table, such as n_buckets=[11, 9] and "
            "hash_of=[lambda i, j: i * j, lambda i, j: i + j]."
        )
    return [Buckets(baskets, whole_number(n, "n_buckets"), h) for n, h in zip(sizes, hashes, strict=True)]
