# One category's alignment (sections 4 and 5). Nothing here depends on another category, but through
# learned vocabularies.


use rule stage as similarity with:
    input:
        panoramas="<results>/work/split/{category}.parquet",
        features=plan.features("panoramas"),
    output:
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
        basis="<results>/work/alignment/{method}/{category}/basis.safetensors",
    log:
        "<results>/logs/{method}/similarity/{category}.log",
    params:
        **call("whichway.stages.similarity:similarity", comparison=plan.comparison),


use rule stage as align with:
    input:
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
    output:
        runs="<results>/work/alignment/{method}/{category}/runs/{batch}.parquet",
    log:
        "<results>/logs/{method}/align/{category}/{batch}.log",
    params:
        **call("whichway.stages.align:align", search=plan.search, starts=plan.starts),


use rule stage as select with:
    input:
        unpack(plan.words.of_front),
        panoramas="<results>/work/split/{category}.parquet",
        features=plan.features("panoramas", "like"),
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
        basis="<results>/work/alignment/{method}/{category}/basis.safetensors",
        runs=plan.runs,
        examples=plan.photo_tables("like"),
    output:
        headings="<results>/{method}/alignment/{category}/headings.parquet",
        findings="<results>/{method}/alignment/{category}/findings.json",
        fronts="<results>/work/alignment/{method}/{category}/fronts.parquet",
        viewpoint="<results>/work/alignment/{method}/{category}/viewpoint.safetensors",
        profile="<results>/work/alignment/{method}/{category}/profile.safetensors",
    log:
        "<results>/logs/{method}/select/{category}.log",
    params:
        **call(
            "whichway.stages.select:select",
            encoding=plan.encoding,
            comparison=plan.comparison,
            search=plan.search,
            pins=plan.category_pins,
            words=plan.words.front,
        ),


use rule stage as fronts with:
    input:
        candidates="<results>/work/alignment/{method}/{category}/fronts.parquet",
        previews=plan.levelled,
    output:
        numbers="<results>/{method}/alignment/{category}/fronts/index.json",
    log:
        "<results>/logs/{method}/fronts/{category}.log",
    params:
        **call("whichway.stages.fronts:fronts", folder=plan.fronts_folder, given=plan.given_fronts),


rule alignments:
    input:
        plan.per_category("<results>/{method}/alignment/{category}/fronts/index.json"),
