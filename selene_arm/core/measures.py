"""Measures of a rule X → Y. Each is one function of four counts, and serves scalars and arrays.

The counts are the baskets with both sides, with X, with Y, and all N. A measure divides last,
so that a lift of 5/4 is exactly 1.25. It is nan where it is undefined.
"""

from collections.abc import Callable
from functools import wraps
from inspect import getdoc
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from selene_arm.core.hypergeometric import at_least
from selene_arm.core.tables import Table

Numbers: TypeAlias = Any  # one number, or an array of them
Formula: TypeAlias = Callable[[Numbers, Numbers, Numbers, Numbers], Numbers]


class Measure(NamedTuple):
    """A formula, and what to know when reading its values."""

    name: str
    formula: Formula
    range: str
    independent: float | None  # its value when X and Y are independent, if that is always the same
    symmetric: bool  # X → Y and Y → X score alike
    null_invariant: bool  # baskets with neither side make no difference
    lower_is_better: bool

    @property
    def meaning(self) -> str:
        return (getdoc(self.formula) or "").partition("\n")[0]


MEASURES: dict[str, Measure] = {}


def measure(
    range: str,
    *,
    independent: float | None = None,
    symmetric: bool = False,
    null_invariant: bool = False,
    lower_is_better: bool = False,
) -> Callable[[Formula], Formula]:
    """Make a function of (both, x, y, n) a measure that every rule has, to sort, filter and save by."""

    def register(formula: Formula) -> Formula:
        @wraps(formula)
        def on_counts(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
            # Floats cannot overflow, and hold a product of two counts exactly up to 94 million baskets.
            counts = (np.asarray(count, dtype=np.float64) for count in (both, x, y, n))
            with np.errstate(divide="ignore", invalid="ignore"):
                values = formula(*counts)
            return values if np.ndim(values) else float(values)

        name = formula.__name__
        MEASURES[name] = Measure(
            name, on_counts, range, independent, symmetric, null_invariant, lower_is_better
        )
        return on_counts

    return register


def measure_named(name: str) -> Measure:
    if name not in MEASURES:
        raise ValueError(f"There is no measure {name!r}. Choose from {', '.join(MEASURES)}.")
    return MEASURES[name]


def overview() -> Table:
    """Every measure with its range and properties."""
    rows = [
        (
            m.name,
            m.range,
            "" if m.independent is None else f"{m.independent:g}",
            "yes" if m.symmetric else "",
            "yes" if m.null_invariant else "",
            m.meaning,
        )
        for m in MEASURES.values()
    ]
    return Table(("measure", "range", "if independent", "symmetric", "null-invariant", "meaning"), rows)


@measure("0 to 1", symmetric=True)
def support(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(X, Y): the share of baskets with both sides."""
    return both / n


@measure("0 to 1", null_invariant=True)
def confidence(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(Y | X): how often the rule is right when it applies."""
    return both / x


@measure("0 to ∞", independent=1, symmetric=True)
def lift(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(X, Y) / (P(X) P(Y)): observed over expected."""
    return both * n / (x * y)


@measure("0 to 1")
def coverage(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(X): how often the rule applies."""
    return x / n


@measure("−∞ to ∞", independent=0, symmetric=True)
def pmi(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """log₂ lift: pointwise mutual information, in bits."""
    return np.log2(lift(both, x, y, n))


@measure("−¼ to ¼", independent=0, symmetric=True)
def leverage(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(X, Y) − P(X) P(Y): observed minus expected."""
    return (both * n - x * y) / (n * n)


@measure("0 to ∞", independent=1)
def conviction(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(not Y) / P(not Y | X): expected misses over observed misses."""
    return x * (n - y) / (n * (x - both))


@measure("0 to 1", symmetric=True, null_invariant=True)
def jaccard(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """Of the baskets with either side, the share with both."""
    return both / (x + y - both)


@measure("0 to 1", symmetric=True, null_invariant=True)
def cosine(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The geometric mean of P(Y | X) and P(X | Y)."""
    return both / np.sqrt(x * y)


@measure("0 to 1", symmetric=True, null_invariant=True)
def all_confidence(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The smaller of P(Y | X) and P(X | Y). Unlike that of arules, it takes each side as a whole."""
    return both / np.maximum(x, y)


@measure("0 to 1", symmetric=True, null_invariant=True)
def max_confidence(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The larger of P(Y | X) and P(X | Y)."""
    return both / np.minimum(x, y)


@measure("0 to 1", symmetric=True, null_invariant=True)
def kulczynski(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The mean of P(Y | X) and P(X | Y)."""
    return both * (x + y) / (2 * x * y)


@measure("0 to 1", symmetric=True, null_invariant=True, lower_is_better=True)
def imbalance_ratio(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """|P(X) − P(Y)| / P(X or Y): how unequally common the sides are."""
    return abs(x - y) / (x + y - both)


@measure("−1 to 1", independent=0, symmetric=True)
def phi(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """φ: the correlation between having X and having Y."""
    return (both * n - x * y) / np.sqrt((x * (n - x)) * (y * (n - y)))


@measure("0 to ∞", independent=1, symmetric=True)
def odds_ratio(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The odds of Y with X over the odds of Y without X."""
    return both * (n - x - y + both) / ((x - both) * (y - both))


@measure("−1 to 1", independent=0)
def zhang(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(Y | X) − P(Y | not X), over the larger of the two.

    This is the form that mlxtend uses. Some texts exchange X and Y.
    """
    return (both * n - x * y) / np.maximum(both * (n - x), x * (y - both))


@measure("−1 to 1", independent=0)
def certainty_factor(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """How far X moves P(Y) towards 1, or towards 0, as a share of the way.

    Some libraries always divide by the way to 1, and so can fall below −1.
    """
    excess = both * n - x * y
    return excess / (x * np.where(excess < 0, y, n - y))


@measure("−1 to 1", independent=0)
def added_value(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """P(Y | X) − P(Y): what knowing X adds."""
    return (both * n - x * y) / (x * n)


@measure("0 to N", independent=0, symmetric=True)
def chi_squared(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """χ² = N φ²: the evidence against independence, either way."""
    return n * phi(both, x, y, n) ** 2


@measure("0 to 1", symmetric=True, lower_is_better=True)
def fisher_p(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The chance that independent sides meet at least this often.

    This is Fisher's exact test, one-sided.
    """
    return at_least(both, x, y, n)


@measure("0 to 1", symmetric=True, lower_is_better=True)
def fisher_p_negative(both: Numbers, x: Numbers, y: Numbers, n: Numbers) -> Numbers:
    """The chance that independent sides meet at most this often."""
    return at_least(np.minimum(x, y) - both, np.minimum(x, y), n - np.maximum(x, y), n)
