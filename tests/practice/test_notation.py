"""The grammar of typed answers: what it reads, what it refuses, and that it loses nothing."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selene_arm.practice.notation import Unreadable, read_number
from selene_arm.practice.notation.lists import ListReader
from selene_arm.practice.questions.data_fields import read_sequence
from tests.practice.notations import notations

LETTERS, DIGITS = tuple("abcde"), (1, 2, 3, 4, 5)
ODD_NAMES = ("a&b", "age=30..39", "ice", "ice cream", "x, y")


def compact(reader, text):
    def one(entry):
        figures = "".join(f" {measure[0]}={number}" for measure, number in entry.figures)
        return ">".join("".join(map(str, side)) for side in entry.value) + figures

    try:
        return ", ".join(f"?{e.text}" if isinstance(e, Unreadable) else one(e) for e in reader.read(text))
    except Unreadable:
        return f"?{text}"


@pytest.mark.parametrize(
    ("text", "items", "size", "read"),
    [
        ("1,2,3; 1,2,5", DIGITS, None, "123, 125"),
        ("[1,2,3],[1,2,5]", DIGITS, None, "123, 125"),
        ("{123,125}", DIGITS, None, "123, 125"),
        ("{1,2,3}, {1,2,5}, 135, 234", DIGITS, None, "123, 125, 135, 234"),
        ("{1,2} 3, {1,3}: 4, 23 = 4", DIGITS, None, "12 s=3, 13 s=4, 23 s=4"),
        ("12 4, 13 5", DIGITS, 2, "?12 4, 13 5"),
        ("ab, abc, {a, b, d}", LETTERS, 2, "ab, ?abc, abd"),
        ("1:6,2:7", DIGITS, None, "1 s=6, 2 s=7"),
        ("(5) (2 ∧ 1 ∧ 3) (1 ∧ 2 ∧ 5)", DIGITS, 3, "?(5) (2 ∧ 1 ∧ 3) (1 ∧ 2 ∧ 5)"),
        ("123, 126", DIGITS, 3, "123, ?126"),
        ("1,2,3,1,2,5", DIGITS, None, "?1,2,3,1,2,5"),
        ("a, b, c", LETTERS, None, "?a, b, c"),
        ("a, b, c", LETTERS, 1, "a, b, c"),
        ("a, b, c", LETTERS, 3, "abc"),
        ("a, b, c, d", LETTERS, 2, "?a, b, c, d"),
        ("{a, b, c}", LETTERS, None, "abc"),
        ("{a, b, c}\n{ab, ac}", LETTERS, None, "?{a, b, c}\n{ab, ac}"),
        ("{a, b}\n{{a, b}, {a, c}}", LETTERS, None, "?{a, b}\n{{a, b}, {a, c}}"),
        ("1. ab\n2) ac", LETTERS, 2, "ab, ac"),
        ("{I1,I2,I3}, I1I2I5", DIGITS, 3, "123, 125"),
        ("ab = 3, c = 2", LETTERS, None, "ab s=3, c s=2"),
        ("ab, ac, bx", LETTERS, 2, "ab, ac, ?bx"),
        ("{('a','b'): 2, ('c',): 3}", LETTERS, None, "ab s=2, c s=3"),
        ("| ab | 3 |\n| ac | 2 |", LETTERS, 2, "ab s=3, ac s=2"),
        ("$\\{a,b\\}$", LETTERS, 2, "ab"),
        ("{a, b", LETTERS, 2, "?{a, b"),
        ("ab is not frequent", LETTERS, 2, "?ab is not frequent"),
        ("I1I2, I_1 I₃, {i1,i10}", ("I1", "I10", "I2", "I3"), 2, "I1I2, I1I3, I1I10"),
        ("12, 13", (1, 2, 3, 12), None, "?12, 13"),
        ("no, and", tuple("adno"), None, "no"),
    ],
)
def test_itemsets(text, items, size, read):
    assert compact(ListReader(items, sizes=size and (size,)), text) == read


@pytest.mark.parametrize(
    ("text", "items", "read"),
    [
        ("1,5 -> 2, 2,5 -> 1, 5 -> 1,2", DIGITS, "15>2, 25>1, 5>12"),
        ("a→c [43%, 100%]", LETTERS, "a>c s=43% c=100%"),
        ("a→b, s=0.4, c=1", LETTERS, "a>b s=0.4 c=1"),
        ("a -> b 0,75, a, b -> c 2/3", LETTERS, "a>b c=0,75, ab>c c=2/3"),
        ("a, b -> c, c -> a, b", LETTERS, "ab>c, c>ab"),
        ("a b ==> c #SUP: 2 #CONF: 0.66", LETTERS, "ab>c s=2 c=0.66"),
        ("{a} -> {b} (conf: 1.000, supp: 0.667, lift: 1.5)", LETTERS, "a>b c=1.000 s=0.667 l=1.5"),
        ("a → b, c = 1", LETTERS, "?a → b, c = 1"),
        ("a -> b, c, d -> e", LETTERS, "?a -> b, c, d -> e"),
        ("x, b -> c", LETTERS, "?x, b -> c"),
        ("a -> b -> c", LETTERS, "?a -> b -> c"),
        ("a->x, b->a", LETTERS, "?a->x, b>a"),
    ],
)
def test_rules(text, items, read):
    assert compact(ListReader(items, of_rules=True), text) == read


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, "3/4") for text in ("0,75", "75 %", ".75", "¾", "3 out of 4", "conf = 3/4 ≈ 0.75", 0.75)],
        *[(text, "602") for text in ("3**6 - 2**7 + 1", "3⁶ − 2⁷ + 1", "602 rules", "602.")],
        ("12,000", "12000"),
        ("(150/200) / (800/1000)", "15/16"),
        ("−0.0625", "-1/16"),
        ("C(5,3)", "10"),
        ("C(5, 2) + math.comb(5, 3) = 20", "20"),
        ("2 × C(5, 3)", "20"),
        ("√16 + sqrt(9)", "7"),
        ("8 boxes", "8"),
    ],
)
def test_numbers(text, value):
    assert read_number(text).matches(Fraction(value))


@pytest.mark.parametrize(
    "text",
    [
        "three",
        "1/0",
        "9^9^9",
        "3 4",
        "0.5 or 0.6",
        "",
        True,
        float("nan"),
        [1],
        "c(5,3)",
        "s(1,2)",
        "3!",
        "3 # or 4",
        "n0",
        "__import__('os')",
        "2C(5,3)",
        "2 C(10,5)",
    ],
)
def test_what_is_no_number(text):
    with pytest.raises(Unreadable, match="Give a number"):
        read_number(text)


def test_a_decimal_comma_outside_quotes_is_explained():
    with pytest.raises(Unreadable, match="Python reads a comma"):
        read_number((0, 75))


def test_in_working_only_the_last_value_counts():
    assert [read_number(text).value for text in ("3/4 = 0.2", "12 x 1,000 = 12,000")] == [
        Fraction(1, 5),
        12000,
    ]


def test_a_comma_that_could_be_either_is_asked_about():
    with pytest.raises(Unreadable, match=r"1\.250 or 1250"):
        read_number("1,250", whole=False)


def test_a_sequence_keeps_its_order():
    assert read_sequence("2, 1, 3", DIGITS) == read_sequence("2 > 1 > 3", DIGITS) == [2, 1, 3]


@given(st.sampled_from([LETTERS, DIGITS, ODD_NAMES]), notations(), st.data())
def test_a_list_is_read_as_it_was_meant_or_not_at_all(items, notation, data):
    itemset = st.sets(st.sampled_from(items), min_size=1).map(lambda names: tuple(sorted(names)))
    meant = data.draw(st.lists(itemset, min_size=2, max_size=6, unique=True))
    splits = [(z[:cut], z[cut:]) for z in meant for cut in range(1, len(z), 2)]
    assert {e.value for e in ListReader(items, of_rules=True).read(notation.rules(splits))} == set(splits)
    entries = ListReader(items).read(notation.itemsets(meant))
    if any(isinstance(entry, Unreadable) for entry in entries):
        assert not notation.brackets and (notation.glue == "," or all(len(z) == 1 for z in meant))
    else:
        assert {entry.value[0] for entry in entries} == set(meant)


def test_a_long_list():
    many = tuple(f"i{n}" for n in range(30))
    pairs = {(a, b) for a in many for b in many if many.index(a) < many.index(b)}
    text = ", ".join(f"{{{a}, {b}}}" for a, b in sorted(pairs))
    assert [pair for (pair,) in ListReader(many).read_bare(text)] == sorted(pairs)
