"""The front door for records: checks the arguments, runs a readable algorithm, and returns what it did."""

from collections.abc import Iterable, Mapping, Sequence

from selene_arm.algorithms import brute_force
from selene_arm.algorithms.border_trace import BorderTrace
from selene_arm.algorithms.candidate_trace import CandidateTrace
from selene_arm.algorithms.census import Census
from selene_arm.algorithms.closed_trace import ClosedTrace
from selene_arm.algorithms.constraint_trace import ConstraintTrace
from selene_arm.algorithms.constraints import Constraint
from selene_arm.algorithms.eclat_trace import EclatTrace
from selene_arm.algorithms.fp_trace import FpTrace
from selene_arm.algorithms.hash_tree import HashTree
from selene_arm.algorithms.hash_tree_trace import HashTreeTrace
from selene_arm.algorithms.hashing import ItemHash, PairHash
from selene_arm.algorithms.multihash import multihash
from selene_arm.algorithms.multistage import multistage
from selene_arm.algorithms.pcy import pcy
from selene_arm.algorithms.pcy_trace import PcyTrace
from selene_arm.algorithms.recorder import record_apriori
from selene_arm.algorithms.rule_trace import RuleTrace
from selene_arm.algorithms.trace import Trace
from selene_arm.core import thresholds
from selene_arm.core.baskets import as_itemset, own_ids, require_collection
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import show_itemset
from selene_arm.core.types import Database, Item, Itemset, Threshold
from selene_arm.data.intake import as_baskets, raw_baskets

MAX_BRUTE_FORCE_STEPS = 5_000_000
MAX_TRACED_RULE_ITEMS = 12


def baskets_and_conventions(
    db: Database, order: Iterable[Item] | None = None, conventions: Conventions = DEFAULT_CONVENTIONS
) -> tuple[list[Itemset], Conventions]:
    """Clean baskets, and the conventions with `order` and the data's own ids, checked against them."""
    raw = raw_baskets(db)  # a DataFrame's ids are known only once it is read
    baskets = as_baskets(raw)
    conventions = conventions.for_items(set().union(*baskets), order)
    return baskets, conventions.for_baskets(len(baskets), own_ids(db) or own_ids(raw))


