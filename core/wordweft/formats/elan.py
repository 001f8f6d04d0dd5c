"""Reading ELAN files: a transcription and its translation, for all speakers in order of time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wordweft.formats import elan_tiers, tier_names, tiers, xml_tree
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.elan_tiers import SpeakerTier, TimedText
from wordweft.formats.interlinear import GlossedWord, morphemes
from wordweft.formats.rows import RawCorpus
from wordweft.formats.text import TextFile
from wordweft.formats.tier_names import TierRole
from wordweft.formats.tiers import Tier, Utterance

_NEAR = 20
"""So many annotations before a time are searched for one that reaches it."""


@dataclass(eq=False, slots=True)
class _Turn:
    """What becomes one pair."""

    heads: list[TimedText]
    """The annotations that its texts belong to, which give its time."""
    sides: tuple[list[TimedText], list[TimedText]] = field(default_factory=lambda: ([], []))

    @property
    def start(self) -> int:
        return min(head.start for head in self.heads)

    @property
    def end(self) -> int:
        return max(head.end for head in self.heads)

    @property
    def speaker(self) -> str:
        return next(filter(None, (each.tier.speaker for side in self.sides for each in side)), "")


def matches(file: TextFile) -> bool:
    return xml_tree.has_element(file, "ANNOTATION_DOCUMENT")


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    named = defaultdict[str, list[SpeakerTier]](list)
    for tier in elan_tiers.load(file):
        if any(each.text for each in tier.annotations):
            named[tier.id if tier.id in (choices.tiers or ()) else tier.name].append(tier)
    offered = [_offered(name, each) for name, each in named.items()]
    chosen = tiers.choose(file, offered, choices, tell)
    roles = {
        each: TierRole.REFERENCE if tier.holds_ids else tier.role
        for tier in offered
        if tier not in chosen
        for each in named[tier.name]
    }
    turns = _turns(*(named[tier.name] for tier in chosen))
    turns.sort(key=lambda turn: (turn.start, turn.end))
    rest = _OtherTiers(roles, chosen[1].language)
    utterances = [rest.utterance(turn) for turn in turns]
    others = (tier.name for tier in offered if tier not in chosen)
    left_out = [name for name in others if not rest.used.issuperset(named[name])]
    return tiers.corpus(file, "ELAN", utterances, chosen, left_out, choices)


def _offered(name: str, speakers: list[SpeakerTier]) -> Tier:
    """One tier for all its speakers. Its linguistic type may say more than its name."""
    first = speakers[0]
    role = tier_names.role(first.name)
    if role is TierRole.UNKNOWN and first.kind not in (tier.kind for tier in first.line[1:]):
        role = tier_names.role(first.kind.removesuffix("T"))
    texts = [each.text for tier in speakers for each in tier.annotations if each.text]
    if role is TierRole.REFERENCE and 2 * sum(map(_has_digit, texts)) < len(texts):
        role = TierRole.UNKNOWN  # people transcribe in the tier that FieldWorks meant for numbers
    if role is TierRole.GLOSS and 2 * sum(" " in text for text in texts) > len(texts):
        role = TierRole.TRANSLATION if len(first.line) <= 2 else role
    return Tier(name, role, texts, "" if first.language == "und" else first.language)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _turns(sources: list[SpeakerTier], targets: list[SpeakerTier]) -> list[_Turn]:
    """Tiers of one family are paired by the annotation that both depend on, and others by time."""
    related: dict[TimedText, _Turn] = {}
    alone: tuple[dict[TimedText, _Turn], dict[TimedText, _Turn]] = {}, {}
    for side, (ours, theirs) in enumerate([(sources, targets), (targets, sources)]):
        for tier in ours:
            family = {_shared(tier, other) for other in theirs}
            shared = next((above for above in tier.line if above in family), None)
            top = shared or next((above for above in tier.line if above.is_timed), tier)
            turns = related if shared else alone[side]
            for each in (each for each in tier.annotations if each.text):
                head = each.within(top) or each
                turns.setdefault(head, _Turn([head])).sides[side].append(each)
    return [*related.values(), *_by_time(*(list(side.values()) for side in alone))]


def _shared(tier: SpeakerTier, other: SpeakerTier) -> SpeakerTier | None:
    """The lowest tier that both depend on, unless each has times of its own within that one."""
    lines = tier.line, other.line
    if not (common := next((above for above in lines[0] if above in lines[1]), None)):
        return None
    own_times = (any(each.is_timed for each in line[: line.index(common)]) for line in lines)
    return None if all(own_times) else common


def _by_time(sources: list[_Turn], targets: list[_Turn]) -> list[_Turn]:
    """A translation joins the turn that covers most of it, and takes in those that it covers."""
    speakers = {turn.speaker for turn in sources} & {turn.speaker for turn in targets}

    def covering(turn: _Turn, others: list[_Turn]) -> _Turn | None:
        """A speaker who has tiers on both sides is paired with nobody else."""
        stop = bisect_left(others, turn.end, key=lambda other: other.start)
        near = others[max(stop - _NEAR, 0) : stop]
        own = [
            t
            for t in near
            if len({t.speaker, turn.speaker}) == 1 or speakers.isdisjoint((t.speaker, turn.speaker))
        ]
        best = max(own, key=lambda other: _fit(turn, other), default=None)
        return best if best and 2 * _fit(turn, best)[0] > turn.end - turn.start else None

    sources, targets = (sorted(side, key=lambda turn: turn.start) for side in (sources, targets))
    owners = {turn: covering(turn, sources) or turn for turn in targets}
    translated = set(owners.values())
    for turn in sources:
        target = None if turn in translated else covering(turn, targets)
        owner = owners[target] if target else turn
        # Two people may speak at once, and a translation is of only one of them.
        owners[turn] = owner if owner is target or owner.speaker == turn.speaker else turn
    groups: dict[_Turn, _Turn] = {}
    for turn in (*sources, *targets):
        group = groups.setdefault(owners[turn], _Turn([]))
        group.heads += turn.heads
        for side, more in zip(group.sides, turn.sides, strict=True):
            side += more
    return list(groups.values())


def _fit(turn: _Turn, other: _Turn) -> tuple[int, int]:
    """How long they overlap, and then how short the other is."""
    return min(turn.end, other.end) - max(turn.start, other.start), other.start - other.end


@dataclass(slots=True)
class _OtherTiers:
    """Takes references, notes and analyses from the tiers that were not chosen."""

    roles: dict[SpeakerTier, TierRole]
    gloss_language: str
    used: set[SpeakerTier] = field(default_factory=set)

    def utterance(self, turn: _Turn) -> Utterance:
        source, target = (" ".join(each.text for each in side) for side in turn.sides)
        above = [each for head in turn.heads for each in _upwards(head.parent)][:2]
        below = [each for head in turn.heads for each in _downwards(head)]
        # Those above may belong to several pairs, like a whole text's title.
        beside = [each for a in above if _has_times_of(a, turn) for each in [a, *a.children]]
        around = list(dict.fromkeys([*below, *beside]))
        references = self._texts(around, TierRole.REFERENCE)
        label = references[0] if references else f"{turn.speaker} {tiers.clock(turn.start)}".strip()
        notes = tiers.occasion(turn.speaker, turn.start, turn.end)
        notes += self._texts(around, TierRole.NOTE)
        words = self._words(turn.sides[0], around), ()
        return Utterance(turn.heads[0].line, (source, target), words, label, None, notes)

    def _having(self, annotations: Sequence[TimedText], role: TierRole) -> list[TimedText]:
        found = [each for each in annotations if each.text and self.roles.get(each.tier) is role]
        if role is not TierRole.NOTE and len({each.tier for each in found}) > 1:
            best = min(found, key=self._rank).tier
            found = [each for each in found if each.tier is best]
        self.used.update(each.tier for each in found)
        return found

    def _rank(self, annotation: TimedText) -> bool:
        """Of glosses in several languages, those in the translation's come first."""
        tier = annotation.tier
        return (tier.language or tier_names.language(tier.name)) != self.gloss_language

    def _texts(self, annotations: Sequence[TimedText], role: TierRole) -> list[str]:
        return [each.text for each in self._having(annotations, role)]

    def _words(self, source: list[TimedText], around: list[TimedText]) -> list[GlossedWord]:
        """They are on a tier of their own, or else the source is one word to an annotation."""
        own = [each for each in source if " " not in each.text]
        found = self._having(around, TierRole.WORDS) or (own if len(own) == len(source) else [])
        return [self._word(each) for each in found]

    def _word(self, word: TimedText) -> GlossedWord:
        parts = self._having(word.children, TierRole.MORPHEMES)
        analysis = [m for part in parts for m in morphemes(part.text, *self._labels(part))]
        return GlossedWord(word.text, *self._labels(word), tuple(analysis))

    def _labels(self, annotation: TimedText) -> tuple[str, str]:
        """Its gloss and its class. A class may be under a gloss or a lemma."""
        under = [
            each
            for each in annotation.children
            if self.roles.get(each.tier) is not TierRole.MORPHEMES
        ]
        under += [each for child in under for each in child.children]
        gloss, word_class = (self._texts(under, r) for r in (TierRole.GLOSS, TierRole.WORD_CLASS))
        return "-".join(gloss), "/".join(dict.fromkeys(word_class))


def _has_times_of(annotation: TimedText, turn: _Turn) -> bool:
    return (annotation.start, annotation.end) == (turn.start, turn.end)


def _upwards(annotation: TimedText | None) -> list[TimedText]:
    return [annotation, *_upwards(annotation.parent)] if annotation else []


def _downwards(annotation: TimedText) -> Iterator[TimedText]:
    yield annotation
    for child in annotation.children:
        yield from _downwards(child)
