"""Pairing two files with no review, for the command line and the API."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.formats import documents, parallel, reader, structured
from wordweft.formats.choices import Choices
from wordweft.formats.documents import WrittenText
from wordweft.formats.rows import text_of
from wordweft.formats.text import InputFile, TextFile
from wordweft.pairing.evidence import weigh
from wordweft.pairing.groups import Group, as_corpus
from wordweft.pairing.inputs import Split, document
from wordweft.progress import Report
from wordweft.text.wording import counted


@dataclass(frozen=True, slots=True)
class Pairing:
    source: tuple[str, ...]
    target: tuple[str, ...]
    groups: tuple[Group, ...]
    """They hold the number of every sentence once, in order."""
    corpus: Corpus
    """A pair for each group that has any text."""


def pair(
    paths: tuple[Path, Path],
    split: Split,
    choices: Choices,
    report: Report,
    *,
    use_model: bool,
    device: str | None,
) -> Pairing:
    if split not in ("sentences", "lines"):
        raise WordweftError(f"Text can't be split into “{split}”; say sentences or lines.")
    files = [reader.load(path, choices.encoding) for path in paths]
    if any(map(structured.format_of, files)):  # verse numbers and times are better evidence
        return _as_paired(reader.read_files(files, None, choices))
    texts = list(map(_text, files))
    named = zip(texts, choices.languages or ("", ""), strict=True)
    source, target = (document(text, split, language, blanks=True) for text, language in named)
    filled = [[n for n, text in enumerate(s.sentences) if text] for s in (source, target)]
    ours, theirs = (replace(s, sentences=(*filter(None, s.sentences),)) for s in (source, target))
    evidence = weigh(ours, theirs, report, use_model=use_model, device=device)
    groups = tuple(_with_blanks(evidence.groups, filled, (len(source), len(target))))
    notes = *texts[0].notes, *texts[1].notes, *evidence.notes, _summary(evidence.groups)
    corpus = replace(as_corpus(source, target, groups, choices.words), notes=notes)
    return Pairing(source.sentences, target.sentences, groups, corpus)


def _as_paired(corpus: Corpus) -> Pairing:
    source, target, groups = list[str](), list[str](), []
    for each in corpus.pairs:
        i, j = len(source), len(target)
        source += filter(None, [each.source.text])
        target += filter(None, [each.target.text])
        groups.append(Group(range(i, len(source)), range(j, len(target))))
    return Pairing(tuple(source), tuple(target), tuple(groups), corpus)


def _text(file: InputFile) -> WrittenText:
    if not isinstance(file, TextFile):
        return documents.of(file)
    side = parallel.one_side(file)
    lines = [text_of(raw.sentence) for raw in side.sentences]
    if not any(map(str.strip, lines)):
        raise WordweftError(f"{file.path} holds no text.")
    return WrittenText(lines, (*file.notes, *side.notes))


def _with_blanks(
    groups: Sequence[Group], filled: Sequence[Sequence[int]], end: tuple[int, int]
) -> Iterator[Group]:
    """The groups by the numbers of the files' lines, with a group for each blank line between."""
    cell = 0, 0
    for group in groups:
        source, target = (
            range(numbers[own[0]], numbers[own[-1]] + 1) if own else range(at, at)
            for own, numbers, at in zip((group.source, group.target), filled, cell, strict=True)
        )
        yield from _blanks(cell, (source.start, target.start))
        yield Group(source, target, group.doubt)
        cell = source.stop, target.stop
    yield from _blanks(cell, end)


def _blanks(start: tuple[int, int], end: tuple[int, int]) -> Iterator[Group]:
    (i, j), (bottom, right) = start, end
    while (i, j) != end:
        yield (group := Group(range(i, min(i + 1, bottom)), range(j, min(j + 1, right))))
        i, j = group.end


def _summary(groups: Sequence[Group]) -> str:
    alone = sum(not group.translated for group in groups)
    doubtful = sum(group.doubtful for group in groups)
    made = counted(len(groups), "pair")
    return f"The sentences make {made}: {alone:,} with no translation, and {doubtful:,} doubtful."
