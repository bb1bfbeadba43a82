"""Between files and a stage's function. Its annotations say how each input is read."""

import json
from collections.abc import Callable
from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_type_hints

import pandas as pd
from pydantic import TypeAdapter

from whichway.io.array_files import read_arrays, write_arrays
from whichway.io.arrays import Arrays
from whichway.io.files import write_text
from whichway.io.tables import read_written, stacked, write_table
from whichway.workflow.earlier import Earlier


def call_with_files(
    function: Callable[..., Any], settings: dict, inputs: dict, outputs: dict, results: Path
) -> None:
    """Read the inputs, call the function, and write what it returns: a value, or a named tuple of them.

    An output that the function takes as a path is left for it to write.
    """
    hints = get_type_hints(function)
    arguments = {name: _read(hints[name], files, results) for name, files in inputs.items()}
    own = {name: file for name, file in outputs.items() if hints.get(name) in (Path, Path | None)}
    for name, value in (own | settings).items():
        if hints.get(name) == pd.DataFrame:
            arguments[name] = _with_images(pd.DataFrame(value), results)
        elif not name.startswith("_"):
            arguments[name] = TypeAdapter(hints[name]).validate_python(value)
    if "earlier" in hints:
        arguments["earlier"] = Earlier(results)
    for output in map(Path, outputs.values()):
        if not output.suffix:  # a folder, which must exist even if it stays empty
            output.mkdir(exist_ok=True)
    if "results" in hints:
        arguments["results"] = results
    returned = function(**arguments)
    for name in outputs.keys() - own:
        _write(Path(outputs[name]), getattr(returned, name) if isinstance(returned, tuple) else returned)


def _read(hint: Any, files: str | list[str], results: Path) -> Any:
    paths = [Path(files)] if isinstance(files, str) else list(map(Path, files))
    if NoneType in get_args(hint):  # an input that only some jobs have
        hint = get_args(hint)[0]
    if hint in (pd.DataFrame, list[pd.DataFrame]):
        tables = [read_written(path) if path.suffix == ".csv" else pd.read_parquet(path) for path in paths]
        tables = [_with_images(table, results) for table in tables]
        return stacked(tables) if hint is pd.DataFrame else tables
    if hint == Arrays:
        return read_arrays(paths[0])
    if hasattr(hint, "read"):
        return hint.read(paths)
    return paths[0] if hint is Path else paths


def _write(path: Path, value: Any) -> None:
    if isinstance(value, pd.DataFrame):
        write_table(path, value.drop(columns="image", errors="ignore"))
    elif hasattr(value, "write"):
        value.write(path)
    elif path.suffix == ".safetensors":
        write_arrays(path, value)
    else:
        write_text(path, value if isinstance(value, str) else json.dumps(value, indent=2))


def _with_images(table: pd.DataFrame, results: Path) -> pd.DataFrame:
    """On disk a table has each image's folder as `root`, which for the demo is relative to the results."""
    if "root" not in table:
        return table
    return table.assign(
        image=[results / root / path for root, path in zip(table.root, table.path, strict=True)]
    )
