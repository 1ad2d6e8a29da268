"""The explorer's views as markup. They are written directly: matplotlib takes too long for a slider."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape

import numpy as np

from selene_arm.core.baskets import Baskets
from selene_arm.core.measures import MEASURES
from selene_arm.core.text import plural, show_itemset, show_number, show_rule
from selene_arm.data.choices import quoted
from selene_arm.figures.rule_network_layout import HEIGHT, WIDTH
from selene_arm.figures.rule_plot_layout import Axis, Chart
from selene_arm.figures.svg_writer import svg_element
from selene_arm.results.rule import Rule
from selene_arm.results.rule_tables import USUAL_MEASURES
from selene_arm.results.rules import Rules
from selene_arm.results.tree import Rows
from selene_arm.widgets.elements import button, tag
from selene_arm.widgets.rule_explorer.held_out import HeldOutTest
from selene_arm.widgets.rule_explorer.item_search import Demand

HELD_OUT = "held-out "  # before the name of a measure
_LETTER_WIDTH = 7.8  # of a capital in a tick label
_EXAMPLES = 3


def matches(demands: Sequence[Demand]) -> str:
    """Says which items the searches found, wherever that is not just the name that was typed."""
    sentences = []
    for text, items, unknown in demands:
        sentences += [f"“{word}” finds no item." for word in unknown]
        if len(items) > 1:
            sentences.append(f"“{text}” finds {quoted(items, most=4)}.")
    if any(len(demand.items) > 1 for demand in demands):
        sentences.append("A name in quotes finds that item alone.")
    return f'<div class="arm-rules-matches">{escape(" ".join(sentences))}</div>' if sentences else ""


def table(
    rules: Rules,
    positions: Rows,
    first: int,
    by: str,
    ascending: Mapping[str, bool],
    test: HeldOutTest | None,
) -> str:
    """The rules at these positions, which start at rank `first`. `ascending` names the sorted column."""
    shown = rules.take(positions)
    columns = {"count": [f"{count:,}" for count in shown.values("count").tolist()]}
    columns |= {name: _numbers(shown, name) for name in (*USUAL_MEASURES, by)}
    if test:
        tested = test.rules.take(positions)
        columns |= {HELD_OUT + name: _numbers(tested, name) for name in ("confidence", "lift")}
    labels = {"antecedent": "if", "consequent": "then", "count": "baskets"}
    head = "".join(
        _heading(name, labels.get(name, name).replace("-", "\N{NON-BREAKING HYPHEN}"), ascending.get(name))
        for name in ("antecedent", "consequent", *columns)
    )
    if test:
        head += '<th aria-label="confirmed">✓</th>'
        columns["confirmed"] = ["✓" if is_confirmed else "no" for is_confirmed in test.confirmed[positions]]
    body = ""
    for place, rule, *numbers in zip(positions, shown, *columns.values(), strict=True):
        sides = (" ".join(tag("span", escape(str(item))) for item in side) for side in rule)
        cells = "".join(tag("td", cell) for cell in (*sides, *numbers))
        body += tag("tr", cells, data_act="rule", data_value=place, data_key=f"rule:{place}", tabindex=0)
    last = first + len(shown)
    return (
        f'<div class="arm-rules-scroll" data-key="from {first}"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
        f'<div class="arm-rules-line"><span>Tap a heading to sort, or a rule to look into it.</span>'
        f"<span>{first + 1:,} to {last:,} of {len(rules):,} "
        f"{button('← Back', 'page', '-1', data_key='back', disabled=first == 0)}"
        f"{button('Next →', 'page', '1', data_key='next', disabled=last == len(rules))}</span></div>"
    )


def _numbers(rules: Rules, measure: str) -> list[str]:
    return list(map(show_number, rules.values(measure).tolist()))


def _heading(name: str, label: str, is_ascending: bool | None) -> str:
    if is_ascending is None:
        return tag("th", button(label, "sort", name))
    arrow, direction = ("▲", "ascending") if is_ascending else ("▼", "descending")
    return tag("th", button(f"{label}\N{NO-BREAK SPACE}{arrow}", "sort", name), aria_sort=direction)


def chart(plan: Chart) -> str:
    """A chart under its key. Each dot tells its rule when it is pointed at."""
    left, right, top, bottom = (0, WIDTH, 0, HEIGHT) if plan.nodes else _inside_axes(plan)
    xs, ys = left + plan.x.share(plan.xs) * (right - left), bottom - plan.y.share(plan.ys) * (bottom - top)
    colours, key = plan.shading()
    columns = xs.tolist(), ys.tolist(), plan.radii.tolist(), colours, plan.positions.tolist(), _tips(plan)
    dots = [
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}" '
        f'data-act="rule" data-value="{position}" data-tooltip="{escape(tip)}"/>'
        for x, y, radius, colour, position, tip in zip(*columns, strict=True)
    ]
    if plan.nodes:
        marks = _network(plan, dots)
    else:
        marks = _axes(plan, left, right, top, bottom) + "".join(dots[::-1])
    swatches = "".join(f'<span><i style="background:{colour}"></i>{text}</span>' for colour, text in key)
    return (
        # With a key of its own, another chart is put in whole, which is quicker than dot by dot.
        f'<div class="arm-rules-chart"><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'data-key="{zlib.crc32(marks.encode())}" aria-label="{escape(plan.caption)}">{marks}</svg></div>'
        f'<div class="arm-rules-line"><span>{escape(plan.caption)}</span>'
        f"<span><b>{escape(plan.by)}</b>{swatches}</span></div>"
    )


def _inside_axes(plan: Chart) -> tuple[float, float, float, float]:
    """The left, right, top and bottom of what the labels leave. A matrix has long ones, on a slant."""
    wide_x, wide_y = (_LETTER_WIDTH * max(map(len, a.ticks.values()), default=0) for a in (plan.x, plan.y))
    if plan.stands_for:
        return max(wide_y + 32, 130), WIDTH - 8, 4, HEIGHT - (0.48 * wide_x + 18)
    return wide_y + 32, WIDTH - 8, 4, HEIGHT - 40


def _tips(plan: Chart) -> list[str]:
    dotted = plan.dotted
    tree = dotted.itemsets.tree
    names = map(show_rule, tree.itemsets(dotted.antecedents), tree.itemsets(dotted.consequents))
    measures = dict.fromkeys([*USUAL_MEASURES, plan.by])
    columns = [[f"{measure} {number}" for number in _numbers(dotted, measure)] for measure in measures]
    heads = [f"The best of {plural(n, 'rule')}:\n" for n in plan.stands_for] or [""] * len(dotted)
    rows = zip(heads, names, *columns, strict=True)
    return [f"{head}{name}\n{', '.join(values)}" for head, name, *values in rows]


def _axes(plan: Chart, left: float, right: float, top: float, bottom: float) -> str:
    def ticks(axis: Axis, start: float, end: float) -> list[tuple[str, str]]:
        places = start + axis.share(np.array(list(axis.ticks))) * (end - start)
        return [
            (f"{place:.1f}", escape(text)) for place, text in zip(places, axis.ticks.values(), strict=True)
        ]

    slant = 'text-anchor="end" transform="rotate(-24 {} {})"' if plan.stands_for else 'text-anchor="middle"'
    parts = [
        f'<path class="grid" d="M{x} {top}V{bottom}"/>'
        f'<text x="{x}" y="{bottom + 15}" {slant.format(x, bottom + 15)}>{text}</text>'
        for x, text in ticks(plan.x, left, right)
    ] + [
        f'<path class="grid" d="M{left} {y}H{right}"/>'
        f'<text x="{left - 6}" y="{y}" dy="4" text-anchor="end">{text}</text>'
        for y, text in ticks(plan.y, bottom, top)
    ]
    return (
        f'{"".join(parts)}<text class="title" x="{right}" y="{HEIGHT - 4}" text-anchor="end">'
        f"{plan.x.title}</text>"
        f'<text class="title" transform="translate(14 {(top + bottom) / 2}) rotate(-90)" '
        f'text-anchor="middle">{plan.y.title}</text>'
    )


def _network(plan: Chart, dots: list[str]) -> str:
    rules = [
        f'<g class="rule">{"".join(map(svg_element, links))}{dot}</g>'
        for links, dot in zip(plan.links, dots, strict=True)
    ]
    return f'<g text-anchor="middle">{"".join([*rules[::-1], *map(svg_element, plan.nodes)])}</g>'


def card(rule: Rule, held_out: Rule | None) -> str:
    """One rule in words, with its contingency table, some of its baskets and every measure."""
    both, x, y, n = rule.counts
    counts = rule.contingency_table()
    cells = replace(counts, x_name="X", y_name="Y")
    values = "".join(
        f'<div title="{escape(MEASURES[name].meaning)}">'
        f"<span>{escape(name)}</span><b>{show_number(value)}</b></div>"
        for name, value in rule.measures().items()
    )
    words = (
        f"Of the {plural(x, 'basket')} with X, the left side, {both:,} hold Y too: {both / x:.1%}, "
        f"against {y / n:.1%} of all baskets. Chance alone would give {show_number(counts.expected)}."
    )
    if held_out:
        with_x = plural(held_out.antecedent_count, "held-out basket")
        words += f" Of the {with_x} with X, {held_out.count:,} hold Y."
    return (
        f'<div class="arm-rules-card" role="group" aria-label="One rule" data-key="card">'
        f"<header><b>{escape(show_rule(*rule))}</b>{button('Close', 'close', data_key='close')}</header>"
        f'<p>{words}</p><div class="arm-rules-facts">{cells._repr_html_()}'
        f'<div class="arm-rules-measures">{values}</div></div><ul>{_examples(rule)}</ul></div>'
    )


def _examples(rule: Rule) -> str:
    """A few of the rule's baskets, each under what the file calls it."""
    baskets, positions = Baskets.of(rule.db), rule.basket_positions()[:_EXAMPLES]
    lines = ""
    for position, id_ in zip(positions, baskets.ids[positions].tolist(), strict=True):
        name = ", ".join(map(str, id_)) if isinstance(id_, tuple) else id_
        items = show_itemset(baskets[position])
        lines += tag("li", escape(f"{baskets.source.id_name} {name}: {items}"), title=items)
    return lines
