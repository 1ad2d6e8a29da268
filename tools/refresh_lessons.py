"""Run the lessons and store their static outputs: `python -m tools.refresh_lessons [03 04 ...]`."""

import base64
import io
import sys

import nbformat
from PIL import Image

from selene_arm.course.lessons import lessons
from selene_arm.course.running import run_notebook
from selene_arm.course.server import make_readable
from selene_arm.figures.diagram import PNG_VARIABLE
from selene_arm.mining import warm_up


def shrink(png: str) -> str:
    """These pictures have few colours, so a palette makes them a third of the size."""
    smaller = io.BytesIO()
    picture = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        smaller, "png", optimize=True
    )
    return base64.b64encode(smaller.getvalue()).decode("ascii")


def main(numbers: list[str]) -> None:
    warm_up()  # or a lesson would keep the compiler's notice
    for path in lessons():
        if numbers and path.name[:2] not in numbers:
            continue
        notebook = run_notebook(nbformat.read(path, as_version=4), {PNG_VARIABLE: "1"})
        notebook.metadata.pop("widgets", None)
        notebook.metadata.language_info.pop("version", None)
        make_readable(notebook)
        for cell in notebook.cells:
            for data in (output.get("data", {}) for output in cell.get("outputs", [])):
                if "image/png" in data:
                    data["image/png"] = shrink(data["image/png"])
        nbformat.write(notebook, path)
        print(f"refreshed {path.name}")


if __name__ == "__main__":
    main(sys.argv[1:])
