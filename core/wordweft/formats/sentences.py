"""Making pairs of rows: tokenising their text, and setting its tags apart."""

from collections.abc import Sequence

from wordweft.corpus import Pair, Sentence
from wordweft.formats import tagged
from wordweft.formats.rows import Row, note
from wordweft.formats.text import TextFile
from wordweft.formats.workbook import Workbook
from wordweft.tokenize import tokenize

File = TextFile | Workbook


def pairs(
    files: Sequence[File], rows: Sequence[Row], *, tokenized: bool
) -> tuple[tuple[Pair, ...], list[str]]:
    lines = [row.line for row in rows]
    ours, notes = side(files[0], [row.source for row in rows], lines, "source", tokenized)
    theirs, more = side(files[-1], [row.target for row in rows], lines, "target", tokenized)
    made = tuple(
        Pair(source, target, row.label, row.paragraph, row.remark)
        for source, target, row in zip(ours, theirs, rows, strict=True)
    )
    empty = [
        (not source.spans) + (not target.spans) for source, target in zip(ours, theirs, strict=True)
    ]
    for sides, finding in ((1, "one side is empty"), (2, "there is no text, so the pair is empty")):
        where = [n for n, e in zip(lines, empty, strict=True) if e == sides]
        more += note(files[0].path, where, finding, files[0].UNIT)
    return made, [*notes, *more]


def side(
    file: File, texts: Sequence[str | Sentence], lines: Sequence[int], name: str, tokenized: bool
) -> tuple[list[Sentence], list[str]]:
    raw = [text for text in texts if isinstance(text, str)]
    if not raw:
        return [text for text in texts if isinstance(text, Sentence)], []
    notation = tagged.notation(raw)
    if not (tokenized or notation):
        return list(map(tokenize, raw)), []
    raw = [text.strip("\t\n ") for text in raw]
    for line, text in zip(lines, raw, strict=True):
        if "\t" in text or "\n" in text:
            raise file.error(line, "tokenised text has a tab or line break between its words")
    if not notation:
        return list(map(Sentence.tokenized, raw)), []
    sentences = list(map(notation.sentence, raw))
    lacking = [n for n, s in zip(lines, sentences, strict=True) if s.tags and "" in s.tags.values]
    return sentences, [
        f"{file.path.name}: the {name} was read as {notation}.",
        *note(file.path, lacking, f"a {name} token lacks a tag, and was kept whole", file.UNIT),
    ]
