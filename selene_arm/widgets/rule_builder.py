"""Click items into either side of a rule, and see its baskets and measures."""

from collections.abc import Iterable
from itertools import product

from selene_arm.core.baskets import as_split
from selene_arm.core.text import show_rule
from selene_arm.core.types import Database, Item, Split
from selene_arm.figures.rule_baskets import census_for_rule, rule_diagram
from selene_arm.widgets import markup
from selene_arm.widgets.elements import button
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene, State
from selene_arm.widgets.slideshow import diagram_state

MAX_ITEMS = 6  # each one triples the states to work out
_OUT, _IN_X, _IN_Y = range(3)


def build_rule(db: Database, rule: Split | None = None, *, items: Iterable[Item] | None = None) -> Player:
    """A click moves an item into X, then into Y, then out again."""
    start = ((), ()) if rule is None else as_split(rule)
    census = census_for_rule(db, start, items)
    if len(census.items) > MAX_ITEMS:
        raise ValueError(f"The rule builder takes up to {MAX_ITEMS} items. Choose some with items=.")
    placings = list(product((_OUT, _IN_X, _IN_Y), repeat=len(census.items)))
    number = {placing: i for i, placing in enumerate(placings)}
    rules = [_rule(census.items, placing) for placing in placings]

    def state(placing: tuple[int, ...]) -> State:
        x, y = rules[number[placing]]
        changes = diagram_state(rule_diagram(census, x, y))
        changes["caption", "text"] = show_rule(x, y) + ("" if x and y else " needs an item on each side")
        for j, side in enumerate(placing):
            moved = *placing[:j], (side + 1) % 3, *placing[j + 1 :]
            changes[f"item-{j}", "data-set"] = markup.at(rule=number[moved])
            changes[f"item-{j}", "data-tip"] = f"Move {census.items[j]} {('into X', 'into Y', 'out')[side]}."
        return changes

    scene = Scene("Build a rule", values={"rule": rules.index(start)}, stops={"rule": [*number.values()]})
    title = '<b class="arm-grow arm-caption" data-id="caption"></b>'
    scene.html = (
        markup.control_bar(title, button("Clear", data_set=markup.at(rule=0)))
        + markup.tip_line("Tap an item in the top row: once for X, twice for Y, a third time to take it out.")
        + markup.picture(rule_diagram(census, *start))
    )
    scene.follow("rule", {i: state(placing) for i, placing in enumerate(placings)})
    return Player(scene, lambda values: rule_diagram(census, *rules[values["rule"]]))


def _rule(items: Iterable[Item], placing: tuple[int, ...]) -> Split:
    placed = list(zip(items, placing, strict=True))
    x, y = (tuple(item for item, side in placed if side == wanted) for wanted in (_IN_X, _IN_Y))
    return x, y
