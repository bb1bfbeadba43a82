"""A batch of files as a table, in which what is wrong with a file is a reason in its row."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from whichway.config.cores import in_parallel
from whichway.errors import UnusableImageError
from whichway.io.listing import ImageFile
from whichway.workflow.sources import Batch


def batch_table(
    batch: Batch, results: Path, examine: Callable[[Path], Mapping[str, Any]], blank: Mapping[str, Any]
) -> pd.DataFrame:
    """The columns path, category, root and reason, and those from `examine`, or `blank` where it fails."""

    def row(image: ImageFile) -> dict[str, Any]:
        known = batch.cells(image)
        try:
            return {**known, **examine(results / batch.root / image.path), "reason": ""}
        except UnusableImageError as error:
            return {**known, **blank, "reason": str(error)}

    return pd.DataFrame(in_parallel(row, batch.images))
