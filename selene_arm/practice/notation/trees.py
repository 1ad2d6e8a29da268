"""Reads an FP-tree: as its branches, as nested brackets, or as an outline with one node on each line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selene_arm.core.text import show_item
from selene_arm.core.types import Item, Itemset
from selene_arm.practice.notation.lists import figures_of
from selene_arm.practice.notation.values import Figures, Unreadable
from selene_arm.practice.notation.words import Word, is_nothing, plain, signs_of, vocabulary

_ADVICE = "Write each branch from the root down, like this: (x: 3, y: 2); (y: 1)."
_LINKS = {"{": "(", "(": "(", ")": ")", ";": ";", ",": ",", "'": ",", ">": "-", "-": "-"}
_COUNT = re.compile(r"[:=][ndDw]|\([nw]\)|n|")


class _Node(NamedTuple):
    before: str  # what stands since the last node, as _LINKS has it, and new lines
    item: Item
    figures: Figures
    column: int


def read_tree(text: str, items: Itemset) -> dict[Itemset, Figures]:
    """Each node, as the items from the root down to it, with its count if it has one.

    >>> list(read_tree("a: 3 (b: 2, c: 1)", ("a", "b", "c")))
    [('a',), ('a', 'b'), ('a', 'c')]
    """
    drawn = re.sub("[─-╿]", " ", plain(text).expandtabs(4))
    words = vocabulary(items).words(drawn)
    nodes = [] if is_nothing(words) else list(_nodes(words, drawn))
    gaps = [node.before for node in nodes[1:]]
    if any(re.fullmatch(r"-?\(", gap) for gap in gaps):
        paths = _nested(nodes)
    elif gaps and all(re.fullmatch(r"\n-?", gap) for gap in gaps):
        paths = _outline(nodes)
    elif any(gap.endswith((")", "\n-")) for gap in gaps) or ("" in gaps and "\n" in gaps):
        paths = []  # it is drawn sideways, or level by level
    else:
        paths = _branches(nodes)
    is_flat = "\n" in gaps and all(len(path) == 1 for path in paths)
    if is_flat or len(paths) < len(nodes) or any(len(set(path)) < len(path) for path in paths):
        raise Unreadable(f"it is not clear which node is under which. {_ADVICE}", text)
    tree: dict[Itemset, Figures] = {}
    for path, node in zip(paths, nodes, strict=True):
        if tree.get(path) and node.figures and tree[path] != node.figures:
            raise Unreadable(
                f"one node of {show_item(node.item)} is given two different counts. {_ADVICE}", text
            )
        tree[path] = tree.get(path) or node.figures
    return tree


def _nodes(words: Sequence[Word], text: str) -> Iterator[_Node]:
    signs, at, before = signs_of(words), 0, ""
    while at < len(words):
        word, at = words[at], at + 1
        if len(word.items) == 1:
            count = words[at : found.end()] if (found := _COUNT.match(signs, at)) else ()
            column = word.start - text.rfind("\n", 0, word.start) - 1
            yield _Node(before, word.items[0], figures_of(count, of_rule=False), column)
            at, before = at + len(count), ""
        elif word.sign in _LINKS:
            before += "\n" if word.text == "\n" else _LINKS[word.sign]
        elif word.text.casefold() in ("root", "null"):
            before += "*"
        else:
            raise Unreadable(f"“{word.text}” is not an item or its count. {_ADVICE}", text)


def _branches(nodes: Sequence[_Node]) -> list[Itemset]:
    paths: list[Itemset] = []
    for node in nodes:
        goes_on = paths and re.fullmatch(r"[,-]*|\)-\(", node.before)
        paths.append((*(paths[-1] if goes_on else ()), node.item))
    return paths


def _nested(nodes: Sequence[_Node]) -> list[Itemset]:
    paths: list[Itemset] = [(nodes[0].item,)]
    parents: list[Itemset] = [()]
    for node in nodes[1:]:
        for sign in node.before:
            if sign == "(":
                parents.append(paths[-1])
            elif sign == ")" and len(parents) > 1:
                parents.pop()
        paths.append((*(paths[-1] if node.before == "-" else parents[-1]), node.item))
    return paths


def _outline(nodes: Sequence[_Node]) -> list[Itemset]:
    """A node is under the last one that stands to its left."""
    columns = [node.column for node in nodes]
    if "\n" not in nodes[0].before and columns[1] > min(columns[1:]):
        columns[0] = min(columns[1:])  # the first line has lost its indent to the label
    above: list[tuple[int, Itemset]] = [(-1, ())]
    paths = []
    for column, node in zip(columns, nodes, strict=True):
        above = [(left, path) for left, path in above if left < column]
        paths.append((*above[-1][1], node.item))
        above.append((column, paths[-1]))
    return paths
