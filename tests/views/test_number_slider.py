"""A typed number is used exactly, and a readout shows what is applied."""

import json
import subprocess

import pytest
from deno import find_deno_bin

import selene_arm as arm
from selene_arm.widgets.assets import read
from selene_arm.widgets.controls import NumberSlider
from selene_arm.widgets.view import Action

ANSWER_EACH_LINE = """
import { createInterface } from "node:readline";
for await (const line of createInterface(process.stdin)) console.log(`${parseNumber(...JSON.parse(line))}`);
"""


@pytest.fixture(scope="module")
def type_into():
    """Sends a slider what its page would, with the page's own reading of the text."""
    command = [find_deno_bin(), "eval", read("parse_number.js") + ANSWER_EACH_LINE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as deno:

        def type_into(slider, typed):
            print(json.dumps([typed, 'data-number="count"' in slider.html()]), file=deno.stdin, flush=True)
            box = f"{slider.name}-typed"
            slider.respond(Action(box, deno.stdout.readline(), fields={box: typed}))

        yield type_into


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("0.005", "0.005"),
        ("0,005", "0.005"),
        (" .5 ", "0.5"),
        ("0.7 %", "0.007"),
        ("5e-3", "0.005"),
        ("2/3", "2/3"),
        ("1,5", "1.5"),
        ("1.500", "1.5"),
        ("0.123456789", "0.123456789"),
        ("Any", "any"),
        ("0", "any"),
    ],
)
def test_a_number_can_be_typed_in_any_usual_way(type_into, typed, shown):
    slider = NumberSlider("lift", "lift", 10_000, zero="any", value=3)
    type_into(slider, typed)
    assert (slider.text, slider.problem) == (shown, "")


@pytest.mark.parametrize("typed", ["100000", "100,000", "100 000", "100.000", "1e5"])
def test_a_count_can_be_typed_with_its_thousands_marked(type_into, typed):
    slider = NumberSlider("neither", "neither", 10**6, whole=True)
    type_into(slider, typed)
    assert (slider.value, slider.text) == (100_000, "100,000")


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("typed", ["", "lots", "-1", "1/0", "nan", "1e999999999", "20000", "1,500,0", "3 4"])
def test_what_cannot_be_used_is_said_and_changes_nothing(type_into, typed, whole):
    slider = NumberSlider("x", "x", 10_000, whole=whole, value=3)
    type_into(slider, typed)
    assert slider.value == 3 and f"“{typed}” was not used" in slider.problem
    slider.value = 4
    assert slider.problem == ""


def test_nothing_is_rounded_or_guessed(type_into):
    count, lift = NumberSlider("both", "both", 1000, whole=True), NumberSlider("lift", "lift", 10_000)
    type_into(count, "2.5")
    type_into(lift, "1,500")
    assert count.problem and lift.problem and count.value == lift.value == 0
    with pytest.raises(ValueError, match="a share from 0 to 1"):
        NumberSlider("confidence", "confidence", 1).value = 75


def test_at_every_stop_of_lift_the_rules_are_those_that_its_readout_names():
    db = arm.datasets.titanic()
    explorer = arm.explore_rules(db, 0.01, 0.1)
    everything, lift = arm.association_rules(db, 0.01, 0.1), explorer.controls.min_lift
    for stop in lift.stops:
        lift.value = stop
        text = lift.text
        assert len(explorer.rules) == len(everything.filter(min_lift=0 if text == "any" else float(text)))
