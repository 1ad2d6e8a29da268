"""A question as fields that a quiz can mark by itself: a number to type, or options to tick.

Whatever is neither a number nor a choice becomes a row of true and false entries that look alike.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from html import escape
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from selene_arm.core.tables import NO_MATHS, Handout
from selene_arm.core.text import show_item, show_itemset
from selene_arm.core.thresholds import as_fraction
from selene_arm.practice.authoring.adapted import Adapted
from selene_arm.practice.authoring.written import LABEL, shuffled, spelt_out
from selene_arm.practice.questions.baskets_part import BasketsPart
from selene_arm.practice.questions.list_parts import ItemsetsPart, ListPart, PathsPart, RulesPart, TreePart
from selene_arm.practice.questions.parts import ChoicePart, NumberPart, OrderPart, Part, TallyPart
from selene_arm.practice.questions.question import Question

_ABOUT_TICKS = (
    "Work the question out on paper first. The boxes may show only some of your answer, and entries that "
    "your working never comes to, which do not belong. A wrong tick costs marks."
)
_MOST_ENTRIES = 10
_INERT_BRACES = {ord(sign): f"&#{ord(sign)};" for sign in "{}"}  # Moodle would take them for a field


class Typed(NamedTuple):
    part: Part[Any]
    value: int | Fraction

    @property
    def instruction(self) -> str:
        if isinstance(self.value, int):
            return "Type a whole number."
        return "Type a decimal to two places, with a point, as in 0.25."


class Ticked(NamedTuple):
    part: Part[Any]
    instruction: str
    options: Mapping[str, bool]  # whether each is right
    several: bool = True
    odds: Fraction = Fraction(1)  # the most right options that look like each wrong one

    @property
    def cost(self) -> Fraction:
        """Of a wrong tick. It cancels a right one, or more where ticking blindly would otherwise pay."""
        n_right = sum(self.options.values())
        return min(Fraction(1), max(self.odds / n_right, Fraction(1, len(self.options) - n_right)))


class QuizQuestion:
    def __init__(self, question: Question, seed: int) -> None:
        self._parts, self._setting = question.parts, Handout(question.setting())._repr_html_()
        self.fields = quiz_fields(question, seed)  # with none, a person marks it
        self.has_check_boxes = any(isinstance(field, Ticked) and field.several for field in self.fields)

    def html(self, tasks: Iterable[str]) -> str:
        setting = self._setting.replace('style="text-align:', 'style="padding:0 0.6em;text-align:')
        advice = f"<p>{_ABOUT_TICKS}</p>" if self.has_check_boxes and len(self.fields) > 1 else ""
        return f'<div class="{NO_MATHS}">{setting.translate(_INERT_BRACES)}{advice}{"".join(tasks)}</div>'

    @property
    def essay(self) -> str:
        return self.html(map(task_html, self._parts))

    @cached_property
    def feedback(self) -> str:
        """The model answers. With the working and its pictures, a quiz would be too large to upload."""
        answers = "\n".join(f"{part.label}: {spelt_out(part)}" for part in self._parts)
        return f'<pre style="white-space:pre-wrap">{escape(answers)}</pre>'


def quiz_fields(question: Question, seed: int) -> list[Typed | Ticked]:
    """The seed decides which entries are offered, and in what order."""
    random = Random(f"quiz {seed}")
    whole = question.original if isinstance(question, Adapted) else question
    fields = (_field(part, whole.parts, random) for part in question.parts)
    # A row whose entries are all right, or all wrong, would pay for ticking blindly.
    return [f for f in fields if isinstance(f, Typed) or (f and len(set(f.options.values())) == 2)]


def task_html(part: Part[Any], instruction: str = "") -> str:
    label = f"<b>{escape(part.label)}.</b> " if part.label != LABEL else ""
    return f"<p>{label}{escape(part.task)} <i>{instruction}</i></p>".translate(_INERT_BRACES)


def _field(part: Part[Any], parts: Sequence[Part[Any]], random: Random) -> Typed | Ticked | None:
    on_paper = "Do that on paper, and then tick the true statements."
    match part:
        case NumberPart():
            return Typed(part, part.right if isinstance(part.right, int) else as_fraction(part.right))
        case BasketsPart():
            return _field(part.as_choice(), parts, random)
        case ChoicePart():
            right = part.right if part.several else [part.right]
            return Ticked(part, "", {part.show(o): o in right for o in part.options}, part.several)
        case OrderPart():
            pairs = shuffled(combinations(map(show_item, part.right), 2), random)[:6]
            claims = [(pair, True) if n % 2 else (pair[::-1], False) for n, pair in enumerate(pairs)]
            return Ticked(
                part, on_paper, {f"{a} before {b}": true for (a, b), true in shuffled(claims, random)}
            )
        case TallyPart():
            return Ticked(
                part, on_paper, _count_claims(dict(zip(part.places, part.right, strict=True)), random)
            )
        case TreePart() | PathsPart():
            # A path is named by its items alone, since their order is the answer to another part.
            paths: Any = part.right
            what = "the node whose path holds just" if isinstance(part, TreePart) else "the path of just"
            counts = {show_itemset(path): count for path, count in paths.items()}
            near = sorted(
                {show_itemset({*path, item}) for path in [(), *paths] for item in part.items} - {*counts}
            )
            instruction = f"{on_paper} “{{x, y}} has 2” says that {what} x and y has the count 2."
            return Ticked(part, instruction, _count_claims(counts, random, near))
        case ListPart():
            return _list_field(part, parts, random)
    return None


def _count_claims(counts: Mapping[str, int], random: Random, absent: Sequence[str] = ()) -> dict[str, bool]:
    """Half are true. A false one borrows another's count, so that no count is more often true."""
    names = shuffled(counts, random)[:_MOST_ENTRIES]
    n_true = (len(names) + 1) // 2
    claims = [(name, counts[name]) for name in names[:n_true]]
    for name in [*names[n_true:], *shuffled(absent, random)][: max(n_true, 6 - n_true)]:
        others = [count for count in counts.values() if count != counts.get(name)]
        claims.append((name, shuffled(others, random)[0] if others else counts.get(name, 0) + 1))
    return {f"{name} has {count}": count == counts.get(name) for name, count in shuffled(claims, random)}


