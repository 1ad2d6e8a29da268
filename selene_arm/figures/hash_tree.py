"""A hash tree, and one basket's way through it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from selene_arm.algorithms.hash_tree import HashTree, Node
from selene_arm.core.text import plural, show_item, show_items
from selene_arm.core.types import Itemset
from selene_arm.figures.diagram import WIDTH, Diagram, require_small
from selene_arm.figures.shapes import Box, Frame, Shape, Text, fitted_box, fitted_text, focus
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import font_for
from selene_arm.figures.tree_layout import elbow, lines_first, spread

_LEVEL, _ROW, _TOP = 88, 27, 26
_LEGEND = (
    (Look.CANDIDATE, "the basket is here"),
    (Look.FREQUENT, "tested: in the basket"),
    (Look.RARE, "tested: not in it"),
    (Look.PLAIN, "not tested"),
)


def hash_tree_diagram(tree: HashTree, basket: Itemset | None = None) -> Diagram:
    """The tree; with a basket, also every node that it reaches and every candidate that it is tested on."""
    if basket is not None:
        return replace(hash_tree_pictures(tree, basket)[-1], legend=_LEGEND[1:])
    leaves = _drawable_leaves(tree)
    caption = f"A hash tree of {plural(sum(map(len, leaves)), 'candidate')}."
    return _diagram(tree, (), [], None, caption, min(WIDTH, 20 + 110 * len(leaves)))


def hash_tree_pictures(tree: HashTree, basket: Itemset) -> list[Diagram]:
    """The tree, then one picture for each node that the basket reaches, then the outcome."""
    n_candidates, route = sum(map(len, _drawable_leaves(tree))), dict(tree.route(basket))
    tested = [candidate for node in route for candidate in node.candidates]
    first = (
        f"{plural(n_candidates, 'candidate')}, sorted into leaves by the first item, then the second, and so "
        f"on. Which leaves can hold a subset of the basket {_in_braces(basket)}?"
    )
    last = (
        f"The basket was tested against {len(tested)} of the {n_candidates} candidates, and holds "
        f"{sum(map(set(basket).issuperset, tested))}. No other leaf can hold a subset of it."
    )
    steps = [(node, _caption(tree, basket, node, chosen)) for node, chosen in route.items()]
    pictures = []
    for n_reached, (here, caption) in enumerate([(None, first), *steps, (None, last)]):
        diagram = _diagram(tree, basket, list(route)[:n_reached], here, caption, WIDTH)
        diagram.add(fitted_text(Text(10, _TOP, f"basket {_in_braces(basket)}", 19), 390))
        pictures.append(replace(diagram, legend=_LEGEND))
    return pictures


def _drawable_leaves(tree: HashTree) -> list[Sequence[Itemset]]:
    leaves = [node.candidates for node, _ in _nodes(tree.root) if node.candidates]
    require_small(len(leaves), 16, "leaves")
    require_small(max(map(len, leaves)), 8, "candidates in a leaf")
    return leaves


def _nodes(node: Node, depth: int = 0) -> Iterator[tuple[Node, int]]:
    yield node, depth
    for child in node.children.values():
        yield from _nodes(child, depth + 1)


def _in_braces(items: Itemset) -> str:
    """In the order given, which is the one in which the tree hashes them."""
    return f"{{{show_items(items)}}}"


def _nth(n: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(n, f"{n}th")


def _caption(tree: HashTree, basket: Itemset, node: Node, chosen: Itemset) -> str:
    where = f"Hashing {', then '.join(map(show_item, chosen))} leads here" if chosen else "Start at the root"
    if node.candidates:
        held = [_in_braces(c) for c in node.candidates if set(basket).issuperset(c)]
        outcome = f"Count {' and '.join(held)}." if held else "None is in the basket."
        return f"{where}, to a leaf: test its {plural(len(node.candidates), 'candidate')}. {outcome}"
    later = basket[basket.index(chosen[-1]) + 1 :] if chosen else basket
    rest = [item for item in later if item in tree.branch]
    options = tree.next_items(tuple(rest), chosen)
    if not options:
        return f"{where}, but too few items are left to make a candidate."
    return f"{where}. A subset's {_nth(len(chosen) + 1)} item can be {' or '.join(map(show_item, options))}."


def _diagram(
    tree: HashTree, basket: Itemset, reached: Collection[Node], here: Node | None, caption: str, width: float
) -> Diagram:
    depth = dict(_nodes(tree.root))
    x, room = spread(tree.root, lambda node: node.children.values(), 10, width - 10)
    y = {node: _TOP + _LEVEL * depth[node] for node in depth}
    box_width = min(room - 12, 190)
    names = {c: " ".join(map(show_item, c)) for node in depth for c in node.candidates}
    size = font_for(names.values(), box_width, 18)

    def fork(node: Node) -> Iterator[Shape]:
        for branch, child in node.children.items():
            yield elbow((x[node], y[node]), (x[child], y[child]), 26, lit=child in reached)
            items = ",".join(show_item(item) for item, its in tree.branch.items() if its == branch)
            yield fitted_box(Frame(x[child], y[node] + 48, box_width, 20), [items], Look.BLANK, min(size, 15))
        look = Look.CANDIDATE if node is here else Look.LIGHT if node in reached else Look.PLAIN
        frame = Frame(x[node], y[node], 104, 28)
        yield fitted_box(frame, [f"{_nth(depth[node] + 1)} item"], look, 15, focus(node is here))

    def leaf(node: Node) -> Iterator[Shape]:
        if node is here:
            rows = len(node.candidates)
            halo = Frame(x[node], y[node] + _ROW * (rows - 1) / 2, box_width + 12, _ROW * rows + 10)
            yield Box(halo, [], Look.CANDIDATE, data=focus())
        for row, candidate in enumerate(node.candidates):
            tested = Look.FREQUENT if set(basket).issuperset(candidate) else Look.RARE
            frame = Frame(x[node], y[node] + _ROW * row, box_width, _ROW - 3)
            yield fitted_box(frame, [names[candidate]], tested if node in reached else Look.PLAIN, size)

    shapes = (shape for node in depth for shape in (fork if node.children else leaf)(node))
    height = max(y[node] + _ROW * len(node.candidates) for node in depth) + 6
    return Diagram(width, height, caption, lines_first(shapes))
