"""Parts whose answer is a list of itemsets or rules. A student's value maps each entry to its figures."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, perm
from typing import Any, ClassVar, Literal, TypeAlias, TypeVar

from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import plural, show_item, show_ratio
from selene_arm.core.types import Item, Itemset, Split
from selene_arm.practice.chips import Cause, Chip, Outcome
from selene_arm.practice.notation.lists import NO_FIGURES, ListReader, read_figures
from selene_arm.practice.notation.rows import read_names
from selene_arm.practice.notation.trees import read_tree
from selene_arm.practice.notation.values import Figure, Figures, Number, Unreadable
from selene_arm.practice.questions.misconceptions import DIVIDED_BY_CONSEQUENT, DIVIDED_BY_N, Misconception
from selene_arm.practice.questions.parts import Answer, Grade, Part, is_mostly_right, share_earned

E = TypeVar("E")
FourCounts: TypeAlias = tuple[int, int, int, int]  # the baskets with both sides, with X, with Y, and all
Role: TypeAlias = Literal["", "frequent", "joined", "pruned", "rare", "strong", "weak"]

_WRONG_CONFIDENCES: dict[Misconception, Callable[[int, int, int, int], FourCounts]] = {
    DIVIDED_BY_N: lambda both, x, y, n: (both, n, y, n),
    DIVIDED_BY_CONSEQUENT: lambda both, x, y, n: (both, y, x, n),
}


@dataclass(frozen=True, kw_only=True)
class ListPart(Part[Collection[E]]):
    """Entries in any order. Wrong figures cost half of what their entry earns."""

    items: Itemset
    why: Callable[[E], Cause] = lambda entry: Cause()  # an entry belongs, or does not
    sizes: Container[int] | None = None  # of itemset that the task asks for, if it says
    role: Role = ""  # what a student says of an entry by listing it
    conventions: Conventions = DEFAULT_CONVENTIONS
    among: Collection[E] = ()  # the entries that a student would weigh, right and wrong, for a quiz
    harmless: Collection[E] = ()  # true but not asked for, so they neither earn nor cost
    noun: ClassVar[str] = "itemset"

    @abstractmethod
    def show(self, entry: E) -> str: ...

    @abstractmethod
    def n_alike(self, entry: E) -> tuple[Hashable, int]:
        """The entry's shape, and how many entries of that shape these items make."""

    @abstractmethod
    def figure_fault(self, entry: E, figures: Figures, target: Collection[E]) -> str:
        """What is wrong with the numbers beside an entry, if anything is."""

    @property
    @abstractmethod
    def takes_figures(self) -> bool: ...

    def read_figures(self, text: str) -> Figures:
        return read_figures(text, of_rule=self.noun == "rule")

    def show_figures(self, figures: Figures) -> str:
        return ", ".join(number.text for _, number in figures)

    def carry(self, given: Mapping[E, Figures], target: Collection[E]) -> Collection[E]:
        return list(given)

    def could_be_true(self, carried: Collection[E]) -> bool:
        return True

    def causes_of(self, given: Mapping[E, Figures]) -> list[Misconception]:
        return self.diagnose(lambda wrong: set(given) == set(wrong))

    def differs(self, value: Collection[E]) -> bool:
        return bool(value) and super().differs(value)  # "none" could come of anything

    def repeating(self, mistake: Misconception, followed: Collection[E]) -> Collection[E]:
        """The mistake drops and adds the same entries as it does in the right answer."""
        wrong = self.mistakes.get(mistake, self.right)
        kept = [entry for entry in followed if entry in wrong or entry not in self.right]
        entries = dict.fromkeys([*kept, *(entry for entry in wrong if entry not in self.right)])
        if not isinstance(followed, Mapping):
            return list(entries)
        return {e: followed.get(e, wrong.get(e) if isinstance(wrong, Mapping) else None) for e in entries}

    def text(self, value: Mapping[E, Figures]) -> str:
        def written(chip: Chip) -> str:
            return f"{chip.text} ({chip.figure})" if "," in chip.figure or "=" in chip.figure else str(chip)

        has_an_item_none = "none" in (str(item).casefold() for item in self.items)
        return "; ".join(map(written, self.chips(value))) or ("∅" if has_an_item_none else "none")

    def chips(self, value: Mapping[E, Figures]) -> list[Chip]:
        return [Chip(entry, self.show(entry), self.show_figures(figures)) for entry, figures in value.items()]

    @cached_property
    def reader(self) -> ListReader:
        lists_failures = self.role in ("pruned", "rare", "weak")
        return ListReader(tuple(sorted(self.items)), self.noun == "rule", self.sizes, lists_failures)

    @property
    def example(self) -> str:
        return f"{self.reader.example}; … or none"

    def understand(self, text: str) -> Answer:
        entries = self.reader.read(text)
        if self.harmless and any(isinstance(entry, Unreadable) for entry in entries):
            entries = replace(self.reader, sizes=None).read(text)  # the harmless may be of other sizes
        given: dict[Any, Figures] = {}
        unread, reasons = [], []
        for entry in entries:
            if isinstance(entry, Unreadable):
                unread.append(entry)
                continue
            if entry.figures and not self.takes_figures:
                raise Unreadable(NO_FIGURES)
            value = entry.value if self.reader.of_rules else entry.value[0]
            if value:  # books differ on the empty set, so it is never marked
                given[value] = entry.figures
            reasons.append(entry.reason)
        return Answer(given if given or not unread else None, unread, list(filter(None, reasons)))

    def blind_errors(self, target: Collection[E]) -> int:
        """Those of the best answer that ignores the data, which lists all or none of each shape of entry."""
        shapes = Counter(map(self.n_alike, target))
        return sum(min(n_right, n_possible - n_right) for (_, n_possible), n_right in shapes.items())

    def grade(self, value: Mapping[E, Figures], target: Collection[E]) -> Grade:
        given = {entry: figures for entry, figures in value.items() if entry not in self.harmless}
        wrong = [entry for entry in given if entry not in self.right and entry not in target]
        missing = [entry for entry in target if entry not in given and entry not in self.harmless]
        miscounted = {
            entry: fault
            for entry, figures in value.items()
            if entry not in wrong and (figures or entry in given)
            if (fault := self.figure_fault(entry, figures, target))
        }

        def marked(chip: Chip) -> Chip:
            if chip.entry in wrong:
                return self._fault(chip, "wrong", "does not belong")
            if chip.entry in missing:
                return self._fault(chip, "missing", "is missing")
            if chip.entry in miscounted:
                return self._fault(chip, "wrong number", "")._replace(sentence=miscounted[chip.entry])
            return chip._replace(outcome="right")

        chips = list(map(marked, self.chips({**value, **dict.fromkeys(missing, ())})))
        errors, n_good = len(wrong) + len(missing), len(given) - len(wrong)
        blind_errors = self.blind_errors(target)
        share = share_earned(errors, blind_errors) if n_good or not errors else 0
        share *= 1 - len(miscounted) / 2 / max(len(value) - len(wrong), 1)
        carried = self.carry(given, target)
        is_slip = (
            (errors <= 1 or n_good > errors)
            and is_mostly_right(errors + len(miscounted) / 2, blind_errors)
            and self.could_be_true(carried)
        )
        remarks = [f"{self.show(entry)} does not belong." for entry in wrong[:1]]
        remarks += [f"You are missing {plural(len(missing), self.noun)}."] if missing else []
        nudge = " ".join(remarks) or next(iter(miscounted.values()), "")
        return Grade(share, carried, chips, self.causes_of(given), is_slip, nudge)

    def _has_size(self, size: int) -> bool:
        return self.sizes is None or size in self.sizes

    @cached_property
    def _why(self) -> Callable[[Any], Cause]:
        """An entry is graded against each answer that could follow, and is explained once."""
        return lru_cache(maxsize=256)(self.why)

    def _fault(self, chip: Chip, outcome: Outcome, verb: str) -> Chip:
        size = len(chip.entry)
        cause = self._why(chip.entry) if self._has_size(size) else Cause(f"it has {plural(size, 'item')}")
        is_followed = outcome == "missing" and chip.entry not in self.right
        why = "it follows from your earlier answers" if is_followed else cause.words
        sentence = f"{chip.text} {verb}: {why}." if why else f"{chip.text} {verb}."
        return Chip(chip.entry, chip.text, chip.figure, outcome, sentence, cause)


