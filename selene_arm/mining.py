"""The front door: checks the arguments, runs the search by one of the `routes`, and wraps what it finds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from selene_arm import routes, vectorized
from selene_arm.core import limits, thresholds
from selene_arm.core.baskets import Baskets
from selene_arm.core.limits import DEFAULT_LIMIT
from selene_arm.core.types import Counts, Database, Itemset, Threshold
from selene_arm.data.intake import raw_baskets
from selene_arm.data.lookup import item_counts
from selene_arm.engine.loading import is_installed
from selene_arm.results.corrections import possible_rules
from selene_arm.results.itemset_files import is_itemset_frame
from selene_arm.results.itemsets import Itemsets
from selene_arm.results.naming import Items, as_target
from selene_arm.results.rules import Rules
from selene_arm.results.splitting import strong_rules
from selene_arm.results.tree import prefix_tree

_CONDENSED_KINDS = {"closed": "closed", "maximal": "maximal", "generators": "generator"}


def frequent_itemsets(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    min_len: int = 1,
    max_len: int | None = None,
    containing: Items | None = None,
    only: str | None = None,
    algorithm: str = "auto",
    limit: int | None = None,
) -> Itemsets:
    """Every itemset that is in at least `min_support` of the baskets, or in at least `min_count` of them.

    With `containing`, the search is only for the itemsets that hold at least one of those items.
    `algorithm` is "auto", "engine", or a readable one such as "apriori"; all give the same result.
    `only` is "closed", "maximal" or "generators", and finds those without listing the other itemsets.
    If there are more than `limit`, a ValueError says so. It is 20 million, or with `only` one million.

    >>> frequent_itemsets([("bread", "milk"), ("milk",)], min_support=0.5)[("bread", "milk")]
    1
    """
    raw = raw_baskets(db)
    count = thresholds.min_count_of(len(raw), min_support, min_count)
    min_len, max_len = thresholds.length_range(min_len, max_len)
    _check_algorithm(algorithm)
    usual_limit = DEFAULT_LIMIT if only is None else limits.CONDENSED_LIMIT
    job = routes.Search(
        raw, count, max_len, algorithm, limits.limit_of(usual_limit if limit is None else limit)
    )
    if wanted := None if containing is None else as_target(containing):
        clean = Baskets.of(raw)
        job = job._replace(baskets=clean, containing=wanted.items_among(set(clean.items)))
    found = job.run() if only is None else _condensed_itemsets(job, only)
    rows = found.rows[found.rows.searchsorted(found.tree.rows_sized(min_len).start) :]
    return replace(
        found,
        rows=rows[found.tree.holding_any(job.containing)[rows]] if wanted else rows,
        baskets=Baskets.of(found.baskets).with_ids_of(db),
        min_support=min_support,
        min_len=min_len,
        max_len=max_len,
        containing=wanted,
    )


def _condensed_itemsets(job: routes.Search, only: str) -> Itemsets:
    if only not in _CONDENSED_KINDS:
        raise ValueError(f"only is one of {', '.join(map(repr, _CONDENSED_KINDS))}, but got {only!r}.")
    if job.algorithm != "auto":
        raise ValueError(f"only={only!r} has a search of its own. Leave out algorithm={job.algorithm!r}.")
    baskets, found = Baskets.of(job.baskets), {}
    search = vectorized.condensed(baskets, job.min_count, job.max_len, only)
    for n_met, (itemset, count) in enumerate(search, start=1):
        if n_met > job.limit:
            raise limits.too_many_condensed(job.limit, job.min_count)
        if len(itemset) <= (job.max_len or len(itemset)):
            found[tuple(sorted(itemset))] = count
    sold = item_counts(baskets)
    singles: Counts = {(item,): n for item, n in sold.items() if n >= job.min_count}
    return Itemsets(
        *prefix_tree(found, singles, len(baskets)),
        min_count=job.min_count,
        best_count=max(sold.values(), default=0),
        kind=_CONDENSED_KINDS[only],
        baskets=baskets,
        search=partial(frequent_itemsets, baskets, limit=max(job.limit, limits.CONDENSED_LIMIT)),
    )


def association_rules(
    db: Database | Itemsets,
    min_support: Threshold | None = None,
    min_confidence: Threshold | None = None,
    *,
    min_count: int | None = None,
    min_lift: Threshold = 0,
    min_len: int = 2,
    max_len: int | None = None,
    consequent: Items | None = None,
    metric: str = "confidence",
    min_threshold: Threshold | None = None,
    algorithm: str = "auto",
    limit: int = DEFAULT_LIMIT,
) -> Rules:
    """Every frequent rule with at least `min_confidence`, by default 0.5. The lengths count both sides.

    `db` is baskets, or the result of `frequent_itemsets`, or a DataFrame of such itemsets.
    `consequent` is a target: an item, several, or a whole column such as "survived=*". The search is then
    only for the rules whose consequent is made of those items.
    `metric` and `min_threshold` are mlxtend's way to give one bound, which replaces the default confidence.
    `algorithm` is as for `frequent_itemsets`. `limit` holds for the rules, and for their itemsets.

    >>> association_rules([("bread", "milk"), ("milk",)], min_support=0.5, min_confidence=1)[0]
    {bread} → {milk} (support 0.5, confidence 1, lift 1)
    """
    if min_threshold is None and metric != "confidence":
        raise ValueError(f"metric={metric!r} needs a min_threshold. To rank the rules, use sort({metric!r}).")
    if min_confidence is None:
        min_confidence = thresholds.DEFAULT_MIN_CONFIDENCE if min_threshold is None else 0
    confidence, lift = thresholds.min_confidence_of(min_confidence), thresholds.min_lift_of(min_lift)
    if min_threshold is not None and metric == "confidence":
        confidence = max(confidence, thresholds.min_confidence_of(min_threshold))
    elif min_threshold is not None and metric == "lift":
        lift = max(lift, thresholds.min_lift_of(min_threshold))

    target = None if consequent is None else as_target(consequent)
    cuts: dict[str, Any] = {"min_count": min_count, "min_len": min_len, "max_len": max_len}
    if isinstance(db, Itemsets) or is_itemset_frame(db):
        if min_len == 2:  # single items make no rule anyway, so they may stay
            cuts["min_len"] = 1
        itemsets = _as_itemsets(db, limit).filter(min_support, **cuts)
    else:
        itemsets = frequent_itemsets(
            db, min_support, **cuts, containing=target, algorithm=algorithm, limit=limit
        )
    rules = rules_from(itemsets, confidence, min_lift=lift, consequent=target, limit=limit)
    bound: dict[str, Any] = {f"min_{metric}": min_threshold}
    return rules if metric in ("confidence", "lift") else rules.filter(**bound)


def rules_from(
    itemsets: Itemsets,
    min_confidence: Threshold = thresholds.DEFAULT_MIN_CONFIDENCE,
    *,
    min_lift: Threshold = 0,
    consequent: Items | None = None,
    limit: int = DEFAULT_LIMIT,
) -> Rules:
    """The strong rules of itemsets that are mined already."""
    confidence, lift = thresholds.min_confidence_of(min_confidence), thresholds.min_lift_of(min_lift)
    itemsets, limit = _as_itemsets(itemsets, limit), limits.limit_of(limit)
    tree, wholes = itemsets.tree, itemsets.rows
    target = None if consequent is None else as_target(consequent)
    is_target = np.ones(len(tree.items), dtype=bool)
    if target:
        holds = tree.holding_any(itemsets.items_named(target))
        wholes, is_target = wholes[holds[wholes]], holds[1 : len(tree.items) + 1]
    n_frequent = len(tree.items)
    if itemsets.containing:  # the items that the search left out were tried too
        n_frequent = sum(n >= itemsets.min_count for n in item_counts(itemsets.baskets).values())
    tests = possible_rules(
        max(n_frequent, len(tree.items)), tree.longest, int(is_target.sum()) if target else None
    )
    wholes, x, y = strong_rules(tree, wholes, is_target, confidence, lift, limit)
    reached = itemsets.min_count, itemsets.min_support, confidence, lift
    return Rules(itemsets, wholes, x, y, *reached, tests, str(target or ""))


def encode_baskets(db: Database) -> Sequence[Itemset]:
    """Clean baskets in the form that is quickest to mine, for those who mine them many times.

    Unless they are few, the engine loads now, so that no later call has to wait for it.
    """
    return routes.encoded(raw_baskets(db), to_mine_often=True)


def warm_up() -> None:
    """Compile the engine now. Later processes find it in Numba's cache."""
    if is_installed():
        from selene_arm.engine import jobs

        jobs.warm_up()


def _as_itemsets(given: Any, limit: int) -> Itemsets:
    """In a tree that holds all their subsets, which give the confidences."""
    if is_itemset_frame(given):
        return Itemsets.from_frame(given)
    if not isinstance(given, Itemsets):
        raise TypeError("Pass what frequent_itemsets returns. For baskets, use association_rules.")
    if not given.search:
        return given
    longest = max(given.tree.longest, 1)
    whole = frequent_itemsets(given.baskets, min_count=given.min_count, max_len=longest, limit=limit)
    rows = np.sort(whole.tree.find_all(given.tree)[given.rows])
    return replace(given, tree=whole.tree, rows=rows, deeper_tree=whole.deeper_tree, search=None)


def _check_algorithm(algorithm: str) -> None:
    if algorithm == "auto":  # spares the usual call the import of every readable algorithm
        return
    if algorithm == "engine" and not is_installed():
        raise ValueError('The engine needs Numba, which this Python lacks. Leave out algorithm="engine".')
    from selene_arm.algorithms.catalog import ALGORITHMS

    if algorithm not in (names := ("auto", "engine", *ALGORITHMS)):
        raise ValueError(f"algorithm is one of {', '.join(map(repr, names))}, but got {algorithm!r}.")
