# From the listing to a table of usable panoramas, each in a group and on one side of the split.
# These short jobs go first, so that the scheduler then has all the long ones to choose from.


use rule stage as inspect with:
    input:
        plan.panoramas.made_by,
    output:
        inspected="<results>/work/inspected/{category}/{batch}.parquet",
    log:
        "<results>/logs/inspect/{category}/{batch}.log",
    priority: 2
    params:
        **call(
            "whichway.stages.inspect:inspect", images=plan.panoramas.batch, trusted=plan.config.as_panoramas
        ),


use rule stage as level with:
    input:
        panoramas="<results>/work/inspected/{category}/{batch}.parquet",
    output:
        levelled="<results>/work/levelled/{category}/{batch}.parquet",
    log:
        "<results>/logs/level/{category}/{batch}.log",
    priority: 2
    params:
        **call("whichway.stages.level:level", enabled=plan.config.level),


use rule stage as split with:
    input:
        panoramas=plan.levelled,
    output:
        split="<results>/work/split/{category}.parquet",
    log:
        "<results>/logs/split/{category}.log",
    priority: 2
    params:
        **call(
            "whichway.stages.split:split",
            labels=plan.category_labels,
            halve=plan.halve,
            seed=plan.config.seed,
        ),


use rule stage as collect with:
    input:
        categories=plan.per_category("<results>/work/split/{category}.parquet"),
    output:
        panoramas="<results>/work/panoramas.parquet",
    log:
        "<results>/logs/collect.log",
    priority: 2
    params:
        **call("whichway.stages.split:collect"),
