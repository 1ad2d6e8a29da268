"""Makes a question of any kind: from a seed, or from a lecturer's or student's own data."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from functools import cache
from importlib import import_module
from itertools import product
from random import Random
from typing import Any

from selene_arm.core import thresholds
from selene_arm.core.baskets import as_itemset
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import show_items
from selene_arm.core.types import Database, Item, Itemset, Threshold
from selene_arm.practice.notation.words import MAX_LENGTH
from selene_arm.practice.questions.data_fields import ORDER, DataField, read_share
from selene_arm.practice.questions.drawing import CONFIDENCES, Dice
from selene_arm.practice.questions.hand_sized import counts_to_try, hand_sized_itemsets, require_hand_sized
from selene_arm.practice.questions.options import DIFFICULTIES, KINDS, THEMES, Difficulty
from selene_arm.practice.questions.question import Question
from selene_arm.tracing import baskets_and_conventions

_TRIES = 5000
_CHOSEN = ("min_count", "min_confidence")  # where a kind needs one, and it is left out
_NO_OPTIONS = ("dice", *(field.name for field in fields(Question)))


@cache
def kind_named(name: str) -> type[Question]:
    if name not in KINDS:
        raise ValueError(f"kind is one of {', '.join(map(repr, question_kinds()))}, not {name!r}.")
    members = vars(import_module(f"selene_arm.practice.questions.kinds.{name}")).values()
    return next(m for m in members if isinstance(m, type) and getattr(m, "kind", None) == name)


def question_kinds() -> list[str]:
    """The names of the kinds of question, in the order in which the lessons treat them."""
    return sorted(KINDS, key=lambda name: (kind_named(name).lesson, name))


def make_question(
    seed: int | None = None,
    *,
    kind: str = "apriori",
    difficulty: str = "medium",
    theme: str | Iterable[Item] = "letters",
    baskets: Database | None = None,
    min_support: Threshold | str | None = None,
    min_count: int | None = None,
    min_confidence: Threshold | str | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
    **options: Any,
) -> Question:
    """A question that can be worked by hand, with its solution and its marking.

    The same seed gives the same question everywhere. `theme` is a name or your own list of items.
    With your own `baskets`, any threshold that you leave out is chosen to make the question worth setting.
    A threshold is shown as you write it: 0.6, "60%" or "3/5".
    `order` and `conventions` follow your textbook. Some kinds have `options` of their own, such as `join`.
    """
    random = Random(None if seed is None else thresholds.whole_number(seed, "seed", least=0))
    chosen = kind_named(kind)
    if baskets is not None:
        options["baskets"], conventions = baskets_and_conventions(baskets, order, conventions)
        require_hand_sized(options["baskets"])
    shares = {"min_support": min_support, "min_confidence": min_confidence}
    as_written = {name: _as_written(share) for name, share in shares.items() if share is not None}
    support, confidence = (read_share(s, name) if isinstance(s, str) else s for name, s in shares.items())
    if support is not None or min_count is not None:
        n_baskets = len(options.get("baskets", ())) or (0 if support is None else _n_drawn(kind, difficulty))
        options["min_count"] = thresholds.min_count_of(n_baskets, support, min_count)
    if confidence is not None:
        options["min_confidence"] = float(thresholds.min_confidence_of(confidence))

    if baskets is not None or is_own_data(kind, options):
        question = _given(chosen, conventions.for_items((), order), options)
    else:
        size = _size(difficulty)
        items = theme_items(theme, size, chosen.fewest_items)
        question = _drawn(chosen, Dice(random, size, items, conventions.for_items(items, order)), options)
    return replace(question, as_written=as_written) if as_written else question


def _as_written(share: Threshold | str) -> str:
    """A float such as 1 / 3 was written as a fraction."""
    text = str(share).strip()
    return str(thresholds.as_fraction(share)) if isinstance(share, float) and len(text) > 8 else text


@cache
def _n_drawn(kind: str, difficulty: str) -> int:
    """How many baskets a generated question has."""
    if not (baskets := getattr(make_question(0, kind=kind, difficulty=difficulty), "baskets", ())):
        raise ValueError(f"min_support is a share of the baskets. For {kind!r}, pass baskets too.")
    return len(baskets)


def _size(difficulty: str) -> Difficulty:
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"difficulty is one of {', '.join(map(repr, DIFFICULTIES))}, not {difficulty!r}.")
    return DIFFICULTIES[difficulty]


def _given(kind: type[Question], conventions: Conventions, options: dict[str, Any]) -> Question:
    _check(options, kind.given, f"With your own data, {kind.kind!r}")
    for name in options.keys() & {"frequent", "candidates"}:
        options[name] = hand_sized_itemsets(options[name], name)
    tries: dict[str, Any] = {name: [list(v) if isinstance(v, Iterator) else v] for name, v in options.items()}
    if keywords(kind.given).get("min_count"):
        tries["min_count"] = counts_to_try(options["baskets"], options.get("min_count"))
    if keywords(kind.given).get("min_confidence"):
        tries.setdefault("min_confidence", CONFIDENCES)
    every_way = (dict(zip(tries, values, strict=True)) for values in product(*tries.values()))
    question = max((kind.given(conventions=conventions, **data) for data in every_way), key=lambda q: q.merit)
    if len(repr(question.answers())) > MAX_LENGTH:
        raise ValueError(
            f"A question is worked by hand, but these answers run to over {MAX_LENGTH:,} characters. "
            "Raise the thresholds, or leave out some items."
        )
    return question


def _drawn(kind: type[Question], dice: Dice, options: dict[str, Any]) -> Question:
    _check(options, kind.draw, f"Without data of your own, {kind.kind!r}")
    for _ in range(_TRIES):
        if drawn := kind.draw(dice, **options):
            return drawn
    raise ValueError(
        "No question is worth setting at those thresholds. Lower them, or try another difficulty."
    )


@cache
def keywords(maker: Callable[..., object]) -> dict[str, bool]:
    """What a kind's `draw` or `given` takes, and whether it needs each."""
    parameters = inspect.signature(maker).parameters.values()
    return {p.name: p.default is p.empty for p in parameters if p.name not in _NO_OPTIONS}


