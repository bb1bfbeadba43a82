"""How a rule runs a step: as a process that reads its arguments as JSON, so that names stay text."""

import json
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from whichway.alignment import ALIGNERS
from whichway.features import EXTRACTORS
from whichway.home import PACKAGE
from whichway.learners import LEARNERS
from whichway.workflow.code import code_digest

# printf is built into the shell, so no limit on the length of arguments applies.
STEP = "printf '%s\\n' {params.step:q} {params.files:q} | python -P -m whichway.steps > {log:q} 2>&1"


def step(function: str, **settings: Any) -> Callable[[Any], str]:
    """A rule's `step` parameter: the `module:function` in whichway.steps, and its settings.

    A setting may be a function of the wildcards. Snakemake reruns a job when this text changes,
    so it also holds a fingerprint of the code that the step runs.
    """

    def text(wildcards: Any) -> str:
        values = {name: value(wildcards) if callable(value) else value for name, value in settings.items()}
        values = to_jsonable_python(values)
        target = f"whichway.steps.{function}"
        code = code_digest(*sorted({each.partition(":")[0] for each in [target, *_classes(values)]}))
        return json.dumps({"function": target, "code": code, "settings": values})

    return text


def files(wildcards: Any, input: Any, output: Any) -> str:
    """A rule's `files` parameter: its named inputs and outputs."""
    return json.dumps({**dict(input.items()), **dict(output.items())})


def shell_prefix(workflow: Any) -> str:
    """Lets jobs find the package and, outside conda, this interpreter. It need not be activated."""
    exports = {
        "WHICHWAY_RESULTS": shlex.quote(workflow.pathvars.get("results")),
        # Sums come out differently on more threads, and results must not depend on the cores.
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1"),
    }
    if not any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method):
        exports["PATH"] = f"{shlex.quote(str(Path(sys.executable).parent))}:$PATH"
    if PACKAGE.parent.name == "workflow_scripts":
        exports["PYTHONPATH"] = f"{shlex.quote(str(PACKAGE.parent))}${{PYTHONPATH:+:$PYTHONPATH}}"
    prefix = f"set -euo pipefail; export {' '.join(f'{name}={value}' for name, value in exports.items())};"
    return prefix.replace("{", "{{").replace("}", "}}")


def _classes(settings: Any) -> Iterator[str]:
    """The extractors, learners and aligners that the settings name."""
    if isinstance(settings, dict):
        if settings.keys() >= {"use", "options"}:
            use: str = settings["use"]
            yield (EXTRACTORS | LEARNERS | ALIGNERS).get(use, use)
        for value in settings.values():
            yield from _classes(value)
