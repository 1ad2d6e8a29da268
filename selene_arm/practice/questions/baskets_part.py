"""The part that settles a claim: by a reason why it always holds, or by baskets on which it fails."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from random import Random
from typing import ClassVar, Self, TypeAlias

from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.tables import Table
from selene_arm.core.text import plural, show_items
from selene_arm.core.types import Item, Itemset
from selene_arm.practice.chips import Chip
from selene_arm.practice.notation import Unreadable
from selene_arm.practice.notation.lists import ListReader
from selene_arm.practice.questions import claims
from selene_arm.practice.questions.claims import CLAIMS, FALLACIES, LETTERS, REASONS, Claim, Shop
from selene_arm.practice.questions.parts import Answer, ChoicePart, Grade, Part

Baskets: TypeAlias = tuple[Itemset, ...]
Settling: TypeAlias = int | Baskets  # the place of a reason, or a counterexample
_VERDICT_ALONE = 0.25  # of the marks. A guess finds the verdict half the time.
_BASKETS_OFFERED = 5


@dataclass(frozen=True, kw_only=True)
class BasketsPart(Part[Settling]):
    """It looks the same for a true claim as for a false one. Any counterexample is accepted."""

    most_baskets: ClassVar[int] = 8
    example = f"“reason” and its number, or up to {most_baskets} baskets, each in braces"
    lines = 3

    claim: Claim
    cast: Sequence[Item]  # the items that stand for the claim's x, y and z
    offered: Sequence[str]  # the names of the reasons
    conventions: Conventions

    @classmethod
    def of(
        cls,
        name: str,
        cast: Sequence[Item] = ("a", "b", "c"),
        offered: Sequence[str] = (),
        conventions: Conventions = DEFAULT_CONVENTIONS,
    ) -> Self:
        claim = CLAIMS[name]
        offered = offered or claim.reasons
        return cls(
            "Answer",
            10,
            "Does it always hold? If so, give the reason. "
            f"If not, give up to {cls.most_baskets} baskets on which it fails.",
            offered.index(claim.because) if claim.because else _as_baskets(claim.example, cast),
            hint="Try to break it with a few baskets: meet each premise, and spoil the conclusion. "
            "If something always stops you, that is the reason.",
            mistakes={FALLACIES[name]: place for place, name in enumerate(offered) if name in FALLACIES},
            claim=claim,
            cast=cast,
            offered=offered,
            conventions=conventions,
        )

    @property
    def items(self) -> Itemset:
        return tuple(sorted(self.cast))

    @property
    def statement(self) -> list[str]:
        """The paragraphs that pose the claim."""
        shop = f"A shop has the items {show_items(self.conventions.arrange(self.items))}."
        return [
            " ".join([shop, *self.claim.definitions]),
            f"Claim: {self.claim.words} {self._named(self.claim.statement)}",
        ]

    @property
    def reasons(self) -> list[str]:
        return [REASONS[name] for name in self.offered]

    @property
    def reasons_table(self) -> Table:
        """For where there are no buttons to show them."""
        return Table(("reason", "It always holds, because"), list(enumerate(self.reasons, 1)))

    @property
    def proof(self) -> str:
        return self._named(self.claim.proof)

    @property
    def example_baskets(self) -> Baskets:
        """A counterexample, or an example of a claim that always holds."""
        return _as_baskets(self.claim.example, self.cast)

    def quantities(self, baskets: Sequence[Itemset]) -> list[tuple[str, str]]:
        """What the claim speaks of, each with its value on these baskets."""
        names = dict.fromkeys(chain(*map(claims.quantities_in, self.claim.conditions)))
        return [(self._named(name), claims.show_quantity(name, self._shop(baskets))) for name in names]

    def tests(self, baskets: Sequence[Itemset]) -> list[tuple[str, bool | None]]:
        """Each premise and then the conclusion, with whether it holds on these baskets; None if undefined."""
        return [(self._named(c), claims.holds(c, self._shop(baskets))) for c in self.claim.conditions]

    def write(self, value: Settling) -> str:
        if isinstance(value, int):
            return f"reason {value + 1}"
        return ", ".join(map(self.conventions.show, value)) or "none"

    def understand(self, text: str) -> Answer:
        number = re.fullmatch(r"(?i)\W*(reason\W*)?(\d{1,3})\W*", text)
        if number and (number[1] or not any(str(item).isdecimal() for item in self.items)):
            if not 1 <= int(number[2]) <= len(self.offered):
                raise Unreadable(f"the reasons are numbered from 1 to {len(self.offered)}.")
            return Answer(int(number[2]) - 1)
        try:
            baskets = tuple(chain(*ListReader(self.items, takes_repeats=True).read_bare(text)))
        except Unreadable:
            sample = self.write((self.items[::2], self.items[::2], ()))
            raise Unreadable(f"give one reason, as in “reason 1”, or each basket, as in {sample}.") from None
        if not baskets and "{" in text:  # in other lists, this means that there is no entry
            return Answer(((),))
        if len(baskets) > self.most_baskets:
            raise Unreadable(f"that is {plural(len(baskets), 'basket')}. Give at most {self.most_baskets}.")
        return Answer(baskets)

    def grade(self, value: Settling, target: Settling) -> Grade:
        share, fault = self._weigh_reason(value) if isinstance(value, int) else self._weigh_baskets(value)
        chip = Chip(value, self.write(value), outcome="wrong" if fault else "right", sentence=fault)
        return Grade(share, value, [chip], self.diagnose(lambda place: place == value), nudge=fault)

    def _weigh_reason(self, place: int) -> tuple[float, str]:
        if place == self.right:
            return 1, ""
        share = _VERDICT_ALONE if self.claim.because else 0
        if self.offered[place] in FALLACIES:
            return share, f"Reason {place + 1} is false."
        return share, f"Reason {place + 1} is true, but the claim does not follow from it."

    def _weigh_baskets(self, baskets: Baskets) -> tuple[float, str]:
        shop = self._shop(baskets)
        if self.claim.is_broken_by(shop):
            return 1, ""
        for premise in self.claim.given:
            if not claims.holds(premise, shop):
                return 0, f"Your baskets do not meet the premise {self._with_values(premise, shop)}."
        conclusion = self._with_values(self.claim.then, shop)
        if claims.holds(self.claim.then, shop) is None:
            return 0, f"Your baskets do not test the conclusion {conclusion}."
        share = 0 if self.claim.because else _VERDICT_ALONE
        return share, f"On your baskets, the conclusion still holds: {conclusion}."

    def _with_values(self, condition: str, shop: Shop) -> str:
        values = (f"{name} is {claims.show_quantity(name, shop)}" for name in claims.quantities_in(condition))
        return self._named(f"“{condition}”, as {' and '.join(values)}")

    def as_choice(self) -> ChoicePart:
        """For a quiz, which cannot test baskets: the reasons and as many sets of baskets, with one right."""
        random = Random(repr((self.claim.words, self.cast, self.offered)))
        shops = list(islice(self._shops(random, n_failing=1), len(self.offered)))
        if isinstance(self.right, int):
            place = self.right
        else:
            breaking = next(self._shops(random, n_failing=0))
            shops[int(random.random() * len(shops))] = breaking
            place = len(self.offered) + shops.index(breaking)
        options = [f"It always holds. {reason}" for reason in self.reasons]
        options += [f"It fails on the baskets {self.write(_as_baskets(shop, self.cast))}." for shop in shops]
        task = "Does it always hold? Choose the one answer that is right."
        return ChoicePart(self.label, self.marks, task, options[place], options=options)

    def _shops(self, random: Random, n_failing: int) -> Iterator[Shop]:
        """Different shops, each of which fails so many of the demands on a counterexample."""
        seen = set()
        while True:
            shop = ["".join(x for x in LETTERS if random.random() < 0.6) for _ in range(_BASKETS_OFFERED)]
            met = [claims.holds(premise, shop) for premise in self.claim.given]
            met.append(claims.holds(self.claim.then, shop) is False)
            if len(met) - met.count(True) == n_failing and tuple(sorted(shop)) not in seen:
                seen.add(tuple(sorted(shop)))
                yield shop

    def _shop(self, baskets: Sequence[Itemset]) -> Shop:
        return ["".join(LETTERS[self.cast.index(item)] for item in basket) for basket in baskets]

    def _named(self, words: str) -> str:
        """With the shop's own items in the place of x, y and z."""
        return claims.ITEMSET.sub(lambda match: self.write(_as_baskets([match[1]], self.cast)), words)


def _as_baskets(shop: Shop, cast: Sequence[Item]) -> Baskets:
    return tuple(tuple(sorted(cast[LETTERS.index(letter)] for letter in basket)) for basket in shop)
