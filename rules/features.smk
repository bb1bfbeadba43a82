# Views and their features (sections 3 and 7). Views are quicker to cut than to load, so only their
# descriptors are stored: a table for each batch, with a row for each view.


use rule stage as backbone with:
    output:
        identities="<results>/work/backbones/{feature}.json",
    log:
        "<results>/logs/backbone/{feature}.log",
    priority: 2
    localrule: True  # the one job that may need a network
    params:
        **call("whichway.stages.features:backbone", encoding=plan.feature_encoding),


use rule stage as vocabulary with:
    input:
        panoramas="<results>/work/panoramas.parquet",
    output:
        vocabulary="<results>/work/vocabularies/{feature}.safetensors",
    log:
        "<results>/logs/vocabulary/{feature}.log",
    wildcard_constraints:
        feature=plan.unfrozen_features,
    params:
        **call("whichway.stages.features:vocabulary", encoding=plan.feature_encoding, seed=plan.config.seed),


use rule stage as features with:
    input:
        plan.backbone,
        vocabularies=plan.vocabularies,
        panoramas="<results>/work/levelled/{category}/{batch}.parquet",
    output:
        features="<results>/work/features/{method}/panoramas/{category}/{batch}.parquet",
    log:
        "<results>/logs/{method}/features/{category}/{batch}.log",
    priority: 1  # short jobs are kept for the end, where they fill the gaps
    params:
        **call("whichway.stages.features:features", encoding=plan.encoding, level=plan.config.level),


use rule stage as photo_features with:
    input:
        plan.backbone,
        lambda wildcards: plan.source(wildcards.source).made_by,
        vocabularies=plan.vocabularies,
    output:
        images="<results>/work/photos/{method}/{source}/{category}/{batch}.parquet",
        features="<results>/work/features/{method}/{source}/{category}/{batch}.parquet",
    log:
        "<results>/logs/{method}/photo_features/{source}/{category}/{batch}.log",
    wildcard_constraints:
        source="like|photos|scenes",
    params:
        **call("whichway.stages.features:photo_features", images=plan.photo_batch, encoding=plan.encoding),
