"""What the players are sent, read as the browser reads it."""

import json
from functools import lru_cache
from xml.etree import ElementTree

parsed = lru_cache(maxsize=1)(json.loads)


def shown(player, **values):
    """Each (id, property) with its value, with the deferred parts in, and the controls at these values."""
    player._complete()
    deferred = parsed(player.deferred_text) or {"timelines": []}
    values, state = player.values | values, {}
    for timeline in player.scene["timelines"] + deferred["timelines"]:
        if all(values.get(name) == value for name, value in timeline["when"].items()):
            passed = sum(values[timeline["control"]] > end for end in timeline["until"][:-1])
            for gid, part, switches in timeline["tracks"]:
                state[gid, part] = [value for stretch, value in switches if stretch <= passed][-1]
                if part == "flag":
                    values[gid] = state[gid, part]
    return state


def boxes(player, **values):
    """The look, tip and cone of each box on show, by id."""
    state, found = shown(player, **values), {}
    for (_, part), markup in state.items():
        if part == "html" and markup.startswith("<svg"):
            for box in ElementTree.fromstring(markup).findall("{*}g[@data-id]"):
                gid = box.get("data-id")
                parts = ("look", "tip", "cone")
                found[gid] = {p: state.get((gid, f"data-{p}"), box.get(f"data-{p}")) for p in parts}
    return found
