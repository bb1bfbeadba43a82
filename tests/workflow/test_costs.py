import re
from dataclasses import dataclass
from functools import cached_property

from whichway.config.home import HOME
from whichway.config.loading import load_config
from whichway.io.listing import ImageFile
from whichway.workflow.forecast import announce
from whichway.workflow.plan import Plan
from whichway.workflow.resources import Needs
from whichway.workflow.sources import Source

JOB = {"method": "paper", "category": "church"}


@dataclass(frozen=True)
class Imagined(Plan):
    count: int = 0

    @cached_property
    def panoramas(self):
        images = [ImageFile(f"church/{number}.jpg", "church", 100_000, 0) for number in range(self.count)]
        return Source(images=images, batch_size=64)


def needs(count, cores=None):
    return Needs(Imagined(load_config(), count=count), lambda: cores)


def test_only_a_long_run_is_forecast_and_with_the_setting_that_would_cut_it(capsys):
    jobs = [("similarity", JOB), *[("align", JOB)] * 4, ("report", {})]
    announce(needs(20, cores=2), jobs)
    assert capsys.readouterr().err == ""
    announce(needs(1270, cores=2), jobs)
    told = capsys.readouterr().err
    assert "on 2 cores" in told
    assert "cut by a lower `definitions.paper.aligner.options.max_starts`" in told


def test_a_job_asks_for_more_with_more_input_and_on_a_retry():
    small, large = needs(20), needs(6161)
    assert small.mem_mb(JOB, "place_classifier", 1) < 1100
    assert large.mem_mb(JOB, "place_classifier", 1) > 4 * 36_966**2 / 1e6  # its exact kernel
    assert large.runtime(JOB, "place_classifier", 1) > small.runtime(JOB, "place_classifier", 1)
    for resource in (large.mem_mb, large.runtime):
        assert resource(JOB, "place_classifier", 2) == 2 * resource(JOB, "place_classifier", 1)


def test_a_job_takes_threads_only_where_it_has_the_work_and_the_cores_would_idle():
    def threads(count, rule, cores=8):
        asked = needs(count, cores)
        return asked.threads(JOB | {"batch": next(iter(asked.plan.panoramas.batches["church"]))}, rule)

    assert (threads(20, "features"), threads(6161, "features")) == (8, 1)
    assert (threads(20, "place_classifier"), threads(6161, "place_classifier")) == (1, 8)
    assert threads(20, "features", None) == threads(20, "place_classifier", None) == 1
    assert threads(6161, "place_classifier", None) > 1


def test_each_rule_runs_the_function_of_its_name_and_only_the_downloads_stay_off_the_nodes():
    source = "".join(file.read_text() for file in (HOME / "rules").glob("*.smk"))
    rules = dict(re.findall(r"^use rule stage as (\w+) with:\n((?:    .*\n)+)", source, re.M))
    assert len(rules) > 30
    reused = {"object_captions": "captions", "halves": "samples"}  # the same stage on other input
    for title, rule in rules.items():
        name = reused.get(title, title)
        module = re.search(rf'"whichway\.stages\.(\w+):{name}"', rule)[1]
        assert f"\ndef {name}(" in (HOME / f"workflow_scripts/whichway/stages/{module}.py").read_text()
    local = {name for name, rule in rules.items() if "localrule: True" in rule}
    assert local == {"backbone", "captions", "object_captions"}
