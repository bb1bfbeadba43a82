# The place classifier (section 3), the model's folder, and every panorama's heading.


use rule stage as place_classifier with:
    input:
        panoramas="<results>/work/panoramas.parquet",
        features=plan.features("panoramas"),
    output:
        classifier="<results>/work/models/{method}/place.safetensors",
    log:
        "<results>/logs/{method}/place_classifier.log",
    priority: 1
    params:
        **call(
            "whichway.stages.train:place_classifier",
            comparison=plan.comparison,
            learner=plan.learner,
            photo_learner=plan.photo_learner,
            busy_by=plan.busy_by,
        ),


use rule stage as photo_compass with:
    input:
        plan.backbone,
        vocabularies=plan.vocabularies,
        panoramas="<results>/work/split/{category}.parquet",
        aligned="<results>/{method}/alignment/{category}/headings.parquet",
        viewpoint="<results>/work/alignment/{method}/{category}/viewpoint.safetensors",
    output:
        features="<results>/work/features/{method}/lenses/{category}.parquet",
        compass="<results>/work/alignment/{method}/{category}/photo_compass.safetensors",
    log:
        "<results>/logs/{method}/photo_compass/{category}.log",
    params:
        **call(
            "whichway.stages.photo_compass:photo_compass",
            encoding=plan.encoding,
            comparison=plan.comparison,
            learner=plan.photo_learner,
            most=plan.lens_panoramas,
            level=plan.config.level,
        ),


use rule stage as train with:
    input:
        panoramas="<results>/work/panoramas.parquet",
        previews=plan.levelled,
        vocabularies=plan.vocabularies,
        classifier="<results>/work/models/{method}/place.safetensors",
        aligned=plan.of_method("<results>/{method}/alignment/{category}/headings.parquet"),
        viewpoints=plan.of_method("<results>/work/alignment/{method}/{category}/viewpoint.safetensors"),
        profiles=plan.of_method("<results>/work/alignment/{method}/{category}/profile.safetensors"),
        lenses=plan.of_method("<results>/work/features/{method}/lenses/{category}.parquet"),
        photo_compasses=plan.of_method(
            "<results>/work/alignment/{method}/{category}/photo_compass.safetensors"
        ),
    output:
        model=directory("<results>/{method}/model"),
    log:
        "<results>/logs/{method}/train.log",
    params:
        **call(
            "whichway.stages.train:train",
            encoding=plan.encoding,
            comparison=plan.comparison,
            level=plan.config.level,
        ),


use rule stage as headings with:
    input:
        panoramas="<results>/work/panoramas.parquet",
        features=plan.features("panoramas"),
        aligned=plan.of_method("<results>/{method}/alignment/{category}/headings.parquet"),
        model="<results>/{method}/model",
    output:
        headings="<results>/{method}/headings.csv",
        oriented="<results>/{method}/panoramas.parquet",
        unaligned="<results>/{method}/unaligned.parquet",
    log:
        "<results>/logs/{method}/headings.log",
    params:
        **call("whichway.stages.headings:headings", corrections=plan.corrections),


rule models:
    input:
        plan.per_method("<results>/{method}/headings.csv"),
