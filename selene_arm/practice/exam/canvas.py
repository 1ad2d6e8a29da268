"""An exam as a QTI 1.2 package for Canvas, in the form in which Canvas exports its own quizzes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from html import escape
from math import ceil, floor
from random import Random
from typing import NamedTuple
from zipfile import ZIP_DEFLATED

from selene_arm.core.files import zipped
from selene_arm.core.templates import render
from selene_arm.practice.authoring.written import shuffled
from selene_arm.practice.exam.composing import Exam, Version
from selene_arm.practice.exam.quiz import Ticked, Typed, task_html
from selene_arm.practice.questions.parts import ChoicePart


class _Item(NamedTuple):
    """A Canvas question has one sort of control: options to tick, blanks to type in, or a text area."""

    version: Version
    sort: str
    html: str
    options: Mapping[str, bool] = {}
    blanks: Mapping[str, Sequence[str]] = {}  # what each accepts


def canvas_qti(exam: Exam) -> bytes:
    """A zip of one quiz. Each question of the exam is a group, from which a student gets one version."""
    ident = f"exam{exam.code}"
    groups = [[_item(version, ident) for version in versions] for versions in exam.versions()]
    filled = partial(render, __package__, exam=exam, ident=ident, groups=groups)
    files = {
        "imsmanifest.xml": filled("canvas_manifest.xml").encode(),
        f"{ident}/{ident}.xml": filled("canvas_quiz.xml").encode(),
        f"{ident}/assessment_meta.xml": filled("canvas_settings.xml").encode(),
    }
    return zipped(files, ZIP_DEFLATED)


def _item(version: Version, ident: str) -> _Item:
    asked, fields, random = version.quiz, version.quiz.fields, Random(version.seed)
    if not fields:
        return _Item(version, "essay", asked.essay)
    if not asked.has_check_boxes and any(isinstance(field, Typed) for field in fields):
        return _with_blanks(version, ident)
    options = {
        f"{field.part.label}: {option}" if len(fields) > 1 else option: is_right
        for field in fields
        for option, is_right in _options(field, random).items()
    }
    tasks = (task_html(f.part, f.instruction if isinstance(f, Ticked) else "Tick its value.") for f in fields)
    sort = "multiple_answers" if asked.has_check_boxes or len(fields) > 1 else "multiple_choice"
    return _Item(version, sort, asked.html(tasks), options)


def _options(field: Typed | Ticked, random: Random) -> Mapping[str, bool]:
    """In Canvas a wrong tick cancels only one right one, so surplus ones go. A number is one of six."""
    if isinstance(field, Ticked):
        right = list(filter(field.options.get, field.options))
        surplus = [] if isinstance(field.part, ChoicePart) else right[floor(1 / field.cost) :]
        return {option: is_right for option, is_right in field.options.items() if option not in surplus}
    step, places = (1, 0) if isinstance(field.value, int) else (Fraction(1, 20), 2)
    below = shuffled((n for n in range(6) if n * step <= field.value or field.value < 0), random)[0]
    return {f"{float(field.value + (n - below) * step):.{places}f}": n == below for n in range(6)}


def _with_blanks(version: Version, ident: str) -> _Item:
    tasks, blanks = [], {}
    for n, field in enumerate(version.quiz.fields, 1):
        # Canvas puts a box wherever it finds [blank]. With the exam's code in it, no item's name can be one.
        blank = f"{ident}box{n}"
        if isinstance(field, Typed):
            instruction, blanks[blank] = field.instruction, spellings(field.value)
        else:
            instruction = escape(f"Type one of these: {'; '.join(field.options)}.")
            blanks[blank] = list(filter(field.options.get, field.options))
        tasks.append(f"{task_html(field.part, instruction)}<p>[{blank}]</p>")
    return _Item(version, "fill_in_multiple_blanks", version.quiz.html(tasks), blanks=blanks)


def spellings(value: int | Fraction) -> list[str]:
    """The ways to type a number, since Canvas compares a blank as text."""
    if isinstance(value, int):
        return [str(value)]
    decimals = [
        f"{cut(value * 10**places) / 10**places:.{places}f}"
        for places in (2, 3, 4)
        for cut in (round, floor, ceil)
    ]
    decimals += [text.rstrip("0").rstrip(".") for text in decimals]
    if (value * 10).denominator == 1:
        decimals.append(f"{float(value):.1f}")
    decimals += [text[1:] for text in decimals if text.startswith("0.")]
    return list(dict.fromkeys([*decimals, *(text.replace(".", ",") for text in decimals)]))
