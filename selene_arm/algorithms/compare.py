"""Set any algorithms side by side on the same baskets."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from selene_arm.algorithms.catalog import ALGORITHMS, Algorithm, algorithm_named
from selene_arm.algorithms.cost import Comparison
from selene_arm.core import thresholds
from selene_arm.core.types import Database, Threshold
from selene_arm.data.intake import as_baskets


def compare_algorithms(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    max_len: int | None = None,
    algorithms: str | Iterable[str] | Mapping[str, Algorithm] | None = None,
) -> Comparison:
    """Run each algorithm and tabulate its cost. Give names (all by default), or labels with functions.

    >>> runs = compare_algorithms([(1, 2, 3), (1, 2, 3)], 1, algorithms=["apriori", "eclat"])
    >>> runs.agree, runs["apriori"].passes, runs["eclat"].passes
    (True, 3, 1)
    """
    if isinstance(algorithms, str):
        algorithms = [algorithms]
    if algorithms is None:
        algorithms = ALGORITHMS
    if not isinstance(algorithms, Mapping):
        algorithms = {name: algorithm_named(name) for name in algorithms}
    if not algorithms:
        raise ValueError("Name at least one algorithm, such as algorithms=['apriori', 'eclat'].")
    baskets = list(as_baskets(db))
    min_count = thresholds.min_count_of(len(baskets), min_support, min_count)
    _, max_len = thresholds.length_range(1, max_len)
    return Comparison(
        [replace(run(baskets, min_count, max_len), algorithm=label) for label, run in algorithms.items()]
    )
