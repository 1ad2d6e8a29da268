"""The question that is asked when baskets can be read in more than one way."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from selene_arm.core.baskets import Baskets
from selene_arm.core.source import as_arguments
from selene_arm.core.text import plural, short, show_itemset
from selene_arm.core.types import Itemset

MOST_READINGS = 6  # that are listed whole; past these, one thing is asked at a time

Arguments: TypeAlias = dict[str, Any]  # of `read_baskets`
Spelling: TypeAlias = Callable[[Arguments], str]  # as in Python, or as the command's flags
Outcomes: TypeAlias = dict[Hashable, "Choice"]  # readings that give the same baskets have the same key
Result = TypeVar("Result", bound=Baskets)


class Choice(NamedTuple):
    """One answer: the arguments that give it, and its meaning in plain words.

    A whole reading is tried, and then tells of its baskets. One with a sample is a step, and is not tried.
    """

    options: Arguments
    meaning: str
    sample: str = ""
    n_baskets: int = 0
    n_items: int = 0
    first_baskets: tuple[Itemset, ...] = ()

    @property
    def outcome(self) -> str:
        """
        >>> Choice({}, "", "", 3, 2, (("jam", "tea"), ("tea",))).outcome
        '3 baskets of 2 items: {jam, tea}, {tea}, …'
        """
        if not self.n_baskets:
            return self.sample
        shown = [short(show_itemset(basket), 50) for basket in self.first_baskets]
        if self.n_baskets > len(shown):
            shown.append("…")
        return f"{plural(self.n_baskets, 'basket')} of {plural(self.n_items, 'item')}: {', '.join(shown)}"


class Prompt(NamedTuple):
    """Something to tell the user. A view draws its choices as buttons; as text, they are arguments."""

    text: str
    choices: tuple[Choice, ...] = ()

    def told(self, spell: Spelling) -> str:
        return " ".join([self.text, *(f"If {c.meaning}, pass {spell(c.options)}." for c in self.choices)])


class Unreadable(ValueError):
    """A fault in the input, perhaps with other ways to read it."""

    columns: tuple[str, ...] = ()  # those of the table, as far as it was found
    sheets: tuple[str, ...] = ()

    def __init__(self, problem: str, *choices: Choice) -> None:
        self.problem, self.choices = problem, choices

    def told(self, spell: Spelling, called: str) -> str:
        """The message, for one to whom the options are `called` arguments or flags."""
        return Prompt(self.problem, self.choices).told(spell)

    def __str__(self) -> str:
        return self.told(as_arguments, "arguments")


class AmbiguousFile(Unreadable):
    """The input can be read in several ways. Add one choice's `options` to the call that raised this."""

    def told(self, spell: Spelling, called: str) -> str:
        lines = (f"  {c.meaning}\n    {c.outcome}\n    {spell(c.options)}" for c in self.choices)
        return "\n".join([f"{self.problem} Add the {called} of the one that you mean:", *lines])


def decide(read: Callable[[Arguments], Result]) -> Result:
    """Read with no further options. If a step asks, try its choices, and pass it on only if they differ."""
    try:
        return read({})
    except AmbiguousFile as question:
        problem, choices = question.problem, list(_answers(read, question, {}).values())
    if len(choices) > 1 or not choices[0].n_baskets:
        raise AmbiguousFile(problem, *choices)
    return read(choices[0].options)


def _answers(read: Callable[[Arguments], Baskets], question: AmbiguousFile, chosen: Arguments) -> Outcomes:
    """The whole readings if they are few, and else the answers to this question alone."""
    whole: Outcomes = {}
    alone: Outcomes = {}
    for choice in question.choices:
        if (options := chosen | choice.options) == chosen:
            continue
        try:
            found = _outcomes(read, choice._replace(options=options))
        except ValueError:
            if not whole:  # or a fault in the file would leave an unlikely reading as the only one
                raise
            continue
        whole |= {key: outcome for key, outcome in found.items() if key not in whole}
        step = Choice(options, choice.meaning, "Another question follows.")
        alone.setdefault(frozenset(found), step if len(found) > 1 else next(iter(found.values())))
    if not whole:
        raise ValueError(f"{question.problem} No argument settles that.")
    return whole if len(whole) <= MOST_READINGS and all(c.n_baskets for c in whole.values()) else alone


def _outcomes(read: Callable[[Arguments], Baskets], choice: Choice) -> Outcomes:
    if choice.sample:
        return {as_arguments(choice.options): choice}
    try:
        baskets = read(choice.options)
    except AmbiguousFile as further:
        found = _answers(read, further, choice.options)
        return {key: c._replace(meaning=f"{choice.meaning}; {c.meaning}") for key, c in found.items()}
    key = hash((baskets.items, baskets.starts.tobytes(), baskets.codes.tobytes()))
    first = tuple(baskets[:3])
    return {key: choice._replace(n_baskets=len(baskets), n_items=len(baskets.items), first_baskets=first)}


def quoted(texts: Sequence[object], most: int = 8) -> str:
    """
    >>> print(quoted(["a", "b", "c"], most=2))
    "a", "b" and 1 more
    """
    shown = ", ".join(f'"{short(str(text), 50)}"' for text in texts[:most])
    return shown + (f" and {len(texts) - most:,} more" if len(texts) > most else "")
