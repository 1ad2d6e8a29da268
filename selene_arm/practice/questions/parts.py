"""A part of a question or an exercise: what is asked, the right answer, and how an answer is read and graded.

The parts here take one number, choice or row. Those that take a list of entries are in list_parts.py.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, inf, isclose
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from selene_arm.core.text import plural, show_item, show_items, show_number
from selene_arm.core.thresholds import as_fraction
from selene_arm.core.types import Item, Itemset
from selene_arm.practice.chips import Cause, Chip
from selene_arm.practice.notation.lists import read_figures
from selene_arm.practice.notation.numbers import number_and_working
from selene_arm.practice.notation.rows import read_order, read_tally
from selene_arm.practice.notation.values import Figures, Number, Unreadable
from selene_arm.practice.questions.misconceptions import Misconception

T = TypeVar("T")
Own: TypeAlias = Mapping[str, Any]  # a student's answers so far, by label, and their misconceptions by key
_LETTERS_A_LINE = 45  # of handwriting


class Answer(NamedTuple):
    """A typed answer as it was understood. It says nothing of whether the answer is right."""

    value: Any  # None if nothing was understood
    unread: Sequence[Unreadable] = ()
    set_aside: Sequence[str] = ()  # reasons and working, which are not marked
    read_as: str = ""  # the value's canonical text


class Grade(NamedTuple):
    share: float  # of the part's marks
    carried: Any  # the student's answer, in the form of `right`, for later parts to follow from
    chips: Sequence[Chip]  # the student's, and then those that are missing
    misconceptions: Sequence[Misconception] = ()  # all that lead to this answer
    is_slip: bool = False  # it could be true, and is mostly right
    nudge: str = ""  # says what is wrong without giving the answer away

    @property
    def faults(self) -> list[Chip]:
        return [chip for chip in self.chips if chip.is_fault]


def share_earned(errors: float, blind_errors: float) -> float:
    """By how much an answer beats the best one that ignores the data. One error costs at most half.

    >>> share_earned(0, 4), share_earned(1, 4), share_earned(4, 4), share_earned(1, 0)
    (1.0, 0.75, 0.0, 0.5)
    """
    return max(0.0, 1 - errors / max(blind_errors, 2))


def is_mostly_right(errors: float, blind_errors: float) -> bool:
    return errors <= 1 or (errors < blind_errors and errors <= max(2, blind_errors / 3))


@dataclass(frozen=True)
class Part(ABC, Generic[T]):
    """`follow` works this part out from the student's own earlier answers.

    `mistakes` holds the answer that each misconception would lead to.
    """

    label: str  # what a student writes before the answer
    marks: float
    task: str
    right: T
    _: KW_ONLY
    hint: str = ""
    follow: Callable[[Own], T] | None = None
    other_routes: Callable[[Own], Iterable[T]] = lambda own: ()  # to what `follow` gives, perhaps rounding
    mistakes: Mapping[Misconception, T] = field(default_factory=dict)
    by_hand: ClassVar[bool] = False  # only a person can mark it

    @abstractmethod
    def write(self, value: T) -> str:
        """A value such as `right`, as a model answer would have it."""

    @property
    @abstractmethod
    def example(self) -> str:
        """The form of an answer, which gives nothing away."""

    @abstractmethod
    def understand(self, text: str) -> Answer:
        """May raise Unreadable."""

    def text(self, value: Any) -> str:
        """The canonical text of a student's value, which `read` turns back into that value."""
        return self.write(value)

    def chips(self, value: Any) -> list[Chip]:
        """A student's value, not yet marked."""
        return [Chip(value, self.text(value))]

    @abstractmethod
    def grade(self, value: Any, target: T) -> Grade:
        """`target` is the right answer, or one that the student's earlier answers lead to."""

    @cached_property
    def read(self) -> Callable[[str], Answer]:
        """It remembers its last few texts, since a learner checks again after changing another part."""
        return lru_cache(maxsize=16)(self._read)

    @cached_property
    def grade_alone(self) -> Callable[[str], Grade]:
        """Of a text that has a value, against the right answer. It remembers, as `read` does."""
        return lru_cache(maxsize=16)(lambda text: self.grade(self.read(text).value, self.right))

    def _read(self, text: str) -> Answer:
        try:
            answer = self.understand(text) if text.strip() else Answer(None)
        except Unreadable as error:
            return Answer(None, [Unreadable(error.why, text.strip())])
        return answer if answer.value is None else answer._replace(read_as=self.text(answer.value))

    @cached_property
    def answer(self) -> str:
        return self.write(self.right)

    @property
    def lines(self) -> int:
        """How many lines the answer takes by hand, with one to spare."""
        return ceil(len(self.answer) / _LETTERS_A_LINE) + 1

    @property
    def traps(self) -> list[Misconception]:
        """The misconceptions that would lead to a wrong answer here, so that a right one avoids them."""
        return [mistake for mistake, wrong in self.mistakes.items() if self.differs(wrong)]

    def differs(self, value: T) -> bool:
        return self.write(value) != self.answer

    def diagnose(self, is_given: Callable[[T], bool]) -> list[Misconception]:
        return [mistake for mistake, wrong in self.mistakes.items() if is_given(wrong)]

    def repeating(self, mistake: Misconception, followed: T) -> T:
        """What a student comes to who has made this mistake before, and makes it here again."""
        return self.mistakes.get(mistake, followed)


