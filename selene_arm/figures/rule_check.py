"""A cross-check as a wall of rules: which of them each side found."""

from collections.abc import Mapping, Sequence

from selene_arm.core.text import plural, show_items, show_ratio
from selene_arm.crosscheck import CrossCheck
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.shapes import Box, Frame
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


def rule_boxes(rules: Sequence[Rule], check: CrossCheck) -> dict[str, tuple[Look, list[str]]]:
    boxes = {}
    for i, rule in enumerate(rules):
        pair = check.rules.get((rule.antecedent, rule.consequent))
        look, _ = _LOOKS[(pair.ours is not None, pair.theirs is not None) if pair else (False, False)]
        x, y = map(show_items, rule)
        lines = [x, f"→ {y}", f"{show_ratio(rule.count, rule.antecedent_count)} {look.value.symbol}".strip()]
        boxes[f"rule-{i}"] = look, [shortened(line, (_WIDTH / _COLUMNS - 10) / _FONT) for line in lines]
    return boxes


def rule_wall(boxes: Mapping[str, tuple[Look, Sequence[str]]], caption: str) -> Diagram:
    diagram = Diagram(_WIDTH, _ROW * -(-len(boxes) // _COLUMNS) + 2, caption, legend=list(_LOOKS.values()))
    column = _WIDTH / _COLUMNS
    for i, (name, (look, lines)) in enumerate(boxes.items()):
        frame = Frame(column * (i % _COLUMNS + 0.5), _ROW * (i // _COLUMNS + 0.5), column - 7, _ROW - 8)
        diagram.add(Box(frame, lines, look, _FONT, name, bold_last=True))
    return diagram


def cross_check_diagram(rules: Sequence[Rule], check: CrossCheck) -> Diagram:
    found = plural(sum(pair.theirs is not None for pair in check.rules.values()), "rule")
    yours = "and so does yours" if check.agrees else f"and yours differs on {len(check.differences)}"
    return rule_wall(rule_boxes(rules, check), f"efficient-apriori finds {found}, {yours}.")
