# One category's alignment (sections 4 and 5). Nothing here depends on another category, but through
# learned vocabularies.


rule similarity:
    input:
        plan.described_category,
        panoramas="<results>/work/categories/{category}.parquet",
    output:
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
        basis="<results>/work/alignment/{method}/{category}/basis.parquet",
    log:
        "<results>/logs/{method}/similarity/{category}.log",
    conda:
        ENVIRONMENT
    threads: needs.similarity.threads
    resources:
        **needs.similarity.resources,
    params:
        step=step("alignment:compare", encoding=plan.encoding, comparison=plan.comparison),
        files=files,
    shell:
        STEP


rule alignment_runs:
    input:
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
    output:
        runs="<results>/work/alignment/{method}/{category}/runs/{batch}.parquet",
    log:
        "<results>/logs/{method}/alignment_runs/{category}/{batch}.log",
    conda:
        ENVIRONMENT
    threads: needs.alignment_runs.threads
    resources:
        **needs.alignment_runs.resources,
    params:
        step=step("alignment:run", search=plan.search, starts=plan.starts),
        files=files,
    shell:
        STEP


rule select:
    input:
        panoramas="<results>/work/categories/{category}.parquet",
        similarity="<results>/work/alignment/{method}/{category}/similarity.parquet",
        basis="<results>/work/alignment/{method}/{category}/basis.parquet",
        runs=plan.runs,
        examples=plan.examples,
    output:
        headings="<results>/{method}/alignment/{category}/headings.parquet",
        findings="<results>/{method}/alignment/{category}/findings.json",
        fronts=directory("<results>/{method}/alignment/{category}/fronts"),
        viewpoint="<results>/work/alignment/{method}/{category}/viewpoint.parquet",
    log:
        "<results>/logs/{method}/select/{category}.log",
    conda:
        ENVIRONMENT
    threads: needs.select.threads
    resources:
        **needs.select.resources,
    params:
        step=step(
            "alignment:choose",
            encoding=plan.encoding,
            comparison=plan.comparison,
            search=plan.search,
            pins=plan.category_pins,
        ),
        files=files,
    shell:
        STEP


rule alignments:
    input:
        plan.per_category("<results>/{method}/alignment/{category}/headings.parquet"),
