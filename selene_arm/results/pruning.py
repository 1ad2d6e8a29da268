"""Which rules repeat what another rule says."""

import numpy as np

from selene_arm.results.rule_rows import RuleRows
from selene_arm.results.tree import Mask, Rows


def redundant(rules: RuleRows) -> Mask:
    """For each rule: does a part of its antecedent predict its consequent at least as confidently?"""
    if len(rules.itemsets.tree) > 4 * len(rules):
        rules = rules.on_own_tree()
    tree = rules.itemsets.tree
    smaller = {size: subsets for size, (_, subsets) in enumerate(tree.subsets_by_level(), start=1)}
    size_of = np.repeat(np.arange(tree.longest + 1, dtype=np.int16), np.diff(tree.starts))
    x_sizes = size_of[rules.antecedents]
    shapes = x_sizes * tree.longest + size_of[rules.consequents]
    found = np.zeros(len(rules), dtype=bool)
    for shape in np.flatnonzero(np.bincount(shapes[x_sizes > 1])):
        alike = np.flatnonzero(shapes == shape)
        found[alike] = _redundant_of_one_shape(rules.take(alike), smaller)
    return found


def _redundant_of_one_shape(rules: RuleRows, smaller: dict[int, Rows]) -> Mask:
    """`smaller[k][j]` has the rows of the itemsets of size k without their j-th item."""
    tree = rules.itemsets.tree
    both, x_counts, _, _ = rules.counts
    x_codes, y_codes = tree.codes(rules.antecedents), tree.codes(rules.consequents)
    found = np.zeros(len(rules), dtype=bool)

    # Every part is tried, not only those one item shorter: confidence can dip and rise again.
    def try_parts(which: Rows, xs: Rows, wholes: Rows, size: int, droppable: int) -> None:
        """Drop one of the first items of each X. Later items go first, so the earlier keep their places."""
        whole_size, parts = size + len(y_codes), []
        for j in range(droppable):
            is_open = np.flatnonzero(~found[which])
            which, xs, wholes = which[is_open], xs[is_open], wholes[is_open]
            place = j + (y_codes[:, which] < x_codes[j, which]).sum(axis=0)  # of that item in X ∪ Y
            part = smaller[size][j, xs - tree.starts[size]]
            part_whole = smaller[whole_size][place, wholes - tree.starts[whole_size]]
            found[which] = tree.counts[part_whole] * x_counts[which] >= both[which] * tree.counts[part]
            parts.append((which, part, part_whole))
        for j in range(1, droppable if size > 2 else 0):
            if not found[parts[j][0]].all():
                try_parts(*parts[j], size - 1, j)

    try_parts(np.arange(len(rules)), rules.antecedents, rules.wholes, len(x_codes), len(x_codes))
    return found


def weaker_mirrors(rules: RuleRows) -> Mask:
    """For each X → Y: is Y → X among the rules too, and more confident? Of equals, the simpler X wins."""
    x, y = rules.antecedents, rules.consequents
    size = len(rules.itemsets.tree)
    _, x_counts, y_counts, _ = rules.counts
    weaker: Mask = (x_counts > y_counts) | ((x_counts == y_counts) & (x > y))
    stronger, mirrors = np.sort((x * size + y)[~weaker]), (y * size + x)[weaker]
    weaker[weaker] = stronger.searchsorted(mirrors) < stronger.searchsorted(mirrors, side="right")
    return weaker
