"""A claim, posed as a lesson's exercise."""

from collections.abc import Sequence

from selene_arm.practice.exercise import Exercise
from selene_arm.practice.questions.baskets_part import BasketsPart
from selene_arm.practice.value_judges import PartJudge


def claim_exercise(name: str, hints: Sequence[str]) -> Exercise:
    part = BasketsPart.of(name)
    return Exercise(PartJudge(part), hints, part.proof, f'answer = "{part.answer}"')
