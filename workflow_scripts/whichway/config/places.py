"""The kinds of place that words describe: the built-in file, and a user's."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from whichway.config.loading import read_settings
from whichway.config.methods import UNKNOWN
from whichway.config.schema import Phrases, Section
from whichway.errors import WhichwayError, require_known

BUILT_IN = Path(__file__).with_name("places.yaml")
MOST_KINDS = 1000


def plain_name(name: str) -> str:
    """Lower case with underscores: Living room is living_room."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


class Kind(Section):
    place: Annotated[Phrases, Field(min_length=1)]
    also: Phrases = Field(default_factory=list)
    front: Phrases = Field(default_factory=list)
    symmetry: Annotated[Literal["I", "II", "III", "IV"], BeforeValidator(lambda name: str(name).upper())]

    @model_validator(mode="before")
    @classmethod
    def _usual_symmetry(cls, given: object) -> object:
        return (
            {"symmetry": "II" if given.get("front") else "IV"} | given if isinstance(given, dict) else given
        )

    @model_validator(mode="after")
    def _front_fits_symmetry(self) -> Self:
        if bool(self.front) == (self.symmetry == "IV"):
            raise ValueError("a kind has either a `front` or the symmetry IV")
        return self


def _with_plain_names(kinds: dict[str, Kind]) -> dict[str, Kind]:
    named: dict[str, Kind] = {}
    for name, kind in kinds.items():
        if not re.fullmatch(r"\w+", plain := plain_name(name)) or plain == UNKNOWN:
            raise ValueError(f"{name!r} cannot name a kind: use letters, digits and _, and not `{UNKNOWN}`")
        if named.setdefault(plain, kind) is not kind:
            raise ValueError(f"{plain} is there twice, in two spellings")
    return named


class PlacesFile(Section):
    extend: bool = True
    places: Annotated[
        dict[str, Kind], Field(min_length=1, max_length=MOST_KINDS), AfterValidator(_with_plain_names)
    ]


def read_kinds(file: Path | None = None) -> dict[str, Kind]:
    """The built-in kinds by name, extended or replaced by those of a user's file."""
    try:
        found = PlacesFile.model_validate(read_settings(file or BUILT_IN))
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, each['loc']))}: {each['msg'].removeprefix('Value error, ')}"
            for each in error.errors()[:3]
        )
        raise WhichwayError(f"{file} is wrong. {'. '.join(problems)}. For its form, see {BUILT_IN}") from None
    return (read_kinds() if found.extend else {}) | found.places


def known_name(name: str, kinds: Mapping[str, Kind]) -> str | None:
    """The kind that has this name, or is also called so: `Hotel room` gives bedroom."""
    others = {
        re.sub("^an?_", "", plain_name(words)): key
        for key, kind in kinds.items()
        for words in [*kind.place, *kind.also]
    }
    return (others | {key: key for key in kinds}).get(plain_name(name))


def front_phrases(name: str, kinds: Mapping[str, Kind]) -> list[str]:
    if (known := known_name(name, kinds)) and kinds[known].front:
        return kinds[known].front
    raise WhichwayError(
        f"There are no built-in words for the front of {name!r}. Give your own, as in "
        f"--front {shlex.quote(f'{name}=a window')}"
    )


def given_names(
    kinds: Mapping[str, Kind], labels: Mapping[str, str | None], place: str | None
) -> dict[str, str]:
    """By path, the name of each panorama that has a label or else the common `place`.

    `labels` has every panorama's path. A label may name no kind: such a panorama has no front.
    """
    if place:
        require_known("kind of place called", known_name(place, kinds) or plain_name(place), kinds)
    given = {path: name for path, label in labels.items() if (name := label or place)}
    names = {name: known_name(name, kinds) or plain_name(name) for name in set(given.values())}
    return {path: names[name] for path, name in given.items()}


def phrases_of(kinds: Mapping[str, Kind]) -> list[str]:
    return sorted({phrase for kind in kinds.values() for phrase in [*kind.place, *kind.front]})
