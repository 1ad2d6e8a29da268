"""Rules as a table to display, as a DataFrame, and as a file that a person can read."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from selene_arm.core.measures import MEASURES
from selene_arm.core.tables import Table
from selene_arm.core.text import plural, show_itemset, show_number, show_ratio
from selene_arm.results import itemset_files
from selene_arm.results.rule import Rule
from selene_arm.results.rule_rows import RuleRows

if TYPE_CHECKING:
    import pandas as pd

USUAL_MEASURES = ("support", "confidence", "lift")
FRACTIONS_UP_TO = 1000  # baskets; above that a fraction no longer helps anyone check by hand


def display_table(rules: RuleRows, rows: int) -> Table:
    caption = f"{plural(len(rules), 'rule')}, {criteria(rules)}"
    if rules.mined:
        caption += f". As mined: {rules.mined.caption}"
    if not rules:
        caption += f". {why_empty(rules)}"
    shown = rules.take(slice(rows))
    further = [name for name in rules.measures_used if name not in USUAL_MEASURES]
    columns = [shown.values(name).tolist() for name in further]
    lines = [(*_usual_cells(rule), *cells) for rule, *cells in zip(shown, *columns, strict=True)]
    return Table(("antecedent", "consequent", *USUAL_MEASURES, *further), lines, caption, total=len(rules))


def criteria(rules: RuleRows) -> str:
    """What the rules have passed, in words."""
    n, containing = rules.itemsets.n_baskets, str(rules.itemsets.containing or "")
    text = f"in at least {rules.min_count:,} of {n:,} baskets"
    if not rules.min_count:
        text = f"measured on {plural(n, 'basket')}"
    bounds = []
    if rules.min_confidence or not rules.mined:
        bounds.append(f"confidence at least {show_number(float(rules.min_confidence))}")
    if rules.min_lift:
        bounds.append(f"lift at least {show_number(float(rules.min_lift))}")
    if bounds:
        text += f", with {' and '.join(bounds)}"
    if rules.target:
        text += f"; target {rules.target}"
    if containing not in ("", rules.target):
        text += f"; with {containing}"
    return "; ".join([text, *rules.conditions])


def _usual_cells(rule: Rule) -> tuple[object, ...]:
    sides = show_itemset(rule.antecedent), show_itemset(rule.consequent)
    both, x, y, n = rule.counts
    if n > FRACTIONS_UP_TO:
        return *sides, rule.support, rule.confidence, rule.lift
    if not x * y:
        return *sides, show_ratio(both, n), show_ratio(both, x) if x else "0/0", "0/0"
    lift = Fraction(both * n, x * y)
    shown_lift = str(lift) if lift.denominator == 1 else show_ratio(*lift.as_integer_ratio())
    return *sides, show_ratio(both, n), show_ratio(both, x), shown_lift


def why_empty(rules: RuleRows) -> str:
    itemsets = rules.itemsets
    if rules.source:
        return f"None of the {plural(len(rules.source), 'mined rule')} is left: filter less."
    if rules.mined:
        return "There were none to measure."
    if itemsets.max_len == 1 or (itemsets.deeper_tree and itemsets.tree.longest == 1):
        return "A rule has at least two items: raise max_len."
    if itemsets.containing and not itemsets and itemsets.min_len <= 2:
        return f"Nothing is frequent together with {itemsets.containing}: lower min_support."
    if itemsets.tree.longest == 0:
        best = show_ratio(itemsets.best_count, itemsets.n_baskets)
        return f"No item is frequent: the best support is {best}. Lower min_support."
    if itemsets.tree.longest == 1:
        return "No two items are frequent together: lower min_support."
    if not itemsets:
        return f"The longest frequent itemset has {itemsets.tree.longest} items: lower min_len."
    return "Lower min_confidence" + (" or min_lift." if rules.min_lift else ".")


def frame(rules: RuleRows, measures: str | Iterable[str]) -> "pd.DataFrame":
    import pandas as pd

    itemsets = map(rules.itemsets.tree.itemset_array, (rules.antecedents, rules.consequents))
    x, y = (pd.Series(side, dtype=object, copy=False) for side in itemsets)
    return pd.DataFrame(
        {"antecedent": x, "consequent": y, "count": rules.counts[0], **_measured(rules, measures)}
    )


def _measured(rules: RuleRows, measures: str | Iterable[str]) -> dict[str, NDArray[Any]]:
    if isinstance(measures, str):
        measures = MEASURES if measures == "all" else [measures]
    return {
        name: rules.values(name) for name in dict.fromkeys([*USUAL_MEASURES, *rules.measures_used, *measures])
    }


def file_contents(
    rules: RuleRows, measures: str | Iterable[str] = ()
) -> tuple[dict[str, NDArray[Any]], dict[str, str | float]]:
    """Items as plain text, with the counts that let a reader check each measure; and how they came about."""
    tree, (both, x, y, _) = rules.itemsets.tree, rules.counts
    table = {
        "antecedent": itemset_files.as_texts(tree, rules.antecedents),
        "consequent": itemset_files.as_texts(tree, rules.consequents),
        "count": both,
        "antecedent_count": x,
        "consequent_count": y,
    }
    about = settings(rules) | {"format_version": itemset_files.FORMAT_VERSION}
    return table | _measured(rules, measures), about


def settings(rules: RuleRows) -> dict[str, str | float]:
    """The source of the baskets, the thresholds as they were typed, and the filters."""
    if rules.mined:
        told = itemset_files.origin(rules.baskets, rules.itemsets.n_baskets)
        told |= {"filters": criteria(rules)} if rules.source or rules.conditions else {}
        return told | {f"mined_{name}": value for name, value in rules.mined.settings.items()}
    told = replace(rules.itemsets, min_count=rules.min_count, min_support=rules.min_support).settings()
    if rules.itemsets.min_len <= 2:  # as every rule is
        told.pop("min_len", None)
    told |= {"min_confidence": float(rules.min_confidence), "min_lift": float(rules.min_lift)}
    if rules.target:
        told["target"] = rules.target
    if told.get("containing") == rules.target:
        del told["containing"]
    return told | ({"filters": "; ".join(rules.conditions)} if rules.conditions else {})
