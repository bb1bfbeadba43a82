"""Fonts for users' names, which may be in any script."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def drawable(line: str) -> tuple[str, Path]:
    """The line and a font that has all of its characters. Where this machine has none, it is romanised."""
    package = find_spec("matplotlib")  # importing it would take a second
    assert package is not None and package.origin is not None
    own = Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    if line.replace("°", "").isascii():
        return line, own
    from anyascii import anyascii
    from matplotlib.font_manager import fontManager, get_font

    plain = (
        each for each in fontManager.ttflist if each.style == "normal" and "Last Resort" not in each.name
    )
    for file in dict.fromkeys(
        [
            own,
            *(Path(each.fname) for each in sorted(plain, key=lambda each: (each.weight != 400, each.fname))),
        ]
    ):
        if all(map(get_font(file).get_char_index, map(ord, line))):
            return line, file
    return "".join(each if get_font(own).get_char_index(ord(each)) else anyascii(each) for each in line), own
