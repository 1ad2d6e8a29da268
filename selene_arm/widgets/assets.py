"""The scripts and styles of scenes and views, put together from their files."""

import zlib
from importlib.resources import files

from selene_arm.figures import style

_COLOURS = ("INK", "MUTED", "FAINT", "PAPER", "BLUE", "SKY", "YELLOW", "VERMILION", "KEPT_REGION")


def _frame_css(selector: str) -> str:
    """A light frame in every theme, so a view looks like its printed figure. Colours are CSS variables."""
    variables = "".join(
        f"--arm-{name.lower().replace('_', '-')}:{getattr(style, name)};" for name in _COLOURS
    )
    return (
        f"{selector} {{{variables} box-sizing:border-box; border:1px solid var(--arm-faint);"
        "border-radius:6px; background:var(--arm-paper); color:var(--arm-ink); color-scheme:light}\n"
    )


def read(*names: str) -> str:
    return "".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


def _style_table_as_css() -> str:
    rules = [_frame_css(".arm-player")]
    for look in style.Look:
        paint, pen, box = look.value, look.value.pen, f'[data-look="{look.name}"]'
        dashes = " ".join(map(str, pen.dashes)) if pen.dashes else "none"
        rules += [
            f".arm-player g{box} {{fill:{paint.text}}}",
            f".arm-player g{box} > rect {{fill:{paint.fill}; stroke:{pen.colour};"
            f"stroke-width:{pen.width}; stroke-dasharray:{dashes}}}",
            f".arm-player :is(div, span, td){box} {{background:{paint.fill}; color:{paint.text};"
            f"border:1px {'dashed' if pen.dashes else 'solid'} {pen.colour}}}",
        ]
    return "\n".join(rules)


PLAYER_STYLE = _style_table_as_css() + read("player.css")
PLAYER_SCRIPT = read("keys.js", "parse_number.js", "narrow.js", "pointing.js", "typed_number.js", "player.js")
_SCENE_SCRIPT = PLAYER_SCRIPT + read("standalone.js")
# A page can define an element only once, and a notebook may hold outputs of several releases.
SCENE_ELEMENT = f"arm-scene-{zlib.crc32(_SCENE_SCRIPT.encode()):08x}"
SCENE_SCRIPT = f'{_SCENE_SCRIPT}\ndefineScene("{SCENE_ELEMENT}");\n'

VIEW_SCRIPT = SCENE_SCRIPT + read("patch.js", "fields.js", "tooltip.js", "view.js")
VIEW_STYLE = _frame_css(".arm-frame") + read("view.css") + PLAYER_STYLE
