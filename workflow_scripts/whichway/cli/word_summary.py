"""The summary's lines on words: what `orient` found, and where they would help `train`."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

from whichway.config.places import UNKNOWN, known_name, read_kinds
from whichway.errors import suggestion
from whichway.report.wording import DOUBTFUL, count


def kind_lines(places: Path, rows: list[dict[str, str]]) -> Iterator[str]:
    """From places.json and the rows of headings.csv."""
    found = json.loads(places.read_bytes())
    for each in sorted(found["findings"], key=lambda each: -each["panoramas"]):
        name, notes = each["category"], [f"facing {words}" for words in each["words"][:1]]
        notes += [f"front from {count(each['pins'], 'pin')}"] * bool(each["pins"])
        if not notes and name not in found["names"]:
            cause = "no kind fits" if name == UNKNOWN else "your label names no kind"
            notes = [f"facing the most typical view, since {cause}.{suggestion(name, found['names'])}"]
        yield f"  {name}: {each['panoramas']}, {', '.join(notes) or 'facing the most typical view'}"
    names = sum(float(row.get("place_probability") or 1) < DOUBTFUL for row in rows)
    fronts = sum(float(row.get("confidence") or 1) < DOUBTFUL for row in rows if row.get("facing") == "front")
    if names or fronts:
        yield f"  In doubt: {count(names, 'name')} and {count(fronts, 'heading')}. See them in the report."


def word_advice(findings: dict, places: Path | None) -> Iterator[str]:
    """For a category of `train` that has no hint: what to do if it is mixed, or its front is in doubt."""
    name, is_hinted = findings["category"], any(findings[hint] for hint in ("pins", "examples", "words"))
    if findings.get("mixed"):
        yield "    It seems to mix kinds of place, which share no front. `whichway orient` sorts them."
    elif (findings["rivals"] or findings["weak"]) and not is_hinted:
        kinds = read_kinds(places)
        front = kinds[known].front if (known := known_name(name, kinds)) else []
        option = shlex.quote(name if front else f"{name}=WORDS")
        meaning = f"faces {front[0]}" if front else "faces what WORDS describe, such as `a window`"
        yield f"    Words can settle its front: --front {option} {meaning}."
