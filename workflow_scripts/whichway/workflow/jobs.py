"""How a rule runs a step: as a process that reads its arguments as JSON, so that names stay text."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from pydantic_core import to_jsonable_python

from whichway.config.registry import ALIGNERS, EXTRACTORS, LEARNERS
from whichway.workflow.code import code_digest

# printf is built into the shell, so no limit on the length of arguments applies.
STEP = (
    "printf '%s\\n' {params.step:q} {params.files:q} {threads} | python -P -m whichway.stages > {log:q} 2>&1"
)


def step(function: str, **settings: Any) -> Callable[[Any], str]:
    """A rule's `step` parameter: the `module:function` in whichway.stages, and its settings.

    A setting may be a function of the wildcards. Snakemake reruns a job when this text changes,
    so it also holds a fingerprint of the code that the step runs.
    """

    def text(wildcards: Any) -> str:
        values = {name: value(wildcards) if callable(value) else value for name, value in settings.items()}
        values = to_jsonable_python(values)
        target = f"whichway.stages.{function}"
        modules = sorted({each.partition(":")[0] for each in [target, *_classes(values)]})
        return json.dumps(
            {"function": target, "modules": modules, "code": code_digest(*modules), "settings": values}
        )

    return text


def files(wildcards: Any, input: Any, output: Any) -> str:
    """A rule's `files` parameter: its named inputs and outputs."""
    return json.dumps({**dict(input.items()), **dict(output.items())})


def _classes(settings: Any) -> Iterator[str]:
    """The extractors, learners and aligners that the settings name."""
    if isinstance(settings, dict):
        if settings.keys() >= {"use", "options"}:
            use: str = settings["use"]
            yield (EXTRACTORS | LEARNERS | ALIGNERS).get(use, use)
        for value in settings.values():
            yield from _classes(value)
