"""The words for an object and for its two ends, which tell which way it faces."""

import re
from typing import NamedTuple

from whichway.config.schema import ObjectWords

# Each completes "a photo of ...". One way of putting it leans to the front or to the back; three do not.
FRONTS = ("the front of {}", "{}, front view", "{} seen from the front")
BACKS = ("the back of {}", "{}, rear view", "{} seen from behind")
SIDES = ("the side of {}", "{}, side view", "{} seen from the side")
TOPS = ("the top of {}", "{}, top view", "{} seen from above")
# What else a search for an object returns.
STRAYS = ("a logo", "a close-up of a part of {}", "the inside of {}")
# Things that have no front, unless the user names one.
ROUND = (
    *("ball", "balloon", "barrel", "bottle", "bowl", "bucket", "candle", "cup", "drinking glass", "drum"),
    *("globe", "jar", "mug", "plate", "pot", "tin can", "umbrella", "vase"),
    *("apple", "cake", "egg", "fruit", "lemon", "mushroom", "onion", "orange", "pear", "pizza", "potato"),
    *("pumpkin", "tomato", "flower", "plant", "rock", "tree"),
)


class Wording(NamedTuple):
    """The phrases that one category's photos are compared with."""

    name: list[str]
    front: list[str]
    back: list[str]
    side: list[str]
    top: list[str]
    strays: list[str]
    round: list[str]  # empty if the user has named its front
    named_round: bool  # whether its very name is of such a thing

    @property
    def phrases(self) -> list[str]:
        return [*self.name, *self.front, *self.back, *self.side, *self.top, *self.strays, *self.round]


def wording(category: str, own: ObjectWords) -> Wording:
    """From the user's own words, and else from the category's name: `012.grand_piano` is a grand piano."""
    names = own.name or [_with_article(" ".join(re.findall(r"[^\W\d_]+", category.lower())) or category)]

    def filled(patterns: tuple[str, ...]) -> list[str]:
        return [pattern.format(name) for pattern in patterns for name in names]

    round_things = [] if own.front else list(ROUND)
    return Wording(
        names,
        own.front or filled(FRONTS),
        own.back or filled(BACKS),
        filled(SIDES),
        filled(TOPS),
        filled(STRAYS),
        list(map(_with_article, round_things)),
        any(re.search(rf"\b{noun}(e?s)?$", names[0]) for noun in round_things),
    )


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
