"""The help that goes with a mistyped name."""

from collections.abc import Iterable


def did_you_mean(typed: object, known: Iterable[object]) -> str:
    """A question to end a message with: about the names that hold what was typed, or else that are like it.

    >>> did_you_mean("yoghurt", ["milk", "yogurt"]), did_you_mean("tea", ["milk"])
    (" Did you mean 'yogurt'?", '')
    """
    from difflib import get_close_matches

    text, spellings = str(typed).casefold(), {str(name).casefold(): name for name in known}
    near = sorted((name for name in spellings if text in name), key=lambda name: (len(name), name))
    guesses = [repr(spellings[name]) for name in near[:3] or get_close_matches(text, spellings)]
    return f" Did you mean {' or '.join(guesses)}?" if guesses else ""
