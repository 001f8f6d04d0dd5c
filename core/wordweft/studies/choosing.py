"""Choosing some of a project's pairs, as the window's list does."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from wordweft import api
from wordweft.errors import WordweftError
from wordweft.project.layers import Annotation, Layer
from wordweft.project.project import Project
from wordweft.project.queries import Filter, Query, Viewpoint
from wordweft.text import pair_numbers

T = TypeVar("T")
PairNumbers = str | Iterable[int] | None
"""Numbers from 1, or a text such as "1-20,25". None is every pair."""
FILTERS = {each.name.lower().replace("_", "-"): each for each in Filter}


def find_pairs(
    project: api.FileName,
    search: str = "",
    *,
    filter: str = "all",
    pairs: PairNumbers = None,
    layer: str | None = None,
) -> list[int]:
    """The numbers of the pairs that the window's list would find, for any function's `pairs`.

    The filter looks at `layer`, or else at the gold.
    """
    query = Query(search, known(filter, FILTERS, "filter"))
    with Project.open(Path(project)) as own:
        chosen = own.layers.named(layer) if layer else own.layers.gold or own.own
        return [position + 1 for position in listed(own, chosen, pairs, query)]


def listed(project: Project, layer: Layer, pairs: PairNumbers, query: Query) -> Sequence[int]:
    run = project.layers.run_behind(layer)
    scored = run if layer == project.layers.gold else layer
    annotation = layer if isinstance(layer, Annotation) else project.own
    view = Viewpoint(annotation.id, scored.id if scored else None, run.id if run else None)
    positions = project.positions(query, view)
    if (wanted := positions_of_numbers(project, pairs)) is not None:
        positions = list(filter(set(positions).__contains__, wanted))
    return positions


def positions_of_numbers(project: Project, pairs: PairNumbers) -> list[int] | None:
    if pairs is None:
        return None
    if not (text := pairs if isinstance(pairs, str) else ",".join(map(str, pairs))):
        raise WordweftError("No pair is chosen.")
    return pair_numbers.positions(text, len(project.pairs))


def known(name: str, choices: dict[str, T], kind: str) -> T:
    if (key := "-".join(name.lower().replace("_", " ").split())) not in choices:
        raise WordweftError(f"There is no {kind} “{name}”; choose from {', '.join(choices)}.")
    return choices[key]
