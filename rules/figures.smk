# The paper's figures, under its numbers.
FIRST_METHOD = plan.config.methods[0]


use rule stage as figure5 with:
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
    params:
        **call(
            "whichway.stages.figures:figure5",
            method=lambda wildcards: wildcards.method,
            views=plan.config.views,
        ),


use rule stage as figure6 with:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=experiments.headings(),
        previews=plan.levelled,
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
    params:
        **call("whichway.stages.figures:figure6", methods=plan.config.methods, views=plan.config.views.count),


use rule stage as figure7 with:
    input:
        photos=plan.photo_tables("scenes"),
        oriented="<results>/{method}/panoramas.parquet",
        features=plan.features("panoramas", "scenes"),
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
    params:
        **call(
            "whichway.stages.scenes:figure7",
            views=plan.config.views,
            comparison=plan.comparison,
            learner=plan.learner,
        ),


use rule stage as figure8 with:
    input:
        truth="<results>/work/evaluation/truth.parquet",
        headings=plan.of_method("<results>/{method}/alignment/{category}/headings.parquet"),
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
    params:
        **call("whichway.stages.figures:figure8"),


use rule stage as figure9 with:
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
    params:
        **call("whichway.stages.charts:figure9", views=plan.config.views.count),


use rule stage as figure10 with:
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
    params:
        **call("whichway.stages.charts:figure10", views=plan.config.views.count),


rule figures:
    input:
        experiments.figures,
