"""Making a set from a file with several languages, or from several files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.files import check_writable
from wordweft.formats import column_names, documents, parallel, reader, structured
from wordweft.formats.choices import NO_CHOICES, Choices, Layout
from wordweft.formats.columns import letter
from wordweft.formats.rows import text_of
from wordweft.formats.text import TextFile
from wordweft.formats.word import WordFile
from wordweft.operations import add
from wordweft.pairing import inputs
from wordweft.progress import Progress, Report, ignore
from wordweft.project.project import SUFFIX, Project
from wordweft.sets import members
from wordweft.sets.aligning import ALIGN_AT_ONCE
from wordweft.text import languages


@dataclass(frozen=True, slots=True)
class SetText:
    """One language's text: a file, a table's column, or a language of a TMX file."""

    path: Path
    title: str
    language: str
    sample: str = ""
    column: int | None = None
    """From 0."""
    code: str = ""
    """In a TMX file."""
    with_source: bool = False
    """The file holds the source too."""
    likely: bool = True
    """False for a column that may well hold something else, such as topics."""


@dataclass(frozen=True, slots=True)
class SetPlan:
    source: SetText | None
    """None if each translation's file holds the source too."""
    translations: Sequence[SetText]
    folder: Path
    name: str
    choices: Choices = NO_CHOICES

    def paths(self) -> list[Path]:
        """One for each translation, and never that of an earlier project."""
        found: list[Path] = []
        for text in self.translations:
            stem = _safe("-".join(filter(None, (self.name[:80], text.language or text.title))))
            names = (f"{stem}-{n}{SUFFIX}" if n > 1 else stem + SUFFIX for n in count(1))
            free = (path for name in names if not (path := self.folder / name).exists())
            found.append(next(path for path in free if path not in found))
        return found


def holds_several(layout: Layout) -> bool:
    """Whether a file that was understood so may hold more than two languages."""
    return len(layout.texts) > 2 or len({languages.code(x) or x for x in layout.languages}) > 2


def survey(
    paths: Sequence[Path], choices: Choices = NO_CHOICES, _: Report = ignore
) -> list[SetText]:
    """The texts that the files hold. The likeliest source comes first."""
    if projects := [path for path in paths if path.suffix.lower() == SUFFIX]:
        raise WordweftError(f"{projects[0]} is a project already; link it instead.")
    if len(paths) == 1:
        texts = _in_one_file(paths[0], choices)
    else:
        texts = [_of_file(path, choices) for path in dict.fromkeys(paths)]
    if len({text.with_source for text in texts}) > 1:
        both, one = (next(x.path for x in texts if x.with_source is kind) for kind in (True, False))
        raise WordweftError(
            f"{both.name} holds two languages and {one.name} one; give files of one kind."
        )
    return texts


def make(plan: SetPlan, report: Report = ignore) -> list[Path]:
    """Makes all the projects or none. What the reader concluded is reported, a note at a time."""
    if not 1 <= len(plan.translations) <= members.MOST_MEMBERS:
        raise WordweftError(f"Give a source and from 1 to {members.MOST_MEMBERS} translations.")
    paths, made = plan.paths(), list[Path]()
    check_writable(paths[0])
    marks = plan.choices.words[0].characters, plan.choices.words[1].characters
    try:
        for path, text in zip(paths, plan.translations, strict=True):
            report(Progress(len(made), len(paths), f"Importing {text.title}"))
            corpus = _read(plan, text)
            if plan.source and not any(pair.source for pair in corpus.pairs):
                raise WordweftError(f"{plan.source.title} holds no text; choose another source.")
            if not any(pair.target for pair in corpus.pairs):
                raise WordweftError(f"{text.title} holds no text; leave it out.")
            for note in corpus.notes:
                if not (text.column is not None and _is_about_columns(note)):
                    report(note)
            add.new_project(path, corpus, [text.path, (plan.source or text).path], marks)
            made.append(path)
        everyone = [members.identify(path) for path in paths]
        for path in paths:
            with Project.open(path) as project:
                members.join(project, everyone)
    except BaseException:
        for path in made:
            path.unlink(missing_ok=True)
        raise
    return paths


