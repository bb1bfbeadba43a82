# The paper's tables (section 8). True headings enter the workflow here, after every model is trained.
from whichway.workflow.experiments import Experiments

experiments = Experiments(plan)
FIRST_METHOD = plan.config.methods[0]


rule truth:
    input:
        plan.made_by("panoramas"),
        panoramas="<results>/work/panoramas.parquet",
        photos=plan.described_files("photos", FIRST_METHOD),
        examples=plan.described_files("like", FIRST_METHOD),
    output:
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
    log:
        "<results>/logs/truth.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step(
            "evaluate:gather_truth",
            labels=experiments.sheet(plan.panoramas),
            photo_labels=experiments.sheet(plan.photos),
            pinned=list(plan.pins),
            anchored=experiments.anchored,
            views=plan.config.views.count,
        ),
        files=files,
    shell:
        STEP


rule test_model:
    input:
        plan.described("photos"),
        model="<results>/{method}/model",
        images="<results>/work/evaluation/images.parquet",
    output:
        predicted="<results>/work/evaluation/{method}/automatic.parquet",
    log:
        "<results>/logs/{method}/test_model.log",
    conda:
        ENVIRONMENT
    threads: needs.place.threads
    resources:
        **needs.place.resources,
    params:
        step=step("evaluate:apply_model"),
        files=files,
    shell:
        STEP


rule manual_one_stage:
    input:
        plan.described("panoramas"),
        plan.described("photos"),
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
    output:
        predicted="<results>/work/evaluation/{method}/one_stage.parquet",
    log:
        "<results>/logs/{method}/manual_one_stage.log",
    conda:
        ENVIRONMENT
    threads: needs.place.threads
    resources:
        **needs.place.resources,
    params:
        step=step(
            "evaluate_baselines:one_stage",
            encoding=plan.encoding,
            comparison=plan.comparison,
            learner=lambda wildcards: plan.definition(wildcards).learner,
        ),
        files=files,
    shell:
        STEP


# Manual alignment in two stages, and every symmetry type. They share the kernel on the test images.
rule other_compasses:
    input:
        plan.described("photos"),
        panoramas="<results>/work/categories/{category}.parquet",
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
        basis="<results>/work/alignment/{method}/{category}/basis.parquet",
        runs=plan.runs,
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
    output:
        predicted="<results>/work/evaluation/{method}/compasses/{category}.parquet",
        aligned="<results>/work/evaluation/{method}/types/{category}.parquet",
    log:
        "<results>/logs/{method}/other_compasses/{category}.log",
    conda:
        ENVIRONMENT
    threads: needs.select.threads
    resources:
        **needs.select.resources,
    params:
        step=step(
            "evaluate_baselines:other_compasses",
            encoding=plan.encoding,
            comparison=plan.comparison,
            search=plan.search,
        ),
        files=files,
    shell:
        STEP


rule behaviour:
    input:
        plan.described("panoramas"),
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
    output:
        curves="<results>/work/evaluation/{method}/curves.parquet",
        errors="<results>/work/evaluation/{method}/errors.parquet",
    log:
        "<results>/logs/{method}/behaviour.log",
    conda:
        ENVIRONMENT
    threads: needs.place.threads
    resources:
        **needs.place.resources,
    params:
        step=step(
            "evaluate_baselines:behaviour",
            encoding=plan.encoding,
            comparison=plan.comparison,
            aligner=lambda wildcards: plan.definition(wildcards).aligner,
            learner=lambda wildcards: plan.definition(wildcards).learner,
            mirror=plan.config.mirror,
        ),
        files=files,
    shell:
        STEP


rule table1:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=experiments.headings(experiments.baselines + plan.config.methods),
    output:
        table=report(
            "<results>/tables/alignment.csv",
            category="Tables",
            labels={"item": "Table 1: alignment", "method": "all"},
        ),
        by_category=report(
            "<results>/tables/alignment_by_category.csv",
            category="Tables",
            labels={"item": "Table 1, by category", "method": "all"},
        ),
    log:
        "<results>/logs/table1.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step(
            "evaluate_tables:alignment",
            baselines=experiments.baselines,
            methods=plan.config.methods,
            views=plan.config.views.count,
        ),
        files=files,
    shell:
        STEP


rule table2:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=experiments.headings(),
        automatic=plan.per_method("<results>/work/evaluation/{method}/automatic.parquet"),
        one_stage=experiments.if_truth(
            plan.per_method("<results>/work/evaluation/{method}/one_stage.parquet")
        ),
        others=experiments.if_truth(
            plan.per_category("<results>/work/evaluation/{method}/compasses/{category}.parquet")
        ),
    output:
        table=report(
            "<results>/tables/testing.csv",
            category="Tables",
            labels={"item": "Table 2: testing", "method": "all"},
        ),
    log:
        "<results>/logs/table2.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("evaluate_tables:testing", methods=plan.config.methods, views=plan.config.views.count),
        files=files,
    shell:
        STEP


rule symmetry_types:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=experiments.headings(),
        others=plan.per_category("<results>/work/evaluation/{method}/compasses/{category}.parquet"),
        aligned=plan.per_category("<results>/work/evaluation/{method}/types/{category}.parquet"),
    output:
        table=report(
            "<results>/tables/symmetry_types.csv",
            category="Tables",
            labels={"item": "Accuracy by symmetry type", "method": "all"},
        ),
    log:
        "<results>/logs/symmetry_types.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step(
            "evaluate_tables:symmetry_types", methods=plan.config.methods, views=plan.config.views.count
        ),
        files=files,
    shell:
        STEP


rule tables:
    input:
        experiments.tables,
