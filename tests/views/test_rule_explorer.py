import base64
import io
import re

import ipywidgets
import pandas as pd
import pytest

import selene_arm as arm
from selene_arm.widgets.rule_explorer import search as rule_search
from selene_arm.widgets.rule_explorer.controls import VIEWS
from selene_arm.widgets.rule_explorer.item_search import ItemSearch, exactly
from selene_arm.widgets.rule_explorer.search import Query, RuleSearch
from tests.views.acting import press, send, text_of

VISITS = b"member,date,item\n" + b"".join(
    b"%d,2024-01-%02d,%s\n" % (1000 + i % 7, 1 + i % 5, item)
    for i in range(35)
    for item in (b"milk", b"tea" if i % 2 else b"bread")
)


@pytest.fixture
def explorer():
    return arm.explore_rules(arm.datasets.grocery(), 0.4, 0.5, min_lift=0)


def rows(explorer):
    found = re.findall(r"<tr data-act.*?</tr>", explorer.html())
    return [[re.sub("<.*?>", "", cell) for cell in re.findall("<td>(.*?)</td>", row)] for row in found]


def test_every_slider_position_shows_what_mining_would():
    db = arm.datasets.titanic()
    explorer = arm.explore_rules(db)
    controls = explorer.controls
    for thresholds in [(0.1, 0.8, 1), (0.001, 0.07, 2), (0.0005, 0.6, 1.2), (0.02, 1, 1)]:
        controls.min_support.value, controls.min_confidence.value, controls.min_lift.value = thresholds
        mined = arm.association_rules(db, *thresholds[:2], min_lift=thresholds[2])
        assert list(explorer.rules) == list(mined)
        assert f"<b>{len(mined)} rule" in explorer.html()


def test_starting_thresholds_keep_all_their_digits():
    db = [("p", "q")] * 4 + [("p",)] * 2
    assert len(arm.explore_rules(db, 2 / 3, 2 / 3).rules) == 2
    assert len(arm.explore_rules(arm.datasets.tea_and_coffee()).rules) == 1  # although its lift is below 1


@pytest.mark.parametrize("view", VIEWS)
def test_item_names_stay_text(view):
    explorer = arm.explore_rules([('<b>"x"', "$5 $off")] * 3 + [()], view=view)
    send(explorer, "rule", 0)
    assert "&lt;b&gt;&quot;x&quot;" in explorer.html() and '<b>"x"' not in explorer.html()
    assert "data:image/png" in explorer._repr_mimebundle_()[0]["text/html"]


def test_filters_take_names_or_parts_of_names(explorer):
    everything, controls = explorer.rules, explorer.controls
    controls.consequent.value, controls.without.value = "MIL", "bread, eggs"
    controls.non_redundant.value = controls.merge_mirrors.value = True
    expected = everything.filter(consequent="milk", without="bread").non_redundant().merge_mirrors()
    assert list(explorer.rules) == list(expected)
    send(explorer, "item", "cheese")
    assert list(explorer.rules) == list(expected.filter(items="cheese"))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("cheese", [["CHEESE", "CHEESES"]]),
        ('"cheese"', [["CHEESE"]]),
        ("“Cheese”", [["CHEESE"]]),
        ('"Tea"', [["Tea"]]),
        ("a, b", [["a, b"]]),
        ('"a, b", cheeses', [["a, b"], ["CHEESES"]]),
        ("cheeses OR tea | 12", [["CHEESES", "Tea", "tea", 12]]),
        ("this or that", [["this or that"]]),
        ("age=*", [["age=old", "age=young"]]),
        ("1", [["stage=1"]]),
        ('7" pie', [['7" pie']]),
        (exactly('7" pie'), [['7" pie']]),
        (" , ", []),
        ("(", [[]]),
    ],
)
def test_what_a_search_finds(text, found):
    items = ["CHEESE", "CHEESES", "Tea", "tea", "a, b", "this or that", '7" pie', 12]
    search = ItemSearch([*items, "age=old", "age=young", "stage=1"])
    assert [demand.items for demand in search.demands(text)] == found


def test_a_search_takes_a_column_or_several_items_and_says_what_it_found():
    explorer = arm.explore_rules(arm.datasets.titanic(), 0.05, 0.5, min_lift=0)
    expected = [rule for rule in explorer.rules if any(y.startswith("survived=") for y in rule.consequent)]
    for text in ("survived=*", "survived=yes or survived=no or caviar"):
        explorer.controls.consequent.value = text
        assert list(explorer.rules) == expected != []
        assert "&quot;survived=yes&quot;" in explorer.html()
    assert "“caviar” finds no item" in explorer.html()
    explorer.controls.consequent.value = "survived=yes, survived=no"
    assert "for either, write “or”" in explorer.html()


