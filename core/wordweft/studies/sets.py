"""The Python API for sets: projects that translate the same source."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from wordweft.aligners import catalogue
from wordweft.analysis.chosen import chosen_flags
from wordweft.api import FileName, word_rules
from wordweft.errors import WordweftError
from wordweft.formats.choices import Choices
from wordweft.formats.columns import letter
from wordweft.progress import Report, ignore
from wordweft.project.keeper import editing
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.project.search import searchable
from wordweft.sets import aligning, making, members
from wordweft.sets.beside import beside
from wordweft.sets.companions import Companion, candidates, companions
from wordweft.sets.making import SetPlan, SetText
from wordweft.sets.matching import MatchCounts
from wordweft.sets.renderings import RenderingsTable, count_renderings
from wordweft.studies.choosing import PairNumbers, positions_of_numbers
from wordweft.text import languages as known_languages


@dataclass(frozen=True, slots=True)
class MemberState:
    name: str
    path: Path
    counts: MatchCounts | None
    """None if the member can't be read."""
    summary: str


@dataclass(frozen=True, slots=True)
class SetRow:
    """One pair's source with its translations, by language. A member that lacks it is left out."""

    number: int
    """From 1."""
    source: str
    translations: dict[str, str]
    renderings: dict[str, str]
    """Of the word that was asked for, in the members that have aligned it."""
    other_sources: dict[str, str]
    """The source of each member in which it is not quite the same."""


def make_set(
    *files: FileName,
    folder: FileName | None = None,
    name: str | None = None,
    source: str | None = None,
    translations: Sequence[str] = (),
    languages: Mapping[str, str] | None = None,
    sheet: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    tokenized: bool | Literal["source", "target"] = False,
    raw: bool = False,
    word_characters: str | tuple[str, str] = "",
    report: Report = ignore,
) -> list[Path]:
    """Makes a project for each translation, beside the first file or in `folder`.

    The files are a table or a TMX file with several languages, a file for each language, or
    several files of pairs. `source`, `translations` and the keys of `languages` name texts by
    heading, column letter, file name or language. By default the first text is the source.
    The other choices are those of `read`.
    """
    if not (paths := [Path(file) for file in files]):
        raise WordweftError("Give the files from which to make the set.")
    words = word_rules(tokenized, raw, word_characters)
    choices = Choices(words, sheet=sheet, header=header, encoding=encoding)
    texts = making.survey(paths, choices)
    said = {_text(texts, key): known_languages.given(to) for key, to in (languages or {}).items()}
    texts = [replace(text, language=said.get(text, text.language)) for text in texts]
    first = None if texts[0].with_source else _text(texts, source) if source else texts[0]
    named = [translations] if isinstance(translations, str) else translations
    chosen = [_text(texts, each) for each in named] or [x for x in texts if x.likely]
    chosen = [text for text in dict.fromkeys(chosen) if text != first]
    if first and not source:
        report(f"“{first.title}” comes first, and is taken as the source.")
    for text in (text for text in texts if text != first and text not in chosen):
        report(f"“{text.title}” was left out.")
    where = paths[0].parent if folder is None else Path(folder)
    return making.make(SetPlan(first, chosen, where, name or paths[0].stem, choices), report)


def link_set(project: FileName, *others: FileName) -> list[MemberState]:
    """Adds projects to a set, or gives members their new paths. Only `project` is changed."""
    with TemporaryDirectory() as scratch:
        found = candidates(Path(project), [*map(Path, others)], Path(scratch), ignore)
    with editing(Path(project)) as ours:
        members.add(ours, [each.member for each in found])
        return _states(ours, found)


def unlink_set(project: FileName, member: FileName) -> None:
    """Takes a member, given by its language or its file, out of a project's set. Its file stays."""
    with editing(Path(project)) as ours:
        names, wanted = members.names_by_id(ours), str(member).casefold()
        for each in members.others(ours):
            called = names[each.id].casefold(), each.language, each.path.name.casefold()
            if wanted in called or each.path == Path(member).resolve():
                return members.remove(ours, each)
    raise WordweftError(f"The set of {project} has no other member “{member}”.")


def set_members(project: FileName) -> list[MemberState]:
    """The other members, each with how many pairs match it, or with what is wrong with it."""
    with _with_set(project) as (ours, found):
        return _states(ours, found)


