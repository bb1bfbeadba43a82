# whichway. Results go to results/ (docs/outputs.md):
#
#   <method>/alignment/<category>/   one category's alignment
#   <method>/headings.csv, model/    every panorama's heading, and the model for new images
#   <method>/canonical/              canonical views of objects
#   tables/, figures/, report.html   the papers' experiments
#   work/, logs/                     intermediate tables; each job's messages
import sys

from snakemake.utils import min_version

min_version("9.14")
sys.path.insert(0, f"{workflow.basedir}/workflow_scripts")

from whichway.workflow import hooks
from whichway.workflow.experiments import Experiments
from whichway.workflow.jobs.processes import local_cores, shell_prefix
from whichway.workflow.jobs.request import RUN, call
from whichway.workflow.plan import Plan
from whichway.workflow.resources import Needs

# config.yaml holds the defaults; --configfile and --config are merged over it and validated.
plan = Plan.from_snakemake(config, workflow.configfiles)
experiments = Experiments(plan)
needs = Needs(plan, lambda: local_cores(workflow))
shell.prefix(shell_prefix(workflow))


onstart:
    hooks.before(workflow, needs)


onsuccess:
    hooks.after_success(workflow, plan.results)


onerror:
    hooks.after_error(plan.results)


wildcard_constraints:
    batch="[a-z0-9]+",
    category="[^/]+",
    feature=r"\w+",
    method="|".join(plan.config.definitions),
    source="[a-z]+",


# Every rule inherits this. Its `call` names the function that it runs, on its named inputs and outputs.
rule stage:
    log:
        "<results>/logs/stage.log",
    conda:
        f"{workflow.basedir}/envs/whichway.yaml"
    threads: needs.threads
    resources:
        mem_mb=needs.mem_mb,
        runtime=needs.runtime,
    shell:
        RUN


include: "rules/demo.smk"
include: "rules/panoramas.smk"
include: "rules/features.smk"
include: "rules/alignment.smk"
include: "rules/model.smk"
include: "rules/words.smk"
include: "rules/azimuths.smk"
include: "rules/canonical.smk"
include: "rules/evaluation.smk"
include: "rules/figures.smk"
include: "rules/report.smk"


rule all:
    default_target: True
    input:
        rules.models.input,
        rules.canonical.input,
        rules.tables.input,
        rules.figures.input,
        "<results>/skipped.csv",
        "<results>/report.html",
        plan.intermediates,
        rules.tidy.output,
