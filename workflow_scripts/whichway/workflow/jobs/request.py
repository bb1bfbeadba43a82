"""What a rule hands to its job: JSON on standard input, so that users' names never become shell words."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from whichway.config.methods import Part
from whichway.config.registry import ALIGNERS, EXTRACTORS, LEARNERS
from whichway.workflow.code import code_digest, part_digest

# printf is built into the shell, so no limit on the length of arguments applies.
RUN = (
    "printf '%s\\n' {params.call:q} {params.files:q} {threads} "
    '| "$WHICHWAY_PYTHON" -P -m whichway.workflow.jobs > {log:q} 2>&1'
)


def call(function: str, **settings: Any) -> dict[str, Callable[..., str]]:
    """The `params` of a rule that runs `module:function` on its named inputs and these settings.

    A setting may be a function of the wildcards. One whose name starts with _ is not passed on.
    Snakemake reruns a job when its settings change, or the fingerprint of the code that it runs.
    """

    def text(wildcards: Any) -> str:
        values = {name: value(wildcards) if callable(value) else value for name, value in settings.items()}
        values = to_jsonable_python(values)
        module, parts = function.partition(":")[0], list(_parts(values))
        registered = ((EXTRACTORS | LEARNERS | ALIGNERS).get(part.use, part.use) for part in parts)
        modules = [module, *(name.partition(":")[0] for name in registered)]
        code = [code_digest(module), *map(part_digest, parts)]
        return json.dumps({"function": function, "modules": modules, "code": code, "settings": values})

    return {"call": text, "files": _files}


def _files(wildcards: Any, input: Any, output: Any) -> str:
    return json.dumps({"inputs": dict(input.items()), "outputs": dict(output.items())})


def _parts(settings: Any) -> Iterator[Part]:
    """The extractors, learners and aligners that the settings name."""
    if isinstance(settings, dict):
        if settings.keys() == {"use", "options"}:
            yield Part(**settings)
        for value in settings.values():
            yield from _parts(value)
