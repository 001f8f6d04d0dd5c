"""Coding occurrences, and keeping the columns, their categories and the saved queries."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from wordweft.codes import Code, CodedWords, Definition, DefinitionKind, Pedigree, folded_name
from wordweft.edits import Edit, SetCodes, SetDefinition
from wordweft.errors import RefusedError
from wordweft.operations.changes import Changes, apply
from wordweft.progress import Report
from wordweft.project.database import new_id
from wordweft.project.history import PER_CODE
from wordweft.project.project import Project
from wordweft.text.wording import counted

COLUMN, CATEGORY, QUERY = DefinitionKind
LONGEST_NAME = 100


class CodebookDraft:
    """Changes to the definitions, which together are to be one step of Undo."""

    def __init__(self, project: Project) -> None:
        self._before = project.codebook.definitions()
        self.definitions = dict(self._before)

    @property
    def edits(self) -> list[SetDefinition]:
        states = ((self._before.get(key), now) for key, now in self.definitions.items())
        return [SetDefinition(before, after) for before, after in states if before != after]

    def find(self, kind: DefinitionKind, name: str, column: int | None = None) -> Definition | None:
        alike = (x for x in self.definitions.values() if (x.kind, x.column) == (kind, column))
        return next((x for x in alike if x.is_called(name) and not x.deleted), None)

    def ensure(self, kind: DefinitionKind, name: str, column: int | None = None) -> Definition:
        return self.find(kind, name, column) or self.add(kind, name, column)

    def add(self, kind: DefinitionKind, name: str, column: int | None = None) -> Definition:
        return self.change(Definition(new_id(), kind, "", self.next_position, column), name=name)

    @property
    def next_position(self) -> int:
        return max((x.position for x in self.definitions.values()), default=-1) + 1

    def change(self, old: Definition, **fields: Any) -> Definition:
        old = self.definitions.get(old.id, old)
        new = replace(old, **fields)
        new = replace(new, name=self._checked_name(new))
        if new != old:
            self.definitions[new.id] = replace(new, pedigree=old.pedigree.changed(new_id()))
        return self.definitions[new.id]

    def _checked_name(self, new: Definition) -> str:
        name, kind = " ".join(new.name.split()), new.kind.value
        if not folded_name(name):
            raise RefusedError(f"A {kind} needs a name.")
        old = self.definitions.get(new.id)
        if len(name) > LONGEST_NAME and not (old and old.name == name):
            raise RefusedError(f"A {kind}'s name can have up to {LONGEST_NAME} letters.")
        if (other := self.find(new.kind, name, new.column)) and other.id != new.id:
            raise RefusedError(f"There is a {kind} “{other.name}” already.")
        return name


def add_column(project: Project, name: str, categories: Iterable[str] = ()) -> Changes:
    """If the column is there already, it gets the categories that it lacks."""
    draft = CodebookDraft(project)
    label = "Add category" if draft.find(COLUMN, name) else "Add column"
    column = draft.ensure(COLUMN, name)
    for category in categories:
        draft.ensure(CATEGORY, category, column.id)
    return apply(project, label, *draft.edits)


def rename(project: Project, definition: Definition, name: str) -> Changes:
    draft = CodebookDraft(project)
    draft.change(definition, name=name)
    return apply(project, f"Rename {definition.kind.value}", *draft.edits)


def delete(project: Project, definition: Definition) -> Changes:
    """The codes of a column or a category go out of sight with it."""
    draft = CodebookDraft(project)
    draft.change(definition, deleted=True)
    return apply(project, f"Delete {definition.kind.value}", *draft.edits)


def save_query(project: Project, name: str, query: str) -> Changes:
    """It replaces a saved query of that name."""
    draft = CodebookDraft(project)
    draft.change(draft.ensure(QUERY, name), query=query)
    return apply(project, "Save query", *draft.edits)


def set_code(
    project: Project,
    column: Definition,
    words: Iterable[CodedWords],
    category: Definition | None,
    number: int = 1,
) -> Changes:
    """With no category, their codes in this column are removed. `number` is that of `words`."""

    def work(writer: Project, _: Report) -> Changes:
        edit = _edit(writer, column.id, dict.fromkeys(words, category.id if category else None))
        which = counted(len(edit.words), "occurrence")
        label = f"Code {which} as “{category.name}”" if category else f"Remove the code of {which}"
        return apply(writer, label, edit)

    return project.at_length("Coding", PER_CODE * number, work)


def set_by_name(project: Project, codes: Mapping[str, Mapping[CodedWords, str]]) -> Changes:
    """Given by column. Names that are new are added, and an empty category removes the code."""
    draft, edits = CodebookDraft(project), list[Edit]()
    for name, given in codes.items():
        column, names = draft.ensure(COLUMN, name).id, dict.fromkeys(given.values())
        ids = {each: draft.ensure(CATEGORY, each, column).id for each in names if each.strip()}
        edits.append(_edit(project, column, {w: ids.get(each) for w, each in given.items()}))
    return apply(project, "Set codes", *draft.edits, *edits)


def _edit(project: Project, column: int, wanted: Mapping[CodedWords, int | None]) -> SetCodes:
    pairs = {words.pair for words in wanted}
    if not project.pairs.are_placed(pairs):
        raise RefusedError("A pair was mended meanwhile, so nothing was coded; look again.")
    held, marks = project.codebook.codes(pairs).get(column, {}), count(new_id())
    blank = Code(None, Pedigree())
    new = {
        words: Code(category, old.pedigree.changed(next(marks)))
        for words, category in wanted.items()
        if (old := held.get(words, blank)).category != category
    }
    return SetCodes(column, tuple(new), tuple(map(held.get, new)), tuple(new.values()))
