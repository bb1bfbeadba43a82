# Views and their features (sections 3 and 7). Views are quicker to cut than to load, so they are never
# stored. Descriptors go to a cache in work/cache, by image content, feature and settings; a job's own
# output lists what it described.


rule backbone:
    output:
        identity="<results>/work/backbone.json",
    log:
        "<results>/logs/backbone.log",
    priority: 2
    localrule: True  # the one job that may need a network
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("features:fetch_backbone"),
        files=files,
    shell:
        STEP


rule vocabulary:
    input:
        panoramas="<results>/work/panoramas.parquet",
    output:
        vocabulary="<results>/work/vocabularies/{feature}.parquet",
    log:
        "<results>/logs/vocabulary/{feature}.log",
    wildcard_constraints:
        feature=plan.unfrozen_features,
    conda:
        ENVIRONMENT
    threads: needs.vocabulary.threads
    resources:
        **needs.vocabulary.resources,
    params:
        step=step("features:learn", encoding=plan.feature_encoding, seed=plan.config.seed),
        files=files,
    shell:
        STEP


rule view_features:
    input:
        plan.encoder_files,
        inspected="<results>/work/inspected/{category}/{batch}.parquet",
    output:
        described="<results>/work/described/{method}/panoramas/{category}/{batch}.parquet",
    log:
        "<results>/logs/{method}/view_features/{category}/{batch}.log",
    priority: 1  # short jobs are kept for the end, where they fill the gaps
    conda:
        ENVIRONMENT
    threads: needs.view_features.threads
    resources:
        **needs.view_features.resources,
    params:
        step=step("features:describe_panoramas", encoding=plan.encoding),
        files=files,
    shell:
        STEP


rule photo_features:
    input:
        plan.encoder_files,
        lambda wildcards: plan.made_by(wildcards.source),
    output:
        described="<results>/work/described/{method}/{source}/{category}/{batch}.parquet",
    log:
        "<results>/logs/{method}/photo_features/{source}/{category}/{batch}.log",
    wildcard_constraints:
        source="like|photos|scenes",
    conda:
        ENVIRONMENT
    threads: needs.photo_features.threads
    resources:
        **needs.photo_features.resources,
    params:
        step=step("features:describe_photos", encoding=plan.encoding, batch=plan.photo_batch),
        files=files,
    shell:
        STEP
