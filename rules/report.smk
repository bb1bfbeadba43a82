# One page that shows whatever the run made, and the list of what it left out.
from whichway.workflow.experiments import templates_digest


use rule stage as skipped with:
    input:
        examined=plan.examined,
    output:
        skipped="<results>/skipped.csv",
    log:
        "<results>/logs/skipped.log",
    params:
        **call("whichway.stages.report:skipped", unlisted=plan.unlisted),


use rule stage as report with:
    input:
        rules.alignments.input,
        oriented=plan.per_method("<results>/{method}/panoramas.parquet"),
        previews=plan.inspected,
        findings=plan.per_category("<results>/{method}/alignment/{category}/findings.json"),
        fronts=plan.per_category("<results>/work/alignment/{method}/{category}/fronts.parquet"),
        evaluated=experiments.evaluated,
        tables=experiments.tables,
        figures=experiments.figures,
        canonical=plan.canonical.per_method("<results>/work/canonical/{method}/section.html"),
        left_out="<results>/skipped.csv",
    output:
        page=report(
            "<results>/report.html", category="Report", labels={"item": "The whole report", "method": "all"}
        ),
    log:
        "<results>/logs/report.log",
    params:
        **call(
            "whichway.stages.report:report",
            config=plan.config,
            is_demo=plan.is_demo,
            pins=plan.pins,
            photo_labels=experiments.sheet(plan.photos),
            _templates=templates_digest(),
        ),
