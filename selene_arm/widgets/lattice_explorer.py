"""Both lattices and the rule table, under minsup and minconf sliders."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from selene_arm.algorithms.census import Census
from selene_arm.core.baskets import as_itemset
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.garbage_collector import collector_paused
from selene_arm.core.thresholds import as_fraction, least_count, min_confidence_of
from selene_arm.core.types import Database, Item, Itemset, Threshold
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import census_to_draw, is_folded
from selene_arm.figures.lattice import MAX_ITEMS
from selene_arm.widgets import markup
from selene_arm.widgets.itemset_pane import ItemsetPane
from selene_arm.widgets.lattice_states import BasketStrip
from selene_arm.widgets.player import Player
from selene_arm.widgets.rule_pane import RulePane
from selene_arm.widgets.scene import Scene, flag
from selene_arm.widgets.support_range import SupportRange, n_rules, starting_count

DEFAULT_MIN_CONFIDENCE = 0.75
ITEMSETS, RULES = 0, 1  # the values of the control `view`
# A part that is larger than this, and not on show at first, is made once the rest is on screen.
_MOST_RULES_AT_ONCE, _MOST_PICTURES_AT_ONCE = 700, 16
_WHOLE, _FOLDED = {"view": ITEMSETS, "folded": 0}, {"view": ITEMSETS, "folded": 1}
_ON_ITEMSETS, _ON_RULES = markup.at(view=ITEMSETS), markup.at(view=RULES)
_TWENTIETHS = [i / 20 for i in range(21)]
_HELP = "Tap a box, or point at it, to see why it has its fate."
_PAGE = """{controls}
<div class="arm-bar">
  <span class="arm-grow arm-caption" data-when='{on_itemsets}' data-id="itemset-tally"></span>
  <span class="arm-grow" data-when='{on_rules}'>{menu} <span data-id="rule-tally"></span></span>
  <span class="arm-buttons">
    <button data-id="fold" data-pressed='{folded}' title="Draw only what Apriori touches">Fold</button>
    <button data-set='{on_itemsets}' data-pressed='{on_itemsets}'>Itemsets</button>
    <button data-set='{on_rules}' data-pressed='{on_rules}'>Rules</button>
  </span>
</div>
<div class="arm-columns">
  <div data-id="stage">{pictures}{tip}{baskets}</div>
  {table}
