"""Exporting a project, or those of its pairs that a search or a filter lists."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from wordweft import api
from wordweft.errors import WordweftError
from wordweft.files import check_writable
from wordweft.formats import writer
from wordweft.operations.export import Export
from wordweft.operations.projection import usual_layer
from wordweft.progress import ignore
from wordweft.project.layers import Annotation, Layer
from wordweft.project.project import Project, Scope
from wordweft.project.queries import Filter, Query, Viewpoint
from wordweft.text import pair_numbers
from wordweft.text.languages import given as given_language
from wordweft.text.wording import counted

T = TypeVar("T")
SCOPES = {scope.name.lower(): scope for scope in Scope}
FILTERS = {each.name.lower().replace("_", "-"): each for each in Filter}


def export(
    project: api.FileName,
    output: api.FileName | None,
    *,
    format: str | None = None,
    layer: str | None = None,
    scope: Literal["done", "padded", "suggested"] | None = None,
    pairs: str | Iterable[int] | None = None,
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
    extent = _known(scope or ("suggested" if is_table else "padded"), SCOPES, "scope")
    query = Query(search, _known(filter, FILTERS, "filter"))
    with Project.open(path) as opened:
        if file:
            api.check_not_project(file)
            check_writable(file, [path, *opened.inputs])
        chosen = opened.layers.named(layer) if layer else _default_layer(opened, is_table=is_table)
        positions = _positions(opened, chosen, pairs, query)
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


def _known(name: str, choices: dict[str, T], kind: str) -> T:
    if (key := "-".join(name.lower().replace("_", " ").split())) not in choices:
        raise WordweftError(f"There is no {kind} “{name}”; choose from {', '.join(choices)}.")
    return choices[key]


def _default_layer(project: Project, *, is_table: bool) -> Layer:
    gold = project.layers.gold or project.layers.annotations[0]
    is_empty = not (gold.done or gold.base)
    return usual_layer(project) if is_table and is_empty else gold


def _positions(
    project: Project, layer: Layer, pairs: str | Iterable[int] | None, query: Query
) -> Sequence[int]:
    run = project.layers.run_behind(layer)
    scored = run if layer == project.layers.gold else layer
    annotation = layer if isinstance(layer, Annotation) else project.own
    view = Viewpoint(annotation.id, scored.id if scored else None, run.id if run else None)
    positions = project.positions(query, view)
    if pairs is not None:
        text = pairs if isinstance(pairs, str) else ",".join(map(str, pairs))
        listed = set(positions)
        positions = [n for n in pair_numbers.positions(text, len(project.pairs)) if n in listed]
    if not positions:
        raise WordweftError("No pair matches, so nothing was written.")
    return positions
