# Words (docs/orient.md). They name unsorted panoramas and find their fronts (`whichway orient`), and are one
# more hint for `select` (`train --front`). No other run has any of these jobs.


use rule stage as captions with:
    output:
        captions="<results>/work/words/captions.safetensors",
    log:
        "<results>/logs/captions.log",
    priority: 2
    localrule: True  # it may need a network
    params:
        **call(
            "whichway.stages.words:captions", phrases=plan.words.phrases, encoding=plan.config.words.encoding
        ),


use rule stage as sample with:
    input:
        panoramas=plan.levelled if plan.config.unsorted else "<results>/work/split/{category}.parquet",
        features=plan.features("panoramas"),
    output:
        sample="<results>/work/words/samples/{category}.parquet",
    log:
        "<results>/logs/sample/{category}.log",
    priority: 2
    params:
        **call("whichway.stages.words:sample", most=plan.config.words.sample, names=plan.words.names),


use rule stage as windows with:
    input:
        ancient("<results>/work/words/captions.safetensors"),  # its job fetches the backbone
        panoramas="<results>/work/levelled/{category}/{batch}.parquet",
        sample="<results>/work/words/samples/{category}.parquet",
    output:
        windows="<results>/work/features/for-words/{category}/{batch}.parquet",
    log:
        "<results>/logs/windows/{category}/{batch}.log",
    priority: 1
    params:
        **call("whichway.stages.words:windows", encoding=plan.config.words.encoding, level=plan.config.level),


# An unsorted panorama's kind is not known when jobs are planned, so one job orients all kinds.
if plan.config.unsorted:

    ruleorder: orient > headings

    use rule stage as name with:
        input:
            panoramas=plan.levelled,
            features=plan.features("panoramas"),
            windows=plan.words.windows,
            captions="<results>/work/words/captions.safetensors",
        output:
            named="<results>/work/named.parquet",
        log:
            "<results>/logs/name.log",
        params:
            **call("whichway.stages.name:name", kinds=plan.words.kinds, names=plan.words.names),

    use rule stage as orient with:
        input:
            panoramas="<results>/work/named.parquet",
            features=plan.features("panoramas"),
            windows=plan.words.windows,
            captions="<results>/work/words/captions.safetensors",
        output:
            headings="<results>/{method}/headings.csv",
            oriented="<results>/{method}/panoramas.parquet",
            places="<results>/{method}/places.json",
        log:
            "<results>/logs/{method}/orient.log",
        params:
            **call(
                "whichway.stages.orient:orient",
                kinds=plan.words.kinds,
                encoding=plan.encoding,
                comparison=plan.comparison,
                pins=plan.pins,
                corrections=plan.corrections,
            ),
