# One page that shows the results, the list of what was left out, and the removal of what is outdated.
# A run on panoramas and one on objects can share a folder: each renews only its own part of the two.
from whichway.workflow.experiments import templates_digest


use rule stage as skipped with:
    input:
        examined=lambda wildcards: plan.examined(wildcards.kind),
    output:
        skipped="<results>/.work/skipped/{kind}.csv",
    log:
        "<results>/logs/skipped/{kind}.log",
    wildcard_constraints:
        kind=plan.if_run("panoramas", "objects"),
    params:
        **call("whichway.stages.report:skipped", unlisted=lambda wildcards: plan.unlisted(wildcards.kind)),


use rule stage as panorama_chapters with:
    input:
        oriented=plan.per_method("<results>/{method}/panoramas.parquet"),
        previews=plan.levelled,
        findings=plan.per_category("<results>/{method}/alignment/{category}/findings.json"),
        fronts=plan.per_category("<results>/work/alignment/{method}/{category}/fronts.parquet"),
        named=plan.words.found,
        evaluated=experiments.evaluated,
        tables=experiments.tables,
        figures=experiments.figures,
    output:
        chapters="<results>/.work/chapters/{kind}.json",
    log:
        "<results>/logs/chapters/{kind}.log",
    wildcard_constraints:
        kind=plan.if_run("panoramas"),
    params:
        **call(
            "whichway.stages.report:panorama_chapters",
            config=plan.config,
            is_demo=plan.is_demo,
            pins=plan.all_pins,
            names_file=plan.names_file,
            photo_labels=experiments.sheet(plan.photos),
            _templates=templates_digest(),
        ),


use rule stage as object_chapters with:
    input:
        sections=plan.canonical.per_method("<results>/work/canonical/{method}/section.html"),
    output:
        chapters="<results>/.work/chapters/{kind}.json",
    log:
        "<results>/logs/chapters/{kind}.log",
    wildcard_constraints:
        kind=plan.if_run("objects"),
    params:
        **call("whichway.stages.report:object_chapters", config=plan.config, _templates=templates_digest()),


use rule stage as report with:
    input:
        chapters=plan.per_kind(".work/chapters/{kind}.json"),
        left_out=plan.per_kind(".work/skipped/{kind}.csv"),
    output:
        page=report(
            "<results>/report.html", category="Report", labels={"item": "The whole report", "method": "all"}
        ),
        skipped="<results>/skipped.csv",
    log:
        "<results>/logs/report.log",
    params:
        **call("whichway.stages.report:report", _templates=templates_digest()),


use rule stage as tidy with:
    input:
        "<results>/report.html",
        rules.alignments.input,
        rules.models.input,
        rules.canonical.input,
        examined=plan.examined("panoramas") + plan.examined("objects"),
    output:
        summary="<results>/.work/tidied.json",
    log:
        "<results>/logs/tidy.log",
    params:
        **call(
            "whichway.stages.tidy:tidy",
            unexamined=[path for path, _ in plan.unlisted("panoramas")],
            methods=plan.methods_by_kind,
            given=plan.config.given,
            training=plan.training,
            makes_models=not plan.config.unsorted,
        ),
