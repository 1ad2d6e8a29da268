"""Tables that could pass for something else, and every route by which a table becomes baskets."""

import io
import pickle
import subprocess
import sys
import zipfile
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import selene_arm as arm
from selene_arm.data.intake import as_baskets
from selene_arm.data.read import AmbiguousFile
from tests.read.samples import outcome, readings, text

ARFF = "@relation{0}r\n@attribute{0}tea{0}{{0,1}} % drink\n@attribute 'jam %'{{0,1}}\n@DATA\n"


def baskets(spelt):
    return [basket.split(",") for basket in spelt.split()]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Transaction,Item 1,Item 2,Item 3\n" + "2,tea,jam,\n1,rye,,\n2,jam,rye,\n3,tea,jam,rye\n" * 9,
            baskets("tea,jam rye jam,rye tea,jam,rye " * 9),
        ),
        (
            "V1,V2,tea,jam,rye\ntea,jam,1,1,0\njam,rye,0,1,1\ntea,,1,0,0\nrye,tea,1,0,1",
            baskets("tea,jam jam,rye tea rye,tea"),
        ),
        (
            "pedido_id,produto_id,subtotal\n1,1,50\n1,2,80\n2,1,100\n2,3,60\n3,2,80\n3,1,50",
            baskets("1,2 1,3 1,2"),
        ),
        (
            "no_faktur,nama_produk,qt\n1,tea,1\n1,jam,2\n2,tea,1\n1,tea,1\n2,rye,1\n3,jam,1\n2,rye,3",
            baskets("tea,jam tea,rye jam"),
        ),
        (
            'product_name,shop\n"Tea, jam",north\nTea,south\n"Tea, jam",east\n"Rye, oat",west',
            baskets("Tea,jam Tea Tea,jam Rye,oat"),
        ),
        (
            "id,spent,months,visits,tea,jam,rye\n1,50,3,1,1,0,1\n2,70,8,1,0,1,1\n3,20,2,2,1,1,0\n"
            "4,90,5,2,1,0,0\n5,40,9,3,0,1,0\n6,10,4,3,0,0,1",
            baskets("tea,rye jam,rye tea,jam tea jam rye"),
        ),
        (
            "spent,months,tea,jam,rye\n" + "50,3,2,0,0\n70,8,0,1,3\n20,2,0,0,1\n90,5,1,4,0\n15,1,0,0,2\n" * 4,
            baskets("tea jam,rye rye tea,jam rye " * 4),
        ),
        (
            "ticket,popcorn,soda\n" + "1,0,2\n2,1,0\n3,2,1\n" * 10,
            baskets("ticket,soda ticket,popcorn ticket,popcorn,soda " * 10),
        ),
        (
            "ticket,popcorn,soda\n" + "0,0,2\n2,1,0\n3,2,1\n" * 10,
            baskets("soda ticket,popcorn ticket,popcorn,soda " * 10),
        ),
        ("order,item,shelf_offset\n1,a,-5\n1,b,0\n2,a,5\n3,b,-1", baskets("a,b a b")),
        ("order,item\n1,a\nA1,b\nB2,a\nC4,b\n5,a\n5,b\n6,a\n7,a", baskets("a b a b a,b a a")),
        (
            "white wine\nred wine\nwhole milk\ngreen tea\nwhite bread\n" * 100,
            [["white wine"], ["red wine"], ["whole milk"], ["green tea"], ["white bread"]] * 100,
        ),
        ("1 5 6\n2 5 7 8\n3 6 7\n4 5 8", baskets("1,5,6 2,5,7,8 3,6,7 4,5,8")),
        (
            "TID Items\n"
            + "".join(f"{n} Bread, Milk\n{n + 1} Bread, Diaper, Beer\n" for n in range(1, 31, 2)),
            baskets("Bread,Milk Bread,Diaper,Beer " * 15),
        ),
        ("T1 = {Bread, Milk}\nT2 = {Milk}", baskets("Bread,Milk Milk")),
        ("Nr Waren\n1 Brot, Milch\n2 Milch\n3 Brot, Tee", baskets("Brot,Milch Milch Brot,Tee")),
        ("bread,milk,jam\n✓,x,✓\nx,✓,x", baskets("bread,jam milk")),
        (",Ann,Bo,Cy\ntea,1,0,1\njam,0,1,1\nrye,1,1,0\noat,0,0,1", baskets("tea,rye jam,rye tea,jam,oat")),
        ("tea\tjam\nd\td\n\t\n1\t1\n1\t", baskets("tea,jam tea")),
        ("tea\tjam\nd\td\n\tclass\n1\t1\n1\t", baskets("tea,jam tea")),
        (ARFF.format(" ") + "1,1 %first\n1, 0, {5}\n", [["tea", "jam %"], ["tea"]]),
        (ARFF.format("\t") + "1\t1\n{0 1}\n", [["tea", "jam %"], ["tea"]]),
        ('"order,item"\n"1,tea"\n"1,jam"\n"2,tea"', baskets("tea,jam tea")),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_the_right_reading_is_taken_or_offered(content, expected):
    assert outcome(content.encode(), expected) in ("read", "offered")