def make_to_open(plan: SetPlan, align: bool, report: Report) -> Path:
    """Gives the first project. With `align`, a window that opens it has the whole set aligned."""
    first = make(plan, report)[0]
    with Project.open(first) as project:
        project.remember(**{ALIGN_AT_ONCE: align})
    return first


def _is_about_columns(note: str) -> bool:
    return ": column " in note and note.endswith(" was left out.")


def _read(plan: SetPlan, text: SetText) -> Corpus:
    source, choices = plan.source, plan.choices
    if source and text.code:
        choices = replace(choices, languages=(source.code, text.code))
    elif source and source.column is not None and text.column is not None:
        # A column of links would be for only one of the languages.
        columns = {"source": source.column + 1, "target": text.column + 1, "links": None}
        choices = replace(choices, columns=columns)
    elif source:
        return _in_languages(inputs.read(source.path, text.path, None, choices), source, text)
    return _in_languages(inputs.read(text.path, None, None, choices), source, text)


def _in_languages(corpus: Corpus, source: SetText | None, text: SetText) -> Corpus:
    said = (source.language if source else "") or corpus.languages[0]
    return replace(corpus, languages=(said, text.language or corpus.languages[1]))


def _in_one_file(path: Path, choices: Choices) -> list[SetText]:
    told = [Layout()]

    def hear(layout: Layout) -> None:
        told.append(layout)
        if layout.headings:
            raise _SeenEnoughError

    try:
        reader.read(path, choices=choices, tell=hear)
    except _SeenEnoughError:
        pass
    except WordweftError:
        if not told[-1].languages:
            raise
    layout = told[-1]
    codes = dict.fromkeys(languages.code(code) or code for code in layout.languages)
    texts = [SetText(path, code, code, code=code) for code in codes] or list(_columns(path, layout))
    if len(texts) < 3:
        raise WordweftError(
            f"{path} has fewer than three languages; give a column or a file for each language."
        )
    return texts


class _SeenEnoughError(Exception):
    """Stops the reader once it has told what the columns are."""


def _columns(path: Path, layout: Layout) -> Iterator[SetText]:
    headings = {n: layout.headings[n] if layout.header else "" for n in layout.texts}
    roles = {n: column_names.heading(name).role for n, name in headings.items()}
    named = {
        n: column_names.language(name) or _language_named(name) for n, name in headings.items()
    }
    known = {n for n in headings if named[n] or roles[n]}
    scripts = {n: languages.guess(sample.split()) for n, sample in layout.texts.items()}
    for n in sorted(headings, key=lambda n: roles[n] != "source"):
        likely = len(known) < 3 or n in known or scripts[n] not in ("", "en")
        title = headings[n] or f"Column {letter(n)}"
        yield SetText(path, title, named[n] or scripts[n], layout.texts[n], n, likely=likely)


def _language_named(heading: str) -> str:
    return languages.by_name(heading) if column_names.heading(heading).role is None else ""


def _of_file(path: Path, choices: Choices) -> SetText:
    file = reader.load(path, choices.encoding)
    if isinstance(file, WordFile):
        sentences = documents.of(file).lines[:50]
    else:
        try:
            sentences = _one_language(file)
        except WordweftError:
            corpus = reader.read_files([file], None, choices)
            sample = corpus.pairs[0].target.text[:200]
            return SetText(path, path.name, corpus.languages[1], sample, with_source=True)
    guessed = languages.guess(" ".join(sentences).split())
    by_name = {languages.recognized(part) for part in _parts(path)} - {""}
    language = by_name.pop() if len(by_name) == 1 else guessed
    return SetText(path, path.name, language, "".join(sentences[:1])[:200])


def _one_language(file: object) -> list[str]:
    """Its first sentences. Raises if it holds more than one language."""
    if not isinstance(file, TextFile):
        raise WordweftError("A workbook holds both languages.")
    side = structured.one_side(file) or parallel.one_side(file)
    return [text for raw in side.sentences[:50] if (text := text_of(raw.sentence).strip())]


def _parts(path: Path) -> list[str]:
    return path.name.replace("-", ".").replace("_", ".").replace(" ", ".").split(".")


def _safe(name: str) -> str:
    """As a file's name."""
    return "".join("_" if mark in '<>:"/\\|?*' or mark < " " else mark for mark in name)
