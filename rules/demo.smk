# The built-in demo: rendered into folders like those that users bring.
from whichway.workflow.inputs import DEMO_CATEGORIES


use rule stage as render with:
    output:
        folder=directory("<results>/demo/{source}"),
    log:
        "<results>/logs/render/{source}.log",
    params:
        **call(
            "whichway.stages.render:render",
            source=lambda wildcards: wildcards.source,
            categories=lambda wildcards: DEMO_CATEGORIES[wildcards.source],
            count=lambda wildcards: plan.config.demo[wildcards.source],
            seed=plan.config.seed,
        ),
