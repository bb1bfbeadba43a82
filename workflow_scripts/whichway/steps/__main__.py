"""Runs the step that standard input describes (see workflow/jobs.py)."""

import inspect
import json
import os
import sys
from pkgutil import resolve_name

from pydantic import validate_call

from whichway.errors import ERROR_MARK, WhichwayError


def main() -> None:
    call, files = (json.loads(line) for line in sys.stdin)
    function = resolve_name(call["function"])
    offered = {"threads": files.pop("threads"), "results": os.environ["WHICHWAY_RESULTS"]}
    wanted = {
        name: value for name, value in offered.items() if name in inspect.signature(function).parameters
    }
    try:
        validate_call(function)(**call["settings"], **files, **wanted)
    except (WhichwayError, OSError) as error:
        sys.exit(f"{ERROR_MARK}{error}")


main()
