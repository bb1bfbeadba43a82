"""Running the aligner on one category from many starts (Xiao et al. 2012, sections 4 and 5)."""

import pandas as pd

from whichway.alignment.selection import try_starts
from whichway.config.cores import in_parallel
from whichway.config.methods import Search
from whichway.stages.similarity import SimilarityTable


def align(similarity: SimilarityTable, search: Search, starts: tuple[int, int] | None = None) -> pd.DataFrame:
    """A row for each start, symmetry and panorama: its heading in that run. `starts` is a slice's ends."""
    if (panoramas := similarity.panoramas(search.mirror)) is None:
        return pd.DataFrame()
    numbers = range(*starts or [len(panoramas)])
    runs = pd.concat(in_parallel(lambda n: try_starts(panoramas, search, slice(n, n + 1)), numbers))
    return runs.assign(path=similarity.paths[runs.panorama]).reset_index(drop=True)
