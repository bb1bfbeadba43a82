"""The summary's lines on words: what `orient` found, and where they would help `train`."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

from whichway.config.methods import UNKNOWN
from whichway.config.places import known_name, read_kinds
from whichway.config.registry import DEFAULT_BACKBONE, backbone_of
from whichway.config.schema import Config
from whichway.errors import suggestion
from whichway.report.wording import DOUBTFUL, count

# Of `alikeness` under the default backbone. Beaches differ as much as the rooms of a home do, so a folder
# that is named after a kind is believed for longer.
MIXED, PLAINLY_MIXED = 0.68, 0.45


def kind_lines(places: Path, rows: list[dict[str, str]]) -> Iterator[str]:
    """From places.json and the rows of headings.csv."""
    found = json.loads(places.read_bytes())
    for each in sorted(found["findings"], key=lambda each: -each["panoramas"]):
        name, notes = each["category"], [f"facing {words}" for words in each["words"][:1]]
        notes += [f"front from {count(each['pins'], 'pin')}"] * (each["front"] == "turned")
        if not notes and name not in found["names"]:
            cause = "no kind fits" if name == UNKNOWN else "your label names no kind"
            notes = [f"facing the most typical view, since {cause}.{suggestion(name, found['names'])}"]
        yield f"  {name}: {each['panoramas']}, {', '.join(notes) or 'facing the most typical view'}"
        if each["pins"] and each["front"] == "kept":
            yield "    The pins moved no other heading. To turn the kind, pin three or more on another front."
    names = sum(float(row.get("place_probability") or 1) < DOUBTFUL for row in rows)
    fronts = sum(float(row.get("confidence") or 1) < DOUBTFUL for row in rows if row.get("facing") == "front")
    if names or fronts:
        yield f"  In doubt: {count(names, 'name')} and {count(fronts, 'heading')}. See them in the report."


def word_advice(findings: dict, config: Config, method: str) -> Iterator[str]:
    """For a category of `train`: what to do if it mixes kinds of place, or if its front is in doubt."""
    name, kinds = findings["category"], read_kinds(config.places)
    known, is_hinted = known_name(name, kinds), any(findings[hint] for hint in ("pins", "examples", "words"))
    is_comparable = [*map(backbone_of, config.encoding(method).extractors.values())] == [DEFAULT_BACKBONE]
    if is_comparable and findings["alikeness"] < (PLAINLY_MIXED if known or is_hinted else MIXED):
        yield "    It seems to mix kinds of place, which share no front. `whichway orient` sorts them."
    elif (findings["rivals"] or findings["weak"]) and not is_hinted:
        front = kinds[known].front if known else []
        option = shlex.quote(name if front else f"{name}=WORDS")
        meaning = f"faces {front[0]}" if front else "faces what WORDS describe, such as `a window`"
        yield f"    Words can settle its front: --front {option} {meaning}."
