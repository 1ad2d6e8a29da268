"""A homework with a folder of marks, and a lecturer's ways of working on it."""

import csv
import io
import json
import zipfile
from itertools import count

from selene_arm.cli import main
from selene_arm.practice.grading.run import grade_homework
from selene_arm.practice.homework.notebook import notebook_json
from selene_arm.practice.homework.setting import open_homework

MOODLE_ROSTER = """First name,Last name,ID number,Email address
Ann,Lee,s1,a@example.org
Bo,Öst,s2,b@example.org
Cy,Ng,s3,c@example.org
Di,Roy,s4,d@example.org
Ed,Fox,s5,e@example.org
Flo,Kim,s6,f@example.org
"""
ANN, BO, CY = (
    f"{name}_assignsubmission_file/homework.ipynb" for name in ("Ann Lee_11", "Bo Öst_12", "Cy Ng_13")
)


def assign(folder, *arguments):
    assert main(["assign", *map(str, arguments), "--out", str(folder)]) == 0
    return open_homework(folder).assignment


class Course:
    def __init__(self, folder, kinds=("rules",), exercises=()):
        self.folder, self.out, self._numbers = folder, folder / "marked", count()
        if not (folder / "hw").exists():
            assign(folder / "hw", "--seed=1", "--kinds", ",".join(kinds), "--exercises", ",".join(exercises))
        self.assignment = open_homework(folder / "hw").assignment

    def answers(self, student):
        return {n: question.answers() for n, question in enumerate(self.assignment.questions_for(student), 1)}

    def right(self, student, **changes):
        answers = self.answers(student)
        return notebook_json(self.assignment, student, answers | {1: answers[1] | changes})

    def blank(self, student="..."):
        return notebook_json(self.assignment, student)

    def with_cells(self, student, *cells):
        notebook = json.loads(self.blank(student))
        for cell in cells:
            kind, source = cell if isinstance(cell, tuple) else ("code", cell)
            notebook["cells"].insert(0, {"cell_type": kind, "source": source})
        return json.dumps(notebook)

    def grade(self, *batches, roster=None, **options):
        """Each batch has the contents of a zip by name. Gives the totals."""
        sources = [self.folder / f"in-{next(self._numbers)}.zip" for _ in batches]
        for source, files in zip(sources, batches, strict=True):
            source.write_bytes(zipped(files))
        if roster:
            options["roster"] = self.folder / "class.csv"
            options["roster"].write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        book, self.n_marked = grade_homework(self.folder / "hw", sources, self.out, **options)
        self.notices = book.notices
        return {student: row["total"] for student, row in self.rows().items()}

    def table(self, name):
        text = (self.out / name).read_bytes().decode("utf-8-sig")
        delimiter = ";" if ";" in text.partition("\n")[0] else ","
        return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))

    def rows(self):
        return {row["student"]: row for row in self.table("marks.csv")}

    def open_cases(self):
        return [(row["student"], row["part"]) for row in self.table("decisions.csv") if not row["mark"]]

    def listed(self):
        return {(notice.topic, notice.student) for notice in self.notices}

    def told(self, topic):
        return " ".join(notice.text for notice in self.notices if notice.topic is topic)

    def page(self, student):
        return (self.out / f"feedback/{student}.html").read_text(encoding="utf-8")

    def save(self, name, rows, delimiter=",", encoding="utf-8"):
        with (self.out / name).open("w", newline="", encoding=encoding) as file:
            writer = csv.DictWriter(file, dict.fromkeys(k for row in rows for k in row), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)

    def decide(self, student, part, mark, comment="", on=""):
        """Fills in the case's row, which has `on` in its answer, or adds a row if there is none."""
        rows = self.table("decisions.csv")
        own = [r for r in rows if (r["student"], r["part"]) == (student, part) and on in r.get("answer", "")]
        if not own:
            rows += (own := [{"student": student, "part": part}])
        own[0] |= {"mark": mark, "comment": comment}
        self.save("decisions.csv", rows)

    def contents(self):
        files = (file for file in self.out.rglob("*") if file.is_file())
        return {file.relative_to(self.out).as_posix(): file.read_bytes() for file in files}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
