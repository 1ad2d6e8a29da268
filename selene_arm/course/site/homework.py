"""A page for each homework that the lecturer publishes."""

import re

from selene_arm.core.tables import Handout
from selene_arm.core.templates import render
from selene_arm.course.browser.homework import code_name
from selene_arm.course.markup import markdown_html
from selene_arm.course.site.pages import Cell, Page, cell_html, drawn, view_cell
from selene_arm.course.site.python import SitePython
from selene_arm.practice.authoring.written import paragraphs
from selene_arm.practice.homework.assignment import Assignment
from selene_arm.practice.homework.notebook import ABOUT_CODE, IMPORTS, exercise_heading, show_marks


def homework_page(python: SitePython, assignment: Assignment) -> Page:
    settings = repr(assignment.to_data())
    views = [view_cell(view.lower(), "homework", view, settings) for view in ("Questions", "HandIn")]
    questions, hand_in = drawn(python, views)
    exercises = []
    for place, exercise in enumerate(assignment.exercises):
        cell = Cell(f"code-{place}", exercise.stub, keep=code_name(assignment, exercise))
        exercises.append((exercise_heading(exercise), markdown_html(exercise.task), cell_html(cell)))
    html = render(
        __package__,
        "homework.html",
        assignment=assignment,
        marks=show_marks(assignment.out_of),
        opening=Handout(paragraphs(assignment.text))._repr_html_() if assignment.text else "",
        questions=questions,
        about_code=markdown_html(ABOUT_CODE),
        imports=cell_html(Cell("imports", IMPORTS)),
        exercises=exercises,
        hand_in=hand_in,
    )
    return Page(f"homework-{re.sub('[^0-9A-Za-z]', '-', assignment.id)}", assignment.title, html)