@dataclass(frozen=True, kw_only=True)
class NumberPart(Part[Fraction | float]):
    """Give `right` as an int for a count, and otherwise as a Fraction wherever it is one."""

    working: str = ""  # such as "3/4", shown to a student who is wrong
    most: float = inf  # that it could be. For a count, this is the 8 of "3 of 8" and of 3/8.
    cause: Cause = Cause()  # noqa: RUF009

    @property
    def is_count(self) -> bool:
        return isinstance(self.right, int)

    def write(self, value: Fraction | float) -> str:
        exact = as_fraction(value) if isinstance(value, float) else value
        if exact.denominator == 1:
            return str(exact)
        return f"{float(value):.4g}" if abs(exact) < 999 else f"{float(value):.1f}"

    @property
    def example(self) -> str:
        return "a whole number" if self.is_count else "a fraction, or a decimal to three digits"

    def understand(self, text: str) -> Answer:
        number, working = number_and_working(text, whole=self.is_count)
        is_total_unchecked = number.out_of is not None and self.most == inf
        return Answer(number, (), [*working, f"of {number.out_of}"] if is_total_unchecked else working)

    def text(self, value: Number) -> str:
        return value.text

    def chips(self, value: Number) -> list[Chip]:
        worth = self.write(value.value)
        return [Chip(value, value.text, "" if worth == value.text.replace(",", "") else worth)]

    def differs(self, value: Fraction | float) -> bool:
        return not isclose(value, self.right, rel_tol=0 if self.is_count else 0.02)

    def _accepts(self, number: Number, value: Fraction | float) -> bool:
        if self.is_count and value % 1 == 0:
            if number.value % 1 and self.most < inf:
                return number.matches(Fraction(value) / int(self.most))
            return number.value == value and (number.out_of in (None, self.most) or self.most == inf)
        # A float may have had a root rounded on the way. 90557 is 90557.2 rounded, as 0.67 is 2/3.
        is_close = isinstance(value, float) and value % 1 > 0 and isclose(number.value, value, rel_tol=5e-4)
        is_rounded = abs(float(value)) >= 10 and number.value in (round(value), int(value))
        return number.matches(value) or is_close or (is_rounded and not self.is_count)

    def grade(self, value: Number, target: Fraction | float) -> Grade:
        (chip,) = self.chips(value)
        mistakes = self.diagnose(lambda wrong: self._accepts(value, wrong))
        number = value
        if not self.is_count and not mistakes and 0 < float(target) <= 1 and value.value >= 10:
            number = value.scaled(Fraction(1, 100))  # a percentage without its sign
            mistakes = self.diagnose(lambda wrong: self._accepts(number, wrong))
        if self._accepts(number, target):
            return Grade(1, target, [chip._replace(outcome="right")])

        if self.most < inf and value.out_of not in (None, self.most):
            total = f"The count is out of {self.most:g}, and not {value.out_of}."
            return Grade(0, target, [chip._replace(outcome="wrong", sentence=total)], nudge=total)
        truth = " = ".join(filter(None, [self.working, show_number(float(self.right))]))
        chip = chip._replace(outcome="wrong", sentence=f"It is {truth}.", cause=self.cause)
        off = f"too {'high' if number.value > target else 'low'}"
        is_nearest = abs(number.value - Fraction(target)) * 2 <= number.last_digit
        if not self.is_count and not mistakes and (is_nearest or number.matches(self.right, digits=1)):
            sentence = f"{value} has too few digits: it is {truth}."
            chip = chip._replace(outcome="wrong number", sentence=sentence)
            nudge = f"{value} is close, but {off}. Give another digit, or the fraction."
            return Grade(0.5, number.value, [chip], is_slip=True, nudge=nudge)
        carried: Fraction | float
        if self.is_count:
            carried = int(number.value)
            is_near = number.value % 1 == 0 and abs(carried - target) <= max(1, target / 10)
            is_slip = is_near and 0 <= carried <= self.most
        else:
            carried = number.simplest()
            is_slip = 0 < carried <= self.most
        carried = self.mistakes[mistakes[0]] if mistakes else carried
        return Grade(0, carried, [chip], mistakes, is_slip, nudge=f"{value} is {off}.")