def test_the_table_sorts_both_ways_and_pages():
    explorer = arm.explore_rules(arm.datasets.titanic(), 0.01, 0.5)
    counts = sorted(explorer.rules.values("count"))
    send(explorer, "sort", "count")
    assert rows(explorer)[0][2] == f"{counts[-1]:,}"
    send(explorer, "sort", "count")
    send(explorer, "page", 1)
    assert [row[2] for row in rows(explorer)] == [f"{count:,}" for count in counts[25:50]]
    send(explorer, "sort", "antecedent")
    assert rows(explorer)[0][0] == "age=adult"
    explorer.controls.by.value = "conviction"
    assert "conviction\N{NO-BREAK SPACE}▼" in explorer.html() and rows(explorer)[0][-1] == "inf"


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        (Query(4, 0.5), "Move support to the left"),
        (Query(3, 0.9, antecedent="bread"), "confidence to the left: the highest here is 0.75"),
        (Query(2, 0.5, 2), "lift to the left: the highest here is 1.66"),
        (Query(3, 0.9, 2, antecedent="bread"), "both confidence and lift"),
        (Query(2, 0.5, items="eggs"), "40 rules through, but none fits the item filters"),
        (Query(2, 0.5, items="caviar"), "No item's name fits “caviar”"),
    ],
)
def test_an_empty_result_says_which_way_to_move(query, advice):
    assert advice in RuleSearch(arm.datasets.grocery()).answer(query)[1]


def test_too_large_a_result_says_which_way_to_move_and_recovers():
    explorer = arm.explore_rules([range(40)] * 3)
    explorer.controls.max_len.value = 0
    assert "allow fewer items" in explorer.html()
    explorer.controls.max_len.value = 2
    assert "1,560 rules" in explorer.html()


def test_higher_thresholds_mine_nothing(explorer, monkeypatch):
    monkeypatch.delattr(rule_search, "association_rules")
    explorer.controls.min_confidence.value, explorer.controls.min_support.value = 0.75, 0.6
    assert len(explorer.rules) == 8


def test_an_unclear_file_offers_choices_and_can_be_corrected():
    explorer = arm.explore_rules()
    explorer.open("visits.csv", VISITS)
    assert "How should visits.csv be read?" in explorer.html()
    words = press(explorer, "35 baskets of 3 items: {bread, milk}")
    assert "member" in words and "date" in words and "=" not in words
    assert explorer.rules.itemsets.n_baskets == 35
    press(explorer, "Correct…")
    assert explorer.html().count('aria-pressed="true">member<') == 1
    send(explorer, "option-column:basket", "date")
    assert "7 baskets" in explorer.html() and explorer.rules.itemsets.n_baskets == 7


def test_a_correction_keeps_the_controls_and_a_new_file_does_not():
    explorer = arm.explore_rules()
    controls = explorer.controls
    explorer.open("visits.csv", VISITS)
    press(explorer, "35 baskets of 3 items")
    controls.min_support.value, controls.min_confidence.value, controls.min_lift.value = 0.123, 0.31, 0.77
    controls.consequent.value, controls.max_len.value = "milk", 3
    before = [control.value for control in controls.all]
    send(explorer, "option-text:missing", missing="none")
    send(explorer, "option-text:encoding", encoding="no such encoding")
    assert explorer.baskets is None
    send(explorer, "read", '{"basket": "member", "item": "item"}')
    assert [control.value for control in controls.all] == before
    assert explorer.rules.itemsets.n_baskets == 7
    explorer.open("other.txt", b"tea,jam\ntea,jam,rye\nrye\n")
    assert controls.consequent.value == "" and controls.min_support.value != 0.123


def test_another_sheet_is_read_afresh():
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        pd.read_csv(io.BytesIO(VISITS)).to_excel(writer, sheet_name="visits", index=False)
        orders = pd.DataFrame({"order_id": [1, 1, 2, 2, 3], "product": ["jam", "rye", "jam", "rye", "oat"]})
        orders.to_excel(writer, sheet_name="orders", index=False)
    explorer = arm.explore_rules()
    explorer.open("shop.xlsx", workbook.getvalue())
    send(explorer, "option:sheet", '"visits"')
    press(explorer, "35 baskets of 3 items")
    send(explorer, "option:sheet", '"orders"')
    assert list(explorer.rules.baskets) == [("jam", "rye"), ("jam", "rye"), ("oat",)]
    press(explorer, "Correct…")
    assert ">product</button>" in explorer.html() and ">member</button>" not in explorer.html()


def test_the_card_gives_the_ids_of_the_file():
    explorer = arm.explore_rules()
    explorer.open("a.csv", b"order_id,product\nA7,jam\nA7,rye\nB9,jam\nB9,rye\nC1,oat\n")
    send(explorer, "rule", 0)
    assert "order_id A7: {jam, rye}order_id B9" in text_of(explorer)
    assert explorer.baskets.ids.tolist() == ["A7", "B9", "C1"]
    explorer = arm.explore_rules({"T5": ["a", "b"], "T6": ["a", "b"], "T7": ["c"]})
    send(explorer, "rule", 0)
    assert "T6: {a, b}" in text_of(explorer)


