import re
from dataclasses import dataclass
from functools import cached_property

from snakemake.iocontainers import Wildcards

from whichway.config.home import HOME
from whichway.config.loading import load_config
from whichway.io.listing import ImageFile
from whichway.workflow.forecast import forecast
from whichway.workflow.plan import Plan
from whichway.workflow.resources import Needs
from whichway.workflow.sources import Source


@dataclass(frozen=True)
class Imagined(Plan):
    count: int = 0

    @cached_property
    def panoramas(self):
        images = [ImageFile(f"church/{number}.jpg", "church", 100_000, 0) for number in range(self.count)]
        return Source(images=images, batch_size=64)


def test_only_a_long_run_is_forecast_and_with_the_setting_that_would_cut_it():
    assert forecast(Imagined(load_config(), count=20), cores=2) == ""
    told = forecast(Imagined(load_config(), count=1270), cores=2)
    assert "on 2 cores" in told
    assert "cut by a lower `definitions.paper.aligner.options.max_starts`" in told


def test_a_job_asks_for_more_with_more_input_and_on_a_retry():
    job = Wildcards(fromdict={"method": "paper", "category": "church"})
    small, large = (
        Needs(Imagined(load_config(), count=count), lambda: None).place.resources for count in (20, 6161)
    )
    assert small["mem_mb"](job, 1) < 1000
    assert large["mem_mb"](job, 1) > 4 * 36_966**2 / 1e6  # its exact kernel
    assert large["runtime"](job, 1) > small["runtime"](job, 1)
    for resource in ("mem_mb", "runtime"):
        assert large[resource](job, 2) == 2 * large[resource](job, 1)


def test_a_job_takes_threads_only_where_it_has_the_work_and_the_cores_would_idle():
    def threads(count, rule, cores=8):
        plan = Imagined(load_config(), count=count)
        batch = next(iter(plan.panoramas.batches["church"]))
        job = Wildcards(fromdict={"method": "paper", "category": "church", "batch": batch})
        return getattr(Needs(plan, lambda: cores), rule).threads(job)

    assert (threads(20, "view_features"), threads(6161, "view_features")) == (8, 1)
    assert (threads(20, "place"), threads(6161, "place")) == (1, 8)
    on_a_cluster = [
        threads(20, "view_features", None),
        threads(20, "place", None),
        threads(6161, "place", None),
    ]
    assert on_a_cluster[0] == on_a_cluster[1] == 1 < on_a_cluster[2]


def test_every_rule_declares_its_needs_and_only_the_download_stays_off_the_nodes():
    source = "".join(file.read_text() for file in (HOME / "rules").glob("*.smk"))
    rules = dict(re.findall(r"^rule (\w+):\n((?:    .*\n)+)", source, re.M))
    declaration = r"threads: needs\.(\w+)\.threads\s+resources:\s+\*\*needs\.\1\.resources"
    declared = {name for name, rule in rules.items() if re.search(declaration, rule)}
    assert len(declared) == source.count("shell:")
    assert [name for name, rule in rules.items() if "localrule: True" in rule] == ["backbone"]
