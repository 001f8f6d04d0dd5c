"""Exporting a project, or those of its pairs that a search or a filter lists."""

import sys
from pathlib import Path
from typing import Literal

from wordweft import api
from wordweft.errors import WordweftError
from wordweft.files import check_writable
from wordweft.formats import writer
from wordweft.operations.export import Export
from wordweft.operations.projection import usual_layer
from wordweft.progress import ignore
from wordweft.project.layers import Layer
from wordweft.project.project import Project, Scope
from wordweft.project.queries import Query
from wordweft.studies.choosing import FILTERS, PairNumbers, known, listed
from wordweft.text.languages import given as given_language
from wordweft.text.wording import counted

SCOPES = {scope.name.lower(): scope for scope in Scope}


def export(
    project: api.FileName,
    output: api.FileName | None,
    *,
    format: str | None = None,
    layer: str | None = None,
    scope: Literal["done", "padded", "suggested"] | None = None,
    pairs: PairNumbers = None,
    search: str = "",
    filter: str = "all",
    morphemes: bool = False,
    swap_sides: bool = False,
    languages: tuple[str, str] | None = None,
) -> list[str]:
    """Writes a layer, by default the gold, as the window's Export does. Returns notes.

    `pairs` are numbers from 1, or a text such as "1-20,25". `search` and `filter` choose pairs as
    the window's list does. A link table holds suggestions too, unless `scope` says otherwise, and
    any other format holds links only for done pairs. With no `output`, it goes to standard output.
    """
    path, file = Path(project), Path(output) if output else None
    format = writer.format_of(file, format)
    is_table = format in writer.LINK_TABLES
    extent = known(scope or ("suggested" if is_table else "padded"), SCOPES, "scope")
    query = Query(search, known(filter, FILTERS, "filter"))
    with Project.open(path) as opened:
        if file:
            api.check_not_project(file)
            check_writable(file, [path, *opened.inputs])
        chosen = opened.layers.named(layer) if layer else _default_layer(opened, is_table=is_table)
        if not (positions := listed(opened, chosen, pairs, query)):
            raise WordweftError("No pair matches, so nothing was written.")
    codes = languages and (given_language(languages[0]), given_language(languages[1]))
    work = Export(path, chosen, extent, positions, morphemes, swap_sides, codes)
    losses = []
    if not is_table or extent is Scope.DONE:
        count, found = work.survey(format, ignore)
        if not count:
            raise WordweftError(f"None of these pairs is done in “{chosen.name}”.")
        losses = writer.losses(found, format)
    if file:
        work.write(file, format, 0, ignore)
    else:
        sys.stdout.writelines(work.lines(format))
    return [f"{path.name}: {counted(work.count, 'pair')} written from “{chosen.name}”.", *losses]


def _default_layer(project: Project, *, is_table: bool) -> Layer:
    gold = project.layers.gold or project.layers.annotations[0]
    is_empty = not (gold.done or gold.base)
    return usual_layer(project) if is_table and is_empty else gold