def is_own_data(kind: str, names: Iterable[str]) -> bool:
    """Whatever only `given` takes is somebody's own data."""
    chosen = kind_named(kind)
    return any(name in keywords(chosen.given) and name not in keywords(chosen.draw) for name in names)


def required_fields(kind: str) -> list[str]:
    return _required(kind_named(kind).given)


def _required(maker: Callable[..., object]) -> list[str]:
    return [name for name, is_needed in keywords(maker).items() if is_needed and name not in _CHOSEN]


def _check(options: Mapping[str, Any], maker: Callable[..., object], who: str) -> None:
    if unknown := [name for name in options if name not in keywords(maker)]:
        raise TypeError(f"{who} takes {', '.join(keywords(maker)) or 'no options'}, but not {unknown[0]}.")
    if missing := [name for name in _required(maker) if name not in options]:
        raise TypeError(f"{who} also needs {' and '.join(missing)}.")


class BadField(ValueError):
    def __init__(self, field: DataField, problem: Exception) -> None:
        super().__init__(f"{field.label}: {problem}")
        self.name, self.problem = field.name, str(problem)


def read_data(kind: str, typed: Mapping[str, Any]) -> dict[str, Any]:
    """Arguments for `make_question`. Text is read by the field of its name, and a blank is left out."""
    data = {name: value for name, value in typed.items() if value is not None and str(value).strip()}
    items: set[Item] = set()
    for field in sorted((*kind_named(kind).fields, ORDER), key=lambda field: not field.is_lines):
        value: Any = data.get(field.name)
        if value is not None and (field.is_lines or isinstance(value, str)):
            try:
                value = data[field.name] = field.read(value, tuple(sorted(items)))
                if field.is_lines:
                    items.update(*(value.values() if isinstance(value, dict) else value))
            except (ValueError, TypeError) as problem:
                raise BadField(field, problem) from problem
    return data


def question_from_text(kind: str, texts: Mapping[str, Any]) -> Question:
    """The question on the data that somebody has typed into the kind's fields."""
    data = read_data(kind, texts)
    for field in kind_named(kind).fields:
        if field.name in required_fields(kind) and field.name not in data:
            raise BadField(field, ValueError(f"This is needed. An example is {field.example}."))
    return make_question(kind=kind, **data)


class SpareItems(UserWarning):
    """A theme has more items than its questions use."""


def theme_items(theme: str | Iterable[Item], size: Difficulty, fewest: int = 0) -> Itemset:
    if isinstance(theme, str) and theme not in THEMES:
        raise ValueError(
            f"theme is one of {', '.join(map(repr, THEMES))}, or a list of items, not {theme!r}."
        )
    items = as_itemset(THEMES[theme].split() if isinstance(theme, str) else theme)
    if len(items) < size.n_items:
        raise ValueError(f"This difficulty needs {size.n_items} different items, but got {len(items)}.")
    n_items = max(size.n_items, fewest)
    if len(items) > n_items and not isinstance(theme, str):
        message = f"This difficulty has {n_items} items, so it leaves out {show_items(items[n_items:])}."
        warnings.warn(message, SpareItems, stacklevel=3)
    return items[:n_items]
