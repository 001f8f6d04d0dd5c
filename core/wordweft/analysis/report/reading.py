"""Reading the evidence for a report, from pairs and alignments or from a project."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from wordweft.analysis.chosen import chosen_flags
from wordweft.analysis.report.evidence import STAGES, Evidence
from wordweft.analysis.report.gathering import ReportBatch, gather
from wordweft.analysis.token_numbers import PackedText
from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.link_arrays import LinkColumns, owners
from wordweft.links import Alignment, Scores, Side
from wordweft.progress import Progress, Report
from wordweft.project.bulk import BLOCK, PairBlock, blocks
from wordweft.project.layers import Layer, Run
from wordweft.project.project import Project
from wordweft.text import languages


def from_pairs(
    pairs: Corpus | Sequence[Pair],
    alignments: Sequence[Alignment | None],
    gold: Sequence[Alignment | None] | None = None,
    scores: Sequence[Scores] | None = None,
) -> Evidence:
    """With `gold`, of the pairs that have it. Otherwise of those that have an alignment."""
    names = _names(pairs.languages if isinstance(pairs, Corpus) else ("", ""))
    rows = pairs.pairs if isinstance(pairs, Corpus) else pairs
    for name, given in (("alignments", alignments), ("gold alignments", gold), ("scores", scores)):
        if given is not None and len(given) != len(rows):
            raise WordweftError(f"There are {len(given):,} {name} for {len(rows):,} pairs.")

    def batch(start: int) -> ReportBatch:
        part = slice(start, start + BLOCK)
        some, own = rows[part], alignments[part]
        truths = [None] * len(some) if gold is None else gold[part]
        if gold is not None:
            own = [truth and (x or Alignment()) for x, truth in zip(own, truths, strict=True)]
        return ReportBatch(
            range(start, start + len(some)),
            PackedText.of_pairs(some),
            [[pair.side(side).tags for pair in some] for side in Side],
            [pair.paragraph for pair in some],
            np.zeros(len(some), np.int8),
            LinkColumns.of(own),
            LinkColumns.of(truths),
            _scored(scores[part] if scores and gold else [{}] * len(some)),
        )

    return gather(map(batch, range(0, len(rows) or 1, BLOCK)), names)


def from_project(
    project: Project,
    layer: Layer,
    gold: Layer | None,
    report: Report,
    *,
    sure_only: bool,
    done_only: bool,
    among: Sequence[int] | None,
) -> Evidence:
    tagged = project.database.value("SELECT 1 FROM tags LIMIT 1")
    chosen = chosen_flags(among, len(project.pairs))

    def batch(block: PairBlock) -> ReportBatch:
        own = block.links(layer, suggestions=not done_only)
        own = own if among is None else own.in_pairs(chosen[list(block.positions)])
        truth = candidates = own.in_pairs(np.zeros(len(block), bool))
        stages = np.full(len(block), STAGES.index("suggested"), np.int8)
        if gold:
            truth = block.links(gold, suggestions=False)
            own, truth = own.in_pairs(truth.given), truth.only(truth.sure) if sure_only else truth
            candidates = block.candidates(layer) if isinstance(layer, Run) else candidates
        elif not isinstance(layer, Run):
            progression = block.progression(layer)
            stages[progression.touched] = STAGES.index("partly corrected")
            stages[progression.done] = STAGES.index("corrected")
        [paragraphs] = block.columns("paragraph", "pairs", "pairs.id = id.value")
        tags = [project.pairs.tags(block.ids, s) if tagged else [None] * len(block) for s in Side]
        text = PackedText.of_block(block)
        return ReportBatch(block.positions, text, tags, paragraphs, stages, own, truth, candidates)

    def batches() -> Iterator[ReportBatch]:
        yield batch(PairBlock(project.database, ()))  # in case every pair is excluded
        for block in blocks(project.database):
            report(Progress(block.positions[0], len(project.pairs)))
            yield batch(block)

    return gather(batches(), _names(project.languages))


def _scored(scores: Sequence[Scores]) -> LinkColumns:
    ends = np.fromiter(chain.from_iterable(chain.from_iterable(scores)), np.int32)
    values = np.array([score for each in scores for score in each.values()])
    pair, given = owners(list(map(len, scores))), np.ones(len(scores), bool)
    return LinkColumns.ordered(given, pair, ends[::2], ends[1::2], score=values)


def _names(codes: tuple[str, str]) -> tuple[str, str]:
    source, target = (languages.name(code) for code in codes)
    return (source, target) if source and target and source != target else ("source", "target")
