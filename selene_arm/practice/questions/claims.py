"""The claims of claims.toml, and how their conditions are tested on baskets, by exact counts.

Here the items are always x, y and z, and a basket is a string of those letters.
"""

import inspect
import operator
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import TypeAlias

from selene_arm.core.measures import measure_named
from selene_arm.core.text import show_ratio
from selene_arm.practice.questions.misconceptions import Misconception

Shop: TypeAlias = Sequence[str]
LETTERS = "xyz"
MIN_COUNT = 2
ITEMSET = re.compile(r"\{([xyz]+)\}")
_PROPERTY = re.compile(r"\{(\w+)\} is (not )?(frequent|closed|maximal)")
_QUANTITY = re.compile(r"(\w+)\(\{(\w+)\}(?: → \{(\w+)\})?\) ?(.*)")
_SIGN = re.compile(" ([<≤=≥>]) ")
_COMPARE = {"<": operator.lt, "≤": operator.le, "=": operator.eq, "≥": operator.ge, ">": operator.gt}
_SCOPES: dict[str, Callable[[Shop], Shop]] = {
    "": lambda shop: shop,
    "in the first half": lambda shop: shop[: len(shop) // 2],
    "in the second half": lambda shop: shop[len(shop) // 2 :],
    "with 10 empty baskets added": lambda shop: [*shop, *[""] * 10],
}
_DEFINITIONS = {
    "frequent|maximal": f"An itemset is frequent if it is in at least {MIN_COUNT} baskets.",
    "closed": "An itemset is closed if every larger one is in fewer baskets.",
    "maximal": "It is maximal if it is frequent, and no larger one is.",
    "half": "The baskets are halved in their order, and an odd one goes to the second half.",
}


def _count(shop: Shop, itemset: str) -> int:
    return sum(map(set(itemset).issubset, shop))


def ratio(quantity: str, shop: Shop) -> tuple[int, int]:
    """A numerator and a denominator, which is 0 where the quantity is undefined.

    >>> ratio("confidence({x} → {y})", ["xy", "xy", "x", "xz"]), ratio("0.6", [])
    ((2, 4), (3, 5))
    """
    if not (match := _QUANTITY.fullmatch(quantity)):
        return Decimal(quantity).as_integer_ratio()
    name, x, y, scope = match.groups("")
    shop = _SCOPES[scope](shop)
    if name in ("count", "support"):
        return _count(shop, x + y), 1 if name == "count" else len(shop)
    if name == "confidence":
        return _count(shop, x + y), _count(shop, x)
    return _measured(name, _count(shop, x + y), _count(shop, x), _count(shop, y), len(shop))


@cache
def _measured(name: str, both: int, x: int, y: int, n: int) -> tuple[int, int]:
    formula = inspect.unwrap(measure_named(name).formula)  # the bare formula keeps a fraction exact
    try:
        return Fraction(formula(Fraction(both), x, y, n)).as_integer_ratio()
    except ZeroDivisionError:
        return 0, 0


def show_quantity(quantity: str, shop: Shop) -> str:
    top, bottom = ratio(quantity, shop)
    if bottom == 0:
        return "undefined"
    return str(top) if bottom == 1 else show_ratio(top, bottom)


@cache
def quantities_in(condition: str) -> Sequence[str]:
    """What must be known to decide it. For a property, the itemset's own count comes first."""
    if match := _PROPERTY.fullmatch(condition):
        itemset, _, name = match.groups()
        larger = ["".join(sorted(itemset + item)) for item in LETTERS if item not in itemset]
        return [f"count({{{each}}})" for each in ([itemset] if name == "frequent" else [itemset, *larger])]
    return [side for side in _SIGN.split(condition) if _QUANTITY.fullmatch(side)]


def holds(condition: str, shop: Shop) -> bool | None:
    """None if one of its quantities is undefined."""
    if match := _PROPERTY.fullmatch(condition):
        _, negated, name = match.groups()
        own, *larger = (ratio(quantity, shop)[0] for quantity in quantities_in(condition))
        most = max(larger, default=-1)
        properties = {"frequent": own >= MIN_COUNT, "closed": own > most, "maximal": own >= MIN_COUNT > most}
        return not properties[name] if negated else properties[name]
    left, sign, right = _SIGN.split(condition)
    (a, b), (c, d) = ratio(left, shop), ratio(right, shop)
    return bool(_COMPARE[sign](a * d, c * b)) if b and d else None


@dataclass(frozen=True, kw_only=True)
class Claim:
    """The head of claims.toml says what each field holds."""

    lesson: int
    words: str
    given: Sequence[str]
    then: str
    because: str = ""
    others: Sequence[str]
    baskets: str
    proof: str

    @property
    def conditions(self) -> list[str]:
        return [*self.given, self.then]

    @property
    def statement(self) -> str:
        if not self.given:
            return f"That is, {self.then}, if both numbers are defined."
        return f"If {' and '.join(self.given)}, then {self.then}."

    @property
    def definitions(self) -> list[str]:
        return [sentence for word, sentence in _DEFINITIONS.items() if re.search(word, self.statement)]

    @property
    def reasons(self) -> list[str]:
        """Their names, in an order that says nothing of which is right."""
        return sorted(filter(None, [self.because, *self.others]))

    @property
    def example(self) -> Shop:
        return [basket.strip("-") for basket in self.baskets.split()]

    def is_broken_by(self, shop: Shop) -> bool:
        return all(holds(premise, shop) for premise in self.given) and holds(self.then, shop) is False


_FILE = tomllib.loads((files(__package__) / "claims.toml").read_text(encoding="utf-8"))
CLAIMS = {name: Claim(**fields) for name, fields in _FILE["claims"].items()}
DRAWN = {name: CLAIMS[name] for name in _FILE["drawn"]}
LESSONS = frozenset(claim.lesson for claim in DRAWN.values())
REASONS = _FILE["facts"] | {name: fallacy["words"] for name, fallacy in _FILE["fallacies"].items()}
FALLACIES = {name: Misconception(name, f["flaw"], f["lesson"]) for name, f in _FILE["fallacies"].items()}
