"""Which panoramas train and which test. A site, or a set of copies, never lies on both sides.

Rows come out in the order of their content, so that nothing downstream depends on a file's name.
"""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from whichway.alignment import MINIMUM_PANORAMAS
from whichway.config.methods import SplitLabel
from whichway.errors import WhichwayError
from whichway.io.arrays import Array
from whichway.io.duplicates import panorama_copies
from whichway.io.files import digest


def split(panoramas: pd.DataFrame, labels: Mapping[str, SplitLabel], halve: bool, seed: int) -> pd.DataFrame:
    """One inspected category, with site (the labels' group), group (sites and copies joined) and split."""
    table = panoramas.drop(columns="preview").sort_values(["content", "path"])
    table = table.assign(site="", group=-1, split="")
    usable = table[table.reason == ""]
    if usable.empty:
        return table
    known = [labels.get(path, SplitLabel()) for path in usable.path]
    groups = joined_groups([label.group for label in known], _copies(usable))
    test = is_test(groups, known, list(usable.content), halve, seed)
    table.loc[usable.index, "site"] = [label.group or "" for label in known]
    table.loc[usable.index, "group"] = groups
    table.loc[usable.index, "split"] = np.where(test, "test", "train")
    if (count := np.sum(~test)) < MINIMUM_PANORAMAS:
        reason = (
            f"the category {table.category.iloc[0]!r} is too small to align: it has {count} usable "
            f"training panoramas and needs {MINIMUM_PANORAMAS}"
        )
        table.loc[usable.index, ["reason", "split"]] = reason, ""
    return table


def collect(categories: pd.DataFrame) -> pd.DataFrame:
    """All categories in one table. A test panorama whose copy trains another category becomes `unscored`."""
    table = categories.sort_values(["content", "category", "path"], ignore_index=True)
    usable = table[table.reason == ""]
    if usable.empty:
        causes = table.groupby("reason").path.agg(["first", "size"]).nlargest(3, "size")
        listed = "; ".join(
            f"{reason} ({count}, such as {path})" for reason, path, count in causes.itertuples()
        )
        raise WhichwayError(f"No panorama can be used: {listed}.")
    within = list(zip(usable.category, usable.group, strict=True))
    groups = joined_groups(within, [site or None for site in usable.site], _copies(usable))
    table.loc[usable.index, "group"] = groups
    trained = table.group.isin(table.group[table.split == "train"])
    table.loc[trained & (table.split == "test"), "split"] = "unscored"
    return table.drop(columns=["signature", "stamp"])


def training(panoramas: pd.DataFrame) -> pd.DataFrame:
    return panoramas[panoramas.split == "train"]


def joined_groups(*labellings: Sequence[Hashable]) -> Array:
    """Number the sets of items that share a label in any labelling. The label None joins nothing."""
    items = np.arange(len(labellings[0]))
    firsts = []
    for labels in labellings:
        first: dict[Hashable, int] = {}
        firsts += [
            item if label is None else first.setdefault(label, item) for item, label in enumerate(labels)
        ]
    links = coo_array((np.ones(len(firsts)), (np.tile(items, len(labellings)), firsts)), (len(items),) * 2)
    return connected_components(links, directed=False)[1]


def is_test(
    groups: Array, labels: Sequence[SplitLabel], names: Sequence[str], halve: bool, seed: int
) -> Array:
    """Which of one category's panoramas are held out.

    A group with a pin trains; otherwise one with a member marked `test` tests. To `halve`, the undecided
    groups go, largest first, to the smaller side, in an order drawn from the seed and the contents' `names`.
    """
    test, undecided, sizes = np.zeros(len(groups), bool), [], {False: 0, True: 0}
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group).tolist()
        splits = {labels[member].split for member in members}
        pinned = any(labels[member].pinned for member in members)
        if halve and not pinned and splits == {None}:
            undecided.append((-len(members), digest([seed, min(names[each] for each in members)]), members))
        else:
            test[members] = side = "test" in splits and not pinned
            sizes[side] += len(members)
    for *_, members in sorted(undecided, key=lambda group: group[:2]):
        test[members] = side = sizes[True] < sizes[False]
        sizes[side] += len(members)
    return test


def _copies(table: pd.DataFrame) -> list[int]:
    return list(panorama_copies(np.stack([np.frombuffer(each, np.float16) for each in table.signature])))
