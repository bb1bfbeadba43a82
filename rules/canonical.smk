# Canonical views of objects (Mezuman and Weiss 2012). Categories are independent until they are gathered.
# True views reach the controls alone, and verdicts only the last rule.
from whichway.workflow.experiments import templates_digest

CANONICAL_METHODS = "|".join(plan.config.canonical.definitions)


rule object_features:
    input:
        plan.canonical.before_describing,
    output:
        samples="<results>/work/canonical/{method}/{category}/samples/{batch}.parquet",
    log:
        "<results>/logs/{method}/object_features/{category}/{batch}.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    conda:
        ENVIRONMENT
    threads: needs.photo_features.threads
    resources:
        **needs.photo_features.resources,
    params:
        step=step(
            "objects:describe",
            batch=plan.canonical.batch,
            boxes=plan.canonical.boxes,
            describing=plan.canonical.describing,
        ),
        files=files,
    shell:
        STEP


rule modes:
    input:
        samples=plan.canonical.samples,
    output:
        found=directory("<results>/work/canonical/{method}/{category}/modes"),
    log:
        "<results>/logs/{method}/modes/{category}.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    conda:
        ENVIRONMENT
    threads: needs.modes.threads
    resources:
        **needs.modes.resources,
    params:
        step=step(
            "canonical:find_modes",
            describing=plan.canonical.describing,
            search=plan.canonical.search,
            seed=plan.config.seed,
        ),
        files=files,
    shell:
        STEP


rule mode_controls:
    input:
        samples=plan.canonical.samples,
    output:
        found=directory("<results>/work/canonical/{method}/{category}/controls"),
    log:
        "<results>/logs/{method}/mode_controls/{category}.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    conda:
        ENVIRONMENT
    threads: needs.modes.threads
    resources:
        **needs.modes.resources,
    params:
        step=step(
            "canonical:run_controls",
            describing=plan.canonical.describing,
            search=plan.canonical.search,
            views=plan.canonical.views,
            trials=plan.config.canonical.trials,
            seed=plan.config.seed,
        ),
        files=files,
    shell:
        STEP


rule canonical_tables:
    input:
        surveys=plan.canonical.per_category("modes"),
        controls=plan.canonical.per_category("controls"),
    output:
        modes="<results>/{method}/canonical/modes.csv",
        images="<results>/{method}/canonical/images.csv",
        summary="<results>/{method}/canonical/summary.csv",
        tally="<results>/{method}/canonical/tally.csv",
        validation="<results>/{method}/canonical/validation.csv",
        sources="<results>/{method}/canonical/sources.csv",
        trials="<results>/{method}/canonical/trials.csv",
        collages=directory("<results>/{method}/canonical/collages"),
        section="<results>/work/canonical/{method}/section.html",
    log:
        "<results>/logs/{method}/canonical_tables.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step(
            "canonical_tables:gather",
            method=lambda wildcards: wildcards.method,
            verdicts=plan.canonical.verdicts,
            sections=len(plan.canonical.methods),
            templates=templates_digest(),
        ),
        files=files,
    shell:
        STEP


rule canonical:
    input:
        plan.canonical.per_method("<results>/{method}/canonical/modes.csv"),
