"""Multihash (Fang and others, 1998): share pass 1's buckets among several hash functions."""

from collections.abc import Sequence

from selene_arm.algorithms.apriori import keep_frequent
from selene_arm.algorithms.hashing import PairHash
from selene_arm.algorithms.meter import recorded
from selene_arm.algorithms.pcy import apriori_from, bucket_budget, first_pass, pairs_of, several_tables
from selene_arm.core.thresholds import whole_number
from selene_arm.core.types import Counts, Itemset


@recorded
def multihash(
    baskets: Sequence[Itemset],
    min_count: int,
    max_len: int | None = None,
    *,
    n_buckets: int | Sequence[int] | None = None,
    n_tables: int = 2,
    hash_of: Sequence[PairHash] | None = None,
) -> Counts:
    """PCY with several smaller tables. A rare pair must be lucky in each, but each is more crowded."""
    if not isinstance(n_buckets, Sequence):
        n_tables = whole_number(n_tables, "n_tables")
        n_buckets = [max(bucket_budget(baskets, min_count, n_buckets) // n_tables, 1)] * n_tables
    tables = several_tables(baskets, n_buckets, hash_of)
    items = keep_frequent(first_pass(baskets, tables), min_count)
    pairs = pairs_of(items, max_len)
    for table in tables:
        pairs = table.sift(pairs, min_count)
    return items | apriori_from(pairs, baskets, min_count, max_len)
