"""Which readings of a table to take, or to offer.

Each layout has two functions. `plain` knows the forms that need no question: those in which every column
has its part, by its name or by all of its cells. `possible` lists whatever else could be meant. Nothing
ranks those: one is taken, a few are listed, and with more the user is asked one thing at a time.
"""

from itertools import chain, islice

from selene_arm.data.choices import MOST_READINGS, AmbiguousFile, Arguments, quoted
from selene_arm.data.read.layouts import categorical, lists, long, one_hot, rows, steps
from selene_arm.data.read.options import ASK, Options
from selene_arm.data.read.table import Table, names_of

_LAYOUTS = {"one-hot": one_hot, "list": lists, "long": long, "rows": rows, "categorical": categorical}


def the_reading(table: Table) -> Arguments:
    """The options that give each column its part."""
    table = _as_weka(table) if table.is_declared and table.options == Options() else table
    options = table.options
    steps.ask_if_told_to(table)
    if not table.free:
        raise ValueError("There are no items: every cell is blank, left out, or stands for no item.")
    layouts = [layout for name, layout in _LAYOUTS.items() if options.layout in (None, name)]
    if len(table.items) > 1 and not options.layout:
        layouts.remove(long)
    is_ragged = table.n_labels < table.grid.width or not (table.labels or table.grid.is_rectangle)
    if is_ragged and not options.separator:
        layouts.sort(key=lambda layout: layout is not rows)  # the usual file, in which no other need look
    plain = next(filter(None, (layout.plain(table) for layout in layouts)), None)
    possible = chain.from_iterable(layout.possible(table) for layout in layouts)
    choices = plain or list(islice(possible, MOST_READINGS + 1))
    if len(choices) == 1:
        return dict(choices[0].options)
    if not 0 < len(choices) <= MOST_READINGS:
        steps.ask_if_told_to(table.given(**steps.open_parts(options, options.layout or ASK)))
    if not choices:
        raise ValueError(
            f"The columns {quoted(names_of(table.used))} do not fit the {options.layout} layout."
        )
    are_keys = all(choice.options["layout"] == "long" for choice in choices)
    problem = "It is not clear what one basket is." if are_keys else "The table can be read in several ways."
    raise AmbiguousFile(f"{problem} The choice changes every rule.", *choices[:MOST_READINGS])


def _as_weka(table: Table) -> Table:
    """In ARFF, a no beside other attributes is a value. Only an attribute with one value is a flag."""
    flags = [column for column in table.used if column.flags]
    if len(flags) == len(table.used) or len(table.used) < 4 or any(column.is_numeric for column in flags):
        return table
    are_flags = len(flags) > 1 and all(len(column.values) == 1 for column in flags)
    return table.given(layout="one-hot", ignore=[]) if are_flags else table.given(layout="categorical")
