"""What a column's name says of it. The words are in column_names.txt."""

import re
from functools import cache, lru_cache
from pkgutil import get_data

IDS = ("basket", "customer", "id")  # the roles of columns that tell whose row it is
_IN_ANY_WORD = ("date", "remark", "money", "measure")


@cache
def word_lists(file: str) -> dict[str, set[str]]:
    """The words that a file beside this one lists, on lines such as "date: day time"."""
    words: dict[str, set[str]] = {}
    for key, listed in re.findall(r"(?m)^([\w ]+):(.*)", (get_data(__name__, file) or b"").decode()):
        words.setdefault(key, set()).update(listed.split())
    return words


@lru_cache(maxsize=1 << 14)
def role_of(name: str) -> str:
    """
    >>> [role_of(name) for name in ("InvoiceNo", "nama_produk", "Unit price", "no. of items", "tea")]
    ['basket', 'item', 'money', 'measure', '']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.replace("(s)", "s")).casefold()
    parts = [part for part in re.findall(r"[^\W_]+", spaced) if part not in ("of", "de", "do", "da", "del")]
    if not parts:
        return ""
    whole, words = "".join(parts), word_lists("column_names.txt")
    if len(parts) > 1 and parts[0] in ("no", "nr", "num", "number", "n") and whole.endswith("s"):
        return "measure"
    cores = {whole, whole.removesuffix("s")}
    cores |= {core.removeprefix(prefix) for core in cores for prefix in words["prefix"]}
    cores |= {core.removesuffix(suffix) for core in cores for suffix in words["suffix"]}
    cores |= {core.removesuffix("s") for core in cores}
    for role, known in list(words.items())[4:]:
        if role in _IN_ANY_WORD:
            cores = {*parts, *(part.removesuffix("s") for part in parts)}
        if whole in known or (known & cores and role != "frequency"):
            return role
    return "id" if parts[-1] in words["id ending"] or parts[0] == "id" else ""


def is_code(name: str) -> bool:
    return name.casefold().rstrip("_. ").endswith(tuple(word_lists("column_names.txt")["code ending"]))


def stem(name: str) -> str | None:
    """What stands before the number in a name such as "Item 2"; None if there is no number."""
    numbered = re.fullmatch(r"(\D*)\d+", name)
    return numbered[1].strip(" _.-#").casefold() if numbered else None
