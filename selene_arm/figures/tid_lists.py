"""Eclat's search: two lists of baskets at a time, above the tree of itemsets tried so far."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from selene_arm.algorithms import eclat
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import plural, show_item, show_items
from selene_arm.core.types import Itemset
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram, require_small
from selene_arm.figures.labels import names_within
from selene_arm.figures.legend import LINE_HEIGHT
from selene_arm.figures.shapes import PADDING, Frame, Shape, Text, fitted_box, fitted_text, focus
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import font_for, text_width
from selene_arm.figures.tree_layout import edge, lines_first, spread

Node: TypeAlias = eclat.Node[set[int]]

_SIGNS = {"tid-lists": "∩", "diffsets": "−", "bitmaps": "&"}
_ROW, _LEVEL, _TREE_TOP, _LABEL = 36, 64, 164, 290
_LEGEND = ((Look.CANDIDATE, "the two being combined"), (Look.FREQUENT, "frequent"), (Look.RARE, "too rare"))


def eclat_pictures(
    baskets: Sequence[Itemset],
    min_count: int,
    form: str = "tid-lists",
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> list[Diagram]:
    """The frequent items' lists, then one picture for each two lists that are combined."""
    search = _Search(baskets, min_count, form, conventions)
    opening = search.first_lists((int(search.body_height / _ROW) - len(search.family)) // 2)
    opening.body_height = search.body_height + LINE_HEIGHT  # as tall as the steps, so that nothing jumps
    return [opening, *map(search.step, range(len(search.tried)))]


def tid_lists_diagram(
    baskets: Sequence[Itemset],
    min_count: int,
    form: str = "tid-lists",
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Diagram:
    """The lists of the frequent items."""
    return _Search(baskets, min_count, form, conventions).first_lists()


def eclat_tree_diagram(
    baskets: Sequence[Itemset], min_count: int, conventions: Conventions = DEFAULT_CONVENTIONS
) -> Diagram:
    """Every itemset that Eclat tries, with its count."""
    return _Search(baskets, min_count, "tid-lists", conventions).whole_tree()


class _Search:
    def __init__(
        self, baskets: Sequence[Itemset], min_count: int, form: str, conventions: Conventions
    ) -> None:
        if form not in _SIGNS:
            raise ValueError(f"form is one of {', '.join(map(repr, _SIGNS))}, but got {form!r}.")
        require_small(len(baskets), 20, "baskets")
        self.n_baskets, self.min_count, self.form = len(baskets), min_count, form
        self.conventions = conventions
        self.family = eclat.first_family(eclat.tid_lists(baskets), min_count, conventions.order)
        require_small(len(self.family), 6, "frequent items")
        combine = eclat.subtract if form == "diffsets" else eclat.intersect
        self.tried = [child for _, tried in eclat.search(self.family, combine, min_count) for child in tried]
        self.nodes = {node.items: node for node in [*self.family, *self.tried]}
        self.depth = max(map(len, self.nodes), default=1)
        self.body_height = max(_TREE_TOP + _LEVEL * self.depth - 24, _ROW * len(self.family))

    def first_lists(self, first_row: int = 0) -> Diagram:
        how = "in the order given" if self.conventions.order else "shortest first"
        caption = (
            f"One pass lists the baskets of each item, and they are never read again. Here are the lists "
            f"of the frequent items (count {self.min_count} or more), {how}."
        )
        diagram = Diagram(WIDTH, _ROW * (len(self.family) + 0.2), caption)
        for row, node in enumerate(self.family, start=first_row):
            diagram.add(*self._list(row, node, "", Look.LIGHT))
        return diagram

    def step(self, position: int) -> Diagram:
        new = self.tried[position]
        a, b = self.nodes[new.items[:-1]], self.nodes[new.items[:-2] + new.items[-1:]]
        first, second = (b, a) if self._is_diffset(a) else (a, b)
        so_far = [*self.family, *self.tried[: position + 1]]
        shapes = [
            *self._list(0, first, "", Look.CANDIDATE),
            *self._list(1, second, _SIGNS[self.form], Look.CANDIDATE),
            *self._list(2, new, "=", self._look(new)),
            *lines_first(self._tree(so_far, _TREE_TOP, parents=(a, b))),
        ]
        return Diagram(WIDTH, self.body_height, self._caption(a, b, new), shapes, _LEGEND)

    def whole_tree(self) -> Diagram:
        caption = f"Eclat tries {plural(len(self.tried), 'itemset')} of two items or more."
        shapes = lines_first(self._tree(list(self.nodes.values()), top=24))
        return Diagram(WIDTH, _LEVEL * self.depth - 8, caption, shapes, _LEGEND[1:])

    def _is_diffset(self, node: Node) -> bool:
        return self.form == "diffsets" and len(node.items) > 1

    def _look(self, node: Node) -> Look:
        return Look.FREQUENT if node.count >= self.min_count else Look.RARE

    def _caption(self, a: Node, b: Node, new: Node) -> str:
        first, second, name = (self.conventions.show(node.items) for node in (a, b, new))
        baskets = plural(new.count, "basket")
        verdict = "frequent." if new.count >= self.min_count else "too rare, so this branch ends."
        if self.form == "diffsets":
            lost = f"{first} loses {plural(len(new.tids), 'basket')} by taking {show_item(b.items[-1])}"
            return f"{lost}. {name} is in {a.count} − {len(new.tids)} = {baskets}: {verdict}"
        return f"{first} and {second} share {baskets}. {name} is {verdict}"

    def _list(self, row: int, node: Node, sign: str, look: Look) -> Iterator[Shape]:
        tally_width = 270 if self.form == "diffsets" else 110
        y, cell = _ROW * (row + 0.6), min(56, (WIDTH - _LABEL - tally_width) / self.n_baskets)
        name = f"{sign} {'d' if self._is_diffset(node) else 't'}({show_items(node.items)})"
        yield fitted_text(Text(_LABEL - 10, y, name, 19, "right"), _LABEL - 10)
        ids = [self.conventions.basket_id(tid) for tid in range(1, self.n_baskets + 1)]
        size = font_for(ids, cell - 4, min(18, cell / 2))
        if any(size * text_width(id_) > cell - 4 - PADDING for id_ in ids):  # cut, they might all read alike
            ids, size = [str(tid) for tid in range(1, self.n_baskets + 1)], min(18, cell / 2)
        for tid, id_ in enumerate(ids, start=1):
            held = tid in node.tids
            text = str(int(held)) if self.form == "bitmaps" else id_ if held else ""
            frame = Frame(_LABEL + cell * (tid - 0.5), y, cell - 4, _ROW - 6)
            shown = look if held else Look.NEVER_GENERATED
            yield fitted_box(frame, [text], shown, size, focus(tid == 1))
        yield Text(_LABEL + cell * self.n_baskets + 10, y, self._tally(node), 18, colour=style.MUTED)

    def _tally(self, node: Node) -> str:
        """A diffset lists the baskets lost, so its count is the parent's less its length."""
        if not self._is_diffset(node):
            return f"count {node.count}"
        lost = len(node.tids)
        return f"{lost} lost: count {node.count + lost} − {lost} = {node.count}"

    def _tree(self, so_far: Sequence[Node], top: float, parents: Sequence[Node] = ()) -> Iterator[Shape]:
        """The edge from the parents to the last node is lit."""
        require_small(len(self.nodes) - len({child.items[:-1] for child in self.tried}), 16, "branches")
        root: Itemset = ()
        x, room = spread(root, lambda parent: [z for z in self.nodes if z[:-1] == parent], 4, WIDTH - 4)
        width = min(room - 4, 110)
        size = font_for((f"+{items[-1]}" for items in self.nodes), width, 17)
        names = names_within({items[-1] for items in self.nodes}, (width - PADDING) / size - text_width("+"))
        for node in so_far:
            items, y = node.items, top + _LEVEL * (len(node.items) - 1)
            if len(items) > 1:
                is_new = bool(parents) and node is so_far[-1]
                yield edge((x[items[:-1]], y - _LEVEL + 18), (x[items], y - 20), lit=is_new)
            name = f"{'+' if len(items) > 1 else ''}{names[items[-1]]}"
            look = Look.CANDIDATE if node in parents else self._look(node)
            yield fitted_box(Frame(x[items], y, width, 42), [name, f"×{node.count}"], look, size)
