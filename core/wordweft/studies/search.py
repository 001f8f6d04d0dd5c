"""Searching a corpus for a word or a pattern, and counting how it is translated."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wordweft import api
from wordweft.analysis.concordance import Concordance, concordance, occurrence_rows
from wordweft.analysis.grouping import TranslationGroup
from wordweft.analysis.lookup import Grouping, Lookup, Relation
from wordweft.analysis.missing import missing_attribute
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.project.layers import Layer
from wordweft.project.project import SUFFIX, Project
from wordweft.studies.choosing import PairNumbers, positions_of_numbers


class ConcordanceLine(NamedTuple):
    pair: int
    """Its number, from 1."""
    side: str
    before: str
    words: str
    after: str
    translation: str
    """The words that it is linked to, or ""."""
    facing: str
    """The whole sentence on the other side."""
    group: str


@dataclass(frozen=True, slots=True)
class SearchOutcome:
    query: str
    """In the bracket notation."""
    layer: str
    pairs: int
    groups: list[TranslationGroup]
    """Commonest first."""
    occurrences: list[ConcordanceLine]


def search(
    corpus: api.FileName | Corpus,
    query: str,
    *,
    side: str | None = None,
    linked_to: str = "",
    not_linked_to: str = "",
    beside: str = "",
    unlinked: bool = False,
    group_by: str = "word",
    layer: str | None = None,
    done_only: bool = False,
    romanized: bool = False,
    pairs: PairNumbers = None,
) -> SearchOutcome:
    """Finds plain words, or a pattern such as `[word="with|by" & tag="ADP"]`.

    It searches a project, a file or a corpus. `side` is source or target. A translation narrows
    the search, in one of three ways, and `unlinked` keeps the occurrences that have no link.
    `group_by` is word, stem, ending, tag or shape. A project gives the links of `layer`, or else
    of its gold, with the suggestions for unfinished pairs unless `done_only`. `pairs` limits
    it to some pairs, by their numbers.
    """
    lookup = lookup_of(
        query, side, linked_to, not_linked_to, beside, unlinked, done_only, romanized
    )
    with searching(corpus, layer, lookup, group_by, pairs) as (project, chosen, found):
        asked = lookup.parsed()
        notation, listed = asked.notation if asked else "", list(lines(project, found))
        return SearchOutcome(notation, chosen.name, found.pairs, found.groups(), listed)


def lookup_of(
    query: str,
    side: str | None,
    linked_to: str,
    not_linked_to: str,
    beside: str,
    unlinked: bool,
    done_only: bool,
    romanized: bool,
) -> Lookup:
    """Refuses a bad one before any file is read."""
    if side is not None and side.upper() not in Side.__members__:
        raise WordweftError(f"“{side}” is not a side; say source or target.")
    typed = {Relation.LINKED: linked_to, Relation.UNLINKED: not_linked_to, Relation.ANY: beside}
    given = [(text, relation) for relation, text in typed.items() if text]
    given += [("", Relation.NOTHING)] if unlinked else []
    if given[1:]:
        raise WordweftError("Give only one of linked to, not linked to, beside and unlinked.")
    translation, relation = given[0] if given else ("", Relation.ANY)
    chosen = Side[side.upper()] if side else None
    lookup = Lookup(query, chosen, translation, relation, done_only, romanized)
    if not lookup.parsed():
        raise WordweftError("The query is empty; give a word, a phrase or a pattern.")
    return lookup


@contextmanager
def searching(
    corpus: api.FileName | Corpus,
    layer: str | None,
    lookup: Lookup,
    group_by: str,
    pairs: PairNumbers,
) -> Iterator[tuple[Project, Layer, Concordance]]:
    """Finding nothing is an error if the text lacks the tags or glosses that were asked for."""
    if group_by.lower() not in (names := [each.value for each in Grouping]):
        raise WordweftError(f"“{group_by}” is no grouping; choose from {', '.join(names)}.")
    with _as_project(corpus, layer) as project:
        chosen = project.layers.named(layer) if layer else project.layers.gold or project.own
        among, query = positions_of_numbers(project, pairs), lookup.parsed()
        found = concordance(project, chosen, lookup, Grouping(group_by.lower()), among)
        if query and not found.pairs and (missing := missing_attribute(project, chosen, query)):
            raise WordweftError(missing)
        yield project, chosen, found


def lines(project: Project, found: Concordance) -> Iterator[ConcordanceLine]:
    both = zip(occurrence_rows(project, found.occurrences), found.group_names(), strict=True)
    return (ConcordanceLine(*row, group) for row, group in both)


@contextmanager
def _as_project(corpus: api.FileName | Corpus, layer: str | None) -> Iterator[Project]:
    if not isinstance(corpus, Corpus) and Path(corpus).suffix.lower() == SUFFIX:
        with Project.open(Path(corpus)) as project:
            yield project
        return
    if isinstance(corpus, Corpus) and layer:
        raise WordweftError(f"A corpus is not a project, so it has no layer “{layer}”.")
    read = corpus if isinstance(corpus, Corpus) else api.read(corpus, layer=layer)
    with TemporaryDirectory() as folder, Project.create(Path(folder, "text.weft"), read) as project:
        yield project
