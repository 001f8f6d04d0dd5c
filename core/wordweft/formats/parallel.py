"""Reading two files, one for each language, and pairing their sentences in order."""

import re
from collections.abc import Callable
from dataclasses import replace

from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats import (
    blank_lines,
    cells,
    conllu,
    documents,
    giza,
    header,
    jsonl,
    naacl,
    pair_links,
    sentence_numbers,
    tagged,
    tmx,
    unsupported,
)
from wordweft.formats.choices import NO_CHOICES, Choices
from wordweft.formats.rows import RawCorpus, RawPair, RawSentence, RawSide, text_of
from wordweft.formats.text import InputFile, TextFile

_FORMATS: dict[str, tuple[Callable[[TextFile], bool], Callable[[TextFile], RawSide]]] = {
    "CoNLL-U": (conllu.matches, conllu.one_side),
    "NAACL text": (naacl.matches_text, naacl.text),
    "SSF": (tagged.matches_ssf, tagged.ssf),
    "tagged words": (tagged.matches_columns, tagged.columns),
}
_HEADER = re.compile(r"[^\d\t\\/]{1,50}[\t,;][^\d\t\\/]{1,50}\t*")
_ID = re.compile(r' *"?[(\[]?(?=[\w.:-]*\d)[\w.:-]++[)\]]?"? *(\t|[,;](?![ \d\\/]))')


def one_language_format(file: TextFile) -> str | None:
    return next((name for name, (matches, _) in _FORMATS.items() if matches(file)), None)


def one_side(file: TextFile) -> RawSide:
    if any(holds(file) for holds in (tmx.matches, giza.matches, jsonl.matches, conllu.holds_pairs)):
        raise WordweftError(f"{file.path} holds both languages; give it without a second file.")
    if name := one_language_format(file):
        return _FORMATS[name][1](file)
    if pair_links.holds_links_alone(file):
        raise WordweftError(f"{file.path} holds links, where sentences are expected.")
    unsupported.refuse_text(file.path, file.top)
    if side := _with_ids(file):
        return side
    if file.top and file.path.suffix.lower() == ".csv":
        table = cells.split(file, lambda _: True)[0]
        found = [RawSentence(line.number, line[0] or "") for line in table]
        several = any(any(line.cells[1:]) for line in table)
    else:
        found = [RawSentence(number, line) for number, line in enumerate(file.lines, 1)]
        parted = sum("\t" in line.strip() or "|||" in line for line in file.top)
        several = 2 * parted > max(len(file.top), 2)
    if several:
        raise WordweftError(
            f"{file.path} has several columns, but each of two files holds one sentence a line."
        )
    return RawSide(found, unit="lines")


def read(source: InputFile, target: InputFile, choices: Choices = NO_CHOICES) -> RawCorpus:
    (ours, our_text), (theirs, their_text) = _opened(source), _opened(target)
    if our_text and their_text and documents.may_be_paired(choices):
        in_word = not (isinstance(source, TextFile) and isinstance(target, TextFile))
        if documents.are_running_text(our_text, their_text, in_word=in_word):
            message = f"{source.path.name} and {target.path.name} hold running text."
            raise documents.RunningTextError(message, (our_text, their_text))
    sides = [ours, theirs]
    notes = [*sides[0].notes, *sides[1].notes]
    firsts = [text_of(raw.sentence) for side in sides for raw in side.sentences[:1]]
    if choices.header != 0 and len(firsts) == 2 and header.heads_two_files(*firsts):
        notes.append(source.note(f"the first line of each file is a header ({', '.join(firsts)})"))
        sides = [replace(side, sentences=side.sentences[1:]) for side in sides]
    both = _paired(source, target, *sides)
    rows = [
        RawPair(
            a.line, a.sentence, b.sentence, None, a.label or b.label, a.paragraph or b.paragraph
        )
        for a, b in both
    ]
    numbered = all(isinstance(f, TextFile) and naacl.matches_text(f) for f in (source, target))
    for a, b in both:
        if a.label and b.label and _key(a.label) != _key(b.label):
            if numbered:
                raise source.error(a.line, f"sentence {a.label} meets {b.label} of {target.path}")
            finding = f"“{a.label}” is paired with “{b.label}”, since sentences are paired in order"
            notes += source.note_on([a.line], f"{finding} and not by id")
            break
    return RawCorpus(rows, notes=tuple(notes), numbered=numbered)


