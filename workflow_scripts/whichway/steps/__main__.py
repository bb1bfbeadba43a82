"""Runs the step that standard input describes (see workflow/jobs.py)."""

import gc
import inspect
import json
import os
import sys
from pkgutil import resolve_name

from pydantic import validate_call

from whichway.errors import ERROR_MARK, WhichwayError


def main() -> None:
    call, files = (json.loads(line) for line in sys.stdin)
    gc.disable()  # scanning what the imports make, now and at exit, would take a fifth of a short job
    function = resolve_name(call["function"])
    gc.freeze()
    gc.enable()
    if "results" in inspect.signature(function).parameters:
        files["results"] = os.environ["WHICHWAY_RESULTS"]
    try:
        validate_call(function)(**call["settings"], **files)
    except (WhichwayError, OSError) as error:
        sys.exit(f"{ERROR_MARK}{error}")


main()