def test_a_frame_that_pandas_left_unsplit_is_read_as_its_file():
    assert as_baskets(pd.read_csv(io.StringIO("order;item\n1;tea\n1;jam\n2;tea"))) == [
        ("jam", "tea"),
        ("tea",),
    ]
    visits = pd.read_csv(io.StringIO("member;date;item\n1;2024-05-06;tea\n1;2024-05-07;jam"))
    assert list(map(len, readings(visits))) == [2, 1]
    assert len(as_baskets(pd.read_csv(io.StringIO('"tea,jam"\n"jam,rye"\n"tea"')))) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("tea,jam,2.50\njam,1.25\nrye,tea,jam,4.10", 'prices such as "1.25" stand among the items'),
        ("age,sport\n#DIV/0!,golf\n" + "".join(f"{n},judo\n" for n in range(20)), 'Row 2 has "#DIV/0!"'),
        ("TID,Item 1,Item 2\n", "a header and no rows"),
    ],
)
def test_what_cannot_be_read_is_named(content, message):
    with pytest.raises(ValueError, match=message):
        arm.read_baskets(content.encode())


def test_one_more_row_flips_no_reading():
    levels = ["low", "medium", "high"]
    for n_rows in range(4, 45):
        rows = [[levels[n % 3], levels[n * n // 2 % 3]] for n in range(n_rows)]
        assert "income=high" in arm.read_baskets(text([["income", "risk"], *rows]).encode()).items


@pytest.mark.parametrize("name", ["returns", "palautukset"])
@pytest.mark.parametrize("place", [0, 3])
def test_a_count_that_is_mostly_zero_is_not_taken_for_an_item(name, place):
    rows = [["tea", "jam", "rye"], *[[2, 0, 0], [0, 1, 3], [0, 0, 1], [1, 4, 0]] * 9]
    counts = [name, *[0, 0, 0, 2] * 9]
    content = text([*row[:place], count, *row[place:]] for row, count in zip(rows, counts, strict=True))
    assert outcome(content.encode(), baskets("tea jam,rye rye tea,jam " * 9)) == "offered"


def test_the_counts_of_a_crosstab_need_no_question():
    assert as_baskets(pd.crosstab(pd.Series([7, 7, 7, 8]), pd.Series(list("aabb")))) == [("a", "b"), ("b",)]


def test_a_first_basket_without_digits_is_no_header():
    content = b'T1,"tea, jam"\nT2,"7 Up, tea"\nT3,"7 Up, jam"\nT4,"7 Up"'
    assert len(arm.read_baskets(content)) == 4


@pytest.mark.parametrize(
    "content",
    [
        "order,item,shift,sky\n1,,late,rain\n1,,late,rain\n2,,early,sun\n3,,late,sun",
        "order,customer,item\n1,7,tea\n2,7,jam\n3,8,tea",
        "date,item\n2024-05-06,tea\n2024-05-06,jam\n2024-05-07,tea",
    ],
    ids=["no items", "an order a row", "dates"],
)
def test_a_column_that_may_tell_the_basket_is_not_passed_over(content):
    with pytest.raises(AmbiguousFile):
        arm.read_baskets(content.encode())


def test_the_margins_of_a_crosstab_are_no_item_and_no_basket():
    table = pd.crosstab(pd.Series([7, 7, 8, 9], name="order"), pd.Series(list("abab")), margins=True)
    assert as_baskets(table) == [("a", "b"), ("a",), ("b",)]


def test_ids_that_a_spreadsheet_rounded_are_refused():
    with pytest.raises(
        ValueError, match=r'Row 2 has "1.23457E\+12" under "order": a spreadsheet has rounded'
    ):
        arm.read_baskets(b"order,item\n1.23457E+12,tea\n1.23457E+12,jam\n1.23458E+12,tea\n")


@pytest.mark.parametrize("form", ["2015-07-{}", "Tue {} Jul 2015", "{}. Juli"])
def test_a_single_member_who_comes_twice_raises_the_question(form):
    rows = [[n, form.format(21), "tea"] for n in range(500)] + [[0, form.format(28), "jam"]]
    found = readings(text([["Member_number", "Date", "item"], *rows]).encode())
    assert list(map(len, found)) == [501, 500]


def test_a_question_tells_the_columns():
    with pytest.raises(AmbiguousFile) as raised:
        arm.read_baskets(b"member,date,item\n1,2024-05-06,tea\n1,2024-05-07,jam\n")
    assert pickle.loads(pickle.dumps(raised.value)).columns == ("member", "date", "item")


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_a_zip_of_one_table_is_read():
    content = zipped(**{"data/a.csv": "a,b\nb", "__MACOSX/data/._a.csv": "?", "README.txt": "Hello"})
    assert list(arm.read_baskets(content)) == [("a", "b"), ("b",)]
    with pytest.raises(ValueError, match='holds "one", "two"'):
        arm.read_baskets(zipped(one="a,b", two="b,c"))


@pytest.mark.parametrize(
    "db",
    [
        [{"bread": 1, "milk": 0}, {"bread": 1, "milk": 1}],
        [{"bread": True, "milk": False}, {"bread": True, "milk": True}],
        [{"bread": 2}, {"bread": 1, "milk": 3}],
        [Counter(bread=2, milk=0), Counter(bread=1, milk=3)],
        [{"order": 7, "item": "bread"}, {"order": 8, "item": "bread"}, {"order": 8, "item": "milk"}],
        [{"id": 1, "items": ["bread"]}, {"id": 2, "items": ["bread", "milk"]}],
        np.array([(1, 0), (1, 1)], dtype=[("bread", int), ("milk", int)]),
        pa.table({"bread": [True, True], "milk": [False, True]}),
    ],
)
def test_records_as_db(db):
    assert as_baskets(db) == [("bread",), ("bread", "milk")]


@pytest.mark.parametrize(
    "db", [np.array([[1, 0], [0, 1]]), np.eye(3), [[1, 0, 1], [0, 1, 1]], np.array([[3, 0, 0], [0, 0, 2]])]
)
def test_a_matrix_without_names_is_refused(db):
    with pytest.raises(TypeError, match="one-hot table"):
        arm.frequent_itemsets(db, 0.5)


def test_baskets_keep_their_ids_and_columns():
    till = io.BytesIO(
        b"order,shop,item,qty\nA7,north,tea,1\nB2,south,jam,-1\nA7,north,jam,1\nC9,south,tea,2\n"
    )
    till.name = "till.csv"
    db = pickle.loads(pickle.dumps(arm.read_baskets(till)))
    assert (list(db.ids), list(db.column("shop"))) == (["A7", "C9"], ["north", "south"])
    assert db.source.name == "till.csv" and db.source.options["basket"] == ["order"]
    assert list(arm.read_baskets(b"T100: a, b\nT200: b").ids) == ["T100", "T200"]
    assert list(arm.read_baskets(b"id,a,b\n5,1,0\n3,1,1").ids) == ["5", "3"]
    assert not arm.read_baskets(b"a,b\nb").has_ids


def test_a_frame_keeps_the_types_of_its_ids_and_columns():
    days = pd.to_datetime(["2024-05-06", "2024-05-06", "2024-05-07"])
    db = arm.read_baskets(pd.DataFrame({"order": [9, 9, 4], "day": days, "item": list("aba")}))
    assert db.ids.tolist() == [9, 4] and db.column("day").dtype.kind == "M"
    assert arm.read_baskets(pd.DataFrame({"a": [1, 1], "b": [0, 1]}, index=[5, 2])).ids.tolist() == [5, 2]


def test_plain_text_needs_no_large_library():
    code = (
        "import sys, selene_arm as arm; arm.read_baskets(b'order,item\\n1,a\\n1,b\\n2,a');"
        "print({'pandas', 'pyarrow', 'scipy', 'numba', 'chardet'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_column_of_lists_can_be_looked_up():
    db = arm.read_baskets(pd.DataFrame({"id": [1, 2], "items": [["tea", "jam"], ["tea"]]}))
    assert db.column("items").tolist() == [["tea", "jam"], ["tea"]]
