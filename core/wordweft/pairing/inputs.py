"""Reading files that may need their sentences paired first."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from wordweft.corpus import Corpus
from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats import documents, reader
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.documents import RunningTextError, WrittenText
from wordweft.links import Side
from wordweft.pairing import evidence
from wordweft.pairing.document import Document
from wordweft.pairing.groups import Group, as_corpus
from wordweft.pairing.review import Review
from wordweft.progress import Report, ignore
from wordweft.text import languages
from wordweft.text.wording import counted

Split = Literal["sentences", "lines"]
Texts = tuple[WrittenText, WrittenText]
IF_DRIFTED = "If two files have drifted, “wordweft pair --split lines” pairs their lines again."
_IF_RUNNING = "For running text, leave out “--split lines”."
_PARAGRAPHS = "The lines are whole paragraphs. “wordweft pair” splits them into pairs of sentences."
_LEFT_OUT = "Ids, notes, tags and links are left out when sentences are paired."


def read(path: Path, target: Path | None, links: Path | None, choices: Choices) -> Corpus:
    """As `reader.read`, but running text is split into sentences, and these are paired.

    Text files that match paragraph for paragraph stay as they are, since a program that gives so
    many lines counts on getting so many pairs.
    """
    try:
        return matched(path, target, links, choices, ignore)
    except RunningTextError as error:
        if target and not (_in_word(path) or _in_word(target)) and _line_for_line(*error.texts):
            corpus = reader.read(path, target, None, replace(choices, by_line=True))
            return replace(corpus, notes=(*corpus.notes, _PARAGRAPHS))
        found = review(error.texts, "sentences", choices.languages)
        corpus = paired(found.documents, found.groups, choices)
        doubts = counted(sum(group.doubtful for group in found.groups), "pair")
        said = f"{error} The sentences were paired, with doubt about {doubts}."
        return replace(corpus, notes=(said, *found.notes))
    except UnevenFilesError as error:
        raise UnevenFilesError(
            f"{error} {IF_DRIFTED} {_IF_RUNNING}", error.source, error.target
        ) from None


def matched(
    path: Path, target: Path | None, links: Path | None, choices: Choices, tell: Tell
) -> Corpus:
    """The pairs as the files have them. Raises `RunningTextError` if they are not sentences."""
    choices = replace(choices, by_line=True) if links else choices
    corpus = reader.read(path, target, links, choices, tell)
    is_table = not target and _in_word(path)
    if is_table and documents.may_be_paired(choices) and not _has_details(corpus):
        texts = _texts(corpus, choices)
        if documents.are_paragraphs(*texts):
            raise RunningTextError(f"The table in {path.name} holds running text.", texts)
    return corpus


def review_files(
    path: Path,
    target: Path | None,
    choices: Choices,
    split: Split,
    report: Report,
    *,
    use_model: bool = True,
) -> Review:
    """Pairs the two sides of any files afresh. They stay in the order of the files."""
    try:
        texts = _texts(reader.read(path, target, None, choices), choices)
    except RunningTextError as error:
        texts = error.texts
    except UnevenFilesError as error:
        texts = WrittenText(error.source), WrittenText(error.target)
    return review(texts, split, choices.languages, report, use_model=use_model)


def review(
    texts: Texts,
    split: Split,
    named: tuple[str, str] | None = None,
    report: Report = ignore,
    *,
    use_model: bool = True,
) -> Review:
    source, target = (document(texts[side], split, named[side] if named else "") for side in Side)
    if not (source and target):
        raise WordweftError("One of the two texts is empty, so there is nothing to pair.")
    sure = [Group(range(1), range(1))] if len(source) == len(target) == 1 else []
    found = evidence.weigh(source, target, report, use_model=use_model and not sure)
    notes = (*texts[0].notes, *texts[1].notes, *found.notes)
    return Review((source, target), replace(found, notes=notes), sure)


def paired(sides: tuple[Document, Document], groups: Sequence[Group], choices: Choices) -> Corpus:
    words = choices.words[::-1] if choices.swap_sides else choices.words
    corpus = as_corpus(*sides, groups, words)
    return corpus.turned() if choices.swap_sides else corpus


def _in_word(path: Path) -> bool:
    return path.suffix.lower() == ".docx"


def _line_for_line(source: WrittenText, target: WrittenText) -> bool:
    return (
        len(source.lines) == len(source.paragraphs) == len(target.lines) == len(target.paragraphs)
    )


def document(text: WrittenText, split: Split, language: str, *, blanks: bool = False) -> Document:
    """With `blanks`, blank lines keep their places among the lines."""
    code = languages.given(language) or languages.guess(text.words)
    if split == "lines":
        return Document(tuple(map(str.strip, text.raw_lines) if blanks else text.lines), (), code)
    return Document.of(text.paragraphs, code)


def _texts(corpus: Corpus, choices: Choices) -> Texts:
    """Each pair's side is a paragraph."""
    corpus = corpus.turned() if choices.swap_sides else corpus
    source, target = (
        [line for pair in corpus.pairs for line in (pair.side(side).text, "")] for side in Side
    )
    return WrittenText(source, (_LEFT_OUT,) if _has_details(corpus) else ()), WrittenText(target)


def _has_details(corpus: Corpus) -> bool:
    marked = (p.label or p.remark.note or p.source.tags or p.target.tags for p in corpus.pairs)
    return bool(corpus.linked_pairs or any(marked))
