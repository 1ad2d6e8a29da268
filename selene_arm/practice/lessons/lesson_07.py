"""Exercises for lesson 07: thresholds, and the mistakes in a worked solution."""

import selene_arm as arm
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.lessons.lesson_02 import SUPPORT_NOT_CONFIDENCE
from selene_arm.practice.value_judges import itemsets, number, rules

_CERTAIN_RULES = arm.association_rules(arm.datasets.grocery(), min_count=1, min_confidence=1)
*_, _NEXT_HIGHEST, _HIGHEST = sorted({rule.support for rule in _CERTAIN_RULES})

_DB = arm.datasets.abc()
_RUN = arm.trace_apriori(_DB, min_count=2)
_COUNTED_IN_THE_SOLUTION = {
    tuple(word) for word in ["a", "b", "c", "d", "e", "ab", "ac", "ad", "bc", "bd", "cd", "abc", "bcd"]
}
_AB_TO_C = ("a", "b"), ("c",)
_RULES_OF_PAIRS = arm.association_rules(_DB, min_count=2, min_confidence=0, max_len=2)

EXERCISES = [
    Exercise(
        number(
            _HIGHEST,
            {
                "There are such rules at that minsup, but one of them survives a higher one.": _NEXT_HIGHEST,
                "That is a count. Give minsup as a share of the 5 baskets.": _HIGHEST * 5,
            },
        ),
        hints=["Drag minconf to 1.", "Now raise minsup, and watch the table empty."],
        explanation="{cereal} → {milk} holds in 3 of 5 baskets, and no rule without exceptions does better.",
        code="highest_minsup = 0.6",
    ),
    Exercise(
        itemsets(
            _COUNTED_IN_THE_SOLUTION - _RUN.counts.keys(),
            "abcde",
            {
                "All but one of those had to be counted, to find that they are too rare.": (
                    _COUNTED_IN_THE_SOLUTION - _RUN.frequent.keys()
                ),
            },
            size=range(2, 6),  # so that "b, c" is one itemset, and not a list of two
        ),
        hints=[
            "A candidate needs all its subsets to be frequent.",
            "Look at level 3. Is bd frequent? Is cd?",
        ],
        explanation="bd and cd are too rare, so the join never makes bcd.",
        code='needless = "bcd"',
    ),
    Exercise(
        number(
            arm.confidence(_DB, _AB_TO_C),
            {
                "That is a value as printed. Which rule is divided by the wrong count?": (
                    arm.support_count(_DB, tuple("abc")) / arm.support_count(_DB, ["a"])
                ),
                SUPPORT_NOT_CONFIDENCE: arm.support(_DB, _AB_TO_C),
            },
        ),
        hints=["Check each denominator against the counts above it.", "In how many baskets is ab?"],
        explanation="ab is in 3 baskets, not 4. So ab → c has confidence 2/3, and is strong.",
        code="corrected = 2 / 3",
    ),
    Exercise(
        rules(
            arm.association_rules(_DB, min_count=2, min_confidence=0.6, max_len=2),
            "abcde",
            {"One of those is weak: a → c has confidence 2/4.": _RULES_OF_PAIRS},
            baskets=_DB,
        ),
        hints=["Rules come from every frequent itemset.", "ab, ac and bc give six rules. Test each."],
        explanation="The frequent pairs give five strong rules; a → c, at 2/4, is the only weak one.",
        code='forgotten = "a -> b, b -> a, b -> c, c -> a, c -> b"',
    ),
]
