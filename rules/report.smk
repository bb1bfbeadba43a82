# One page that shows whatever the run made.
from whichway.workflow.experiments import templates_digest


rule page:
    input:
        placed=plan.per_method("<results>/work/models/{method}/placed.parquet"),
        findings=plan.per_category("<results>/{method}/alignment/{category}/findings.json"),
        evaluated=experiments.evaluated,
        tables=experiments.tables,
        figures=experiments.figures,
        canonical=plan.canonical.sections,
        skipped="<results>/skipped.csv",
    output:
        page=report(
            "<results>/report.html", category="Report", labels={"item": "The whole report", "method": "all"}
        ),
    log:
        "<results>/logs/report.log",
    conda:
        ENVIRONMENT
    threads: needs.page.threads
    resources:
        **needs.page.resources,
    params:
        step=step(
            "report:write_report",
            config=plan.config,
            is_demo=plan.is_demo,
            pins=plan.pins,
            photo_labels=experiments.sheet(plan.photos),
            templates=templates_digest(),
        ),
        files=files,
    shell:
        STEP
