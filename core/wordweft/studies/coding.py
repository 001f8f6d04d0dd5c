"""Sampling occurrences, coding them, and counting the codes.

A query is plain words or the bracket notation. Where `saved` names a saved query, that one is used
with its sample. `pairs` limits a query to some pairs, by their numbers. A function that changes a
project makes one step of Undo, and refuses a project that is open.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from wordweft import api
from wordweft.analysis.coded import codes_of
from wordweft.analysis.concordance import Lookup, Occurrence, concordance, occurrence_rows
from wordweft.analysis.crosstab import CrossAxis, CrossTable, cross_table
from wordweft.analysis.lookup import Grouping
from wordweft.analysis.missing import missing_attribute
from wordweft.analysis.sampling import RandomSample
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.codes import folded_name
from wordweft.errors import WordweftError
from wordweft.formats import code_table
from wordweft.operations import coding
from wordweft.operations.coding import CATEGORY, COLUMN, QUERY
from wordweft.operations.import_codes import NamedCodes, as_meant, located, new_columns
from wordweft.project.keeper import editing
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.studies.choosing import PairNumbers, positions_of_numbers


@dataclass(frozen=True, slots=True)
class CodedLine:
    pair: int
    """Its number, from 1."""
    side: str
    before: str
    words: str
    after: str
    translation: str
    facing: str
    codes: dict[str, str]
    """The category in each column, or "". Change these, and give the lines to `import_codes`."""


@dataclass(frozen=True, slots=True)
class CodingOutcome:
    set: int
    """How many codes are new, other or removed."""
    replaced: int
    """How many of those had a category before."""
    added: list[str]
    """The columns and the categories that are new."""
    left_out: list[str] = field(default_factory=list)
    """The table's other columns, which `columns` can ask for."""


@dataclass(frozen=True, slots=True)
class CodebookListing:
    columns: dict[str, dict[str, int]]
    """The categories of each, with how many occurrences have them."""
    queries: dict[str, str]


def sample(
    project: api.FileName,
    query: str = "",
    size: int | None = None,
    *,
    seed: int = 1,
    saved: str = "",
    layer: str | None = None,
    pairs: PairNumbers = None,
) -> list[CodedLine]:
    """A random sample of the occurrences, with their codes. Without a size, all of them."""
    with Project.open(Path(project)) as own:
        found = _occurrences(own, _asked(own, query, saved, size, seed), layer, pairs)
        names = [column.name for column in own.codebook.columns]
        both = zip(occurrence_rows(own, found), codes_of(own, found), strict=True)
        return [CodedLine(*row, dict(zip(names, codes, strict=True))) for row, codes in both]


def code(
    project: api.FileName,
    query: str = "",
    *,
    column: str,
    category: str,
    keep: bool = False,
    size: int | None = None,
    seed: int = 1,
    saved: str = "",
    layer: str | None = None,
    pairs: PairNumbers = None,
) -> CodingOutcome:
    """Codes all that a query finds; with `keep`, only what has no code in that column yet.

    A new column or category is added. The category "" removes the codes.
    """
    with editing(Path(project)) as own:
        found = _occurrences(own, _asked(own, query, saved, size, seed), layer, pairs)
        words = [each.coded_words for each in found]
        if keep and (known := own.codebook.find(COLUMN, column)):
            coded = own.codebook.shown(each.pair for each in words)[known.id]
            words = [each for each in words if each not in coded]
        return _set(own, {column: dict.fromkeys(words, category)} if words else {})


def import_codes(
    project: api.FileName,
    table: api.FileName | Iterable[CodedLine],
    *,
    columns: Sequence[str] = (),
    clear_empty: bool = False,
) -> CodingOutcome:
    """Takes the codes from an exported concordance, or from the lines of `sample`.

    Of a file, it takes the project's columns, and those that `columns` names. An empty cell
    leaves a code as it is, unless `clear_empty`.
    """
    if isinstance(table, str | PathLike):
        with Project.open(Path(project)) as own:
            rows = list(as_meant(own, code_table.read(Path(table))))
        columns = [columns] if isinstance(columns, str) else columns
        wanted = set(map(folded_name, columns))
        held = {folded_name(name) for row in rows[:1] for name in row.codes}
        if absent := [name for name in columns if folded_name(name) not in held]:
            raise WordweftError(f"{table} has no column “{absent[0]}”.")
    else:
        rows = [
            code_table.CodedRow(f"Line {n}", x.pair, x.side, x.before, x.words, x.after, x.codes)
            for n, x in enumerate(table, 1)
        ]
        wanted = {folded_name(name) for row in rows for name in row.codes}
    with editing(Path(project)) as own:
        codes = located(own, rows, clear_empty=clear_empty)
        left_out = [name for name in new_columns(own, codes) if folded_name(name) not in wanted]
        taken = {name: given for name, given in codes.items() if name not in left_out}
        return replace(_set(own, taken), left_out=left_out)