def test_a_note_on_the_file_is_a_button():
    explorer = arm.explore_rules()
    explorer.open("a.txt", b"tea,jam,NONE\ntea,jam\nrye,NONE\n")
    assert "NONE" in explorer.baskets.items and "missing=" not in text_of(explorer)
    press(explorer, "means no item")
    assert explorer.baskets.items == ("jam", "rye", "tea")


def test_rules_are_tested_on_a_held_out_half_as_in_lesson_10():
    db = arm.datasets.titanic()
    explorer = arm.explore_rules(db, 0.01, 0.5, min_lift=1)
    with pytest.raises(ValueError, match="held out"):
        _ = explorer.tested
    send(explorer, "held_out", "on")
    train, held_out = explorer.baskets.split(0.5, seed=0)
    tested = arm.association_rules(train, 0.01, 0.5, min_lift=1).measure_on(held_out)
    confirmed = tested.significant(tests=len(tested)).filter(min_confidence=0.5)
    assert [rule.counts for rule in explorer.tested] == [rule.counts for rule in tested]
    assert 0 < len(confirmed) < len(tested) and f"confirm {len(confirmed)} of them" in text_of(explorer)
    saved = pd.read_csv(io.BytesIO(base64.b64decode(send(explorer, "save", ".csv")["download"]["data"])))
    assert saved["count"][saved["confirmed"] == "yes"].tolist() == confirmed.values("count").tolist()
    send(explorer, "sort", "held-out confidence")
    assert rows(explorer)[0][-3] == "1"


def test_an_unreadable_file_leaves_no_stale_rules(explorer):
    explorer.open("<empty>.csv", b"")
    assert "&lt;empty&gt;.csv was not read" in explorer.html() and not rows(explorer)
    with pytest.raises(ValueError, match="no baskets yet"):
        _ = explorer.rules


def test_wrong_arguments_say_what_to_pass(explorer):
    with pytest.raises(TypeError, match=r"explore_rules\(rules.baskets\)"):
        arm.explore_rules(explorer.rules)
    with pytest.raises(ValueError, match="view is one of"):
        arm.explore_rules(view="graph")


@pytest.mark.slow
def test_in_a_browser_from_upload_to_download(show_in_lab, tmp_path):
    padding = "x" * 1000  # takes the file past the 10 MiB that one message to the kernel can hold
    sales = tmp_path / "sales.csv"
    sales.write_text(f"tea,milk,{padding}\nbread,{padding}\n" * 5500, encoding="utf-8")
    page = show_in_lab("arm.explore_rules()")
    with page.expect_file_chooser() as chooser:
        page.locator(".arm-rules [type=file]").click()
    chooser.value.set_files(sales)
    page.get_by_text("11,000 baskets of 4 different items").wait_for()
    page.get_by_role("combobox", name="without").fill("xxx")
    page.get_by_text("2 rules").wait_for()
    page.get_by_role("button", name="scatter").click()
    page.locator(".arm-rules circle").last.hover()
    assert "{milk} → {tea}" in page.locator(".arm-tooltip").inner_text()
    page.locator(".arm-rules circle").last.click()
    page.get_by_text("Of the 5,500 baskets with X").wait_for()
    with page.expect_download() as download:
        page.get_by_text("Save CSV").click()
    saved = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert saved[["antecedent", "consequent", "lift"]].to_numpy().tolist() == [
        ["milk", "tea", 2],
        ["tea", "milk", 2],
    ]


def test_the_explorer_finds_what_lesson_8_says_of_diapers():
    explorer = arm.explore_rules(arm.datasets.complete_journey())
    controls = explorer.controls
    controls.max_len.value, controls.antecedent.value = 2, "DIAPERS"
    controls.min_confidence.value, controls.min_support.value = 0, 0.001
    rules = explorer.rules
    assert [rule.consequent[0] for rule in rules[:3]] == ["BABY HBC", "INFANT CARE PRODUCTS", "BABY FOODS"]
    assert (round(rules[0].lift, 1), round(rules[0].support, 3)) == (16.7, 0.004)
    assert rules.top(1, "confidence")[0].consequent == ("FLUID MILK PRODUCTS",)


def test_a_control_can_be_linked_to_a_widget(explorer):
    slider = ipywidgets.FloatSlider(0.5, min=0, max=1)
    ipywidgets.link((slider, "value"), (explorer.controls.min_confidence, "value"))
    slider.value = 0.75
    assert "15 rules" in text_of(explorer)
    send(explorer, "min_confidence", 100)
    assert slider.value == 1
