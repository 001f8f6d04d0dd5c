"""Giving a project's sentences labelled spans: from a file, or by a person's hand."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from wordweft.corpus import Tags
from wordweft.errors import RefusedError, WordweftError
from wordweft.formats import bio
from wordweft.formats.label_transfer import LabelFinder
from wordweft.links import Side
from wordweft.operations.annotate import labels_edit
from wordweft.operations.changes import Changes, apply
from wordweft.operations.projection import Cargo, Projection, check
from wordweft.operations.tag import TagBatch
from wordweft.progress import Progress, Report
from wordweft.project.bulk import blocks
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text.labelled_spans import OUTSIDE, LabelledSpan, spans_in
from wordweft.text.layered_tags import FILE_SPANS, PERSON_SPANS
from wordweft.text.wording import counted

_BATCH = 250


@dataclass(frozen=True, slots=True)
class FoundLabels:
    """What a file has for one side of some pairs."""

    labels: Sequence[Tags | None]
    note: str


def find(
    path: Path, side: Side, sentences: Iterable[Sequence[str]], other: Iterable[Sequence[str]]
) -> FoundLabels:
    """Takes the tokens of each sentence on this side, and on the other in case that one fits."""
    text = bio.read(path)
    finder = LabelFinder(text)
    found = list(map(finder.labels, sentences))
    count, name = sum(map(bool, found)), side.name.lower()
    if 2 * count < min(len(found), len(text.sentences)):
        if sum(map(bool, map(LabelFinder(text).labels, other))) > 2 * count:
            other_name = side.other.name.lower()
            raise WordweftError(
                f"{path} has the sentences of the {other_name}, not those of the {name}; "
                f"project from the {other_name}."
            )
        if not count:
            start = " ".join(text.sentences[0].words)[:60]
            raise WordweftError(f"{path} has no sentence of the {name}. It begins “{start}”.")
    spans = sum(len(spans_in(labels)) for labels in found if labels)
    note = f"{counted(spans, 'span')} read, for {count:,} of {counted(len(found), 'sentence')}"
    if unused := finder.unused_spans:
        note += f"; {unused:,} left out, in sentences whose letters differ from the {name}'s"
    labels = [Tags(values, "", FILE_SPANS) if values else None for values in found]
    return FoundLabels(labels, " ".join([*text.file.notes, text.file.note(note)]))


@dataclass(frozen=True, slots=True)
class Preparation:
    notes: Sequence[str]
    untagged: Sequence[Side]
    """The sides that are to give tags, and must first be tagged."""


def prepare(
    path: Path, projections: Sequence[Projection], file: Path | None, report: Report
) -> Preparation:
    """Checks that these can be projected, and reports each `TagBatch` of the file's spans."""
    givers = {each.cargo: each.giver for each in projections}
    with Project.open(path) as project:
        check(project, projections, has_file=bool(file))
        tagging = givers.get(Cargo.TAGS)
        untagged = [tagging] if tagging is not None and project.pairs.untagged(tagging) else []
    notes = [_read_file(path, file, givers[Cargo.SPANS], report)] if file else []
    return Preparation(notes, untagged)


def _read_file(path: Path, file: Path, side: Side, report: Report) -> str:
    with Project.open(path) as project:
        ids: list[int] = []

        def sentences(of: Side) -> Iterator[Sequence[str]]:
            for block in blocks(project.database, excluded=True):
                report(Progress(block.positions[0], len(project.pairs), "Reading spans"))
                ids.extend(block.ids if of is side else ())
                words = block.words(of)
                yield from (words.tokens[a:b] for a, b in pairwise(words.bounds.tolist()))

        found = find(file, side, sentences(side), sentences(side.other))
    labelled = [(pair, labels) for pair, labels in zip(ids, found.labels, strict=True) if labels]
    for start in range(0, len(labelled), _BATCH):
        report(TagBatch(side, labelled[start : start + _BATCH]))
    return found.note


def forget_files(project: Project) -> Changes:
    """Removes the spans that were read from files."""
    with project.transaction():
        for side in Side:
            project.pairs.drop_tags(side, FILE_SPANS)
    return Changes.to_everything(project)


def set_span(
    project: Project, entry: Entry, side: Side, words: Collection[int], label: str
) -> Changes:
    """Makes one span of the words and those between them, in place of all that they touch.

    With an empty label, the words are in no span.
    """
    start, end, name = min(words), max(words) + 1, "_".join(label.split())
    given = dict.fromkeys(_with_their_spans(entry, side, range(start, end)), OUTSIDE)
    if name:
        given.update(enumerate(LabelledSpan(start, end, name).bio, start))
    edit = labels_edit(project, entry, side, PERSON_SPANS, given)
    return apply(project, "Label span" if name else "Remove span", edit)


def reset_spans(project: Project, entry: Entry, side: Side) -> Changes:
    """Takes back a person's corrections in a sentence, so that it shows the others' spans."""
    if not project.pairs.own_tags(entry.id, side, PERSON_SPANS):
        raise RefusedError("No span of this sentence was corrected.")
    blank = dict.fromkeys(range(entry.pair.shape[side]), "")
    return apply(project, "Reset spans", labels_edit(project, entry, side, PERSON_SPANS, blank))


def _with_their_spans(entry: Entry, side: Side, words: range) -> set[int]:
    labels = entry.pair.side(side).labels
    spans = spans_in(labels.values) if labels else []
    return set(words).union(
        *(s.places for s in spans if s.start < words.stop and words.start < s.end)
    )
