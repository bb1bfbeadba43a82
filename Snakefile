# whichway. Results go to results/ (docs/outputs.md):
#
#   <method>/alignment/<category>/   one category's alignment
#   <method>/headings.csv, model/    every panorama's heading, and the model for new images
#   <method>/canonical/              canonical views of objects
#   tables/, figures/, report.html   the papers' experiments
#   work/, logs/                     intermediates and caches; each job's messages
import sys

from snakemake.utils import min_version

min_version("9.14")
sys.path.insert(0, f"{workflow.basedir}/workflow_scripts")

from whichway.workflow.forecast import announce
from whichway.workflow.jobs import STEP, files, step
from whichway.workflow.plan import Plan
from whichway.workflow.processes import lift_rate_limit, local_cores, shell_prefix, start_fork_server
from whichway.workflow.resources import Needs

# config.yaml holds the defaults; --configfile and --config are merged over it and validated.
plan = Plan.from_snakemake(config)
needs = Needs(plan, lambda: local_cores(workflow))
ENVIRONMENT = f"{workflow.basedir}/envs/whichway.yaml"
shell.prefix(shell_prefix(workflow))


onstart:
    announce(plan, local_cores(workflow) or 1)
    lift_rate_limit(workflow)
    start_fork_server(workflow)


wildcard_constraints:
    batch="[a-z0-9]+",
    category="[^/]+",
    feature=r"\w+",
    method="|".join(plan.config.definitions),
    source="[a-z]+",


include: "rules/demo.smk"
include: "rules/panoramas.smk"
include: "rules/features.smk"
include: "rules/alignment.smk"
include: "rules/model.smk"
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