</div>"""


def explore_lattice(
    db: Database,
    min_support: Threshold | None = None,
    min_confidence: Threshold = DEFAULT_MIN_CONFIDENCE,
    *,
    min_count: int | None = None,
    join: str = "prefix",
    items: Iterable[Item] | None = None,
    itemset: Iterable[Item] | None = None,
    folded: bool | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Player:
    """Drag minsup and minconf, and watch the pruned regions move. `itemset` opens on that one's rules.

    A `folded` lattice draws only what Apriori touches. It is the default past 8 items.
    The traits `min_support` and `min_confidence` can be set, observed, or linked to other widgets.
    """
    census = census_to_draw(db, items, order, conventions, whole=folded is False)
    explorer = LatticeExplorer(census, min_support, min_confidence, min_count, join)
    if itemset is None:
        return Player(explorer.scene(folded=folded), explorer.draw)
    if (chosen := as_itemset(itemset)) not in explorer.rules.itemsets:
        held = "share a basket" if explorer.supports.lowest == 1 else "are frequent together"
        raise ValueError(
            f"itemset= needs two or more items that {held}, not {census.conventions.show(chosen)}."
        )
    return Player(explorer.scene(RULES, chosen, folded), explorer.draw)


class LatticeExplorer:
    """Makes the scene and its still pictures."""

    def __init__(
        self,
        census: Census,
        min_support: Threshold | None,
        min_confidence: Threshold,
        min_count: int | None = None,
        join: str = "prefix",
    ) -> None:
        self.census, self.min_count = census, starting_count(census, min_support, min_count)
        if self.min_count > census.n_baskets:
            raise ValueError(f"min_count={min_count} is more than the {census.n_baskets} baskets. Lower it.")
        self.min_support = self.min_count / census.n_baskets if min_support is None else float(min_support)
        self.min_confidence = min_confidence_of(min_confidence)
        self.supports = SupportRange(census, join, self.min_count)
        self.strip = BasketStrip(census)
        self.rules = RulePane(self.supports, self.strip)
        self.itemsets = ItemsetPane(self.supports, self.strip, self.rules.opens)
        self._can_unfold = len(census.items) <= MAX_ITEMS

    def chosen_itemset(self, values: Mapping[str, Any]) -> Itemset | None:
        """The itemset in the menu, when the controls have these values."""
        return self.rules.itemsets[values["itemset"]] if self.rules.itemsets else None

    def draw(self, values: Mapping[str, Any]) -> Diagram:
        min_count = max(1, least_count(as_fraction(values["min_support"]), self.census.n_baskets))
        if values["view"] == RULES and (itemset := self.chosen_itemset(values)):
            return self.rules.draw(itemset, min_count, as_fraction(values["min_confidence"]))
        return self.itemsets.draw(min_count, values["folded"] or not self._can_unfold)

    @collector_paused()
    def scene(
        self, view: int = ITEMSETS, itemset: Itemset | None = None, folded: bool | None = None
    ) -> Scene:
        """Open on this view. If `itemset` has no rules here, the menu starts on a telling one."""
        rules, folded = self.rules, not self._can_unfold or is_folded(self.census.items, folded)
        if itemset in rules.opens:
            chosen = rules.itemsets.index(itemset)
        else:
            chosen = rules.most_telling(self.min_count, self.min_confidence)
        scene = Scene("Itemset and rule lattices", values={"view": view, "folded": int(folded)})
        self._lay_out(scene, chosen)
        if self._can_unfold:
            self.itemsets.animate_whole(scene, _WHOLE)
            scene.follow("folded", {n: {("fold", "data-set"): markup.at(folded=1 - n)} for n in (0, 1)})
            scene.fix({("fold", "hidden"): None}, {"view": ITEMSETS})
        else:
            scene.fix(flag("folded", 1))
        many_pictures = len(self.supports.turning_counts) > _MOST_PICTURES_AT_ONCE
        is_slow = many_pictures and (view == RULES or not folded)
        scene.add(partial(self.itemsets.animate_folded, when=_FOLDED), _FOLDED, is_slow)
        many_rules = n_rules(rules.counts) > _MOST_RULES_AT_ONCE
        if many_rules and view == RULES:
            rules.animate(scene, [chosen])
        scene.add(rules.animate_all, {"view": RULES, "lattice": ""}, is_slow=many_rules)
        return scene

    def _lay_out(self, scene: Scene, chosen: int) -> None:
        n, minsup, minconf = self.census.n_baskets, self.min_support, float(self.min_confidence)
        shares = [count / n for count in self.supports.stop_counts if count != self.min_count]
        counts = range(self.supports.lowest, n + 1)
        names = list(map(self.census.conventions.show, self.rules.itemsets))
        views = {"itemset-view": _WHOLE, "folded-view": _FOLDED, "rule-view": {"view": RULES}}
        pictures = (markup.picture(data_id=name, data_when=markup.at(**when)) for name, when in views.items())
        scene.html = _PAGE.format(
            controls=markup.control_bar(
                markup.share_slider(scene, "min_support", "minsup", shares, minsup, _ON_ITEMSETS, counts),
                markup.share_slider(scene, "min_confidence", "minconf", _TWENTIETHS, minconf, _ON_RULES),
            ),
            menu=markup.menu(scene, "itemset", "Rules of", names, chosen),
            on_itemsets=_ON_ITEMSETS,
            on_rules=_ON_RULES,
            folded=markup.at(folded=1),
            pictures="".join(pictures),
            tip=markup.tip_line(_HELP, opens="Show its rules"),
            baskets=self.strip.html(),
            table=markup.table("All rules", "support", "confidence", "lift"),
        )
        scene.fix(flag("lattice", "") | {("stage", "data-span"): "all", ("fold", "hidden"): ""})
        tally = "" if names else "No two items are together often enough to have rules."
        scene.fix({("rule-view", "html"): "", ("rule-tally", "html"): tally}, {"view": RULES})
