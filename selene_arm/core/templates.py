"""Fills in the templates that a package keeps in its folder templates/. Whatever goes in stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

_SETTINGS = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def render(package: str, name: str, /, **values: object) -> str:
    return _templates_of(package).get_template(name).render(values)


@cache
def _templates_of(package: str) -> Environment:
    return _SETTINGS.overlay(loader=PackageLoader(package), auto_reload=False)
