"""Reading the interlinear texts of Toolbox and Shoebox."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from wordweft import limits
from wordweft.formats import tier_names, tiers, toolbox_columns, toolbox_markers
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.interlinear import GlossedWord
from wordweft.formats.rows import RawCorpus
from wordweft.formats.text import TextFile
from wordweft.formats.tier_names import TierRole
from wordweft.formats.tiers import Utterance, tidy
from wordweft.formats.toolbox_markers import END, SPEAKER, START, MarkedLine, Markers

_FIELD = re.compile(r"[ \t\ufeff]*\\([^\s\\{}@]{1,100})(?:@(\S*))?(?:[ \t\xa0](.*))?")
_TIME = re.compile(r"(?:(?:(\d{1,3}):)?(\d{1,3}):)?(\d{1,9}(?:\.\d{1,9})?)")


def matches(file: TextFile) -> bool:
    markers = [found[1] for line in file.top if (found := _FIELD.fullmatch(line))]
    if markers[:1] == ["_sh"]:
        return True
    if 3 * len(markers) < len(file.top):
        return False
    known = {marker for marker in markers if tier_names.role(marker) is not TierRole.UNKNOWN}
    return len(known) > 1 or (len(set(markers)) > 2 and 5 * len(markers) > 4 * len(file.top))


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    limits.check_size(file.path, len(file.data), limits.LARGEST_FIELD_TEXT)
    offered = toolbox_markers.tiers_of(fields := _fields(file))
    chosen = tiers.choose(file, offered, choices, tell)
    markers, unfit = toolbox_markers.of(fields, offered, *chosen), list[int]()
    utterances = [_utterance(*record, markers, unfit) for record in _records(fields, markers)]
    for before, after in pairwise(utterances):
        if not (any(before.texts) or before.label):  # notes on a whole text
            after.notes, before.notes = before.notes + after.notes, []
    left_out = [tier.name for tier in offered if not markers.uses(tier)]
    found = tiers.corpus(file, "Toolbox text", utterances, chosen, left_out, choices)
    notes = file.note_on(unfit, "the analysis does not line up, so it is in its pair's note")
    if not fields[0].marker:
        notes += file.note_on([fields[0].line], "the text above the first marker was left out")
    return replace(found, notes=(*found.notes, *notes))


def _fields(file: TextFile) -> list[MarkedLine]:
    """A line without a marker goes on with the field above it."""
    fields: list[MarkedLine] = []
    for number, line in file.numbered():
        if found := _FIELD.fullmatch(line):
            fields.append(MarkedLine(number, found[1], found[2] or "", found[3] or ""))
        elif line.strip() and not fields:
            fields.append(MarkedLine(number, "", "", line))
        elif line.strip():
            fields[-1] = fields[-1]._replace(text=f"{fields[-1].text} {line}")
            if len(fields[-1].text) > limits.LONGEST_LINE:
                cause = f"a field passes the limit of {limits.LONGEST_LINE:,} characters"
                raise file.error(fields[-1].line, cause)
    return fields


def _records(fields: list[MarkedLine], markers: Markers) -> Iterator[tuple[list[MarkedLine], str]]:
    """Each with its text's title. Without a reference, one ends when it has both sides."""
    title, record, seen = "", list[MarkedLine](), list[str]()
    for field in (field for field in fields if field.marker):
        has_reference = record and record[0].marker == markers.reference
        begins_again = len(seen) == 2 and field.marker == seen[0] and not has_reference
        if record and (begins_again or field.marker in (markers.reference, markers.title)):
            yield record, title
            record, seen = [], []
        if field.marker == markers.title:
            title = tidy(field.text)
        elif field.marker in (markers.source, markers.target) and field.marker not in seen:
            seen.append(field.marker)
        record.append(field)
    yield record, title


def _utterance(
    record: list[MarkedLine], title: str, markers: Markers, unfit: list[int]
) -> Utterance:
    """Adds to `unfit` the lines whose analysis can't be read."""

    def text(marker: str) -> str:
        return tidy(" ".join(field.text for field in record if field.marker == marker))

    def first(names: Sequence[str]) -> str:
        return next((tidy(field.text) for field in record if field.marker.lower() in names), "")

    speaker = first(SPEAKER) or next((field.speaker for field in record if field.speaker), "")
    notes = tiers.occasion(speaker, _milliseconds(first(START)), _milliseconds(first(END)))
    notes += [tidy(f.text) for f in record if tier_names.role(f.marker) is TierRole.NOTE]
    words = list[GlossedWord]()
    for block in _blocks(record, markers):
        lines = [block[m].text if m in block else "" for m in (markers.words, *markers.below)]
        found = toolbox_columns.words(*lines) if lines[0].strip() else None
        if found is None and any(map(str.strip, lines[1:])):
            unfit.append(min(field.line for field in block.values()))
            notes += [f"{marker}: {tidy(field.text)}" for marker, field in block.items()]
        words += found or map(GlossedWord, lines[0].split())
    texts, label = (text(markers.source), text(markers.target)), text(markers.reference)
    if not markers.reference and record[0].marker == markers.title and any(texts):
        label = title
    sides = ((), words) if markers.words == markers.target else (words, ())
    return Utterance(
        record[0].line, texts, sides, label or None, title or None, list(filter(None, notes))
    )


def _blocks(record: Sequence[MarkedLine], markers: Markers) -> list[dict[str, MarkedLine]]:
    """A long sentence is wrapped, with all its lines, into several blocks."""
    blocks: list[dict[str, MarkedLine]] = []
    for field in record:
        if field.marker in (markers.words, *markers.below):
            if not blocks or field.marker == markers.words or field.marker in blocks[-1]:
                blocks.append({})
            blocks[-1][field.marker] = field
    return blocks


def _milliseconds(text: str) -> int | None:
    if not (found := _TIME.fullmatch(text)):
        return None
    hours, minutes, seconds = (float(part or 0) for part in found.groups())
    return round(1000 * (3600 * hours + 60 * minutes + seconds))
