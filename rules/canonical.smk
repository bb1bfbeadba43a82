# Canonical views of objects (Mezuman and Weiss 2012). Categories are independent until they are gathered.
# True views reach the controls alone, and verdicts only the last rule.
from whichway.workflow.experiments import templates_digest

CANONICAL_METHODS = "|".join(plan.config.canonical.definitions)


use rule stage as samples with:
    input:
        plan.canonical.before_describing,
    output:
        images="<results>/work/photos/{method}/objects/{category}/{batch}.parquet",
        features="<results>/work/features/{method}/objects/{category}/{batch}.parquet",
    log:
        "<results>/logs/{method}/samples/{category}/{batch}.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    params:
        **call(
            "whichway.stages.samples:samples",
            images=plan.canonical.objects.batch,
            boxes=plan.canonical.boxes,
            describing=plan.canonical.describing,
            whole_too=True,
        ),


use rule stage as modes with:
    input:
        unpack(plan.canonical.azimuths),
        samples=plan.canonical.samples,
        features=plan.canonical.features,
    output:
        modes="<results>/work/canonical/{method}/{category}/modes.parquet",
        images="<results>/work/canonical/{method}/{category}/images.parquet",
        summary="<results>/work/canonical/{method}/{category}/summary.parquet",
        chosen="<results>/work/canonical/{method}/{category}/chosen.parquet",
        collages=directory("<results>/work/canonical/{method}/{category}/collages"),
    log:
        "<results>/logs/{method}/modes/{category}.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    params:
        **call(
            "whichway.stages.modes:modes",
            search=plan.canonical.search,
            seed=plan.config.seed,
            balanced=plan.config.canonical.balanced,
        ),


use rule stage as mode_controls with:
    input:
        samples=plan.canonical.samples,
        features=plan.canonical.features,
    output:
        validation="<results>/work/canonical/{method}/{category}/validation.parquet",
        sources="<results>/work/canonical/{method}/{category}/sources.parquet",
        trials="<results>/work/canonical/{method}/{category}/trials.parquet",
        collages=directory("<results>/work/canonical/{method}/{category}/controls"),
    log:
        "<results>/logs/{method}/mode_controls/{category}.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    params:
        **call(
            "whichway.stages.modes:mode_controls",
            search=plan.canonical.search,
            views=plan.canonical.views,
            trial_count=plan.config.canonical.trials,
            seed=plan.config.seed,
        ),


use rule stage as canonical_tables with:
    input:
        unpack(plan.canonical.wheels),
        samples=plan.canonical.samples,
        modes=plan.canonical.per_category("modes.parquet"),
        images=plan.canonical.per_category("images.parquet"),
        summary=plan.canonical.per_category("summary.parquet"),
        chosen=plan.canonical.per_category("chosen.parquet"),
        validation=plan.canonical.per_category("validation.parquet"),
        sources=plan.canonical.per_category("sources.parquet"),
        trials=plan.canonical.per_category("trials.parquet"),
        drawn=plan.canonical.per_category("collages"),
    output:
        **plan.canonical.optional_tables,
        modes_csv="<results>/{method}/canonical/modes.csv",
        images_csv="<results>/{method}/canonical/images.csv",
        summary_csv="<results>/{method}/canonical/summary.csv",
        validation_csv="<results>/{method}/canonical/validation.csv",
        sources_csv="<results>/{method}/canonical/sources.csv",
        trials_csv="<results>/{method}/canonical/trials.csv",
        tally_csv="<results>/{method}/canonical/tally.csv",
        photos="<results>/{method}/canonical/photos.parquet",
        collages=directory("<results>/{method}/canonical/collages"),
        section="<results>/work/canonical/{method}/section.html",
    log:
        "<results>/logs/{method}/canonical_tables.log",
    wildcard_constraints:
        method=CANONICAL_METHODS,
    params:
        **call(
            "whichway.stages.canonical_tables:canonical_tables",
            method=lambda wildcards: wildcards.method,
            verdicts=plan.canonical.verdicts,
            sections=len(plan.canonical.methods),
            _templates=templates_digest(),
        ),


rule canonical:
    input:
        plan.canonical.per_method("<results>/{method}/canonical/modes.csv"),
