"""The FP-tree: growing basket by basket, and giving up its conditional trees.

Each item has a row of its own, so that its header links run straight along that row.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from selene_arm.algorithms.fp_growth import FPTree, Node, Paths, fp_tree, grow
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import plural, show_item, show_items
from selene_arm.core.types import Item, Itemset
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram, require_small
from selene_arm.figures.labels import names_within
from selene_arm.figures.shapes import PADDING, Frame, Lines, Shape, Text, fitted_box, fitted_text, focus
from selene_arm.figures.style import Look, Pen
from selene_arm.figures.text_size import SMALLEST_FONT, font_for, text_width
from selene_arm.figures.tree_layout import elbow, lines_first, spread

_ROOT_Y, _HEIGHT, _HEADER = 56, 382, 96
_TALLEST_ROW = 62
_GROWTH_LEGEND = (
    (Look.FREQUENT, "shared: its count goes up"),
    (Look.CANDIDATE, "new node"),
    (Look.LIGHT, "header, linked (dashes) to its item's nodes"),
)
_MINING_LEGEND = (
    (Look.CANDIDATE, "the item's nodes, found by its links"),
    (Look.FREQUENT, "the paths above them"),
)


def fp_tree_diagram(
    tree: FPTree, suffix: Itemset = (), conventions: Conventions = DEFAULT_CONVENTIONS
) -> Diagram:
    """A finished tree with its header table. A conditional tree is named by its `suffix`."""
    width = min(WIDTH, max(320, _HEADER + 14 + 90 * _branches(_drawable(tree))))
    title = _title(suffix, conventions)
    caption = f"{title}: {plural(len(tree), 'node')} for the items {conventions.show(tree.header)}."
    height = min(_HEIGHT, _ROOT_Y + 26 + _TALLEST_ROW * len(tree.header))
    shapes = _tree(tree, tree, 4, width, {}, _names(tree.header))
    return Diagram(width, height, caption, [_heading(4, width - 8, title), *lines_first(shapes)])


def growth_pictures(
    baskets: Sequence[Itemset], min_count: int, conventions: Conventions = DEFAULT_CONVENTIONS
) -> list[Diagram]:
    """The tree after the first pass, and after each basket of the second."""
    require_small(len(baskets), 16, "baskets")
    paths = [(basket, 1) for basket in baskets]
    final = _drawable(fp_tree(paths, min_count, conventions.order))
    tree, short = FPTree(paths, min_count, conventions.order), _names(final.header)
    lines = [" ".join(map(short.__getitem__, tree.in_order(basket))) or "–" for basket in baskets]
    step = min(32, (_HEIGHT - 46) / len(baskets))
    size = font_for(lines, 230, min(18, step - 7))

    def picture(current: int, looks: Mapping[Node, Look], caption: str) -> Diagram:
        shapes = [_heading(4, 250, "Baskets, sorted"), _heading(280, 700, "Header table and FP-tree")]
        for row, line in enumerate(lines):
            look = Look.CHOSEN if row == current else Look.NEVER_GENERATED if row < current else Look.PLAIN
            shapes.append(fitted_box(Frame(120, 38 + step * (row + 0.5), 230, step - 3), [line], look, size))
        shapes += lines_first(_tree(tree, final, 280, WIDTH, looks, short, in_focus=next(iter(looks), None)))
        return Diagram(WIDTH, _HEIGHT, caption, shapes, _GROWTH_LEGEND)

    order = show_items(tree.header) or "none"
    how = "in the order given" if conventions.order else "commonest first"
    opening = f"Pass 1 counts the items. The frequent ones, {how}: {order}. Each basket is sorted so."
    pictures = [picture(-1, {}, opening)]
    for row, basket in enumerate(baskets):
        before = set(_nodes(tree))
        tree.insert(basket)
        on_path = [node for node in _nodes(tree) if _leads_to(node, tree.in_order(basket))][::-1]
        looks = {node: Look.FREQUENT if node in before else Look.CANDIDATE for node in on_path}
        new, held = len(tree) - len(before), sum(node.count for node in _nodes(tree))
        caption = (
            f"Basket {conventions.basket_id(row + 1)} shares {plural(len(on_path) - new, 'node')} "
            f"with earlier baskets and adds {new}. "
            f"The tree holds {plural(held, 'item')} in {plural(len(tree), 'node')}."
        )
        pictures.append(picture(row, looks, caption))
    return pictures


def mining_pictures(
    baskets: Sequence[Itemset], min_count: int, conventions: Conventions = DEFAULT_CONVENTIONS
) -> list[Diagram]:
    """One picture for each frequent itemset: the tree it is read from, its base and its conditional tree."""
    whole = _drawable(fp_tree([(basket, 1) for basket in baskets], min_count, conventions.order))
    visits = list(grow(whole, min_count))
    require_small(len(visits), 40, "frequent itemsets")
    if not visits:
        raise ValueError("No item is frequent, so there is no tree to mine. Lower the threshold.")
    trees = {(): whole} | {itemset: conditional for itemset, _, _, conditional in visits}
    return [_mining_step(trees, itemset, count, base, conventions) for itemset, count, base, _ in visits]


def _nodes(tree: FPTree) -> Iterable[Node]:
    return chain.from_iterable(tree.header.values())


def _drawable(tree: FPTree) -> FPTree:
    require_small(len(tree.header), 8, "frequent items")
    require_small(_branches(tree), 12, "branches")
    return tree


def _leads_to(node: Node, path: Itemset) -> bool:
    return path[: len(node.path())] == node.path()


def _branches(tree: FPTree) -> int:
    return sum(not node.children for node in _nodes(tree))


def _mining_step(
    trees: Mapping[Itemset, FPTree], itemset: Itemset, count: int, base: Paths, conventions: Conventions
) -> Diagram:
    item, suffix, name = itemset[0], itemset[1:], conventions.show(itemset)
    tree, conditional = trees[suffix], trees[itemset]
    if conditional.header:
        outcome = f"Frequent above it: {show_items(conditional.header)}. Mine that smaller tree next."
    else:
        outcome = f"Nothing {'above it is frequent' if base else 'stands above it'}, so this branch ends."
    caption = f"The links of {show_item(item)} add up to {count}, so {name} is frequent. {outcome}"
    diagram = Diagram(WIDTH, _HEIGHT, caption, legend=_MINING_LEGEND)
    above = [node for node in _nodes(tree) if any(_leads_to(node, end.path()) for end in tree.header[item])]
    looks = {node: Look.CANDIDATE if node.item == item else Look.FREQUENT for node in above}
    short = _names(trees[()].header)
    diagram.add(_heading(4, 460, _title(suffix, conventions)), _heading(505, 170, "Pattern base"))
    diagram.add(*lines_first(_tree(tree, tree, 4, 480, looks, short, linked=[item])))
    lines = [f"{' '.join(map(short.__getitem__, path))} ×{n}" for path, n in base]
    size = font_for(lines, 170, 17)
    for row, line in enumerate(lines):
        diagram.add(fitted_box(Frame(590, _ROOT_Y + 28 * row, 170, 25), [line], Look.FREQUENT, size))
    diagram.add(_heading(700, 296, _title(itemset, conventions))._replace(data=focus()))
    diagram.add(*lines_first(_tree(conditional, conditional, 700, WIDTH, {}, short)))
    return diagram


def _title(suffix: Itemset, conventions: Conventions) -> str:
    return f"Conditional tree of {conventions.show(suffix)}" if suffix else "The whole FP-tree"


def _names(items: Iterable[Item]) -> dict[Item, str]:
    """Short enough for the header table, with a count after them."""
    return names_within(items, (_HEADER - 2 * PADDING) / SMALLEST_FONT - text_width(": 00"))


def _heading(x: float, width: float, text: str) -> Shape:
    return fitted_text(Text(x, 16, text, 17), width)


def _tree(
    tree: FPTree,
    outline: FPTree,
    left: float,
    right: float,
    looks: Mapping[Node, Look],
    names: Mapping[Item, str],
    linked: Collection[Item] = (),
    in_focus: Node | None = None,
) -> Iterator[Shape]:
    """Each node of `tree`, where the node with the same path stands in `outline`."""
    places, room = spread(outline.root, lambda node: node.children.values(), left + _HEADER + 10, right)
    x = {node.path(): place for node, place in places.items()}
    step = min(_TALLEST_ROW, (_HEIGHT - _ROOT_Y - 26) / max(len(names), 1))
    y = {item: _ROOT_Y + step * (rank + 1) for item, rank in tree.rank.items()}
    width, height = min(room - 10, 104), min(30, step - 12)
    size = font_for((f"{names[item]}: {outline.counts[item]}" for item in tree.header), width, 18)
    yield fitted_box(Frame(x[()], _ROOT_Y, 54, 26), ["root"], Look.PLAIN, 16)
    for item, nodes in tree.header.items():
        entry = f"{names[item]}: {tree.counts[item]}"
        frame = Frame(left + _HEADER / 2, y[item], _HEADER, height)
        look, thickness = (Look.CANDIDATE, 2.6) if item in linked else (Look.LIGHT, 1.3)
        yield fitted_box(frame, [entry], look, font_for([entry], _HEADER, 18))
        reach = max((x[node.path()] for node in nodes), default=frame.x)
        dashes = 3 * thickness, 3 * thickness
        yield Lines([[(frame.x, y[item]), (reach, y[item])]], Pen(style.BLUE, thickness, dashes))
        for node in nodes:
            path = node.path()
            parent = x[path[:-1]], y[path[-2]] if len(path) > 1 else _ROOT_Y
            yield elbow(parent, (x[path], y[item]), step / 2, lit=node in looks)
            label = f"{names[item]}: {node.count}"
            if size * text_width(label) > width - PADDING:
                label = str(node.count)  # its row names the item anyway
            frame = Frame(x[path], y[item], width, height)
            yield fitted_box(frame, [label], looks.get(node, Look.PLAIN), size, focus(node is in_focus))
