"""Known baskets, in every layout and under any column names, come back or are among a question's choices."""

import re
from contextlib import suppress
from functools import lru_cache
from random import Random

import pandas as pd
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.data.read import read_for_view
from tests.read.samples import GOODS, outcome, text

pytestmark = pytest.mark.slow

# For each part that a column can play: usual names, names in no word list, and misleading names.
NAMES = {
    "key": (["order_id", "InvoiceNo", "TID"], ["kuitti", "ใบเสร็จ"], ["item_no", "customer", "name"]),
    "item": (["item", "product_name"], ["tuote", "สินค้า"], ["purchase", "name", "order"]),
    "price": (["unit_price", "subtotal"], ["hinta", "ราคา"], ["product", "bill"]),
    "count": (["Quantity", "count"], ["kpl", "จำนวน"], ["items", "visits", "ticket"]),
    "date": (["Date"], ["päivä", "วันที่"], ["session", "description"]),
}
STOCKS = {
    "words": GOODS,
    "many words": [f"{kind} {good}" for good in GOODS for kind in ("plain", "fine", "cheap", "local")],
    "numbers": [str(number) for number in range(1, 30)],
    "codes": [f"K{number}" for number in range(101, 140)],
    "misleading": ["ticket", "book", "popcorn", "soda", "movie", "pen", "map"],
}


def make_db(random, n_rows, layout, stock):
    """About `n_rows` rows' worth of baskets. Two share an item, or there would be nothing to mine."""
    first = random.sample(stock, 3)
    db = [first[:2], first[1:2] if layout == "long" else first[:0:-1]]
    while (sum(map(len, db)) if layout == "long" else len(db)) < n_rows:
        db.append(random.sample(stock, random.randint(1, 5)))
    return random.sample(db, len(db))


def write_table(random, db, layout, stock, naming, extras):
    """A header and rows."""
    taken, misleading = set(stock), random.choice(["key", "item", *extras])

    def name(part):
        kinds = (
            NAMES[part][naming if naming < 2 or part == misleading else random.randrange(2)],
            NAMES[part][1],
        )
        taken.add(
            chosen := next(n for kind in kinds for n in random.sample(kind, len(kind)) if n not in taken)
        )
        return chosen

    # A count beside quantities may be mostly 0, as they are. In the long layout, 0 would mark a return.
    counts = random.choice([[1, 2, 3, 4], [0, 0, 0, 0, 2, 3]]) if layout == "one-hot" else [1, 2, 3, 4]

    def beside(number):
        cells = {
            "price": f"{random.randint(1, 60)}.{random.choice(['25', '50', '99'])}",
            "count": random.choice(counts),
            "date": f"2024-03-{number // 3 % 28 + 1:02}",
        }
        return [cells[part] for part in extras]

    form, start = random.choice([("{}", 1), ("{}", 5000), ("T{}", 1)])
    ids = [form.format(start + number) for number in range(len(db))]
    header = [name("key"), *map(name, extras)]
    if layout == "long":
        rows = [[ids[n], *beside(n), item] for n, basket in enumerate(db) for item in basket]
        order = random.sample(range(len(header) + 1), len(header) + 1)
        rows = [[*header, name("item")], *(random.sample(rows, len(rows)) if random.random() < 0.4 else rows)]
        return [[row[position] for position in order] for row in rows] if random.random() < 0.5 else rows
    if layout == "list":
        mark = random.choice([",", ", ", ";", "|"])
        header, cells = [*header, name("item")], [[mark.join(basket)] for basket in db]
    elif layout == "rows":
        stem = random.choice(["Item ", "V", "tuote"])
        header += [f"{stem}{number}" for number in range(1, 6)]
        cells = [basket + [""] * (5 - len(basket)) for basket in db]
    else:
        yes, no = random.choice([(1, 0), ("TRUE", "FALSE"), ("yes", "no"), ("x", ""), (None, 0)])
        header += stock
        cells = [[(yes or random.randint(1, 6)) if item in basket else no for item in stock] for basket in db]
    return [header] + [[ids[n], *beside(n), *row] for n, row in enumerate(cells)]


def written(seed, layout, n_rows, stock, naming, extras, route):
    random = Random(seed)
    db = make_db(random, n_rows, layout, STOCKS[stock])
    header, *rows = write_table(random, db, layout, STOCKS[stock], naming, extras)
    if route == "frame":
        return pd.DataFrame(rows, columns=header), db
    has_header = route != "no header" or layout == "one-hot"
    return text([header] * has_header + rows, ";" if route == "semicolons" else ",").encode(), db


@pytest.mark.parametrize("layout", ["long", "list", "rows", "one-hot"])
@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(
    seed=st.integers(0, 10**6),
    n_rows=st.integers(3, 40) | st.sampled_from([100, 300, 3000]),
    stock=st.sampled_from(list(STOCKS)),
    naming=st.integers(0, 2),
    extras=st.lists(st.sampled_from(["price", "count", "date"]), unique=True),
    route=st.sampled_from(["commas", "semicolons", "no header", "frame"]),
)
def test_baskets_are_read_or_offered(layout, seed, n_rows, stock, naming, extras, route):
    assert outcome(*written(seed, layout, n_rows, stock, naming, extras, route)) in ("read", "offered")


@given(st.integers(0, 10**6), st.integers(3, 60), st.sampled_from(list(STOCKS)), st.sampled_from(",;\t"))
def test_plain_lines_are_read_or_offered(seed, n_rows, stock, delimiter):
    db = make_db(Random(seed), n_rows, "rows", STOCKS[stock])
    assert outcome(text(db, delimiter).encode(), db) in ("read", "offered")


