"""Any value that a form can hold has canonical text, which is read back as that value."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.practice.notation import Unreadable
from selene_arm.practice.questions.list_parts import ItemsetsPart, NamesPart, RulesPart, TreePart
from selene_arm.practice.questions.marks import mark_part
from selene_arm.practice.questions.parts import ChoicePart, NumberPart, OrderPart, TallyPart

THEMES = [
    "letters",
    (1, 2, 3, 4, 5, 12),
    ("ice cream", "ice", "a&b", "x, y", "age=30..39", "<b>"),
    ("none", "and", "support", "confidence", "s", "root"),
]


@cache
def parts_of(kind, theme):
    return arm.make_question(1, kind=kind, theme=theme, difficulty="hard").parts


def values(part):
    if isinstance(part, TallyPart):
        return st.tuples(*[st.none() | st.integers(0, 20)] * len(part.places))
    if isinstance(part, ChoicePart):
        return st.tuples(st.sampled_from(part.options))
    if isinstance(part, NumberPart):
        texts = st.sampled_from(["3", "0.70", "67 %", "x = 2/3", "36/sqrt(160 × 60)", "3 of 5", "-0,5"])
        return texts.map(lambda text: part.read(text).value)
    if not isinstance(part, ItemsetsPart | RulesPart | OrderPart):
        return st.just(part.read(part.answer).value)
    items = st.sampled_from(part.items)
    paths = st.lists(items, min_size=1, max_size=4, unique=True).map(tuple)
    itemsets = paths.map(lambda path: tuple(sorted(path)))
    if isinstance(part, NamesPart):
        return st.dictionaries(st.tuples(items), st.just(()))
    if isinstance(part, RulesPart):
        figures = st.sampled_from(["", "2/3", "0.70", "3/7, 100%", "lift 1.5"]).map(part.read_figures)
        return st.dictionaries(st.tuples(itemsets, itemsets), figures, max_size=5)
    counts = st.sampled_from(["", "1", "3", "12", "999"]).map(part.read_figures)
    if isinstance(part, OrderPart):
        return st.dictionaries(items, counts, min_size=1)
    if isinstance(part, TreePart):
        nodes = st.lists(paths, max_size=3).map(lambda ps: {p[: i + 1] for p in ps for i in range(len(p))})
        return nodes.flatmap(lambda tree: st.fixed_dictionaries(dict.fromkeys(sorted(tree), counts)))
    return st.dictionaries(itemsets, counts if part.takes_figures else st.just(()), max_size=5)


@pytest.mark.parametrize("kind", arm.question_kinds())
@settings(max_examples=12, deadline=None)
@given(st.sampled_from(THEMES), st.data())
@pytest.mark.slow
def test_canonical_text_is_read_back_and_marked(kind, theme, data):
    for part in parts_of(kind, theme):
        value = data.draw(values(part))
        text = part.text(value)
        assert part.read(text)[:2] in ((value, ()), (value, [])) and "\n" not in text
        assert not any(chip.outcome or chip.sentence for chip in part.chips(value))
        assert all(chip.outcome for chip in mark_part(part, text).chips)


def test_what_was_not_read_is_handed_back_as_it_was_typed():
    answer = arm.make_question(7).parts[1].read("ac,  b  x ; ae 3")
    assert (answer.read_as, [unread.text for unread in answer.unread]) == ("{a, c}; {a, e}: 3", ["b  x"])
    with pytest.raises(Unreadable, match="give a number"):
        arm.make_question(7).parts[1].read_figures("3; {a, b}")


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("a, c", 1),
        ("C and a", 1),
        ("(a); c)", 1),
        ("a", 0.5),
        ("a b c", 0.5),
        ("a b c d", 0),
        ("none", 0),
    ],
)
def test_a_choice_of_several_earns_its_right_ticks_less_its_wrong_ones(text, share):
    wording = {"a": "support", "c": "{x, y}"}
    part = ChoicePart("Choice", 1, "", ("a", "c"), options=list("abcd"), wording=wording, several=True)
    assert mark_part(part, text).score == share and not part.read(text).unread
    assert part.read("a, e").unread


@pytest.mark.parametrize(
    ("wording", "text", "options"),
    [
        ("{a, c}|{b}|{a, b}|{c, d}", "a, b", "ab"),
        ("{a, c}|{b}|{a, b}|{c, d}", "A C", "ac"),
        ("{a, c}|{b}|{a, b}|{c, d}", "{a,b}", None),
        ("{a, c}|{b}|{a, b}|{c, d}", "{a, b}, {c, d}", None),
        ("{a, c}|{b}|{a, b}|{c, d}", "c) {a, b}; (d)", None),
        ("{b}|{c}|{d}|{a}", "{a}", None),
        ("tea|jam|tea and jam|none", "tea and jam", None),
        ("tea|jam|tea and jam|none", "none", None),
    ],
)
def test_an_options_wording_is_not_taken_for_the_letters_of_others(wording, text, options):
    wording = dict(zip("abcd", wording.split("|"), strict=True))
    part = ChoicePart("Choice", 1, "", ("a",), options=list("abcd"), wording=wording, several=True)
    assert part.read(text).value == (options and tuple(options))


@pytest.mark.parametrize(
    ("wording", "text", "option"),
    [
        ("{a, c}|{b}|{a, b}|{c, d}", "{a,b}", "c"),
        ("{a, c}|{b}|{a, b}|{c, d}", "c) {a, b}", "c"),
        ("{b}|{c}|{d}|{a}", "{a}", "d"),
        ("0.5|5|-0.5|50", ".5", None),
        ("0.5|5|-0.5|50", "0.5.", "a"),
        ("monotone|anti-monotone|succinct|neither", "Antimonotone", "b"),
    ],
)
def test_a_single_choice_may_be_named_by_its_wording(wording, text, option):
    wording = dict(zip("abcd", wording.split("|"), strict=True))
    part = ChoicePart("Choice", 1, "", "a", options=list("abcd"), wording=wording)
    assert part.read(text).value == (option and (option,))


@pytest.mark.parametrize(
    ("wording", "text"),
    [
        ("neither|both|only lift", "both, they are the same"),
        ("higher|much higher|lower", "it is much higher"),
    ],
)
def test_a_sentence_is_searched_for_a_verdict_only_if_every_option_is_one(wording, text):
    wording = dict(zip("abc", wording.split("|"), strict=True))
    assert ChoicePart("Choice", 1, "", "b", options=list("abc"), wording=wording).read(text).unread


def test_an_unmarked_pattern_base_does_not_show_the_headers_order():
    base = arm.make_question(107, kind="fp_growth").parts[2]
    assert (base.answer, base.read("ba: 1").read_as) == ("{b, a}: 1; {b, d}: 2", "{a, b}: 1")
