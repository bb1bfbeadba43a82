# The built-in demo: rendered into folders like those that users bring.
from whichway.workflow.inputs import DEMO_CATEGORIES


rule render:
    output:
        folder=directory("<results>/demo/{source}"),
    log:
        "<results>/logs/render/{source}.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step(
            "demo:render",
            source=lambda wildcards: wildcards.source,
            categories=lambda wildcards: DEMO_CATEGORIES[wildcards.source],
            count=lambda wildcards: plan.config.demo[wildcards.source],
            seed=plan.config.seed,
        ),
        files=files,
    shell:
        STEP