def align_set(
    project: FileName,
    aligner: str = catalogue.DEFAULT,
    *,
    upgrade: bool = False,
    device: str | None = None,
    report: Report = ignore,
    **settings: Any,
) -> list[str]:
    """Aligns each member that lacks links, and says what it did. Raises if any member failed.

    A member of an older format is changed only with `upgrade`.
    """
    with Project.open(Path(project)) as ours:
        everyone = members.listed(ours)
    chosen = catalogue.aligner(aligner, **settings)
    return aligning.align_members(everyone, chosen, report, upgrade=upgrade, device=device)


def renderings(
    project: FileName,
    *,
    layer: str | None = None,
    done_only: bool = False,
    pairs: PairNumbers = None,
) -> RenderingsTable:
    """Each source word's renderings in every language: `table["with"]["Telugu"]`.

    Each member gives the links of its layer called `layer`, or else of the layer that it shows.
    """
    with _with_set(project) as (ours, found):
        shown, among = _layer(ours, layer), positions_of_numbers(ours, pairs)
        return count_renderings(
            ours, shown, found, their_layer=layer, suggestions=not done_only, among=among
        )


def side_by_side(
    project: FileName,
    word: str = "",
    *,
    layer: str | None = None,
    pairs: PairNumbers = None,
    report: Report = ignore,
) -> list[SetRow]:
    """Every pair with its translations, or each occurrence of a source word with its renderings.

    A member that can't be read is reported in a sentence, and left out.
    """
    with _with_set(project) as (ours, found):
        wanted, rows = searchable(word.strip()), []
        chosen = chosen_flags(positions_of_numbers(ours, pairs), len(ours.pairs))
        entries = (ours.pairs[n] for n in ours.containing(wanted)) if word else ours.pairs
        for entry in (each for each in entries if chosen[each.position]):
            words = enumerate(entry.pair.source.tokens)
            for places in [[n] for n, x in words if searchable(x) == wanted] if word else [[]]:
                row = SetRow(entry.position + 1, entry.pair.source.text, {}, {}, {})
                rows += [] if entry.pair.remark.excluded else [(entry, places, row)]

        def fill(name: str, companion: Companion | None) -> None:
            with companion.reading() if companion else nullcontext(ours) as theirs:
                shown, matching = _layer(theirs, layer), companion and companion.matching
                for entry, places, row in rows:
                    same = matching.of(entry.id) if matching else ([entry.id], [entry.id])
                    if same and not (other := beside(ours, entry, theirs, shown, same)).excluded:
                        row.translations[name] = " ".join(x.pair.target.text for x in other.entries)
                        if not other.known.isdisjoint(places):
                            row.renderings[name] = other.rendering(places)
                        if other.other_source:
                            row.other_sources[name] = other.other_source

        by_id = {each.member.id: each for each in found}
        _layer(ours, layer)  # a mistyped name is an error, and no member's fault
        for member, name in members.names_by_id(ours).items():
            try:
                fill(name, by_id.get(member))
            except WordweftError as error:
                report(f"{name} is left out: {error}")
        return [row for *_, row in rows]


@contextmanager
def _with_set(path: FileName) -> Iterator[tuple[Project, list[Companion]]]:
    with Project.open(Path(path)) as project, TemporaryDirectory() as scratch:
        if not (others := members.others(project)):
            raise WordweftError(f"{path} is in no set; link another project to it first.")
        yield project, companions(project, others, Path(scratch))


def _layer(project: Project, name: str | None) -> Layer:
    return project.layers.named(name) if name else members.shown_layer(project)


def _states(project: Project, found: Sequence[Companion]) -> list[MemberState]:
    names = members.names_by_id(project)
    counts = [each.matching.counts if each.matching else None for each in found]
    return [
        MemberState(names[each.member.id], each.member.path, own, each.summary)
        for each, own in zip(found, counts, strict=True)
    ]


def _text(texts: Sequence[SetText], name: str) -> SetText:
    name = name.strip()
    for found in (
        [x for x in texts if x.title.casefold() == name.casefold()],
        [x for x in texts if x.column is None and x.path == Path(name)],
        [x for x in texts if x.column is not None and letter(x.column) == name.upper()],
        [x for x in texts if x.language and x.language == known_languages.code(name)],
    ):
        if len(found) == 1:
            return found[0]
    titles = ", ".join(text.title for text in texts)
    raise WordweftError(f"“{name}” does not name just one of the texts, which are {titles}.")
