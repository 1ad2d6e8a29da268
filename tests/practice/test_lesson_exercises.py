"""Every exercise can leave its lesson: for homework, and for a browser's Python."""

import subprocess
import sys

from selene_arm.practice.lessons.tasks import TASKS
from selene_arm.practice.tutor.syllabus import LESSONS
from tests.practice.exercises import EXERCISES


def test_every_exercise_has_wording_that_stands_alone():
    assert list(TASKS) == list(EXERCISES)


def test_the_syllabus_counts_every_exercise():
    assert [number for lesson in LESSONS for number in lesson.exercises] == list(EXERCISES)


def test_the_exercises_on_the_shops_baskets_need_only_numpy():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "numba", "pyarrow", "ipywidgets"]))
import selene_arm as arm
from selene_arm.practice.tutor.syllabus import LESSONS
for number in LESSONS[8].exercises + LESSONS[9].exercises:
    names = {"arm": arm}
    exec(arm.solution(number).code, names)
    assert arm.check(number, names.popitem()[1]), number
    assert not arm.check(number, "a") and arm.hint(number)._repr_html_(), number
"""
    subprocess.run([sys.executable, "-c", code], check=True)
