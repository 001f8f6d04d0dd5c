"""An ELAN file as tiers of annotations, each tier with its speaker and the name that all share."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree.ElementTree import Element, ElementTree

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats import tier_names, xml_tree
from wordweft.formats.text import TextFile
from wordweft.formats.tier_names import TierRole
from wordweft.formats.tiers import tidy

_KINDS = ("ALIGNABLE_ANNOTATION", "REF_ANNOTATION")
_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
_DEEPEST = 50
_SEPARATORS = " _-.:()[]"
_SPEAKER = r"(?:(?i:speaker|spkr?|sp|s)[ _-]?(?:\d{1,2}|[A-Z])|[A-Z]{1,3}|\d{1,2})"
_AFFIXED = re.compile(rf"^({_SPEAKER})(?:[ _.-]|$)|[ _.-]({_SPEAKER})$")


@dataclass(eq=False, slots=True)
class TimedText:
    """One annotation. If it has no times of its own, it has its parent's."""

    line: int
    text: str
    tier: "SpeakerTier"
    start: int = 0
    end: int = 0
    parent: "TimedText | None" = None
    children: list["TimedText"] = field(default_factory=list)

    def within(self, tier: "SpeakerTier") -> "TimedText | None":
        """The annotation of that tier to which it belongs."""
        return self if self.tier is tier else self.parent and self.parent.within(tier)


@dataclass(eq=False, slots=True)
class SpeakerTier:
    id: str
    kind: str
    """Its linguistic type."""
    speaker: str
    language: str
    is_timed: bool
    name: str = ""
    """Without the speaker."""
    parent: "SpeakerTier | None" = None
    annotations: list[TimedText] = field(default_factory=list)

    @property
    def line(self) -> list["SpeakerTier"]:
        """Itself, its parent, and so on up."""
        return [self, *self.parent.line] if self.parent else [self]


def load(file: TextFile) -> list[SpeakerTier]:
    """Parents come before their children."""
    root = xml_tree.parse(file, _KINDS)
    if (count := len(root.findall("TIER"))) > limits.MOST_TIERS:
        raise WordweftError(
            f"{file.path} has {count:,} tiers, and the limit is {limits.MOST_TIERS}."
        )
    lines = {e.get("ANNOTATION_ID"): xml_tree.line(e) for kind in _KINDS for e in root.iter(kind)}
    try:
        tiers = _tiers(_by_pympi(root), lines)
    except (KeyError, IndexError, ValueError) as error:
        cause = f"{error!s:.50} is missing" if isinstance(error, KeyError) else f"{error!s:.80}"
        raise WordweftError(f"{file.path} is a damaged ELAN file ({cause}).") from None
    _name(tiers)
    _share_names(tiers)
    return tiers


def _by_pympi(root: Element) -> Any:
    """pympi reads only from a path, and stops at faults in parts that we don't need.

    So it gets a copy of the times and the tiers, which has been checked for entities.
    """
    from pympi import Eaf

    copy = Element(root.tag, {_SCHEMA: ""})
    copy.extend([*root.iterfind("TIME_ORDER"), *root.iterfind("TIER")])
    for element in list(copy.iter())[1:]:
        element.tag, element.attrib = element.tag.replace(":", "_"), _unprefixed(element.attrib)
    try:
        with TemporaryDirectory() as folder:
            ElementTree(copy).write(path := Path(folder, "copy.eaf"), "utf-8")
            return Eaf(path, suppress_version_warning=True)
    except OSError as error:
        raise WordweftError(f"A temporary file can't be written ({error.strerror}).") from None


def _unprefixed(attributes: dict[str, str]) -> dict[str, str]:
    return {
        name: value for name, value in attributes.items() if ":" not in name and name != "xmlns"
    }


def _tiers(eaf: Any, lines: dict[str | None, int]) -> list[SpeakerTier]:
    times, last = dict[str, int](), 0
    for slot, time in eaf.timeslots.items():  # one without a time comes after the one before it
        times[slot] = last = last if time is None else time
    made, known = dict[str, SpeakerTier](), dict[str, TimedText]()

    def add(id_: str, depth: int = 0) -> SpeakerTier:
        if id_ in made:
            return made[id_]
        if depth > _DEEPEST:
            raise ValueError("its tiers depend on each other in a circle")
        timed, referring, said, _ = eaf.tiers[id_]
        parent = add(said["PARENT_REF"], depth + 1) if said.get("PARENT_REF") else None
        if parent and len(parent.line) > _DEEPEST:
            raise ValueError("its tiers are nested too deeply")
        kind, speaker = said.get("LINGUISTIC_TYPE_REF", ""), tidy(said.get("PARTICIPANT"))
        tier = SpeakerTier(id_, kind, speaker, said.get("LANG_REF", ""), not referring, "", parent)
        above = sorted(parent.annotations, key=lambda each: each.start) if parent and timed else []
        for key, (start, end, text, _) in timed.items():
            known[key] = each = TimedText(lines[key], tidy(text), tier, times[start], times[end])
            n = bisect_right(above, each.start, key=lambda other: other.start) - 1
            each.parent = above[n] if n >= 0 and each.start <= above[n].end else None
            tier.annotations.append(each)
        tier.annotations.sort(key=lambda each: each.start)
        for key in _in_order(referring):
            owner, text = known[referring[key][0]], tidy(referring[key][1])
            if owner.tier is not parent:
                raise ValueError(f"the annotation {key} refers to the wrong tier")
            known[key] = TimedText(lines[key], text, tier, owner.start, owner.end, owner)
            tier.annotations.append(known[key])
        for each in tier.annotations:
            if each.parent:
                each.parent.children.append(each)
        made[id_] = tier
        return tier

    for id_ in eaf.tiers:
        add(id_)
    return list(made.values())


