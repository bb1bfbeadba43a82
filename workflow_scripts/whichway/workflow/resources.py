"""What each rule asks of a cluster."""

from typing import Any

from whichway.workflow.plan import Plan


class Needs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def __getattr__(self, name: str) -> dict[str, Any]:
        return {
            "mem_mb": lambda wildcards, attempt: 1000 * attempt,
            "runtime": lambda wildcards, attempt: 10 * attempt,
        }
