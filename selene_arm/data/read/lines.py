"""Baskets written a line each, as textbooks print them and people type them: "T1: bread, milk"."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise, takewhile
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from selene_arm.data.choices import Choice, quoted
from selene_arm.data.read.cells import ID, JOINER, are_ids, is_id, stem_of, text_of
from selene_arm.data.read.grid import Grid
from selene_arm.data.read.reading import Reading
from selene_arm.data.read.separators import MARKS, QUOTED, separator_of, split_items, without_quoted

Lines: TypeAlias = dict[int, str]  # by their numbers, from 1

_MOST_TITLES = 3
_TELLING_IDS = 100  # so that the start of a long text is judged as the whole is
# These are compiled on first use, which a table seldom comes to.
_GROUP = rf"[\[{{(]((?:(?<!\w)(?>{QUOTED})(?!\w)|\([^()]*\)|[^\[\]{{}}()])*+)[\]}})]"
_NO_BASKET = r"[#%](?!\d).*|[-|:=+ ]*[-=]{3}[-|:=+ ]*|```\w*|\\hline|[\[\]{}(),;\s]?"
_BULLET = r"[-*•–]\s+(?=[\w\"{])"
_MARKED_ID = rf"(?i)({ID})\s*(:(?!:|\d\d(?:[,;:\t]| ?[ap]m))|[.)]\s|=(?=\s)|->|→)(.*)"
_MARKED_NAME = r"""([^\s,;:={\[("'][^,;:={\[|\t]*?)\s*(:\s|:$|[:=]?\s*(?=\{)|[:=]\s*(?=[\[(]))(.*)"""
_BARE_ID = rf'(?i)"?({ID})"?( *[,;|&\t]| +(?!x |[a-z]+ \d{{4}})|$)(.*)'
_HEADER = (
    r"(?P<id>(?:t?id|tr[a-z]*|basket|order|customer|no|#)[\s._-]*(?:id|no|number)?\W+)?"
    r"(?:list of )?(?:item|product)(?:s|sets?|[\s_]ids|(?(id)|$.))(?:[\s_](?:bought|purchased))?\W*"
)


class Written(NamedTuple):
    """A basket, and the line or place in a list where it stands."""

    number: int
    id: str | None
    items: list[Any]


class _Labelled(NamedTuple):
    id: str
    joint: str  # what stands between the id and the rest
    rest: str


def grid_of(baskets: Sequence[Written]) -> Grid:
    """A column of lists, beside one of ids if any basket has an id."""
    columns = [["items", *(JOINER + JOINER.join(map(text_of, basket.items)) for basket in baskets)]]
    if any(basket.id for basket in baskets):
        columns.insert(0, ["basket", *(basket.id or f"line {basket.number}" for basket in baskets)])
    numbers = np.array([0, *(basket.number for basket in baskets)])
    return replace(Grid.of_rows(zip(*columns, strict=True)), numbers=numbers)


def lines_of(text: str, skipped: int) -> dict[int, str]:
    """Without comments, blank lines, the rules of a Markdown or LaTeX table, and brackets round it all."""
    if text.rstrip().endswith(("]", "}", ")")):
        text = re.sub(r"(?s)\A(\s*)(?:\w+ *= *)?[\[{(](\s*[\[{(].*[\]})],?\s*)[\]})]\s*\Z", r"\1\2", text)
    lines = (line.strip(" ").removesuffix("\\\\").strip("| ") for line in text.splitlines())
    numbered = islice(enumerate(lines, start=1), skipped, None)
    return {n: line for n, line in numbered if not re.fullmatch(_NO_BASKET, line.strip())}


def are_written(lines: Lines) -> bool:
    """Do bullets, brackets or ids stand in these lines as they would in no table?"""
    n_shaped = sum(bool(re.match(_BULLET, line) or _is_bracketed(line)) for line in lines.values())
    has_a_set = any(line.startswith("{") and line.endswith("}") for line in lines.values())
    return has_a_set or 2 * n_shaped >= len(lines) or bool(_top_and_ids(_beside_their_ids(lines))[1])


def load(lines: Lines, separator: str | None, header: bool | None, reading: Reading) -> Grid:
    lines = _beside_their_ids({n: re.sub(f"^{_BULLET}", "", line) for n, line in lines.items()})
    top, labelled = _top_and_ids(lines)
    if top and header is not False:
        lines = {n: line for n, line in lines.items() if n not in top}
        for n, line in ({} if _is_usual_header(top) else top).items():
            as_basket = Choice({"header": False}, "it is a basket")
            reading.note(f"Line {n}, {quoted([line])}, is taken for a header.", as_basket)
    if labelled and (bare := [n for n in lines if n not in labelled]):
        reading.note(f"Line {bare[0]} has no id, so all of {quoted([lines[bare[0]]])} is read as items.")
    rests = lines | {n: line.rest for n, line in labelled.items()}
    bodies = [(n, body) for n, rest in rests.items() for body in _unbracketed(rest, n)]
    if separator is None:
        separator = separator_of([body for _, body in bodies], not labelled and has_gaps(lines))
    reading.format, reading.options = "lines of text", {"separator": separator}
    if separator == "\n":
        blocks = [[n for _, n in block] for _, block in groupby(enumerate(lines), lambda at: at[1] - at[0])]
        return grid_of([Written(block[0], None, [lines[n] for n in block]) for block in blocks])
    ids = {n: line.id for n, line in labelled.items()}
    return grid_of([Written(n, ids.get(n), split_items(body, separator, f"Line {n}")) for n, body in bodies])


def baskets_of_value(value: object) -> list[Written]:
    """Those of a list of lists, or of a dictionary of lists by id. Any other value holds none."""
    if not isinstance(value, dict | list | tuple):
        return []
    ids = list(map(str, value)) if isinstance(value, dict) else [None] * len(value)
    rows = list(value.values() if isinstance(value, dict) else value)
    if not all(isinstance(row, list | tuple | set) for row in rows):
        return []
    return [Written(n, *pair) for n, pair in enumerate(zip(ids, map(list, rows), strict=True), start=1)]


def baskets_of_literal(text: str) -> list[Written]:
    """Those of a pasted Python list or dictionary, perhaps with `name =` in front."""
    try:
        baskets = baskets_of_value(ast.literal_eval(re.sub(r"^\s*\w+\s*=", "", text).strip()))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return []  # such as {bread, milk}, which is read line by line
    for number, _, items in baskets:
        if wrong := [item for item in items if type(item) not in (str, int, type(None))]:
            raise ValueError(f"Basket {number} holds {wrong[0]!r}, but an item is a name or a whole number.")
    return baskets


def has_gaps(lines: Lines) -> bool:
    """Do blank lines part these lines into blocks, of which some have several?"""
    steps = {later - earlier for earlier, later in pairwise(lines)}
    return 1 in steps and len(steps) > 1


def _is_usual_header(lines: Lines) -> bool:
    """Such as "TID Items", on one line or on two."""
    text = " ".join(lines.values()).strip('"').casefold()
    return ("item" in text or "product" in text) and bool(re.fullmatch(_HEADER, text))


def _is_bracketed(line: str) -> bool:
    bare = line.strip(" ,;")
    return bare.startswith(("[", "{", "(", "frozenset(")) and bare.endswith(("]", "}", ")"))


def _top_and_ids(lines: Lines) -> tuple[Lines, dict[int, _Labelled]]:
    """The lines of a header or title, and those that start with an id, unless they make a regular table."""
    first = dict(islice(lines.items(), 1))
    header = first if _is_usual_header(first) else {}
    if not re.search(r"[\d:={]", text := "".join(lines.values())) or text.replace(" ", "").isdecimal():
        return header, {}
    marked = _matching(_MARKED_ID, lines)
    if 2 * len(named := _matching(_MARKED_NAME, lines) | marked) > len(lines):  # not "Alien: Covenant, Up"
        marked = named
    bare = _matching(_BARE_ID, lines)
    stems = Counter(stem_of(line.id) for line in (marked or bare).values())
    usual = {stem for stem, _ in stems.most_common(1)}
    alike = {n: line for n, line in bare.items() if stem_of(line.id) in usual}
    labelled = dict(sorted((alike | marked).items()))
    words = _words(line.rest for line in labelled.values())
    top = {n: line for n, line in lines.items() if n < min(labelled, default=0)}
    if not _is_usual_header(top) and words >= _words(top.values()):
        top = header  # the others are baskets that were typed in above
    body = {n: line for n, line in lines.items() if n not in top}
    if len(top) > _MOST_TITLES or (2 * len(labelled) < len(body) and min(body) not in marked):
        return header, {}
    return (top, labelled) if marked or _are_no_table(labelled, body, top) else (header, {})


def _are_no_table(labelled: Mapping[int, _Labelled], body: Lines, top: Lines) -> bool:
    """Would a delimiter fail to part each id from its items?"""
    joints = Counter(line.joint.strip(" ") or line.joint[:2] for line in labelled.values() if line.rest)
    joint, rests = max(joints, key=joints.__getitem__, default=""), [line.rest for line in labelled.values()]
    has_blank_cells = joint and any(line.startswith(joint) for line in body.values())
    if len(labelled) < 2 or has_blank_cells:
        return False
    rests = [rest.strip('"') for rest in rests] if joint == " " else rests  # as R's arules writes them
    if joint == "&" or all(map(_is_bracketed, rests)) or (joint in (" ", "  ") and _is_usual_header(top)):
        return True
    ids = [line.id for line in labelled.values()]
    if all(line.joint.isspace() and "\t" not in line.joint for line in labelled.values()):
        ids = [same for same, _ in groupby(ids)]  # a copied line may keep its id
    verdict = are_ids(ids[:_TELLING_IDS], _words(rests))  # None where they may be items
    has_marks = any(mark in rest for rest in rests for mark in MARKS)
    if joint in (" ", "  ") and has_marks:
        return verdict is True or (verdict is None and len(joints) == 1)
    if joint == "  " and all(rest[:1].isalpha() for rest in rests):  # aligned under one another
        return True
    is_edited = len(labelled) < len(body) or len(joints) > 1
    if top and not _is_usual_header(top):  # which may head a table, but hardly one of two columns
        return verdict is True and is_edited and top[max(top)].count(joint or " ") == 1
    are_lists = has_marks and not any(joint in rest or '"' in rest for rest in rests)
    return verdict is True and (is_edited or are_lists or joint == " ")


def _matching(pattern: str, lines: Lines) -> dict[int, _Labelled]:
    matches = {n: re.fullmatch(pattern, line) for n, line in lines.items()}
    return {n: _Labelled(*found.groups()) for n, found in matches.items() if found}


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[^\s,;|{}\[\]()\"']+", " ".join(texts)))


def _beside_their_ids(lines: Lines) -> Lines:
    """Where ids stand on lines of their own, the lines under each are moved up beside it."""
    alone = {n: text for n, line in lines.items() if is_id(text := line.strip('":.)=\t '))}
    stem = stem_of(next(iter(alone.values()), ""))
    ids = {n: text for n, text in alone.items() if stem_of(text) == stem}
    top = {n: lines[n] for n in takewhile(lambda n: n not in ids, lines)}
    if not 1 < len(ids) <= (len(lines) - len(top)) / 2 or len(top) > _MOST_TITLES:
        return lines
    ends = pairwise([*ids, max(lines) + 1])
    under = {n: ", ".join(lines[k] for k in range(n + 1, end) if k in lines) for n, end in ends}
    if not are_ids(list(ids.values())[:_TELLING_IDS], _words(under.values())):
        return lines
    return top | {n: f"{ids[n]}: {rest}" for n, rest in under.items()}


def _unbracketed(body: str, number: int) -> list[str]:
    """What the line holds, or what each pair of brackets on it does."""
    body = re.sub(r"^(?:frozen)?set\((.*)\)$|^[∅Ø]$", r"\1", body.strip())
    if body.startswith('"{') and body.endswith('}"'):  # as R's arules writes them
        body = body[1:-1]
    if body.startswith(("{", "[", "(")) and not re.sub(_GROUP, "", body).strip(",;. \t"):
        return re.findall(_GROUP, body)
    bare = without_quoted(body)
    if "{" in bare or "}" in bare or bare.count("[") != bare.count("]") or bare.startswith("[["):
        raise ValueError(f"Line {number} has a bracket that does not enclose a basket: {quoted([body])}.")
    return [body]
