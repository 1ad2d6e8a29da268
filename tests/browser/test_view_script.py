"""The one script of all views, on a plain page whose Python answers only when the test lets it."""

import pytest
from playwright.sync_api import expect

import selene_arm as arm
from selene_arm.widgets import elements as ui
from selene_arm.widgets.view import SCRIPT, STYLE, Effect, File, View

pytestmark = pytest.mark.slow

HOST = """
window.waiting = [];
const send = (message) => new Promise((answer) => waiting.push({ message, answer }));
window.view = mountView(document.querySelector("main"), send);
"""


class Chips(View):
    """Whatever is typed before a comma becomes a chip."""

    def __init__(self):
        self.chips, self.actions, self.fields = [], [], {}

    def html(self):
        return ui.frame(
            *(ui.tag("b", chip, data_key=f"chip {i}") for i, chip in enumerate(self.chips)),
            ui.text_field(
                "Items", "items", self.fields.get("items", ""), data_act="type", data_enter="enter"
            ),
            '<svg><rect width="50" height="50" data-act="tap" aria-label="A box" tabindex="0"/></svg>',
            ui.radios(
                "Size", "size", {"s": "small", "l": "large"}, self.fields.get("size", ""), data_act="size"
            ),
            ui.button("More", "more"),
            ui.button("Clear", "clear", main=True),
            ui.file_field("Open", "open"),
        )

    def respond(self, action):
        self.actions.append(action)
        self.fields = dict(action.fields)
        *chips, self.fields["items"] = self.fields["items"].split(",")
        self.chips += chips
        if action.act == "clear":
            self.fields.clear()
            return Effect(focus="items")
        return Effect(download=File("back.bin", action.file.data[::-1])) if action.file else None


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    yield page
    page.close()
    assert errors == []


def show(page, view):
    page.set_content(f"<style>{STYLE}{view.css}</style><main>{view.html()}</main>")
    page.add_script_tag(content=SCRIPT + HOST)
    return view


def answer(page, view, most=100):
    for _ in range(most):
        page.wait_for_function("waiting.length || document.querySelector('main').ariaBusy !== 'true'")
        if not (message := page.evaluate("waiting[0]?.message")):
            return
        page.evaluate("reply => waiting.shift().answer(reply)", view.handle(message))


def test_no_key_is_lost_or_doubled_by_a_late_reply(page):
    view, box = show(page, Chips()), page.get_by_label("Items")
    box.press_sequentially("a,")
    answer(page, view, most=1)
    page.keyboard.type("b,c")
    page.keyboard.press("Enter")
    page.keyboard.type("d,e")
    answer(page, view)
    assert view.chips == ["a", "b", "cd"]
    assert [(action.act, action.fields["items"]) for action in view.actions[2:]] == [
        ("type", "b,c"),
        ("enter", "c"),
        ("type", "cd,e"),
    ]
    expect(box).to_have_value("e")
    expect(box).to_be_focused()


def test_taps_and_keys_arrive_in_order_and_python_can_clear_fields(page):
    view = show(page, Chips())
    page.get_by_label("Items").fill("tea")
    page.get_by_label("large").check()
    page.get_by_label("A box").click()
    for key in ("Enter", "Space"):
        page.get_by_label("A box").press(key)
    page.get_by_text("More").dblclick()
    answer(page, view)
    page.get_by_text("Clear").dblclick()
    answer(page, view)
    acts = [action.act for action in view.actions]
    assert acts == ["type", "size", "tap", "tap", "tap", "more", "more", "clear"]
    expect(page.get_by_label("Items")).to_have_value("")
    expect(page.get_by_label("large")).not_to_be_checked()


@pytest.mark.parametrize("size", [0, 7])
def test_a_file_goes_there_and_back(page, size):
    view, data = show(page, Chips()), bytes(range(250, 250 - size, -1))
    page.get_by_label("Open").set_input_files({"name": "a.bin", "mimeType": "text/x,y", "buffer": data})
    with page.expect_download() as download:
        answer(page, view)
    assert (view.actions[0].file, download.value.path().read_bytes()) == (("a.bin", data), data[::-1])


def test_a_dropped_file_is_explored(page):
    explorer = show(page, arm.explore_rules())
    dropped = page.evaluate_handle(
        """() => {
            const dropped = new DataTransfer();
            dropped.items.add(new File(["tea,jam\\ntea,jam\\nrye"], "mine.csv"));
            return dropped;
        }"""
    )
    page.get_by_text("Open a file of baskets").dispatch_event("drop", {"dataTransfer": dropped})
    answer(page, explorer)
    expect(page.get_by_role("status")).to_contain_text("2 rules")


def test_a_scene_in_a_view_keeps_its_sliders_and_is_sent_once(page):
    playground = show(page, arm.playground(arm.datasets.grocery(), 0.4))
    page.get_by_label("minsup").press("ArrowRight")
    expect(page.locator(".arm-player")).to_contain_text("3 of 5 baskets")
    page.wait_for_function("Object.values(view.scenes())[0].values.min_support === 0.6")
    page.get_by_label("Type or paste").fill("tea, jam\ntea")
    assert len(playground.handle(page.evaluate("waiting[0].message"))["html"]) < 2000
    page.get_by_role("button", name="Redraw").click()
    answer(page, playground)
    expect(page.locator(".arm-player")).to_contain_text("2 of 2 baskets")
    assert playground.lattice.min_support == 0.6
    playground.lattice.min_support = 0.5
    page.evaluate("html => view.show(html)", playground.html())
    expect(page.locator(".arm-player")).to_contain_text("1 of 2 baskets")