_SAME_VERDICTS = [
    ["more likely", "more", "higher", "positive", "positively", "increases", "raises"],
    ["less likely", "less", "fewer", "lower", "negative", "negatively", "decreases", "lowers", "reduces"],
    [
        *("no difference", "as likely", "equally likely", "same", "neither", "neither more nor less"),
        *("independent", "independence", "uncorrelated", "not correlated", "no correlation", "no effect"),
    ],
    ["finished", "done"],
    ["start again", "again", "repeat", "restart"],
]
_MAY_TURN_IT_ROUND = re.compile(r"\b(not?|never|cannot|or|maybe|without|false|wrong)\b|n['’]t|\?|^\W*\w\)")


def _bare(text: str) -> str:
    spaced = re.sub("[-=]{1,9}>|[→⇒]", " → ", re.sub(r"(?<=[a-z])-(?=[a-z])", "", text.casefold()))
    return " ".join(re.sub(r"""[()\[\]{},:'"`‘’“”]|\.(?!\d)""", " ", spaced).split())


@dataclass(frozen=True, kw_only=True)
class ChoicePart(Part[str | Collection[str]]):
    """One of a few options, or with `several`, any number of them. A student's value is a tuple of them."""

    options: Sequence[str]
    wording: Mapping[str, str] = field(default_factory=dict)  # of an option that is named by a letter
    reasons: Mapping[str, str] = field(default_factory=dict)  # why an option is wrong
    why: str = ""  # shown to a student who is wrong
    several: bool = False

    def show(self, option: str) -> str:
        return self.wording.get(option, option)

    def write(self, value: str | Collection[str]) -> str:
        return value if isinstance(value, str) else self.text(value)

    def text(self, value: Collection[str]) -> str:
        chosen = "; ".join(option for option in self.options if option in value)
        return "none" if self.several and not chosen else chosen

    def chips(self, value: Collection[str]) -> list[Chip]:
        return [Chip(option, self.show(option)) for option in value]

    @property
    def example(self) -> str:
        return f"any of {', '.join(self.options)}" if self.several else " / ".join(self.options)

    def understand(self, text: str) -> Answer:
        if not self.several:
            if option := self._named(text) or self._in_a_sentence(text):
                return Answer((option,))
            raise Unreadable(f"answer with just one of {', '.join(map(repr, self.options))}.")
        if _bare(text) == "none" and not self._named(text):  # which may be an option's wording
            return Answer(())
        named = {self._lettered(name) for name in re.split(r"[;,\s]|\band\b", text) if name}
        if not named or None in named:
            raise Unreadable(f"list some of {', '.join(map(repr, self.options))}, with commas between them.")
        return Answer(tuple(option for option in self.options if option in named))

    def _lettered(self, text: str) -> str | None:
        name = text.strip().strip("""()[].,:'"`‘’“”""")
        return next((option for option in (name, name.casefold()) if option in self.options), None)

    def _named(self, text: str) -> str | None:
        """By its letter, its wording, or the one and then the other."""
        first, _, rest = text.strip().partition(" ")
        fitting = [
            option
            for option in self.options
            if _bare(self.show(option)) == _bare(text)
            or (option == self._lettered(first) and _bare(self.show(option)) == _bare(rest))
        ]
        return self._lettered(text) or (fitting[0] if len(fitting) == 1 else None)

    def _in_a_sentence(self, text: str) -> str | None:
        """A verdict may be put in other words, so long as no word beside them could turn it round."""
        meanings = {
            way: option
            for option in self.options
            for ways in _SAME_VERDICTS
            for way in ways
            if self.show(option) in ways
        }
        if set(meanings.values()) != set(self.options):  # a lecturer's own options need not be verdicts
            return None
        ways = "|".join(sorted(meanings, key=len, reverse=True))
        pieces = re.split(rf"\b({ways})\b(?! than (?:1|one))", " ".join(text.casefold().split()))
        named = {meanings.get(way) for way in pieces[1::2]}
        is_plain = len(named) == 1 and not _MAY_TURN_IT_ROUND.search(" ".join(pieces[::2]))
        return named.pop() if is_plain else None

    def grade(self, value: Sequence[str], target: str | Collection[str]) -> Grade:
        """Of several, the share of the right options that were ticked, less that of the wrong ones."""
        wanted = [target] if isinstance(target, str) else list(target)
        wrong, missing = [o for o in value if o not in wanted], [o for o in wanted if o not in value]
        share = 1 - len(missing) / max(len(wanted), 1) - len(wrong) / max(len(self.options) - len(wanted), 1)
        chips = [self._marked(chip, chip.entry in wanted) for chip in self.chips(value)]
        for chip in self.chips(missing if self.several else ()):
            chips.append(chip._replace(outcome="missing", sentence=f"“{chip.text}” is right too."))
        nudge = " ".join(self.reasons.get(option, "") for option in wrong).strip()
        mistakes = self.diagnose(lambda other: self.write(other) == self.text(value))
        return Grade(max(0, share), value if self.several else value[0], chips, mistakes, nudge=nudge)

    def _marked(self, chip: Chip, is_wanted: bool) -> Chip:
        if is_wanted:
            return chip._replace(outcome="right")
        truth = f"“{chip.text}” is wrong." if self.several else f"The answer is “{self.show(self.answer)}”."
        sentences = filter(None, [truth, self.reasons.get(chip.entry), self.why])
        return chip._replace(outcome="wrong", sentence=" ".join(sentences))


