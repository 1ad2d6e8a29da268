"""The fate of each node of the itemset lattice."""

from selene_arm.algorithms.border import negative_border
from selene_arm.algorithms.brute_force import subsets
from selene_arm.core.tables import Table
from selene_arm.core.types import Itemset
from selene_arm.figures.itemset_lattice import itemset_lattice_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import Heading, Picture, picture
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion
from selene_arm.practice.questions.parts import NumberPart
from selene_arm.practice.questions.question import Blocks, Parts, Setting

RARE_IS_PRUNED = Misconception(
    "rare-is-pruned",
    "An itemset whose subsets are all frequent has to be counted, even if it proves too rare.",
    3,
)
ALL_INFREQUENT = Misconception("all-infrequent-counted", "An itemset with a rare subset is never counted.", 3)
COUNTED_ITSELF = Misconception(
    "culprit-rules-itself-out", "A rare itemset was counted, so it is not among those it rules out.", 3
)

_MOST_ITEMS_TO_LIST = 6


class LatticeQuestion(MiningQuestion):
    title = "What is counted, and what never is"
    lesson = 3

    @property
    def rare(self) -> list[Itemset]:
        return [itemset for itemset, count in self.trace.counts.items() if count < self.min_count]

    @property
    def _listed(self) -> list[Itemset]:
        """The whole lattice if it is small, and otherwise what is counted."""
        return list(subsets(self.items) if len(self.items) <= _MOST_ITEMS_TO_LIST else self.trace.counts)

    @property
    def is_worth_setting(self) -> bool:
        is_varied = len(set(map(len, self.rare))) > 1 and len(self.trace.levels) > 3
        return is_varied and 7 <= len(self.trace.frequent) <= 3 * len(self.items)

    @property
    def work(self) -> int:
        return len(self.trace.counts) + 2

    def setting(self) -> Setting:
        counted = "Apriori counts an itemset only if all its smaller subsets are frequent."
        return [f"{self.frequent_means} {counted}", self.baskets_table]

    def blank_pictures(self) -> Blocks:
        is_small = len(self.items) <= _MOST_ITEMS_TO_LIST
        return [Picture(itemset_lattice_diagram(self.trace, blank=True))] if is_small else []

    def ask(self) -> Parts:
        frequent, rare, nodes = self.trace.frequent, self.rare, 2 ** len(self.items) - 1
        hint = "Go up the lattice row by row, and skip whatever has a subset that was too rare."
        yield self.frequent_part("Frequent", 4, "List the frequent itemsets.", frequent, hint=hint)
        yield self.itemsets_part(
            "Rare",
            3,
            "List the itemsets that are counted, and prove too rare.",
            rare,
            hint="They are not frequent, though all their subsets are.",
            role="rare",
            follow=lambda own: negative_border(set(own["Frequent"]), [(item,) for item in self.items]),
            mistakes={ALL_INFREQUENT: [z for z in self._listed if z not in frequent]},
            why=self._why_rare,
            among=self._listed,
        )
        yield NumberPart(
            "Never counted",
            2,
            "How many itemsets of the lattice are never counted? Leave out the empty set.",
            nodes - len(frequent) - len(rare),
            working=f"{nodes} − {len(frequent)} − {len(rare)}",
            hint=f"These items make 2^{len(self.items)} − 1 itemsets that are not empty.",
            follow=lambda own: nodes - len({*own["Frequent"], *own["Rare"]}),
            mistakes={RARE_IS_PRUNED: nodes - len(frequent)},
        )
        # Any itemset would do, so the task does not give away which are rare.
        supposed = self.conventions.arrange(self.items)[: 1 + sum(map(len, self.baskets)) % 3]
        supersets = 2 ** (len(self.items) - len(supposed))
        yield NumberPart(
            "Ruled out",
            1,
            f"If {self.conventions.show(supposed)} were too rare, how many itemsets would that rule out?",
            supersets - 1,
            working=f"2^{len(self.items) - len(supposed)} − 1",
            hint="Each other item can be added or left out.",
            mistakes={COUNTED_ITSELF: supersets},
        )

    def _why_rare(self, itemset: Itemset) -> Cause:
        words, rare = f"it is {self.trace.explain(itemset)}", self.trace.rare_subset(itemset)
        return Cause(words, [rare]) if rare else self.holding(itemset, words)

    def working(self) -> Blocks:
        yield Heading("The lattice")
        yield picture(lambda: itemset_lattice_diagram(self.trace))
        yield self.trace.tally_table()
        nodes = self.conventions.listed(self._listed)
        yield Table(("itemset", "fate"), [(self.conventions.show(z), self.trace.explain(z)) for z in nodes])
