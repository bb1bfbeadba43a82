"""Comparing names and paths as people type and paste them."""

from collections import Counter
from collections.abc import Iterable
from unicodedata import normalize

INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))  # they come with pasted text


def plain_text(text: str) -> str:
    """With composed accents, single ordinary spaces and no invisible characters."""
    return " ".join(normalize("NFKC", text.translate(INVISIBLE)).split())


def plain_path(path: str) -> str:
    return plain_text(path).replace("\\", "/").removeprefix("./")


def name_key(name: str) -> str:
    """What all spellings of one name share, whatever their letter case, spaces and encoding of accents."""
    return plain_text(name).casefold()


def spellings(names: Iterable[str | None]) -> dict[str, str]:
    """The commonest spelling of each name, by its `name_key`. A tie goes to lower case."""
    counts = Counter(" ".join(normalize("NFC", name).split()) for name in names if name)
    return {name_key(name): name for name in sorted(counts, key=lambda name: (counts[name], name))}
