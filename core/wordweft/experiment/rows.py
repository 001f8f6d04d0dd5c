"""The rows of an experiment's table, generated from the catalogue."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import VectorSettings

PAPER = (
    *("fast-align", "ibm4", "eflomal"),
    *("simalign-argmax", "simalign-itermax", "simalign-match", "awesome"),
    *("embed-add", "embed-concat"),
)
"""The aligners in Table 1 of James and Krishnamurthy's paper, with IBM 4 for its GIZA++."""


@dataclass(frozen=True, slots=True)
class ExperimentRow:
    aligner: Aligner
    tagged: bool = False
    tuned: bool = False

    @property
    def name(self) -> str:
        return self.aligner.title + self.variant

    @property
    def variant(self) -> str:
        return (", tagged" if self.tagged else "") + (", fine-tuned" if self.tuned else "")

    @property
    def compares_vectors(self) -> bool:
        """Whether it works with any encoder, and so with a tagged input or a fine-tuned model."""
        return isinstance(self.aligner.settings, VectorSettings)


def table(ids: Iterable[str], *, tags: bool, tuning: bool) -> list[ExperimentRow]:
    """In the paper's order, in which the rows that can share a pass of the model are together."""
    plain = [
        ExperimentRow(each) for each in {a.id: a for a in map(catalogue.aligner, ids)}.values()
    ]
    varied = [
        ExperimentRow(row.aligner, tagged, tuned)
        for tagged in ((False, True) if tags else (False,))
        for tuned in ((False, True) if tuning else (False,))
        for row in plain
        if row.compares_vectors and (tagged or not row.aligner.needs_tags)
    ]
    modelless = [row for row in plain if not row.aligner.model]
    return modelless + varied + [r for r in plain if r.aligner.model and not r.compares_vectors]
