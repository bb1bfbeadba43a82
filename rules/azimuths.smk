# Which way objects face (`canonical --azimuths`). All methods share it, and no other run has these jobs.


use rule stage as object_captions with:
    output:
        captions="<results>/work/canonical/for-azimuths/captions.safetensors",
    log:
        "<results>/logs/object_captions.log",
    priority: 2
    localrule: True  # it may need a network
    params:
        **call(
            "whichway.stages.words:captions",
            phrases=plan.canonical.phrases,
            encoding=plan.config.words.describing.encoding,
        ),


use rule stage as halves with:
    input:
        ancient("<results>/work/canonical/for-azimuths/captions.safetensors"),  # its job fetches the backbones
        plan.canonical.objects.made_by,
    output:
        images="<results>/work/photos/for-azimuths/objects/{category}/{batch}.parquet",
        features="<results>/work/features/for-azimuths/objects/{category}/{batch}.parquet",
    log:
        "<results>/logs/halves/{category}/{batch}.log",
    priority: 1
    params:
        **call(
            "whichway.stages.samples:samples",
            images=plan.canonical.objects.batch,
            boxes=plan.canonical.boxes,
            describing=plan.config.words.describing,
        ),


use rule stage as azimuths with:
    input:
        samples=plan.canonical.halved_samples,
        features=plan.canonical.halves,
        captions="<results>/work/canonical/for-azimuths/captions.safetensors",
    output:
        azimuths="<results>/work/canonical/for-azimuths/{category}/azimuths.parquet",
        objects="<results>/work/canonical/for-azimuths/{category}/objects.parquet",
        coverage="<results>/work/canonical/for-azimuths/{category}/coverage.parquet",
        gaps="<results>/work/canonical/for-azimuths/{category}/gaps.parquet",
        wheel=directory("<results>/work/canonical/for-azimuths/{category}/wheel"),
    log:
        "<results>/logs/azimuths/{category}.log",
    params:
        **call("whichway.stages.azimuths:azimuths", words=plan.canonical.wording),
