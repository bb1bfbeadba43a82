# From the listing to a table of usable panoramas, each in a group and on one side of the split.
# These short jobs go first, so that the scheduler then has all the long ones to choose from.


rule inspect:
    input:
        plan.made_by("panoramas"),
    output:
        inspected="<results>/work/inspected/{category}/{batch}.parquet",
    log:
        "<results>/logs/inspect/{category}/{batch}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: needs.inspect.threads
    resources:
        **needs.inspect.resources,
    params:
        step=step("panoramas:inspect", batch=plan.panorama_batch),
        files=files,
    shell:
        STEP


rule split:
    input:
        inspected=plan.inspected,
    output:
        panoramas="<results>/work/categories/{category}.parquet",
    log:
        "<results>/logs/split/{category}.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("panoramas:split", sides=plan.category_sides, halve=plan.halve, seed=plan.config.seed),
        files=files,
    shell:
        STEP


rule collect:
    input:
        categories=plan.per_category("<results>/work/categories/{category}.parquet"),
    output:
        panoramas="<results>/work/panoramas.parquet",
    log:
        "<results>/logs/collect.log",
    priority: 2
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("panoramas:collect"),
        files=files,
    shell:
        STEP


rule skipped:
    input:
        tables=plan.tables_with_reasons,
    output:
        skipped="<results>/skipped.csv",
    log:
        "<results>/logs/skipped.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("panoramas:list_skipped", unlisted=plan.unlisted),
        files=files,
    shell:
        STEP