@dataclass(frozen=True, kw_only=True)
class TallyPart(Part[Sequence[int]]):
    """A row of counts, such as those of the buckets. A student's value has None where they gave no count."""

    places: Sequence[str]  # what each count is of, such as "bucket 0"
    most: float = inf  # that a count could be

    def write(self, value: Sequence[int | None]) -> str:
        return ", ".join("?" if count is None else str(count) for count in value)

    def chips(self, value: Sequence[int | None]) -> list[Chip]:
        return [Chip(n, place, self.write([value[n]])) for n, place in enumerate(self.places)]

    @property
    def example(self) -> str:
        return f"{plural(len(self.places), 'whole number')}, from {self.places[0]} to {self.places[-1]}"

    def understand(self, text: str) -> Answer:
        return Answer(read_tally(text, len(self.places)))

    def grade(self, value: Sequence[int | None], target: Sequence[int]) -> Grade:
        chips = [
            chip._replace(outcome="right")
            if count in (right, followed)
            else chip._replace(outcome="wrong number", sentence=f"The count of {chip.text} is {right}.")
            for chip, count, right, followed in zip(self.chips(value), value, self.right, target, strict=True)
        ]
        errors = sum(chip.is_fault for chip in chips)
        blind_errors = len(self.right) - max(Counter(self.right).values())  # of one count for every place
        carried = [
            followed if count is None else count for count, followed in zip(value, target, strict=True)
        ]
        is_slip = is_mostly_right(errors, blind_errors) and max(carried) <= self.most
        mistakes = self.diagnose(lambda wrong: list(wrong) == list(value))
        return Grade(share_earned(errors, blind_errors), carried, chips, mistakes, is_slip)


