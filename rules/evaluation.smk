# The paper's tables (section 8). True headings enter the workflow here, after every model is trained.


use rule stage as truth with:
    input:
        plan.panoramas.made_by,
        panoramas="<results>/work/panoramas.parquet",
        photos=plan.photo_tables("photos"),
        examples=plan.photo_tables("like"),
    output:
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
    log:
        "<results>/logs/truth.log",
    params:
        **call(
            "whichway.stages.testing:truth",
            labels=experiments.sheet(plan.panoramas),
            photo_labels=experiments.sheet(plan.photos),
            pinned=list(plan.pins),
            anchored=experiments.anchored,
            views=plan.config.views.count,
        ),


use rule stage as test_model with:
    input:
        images="<results>/work/evaluation/images.parquet",
        features=plan.features("panoramas", "photos"),
        model="<results>/{method}/model",
    output:
        predicted="<results>/work/evaluation/{method}/automatic.parquet",
    log:
        "<results>/logs/{method}/test_model.log",
    params:
        **call("whichway.stages.testing:test_model"),


use rule stage as manual_one_stage with:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
        features=plan.features("panoramas", "photos"),
    output:
        predicted="<results>/work/evaluation/{method}/one_stage.parquet",
    log:
        "<results>/logs/{method}/manual_one_stage.log",
    params:
        **call("whichway.stages.baselines:manual_one_stage", comparison=plan.comparison, learner=plan.learner),


# Manual alignment in two stages, and every symmetry type. They share the kernel on the test images.
use rule stage as other_compasses with:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
        features=plan.features("panoramas", "photos"),
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
        basis="<results>/work/alignment/{method}/{category}/basis.safetensors",
        runs=plan.runs,
    output:
        predicted="<results>/work/evaluation/{method}/compasses/{category}.parquet",
        aligned="<results>/work/evaluation/{method}/types/{category}.parquet",
    log:
        "<results>/logs/{method}/other_compasses/{category}.log",
    params:
        **call("whichway.stages.baselines:other_compasses", comparison=plan.comparison, search=plan.search),


use rule stage as behaviour with:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        images="<results>/work/evaluation/images.parquet",
        features=plan.features("panoramas"),
    output:
        curves="<results>/work/evaluation/{method}/curves.parquet",
        errors="<results>/work/evaluation/{method}/errors.parquet",
    log:
        "<results>/logs/{method}/behaviour.log",
    params:
        **call(
            "whichway.stages.baselines:behaviour",
            comparison=plan.comparison,
            aligner=lambda wildcards: plan.config.definition(wildcards.method).aligner,
            learner=plan.learner,
            mirror=plan.config.mirror,
        ),


use rule stage as table1 with:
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
        latex="<results>/tables/alignment.tex",
    log:
        "<results>/logs/table1.log",
    params:
        **call(
            "whichway.stages.tables:table1",
            baselines=experiments.baselines,
            methods=plan.config.methods,
            views=plan.config.views.count,
        ),


use rule stage as table2 with:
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
        latex="<results>/tables/testing.tex",
    log:
        "<results>/logs/table2.log",
    params:
        **call("whichway.stages.tables:table2", methods=plan.config.methods, views=plan.config.views.count),


use rule stage as symmetry_types with:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=experiments.headings(),
        automatic=plan.per_method("<results>/work/evaluation/{method}/automatic.parquet"),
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
    params:
        **call(
            "whichway.stages.tables:symmetry_types",
            methods=plan.config.methods,
            views=plan.config.views.count,
        ),


rule tables:
    input:
        experiments.tables,