def _opened(file: InputFile) -> tuple[RawSide, documents.WrittenText | None]:
    """Its sentences, and its text if that is all that it holds."""
    if not isinstance(file, TextFile):
        text = documents.of(file)
        found = [RawSentence(*numbered) for numbered in enumerate(text.lines, 1)]
        return RawSide(found, text.notes, "paragraphs"), text
    side = one_side(file)
    if side.unit != "lines" or side.notes:
        return side, None
    lines = [text_of(raw.sentence) for raw in side.sentences]
    return side, documents.WrittenText(lines, file.notes)


def _paired(
    source: InputFile, target: InputFile, ours: RawSide, theirs: RawSide
) -> list[tuple[RawSentence, RawSentence]]:
    """The sentences side by side. Files that may be out of step are refused."""
    sides = ours.sentences, theirs.sentences
    texts = [[text_of(raw.sentence) for raw in side] for side in sides]
    starts = sentence_numbers.starts(*([raw.sentence for raw in side] for side in sides))
    our_ids, their_ids = map(_ids, sides, starts)
    if our_ids and list(our_ids.values()) == list(their_ids.values()) and our_ids != their_ids:
        filled = [[b for b in side if b.label or text_of(b.sentence).strip()] for side in sides]
        if len(filled[0]) == len(our_ids) == len(filled[1]):  # only the blank lines differ
            return list(zip(*filled, strict=True))

    length = min(map(len, sides))
    if any(text.strip() for side in texts for text in side[length:]):
        message = (
            f"{source.path} has {len(ours.sentences):,} {ours.unit} but {target.path} has "
            f"{len(theirs.sentences):,}, so they can't be paired line for line."
        )
        raise UnevenFilesError(message, *texts)
    both = list(zip(*sides, strict=False))
    unlike = [n for n, key in our_ids.items() if their_ids.get(n, key) != key]
    if unlike and all(map(any, starts)) and set(our_ids.values()) & set(their_ids.values()):
        n = unlike[0]
        message = (
            f"{source.path}, line {both[n][0].line}: sentence {our_ids[n]} meets sentence "
            f"{their_ids[n]} of {target.path}; add the missing sentence, or correct the number."
        )
        raise UnevenFilesError(message, *texts)
    in_step = our_ids and their_ids and not unlike
    if not in_step and (doubtful := blank_lines.first_doubtful(*texts)) is not None:
        side = 1 if texts[0][doubtful].strip() else 0
        blank, other = (target, source) if side else (source, target)
        message = (
            f"{blank.path}, line {both[doubtful][side].line}: this line is blank, but not in "
            f"{other.path}, and the lines after it may be out of step. Delete the stray blank "
            "lines. If they stand for missing translations, put both languages in one table."
        )
        raise UnevenFilesError(message, *texts)
    return both


def _ids(
    found: list[RawSentence], starts: list[sentence_numbers.LeadingNumber | None]
) -> dict[int, str]:
    """By its place, each sentence's id or number. A book's name differs between languages."""
    numbers = (start and start.number.split()[-1] for start in starts)
    given = (raw.label or number for raw, number in zip(found, numbers, strict=True))
    return {n: _key(label) for n, label in enumerate(given) if label}


def _key(label: str) -> str:
    return sentence_numbers.in_ascii_digits(label).lstrip("0") or "0"


def _with_ids(file: TextFile) -> RawSide | None:
    """Lines may start with ids, as in the ILCI corpora. Only in tagged text may a comma follow."""
    headed = bool(file.lines and _HEADER.fullmatch(file.lines[0]))
    filled = (line for line in file.lines[1 if headed else 0 :] if line.strip(' \t,;"'))
    if not (first := _ID.match(next(filled, ""))):
        return None
    if not all(map(_ID.match, texts := [first.string, *filled])):
        return None
    separator, lines = first[1], cells.plain(file)
    if separator != "\t" and not tagged.notation(line.rstrip('"') for line in texts):
        return None
    if separator != "\t" or cells.are_quoted(file, lines, headed=False):
        lines = cells.quoted(file, separator)
    if any(any(line.cells[2:]) for line in lines):
        return None
    lines = [line for line in lines[1:] if line.filled] if headed else lines
    found = [
        RawSentence(line.number, line[1] or "", (line[0] or "").strip("([]).") or None)
        for line in lines
    ]
    return RawSide(found, (file.note("the first column holds ids"),), "lines")
