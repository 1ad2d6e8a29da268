"""The reader as a view uses it: whatever the input, a reply comes back, with buttons for arguments."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from selene_arm.data.choices import Choice, Prompt, Unreadable
from selene_arm.data.read.options import ASK
from selene_arm.data.read.reader import read_baskets
from selene_arm.data.read.reading import FileBaskets


class Reply(NamedTuple):
    """The baskets with their notes; or None, with the one question or fault that stands in their way."""

    baskets: FileBaskets | None
    prompts: tuple[Prompt, ...]
    facts: Sequence[tuple[str, str]] = ()
    columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()


def read_for_view(source: str | bytes, options: Mapping[str, Any] | None = None, name: str = "") -> Reply:
    r"""Read pasted text or uploaded bytes. Each choice in the reply holds all the options to read with next.

    >>> (note,) = read_for_view("tea, NONE\ntea, jam\njam").prompts
    >>> note.text, note.choices[0].meaning, note.choices[0].options
    ('"NONE" is kept as an item.', '"NONE" means no item', {'missing': ['NONE']})
    """
    given = dict(options or {})

    def whole(prompt: Prompt) -> Prompt:
        return Prompt(prompt.text, tuple(c._replace(options=given | c.options) for c in prompt.choices))

    file = io.StringIO(source) if isinstance(source, str) else {"name": name, "content": source}
    try:
        baskets = read_baskets(file, **given)
    except Unreadable as stop:
        choices = stop.choices
        if "layout" not in given and any(c.n_baskets and "layout" in c.options for c in choices):
            choices += (Choice({"layout": ASK}, "none of these", sample="Say it step by step."),)
        return Reply(None, (whole(Prompt(stop.problem, choices)),), (), stop.columns, stop.sheets)
    except ValueError as error:
        return Reply(None, (Prompt(str(error)),))
    reading, notes = baskets.reading, tuple(map(whole, baskets.reading.prompts))
    return Reply(baskets, notes, reading.facts(), reading.columns, reading.sheets)


def baskets_as_text(baskets: Iterable[Iterable[object]], ids: Sequence[object] | None = None) -> str:
    """Text that is read back as these baskets, with no question.

    >>> print(baskets_as_text([("salt, fine", "tea"), ()], ids=["T1", "T2"]))
    T1: "salt, fine", tea
    T2: {}
    """

    def written(name: str) -> str:
        return name if re.fullmatch(r"\w[\w ./+=-]*", name) else '"' + name.replace('"', '""') + '"'

    def is_read_back(text: str) -> bool:
        read = read_for_view(text).baskets
        if read is None or list(map(set, read)) != list(map(set, names)):
            return False
        return not read.has_ids if ids is None else read.ids.tolist() == list(map(str, ids))

    names = [[str(item) for item in basket] for basket in baskets]
    lines = [", ".join(map(written, basket)) or "{}" for basket in names]
    text = "\n".join(lines if ids is None else (f"{i}: {line}" for i, line in zip(ids, lines, strict=True)))
    if is_read_back(text):
        return text
    if ids is None:
        return "[" + ",\n ".join(map(repr, names)) + "]"
    return "{" + ",\n ".join(f"{str(i)!r}: {basket!r}" for i, basket in zip(ids, names, strict=True)) + "}"
