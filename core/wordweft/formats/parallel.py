"""Two files, one for each language, in which sentence n of one translates that of the other."""

import re
from collections.abc import Callable

from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats import (
    cells,
    conllu,
    foreign,
    giza,
    jsonl,
    linking,
    naacl,
    tagged,
    tmx,
    vertical,
)
from wordweft.formats.rows import Block, Half, Row, Rows, text_of
from wordweft.formats.text import TextFile

_FORMATS: dict[str, tuple[Callable[[TextFile], bool], Callable[[TextFile], Half]]] = {
    "CoNLL-U": (conllu.matches, conllu.half),
    "NAACL text": (naacl.matches_text, naacl.text),
    "SSF": (vertical.matches_ssf, vertical.ssf),
    "tagged words": (vertical.matches_columns, vertical.columns),
}
_HEADER = re.compile(r"[^\d\t\\/]{1,50}[\t,;][^\d\t\\/]{1,50}\t*")
_ID = re.compile(r' *"?(?=[\w.:-]*\d)[\w.:-]++"? *(\t|[,;](?![ \d\\/]))')


def one_language_format(file: TextFile) -> str | None:
    return next((name for name, (matches, _) in _FORMATS.items() if matches(file)), None)


def half(file: TextFile) -> Half:
    if any(holds(file) for holds in (tmx.matches, giza.matches, jsonl.matches, conllu.holds_pairs)):
        raise WordweftError(f"{file.path} holds both languages; give it without a second file.")
    if name := one_language_format(file):
        return _FORMATS[name][1](file)
    if linking.holds_links_alone(file):
        raise WordweftError(f"{file.path} holds links, where sentences are expected.")
    foreign.refuse(file)
    if found := _with_ids(file):
        return found
    if file.top and file.path.suffix.lower() == ".csv":
        table = cells.split(file, lambda _: True)[0]
        blocks = [Block(line.number, line[0] or "") for line in table]
        several = any(any(line.cells[1:]) for line in table)
    else:
        blocks = [Block(number, line) for number, line in enumerate(file.lines, 1)]
        parted = sum("\t" in line.strip() or "|||" in line for line in file.top)
        several = 2 * parted > max(len(file.top), 2)
    if several:
        raise WordweftError(
            f"{file.path} has several columns, but each of two files holds one sentence a line."
        )
    return Half(blocks, unit="lines")


def read(source: TextFile, target: TextFile) -> Rows:
    ours, theirs = half(source), half(target)
    length = min(len(ours.blocks), len(theirs.blocks))
    if any(text_of(x.sentence).strip() for x in ours.blocks[length:] + theirs.blocks[length:]):
        message = (
            f"{source.path} has {len(ours.blocks):,} {ours.unit} but {target.path} has "
            f"{len(theirs.blocks):,}, so they can't be paired."
        )
        texts = ([text_of(block.sentence) for block in side.blocks] for side in (ours, theirs))
        raise UnevenFilesError(message, *texts)
    both = list(zip(ours.blocks, theirs.blocks, strict=False))
    rows = [
        Row(a.line, a.sentence, b.sentence, None, a.label or b.label, a.paragraph or b.paragraph)
        for a, b in both
    ]
    numbered = naacl.matches_text(source) and naacl.matches_text(target)
    notes = [*ours.notes, *theirs.notes]
    for a, b in both:
        if a.label and b.label and a.label.lstrip("0") != b.label.lstrip("0"):
            if numbered:
                raise source.error(a.line, f"sentence {a.label} meets {b.label} of {target.path}")
            notes.append(
                f"{source.path.name}, line {a.line}: “{a.label}” is paired with “{b.label}”, since "
                "sentences are paired in order and not by id."
            )
            break
    return Rows(rows, notes=tuple(notes), numbered=numbered)


def _with_ids(file: TextFile) -> Half | None:
    """Lines may start with ids, as in the ILCI corpora. Only in tagged text may a comma follow."""
    headed = bool(file.lines and _HEADER.fullmatch(file.lines[0]))
    filled = [line for line in file.lines[headed:] if line.strip(' \t,;"')]
    if not (filled and (first := _ID.match(filled[0])) and all(map(_ID.match, filled))):
        return None
    separator, lines = first[1], cells.plain(file)
    if separator != "\t" and not tagged.notation(line.rstrip('"') for line in filled):
        return None
    if separator != "\t" or cells.are_quoted(file, lines, headed=False):
        lines = cells.quoted(file, separator)
    if any(any(line.cells[2:]) for line in lines):
        return None
    lines = [line for line in lines[1:] if line.filled] if headed else lines
    blocks = [Block(line.number, line[1] or "", line[0] or None) for line in lines]
    return Half(blocks, (f"{file.path.name}: the first column holds ids.",), "lines")
