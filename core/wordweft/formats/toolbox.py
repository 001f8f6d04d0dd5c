"""Reading the interlinear texts of Toolbox and Shoebox, whatever their markers are called."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from wordweft import limits
from wordweft.formats import tier_names, tiers, toolbox_columns
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.interlinear import GlossedWord
from wordweft.formats.rows import RawCorpus
from wordweft.formats.text import TextFile
from wordweft.formats.tier_names import TierRole
from wordweft.formats.tiers import Tier, Utterance, tidy

_FIELD = re.compile(r"[ \ufeff]*\\([^\s\\{}@]{1,100})(?:@(\S*))?(?:[ \t](.*))?")
_TITLE = "id"
_OCCASION = {
    "speaker": ("elanparticipant", "eudicop", "speaker", "participant", "sp", "spk"),
    "start": ("elanbegin", "eudicot0", "audbegin", "begin"),
    "end": ("elanend", "eudicot1", "audend", "end"),
}
_TIME = re.compile(r"(?:(?:(\d{1,3}):)?(\d{1,3}):)?(\d{1,9}(?:\.\d{1,9})?)")


class _Field(NamedTuple):
    line: int
    marker: str
    speaker: str
    """ELAN may export it as part of the marker, as in `\\tx@Ana`."""
    text: str


@dataclass(frozen=True, slots=True)
class _Markers:
    """Which marker holds what. Any but the first two may be ""."""

    source: str
    target: str
    reference: str
    words: str
    """The line that the others stand under. It is most often the source."""
    below: tuple[str, str, str]
    """The morphemes, their glosses and their classes."""


def matches(file: TextFile) -> bool:
    markers = [found[1] for line in file.top if (found := _FIELD.fullmatch(line))]
    if markers[:1] == ["_sh"]:
        return True
    known = {marker for marker in markers if tier_names.role(marker) is not TierRole.UNKNOWN}
    if 3 * len(markers) < len(file.top):
        return False
    return len(known) > 1 or (len(set(markers)) > 2 and 5 * len(markers) > 4 * len(file.top))


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    limits.check_size(file.path, len(file.data), limits.LARGEST_FIELD_TEXT)
    fields, texts = _fields(file), defaultdict[str, list[str]](list)
    for field in fields:
        if field.text.strip() and field.marker and not field.marker.startswith("_"):
            texts[field.marker].append(field.text)
    offered = [Tier(marker, tier_names.role(marker), texts[marker]) for marker in texts]
    chosen = tiers.choose(file, offered, choices, tell)
    markers = _markers(fields, offered, *chosen)
    utterances, unfit = [], list[int]()
    for title, record in _records(fields, markers):
        utterances.append(_utterance(record, title, markers, unfit))
    for before, after in pairwise(utterances):
        if not (any(before.texts) or before.label):  # notes on a whole text
            after.notes, before.notes = before.notes + after.notes, []
    used = {
        markers.source,
        markers.target,
        markers.reference,
        markers.words,
        *markers.below,
        _TITLE,
    }
    unused = (t.name for t in offered if t.name not in used and t.role is not TierRole.NOTE)
    left_out = [name for name in unused if not _is_occasion(name)]
    found = tiers.corpus(file, "Toolbox text", utterances, chosen, left_out, choices)
    notes = file.note_on(unfit, "the analysis does not line up, so it is in its pair's note")
    if not fields[0].marker:
        notes += file.note_on([fields[0].line], "the text above the first marker was left out")
    return replace(found, notes=(*found.notes, *notes))


def _fields(file: TextFile) -> list[_Field]:
    """A line without a marker goes on with the field above it."""
    fields: list[_Field] = []
    for number, line in file.numbered():
        if found := _FIELD.fullmatch(line):
            fields.append(_Field(number, found[1], found[2] or "", found[3] or ""))
        elif line.strip() and not fields:
            fields.append(_Field(number, "", "", line))
        elif line.strip():
            fields[-1] = fields[-1]._replace(text=f"{fields[-1].text} {line}")
            if len(fields[-1].text) > limits.LONGEST_LINE:
                cause = f"a field passes the limit of {limits.LONGEST_LINE:,} characters"
                raise file.error(fields[-1].line, cause)
    return fields


def _markers(fields: list[_Field], offered: list[Tier], source: Tier, target: Tier) -> _Markers:
    """By their names, or else by where they stand and what they hold."""
    after = Counter((a.marker, b.marker) for a, b in pairwise(fields))
    free = [tier for tier in offered if tier is not source and tier is not target]

    def under(upper: Tier) -> Tier | None:
        return next((t for t in free if 2 * after[upper.name, t.name] > len(t.texts)), None)

    def named(role: TierRole) -> Tier | None:
        fitting = [tier for tier in free if tier.role is role]
        own = (tier for tier in fitting if target.language and tier.language == target.language)
        return next(own, None) or max(fitting, key=lambda tier: len(tier.texts), default=None)

    def unnamed_under(upper: Tier | None) -> Tier | None:
        """It has an item for each of the upper line's."""
        tier = upper and under(upper)
        if not (upper and tier and tier.role is TierRole.UNKNOWN):
            return None
        lines = list(zip(upper.texts[:50], tier.texts, strict=False))
        fitting = sum(len(a.split()) == len(b.split()) for a, b in lines)
        return tier if 2 * fitting > len(lines) else None

    parts = named(TierRole.MORPHEMES)
    if not parts and (next_ := under(source)) and next_.role is TierRole.UNKNOWN:
        parts = next_ if next_.is_like(source) and re.search("[-=]", next_.sample) else None
    glosses = named(TierRole.GLOSS) or unnamed_under(parts)
    classes = named(TierRole.WORD_CLASS) or unnamed_under(glosses)
    first = parts or glosses or classes
    above = (t for t in offered if first and 2 * after[t.name, first.name] > len(first.texts))
    words = next((t for t in above if t.role in (TierRole.TEXT, TierRole.WORDS)), source)
    if source.role in (TierRole.GLOSS, TierRole.MORPHEMES, TierRole.WORD_CLASS):
        parts = glosses = classes = None
    references = [t for t in free if t.holds_ids and t.name != _TITLE and not _is_occasion(t.name)]
    references = [t for t in references if t.role is TierRole.REFERENCE] or [
        t for t in references if offered.index(t) < offered.index(source) and len(set(t.texts)) > 1
    ]
    reference = max(references, key=lambda tier: len(tier.texts), default=None)
    a, b, c, d = (tier.name if tier else "" for tier in (parts, glosses, classes, reference))
    return _Markers(source.name, target.name, d, words.name if a or b or c else "", (a, b, c))