def _in_order(referring: dict[str, Any]) -> list[str]:
    """The parts of one annotation name the part before them, and may be listed in any order."""
    following = {previous: key for key, (_, _, previous, _) in referring.items()}
    ordered: dict[str, None] = {}
    for first in (
        key for key, (_, _, previous, _) in referring.items() if previous not in referring
    ):
        key: str | None = first
        while key is not None and key not in ordered:
            ordered[key] = None
            key = following.get(key)
    return list(ordered | dict.fromkeys(referring))


def _name(tiers: list[SpeakerTier]) -> None:
    """Sets each tier's name apart from its speaker, as in `tx@Ana`, `A_words` or `Ana English`."""
    roots = [tier for tier in tiers if not tier.parent]
    affixes = {tier.id: _affix(tier.id) for tier in tiers}
    rests = Counter(_without(tier.id, affixes[tier.id]) for tier in roots if affixes[tier.id])
    for tier in tiers:
        root = tier.line[-1]
        name, at, speaker = tier.id.partition("@")
        if not at:
            affix = affixes[root.id]
            is_shared = affix and (rests[_without(root.id, affix)] > 1 or "phrase-" in tier.id)
            signs = [tier.speaker, root.speaker, affixes[tier.id] if is_shared else ""]
            signs += [root.id] if _is_a_speaker(root, tiers) else []
            speaker = next((sign for sign in signs if _without(tier.id, sign) != tier.id), "")
            name = _without(tier.id, speaker)
        tier.name = name.strip() or (tier.kind if tier.kind != "default-lt" else "") or "speech"
        tier.speaker = tier.speaker or (tier.parent.speaker if tier.parent else "") or speaker


def _share_names(tiers: list[SpeakerTier]) -> None:
    """Two speakers' tiers are one if they stand in the same place, and each lacks the other's."""
    own = {(tier.speaker, tier.name) for tier in tiers}
    for n, tier in enumerate(tiers):
        if not (tier.parent and tier.speaker) or any(t.name == tier.name for t in tiers[:n]):
            continue
        fitting = {
            other.name
            for other in tiers[:n]
            if other.parent and (other.parent.name, other.kind) == (tier.parent.name, tier.kind)
            if (tier.speaker, other.name) not in own and (other.speaker, tier.name) not in own
            if _may_be_one(tier, other)
        }
        if len(fitting) == 1:
            tier.name = fitting.pop()
            own.add((tier.speaker, tier.name))


def _may_be_one(*tiers: SpeakerTier) -> bool:
    """Their names show neither two languages nor two roles."""
    roles = {tier_names.role(tier.name) for tier in tiers} - {TierRole.UNKNOWN}
    if len({_language(tier) for tier in tiers} - {""}) > 1:
        return False
    return roles <= {TierRole.TRANSLATION} or len({tier_names.role(t.name) for t in tiers}) == 1


def _language(tier: SpeakerTier) -> str:
    return tier.language or tier_names.language(tier.id.partition("@")[0])


def _is_a_speaker(root: SpeakerTier, tiers: list[SpeakerTier]) -> bool:
    """Several top tiers of one type have tiers under them, and their names say nothing."""
    alike = {
        tier.parent
        for tier in tiers
        if tier.parent and not tier.parent.parent and tier.parent.kind == root.kind
        if tier_names.role(tier.parent.id) is TierRole.UNKNOWN
    }
    return root in alike and len(alike) > 1 and len(set(map(_language, alike)) - {""}) < 2


def _affix(name: str) -> str:
    found = _AFFIXED.search(name)
    return (found[1] or found[2]) if found else ""


def _without(name: str, speaker: str) -> str:
    if not speaker or speaker not in name:
        return name
    shorter = re.sub(rf"(?<![^\W_]){re.escape(speaker)}(?![^\W_])", "", name, count=1)
    return name if shorter == name else shorter.strip(_SEPARATORS)
