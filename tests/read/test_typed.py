"""Baskets typed or pasted into a box, which are read as a file with that text would be."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selene_arm.core.baskets import own_ids
from selene_arm.data.read import baskets_as_text, read_for_view

SHOP = [("Bread", "Milk"), ("Beer", "Bread", "Eggs"), ("Beer", "Eggs", "Milk")]


def read(text, options=None):
    reply = read_for_view(text, options)
    assert reply.baskets is not None, reply.prompts
    return reply.baskets


def said(text):
    return " ".join(prompt.text for prompt in read_for_view(text).prompts)


@pytest.mark.parametrize("mark", [",", ", ", " ", ";", "\t", " | ", "、"])
@pytest.mark.parametrize(
    ("header", "form", "ids"),
    [
        ("", "{items}", None),
        ("", "- {items}", None),
        ("# mine\n\n", "{{{items}}},", None),
        ("Items\n", "[{items}]", None),
        ("", "T{n}: {items}", "T1 T2 T3"),
        ("", "• T{n}: {items}", "T1 T2 T3"),
        ("", "t{n} = {{{items}}}", "t1 t2 t3"),
        ("", "T{n}00\t{items}", "T100 T200 T300"),
        ("", "T{n}00 {items}", "T100 T200 T300"),
        ("", "T{n}00\n{items}", "T100 T200 T300"),
        ("TID\nItems\n", "{n}\n{items}", "1 2 3"),
        ("", "{n}. {items}", "1 2 3"),
        ("TID Items\n", "{n} {items}", "1 2 3"),
        ("Transaction ID\tItems Bought\n", "000{n}\t{{{items}}}", "0001 0002 0003"),
        ("| TID | Items |\n|---|---|\n", "| {n} | {items} |", "1 2 3"),
        ("TID & Items \\\\\n\\hline\n", "{n} & {items} \\\\", "1 2 3"),
    ],
)
def test_textbook_forms(header, form, ids, mark):
    text = header + "\r\n".join(form.format(n=n, items=mark.join(b)) for n, b in enumerate(SHOP, start=1))
    assert (list(read(text)), own_ids(read(text))) == (SHOP, ids and ids.split())
    assert not said(text)


@pytest.mark.parametrize(
    ("text", "baskets"),
    [
        ("db = [\n  ['a', 'b'],  # first\n  ('c',),\n]", [("a", "b"), ("c",)]),
        ('[["a", "b"], ["c"],]', [("a", "b"), ("c",)]),
        ("{'T1': [1, 2], 'T2': []}", [("1", "2"), ()]),
        ("['a', 'b'],\n['c']", [("a", "b"), ("c",)]),
        ("{{a, b}, {c}}", [("a", "b"), ("c",)]),
        ("{a, b}, {c}", [("a", "b"), ("c",)]),
        ('tea, "salt, fine"\n\n{}\nbaker\'s yeast', [("salt, fine", "tea"), (), ("baker's yeast",)]),
        ('jam "green tea"\njam', [("green tea", "jam"), ("jam",)]),
        ("class=1st, sex=male\nclass=1st", [("class=1st", "sex=male"), ("class=1st",)]),
        ("T1: a, b\nT2 b\nc, a", [("a", "b"), ("b",), ("a", "c")]),
        ("Ann: tea, jam\nBo: tea", [("jam", "tea"), ("tea",)]),
        ("Alien: Covenant, Up\nUp, Cars\nCars", [("Alien: Covenant", "Up"), ("Cars", "Up"), ("Cars",)]),
        ("I1, I2\nI2, I4\nI1", [("I1", "I2"), ("I2", "I4"), ("I1",)]),
        ("1 3 4\n2 3\n1 2", [("1", "3", "4"), ("2", "3"), ("1", "2")]),
        ("100 1, 3, 4\n200 2, 3\n300 1, 2", [("1", "3", "4"), ("2", "3"), ("1", "2")]),
        ("milk (1 l), tea\ntea", [("milk (1 l)", "tea"), ("tea",)]),
        ("T1\ntea\njam\n\nT2\ntea", [("jam", "tea"), ("tea",)]),
        ("TID\nItems\n1.\ntea\n2.\ntea,jam", [("tea",), ("jam", "tea")]),
        ("100\nI5\nI2\n200\nI3\n300\nI2\nI4", [("I2", "I5"), ("I3",), ("I2", "I4")]),
        ("tea,jam,egg\n1,1,0\n1,0,1\n1,1,1", [("jam", "tea"), ("egg", "tea"), ("egg", "jam", "tea")]),
        ("receipt,product,price\n1,tea,2.10\n1,jam,1.50\n2,tea,2.10", [("jam", "tea"), ("tea",)]),
    ],
)
def test_other_forms(text, baskets):
    assert list(read(text)) == baskets


@pytest.mark.parametrize(
    ("text", "last", "number"),
    [
        ("TID\tItems\n1\tBread, Milk\n2\tBread, Beer\nBread, Milk, Beer", ("Beer", "Bread", "Milk"), 4),
        ("T100 I1, I2\nT200 I2, I4\nI1, I3", ("I1", "I3"), 3),
    ],
)
def test_a_line_without_an_id_is_one_more_basket(text, last, number):
    assert (len(read(text)), read(text)[-1]) == (3, last)
    assert f"Line {number} has no id" in said(text)


@pytest.mark.parametrize(
    ("text", "first_baskets"),
    [
        ("1 5 6\n2 5 7 8\n3 6 7\n4 5 8", {("1", "5", "6"), ("5", "6")}),
        ("white wine\nred wine\nwhole milk", {("white", "wine"), ("white wine",)}),
        ("dry white wine\nred wine\nfresh whole milk", {("dry", "white", "wine"), ("dry white wine",)}),
        ("ABC\nAB\nBC", {("A", "B", "C"), ("ABC",)}),
        ("T100 MONKEY\nT200 DONKEY\nT300 MAKE\nT400 MUCKY\nT500 COOKIE", {tuple("EKMNOY"), ("MONKEY",)}),
        ("tea jam\nrye tea\ntea, jam", {("tea jam",), ("jam", "tea")}),
        ("a, b\nb; c", {("a", "b"), ("a, b",)}),
    ],
)
def test_a_question_offers_each_reading(text, first_baskets):
    reply = read_for_view(text)
    choices = [choice for choice in reply.prompts[0].choices if choice.n_baskets]
    assert reply.baskets is None and {choice.first_baskets[0] for choice in choices} >= first_baskets
    assert all(read(text, choice.options)[0] == choice.first_baskets[0] for choice in choices)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "no baskets"),
        ("{a, b}\n\n{a, c", "Line 3 has a bracket"),
        ('a, b\n"a, c', "Line 2 opens a quote"),
        ("[['a', 'b'], ['c']", "Line 1 has a bracket"),
        ("[[True, False]]", "Basket 1 holds True"),
        ("order,item\n1,tea\n1,jam\n2,tea\ntea, jam", 'Row 5 has "tea" under "order"'),
    ],
)
def test_a_fault_is_pointed_at(text, message):
    assert read_for_view(text).baskets is None and message in said(text)


@pytest.mark.parametrize(
    ("text", "note", "answered"),
    [
        ("Corn, Onion\nEggs, corn\nEggs", '"Corn" and "corn"', None),
        ("tea, jam\njam, rye\nrye, tea\ntea jam", 'Row 4 has "tea jam" as one item', None),
        ("tea,jam,rye\n1,0,1\n0,1,1\n1,1", "Row 4 has 2 cells, where the others have 3", None),
        ("tea, NONE\ntea, jam\njam", '"NONE" is kept', [("tea",), ("jam", "tea"), ("jam",)]),
        ("T1 a, b\nT2 b, c\nT2 a", "same id", [("a", "b"), ("b", "c"), ("a",)]),
        ("T1: a, b\nT1: c", "same id", [("a", "b"), ("c",)]),
        ("x, y\nT1: a, b\nT2: a", 'Line 1, "x, y", is taken for a header', [("x", "y"), ("a", "b"), ("a",)]),
        ("a, b\nb, c\nc\n\nwhole milk", "Row 5", [("a", "b"), ("b", "c"), ("c",), ("whole milk",)]),
    ],
)
def test_a_note_has_a_button_and_no_argument(text, note, answered):
    (prompt,) = read_for_view(text).prompts
    assert note in prompt.text and "=" not in prompt.text
    assert [list(read(text, choice.options)) for choice in prompt.choices] == ([answered] if answered else [])


def test_each_line_that_is_taken_for_a_header_is_named():
    assert 'Line 2, "x, y", is taken' in said("My shop\nx, y\nT1: a, b\nT2: a")


def test_typed_lines_may_be_called_rows():
    assert list(read("T100: I1, I2\nT200: I2, I4", {"layout": "rows"})) == [("I1", "I2"), ("I2", "I4")]


ITEMS = st.text("abT17 ,;:|'\"{}=#牛", min_size=1, max_size=4).map(str.strip).filter(bool)
BASKETS = st.lists(st.sets(ITEMS, max_size=3).map(sorted).map(tuple), min_size=1, max_size=5).filter(any)


@given(BASKETS, st.booleans())
def test_written_baskets_are_read_back(baskets, has_ids):
    ids = [f"T{n}" for n in range(len(baskets))] if has_ids else None
    again = read(baskets_as_text(baskets, ids))
    assert (list(again), own_ids(again)) == (baskets, ids)


def test_no_large_library_is_loaded():
    code = (
        "import sys; from selene_arm.data.read import read_for_view as read;"
        "assert read('T1: thé, b').baskets and read('[[1, 2], [2]]').baskets;"
        "print({'pandas', 'pyarrow', 'scipy', 'chardet'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
