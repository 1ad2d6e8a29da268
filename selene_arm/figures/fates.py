"""How the fate of an itemset looks and reads, in the whole lattice and in the folded one."""

from collections.abc import Iterable
from decimal import Decimal

from selene_arm.algorithms.trace import Trace
from selene_arm.core.types import Itemset
from selene_arm.figures import style
from selene_arm.figures.lattice import BORDER_PEN, RULES_OUT
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.style import Look

FATE_LEGEND: list[LegendEntry] = [
    (Look.FREQUENT, "frequent"),
    (Look.RARE, "counted, too rare"),
    (Look.PRUNED, "generated, pruned"),
    (Look.NEVER_GENERATED, "never generated"),
    (RULES_OUT, "rules out"),
    (style.PRUNED_REGION, "pruned region"),
    (BORDER_PEN, "frequent border"),
]
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def show_total(number: int) -> str:
    """A number of itemsets, which can have hundreds of digits.

    >>> show_total(14043), show_total(2**169)
    ('14,043', '7.5 × 10⁵⁰')
    """
    if number < 10**10:
        return f"{number:,}"
    digits, exponent = f"{Decimal(number):.1e}".split("e+")
    return f"{digits} × 10{exponent.translate(_SUPERSCRIPTS)}"


def describe(trace: Trace) -> str:
    total, counted, frequent = 2 ** len(trace.items) - 1, len(trace.counts), len(trace.frequent)
    return (
        f"The lattice of {show_total(total)} itemsets at count {trace.min_count:,} of {trace.n_baskets:,}: "
        f"{frequent:,} are frequent, {counted - frequent:,} are counted and too rare, "
        f"and {show_total(total - counted)} are never counted."
    )


def itemset_ids(items: Itemset, itemsets: Iterable[Itemset]) -> dict[Itemset, str]:
    """The positions of each itemset's items, so that no name of a user's ends up in an id."""
    places = {item: str(position) for position, item in enumerate(items)}
    separator = "" if len(items) <= 10 else "_"
    return {itemset: separator.join(map(places.__getitem__, itemset)) for itemset in itemsets}
