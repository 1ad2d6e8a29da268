"""Apriori from the baskets to the strong rules."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import Any, Self

from selene_arm.algorithms.joins import join_any_item, join_level
from selene_arm.algorithms.lattice_graph import parents
from selene_arm.algorithms.rule_trace import RuleTrace
from selene_arm.algorithms.trace import Fate
from selene_arm.core.text import plural, show_items
from selene_arm.core.thresholds import as_fraction
from selene_arm.core.types import Counts, Itemset, Split
from selene_arm.figures.itemset_lattice import itemset_lattice_diagram
from selene_arm.helpers import generate_rules
from selene_arm.practice.chips import Cause
from selene_arm.practice.notation.words import vocabulary
from selene_arm.practice.questions.blocks import Heading, picture
from selene_arm.practice.questions.drawing import CONFIDENCES, Dice
from selene_arm.practice.questions.list_parts import FourCounts, ItemsetsPart, RulesPart
from selene_arm.practice.questions.misconceptions import ALREADY_PRUNED, Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion
from selene_arm.practice.questions.parts import Own
from selene_arm.practice.questions.question import Blocks, Parts, Setting
from selene_arm.practice.questions.script import Script

NOT_COUNTED = Misconception(
    "survivors-are-frequent",
    "A candidate that survives pruning must still be counted, and may be too rare.",
    4,
)
PRUNED_THE_RARE = Misconception(
    "pruned-the-rare", "Pruning reads no basket: a candidate that is counted and too rare was not pruned.", 4
)
ONLY_LARGEST = Misconception(
    "rules-from-largest", "Rules come from every frequent itemset, not only from the largest.", 5
)

_RULES_BY_DIFFICULTY = (range(3, 7), range(5, 10), range(7, 13))


def _noun(k: int) -> str:
    return {1: "items", 2: "pairs", 3: "triples"}.get(k, f"{k}-itemsets")


class AprioriQuestion(MiningQuestion):
    title = "Apriori, from baskets to rules"
    lesson = 7

    min_confidence: float
    levels: int | None = None  # how many are asked for one by one; without it, as many as the data has

    @classmethod
    def draw(
        cls,
        dice: Dice,
        *,
        min_count: int | None = None,
        min_confidence: float | None = None,
        levels: int | None = None,
    ) -> Self | None:
        question = cls(
            dice.baskets(),
            dice.pick(dice.size.min_counts if min_count is None else [min_count]),
            dice.pick(CONFIDENCES if min_confidence is None else [min_confidence]),
            conventions=replace(dice.conventions, order=dice.conventions.order or dice.items),
        )
        n_rules = _RULES_BY_DIFFICULTY[dice.size.step]
        if not question.if_worth_setting(dice) or len(question.rules) not in n_rules:
            return None
        return replace(question, levels=levels or max(map(len, question.trace.frequent)))

    @property
    def merit(self) -> tuple[int, int]:
        n_rules = len(self.rules)
        return len(self.fates_of_triples) + (2 if 3 <= n_rules <= 12 else 0), -abs(n_rules - 8)

    @cached_property
    def rule_traces(self) -> list[RuleTrace]:
        frequent, least = self.trace.frequent, as_fraction(self.min_confidence)
        return [RuleTrace(frequent, z, least, "simple", self.conventions) for z in frequent if len(z) > 1]

    @property
    def rules(self) -> list[Split]:
        """The strong rules."""
        return [rule for trace in self.rule_traces for rule in trace.strong]

    @property
    def fates_of_triples(self) -> set[Fate]:
        return set(map(self.trace.fate, self.trace.level(3).generated))

    @property
    def is_worth_setting(self) -> bool:
        return self.fates_of_triples == {Fate.PRUNED, Fate.RARE, Fate.FREQUENT}

    @property
    def work(self) -> int:
        candidates = sum(len(level.generated) for level in self.trace.levels)
        return candidates + sum(len(trace.tested) for trace in self.rule_traces)

    def setting(self) -> Setting:
        strong = self.strong_means(self.min_confidence)
        order = f"Keep the items in the order {show_items(self.conventions.arrange(self.items))}."
        return [f"Run Apriori. {self.frequent_means} {strong} {order}", self.baskets_table]

    def working(self) -> Blocks:
        yield Heading("Frequent itemsets")
        yield from (level.candidates_table() for level in self.trace.levels)
        yield picture(lambda: itemset_lattice_diagram(self.trace))
        yield Heading("Rules")
        yield from (trace.whole_table() for trace in self.rule_traces)

    @property
    def last_level(self) -> int:
        return max(3, self.levels or max(level.k for level in self.trace.levels if level.generated))

    def ask(self) -> Parts:
        names = [self.conventions.frequent_name(k) for k in range(1, self.last_level + 1)]
        yield self._level_part(1, 1, hint="Count the baskets that hold each item.")
        yield self._level_part(
            2,
            2,
            hint="Pair the frequent items in every way, and count the baskets that hold both.",
            follow=lambda own: self._frequent_from(own[names[0]], 1, sizes=(2,)),
        )
        for k in range(3, self.last_level + 1):
            yield from self._join_prune_and_count(k)
        largest = max(map(len, self.trace.frequent), default=0)
        of_largest = [(x, y) for x, y in self.rules if len(x + y) == largest]
        yield RulesPart(
            "Rules",
            4,
            "List every strong rule.",
            self.rules,
            hint="Split each frequent itemset in every way. Divide its count by that of the left side.",
            follow=lambda own: self._rules_from({z: n for name in names for z, n in own[name].items()}),
            mistakes={ONLY_LARGEST: of_largest} | self.wrong_rules(self.rules, self.min_confidence),
            why=self._why_strong,
            role="strong",
            counts_of=self.four_counts,
            among=self._rules_to_weigh(),
            items=self.items,
            conventions=self.conventions,
        )

    def _join_prune_and_count(self, k: int) -> Parts:
        level, smaller = self.trace.level(k), self.conventions.frequent_name(k - 1)
        joined, pruned = f"C{k}", "Pruned" if k == 3 else f"Pruned {k}"
        marks, below = 1 if k == 3 else 0.5, self.trace.level(k - 1).frequent
        yield self.itemsets_part(
            joined,
            marks,
            f"List the {_noun(k)} that the prefix join makes from {smaller}, before pruning.",
            level.generated,
            hint=f"Join two frequent {_noun(k - 1)} only if they agree in all but their last item.",
            follow=lambda own: join_level("prefix", list(own[smaller]), (), self.conventions)[0],
            mistakes={ALREADY_PRUNED: list(level.counts)},
            why=self._why_joined,
            role="joined",
            sizes=(k,),
            among=sorted(combinations(self.items, k) if k == 3 else set(join_any_item(below, self.items))),
        )
        yield self.itemsets_part(
            pruned,
            marks,
            f"Which of those {_noun(k)} does the prune step remove?",
            list(level.pruned),
            hint=f"Leave out each item of a candidate in turn. It goes if what is left is not in {smaller}.",
            follow=lambda own: [
                z for z in own[joined] if not set(combinations(z, k - 1)) <= set(own[smaller])
            ],
            mistakes={PRUNED_THE_RARE: [z for z in level.generated if z not in level.frequent]},
            why=self._why_pruned,
            role="pruned",
            sizes=(k,),
            among=level.generated,
        )

        def counted(own: Own) -> Counts:
            survivors = set(own[joined]).difference(own[pruned])
            if NOT_COUNTED.key in own:
                return {z: self.count(z) for z in sorted(survivors)}
            return self._frequent_from(survivors, k, self._sizes(k))

        yield self._level_part(
            k,
            marks,
            hint=f"Count the {_noun(k)} that pruning left.",
            follow=counted,
            mistakes={NOT_COUNTED: {z: n for z, n in self.trace.counts.items() if len(z) in self._sizes(k)}},
        )

    def place_unlabelled(self, text: str, script: Script) -> None:
        """Text with no label is taken as the frequent itemsets, and from its first rule on as the rules."""
        arrow = next((word for word in vocabulary(self.items).words(text) if word.sign == ">"), None)
        rules_start = text.rfind("\n", 0, arrow.start) + 1 if arrow else len(text)
        script.add("Rules", text[rules_start:])
        any_size = self.itemsets_part("", 0, "", [])
        answer = any_size.read(text[:rules_start])
        script.unread += map(str, answer.unread)
        for itemset, figures in (answer.value or {}).items():
            label = self.conventions.frequent_name(min(len(itemset), self.last_level))
            script.add(label, any_size.text({itemset: figures}))

    def _sizes(self, k: int) -> range:
        """The last level takes any larger itemsets too."""
        return range(k, k + 1 if k < self.last_level else max(len(self.items), k) + 1)

    def _level_part(self, k: int, marks: float, **more: Any) -> ItemsetsPart:
        sizes = self._sizes(k)
        return self.frequent_part(
            self.conventions.frequent_name(k),
            marks,
            f"List the frequent {_noun(k)}{', and any larger frequent itemsets' if len(sizes) > 1 else ''}.",
            {z: n for z, n in self.trace.frequent.items() if len(z) in sizes},
            sizes=sizes,
            among=[z for z in self.trace.counts if len(z) in sizes],
            **more,
        )

    def _frequent_from(self, own: Collection[Itemset], k: int, sizes: Collection[int]) -> Counts:
        """The frequent itemsets that a student with only these of size k would come to."""
        frequent, reachable = self.trace.frequent, set(own).issuperset
        return {z: n for z, n in frequent.items() if len(z) in sizes and reachable(combinations(z, k))}

    def _rules_from(self, own: Counts) -> dict[Split, FourCounts]:
        least = as_fraction(self.min_confidence)
        itemsets = (z for z in own if len(z) <= 8)  # a larger one is wrong, and has too many rules to list
        counts = {rule: self.four_counts(rule, own) for z in itemsets for rule in generate_rules(z)}
        return {rule: (both, x, y, n) for rule, (both, x, y, n) in counts.items() if both >= least * x}

    def _rules_to_weigh(self) -> list[Split]:
        """The weak rules of rare itemsets are among them, or they would show which itemsets are frequent."""
        counts, least = self.trace.counts, as_fraction(self.min_confidence)
        return [
            (x, y)
            for z, n in counts.items()
            for x, y in generate_rules(z)
            if n >= self.min_count or n < least * counts[x]
        ]

    def _why_joined(self, candidate: Itemset) -> Cause:
        ordered, show = self.conventions.arrange(candidate), self.conventions.show
        joined = [tuple(sorted((*ordered[:-2], last))) for last in ordered[-2:]]
        rare = [f", and {show(z)} is not frequent" for z in joined if z not in self.trace.frequent]
        return Cause(f"its parents are {' and '.join(map(show, joined))}{''.join(rare[:1])}", joined)

    def _why_pruned(self, candidate: Itemset) -> Cause:
        level, smaller = self.trace.level(len(candidate)), list(parents(candidate))
        if rare := level.pruned.get(candidate):
            return Cause(f"{self.conventions.show(rare)} is not frequent", [rare])
        if candidate in level.counts:
            return Cause(f"all its {_noun(level.k - 1)} are frequent, so it must be counted", smaller)
        return Cause(f"it is not one of the {_noun(level.k)} that the join makes", smaller)

    def _why_strong(self, rule: Split) -> Cause:
        whole = tuple(sorted({*rule[0], *rule[1]}))
        words = self.why_confident(rule, self.min_confidence)
        if 0 < (both := self.count(whole)) < self.min_count:
            words = f"it is not frequent, being in only {plural(both, 'basket')}"
        return self.holding(rule[0], words)._replace(entries=[whole, rule[0]])
