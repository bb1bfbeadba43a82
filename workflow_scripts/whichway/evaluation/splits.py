"""Which panoramas train and which test. A site, or a set of copies, never lies on both sides."""

from collections.abc import Hashable, Sequence

import numpy as np

from whichway.config.methods import Side
from whichway.io.arrays import Array
from whichway.io.files import digest


def joined_groups(*labellings: Sequence[Hashable]) -> Array:
    """Number the sets of items that share a label in any labelling, in order of appearance.

    The label None joins nothing.
    """
    parents = list(range(len(labellings[0])))

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    for labels in labellings:
        first: dict[Hashable, int] = {}
        for item, label in enumerate(labels):
            if label is not None:
                earlier, later = sorted((root(first.setdefault(label, item)), root(item)))
                parents[later] = earlier
    return np.unique([root(item) for item in range(len(parents))], return_inverse=True)[1]


def is_test(groups: Array, sides: Sequence[Side], names: Sequence[str], halve: bool, seed: int) -> Array:
    """Which of one category's panoramas are held out.

    A group with a pin trains; otherwise one with a member marked `test` tests. To `halve`, the undecided
    groups go, largest first, to the smaller side, in an order drawn from the seed and the contents' `names`.
    """
    test, undecided, sizes = np.zeros(len(groups), bool), [], {False: 0, True: 0}
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group).tolist()
        splits = {sides[member].split for member in members}
        pinned = any(sides[member].pinned for member in members)
        if halve and not pinned and splits == {None}:
            undecided.append((-len(members), digest([seed, min(names[each] for each in members)]), members))
        else:
            test[members] = side = "test" in splits and not pinned
            sizes[side] += len(members)
    for *_, members in sorted(undecided, key=lambda group: group[:2]):
        test[members] = side = sizes[True] < sizes[False]
        sizes[side] += len(members)
    return test
