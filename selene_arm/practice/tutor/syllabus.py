"""The lessons, as far as the tutor must know them."""

from typing import NamedTuple

from selene_arm.practice.questions.making import kind_named, question_kinds
from selene_arm.practice.tutor.history import History, Outcome


class Lesson(NamedTuple):
    stem: str  # of its notebook's name
    title: str
    n_exercises: int  # so that progress is shown without loading them
    revises: tuple[str, ...] = ()  # the kinds that its drill asks, if it teaches none

    @property
    def number(self) -> int:
        return int(self.stem[:2])

    @property
    def own_kinds(self) -> list[str]:
        return [kind for kind in question_kinds() if kind_named(kind).lesson == self.number]

    @property
    def exercises(self) -> list[str]:
        return [f"{self.number}.{place}" for place in range(1, self.n_exercises + 1)]

    def is_begun(self, history: History) -> bool:
        has_exercise = any(history.of(number).outcome is not Outcome.UNTRIED for number in self.exercises)
        return has_exercise or any(map(history.outcomes, self.own_kinds))


LESSONS = (
    Lesson("00_start_here", "Start here", 3),
    Lesson("01_baskets_and_rules", "Baskets and rules", 4),
    Lesson("02_support_confidence_lift", "Support, confidence and lift", 6),
    Lesson("03_itemset_lattice", "The itemset lattice", 5),
    Lesson("04_apriori_step_by_step", "Apriori step by step", 5),
    Lesson("05_rule_lattice", "The rule lattice", 4),
    Lesson("06_cross_check", "Cross-check", 3, ("lattice", "candidates", "rules")),
    Lesson("07_thresholds", "Thresholds", 4),
    Lesson("08_real_baskets", "A year of baskets", 4, ("measures", "apriori")),
    Lesson("09_interesting_rules", "Interesting rules", 6),
    Lesson("10_your_own_data", "Your own data", 4, ("measures", "rules")),
    Lesson("11_where_the_time_goes", "Where the time goes", 5),
    Lesson("12_fewer_passes", "Fewer passes", 4),
    Lesson("13_eclat_and_fp_growth", "Eclat and FP-growth", 5),
    Lesson("14_beyond_baskets", "Beyond baskets", 4, ("lattice", "candidates", "border")),
    Lesson("15_pruning_by_more", "Pruning by more", 5),
)
LAST_CORE_LESSON = 7


def kinds_of_lesson(number: int) -> list[str]:
    lesson = next((lesson for lesson in LESSONS if lesson.number == number), None)
    if lesson is None or not (kinds := lesson.own_kinds or list(lesson.revises)):
        raise ValueError(f"lesson is a number from 2 to {LESSONS[-1].number}, not {number!r}.")
    return kinds
