"""A query with its grouping and its sample, and how a project keeps it."""

import json
from dataclasses import asdict, dataclass

from wordweft.analysis.lookup import Grouping, Lookup, Relation
from wordweft.analysis.sampling import RandomSample
from wordweft.codes import DefinitionKind
from wordweft.links import Side
from wordweft.project.project import Project


@dataclass(frozen=True, slots=True)
class SavedQuery:
    lookup: Lookup
    by: Grouping = Grouping.WORD
    sample: RandomSample | None = None

    def dump(self) -> str:
        """This is a part of the project's format."""
        lookup = self.lookup
        data = {
            "text": lookup.text,
            "side": lookup.side,
            "translation": lookup.translation,
            "relation": lookup.relation.name,
            "done_only": lookup.done_only,
            "romanized": lookup.romanized,
            "by": self.by.name,
            "sample": self.sample and asdict(self.sample),
        }
        return json.dumps(data, ensure_ascii=False)

    @classmethod
    def load(cls, text: str) -> "SavedQuery":
        data = json.loads(text)
        lookup = Lookup(
            *(data["text"], None if data["side"] is None else Side(data["side"])),
            *(data["translation"], Relation[data["relation"]]),
            *(data["done_only"], data["romanized"]),
        )
        return cls(lookup, Grouping[data["by"]], data["sample"] and RandomSample(**data["sample"]))

    @classmethod
    def named(cls, project: Project, name: str) -> "SavedQuery":
        return cls.load(project.codebook.named(DefinitionKind.QUERY, name).query)

    def __str__(self) -> str:
        parts = [query.notation if (query := self.lookup.parsed()) else ""]
        parts += ["done pairs only"] if self.lookup.done_only else []
        parts += ["romanised too"] if self.lookup.romanized else []
        parts += [f"by {self.by.value}"] if self.by is not Grouping.WORD else []
        parts += [f"sample of {self.sample.size:,}, seed {self.sample.seed}"] if self.sample else []
        return "; ".join(parts)