@dataclass(frozen=True, kw_only=True)
class OrderPart(Part[Sequence[Item]]):
    """Items in an order. Its errors are the fewest moves, additions and removals that make it right."""

    items: Itemset
    holding: Callable[[Itemset], Cause]  # the baskets that hold an itemset
    example = "items in their order, with commas between them"

    def write(self, value: Iterable[Item]) -> str:
        return show_items(value) or "none"

    def text(self, value: Mapping[Item, Figures]) -> str:
        return ", ".join(map(str, self.chips(value))) or "none"

    def chips(self, value: Mapping[Item, Figures]) -> list[Chip]:
        return [Chip(i, show_item(i), "".join(f.number.text for f in value[i][:1])) for i in value]

    def read_figures(self, text: str) -> Figures:
        return read_figures(text, of_rule=False)

    def understand(self, text: str) -> Answer:
        return Answer(read_order(text, self.items))

    def grade(self, value: Mapping[Item, Figures], target: Sequence[Item]) -> Grade:
        given, chips = list(value), []
        in_place = _longest_in_order(given, target)
        for chip in self.chips(dict(value) | {item: () for item in target if item not in value}):
            item, cause = chip.entry, self.holding((chip.entry,))
            count = len(cause.baskets)
            why = f"it is in {plural(count, 'basket')}."
            if item not in value:
                chip = chip._replace(outcome="missing", sentence=f"{chip.text} is missing: {why}")
            elif item not in in_place:
                fault = "is out of place" if item in target else "does not belong"
                chip = chip._replace(outcome="wrong", sentence=f"{chip.text} {fault}: {why}")
            elif any(number.value != count for _, number in value[item]):
                chip = chip._replace(outcome="wrong number", sentence=f"The count of {chip.text} is {count}.")
            chips.append(chip._replace(outcome=chip.outcome or "right", cause=cause))
        miscounted = sum(chip.outcome == "wrong number" for chip in chips)
        errors = sum(chip.is_fault for chip in chips) - miscounted
        blind_errors = len(self.items) - len(_longest_in_order(self.items, self.right))
        share = share_earned(errors, blind_errors) * (1 - miscounted / 2 / len(in_place)) if in_place else 0
        mistakes = self.diagnose(lambda wrong: list(wrong) == given != list(self.right))
        return Grade(share, given, chips, mistakes, is_slip=bool(given) and errors <= 1)


def _longest_in_order(given: Sequence[Item], target: Sequence[Item]) -> list[Item]:
    """The most items that stand in the same order in both."""
    runs: list[list[Item]] = [[]]
    for item in filter(target.__contains__, given):
        before = (run for run in runs if not run or target.index(run[-1]) < target.index(item))
        runs.append([*max(before, key=len), item])
    return max(runs, key=len)
