"""Showing how a rule of projection applies to one pair, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordweft.corpus import Tags
from wordweft.links import Side
from wordweft.operations import projection
from wordweft.operations.projection import Cargo, Projection
from wordweft.project.bulk import PairBlock
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text.labelled_spans import OUTSIDE, spans_in
from wordweft.text.layered_tags import PERSON, SPAN_ORIGINS, shown_labels, shown_tags
from wordweft.text.projection_rules import Crossing, deciding


@dataclass(frozen=True, slots=True)
class Trial:
    """What a projection would make of a pair. Nothing is stored."""

    crossing: Crossing | None
    given: Tags | None
    shown: Tags | None
    """The receiving sentence's tags or labels, with a person's and a file's in their places."""

    @classmethod
    def of(
        cls, project: Project, entry: Entry, way: Projection, given: Tags | None = None
    ) -> "Trial":
        """`given` stands for what the giving sentence has, such as spans that are not read yet."""
        giver, cargo, layer = entry.pair.side(way.giver), way.cargo, project.layers.get(way.layer)
        block = PairBlock(project.database, [entry.id])
        crossing = next(projection.crossings(project, block, layer, way.giver)) if layer else None
        given = given or (giver.tags if cargo is Cargo.TAGS else giver.labels)
        stored = project.pairs.stored_tags(entry.id).items()
        held = {origin: tags for (side, origin), tags in stored if side is way.giver.other}
        held.pop(cargo.origin, None)
        if cargo.file_origin not in held and (made := way.across(crossing, given)):
            held[cargo.origin] = made
        if cargo is Cargo.SPANS:
            shown = shown_labels(held[origin] for origin in SPAN_ORIGINS if origin in held)
        else:
            under = held.get(cargo.origin) or held.get(cargo.file_origin)
            shown = shown_tags(under, held.get(PERSON))
        return cls(crossing, given, shown)

    def partners(self, word: int) -> Sequence[int]:
        """Those whose links count."""
        return [tie.giver for tie in self.crossing.ties.get(word, ())] if self.crossing else []

    def tag_giver(self, word: int, rule: str) -> int | None:
        if not (self.crossing and self.given):
            return None
        tie = deciding(self.crossing.ties.get(word, ()), self.given.values, rule)
        return tie.giver if tie else None


def origins(project: Project, entry: Entry, side: Side, word: int) -> list[str]:
    """A sentence on the word's tag, and one on its span, for those that are projected."""
    sentence, found = entry.pair.side(side), []
    for cargo, tags in ((Cargo.TAGS, sentence.tags), (Cargo.SPANS, sentence.labels)):
        if not (tags and word in tags.projected) or tags.values[word] == OUTSIDE:
            continue
        ways = projection.following(project)
        way = next((x for x in ways if (x.cargo, x.giver) == (cargo, side.other)), None)
        trial = Trial.of(project, entry, way) if way else None
        value, now = tags.values[word], trial.shown if trial else None
        text = f"The tag {value}" if cargo is Cargo.TAGS else f"The span {value[2:]}"
        if not (way and trial):
            found.append(f"{text} is projected.")
        elif not (now and word in now.projected and now.values[word] == value):
            found.append(f"{text} was projected from other links. Project again to renew it.")
        else:
            explain = _tag_origin if cargo is Cargo.TAGS else _span_origin
            found.append(f"{text} {explain(trial, word, way.rule)}")
    return found


def _tag_origin(trial: Trial, word: int, rule: str) -> str:
    assert trial.crossing
    assert trial.given
    words, tags = trial.crossing.givers, trial.given.values
    if (giver := trial.tag_giver(word, rule)) is None:
        return "is given to punctuation that has no partner."
    text = f"is projected from “{words[giver]:.40}”"
    if others := [f"“{words[n]:.40}” {tags[n]}" for n in trial.partners(word) if n != giver]:
        title = Cargo.TAGS.rules[rule][0].lower()
        return f"{text}, and not from {', '.join(others[:5])}. Rule: {title}."
    return f"{text}."


def _span_origin(trial: Trial, word: int, rule: str) -> str:
    assert trial.crossing
    assert trial.given
    given = spans_in(trial.given.values)
    both = zip(given, trial.crossing.spans(given, rule), strict=True)
    old = next(old for old, new in both if new and word in new.places)
    words = " ".join(trial.crossing.givers[old.start : old.end])
    return f"is projected from “{words:.80}”. Rule: {Cargo.SPANS.rules[rule][0].lower()}."