def _is_support(number: Number, count: int, n_baskets: int) -> bool:
    """As a count or as a share."""
    top, bottom = number.value.as_integer_ratio()
    is_share = 0 < top <= bottom and n_baskets > 0
    return top == count * bottom or (is_share and number.matches(Fraction(count, n_baskets)))


@dataclass(frozen=True, kw_only=True)
class ItemsetsPart(ListPart[Itemset]):
    """Where `right` maps each itemset to its count, the model answer shows the counts.

    Later parts are then given the student's itemsets with counts: their own, or else the true ones.
    """

    n_baskets: int = 0  # lets a count be written as a share
    count_of: Callable[[Itemset], int] | None = None  # the true count of an itemset that `right` lacks
    needs_counts: bool = False

    @property
    def takes_figures(self) -> bool:
        return self.needs_counts or self.count_of is not None or isinstance(self.right, Mapping)

    def show(self, entry: Itemset) -> str:
        return self.conventions.show(entry)

    def n_alike(self, entry: Itemset) -> tuple[Hashable, int]:
        return len(entry), comb(len(self.items), len(entry))

    def write(self, value: Collection[Itemset]) -> str:
        return self.text(self._with_counts(value, self.conventions.listed(value)))

    def _with_counts(self, value: Collection[Itemset], entries: Iterable[Itemset]) -> dict[Itemset, Figures]:
        if isinstance(value, Mapping) and isinstance(self.right, Mapping):
            return {z: (Figure("support", Number(str(value[z]), Fraction(value[z]))),) for z in entries}
        return dict.fromkeys(entries, ())

    @property
    def example(self) -> str:
        return f"{self.reader.example}: count; … or none" if self.needs_counts else super().example

    def text(self, value: Mapping[Itemset, Figures]) -> str:
        """Where single items are asked for, {a, b} alone would be read as a list of two."""
        is_like_a_list = len(value) == 1 and self._has_size(1) and not self._has_size(len(min(value)))
        return f"{{{super().text(value)}}}" if is_like_a_list else super().text(value)

    def _counts(self, itemset: Itemset, target: Collection[Itemset]) -> list[int]:
        """The true count if it is known, and then the one that the student's earlier answers lead to."""
        known = (source.get(itemset) for source in (self.right, target) if isinstance(source, Mapping))
        counts = [count for count in known if count is not None]
        return counts or ([self.count_of(itemset)] if self.count_of else [])

    def _fit(self, figures: Figures, count: int) -> bool:
        return all(_is_support(number, count, self.n_baskets) for _, number in figures)

    def figure_fault(self, entry: Itemset, figures: Figures, target: Collection[Itemset]) -> str:
        counts = self._counts(entry, target)
        if counts and self.needs_counts and not figures:
            return f"The count of {self.show(entry)} is {counts[0]}, and is asked for."
        if counts and not any(self._fit(figures, count) for count in counts):
            return f"The count of {self.show(entry)} is {counts[0]}."
        return ""

    def carry(self, given: Mapping[Itemset, Figures], target: Collection[Itemset]) -> Collection[Itemset]:
        """A figure that is no count, and no share of the baskets, is carried as 0, which cannot be true."""
        if not isinstance(self.right, Mapping):
            return list(given)
        counts = {}
        for itemset, figures in given.items():
            possible = [*reversed(self._counts(itemset, target)), *range(1, self.n_baskets + 1)]
            counts[itemset] = next((count for count in possible if self._fit(figures, count)), 0)
        return counts

    def could_be_true(self, carried: Collection[Itemset]) -> bool:
        are_counts = not isinstance(carried, Mapping) or all(carried.values())
        return are_counts and all(self._has_size(len(itemset)) for itemset in carried)

    def causes_of(self, given: Mapping[Itemset, Figures]) -> list[Misconception]:
        def is_given(wrong: Collection[Itemset]) -> bool:
            if set(given) != set(wrong):
                return False
            if set(wrong) == set(self.right) and not (isinstance(wrong, Mapping) and any(given.values())):
                return False
            return not isinstance(wrong, Mapping) or all(self._fit(given[z], wrong[z]) for z in given)

        return self.diagnose(is_given)