PASTES = [
    "{items}",
    "- {items}",
    "{{{items}}}",
    "T{n}: {items}",
    "T{n}00 {items}",
    "{n}\t{items}",
    "{n},{items}",
]
PASTES += ["TID\tItems\n{n}\t{items}", "TID Items\n{n} {{{items}}}", "order,basket of goods\n{n},{items}"]
WORDS = ["Bread", "Milk", "Beer", "Eggs", "Cola", "Jam", "Rice"]


def pasted(db, form, mark):
    *header, form = form.split("\n")
    return [*header, *(form.format(n=n, items=mark.join(basket)) for n, basket in enumerate(db, start=1))]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from(PASTES), st.sampled_from([", ", ";", " "]))
def test_a_paste_is_read_as_its_file(seed, n_rows, form, mark):
    db = make_db(Random(seed), n_rows, "rows", WORDS)
    paste = "\n".join(pasted(db, form, mark))
    assert outcome(paste.encode(), db) in ("read", "offered")
    as_paste, as_file = read_for_view(paste), read_for_view(paste.encode())
    assert as_paste.prompts == as_file.prompts and list(as_paste.baskets or ()) == list(as_file.baskets or ())


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    seed=st.integers(0, 10**6),
    n_rows=st.integers(2, 12),
    form=st.sampled_from(PASTES),
    mark=st.sampled_from([", ", ";", " "]),
    by_hand=st.sampled_from(["{items}", "{id} {items}", "{id}: {items}", "{{{items}}}"]),
    own_mark=st.sampled_from([", ", " "]),
)
def test_a_line_added_by_hand_is_understood_or_pointed_at(seed, n_rows, form, mark, by_hand, own_mark):
    random = Random(seed)
    db = make_db(random, n_rows, "rows", WORDS)
    lines, added = pasted(db, form, mark), random.sample(sorted(set().union(*db)), 2)
    assume("{n}" in form or "{id}" not in by_hand)
    next_id = re.search(r"T?\d+", pasted([*db, added], form, mark)[-1] + "0")[0]
    lines.append(by_hand.format(id=next_id, items=own_mark.join(added)))
    reply = read_for_view("\n".join(lines))
    is_understood = list(map(set, reply.baskets or ())) == list(map(set, [*db, added]))
    is_pointed_at = any(re.search(rf"(Line|Row) {len(lines)}\b", prompt.text) for prompt in reply.prompts)
    assert is_understood or is_pointed_at or outcome("\n".join(lines).encode(), [*db, added]) == "offered"


@lru_cache(maxsize=2)  # the longer table of one step is the shorter one of the next
def unasked(content):
    with suppress(ValueError):  # a question or a refusal
        return arm.read_baskets(content)


def flips(rows, n_rows):
    """Are the first `n_rows` rows read in one way, and with the next row in another, both unasked?"""
    shorter, longer = text(rows[:n_rows]).encode(), text(rows[: n_rows + 1]).encode()
    if (before := unasked(shorter)) is None or (after := unasked(longer)) is None:
        return False
    how = after.reading.options
    if "bins" in how:  # the cuts move with the numbers, and a few numbers are not cut at all
        return (before.reading.layout, before.reading.item) != (after.reading.layout, after.reading.item)
    # A column that was blank until now cannot be named.
    how = (
        how | {"ignore": [name for name in how["ignore"] if name in before.reading.columns]}
        if "ignore" in how
        else how
    )
    return list(arm.read_baskets(shorter, **how)) != list(before)


def growing_table(seed, layout, stock, naming, extras, has_header):
    random = Random(seed)
    if layout == "answers":
        answers = random.choice([["low", "medium", "high"], "014", "12345", ["yes", "no", "yes", "maybe"]])
        header = random.choice([["income", "risk"], ["q1", "q2", "q3"], ["väri", "koko", "maku"]])
        return [header] * has_header + [random.choices(answers, k=len(header)) for _ in range(34)]
    db = make_db(random, 34, layout, STOCKS[stock])
    if layout == "lines":
        return db
    return write_table(random, db, layout, STOCKS[stock], naming, extras)[
        not has_header and layout != "one-hot" :
    ]


@pytest.mark.parametrize("layout", ["long", "list", "rows", "one-hot", "lines", "answers"])
@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(
    seed=st.integers(0, 10**6),
    stock=st.sampled_from(list(STOCKS)),
    naming=st.integers(0, 2),
    extras=st.lists(st.sampled_from(["price", "count", "date"]), unique=True),
    has_header=st.booleans(),
)
def test_one_more_row_never_turns_a_reading_into_another(layout, seed, stock, naming, extras, has_header):
    rows = growing_table(seed, layout, stock, naming, extras, has_header)
    # Rules that count rows do so at 7, 10 and 30.
    assert not [n_rows for n_rows in (*range(3, 13), 29, 30, 31) if flips(rows, n_rows)]


@given(
    st.integers(0, 10**6),
    st.integers(3, 40) | st.just(3000),
    st.sampled_from([["income", "risk"], ["q1", "q2", "q3"], ["väri", "koko", "maku"]]),
    st.sampled_from([["low", "medium", "high"], ["0", "1", "4"], ["1", "2", "3", "4", "5"]]),
)
def test_answers_are_read_or_offered_as_categories(seed, n_rows, header, answers):
    random = Random(seed)
    rows = [[answers[-1]] * len(header)] + [random.choices(answers, k=len(header)) for _ in range(n_rows - 1)]
    db = [[f"{name}={answer}" for name, answer in zip(header, row, strict=True)] for row in rows]
    assert outcome(text([header, *random.sample(rows, n_rows)]).encode(), db) in ("read", "offered")
