"""Which of the paper's tables and figures the inputs allow, and what the report is made of."""

from dataclasses import dataclass

from whichway.config.home import PACKAGE
from whichway.evaluation.truth import LabelsFile
from whichway.io.files import digest, file_digest
from whichway.workflow.plan import Plan
from whichway.workflow.records import Records
from whichway.workflow.sources import Source


@dataclass(frozen=True)
class Experiments:
    plan: Plan

    @property
    def wanted(self) -> bool:
        return self.plan.config.experiments and bool(self.plan.panoramas)

    @property
    def has_truth(self) -> bool:
        labelled = any(label.heading_deg is not None for label in self.plan.labels.values())
        return self.wanted and (self.plan.is_demo or labelled)

    @property
    def baselines(self) -> list[str]:
        return [name for name in self.plan.config.baselines if name not in self.plan.config.methods]

    @property
    def anchored(self) -> list[str]:
        pinned = [image for image in self.plan.panoramas.images if image.path in self.plan.pins]
        return sorted(
            {*self.plan.config.fronts, *(image.category for image in [*pinned, *self.plan.like.images])}
        )

    def sheet(self, source: Source) -> LabelsFile | None:
        if source.labels is None or not self.wanted:
            return None
        known = [*(image.path for image in source.images), *(path for path, _ in source.skipped)]
        # The demo's own are not there at first, and must not look new once they are.
        is_ours = source.made_by and (
            not source.labels.exists() or Records(self.plan.results).is_unchanged(source.labels)
        )
        return LabelsFile(source.labels, "" if is_ours else file_digest(source.labels), known)

    def headings(self, methods: list[str] | None = None) -> list[str]:
        return self.plan.per_category("<results>/{method}/alignment/{category}/headings.parquet", methods)

    def if_truth(self, files: list[str]) -> list[str]:
        return files if self.has_truth else []

    @property
    def tables(self) -> list[str]:
        names = ["testing"] * self.wanted + self.if_truth(["alignment", "alignment_by_category"])
        return [f"<results>/tables/{name}.csv" for name in names]

    @property
    def figures(self) -> list[str]:
        if not self.wanted:
            return []
        return [
            *self.plan.per_method("<results>/figures/figure5.{method}.jpg"),
            "<results>/figures/figure6.jpg",
            *(self.plan.per_method("<results>/figures/figure7.{method}.jpg") if self.plan.scenes else []),
            *self.plan.per_method("<results>/figures/figure8.{method}.jpg"),
            *self.if_truth(["<results>/figures/figure9.png", "<results>/figures/figure10.png"]),
        ]

    @property
    def evaluated(self) -> list[str]:
        return [f"<results>/work/evaluation/{name}.parquet" for name in ("truth", "images") if self.wanted]


def templates_digest() -> str:
    return digest(sorted(map(file_digest, (PACKAGE / "report" / "templates").iterdir())))