@dataclass(frozen=True, kw_only=True)
class NamesPart(ItemsetsPart):
    """Single things, such as buckets or basket ids. `items` has them all, and an entry is `(name,)`."""

    sizes: Container[int] | None = (1,)
    example = "a list with commas, or none"

    def show(self, entry: Itemset) -> str:
        return show_item(entry[0])

    def text(self, value: Mapping[Itemset, Figures]) -> str:
        return ", ".join(map(self.show, value)) or super().text(value)

    def understand(self, text: str) -> Answer:
        names, working = read_names(text, self.items)
        return Answer({(name,): () for name in names}, (), [working] if working else [])


@dataclass(frozen=True, kw_only=True)
class PathsPart(ItemsetsPart):
    """A pattern base."""

    needs_counts: bool = True
    header: Sequence[Item] = ()  # only the model answer is in this order, which is another part's answer

    def write(self, value: Collection[Itemset]) -> str:
        return ItemsetsPart.write(replace(self, conventions=Conventions(order=self.header)), value)


@dataclass(frozen=True, kw_only=True)
class TreePart(ItemsetsPart):
    """An FP-tree: the count of each node, by the items from the root down to it, in that order."""

    needs_counts: bool = True
    example = "(x: 3, y: 2); (y: 1)"

    def show(self, entry: Itemset) -> str:
        return " → ".join(["root", *map(show_item, entry)])

    def n_alike(self, entry: Itemset) -> tuple[Hashable, int]:
        return len(entry), perm(len(self.items), len(entry))

    def write(self, value: Collection[Itemset]) -> str:
        paths = sorted(value, key=lambda path: list(map(self.conventions.key, path)))
        return self.text(self._with_counts(value, paths))

    def text(self, value: Mapping[Itemset, Figures]) -> str:
        def node(path: Itemset) -> str:
            return str(Chip(path, show_item(path[-1]), self.show_figures(value.get(path, ())[:1])))

        inner = {path[:-1] for path in value}
        branches = (", ".join(node(z[: i + 1]) for i in range(len(z))) for z in value if z not in inner)
        return "; ".join(f"({branch})" for branch in branches) or super().text(value)

    @property
    def lines(self) -> int:
        """On paper a tree is drawn: a line for each level, and one for the edges below it."""
        return max(super().lines, 2 * max(map(len, self.right), default=0) + 1)

    def understand(self, text: str) -> Answer:
        return Answer(read_tree(text, self.items))