def crosstab(
    project: api.FileName,
    query: str = "",
    *,
    rows: str,
    columns: str = "",
    size: int | None = None,
    seed: int = 1,
    saved: str = "",
    layer: str | None = None,
    pairs: PairNumbers = None,
) -> CrossTable:
    """Counts the occurrences that are coded, by one thing or by two.

    Each is a column's name, or what to group the translations by: word, stem, ending, tag or shape.
    """
    with Project.open(Path(project)) as own:
        axes = [_axis(own, name) for name in (rows, columns)[: 2 if columns else 1]]
        asked, among = _asked(own, query, saved, size, seed), positions_of_numbers(own, pairs)
        return cross_table(own, _layer(own, layer), asked, axes, among)


def codebook(project: api.FileName) -> CodebookListing:
    """The columns with their categories, and the saved queries."""
    with Project.open(Path(project)) as own:
        book = own.codebook
        columns = book.shown(book.coded_pairs()).values()
        counts = Counter(category.id for codes in columns for category in codes.values())
        return CodebookListing(
            {c.name: {x.name: counts[x.id] for x in book.categories(c.id)} for c in book.columns},
            {x.name: str(SavedQuery.load(x.query)) for x in book.queries},
        )


def edit_codebook(
    project: api.FileName,
    *,
    column: str = "",
    category: str = "",
    saved: str = "",
    add: Sequence[str] = (),
    rename: str = "",
    delete: bool = False,
) -> None:
    """Renames or deletes a column, a category of it, or a saved query.

    Otherwise it adds the column, with the categories in `add`.
    """
    if bool(column) == bool(saved) or (category and saved):
        raise WordweftError("Name either a column, perhaps with a category, or a saved query.")
    if sum(map(bool, (add, rename, delete))) > 1 or (saved and not (rename or delete)):
        raise WordweftError("Say one thing to do: add categories to a column, rename, or delete.")
    with editing(Path(project)) as own:
        if not (rename or delete):
            names = [add] if isinstance(add, str) else add
            coding.add_column(own, column, [category, *names] if category else names)
            return
        subject = own.codebook.named(QUERY, saved) if saved else own.codebook.named(COLUMN, column)
        if category:
            subject = own.codebook.named(CATEGORY, category, subject.id)
        if delete:
            coding.delete(own, subject)
        else:
            coding.rename(own, subject, rename)


def save_query(
    project: api.FileName, name: str, query: str, *, size: int | None = None, seed: int = 1
) -> None:
    """Keeps a query in the project, with its sample. It replaces one of that name."""
    with editing(Path(project)) as own:
        coding.save_query(own, name, _asked(own, query, "", size, seed).dump())


def _asked(project: Project, query: str, saved: str, size: int | None, seed: int) -> SavedQuery:
    if bool(saved) == bool(Lookup(query).parsed()):
        raise WordweftError("Give either a query, or the name of a saved one.")
    asked = SavedQuery.named(project, saved) if saved else SavedQuery(Lookup(query))
    return asked if size is None else replace(asked, sample=RandomSample(size, seed))


def _layer(project: Project, name: str | None) -> Layer:
    return project.layers.named(name) if name else project.layers.gold or project.own


def _occurrences(
    project: Project, asked: SavedQuery, name: str | None, pairs: PairNumbers
) -> Sequence[Occurrence]:
    layer, query = _layer(project, name), asked.lookup.parsed()
    among = positions_of_numbers(project, pairs)
    found = concordance(project, layer, asked.lookup, among=among).occurrences
    if query and not found and (missing := missing_attribute(project, layer, query)):
        raise WordweftError(missing)
    return found.only(asked.sample.draw(project, found)) if asked.sample else found


def _axis(project: Project, name: str) -> CrossAxis:
    groupings = {each.value: each for each in Grouping}
    if axis := project.codebook.find(COLUMN, name) or groupings.get(name.casefold()):
        return axis
    known = ", ".join([*(f"“{x.name}”" for x in project.codebook.columns), *groupings])
    raise WordweftError(f"“{name}” is neither a column nor a grouping; choose from {known}.")


def _set(project: Project, codes: NamedCodes) -> CodingOutcome:
    book, pairs = project.codebook, {words.pair for given in codes.values() for words in given}

    def seen() -> dict[tuple[int, object], int]:
        return {(c, w): x.id for c, shown in book.shown(pairs).items() for w, x in shown.items()}

    known, before = book.definitions(), seen()
    coding.set_by_name(project, codes)
    after = seen()
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    added = [f"{x.kind.value} “{x.name}”" for x in book.definitions().values() if x.id not in known]
    return CodingOutcome(len(changed), sum(key in before for key in changed), added)
