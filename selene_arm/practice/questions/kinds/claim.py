"""Whether a claim always holds: uphold it with its reason, or break it with a few baskets."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Self

from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Table
from selene_arm.core.types import Item, Itemset
from selene_arm.practice.questions.baskets_part import BasketsPart
from selene_arm.practice.questions.blocks import Heading
from selene_arm.practice.questions.claims import CLAIMS, DRAWN, LESSONS, LETTERS
from selene_arm.practice.questions.data_fields import DataField
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.question import Blocks, Parts, Question, Setting

_LAST_LESSON = (3, 5, max(LESSONS))  # whose claims are set, at each difficulty


class ClaimQuestion(Question):
    title = "Does it always hold?"
    lesson = 2
    work = 10
    fields = (DataField("claim", "The claim's name", "transitive"),)

    claim: str  # its name
    cast: Sequence[Item] = ("a", "b", "c")
    offered: Sequence[str] = ()

    @classmethod
    def draw(cls, dice: Dice, *, lessons: Collection[int] | None = None) -> Self:
        if lessons is None:
            lessons = range(_LAST_LESSON[dice.size.step] + 1)
        if not isinstance(lessons, Collection) or LESSONS.isdisjoint(lessons):
            raise ValueError(f"lessons is a list with some of {sorted(LESSONS)}, not {lessons!r}.")
        name = dice.pick([name for name, claim in DRAWN.items() if claim.lesson in lessons])
        cast, offered = dice.items[: len(LETTERS)], CLAIMS[name].reasons
        cast, offered = tuple(dice.sample(cast, len(cast))), dice.sample(offered, len(offered))
        return cls(name, cast, offered, conventions=dice.conventions)

    @classmethod
    def given(cls, conventions: Conventions, *, claim: str) -> Self:
        if claim not in CLAIMS:
            raise ValueError(f"claim is one of {', '.join(map(repr, CLAIMS))}, not {claim!r}.")
        return cls(claim, conventions=conventions)

    @cached_property
    def _part(self) -> BasketsPart:
        return BasketsPart.of(self.claim, self.cast, self.offered, self.conventions)

    @property
    def items(self) -> Itemset:
        return self._part.items

    def setting(self) -> Setting:
        return self._part.statement

    def ask(self) -> Parts:
        yield self._part

    def legend(self) -> Blocks:
        yield self._part.reasons_table

    def working(self) -> Blocks:
        part, baskets = self._part, self._part.example_baskets
        yield Heading("It always holds" if part.claim.because else "It can fail")
        yield part.proof
        if part.claim.because:
            yield "An example proves nothing, but here is the claim at work."
        else:
            yield "Any baskets that meet each premise and spoil the conclusion will do. Here are some."
        yield self.conventions.baskets_table(baskets)
        yield Table(("quantity", "value"), part.quantities(baskets))