def trace_apriori(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    join: str = "prefix",
    max_len: int | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Trace:
    """Run Apriori and return its record. `join` is "prefix", "any_overlap", "later_item" or "any_item".

    >>> trace_apriori([(1, 2), (1, 3), (1, 2), (1, 3)], min_count=2).levels[2].pruned
    {(1, 2, 3): (2, 3)}
    """
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    min_count = thresholds.min_count_of(len(baskets), min_support, min_count)
    _, max_len = thresholds.length_range(1, max_len)
    return record_apriori(baskets, min_count, join, max_len, conventions=conventions)


def trace_rules(
    db: Database,
    itemset: Iterable[Item],
    min_confidence: Threshold = thresholds.DEFAULT_MIN_CONFIDENCE,
    method: str = "pruned",
    *,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> RuleTrace:
    """Generate the rules of one itemset and return the record. `method` is "pruned" or "simple"."""
    itemset = as_itemset(itemset)
    if not 2 <= len(itemset) <= MAX_TRACED_RULE_ITEMS:
        raise ValueError(
            f"Pass an itemset of 2 to {MAX_TRACED_RULE_ITEMS} items, not {show_itemset(itemset)}."
        )
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    counts = Census.of(baskets, itemset).counts
    if not counts[itemset]:
        raise ValueError(f"No basket holds all of {show_itemset(itemset)}, so it has no rules to test.")
    return RuleTrace(counts, itemset, thresholds.min_confidence_of(min_confidence), method, conventions)


def trace_candidates(
    frequent: Database,
    join: str = "prefix",
    *,
    items: Iterable[Item] = (),
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> CandidateTrace:
    """Join and prune frequent itemsets of one size. `items` adds frequent items that are in none of them.

    >>> trace_candidates([(1, 2, 3), (1, 2, 4), (1, 3, 4), (1, 3, 5), (2, 3, 4)]).kept
    [(1, 2, 3, 4)]
    """
    itemsets, all_items = _given_itemsets(frequent, items)
    _require_one_size(itemsets, "The frequent itemsets to join")
    return CandidateTrace(itemsets, all_items, join, conventions.for_items(all_items, order))


def trace_closed(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> ClosedTrace:
    """Which frequent itemsets are closed, which are maximal, and why the others are not."""
    return ClosedTrace(
        trace_apriori(db, min_support, min_count=min_count, order=order, conventions=conventions)
    )


def trace_constraint(
    db: Database,
    prices: Mapping[Item, Threshold],
    constraint: str,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    pruning: str = "safe",
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> ConstraintTrace:
    """Find the frequent itemsets whose prices meet a constraint, such as "sum <= 6" or "avg >= 3".

    The "safe" `pruning` loses nothing. To see what would be lost, force "subsets" or "prefixes".

    >>> trace_constraint([("jam", "tea")], {"jam": 3, "tea": 4}, "sum >= 5", min_count=1).frequent
    {('jam', 'tea'): 1}
    """
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    census = Census(as_itemset(set().union(*baskets)), baskets, conventions)
    condition = Constraint.of(constraint, prices, census.items)
    plain = census.trace(thresholds.min_count_of(len(baskets), min_support, min_count))
    return ConstraintTrace(census, plain, condition, pruning)


def trace_border(
    frequent: Database,
    items: Iterable[Item],
    *,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> BorderTrace:
    """The negative border of some frequent itemsets, among these items. The maximal ones are enough.

    >>> trace_border([(1, 2), (3,)], items=[1, 2, 3, 4]).border
    [(4,), (1, 3), (2, 3)]
    """
    itemsets, all_items = _given_itemsets(frequent, items)
    return BorderTrace(itemsets, all_items, conventions.for_items(all_items, order))


def trace_hash_tree(
    candidates: Database,
    basket: Iterable[Item] | None = None,
    *,
    branches: int = 3,
    leaf_size: int = 3,
    hash_of: ItemHash | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> HashTreeTrace:
    """File candidates in a hash tree, by `hash_of(item) % branches`, and send a basket down it."""
    basket = None if basket is None else as_itemset(basket, "basket")
    itemsets, all_items = _given_itemsets(candidates, basket or ())
    _require_one_size(itemsets, "The candidates of a hash tree")
    conventions = conventions.for_items(all_items, order)
    arranged = [conventions.arrange(candidate) for candidate in conventions.listed(set(itemsets))]
    return HashTreeTrace(HashTree(arranged, branches, leaf_size, hash_of), basket, conventions)


def trace_pcy(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    n_buckets: int | Sequence[int],
    hash_of: PairHash | Sequence[PairHash] | None = None,
    variant: str = "pcy",
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> PcyTrace:
    """PCY as far as the pairs. The pair of the items i and j falls into `hash_of(i, j) % n_buckets`.

    The variants "multistage" and "multihash" take a list of sizes and a list of functions, one a table.
    """
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    min_count = thresholds.min_count_of(len(baskets), min_support, min_count)
    sizes = n_buckets if isinstance(n_buckets, Sequence) else [n_buckets]
    hashes = [hash_of] if callable(hash_of) else hash_of
    if variant not in ("pcy", "multistage", "multihash"):
        raise ValueError(f"variant is one of 'pcy', 'multistage', 'multihash', but got {variant!r}.")
    if (variant == "pcy") != (len(sizes) == 1 and len(hashes or sizes) == 1):
        raise ValueError(
            "PCY has one table. For variant='multistage' or 'multihash', give a size and a function for each "
            "table, such as n_buckets=[11, 9] and hash_of=[lambda i, j: i * j, lambda i, j: i + j]."
        )

    def in_order(hash_of: PairHash) -> PairHash:
        return lambda *pair: hash_of(*conventions.arrange(pair))

    hashes = None if hashes is None else list(map(in_order, hashes))
    if variant == "pcy":
        run = pcy(baskets, min_count, 2, n_buckets=sizes[0], hash_of=hashes[0] if hashes else None)
    else:
        algorithm = multistage if variant == "multistage" else multihash
        run = algorithm(baskets, min_count, 2, n_buckets=sizes, hash_of=hashes)
    return PcyTrace(run, baskets, conventions)


def trace_eclat(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    form: str = "tid-lists",
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> EclatTrace:
    """Run Eclat on "tid-lists" or "diffsets". Without an order, it takes the rarest item first."""
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    min_count = thresholds.min_count_of(len(baskets), min_support, min_count)
    return EclatTrace(baskets, min_count, form, conventions)


def trace_fp_growth(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> FpTrace:
    """Build the FP-tree and mine it. Without an order, the commonest item is nearest the root."""
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    return FpTrace(baskets, thresholds.min_count_of(len(baskets), min_support, min_count), conventions)


def _given_itemsets(given: Database, more_items: Iterable[Item]) -> tuple[list[Itemset], Itemset]:
    """Clean itemsets, and all the items. Of a mapping from itemsets to counts, the itemsets are taken."""
    require_collection(given, "list of itemsets")
    itemsets = [as_itemset(itemset) for itemset in given]
    return itemsets, as_itemset([*as_itemset(more_items, "list of items"), *set().union(*itemsets)])


def _require_one_size(itemsets: Sequence[Itemset], role: str) -> None:
    if len(set(map(len, itemsets))) != 1 or not itemsets[0]:
        raise ValueError(f"{role} are all of one size, such as [(1, 2), (1, 3)], and there is at least one.")


def trace_naive_rules(
    db: Database,
    min_support: Threshold | None = None,
    min_confidence: Threshold = thresholds.DEFAULT_MIN_CONFIDENCE,
    *,
    min_count: int | None = None,
    per_basket: bool = False,
) -> brute_force.RuleSearch:
    """Test every possible rule, or with `per_basket` every rule within some basket."""
    baskets = as_baskets(db)
    min_count = thresholds.min_count_of(len(baskets), min_support, min_count)
    confidence = thresholds.min_confidence_of(min_confidence)
    items = as_itemset(set().union(*baskets))
    widths = map(len, baskets) if per_basket else [len(items)]
    # Proposing and testing a rule costs about as much as reading twenty baskets, besides the pass itself.
    _require_small(sum(map(brute_force.possible_rules, widths)) * (len(baskets) + 20))
    proposed = brute_force.rules_basket_by_basket(baskets) if per_basket else brute_force.rules_over(items)
    return brute_force.RuleSearch(proposed, baskets, min_count, confidence)


def trace_subset_counting(
    db: Database, min_support: Threshold | None = None, *, min_count: int | None = None
) -> brute_force.SubsetCount:
    """Find the frequent itemsets by counting every subset of each basket."""
    baskets = as_baskets(db)
    min_count = thresholds.min_count_of(len(baskets), min_support, min_count)
    _require_small(sum(2 ** len(basket) for basket in baskets))
    return brute_force.SubsetCount(baskets, min_count)


def _require_small(steps: int) -> None:
    if steps > MAX_BRUTE_FORCE_STEPS:
        raise ValueError(
            f"Brute force would take more than {MAX_BRUTE_FORCE_STEPS:,} steps on these baskets. "
            "Use fewer or smaller baskets, or call frequent_itemsets or association_rules."
        )