@dataclass(frozen=True, kw_only=True)
class RulesPart(ListPart[Split]):
    """A rule's support, confidence and lift are checked where a student gives them.

    `follow` may map each rule to the four counts that the student's earlier answers give it.
    """

    counts_of: Callable[[Split], FourCounts] | None = None
    itemset: Itemset = ()  # where the task names one that all the rules split
    noun = "rule"

    @property
    def takes_figures(self) -> bool:
        return self.counts_of is not None

    def show(self, entry: Split) -> str:
        return self.conventions.show_rule(*entry)

    def n_alike(self, entry: Split) -> tuple[Hashable, int]:
        (x, y), n = map(len, entry), len(self.itemset or self.items)
        return (x, y), comb(n, x) * comb(n - x, y)

    def show_figures(self, figures: Figures) -> str:
        if [figure.measure for figure in figures] == ["confidence"]:
            return super().show_figures(figures)
        return ", ".join(f"{measure} = {number}" for measure, number in figures)

    def write(self, value: Collection[Split]) -> str:
        def written(rule: Split) -> str:
            both, x, *_ = self.counts_of(rule) if self.counts_of and self.role != "pruned" else (0, 0)
            return f"{self.show(rule)}: {show_ratio(both, x)}" if x else self.show(rule)

        in_order = [*(r for r in self.right if r in value), *(r for r in value if r not in self.right)]
        return "; ".join(map(written, in_order)) or self.text({})

    def figure_fault(self, entry: Split, figures: Figures, target: Collection[Split]) -> str:
        if not figures or not self.counts_of:
            return ""
        counts = self.counts_of(entry)
        own = (target.get(entry) if isinstance(target, Mapping) else None) or counts
        faults = []
        for figure in figures:
            if not _agrees(figure, counts) and not _agrees(figure, own):
                measure, (top, bottom) = figure.measure, _ratio(figure.measure, counts)
                faults.append(f"{measure} {show_ratio(top, bottom)}" if bottom else f"no {measure}")
        return f"{self.show(entry)} has {' and '.join(faults)}." if faults else ""

    def causes_of(self, given: Mapping[Split, Figures]) -> list[Misconception]:
        causes = [cause for cause in super().causes_of(given) if set(given) != set(self.right)]
        if self.counts_of:
            stated = [(f, self.counts_of(r)) for r in given for f in given[r] if f.measure == "confidence"]
            wrong = [(figure, counts) for figure, counts in stated if not _agrees(figure, counts)]
            causes += [
                cause
                for cause, divide in _WRONG_CONFIDENCES.items()
                if wrong and all(_agrees(figure, divide(*counts)) for figure, counts in wrong)
            ]
        return list(dict.fromkeys(causes))

    def repeating(self, mistake: Misconception, followed: Collection[Split]) -> Collection[Split]:
        rules = super().repeating(mistake, followed)
        if mistake not in _WRONG_CONFIDENCES or not self.counts_of:
            return rules
        return {rule: _WRONG_CONFIDENCES[mistake](*self.counts_of(rule)) for rule in rules}


def _ratio(measure: str, counts: FourCounts) -> tuple[int, int]:
    both, x, y, n = counts
    return {"support": (both, n), "confidence": (both, x), "lift": (both * n, x * y)}[measure]


def _agrees(figure: Figure, counts: FourCounts) -> bool:
    (top, bottom), number = _ratio(figure.measure, counts), figure.number
    if figure.measure == "support":
        return _is_support(number, top, bottom)
    if figure.measure == "confidence" and number.value >= 10:  # a percentage without its sign
        number = number.scaled(Fraction(1, 100))
    return bottom > 0 and number.matches(Fraction(top, bottom))
