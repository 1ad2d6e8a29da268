"""Lift, χ² and the like, from a 2×2 table."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Self

from selene_arm.core.conventions import Conventions
from selene_arm.core.measures import measure_named
from selene_arm.core.tables import Table
from selene_arm.core.types import Itemset
from selene_arm.figures.contingency_table import mosaic_diagram
from selene_arm.helpers import rule_counts
from selene_arm.practice.questions.blocks import Heading, picture
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.kinds.measures import best_rule, lifts_by_shares, verdict_part
from selene_arm.practice.questions.misconceptions import (
    DIVIDED_BY_CONSEQUENT,
    DIVIDED_BY_N,
    LIFT_WITHOUT_N,
    Misconception,
)
from selene_arm.practice.questions.on_baskets import rule_of
from selene_arm.practice.questions.parts import NumberPart, Own
from selene_arm.practice.questions.question import Blocks, Parts, Question, Setting
from selene_arm.results.contingency import ContingencyTable

ONE_CELL = Misconception("chi-squared-one-cell", "χ² adds up all four cells, not only the one with both.", 9)
OVER_OBSERVED = Misconception(
    "chi-squared-over-observed", "χ² divides by the expected count, not the observed one.", 9
)
NO_ROOT = Misconception(
    "cosine-without-root", "Cosine divides by the square root of the two counts' product.", 9
)

# Each measure's label, and its arithmetic: a, b, c and d are the cells, and x, y and n the totals.
_MEASURES = {
    "support": ("Support", "{a}/{n}"),
    "confidence": ("Confidence", "{a}/{x}"),
    "lift": ("Lift", "({a}/{n}) / ({x}/{n} × {y}/{n})"),
    "leverage": ("Leverage", "{a}/{n} − {x}/{n} × {y}/{n}"),
    "conviction": ("Conviction", "(1 − {y}/{n}) / (1 − {a}/{x})"),
    "added_value": ("Added value", "{a}/{x} − {y}/{n}"),
    "jaccard": ("Jaccard", "{a} / ({x} + {y} − {a})"),
    "cosine": ("Cosine", "{a} / √({x} × {y})"),
    "all_confidence": ("All-confidence", "{a} / max({x}, {y})"),
    "max_confidence": ("Max-confidence", "{a} / min({x}, {y})"),
    "kulczynski": ("Kulczynski", "({a}/{x} + {a}/{y}) / 2"),
    "imbalance_ratio": ("Imbalance ratio", "|{x} − {y}| / ({x} + {y} − {a})"),
    "odds_ratio": ("Odds ratio", "({a} × {d}) / ({b} × {c})"),
    "phi": ("Phi", "({a} × {d} − {b} × {c}) / √({x} × ({n} − {x}) × {y} × ({n} − {y}))"),
    "chi_squared": ("Chi-squared", "{terms}"),
}
_IN_A_SENTENCE = {
    "chi_squared": "χ²",
    "phi": "φ",
    "jaccard": "Jaccard's measure",
    "kulczynski": "Kulczynski's measure",
}
_PASS_A_TABLE = (
    "Pass table=(both, X only, Y only, neither), perhaps with rule='X -> Y'; or baskets and a rule."
)
_BY_DIFFICULTY = (
    ("support", "confidence", "lift"),
    ("confidence", "lift", "chi_squared", "cosine"),
    ("lift", "chi_squared", "cosine", "kulczynski", "imbalance_ratio"),
)


class ContingencyQuestion(Question):
    title = "Measures from a contingency table"
    lesson = 9
    items = ()

    table: ContingencyTable
    measures: Sequence[str]

    @classmethod
    def draw(cls, dice: Dice, *, measures: Sequence[str] | None = None) -> Self | None:
        """Totals in tenths keep each expected count whole."""
        n = dice.pick((200, 400, 500, 1000))
        x, y = (n * tenths // 10 for tenths in dice.sample(range(1, 9), 2))
        both = x * y // n + dice.pick([-3, -2, -1, 1, 2, 3, 4]) * n // 50
        if min(both, x - both, y - both, n - x - y + both) <= 0:
            return None
        table = ContingencyTable.of_counts(both, x, y, n, *map(str, dice.sample(dice.items, 2)))
        return cls.given(dice.conventions, table=table, measures=measures or _BY_DIFFICULTY[dice.size.step])

    @classmethod
    def given(
        cls,
        conventions: Conventions,
        *,
        table: ContingencyTable | Sequence[Any] | None = None,
        baskets: Sequence[Itemset] | None = None,
        rule: Any = None,
        measures: Sequence[str] | None = None,
    ) -> Self:
        """With a table, which may be given as its two rows, `rule` names the sides."""
        if table is None and baskets is not None:
            sides = rule_of(rule, baskets) if rule else best_rule(baskets)
            table = ContingencyTable.of_counts(*rule_counts(baskets, sides), *map(conventions.show, sides))
        elif baskets is not None or table is None:
            raise ValueError(_PASS_A_TABLE)
        elif not isinstance(table, ContingencyTable):
            cells = [cell for row in table for cell in (row if isinstance(row, Iterable) else [row])]
            names = re.split(r"\s*(?:[-=]+>|[→⇒])\s*", rule) if isinstance(rule, str) else rule or ("X", "Y")
            if len(cells) != 4 or len(names) != 2:
                raise ValueError(_PASS_A_TABLE)
            table = ContingencyTable(*cells, *map(str, names))
        defined = [name for name in _MEASURES if math.isfinite(getattr(table, name))]
        if "lift" not in defined:
            raise ValueError("One side is in no basket, so there is nothing to measure.")
        measures = [measures] if isinstance(measures, str) else measures
        if unfit := [name for name in measures or () if name not in defined]:
            raise ValueError(f"This table can be asked for {', '.join(defined)}, but not {unfit[0]!r}.")
        usual = [name for name in _BY_DIFFICULTY[1] if name in defined]
        return cls(table, list(dict.fromkeys(measures or usual)), conventions=conventions)

    @property
    def work(self) -> int:
        return 2 + len(self.measures) + (8 if "chi_squared" in self.measures else 0)

    def setting(self) -> Setting:
        return [
            f"This table counts baskets. Measure the rule {self.table.x_name} → {self.table.y_name}.",
            self.table.table(),
        ]

    def _cells(self, expected_both: Fraction) -> list[tuple[int, Fraction]]:
        """Each observed count with the expected one. The totals fix the other three."""
        _, x, y, n = self.table.counts
        expected = expected_both, x - expected_both, y - expected_both, n - x - y + expected_both
        return list(zip(self.table.cells, expected, strict=True))

    def ask(self) -> Parts:
        (a, b, c, d), (_, x, y, n) = self.table.cells, self.table.counts
        expected = Fraction(x * y, n)
        task = "How many baskets would hold both, if the two were independent?"
        hint = "Multiply the two totals, and divide by the number of baskets."
        yield NumberPart("Expected", 1, task, expected, working=f"{x} × {y} / {n}", hint=hint, most=min(x, y))

        cells = self._cells(expected)
        terms = " + ".join(f"({o} − {float(e):.6g})²/{float(e):.6g}" for o, e in cells)
        follow: dict[str, Callable[[Own], Any]] = {
            "lift": lambda own: a / Fraction(own["Expected"]),
            "chi_squared": lambda own: sum(
                (o - e) ** 2 / e for o, e in self._cells(Fraction(own["Expected"]))
            ),
        }
        mistakes: dict[str, dict[Misconception, Any]] = {
            "confidence": {DIVIDED_BY_N: Fraction(a, n), DIVIDED_BY_CONSEQUENT: Fraction(a, y)},
            "lift": {LIFT_WITHOUT_N: Fraction(a, x * y)},
            "cosine": {NO_ROOT: Fraction(a, x * y)},
            "chi_squared": {
                ONE_CELL: (a - expected) ** 2 / expected,
                OVER_OBSERVED: sum((o - e) ** 2 / o for o, e in cells if o),
            },
        }

        def other_lifts(own: Own) -> Iterator[Fraction]:
            support, confidence = own.get("Support", Fraction(a, n)), own.get("Confidence", Fraction(a, x))
            return lifts_by_shares(support, confidence, Fraction(x, n), Fraction(y, n))

        for name in self.measures:
            label, arithmetic = _MEASURES[name]
            yield NumberPart(
                label,
                3 if name == "chi_squared" else 2,
                f"Work out {_IN_A_SENTENCE.get(name, f'the {label.lower()}')}.",
                getattr(self.table, name),
                working=arithmetic.format(a=a, b=b, c=c, d=d, x=x, y=y, n=n, terms=terms),
                hint=measure_named(name).meaning,
                follow=follow.get(name),
                other_routes=other_lifts if name == "lift" else lambda own: (),
                most=1 if name in ("support", "confidence") else math.inf,
                mistakes=mistakes.get(name, {}),
            )
        names = self.table.x_name, self.table.y_name
        yield verdict_part(
            *names, a / expected, lambda own: own["Lift"] if "Lift" in own else follow["lift"](own)
        )

    def working(self) -> Blocks:
        yield Heading("Working")
        sums = [(p.label, p.working, float(p.right)) for p in self.parts if isinstance(p, NumberPart)]
        yield Table(("measure", "arithmetic", "value"), sums)
        yield picture(lambda: mosaic_diagram(self.table))
