# The paper's figures, under its numbers.


rule figure5:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=plan.of_method("<results>/{method}/alignment/{category}/headings.parquet"),
        predicted="<results>/work/evaluation/{method}/automatic.parquet",
    output:
        figure=report(
            "<results>/figures/figure5.{method}.jpg",
            category="Figures",
            labels={"item": "Figure 5: typical photos", "method": "{method}"},
        ),
    log:
        "<results>/logs/{method}/figure5.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("figures:typical", method=lambda wildcards: wildcards.method, views=plan.config.views),
        files=files,
    shell:
        STEP


rule figure6:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=experiments.headings(),
        models=plan.per_method("<results>/{method}/model"),
        predicted=f"<results>/work/evaluation/{FIRST_METHOD}/automatic.parquet",
    output:
        figure=report(
            "<results>/figures/figure6.jpg",
            category="Figures",
            labels={"item": "Figure 6: average panoramas", "method": "all"},
        ),
    log:
        "<results>/logs/figure6.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("figures:averages", methods=plan.config.methods, views=plan.config.views.count),
        files=files,
    shell:
        STEP


rule figure7:
    input:
        photos=plan.described("scenes"),
        placed="<results>/work/models/{method}/placed.parquet",
    output:
        figure=report(
            "<results>/figures/figure7.{method}.jpg",
            category="Figures",
            labels={"item": "Figure 7: scene categories", "method": "{method}"},
        ),
        table=report(
            "<results>/tables/scenes.{method}.csv",
            category="Tables",
            labels={"item": "Scene scores by viewpoint", "method": "{method}"},
        ),
    log:
        "<results>/logs/{method}/figure7.log",
    conda:
        ENVIRONMENT
    threads: needs.place.threads
    resources:
        **needs.place.resources,
    params:
        step=step(
            "figures_scenes:scenes",
            encoding=plan.encoding,
            comparison=plan.comparison,
            learner=lambda wildcards: plan.definition(wildcards).learner,
        ),
        files=files,
    shell:
        STEP


rule figure8:
    input:
        model="<results>/{method}/model",
        images="<results>/work/evaluation/images.parquet",
    output:
        figure=report(
            "<results>/figures/figure8.{method}.jpg",
            category="Figures",
            labels={"item": "Figure 8: predictions", "method": "{method}"},
        ),
    log:
        "<results>/logs/{method}/figure8.log",
    conda:
        ENVIRONMENT
    threads: needs.headings.threads
    resources:
        **needs.headings.resources,
    params:
        step=step("figures:predictions"),
        files=files,
    shell:
        STEP


rule figure9:
    input:
        curves=f"<results>/work/evaluation/{FIRST_METHOD}/curves.parquet",
        errors=f"<results>/work/evaluation/{FIRST_METHOD}/errors.parquet",
    output:
        figure=report(
            "<results>/figures/figure9.png",
            category="Figures",
            labels={"item": "Figure 9: the aligner over its rounds", "method": "all"},
        ),
    log:
        "<results>/logs/figure9.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("figures_charts:behaviour", views=plan.config.views.count),
        files=files,
    shell:
        STEP


rule figure10:
    input:
        table="<results>/tables/symmetry_types.csv",
    output:
        figure=report(
            "<results>/figures/figure10.png",
            category="Figures",
            labels={"item": "Figure 10: symmetry types", "method": "all"},
        ),
    log:
        "<results>/logs/figure10.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("figures_charts:accuracies", views=plan.config.views.count),
        files=files,
    shell:
        STEP


rule figures:
    input:
        experiments.figures,
