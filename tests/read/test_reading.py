"""Sources, options, questions, errors and the account of a reading."""

import gzip
import io
import json
import pickle
from datetime import UTC, datetime

import ipywidgets
import pytest

import selene_arm as arm
from selene_arm.data.read import AmbiguousFile, limits
from tests.read import samples
from tests.read.samples import text, workbook

TILL = b"""InvoiceNo,StockCode,Description,Quantity,CustomerID
1,B1,bread,1,70
1,J1,jam,2,70
2,B1,bread,1,71
2,X1,,1,71
C3,J1,jam,-1,70
4,J1,jam,2-,70
4,N1,NONE,1,70
,B1,bread,1,70
"""


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "牛奶 (2).CSV"
    path.write_bytes(TILL)
    entry = {
        "name": "a.csv",
        "type": "",
        "size": 1,
        "content": memoryview(TILL),
        "last_modified": datetime.now(UTC),
    }
    upload = ipywidgets.FileUpload(value=[entry])
    with path.open("rb") as binary, path.open(encoding="utf-8") as as_text:
        sources = (path, str(path), binary, as_text, io.BytesIO(TILL), upload, upload.value, upload.value[0])
        for one in sources:
            assert list(arm.read_baskets(one)) == [("bread", "jam"), ("bread",), ("NONE",)]


def test_the_account_names_columns_and_what_was_dropped():
    baskets = arm.read_baskets(TILL)
    reading = pickle.loads(pickle.dumps(baskets)).reading
    assert (reading.basket, reading.item) == (("InvoiceNo",), ("Description",))
    assert reading.unused == ("StockCode", "CustomerID")
    assert reading.dropped == {
        'rows with "Quantity" of 0 or less (returns)': 2,
        "rows with no item": 1,
        'rows with no "InvoiceNo"': 1,
    }
    for shown in (repr(baskets), baskets._repr_html_()):
        assert "1 row with no item" in shown and "3 baskets of 3 different items" in shown


def test_the_display_escapes_what_the_file_holds():
    assert "<i>" not in arm.read_baskets(b"<i>a,<i>b\n1,0\n1,1\n")._repr_html_()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"missing": "NONE"}, [("bread", "jam"), ("bread",)]),
        ({"quantity": False}, [("bread", "jam"), ("bread",), ("jam",), ("NONE", "jam")]),
        ({"ignore": "Quantity"}, [("bread", "jam"), ("bread",), ("jam",), ("NONE", "jam")]),
        ({"item": "stockcode"}, [("B1", "J1"), ("B1", "X1"), ("N1",)]),
        ({"basket": 5}, [("NONE", "bread", "jam"), ("bread",)]),
    ],
)
def test_options_override_the_guesses(options, expected):
    assert list(arm.read_baskets(TILL, **options)) == expected


def test_options_override_how_the_text_is_taken_apart():
    assert arm.read_baskets(b"a;b,c\nb,c;a\n", layout="rows", delimiter=";").items == ("a", "b,c")
    assert arm.read_baskets(b"id,x\n1,a+b\n2,b\n", separator="+").items == ("a", "b")
    assert arm.read_baskets(b"x,y\na,b\nb,a\n", skip_rows=1).items == ("a", "b")
    assert arm.read_baskets(b"item,id\na,b\n", header=False)[0] == ("id", "item")
    assert arm.read_baskets("crème,thé".encode("mac_roman"), encoding="mac_roman").items == ("crème", "thé")
    assert arm.read_baskets(b"p,q\nyes,no\n", layout="categorical")[0] == ("p=yes", "q=no")


@pytest.mark.parametrize(
    ("items", "encoding"),
    [("Käse Müsli Brötchen", "cp1252"), ("молоко хлеб сыр", "cp1251"), ("牛奶 面包 鸡蛋", "gbk")],
)
def test_older_encodings_are_read_and_pointed_out(items, encoding):
    baskets = arm.read_baskets(text([items.split()] * 3).encode(encoding))
    assert set(baskets.items) == set(items.split())
    assert "encoding is a guess" in baskets.reading.notes[0]


def test_an_accent_that_json_escapes_is_no_guess():
    assert not arm.read_baskets(json.dumps([["thé", "jam"], ["thé"]]).encode()).reading.notes


def test_a_late_accent_and_a_late_short_row_are_seen():
    baskets = arm.read_baskets(("a,b,c\nb,c,a\n" * 30_000 + "é\n").encode())
    assert (len(baskets), baskets[-1]) == (60_001, ("é",))


