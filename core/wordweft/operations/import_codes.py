"""Finding the words that the rows of a coded table mean."""

from collections.abc import Iterable
from functools import lru_cache

from wordweft.codes import CodedWords, DefinitionKind, folded_name
from wordweft.errors import WordweftError
from wordweft.formats.code_table import CodedRow
from wordweft.links import Side
from wordweft.project.pairs import Entry
from wordweft.project.project import Project

NamedCodes = dict[str, dict[CodedWords, str]]
"""For each column's name, the names of the categories."""


def located(project: Project, rows: Iterable[CodedRow], *, clear_empty: bool = False) -> NamedCodes:
    """An empty cell leaves a code as it is, unless `clear_empty`."""
    found: NamedCodes = {}
    size, entry_at = len(project.pairs), lru_cache(maxsize=1)(project.pairs.__getitem__)
    for row in rows:
        if not (codes := {a: b for a, b in row.codes.items() if clear_empty or b.strip()}):
            continue
        if row.side.upper() not in Side.__members__:
            raise WordweftError(f"{row.where}: the side must be source or target.")
        if not 1 <= row.pair <= size:
            raise WordweftError(f"{row.where}: the project has no pair {row.pair:,}.")
        words = _words(entry_at(row.pair - 1), Side[row.side.upper()], row)
        for column, category in codes.items():
            earlier = found.setdefault(column, {}).setdefault(words, category)
            if folded_name(earlier) != folded_name(category):
                raise WordweftError(f"{row.where}: an earlier row codes these words otherwise.")
    return found


def new_columns(project: Project, codes: NamedCodes) -> list[str]:
    """They may be a person's remarks or sums, and so are taken only if that is asked for."""
    return [name for name in codes if not project.codebook.find(DefinitionKind.COLUMN, name)]


def _words(entry: Entry, side: Side, row: CodedRow) -> CodedWords:
    """The text on one side of them must fit too. A spreadsheet may have spoilt the other."""
    sentence, wanted = entry.pair.side(side), folded_name(row.words)
    text, spans, fits = sentence.text, sentence.spans, dict[CodedWords, int]()
    before, after = folded_name(row.before), folded_name(row.after)
    for first, (start, _) in enumerate(spans):
        for last, (_, end) in enumerate(spans[first:], first):
            if (words := folded_name(text[start:end])) == wanted:
                fit = (folded_name(text[:start]) == before) + (folded_name(text[end:]) == after)
                fits[CodedWords(entry.id, side, first, last)] = fit
            if not wanted.startswith(words):
                break
    best = [words for words, fit in fits.items() if fit == max(1, *fits.values())]
    if len(best) != 1:
        raise WordweftError(
            f"{row.where}: pair {row.pair:,} does not have “{row.words[:60]}” in that place. "
            "If the pairs were mended, export the table again."
        )
    return best[0]
