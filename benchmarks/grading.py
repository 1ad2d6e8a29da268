"""Grades a simulated class from a zip laid out as Moodle's, beside running its notebooks with nbclient.

python -m benchmarks.grading [--students 150] [--keep FOLDER]

The homework is two questions and exercises 4.3 to 4.5. A quarter of the parts are answered with a known
mistake, one join in five is wrong, and one student in fifty hands in a function that never ends.

nbclient runs each notebook in a fresh kernel, with one kernel at a time for each core. That only defines the
functions: it tries none of them, marks nothing and has no sandbox.
"""

import argparse
import os
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.markdown import print_header, print_row
from selene_arm.practice.authoring.description import describe
from selene_arm.practice.grading.sandbox.host import open_sandbox
from selene_arm.practice.homework.notebook import notebook_json
from selene_arm.practice.homework.setting import open_homework, write_homework

QUESTIONS = [{"kind": "apriori"}, {"kind": "fp_growth"}, *({"exercise": f"4.{n}"} for n in (3, 4, 5))]
ENDLESS = "def my_prune(candidates, frequent):\n    return sum(range(10**15))"


def simulate(folder: Path, students: int) -> list[str]:
    """Writes class.zip and one student more in late.zip, and gives the notebooks of the first."""
    write_homework(describe({"question": QUESTIONS}), folder / "hw", seed=1)
    assignment, exercises = open_homework(folder / "hw")
    random, notebooks = Random(0), []

    def answer(part):
        is_wrong = part.traps and random.random() < 0.25
        return part.write(part.mistakes[random.choice(part.traps)]) if is_wrong else part.answer

    for n in range(1, students + 2):
        questions = enumerate(assignment.questions_for(student := f"s{n:04}"), 1)
        answers = {i: {part.label: answer(part) for part in q.parts} for i, q in questions}
        code = {exercise.as_set.name: exercise.model for exercise in exercises}
        if n % 5 == 1:
            code["4.3"] = code["4.3"].replace("a[:-1] == b[:-1]", "a[0] == b[0]")
        if n % 50 == 25:
            code["4.4"] = ENDLESS
        notebooks.append(notebook_json(assignment, student, answers, code))
        with zipfile.ZipFile(folder / ("class.zip" if n <= students else "late.zip"), "a") as archive:
            archive.writestr(f"Student {n}_{n}_assignsubmission_file/homework.ipynb", notebooks[-1])
    return notebooks[:-1]


def run_in_kernels(notebooks: list[str]) -> None:
    def run(text):
        NotebookClient(nbformat.reads(text, 4), extra_arguments=["--log-level=ERROR"]).execute()

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run, notebooks))


def main(students: int, folder: Path) -> None:
    def grade(*sources):
        command = [sys.executable, "-m", "selene_arm", "grade", "hw", *sources, "--out", "marked"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    def decide():
        with (folder / "marked/decisions.csv").open("a") as file:
            file.write("s0001,total,20,A day late.\n")
        grade()

    with open_sandbox():  # Pyodide is fetched, and its image made, once for each release
        notebooks = simulate(folder, students)
    print_header([f"{students} notebooks on {os.cpu_count()} cores", "Seconds", "Processor seconds"])
    for name, job in {
        "nbclient": lambda: run_in_kernels(notebooks),
        "`grade`": lambda: grade("class.zip"),
        "`grade`, after a decision": decide,
        "`grade`, with one late notebook": lambda: grade("late.zip"),
    }.items():
        began, used = time.perf_counter(), sum(os.times()[:4])
        job()
        print_row([name, f"{time.perf_counter() - began:.1f}", f"{sum(os.times()[:4]) - used:.1f}"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=150)
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="a new folder for the class and its marks"
    )
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        main(args.students, args.keep or Path(scratch))
