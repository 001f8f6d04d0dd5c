"""What the user asks of the concordance, as plain data and as one line of bracket notation."""

from dataclasses import dataclass, replace
from enum import Enum

from wordweft.analysis.patterns.notation import NotationReader, is_notation, written
from wordweft.analysis.patterns.plain import pattern_of, simplest
from wordweft.analysis.patterns.tree import PatternError, WordPattern
from wordweft.links import Side


class Relation(Enum):
    """How an occurrence stands to a translation that is in its pair."""

    ANY = "beside"
    LINKED = "linked to"
    UNLINKED = "not linked to"
    """No occurrence in the pair is linked to it."""
    NOTHING = "linked to nothing"
    """The occurrence has no link at all. This takes no translation."""


class Grouping(Enum):
    """What the translations are counted by."""

    WORD = "word"
    STEM = "stem"
    ENDING = "ending"
    TAG = "tag"
    SHAPE = "shape"


@dataclass(frozen=True, slots=True)
class ParsedLookup:
    side: Side | None
    pattern: WordPattern
    relation: Relation = Relation.ANY
    translation: WordPattern | None = None

    @classmethod
    def read(cls, notation: str) -> "ParsedLookup":
        """Such as `source: [word="with"] linked to [tag="ADP"]`."""
        reader = NotationReader(notation)
        side = reader.take(r"(source|target)\s*:")
        found = cls(Side[side[1].upper()] if side else None, reader.pattern())
        for relation in sorted(Relation, key=lambda each: -len(each.value)):
            if reader.take(r"\s+".join(relation.value.split()) + r"\b"):
                translation = None if relation is Relation.NOTHING else reader.pattern()
                found = replace(found, relation=relation, translation=translation)
                break
        reader.finish()
        return found

    @property
    def notation(self) -> str:
        parts = [] if self.side is None else [f"{self.side.name.lower()}:"]
        parts.append(written(self.pattern))
        if self.translation:
            parts += self.relation.value, written(self.translation)
        elif self.relation is Relation.NOTHING:
            parts.append(self.relation.value)
        return " ".join(parts)

    @property
    def lookup(self) -> "Lookup":
        translation = simplest(self.translation) if self.translation else ""
        return Lookup(simplest(self.pattern), self.side, translation, self.relation)


@dataclass(frozen=True, slots=True)
class Lookup:
    text: str
    """Plain words, or the bracket notation, which may also name the side and the translation."""
    side: Side | None = None
    """None is either side."""
    translation: str = ""
    """If given, only the pairs that have this on their other side count."""
    relation: Relation = Relation.ANY
    done_only: bool = False
    romanized: bool = False
    """Whether text that a side in Latin letters has is sought in the romanisation too.

    Other text always is: “devudu” finds దేవుడు, where English “to” doesn't find తో.
    """

    def parsed(self) -> ParsedLookup | None:
        """None if nothing is typed. A bad pattern raises `PatternError`."""
        if is_notation(self.text):
            found = ParsedLookup.read(self.text)
        elif pattern := pattern_of(self.text):
            found = ParsedLookup(None, pattern)
        else:
            return None
        if self.side is not None:
            if found.side is self.side.other:
                raise PatternError("The pattern names one side, but the other side is chosen.")
            found = replace(found, side=self.side)
        translation = None if self.relation is Relation.NOTHING else pattern_of(self.translation)
        if not translation and self.relation is not Relation.NOTHING:
            return found
        if found.translation or found.relation is Relation.NOTHING:
            raise PatternError("The pattern says what it is linked to, so give no translation.")
        return replace(found, relation=self.relation, translation=translation)
