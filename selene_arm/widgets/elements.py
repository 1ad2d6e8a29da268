"""The HTML that views are made of. Labels and attributes are text, and are escaped here."""

from collections.abc import Mapping
from functools import cache
from html import escape

# Phones would otherwise capitalise and "correct" what is typed.
AS_TYPED = {"autocapitalize": "off", "autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


@cache
def _attribute(keyword: str) -> str:
    return keyword.strip("_").replace("_", "-")


def tag(element: str, content: str | None = None, /, **values: object) -> str:
    """`content` is markup. Attributes that are False or None are left out.

    >>> tag("a", "<b>x</b>", data_note='"', class_="c", hidden=False)
    '<a data-note="&quot;" class="c"><b>x</b></a>'
    """
    opening = f"<{element}"
    for keyword, value in values.items():
        if value is not False and value is not None:
            opening += f' {_attribute(keyword)}="{"" if value is True else escape(str(value))}"'
    return f"{opening}>" if content is None else f"{opening}>{content}</{element}>"


def button(label: str, act: str = "", value: str = "", main: bool = False, **others: object) -> str:
    """The `main` button is the one that a person most likely wants next."""
    own: dict[str, object] = {"type": "button", "data_act": act or None, "data_value": value or None}
    if main:
        own |= {"class_": "arm-main", "data_once": True}
    return tag("button", escape(label), **own | others)


def text_field(label: str, name: str, value: str = "", rows: int = 1, **others: object) -> str:
    others = {"name": name, **AS_TYPED, **others}
    if rows == 1:
        return labelled(label, tag("input", value=value, **others))
    # A browser drops the first line break of a text area.
    return labelled(label, tag("textarea", "\n" + escape(value), rows=rows, **others))


def menu(label: str, name: str, options: Mapping[str, str], chosen: str = "", **others: object) -> str:
    """`options` gives the text for each value."""
    entries = (tag("option", escape(text), value=v, selected=v == chosen) for v, text in options.items())
    return labelled(label, tag("select", "".join(entries), name=name, autocomplete="off", **others))


def radios(label: str, name: str, options: Mapping[str, str], chosen: str = "", **others: object) -> str:
    ticks = (
        _tick(text, type="radio", name=name, value=value, checked=value == chosen, **others)
        for value, text in options.items()
    )
    # In a form of their own, or they would be one group with those of the same name in another view.
    group = tag("fieldset", tag("legend", escape(label)) + "".join(ticks), class_="arm-choices")
    return tag("form", group, method="dialog", data_key=f"{name}-group")


def check_box(label: str, name: str, checked: bool = False, **others: object) -> str:
    """Its field holds "on" or nothing."""
    return _tick(label, type="checkbox", name=name, checked=checked, **others)


def _tick(label: str, **values: object) -> str:
    return tag("label", tag("input", autocomplete="off", **values) + escape(label), class_="arm-tick")


def range_field(label: str, name: str, value: int, most: int, **others: object) -> str:
    """A slider over the whole numbers from 0. Only a screen reader is given the label."""
    return tag("input", type="range", name=name, max=most, value=value, aria_label=label, **others)


def file_field(label: str, act: str, **others: object) -> str:
    return tag("label", escape(label) + tag("input", type="file", **others), class_="arm-file", data_drop=act)


def labelled(label: str, field: str) -> str:
    return f'<label class="arm-label"><span>{escape(label)}</span>{field}</label>'


def row(*markup: str) -> str:
    return tag("div", "".join(markup), class_="arm-row")


def note(text: str, is_problem: bool = False) -> str:
    return tag("p", escape(text), class_="arm-problem" if is_problem else "arm-note")


def frame(*markup: str, class_: str = "", **others: object) -> str:
    """The light box round a view, which gives its controls their look."""
    return tag("div", "".join(markup), class_=f"arm-frame {class_}".strip(), **others)
