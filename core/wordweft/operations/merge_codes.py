"""Merging a colleague's columns, categories, codes and saved queries.

What a person set in this copy stays. What came from a colleague gives way to a later version
of it. Any other difference is reported.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from wordweft.codes import Code, CodedWords, Definition, Pedigree
from wordweft.edits import Edit, SetCodes
from wordweft.operations.coding import QUERY, CodebookDraft
from wordweft.project.codebook import ColumnCodes
from wordweft.project.database import new_id
from wordweft.project.lineage import Counterpart, Lineage
from wordweft.project.pairs import Entry
from wordweft.project.project import Project


@dataclass(slots=True)
class MergedCodes:
    edits: list[Edit] = field(default_factory=list)
    taken: int = 0
    """How many of our codes are new or other."""
    conflicts: list[tuple[Entry, str]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """The conflicts that belong to no pair."""


def plan(ours: Project, theirs: Project, lineage: Lineage, colleague: str) -> MergedCodes:
    merger = _CodeMerger(ours, theirs, colleague)
    for pair in theirs.codebook.coded_pairs():
        entry = theirs.pairs.with_id(pair)
        merger.take_codes(entry, lineage.counterparts(entry) or [Counterpart.same(entry, entry)])
    return merger.finished()


class _CodeMerger:
    def __init__(self, ours: Project, theirs: Project, colleague: str) -> None:
        self._ours, self._theirs, self._colleague = ours, theirs, colleague
        self._result, self._draft = MergedCodes(), CodebookDraft(ours)
        self._given = theirs.codebook.definitions()
        self._twins: dict[int | None, int] = {}
        """Our id for each of their definitions."""
        self._new: dict[int, ColumnCodes] = {}
        for definition in sorted(self._given.values(), key=lambda x: x.column is not None):
            self._take_definition(definition)

    def finished(self) -> MergedCodes:
        result = self._result
        result.edits += self._draft.edits
        for column, codes in self._new.items():
            if not codes:
                continue
            held = self._ours.codebook.held(column, list(codes))
            result.edits.append(SetCodes(column, tuple(codes), held, tuple(codes.values())))
            states = zip(held, codes.values(), strict=True)
            result.taken += sum((old and old.category) != new.category for old, new in states)
        return result

    def _take_definition(self, theirs: Definition) -> None:
        draft, known = self._draft, self._draft.definitions
        column, pedigree = self._twins.get(theirs.column), Pedigree(theirs.pedigree.marks)
        theirs = replace(theirs, column=column, position=draft.next_position, pedigree=pedigree)
        namesake = None if theirs.deleted else draft.find(theirs.kind, theirs.name, column)
        kin = [x for x in known.values() if x.pedigree.marks & pedigree.marks]
        ours = known.get(theirs.id) or next(iter(kin), namesake)
        is_free = namesake in (None, ours)
        self._twins[theirs.id] = (ours or theirs).id
        if not ours:
            known[theirs.id] = theirs
        elif any(pedigree.marks <= x.pedigree.marks for x in kin):
            return
        elif (ours.name, ours.query, ours.deleted) == (theirs.name, theirs.query, theirs.deleted):
            known[ours.id] = replace(ours, pedigree=ours.pedigree.joined(pedigree))
        elif theirs.deleted:
            if not ours.deleted:
                self._result.notices.append(f"deleted the {ours.kind.value} “{ours.name}”")
        elif ours.pedigree.gives_way_to(pedigree) and (is_free or ours.kind is QUERY):
            name = theirs.name if is_free else ours.name
            known[ours.id] = replace(theirs, id=ours.id, name=name, position=ours.position)
        else:
            self._keep_ours(ours, theirs)

    def _keep_ours(self, ours: Definition, theirs: Definition) -> None:
        known, notices = self._draft.definitions, self._result.notices
        if ours.kind is QUERY and ours.query != theirs.query:
            base = f"{theirs.name} ({self._colleague})"
            names = (base if n == 1 else f"{base} {n}" for n in count(1))
            name = next(name for name in names if not self._draft.find(QUERY, name))
            copy = replace(theirs, id=new_id(), name=name)
            known[copy.id] = copy
            notices.append(f"has another query “{theirs.name}”, which is saved as “{name}”")
        elif ours.is_called(theirs.name):
            known[ours.id] = replace(ours, pedigree=ours.pedigree.joined(theirs.pedigree))
        else:
            notices.append(f"calls the {ours.kind.value} “{ours.name}” “{theirs.name}”")

    def take_codes(self, entry: Entry, near: Sequence[Counterpart]) -> None:
        held = self._ours.codebook.codes(each.entry.id for each in near)
        for column, codes in self._theirs.codebook.codes([entry.id]).items():
            for words, code in codes.items():
                named = (self._given.get(key or 0) for key in (column, code.category))
                if not any(each and each.deleted for each in named):
                    self._take_code(entry, words, column, code, near, held)

    def _take_code(
        self,
        entry: Entry,
        words: CodedWords,
        their_column: int,
        given: Code,
        near: Sequence[Counterpart],
        held: dict[int, ColumnCodes],
    ) -> None:
        column, marks = self._twins[their_column], given.pedigree.marks
        theirs = Code(self._twins.get(given.category), Pedigree(marks))
        stored, new = held.get(column, {}), self._new.setdefault(column, {})
        # A code that both copies had is the same one, even where one of them has joined its words.
        same = (place for place, code in stored.items() if code.pedigree.marks & marks)
        place = next(same, None) or next(_places(words, near), None)
        ours = (new.get(place) or stored.get(place)) if place else None
        if ours and marks <= ours.pedigree.marks:
            return
        if place and ours and ours.category == theirs.category:
            new[place] = Code(ours.category, ours.pedigree.joined(theirs.pedigree))
            return
        is_free = not ours or ours.pedigree.gives_way_to(theirs.pedigree)
        is_hidden = self._is_deleted(column) or self._is_deleted(theirs.category)
        if ours and (self._is_deleted(ours.category) or ours.category is None):
            # We show nothing here. Unless we removed this very code, theirs can have the place.
            is_free |= ours.category is not None or marks.isdisjoint(ours.pedigree.marks)
            theirs = Code(theirs.category, theirs.pedigree.joined(ours.pedigree))
        if place and is_free and not is_hidden:
            new[place] = theirs
        elif given.category or (ours and not is_hidden and marks & ours.pedigree.marks):
            at = next((x.entry for x in near if place and x.entry.id == place.pair), near[0].entry)
            self._result.conflicts.append((at, self._told(entry, words, their_column, given)))

    def _is_deleted(self, definition: int | None) -> bool:
        return definition is not None and self._draft.definitions[definition].deleted

    def _told(self, entry: Entry, words: CodedWords, column: int, code: Code) -> str:
        tokens = entry.pair.side(words.side).tokens[words.first : words.last + 1]
        which = f"{' '.join(tokens)} ({words.side.name.lower()} word {words.first + 1})"
        heading = f"in “{self._given[column].name}”"
        if code.category is None:
            return f"removed the code of {which} {heading}"
        return f"coded {which} as “{self._given[code.category].name}” {heading}"


def _places(words: CodedWords, near: Sequence[Counterpart]) -> Iterator[CodedWords]:
    return filter(None, (each.way.coded(words, each.entry.id) for each in near))
