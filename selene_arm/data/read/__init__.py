"""Baskets from files and tables.

1. Load: `source` gets the bytes, `formats` makes a `Grid` of cells, and `header` finds the `Table` in it.
2. Propose: each of `layouts` says whether the table plainly has it, or else which readings are possible.
3. Decide: `reader` takes the one reading that is left, or raises `AmbiguousFile`.
4. Build: `build` collects the baskets, `checks` looks them over, and each step adds to the `Reading`.
"""

from selene_arm.data.choices import AmbiguousFile, Choice
from selene_arm.data.read.for_views import baskets_as_text, read_for_view
from selene_arm.data.read.options import LAYOUTS, as_list
from selene_arm.data.read.reader import read_baskets
from selene_arm.data.read.reading import FileBaskets, Reading

__all__ = [
    "LAYOUTS",
    "AmbiguousFile",
    "Choice",
    "FileBaskets",
    "Reading",
    "as_list",
    "baskets_as_text",
    "read_baskets",
    "read_for_view",
]
