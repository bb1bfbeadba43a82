"""Errors that a user can mend. Commands print their message and no traceback."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

ERROR_MARK = "whichway: error: "  # starts such a message in a log
NOTE_MARK = "whichway: note: "
LESS_MEMORY = (
    "Run again with fewer --cores, or with a lower `exact_views` and `rank` in the method's definition."
)


class WhichwayError(ValueError):
    """Bad input or settings. The message names the cause and, where there is one, the cure."""


class UnusableImageError(WhichwayError):
    """One image cannot be used. The message is its `reason` in skipped.csv; a run goes on without it."""


class PhotoError(UnusableImageError):
    """An image is a photo, where a panorama is needed. If `doubtful`, users are told so in any case."""

    def __init__(self, reason: str, doubtful: bool = False) -> None:
        super().__init__(reason)
        self.doubtful = doubtful


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing if none is near."""
    nearest = get_close_matches(wrong, list(known), n=1)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def require_known(kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = suggestion(name, known) or f" There are: {', '.join(sorted(known)) or 'none'}."
        raise WhichwayError(f"There is no {kind} {name!r}.{hint}")