def _is_occasion(marker: str) -> bool:
    return any(marker.lower() in names for names in _OCCASION.values())


def _records(fields: list[_Field], markers: _Markers) -> Iterator[tuple[str, list[_Field]]]:
    """Each with its text's title. Without references, one ends when both sides have been given."""
    sides = markers.source, markers.target
    title, record, seen = "", list[_Field](), list[str]()
    for field in fields:
        begins_again = len(seen) == 2 and field.marker == seen[0]
        has_reference = markers.reference and record and record[0].marker == markers.reference
        starts = field.marker in (markers.reference, _TITLE) or (begins_again and not has_reference)
        if starts and record:
            yield title, record
            record, seen = [], []
        if field.marker == _TITLE:
            title = tidy(field.text)
        elif field.marker in sides and field.marker not in seen:
            seen.append(field.marker)
        record += [field] if field.marker else []
    yield title, record


def _utterance(record: list[_Field], title: str, markers: _Markers, unfit: list[int]) -> Utterance:
    """Adds to `unfit` the lines whose analysis can't be read."""

    def text(*names: str) -> str:
        return tidy(" ".join(field.text for field in record if field.marker in names))

    def about(what: str) -> str:
        return next((tidy(f.text) for f in record if f.marker.lower() in _OCCASION[what]), "")

    speaker = about("speaker") or next((field.speaker for field in record if field.speaker), "")
    notes = tiers.occasion(speaker, _milliseconds(about("start")), _milliseconds(about("end")))
    notes += [tidy(f.text) for f in record if tier_names.role(f.marker) is TierRole.NOTE]
    words = list[GlossedWord]()
    for block in _blocks(record, markers):
        lines = [
            block[name].text if name in block else "" for name in (markers.words, *markers.below)
        ]
        found = toolbox_columns.words(*lines) if tidy(lines[0]) else None
        if found is None and any(map(tidy, lines[1:])):
            unfit.append(min(field.line for field in block.values()))
            notes += [f"{name}: {tidy(field.text)}" for name, field in block.items()]
        words += found or map(GlossedWord, lines[0].split())
    sides = ((), words) if markers.words == markers.target else (words, ())
    texts = text(markers.source), text(markers.target)
    label, paragraph = text(markers.reference), title
    if not markers.reference and record[0].marker == _TITLE and any(texts):
        label = title
    notes = list(filter(None, notes))
    return Utterance(record[0].line, texts, sides, label or None, paragraph or None, notes)


def _blocks(record: Sequence[_Field], markers: _Markers) -> list[dict[str, _Field]]:
    """A long sentence is wrapped, with all its lines, into several blocks."""
    blocks: list[dict[str, _Field]] = []
    for field in record:
        if markers.words and field.marker in (markers.words, *markers.below):
            if not blocks or field.marker == markers.words or field.marker in blocks[-1]:
                blocks.append({})
            blocks[-1][field.marker] = field
    return blocks


def _milliseconds(text: str) -> int | None:
    if not (found := _TIME.fullmatch(text)):
        return None
    hours, minutes, seconds = (float(part or 0) for part in found.groups())
    return round(1000 * (3600 * hours + 60 * minutes + seconds))
