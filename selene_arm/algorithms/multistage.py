"""Multistage (Fang and others, 1998): spend one more pass on hashing the pairs that PCY let through."""

from collections.abc import Sequence

from selene_arm.algorithms.apriori import keep_frequent
from selene_arm.algorithms.counting import candidates_in_each
from selene_arm.algorithms.hashing import PairHash
from selene_arm.algorithms.meter import note, recorded, scan, step
from selene_arm.algorithms.pcy import (
    Buckets,
    apriori_from,
    bucket_budget,
    first_pass,
    pairs_of,
    several_tables,
)
from selene_arm.core.types import Counts, Itemset


@step("prune", 2)
def hashing_pass(baskets: Sequence[Itemset], pairs: Sequence[Itemset], table: Buckets) -> None:
    """Drop only these pairs into the table, once for each basket that holds them."""
    note(counters=len(table.counts))  # the table before it has done its work by now
    for found in candidates_in_each(pairs, scan(baskets)):
        table.add(found)


@recorded
def multistage(
    baskets: Sequence[Itemset],
    min_count: int,
    max_len: int | None = None,
    *,
    n_buckets: int | Sequence[int] | None = None,
    hash_of: Sequence[PairHash] | None = None,
) -> Counts:
    """PCY with a second table. Far fewer pairs fall into it, so far fewer of its buckets are frequent."""
    if not isinstance(n_buckets, Sequence):
        n_buckets = [bucket_budget(baskets, min_count, n_buckets)] * 2
    first, *later = several_tables(baskets, n_buckets, hash_of)
    items = keep_frequent(first_pass(baskets, [first]), min_count)
    pairs = first.sift(pairs_of(items, max_len), min_count)
    for table in later:
        if pairs:
            hashing_pass(baskets, pairs, table)
            pairs = table.sift(pairs, min_count)
    return items | apriori_from(pairs, baskets, min_count, max_len)
