"""The columns, categories, codes and saved queries of a project."""

from collections.abc import Iterable, Mapping, Sequence

from wordweft.codes import Code, CodedWords, Definition, DefinitionKind
from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.project.codec import dump_definition, dump_pedigree, load_definition, load_pedigree
from wordweft.project.database import Database

ColumnCodes = dict[CodedWords, Code]
_CODES = "SELECT code_column, pair, side, first, last, category, marks, own FROM codes"
_SIDES = tuple(Side)
_SLICE = 2000
"""Pairs to a query, since an edit can't be saved while one runs."""


class Codebook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def definitions(self) -> dict[int, Definition]:
        """By id, in their order, deleted ones too."""
        rows = self._database.run("SELECT * FROM definitions ORDER BY position, id")
        return {row[0]: load_definition(*row) for row in rows}

    def listed(self, kind: DefinitionKind, column: int | None = None) -> list[Definition]:
        every = self.definitions().values()
        return [x for x in every if (x.kind, x.column) == (kind, column) and not x.deleted]

    @property
    def columns(self) -> list[Definition]:
        return self.listed(DefinitionKind.COLUMN)

    @property
    def queries(self) -> list[Definition]:
        return self.listed(DefinitionKind.QUERY)

    def categories(self, column: int) -> list[Definition]:
        return self.listed(DefinitionKind.CATEGORY, column)

    def find(self, kind: DefinitionKind, name: str, column: int | None = None) -> Definition | None:
        return next((x for x in self.listed(kind, column) if x.is_called(name)), None)

    def named(self, kind: DefinitionKind, name: str, column: int | None = None) -> Definition:
        if found := self.find(kind, name, column):
            return found
        names = ", ".join(f"“{x.name}”" for x in self.listed(kind, column))
        others = f", only {names}" if names else ""
        raise RefusedError(f"There is no {kind.value} “{name}”{others}.")

    def codes(self, pairs: Iterable[int]) -> dict[int, ColumnCodes]:
        """By column: all that is stored for these pairs, also what is removed or deleted."""
        found: dict[int, ColumnCodes] = {}
        wanted = list(set(pairs))
        for start in range(0, len(wanted), _SLICE):
            rows = self._database.among(f"{_CODES} WHERE pair", wanted[start : start + _SLICE])
            for column, pair, side, first, last, category, marks, own in rows:
                words = CodedWords(pair, _SIDES[side], first, last)
                found.setdefault(column, {})[words] = Code(category, load_pedigree(marks, own))
        return found

    def coded_pairs(self) -> list[int]:
        """The ids of the pairs in place for which anything is stored."""
        sql = "SELECT DISTINCT pair FROM codes CROSS JOIN placed USING (pair)"
        return [pair for (pair,) in self._database.run(sql)]

    def shown(self, pairs: Iterable[int]) -> dict[int, dict[CodedWords, Definition]]:
        """For each column, the categories that people see in these pairs."""
        stored, found = self.codes(pairs), {}
        live = [x for x in self.definitions().values() if not x.deleted]
        for column in (x for x in live if x.kind is DefinitionKind.COLUMN):
            categories = {x.id: x for x in live if x.column == column.id}
            found[column.id] = {
                words: categories[code.category]
                for words, code in stored.get(column.id, {}).items()
                if code.category in categories
            }
        return found

    def define(self, definition: int, value: Definition | None) -> None:
        """Off the undo stack, as is `store`: a person's changes go through `History`."""
        if value:
            sql = "REPLACE INTO definitions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            self._database.run(sql, *dump_definition(value))
        else:
            self._database.run("DELETE FROM definitions WHERE id = ?", definition)

    def store(self, column: int, codes: Mapping[CodedWords, Code | None]) -> None:
        self._database.run_many(
            "DELETE FROM codes WHERE (pair, side, first, last, code_column) = (?, ?, ?, ?, ?)",
            ((*words, column) for words, code in codes.items() if not code),
        )
        self._database.run_many(
            "REPLACE INTO codes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            ((*w, column, c.category, *dump_pedigree(c.pedigree)) for w, c in codes.items() if c),
        )

    def held(self, column: int, words: Sequence[CodedWords]) -> tuple[Code | None, ...]:
        return tuple(map(self.codes(each.pair for each in words).get(column, {}).get, words))