def _list_field(part: ListPart[Any], parts: Sequence[Part[Any]], random: Random) -> Ticked:
    """Right and wrong entries of each size, so that ticking all those of one size earns nothing."""

    def size(entry: Any) -> object:
        return tuple(map(len, entry)) if isinstance(part, RulesPart) else len(entry)

    right = shuffled(sorted(part.right), random)
    wrong = shuffled(sorted(_entries_to_weigh(part, parts).difference(right)), random)
    paired, unpaired = [], list(wrong)
    for entry in right:
        if lookalike := next((other for other in unpaired if size(other) == size(entry)), None):
            unpaired.remove(lookalike)
            paired += [entry, lookalike]
    right = [entry for entry in right if size(entry) in map(size, wrong)] if paired else right[:1]
    entries = list(dict.fromkeys((paired or right) + shuffled(right + wrong, random)))[:_MOST_ENTRIES]
    n = Counter((size(entry), entry in right) for entry in entries)
    odds = [Fraction(n[of_size, True], n[of_size, False]) for of_size, is_right in n if not is_right]
    options = {part.show(entry): entry in right for entry in shuffled(entries, random)}
    return Ticked(part, "Tick those that belong.", options, odds=max([Fraction(1), *odds]))


def _entries_to_weigh(part: ListPart[Any], parts: Sequence[Part[Any]]) -> set[Any]:
    """Those of all like parts together: a part's own are often the answer to the part before it."""
    alike = (other for other in parts if isinstance(other, ListPart) and type(other) is type(part))
    entries = {entry for other in alike if other.items == part.items for entry in other.among}
    entries = entries or {entry for mistaken in part.mistakes.values() for entry in mistaken}
    sizes = part.sizes if isinstance(part, ItemsetsPart) else None
    return {entry for entry in entries if entry and (sizes is None or len(entry) in sizes)}
