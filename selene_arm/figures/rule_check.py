"""A cross-check as a wall of rules: which of them each side found."""

from collections.abc import Sequence
from math import ceil

from selene_arm.core.text import plural, show_items, show_ratio
from selene_arm.crosscheck import CrossCheck
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.shapes import Box, Frame, focus
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import shortened
from selene_arm.results.rule import Rule

_WIDTH, _COLUMNS, _ROW, _FONT = 1100, 8, 68, 14
_LOOKS = {
    (True, True): (Look.FREQUENT, "both find it"),
    (False, True): (Look.RARE, "yours misses it"),
    (True, False): (Look.PRUNED, "only yours finds it"),
    (False, False): (Look.NEVER_GENERATED, "neither does"),
}


def cross_check_diagram(rules: Sequence[Rule], check: CrossCheck) -> Diagram:
    found = plural(sum(pair.theirs is not None for pair in check.rules.values()), "rule")
    yours = "and so does yours" if check.agrees else f"and yours differs on {len(check.differences)}"
    caption, height = f"efficient-apriori finds {found}, {yours}.", _ROW * ceil(len(rules) / _COLUMNS) + 2
    diagram, column = Diagram(_WIDTH, height, caption, legend=list(_LOOKS.values())), _WIDTH / _COLUMNS
    for i, rule in enumerate(rules):
        pair = check.rules.get((rule.antecedent, rule.consequent))
        ours, theirs = (pair.ours is not None, pair.theirs is not None) if pair else (False, False)
        look, _ = _LOOKS[ours, theirs]
        x, y = map(show_items, rule)
        lines = [x, f"→ {y}", f"{show_ratio(rule.count, rule.antecedent_count)} {look.symbol}"]
        lines = [shortened(line, (column - 10) / _FONT) for line in lines]
        frame = Frame(column * (i % _COLUMNS + 0.5), _ROW * (i // _COLUMNS + 0.5), column - 7, _ROW - 8)
        diagram.add(Box(frame, lines, look, _FONT, f"rule-{i}", bold_last=True, data=focus(ours != theirs)))
    return diagram
