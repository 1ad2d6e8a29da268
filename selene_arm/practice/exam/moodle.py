"""An exam in Moodle XML: "embedded answers" (cloze) questions that Moodle marks by itself, and essays."""

from html import escape
from math import ceil

from selene_arm.core.templates import render
from selene_arm.practice.exam.composing import Exam
from selene_arm.practice.exam.quiz import QuizQuestion, Ticked, Typed, task_html

TOLERANCE = 0.01  # of a decimal
# Moodle decodes an option's entities once, after it has split the field at these signs.
_INERT_OPTION = {ord(sign): f"&#{ord(sign)};" for sign in "&{}~#\\=%"}


def moodle_xml(exam: Exam) -> bytes:
    """A category for each question of the exam, from which a quiz draws a version for each student."""
    categories, questions = [], exam.versions()
    for versions in questions:
        names = [exam.name, versions[0].heading] if len(questions) > 1 else [exam.name]
        # Moodle splits the path at each lone slash, and trims the names.
        path = "/ ".join(["$course$/top", *(name.replace("/", "//") for name in names)])
        categories.append((path, versions))
    return render(__package__, "moodle.xml", categories=categories, cloze=_cloze).encode()


def _cloze(asked: QuizQuestion) -> str:
    least, tasks = min(field.part.marks for field in asked.fields), []
    for field in asked.fields:
        weight = round(12 * field.part.marks / least)  # which must be a whole number
        tasks.append(f"{task_html(field.part, field.instruction)}<div>{{{weight}:{_answers(field)}}}</div>")
    return asked.html(tasks)


def _answers(field: Typed | Ticked) -> str:
    if isinstance(field, Typed):
        return f"NUMERICAL:={float(field.value):.6f}:{0 if isinstance(field.value, int) else TOLERANCE}"
    wrong = f"%-{ceil(100 * field.cost)}%" if field.several else ""
    options = (
        ("=" if is_right else wrong) + escape(option, quote=False).translate(_INERT_OPTION)
        for option, is_right in field.options.items()
    )
    return f"{'MULTIRESPONSE_S' if field.several else 'MULTICHOICE_VS'}:{'~'.join(options)}"