def visits(key):
    return text(
        [[key, "Date", "item"]] + [[n // 4 % 5, f"2024-01-{n // 2 % 2 + 1:02}", n] for n in range(20)]
    )


PAY = [["town", "pay"]] + [[("Rome", "Oslo")[n % 2], f"{n},250"] for n in range(1, 10)]


@pytest.mark.parametrize(
    ("content", "counts"),
    [
        (visits("Member_number"), [10, 5]),
        (visits("receipt"), [10, 5]),
        ("1,2\n1,3\n2,3\n", [2, 3]),
        ("1,7,8\n2,7\n3,8,9\n", [3, 3]),
        ("main,side,drink\nfish,rice\nrice,tea,fish\ntea\n", [3, 4]),
        ("Ann,bread,milk\nBob,milk\nCat,bread,jam\nDan,jam,milk\n", [4, 4]),
        (
            text(
                [["用户", "日期", "商品"]]
                + [[n % 30, f"2024-01-0{n % 7 + 1}", "甲乙"[n % 11 % 2]] for n in range(600)]
            ),
            [210, 30],
        ),
        ("ABC\nAB\nBC\n", [3, 3]),
        ("1 2 -1 3 -1 -2\n1 -1 3 -1 -2\n2 -1 -2\n", [3, 3]),
        ("green tea\nwhole milk\njam\nrye bread\n" * 5, [20, 20]),
        (text([30 + n // 6, 58 + n * n % 7, n % 2] for n in range(300)), [50, 300]),
        (text(PAY), [9, 9]),
        (workbook(May=[["a", "b"], ["a"]], June=[["a", "b"], ["b"], ["c"]]), [3, 2]),
    ],
    ids=[
        "customer",
        "receipts restart",
        "pairs",
        "ids",
        "header",
        "names",
        "foreign customers",
        "letters",
        "sequences",
        "one name a line",
        "records sorted by age",
        "comma",
        "sheets",
    ],
)
def test_an_ambiguous_file_gives_arguments_to_paste(content, counts):
    content = content.encode() if isinstance(content, str) else content
    with pytest.raises(AmbiguousFile) as raised:
        arm.read_baskets(content)
    question = pickle.loads(pickle.dumps(raised.value))
    pasted = [eval(f"dict({line}\n)") for line in str(question).splitlines()[3::3]]
    assert pasted == [choice.options for choice in question.choices]
    readings = [list(arm.read_baskets(content, **options)) for options in pasted]
    assert set(counts) <= set(map(len, readings))
    for choice, baskets in zip(question.choices, readings, strict=True):
        assert (choice.n_baskets, choice.first_baskets) == (len(baskets), tuple(baskets[:3]))
    assert readings[0] != readings[1]


def test_shuffled_sales_under_foreign_names_are_asked_about():
    rows = samples.shuffled(samples.sales(samples.make_baskets(60)))
    content = text([["单号", "日期", "编码", "名称", "数目", "单价", "顾客"], *rows]).encode()
    assert samples.outcome(content, [*samples.make_baskets(60), ["bread"]]) == "offered"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", {}, "empty"),
        (b"Invoice,Product,Qty\n1,,1\n1,,2\n2,,1\n", {}, "laid out"),
        (b"order,item\n", {}, "a header and no rows"),
        (b'a,b\n"a,c\nb,c\n', {}, "Line 2 opens a quote"),
        (TILL + b"5,S1,salt, coarse,1,70\n", {}, "Row 10 has more cells"),
        (b"p,q\n" + b"1,0\n0,1\n" * 9 + b"1,maybe\n", {}, 'Row 20 has "maybe" under "q"'),
        (TILL, {"item": "Descripton"}, "Did you mean 'Description'"),
        (TILL, {"layout": "wide"}, "layout is one of"),
        (TILL, {"header": 0}, "header=True"),
        (TILL, {"encoding": "latin-99"}, "cannot be read as latin-99"),
        (workbook(Data=[["a"]]), {"sheet": "Daten"}, 'The sheets are "Data"'),
        (workbook(Data=[["a"]])[:200], {}, "workbook is damaged"),
        (gzip.compress(TILL)[:30], {}, "cut short"),
        (b"PAR1 and no more", {}, "damaged"),
        (b'[["a", "b"], ["a"', {}, "cannot be read as JSON"),
        (b"@relation r\n@attribute a {t}\n@data\nx\n", {}, "ARFF"),
        (b"<!DOCTYPE html>\n<p>a, b</p>", {}, "web page"),
        (b"version https://git-lfs.github.com/spec/v1\nsize 9\n", {}, "LFS pointer"),
        (bytes(range(256)) * 9, {}, "neither text|cannot be read as"),
        ("a,b\nb,c", {}, "io.StringIO"),
        ((), {}, "Upload one file.*10 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_clear_error(content, options, message):
    with pytest.raises(ValueError, match=message):
        arm.read_baskets(content, **options)


def test_a_missing_file_is_named_with_its_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match=f"no file 'x.csv' .*{tmp_path.name}"):
        arm.read_baskets(tmp_path / "x.csv")


def test_the_size_limit_holds_after_unpacking(monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "bytes", 1000)
    with pytest.raises(ValueError, match="the most that is read"):
        arm.read_baskets(gzip.compress(b"a,b\n" * 1000))


def figures(baskets, min_count):
    itemsets = arm.frequent_itemsets(baskets, min_count=min_count)
    return {
        "baskets": len(baskets),
        "distinct_items": len(baskets.items),
        "frequent_itemsets": len(itemsets),
        "sum_of_counts": sum(itemsets.values()),
    }


def test_public_files_read_as_published(outside_data):
    folder = outside_data / "files"
    cases = []
    for name, readings in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        if name == "Groceries_dataset.csv":
            with pytest.raises(AmbiguousFile) as raised:
                arm.read_baskets(folder / name)
            keys = [choice.options for choice in raised.value.choices]
            cases += zip([name] * 2, keys, [readings["member+date"], readings["member"]], strict=True)
        else:
            default = next(key for key in ("default", "sales", "with total", "raw") if key in readings)
            cases.append((name, {}, readings[default]))
    for name, options, expected in cases:
        found = figures(arm.read_baskets(folder / name, **options), expected["min_count"])
        assert found.items() <= expected.items(), name


@pytest.mark.parametrize("name", ["chess", "mushroom", "retail", "T10I4D100K"])
def test_benchmark_files_read_as_split_lines(outside_data, name):
    path = outside_data / "fimi" / f"{name}.dat"
    lines = path.read_text(encoding="ascii").strip().splitlines()
    assert list(arm.read_baskets(path)) == [tuple(sorted(set(line.split()))) for line in lines]


def test_an_upload_of_ipywidgets_7_is_read():
    baskets = arm.read_baskets({"till.csv": {"metadata": {}, "content": b"tea,jam\ntea\n"}})
    assert (baskets.reading.name, list(baskets)) == ("till.csv", [("jam", "tea"), ("tea",)])
