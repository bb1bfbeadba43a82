# The place classifier (section 3), the model's folder, and every panorama's heading.


rule place:
    input:
        plan.described("panoramas"),
        panoramas="<results>/work/panoramas.parquet",
    output:
        place="<results>/work/models/{method}/place.parquet",
    log:
        "<results>/logs/{method}/place.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: needs.place.threads
    resources:
        **needs.place.resources,
    params:
        step=step(
            "model:fit_place",
            encoding=plan.encoding,
            comparison=plan.comparison,
            learner=lambda wildcards: plan.definition(wildcards).learner,
        ),
        files=files,
    shell:
        STEP


rule model:
    input:
        place="<results>/work/models/{method}/place.parquet",
        headings=plan.of_method("<results>/{method}/alignment/{category}/headings.parquet"),
        viewpoints=plan.of_method("<results>/work/alignment/{method}/{category}/viewpoint.parquet"),
        panoramas="<results>/work/panoramas.parquet",
    output:
        model=directory("<results>/{method}/model"),
    log:
        "<results>/logs/{method}/model.log",
    conda:
        ENVIRONMENT
    threads: needs.small.threads
    resources:
        **needs.small.resources,
    params:
        step=step("model:assemble", encoding=plan.encoding, comparison=plan.comparison),
        files=files,
    shell:
        STEP


rule headings:
    input:
        model="<results>/{method}/model",
        aligned=plan.of_method("<results>/{method}/alignment/{category}/headings.parquet"),
        panoramas="<results>/work/panoramas.parquet",
    output:
        headings="<results>/{method}/headings.csv",
        placed="<results>/work/models/{method}/placed.parquet",
    log:
        "<results>/logs/{method}/headings.log",
    conda:
        ENVIRONMENT
    threads: needs.headings.threads
    resources:
        **needs.headings.resources,
    params:
        step=step("model:place_all"),
        files=files,
    shell:
        STEP


rule models:
    input:
        plan.per_method("<results>/{method}/headings.csv"),
