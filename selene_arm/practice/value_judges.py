"""Makes the part that judges an exercise whose answer is a value.

`mistakes` maps a diagnosis to the wrong answer that shows it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import inf
from typing import Any, TypeAlias

from selene_arm.core.baskets import as_itemset, as_split
from selene_arm.core.types import Item, Itemset
from selene_arm.helpers import rule_counts, support_count
from selene_arm.practice.feedback import Feedback, Verdict
from selene_arm.practice.notation import Unreadable, read_number
from selene_arm.practice.questions.list_parts import ItemsetsPart, ListPart, RulesPart
from selene_arm.practice.questions.marks import mark_part
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.parts import ChoicePart, NumberPart, Part
from selene_arm.practice.questions.script import as_text

Mistakes: TypeAlias = Mapping[str, Any]
_UNNAMED = "Answer", 1, ""  # the label, marks and task; the lesson has the wording


@dataclass(frozen=True)
class PartJudge:
    """Gives a part's marks as a verdict that keeps the answer back, so that the learner can try again."""

    part: Part[Any]

    def __call__(self, answer: Any) -> Feedback:
        try:
            marked = mark_part(self.part, answer if isinstance(answer, str) else self._typed(answer))
        except Unreadable as error:
            return Feedback(Verdict.NOT_UNDERSTOOD, str(error))
        if not marked.answered:
            return Feedback(Verdict.NOT_ATTEMPTED)
        if marked.unread:
            return Feedback(Verdict.NOT_UNDERSTOOD, " ".join(marked.unread))
        chips = [chip._replace(sentence="") for chip in marked.chips if chip.outcome != "missing"]
        evidence = {"not marked": " ".join(marked.set_aside)} if marked.set_aside else {}
        if marked.is_right:
            return Feedback(Verdict.CORRECT, "", evidence, chips=chips)
        message = next((mistake.diagnosis for mistake in marked.misconceptions), marked.nudge)
        return Feedback(Verdict.WRONG, message, evidence, chips=chips)

    def _typed(self, answer: Any) -> str:
        """A Python value, as text."""
        part = self.part
        if isinstance(part, NumberPart):
            return read_number(answer).text
        if not isinstance(answer, Iterable):
            return repr(answer)
        if not isinstance(part, ListPart) or (isinstance(answer, Mapping) and part.takes_figures):
            return as_text(answer)
        entries = list(answer)
        # Where no itemset has one item, a collection of items is one itemset.
        are_items = all(entry in part.items for entry in entries)
        return as_text([entries] if are_items and part.sizes and 1 not in part.sizes else entries)


def _misconception(diagnosis: str) -> Misconception:
    return Misconception(diagnosis, diagnosis, lesson=0)


def number(
    right: float | Fraction | Callable[[], float], mistakes: Mistakes | None = None, out_of: float = inf
) -> PartJudge:
    """Takes 2/3, "2/3", 0.67 and "67%" alike. Where `right` is an int, or gives one, the answer is a count.

    A count may be written as "3 of 5". With `out_of`, the 5 is checked too.
    """
    value = right() if callable(right) else right
    wrong = {_misconception(diagnosis): answer for diagnosis, answer in (mistakes or {}).items()}
    return PartJudge(NumberPart(*_UNNAMED, value, mistakes=wrong, most=out_of))


def choice(right: str, wrong: Mapping[str, str], wording: Mapping[str, str] | None = None) -> PartJudge:
    """One of a few words or letters. `wrong` maps each other option to what is wrong with it.

    `wording` holds the words that the exercise prints after each letter, which a learner may copy out.
    """
    options = sorted([right, *wrong])
    return PartJudge(ChoicePart(*_UNNAMED, right, options=options, reasons=wrong, wording=wording or {}))


def itemsets(
    right: Iterable[Itemset],
    items: Iterable[Item],
    mistakes: Mistakes,
    size: int | range | None = None,
    baskets: Sequence[Itemset] = (),
) -> PartJudge:
    """A set of itemsets, in any container, order or usual notation. Give `size` if the exercise names it.

    With `baskets`, a learner may add counts, and they are checked.
    """
    part = ItemsetsPart(
        *_UNNAMED,
        _listed(right),
        mistakes={_misconception(diagnosis): _listed(wrong) for diagnosis, wrong in mistakes.items()},
        items=as_itemset(list(items)),
        sizes=(size,) if isinstance(size, int) else size,
        n_baskets=len(baskets),
        count_of=partial(support_count, baskets) if baskets else None,
    )
    return PartJudge(part)


def _listed(some: Iterable[Itemset]) -> list[Itemset]:
    return sorted(set(map(as_itemset, some)))


def rules(
    right: Iterable[Any],
    items: Iterable[Item],
    mistakes: Mistakes,
    baskets: Sequence[Itemset],
    itemset: Itemset = (),
) -> PartJudge:
    """A set of rules, whose supports and confidences in `baskets` are checked if a learner adds them.

    Give `itemset` if the exercise asks only for the rules that split it.
    """
    part = RulesPart(
        *_UNNAMED,
        sorted(map(as_split, right)),
        mistakes={_misconception(words): sorted(map(as_split, wrong)) for words, wrong in mistakes.items()},
        items=as_itemset(list(items)),
        itemset=itemset,
        counts_of=partial(rule_counts, baskets),
    )
    return PartJudge(part)
