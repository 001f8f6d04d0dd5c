"""The one reader behind the window, the command line and the API."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordweft import languages
from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.formats import bars, conllu, foreign, parallel, pharaoh, table, tagged
from wordweft.formats.diagnosis import NO_TEXT, Given, Hints, diagnose
from wordweft.formats.text import Row, Rows, TextFile, read_text
from wordweft.links import Alignment, Side
from wordweft.tokenize import tokenize

NO_HINTS = Hints()
Linked = tuple[list[Alignment | None], list[str]]


def read(
    path: Path,
    target: Path | None = None,
    links: Path | None = None,
    *,
    tokenized: bool = False,
    hints: Hints = NO_HINTS,
) -> Corpus:
    """Reads pairs from one file or two, with their links from the same file or from `links`."""
    files = [read_text(given) for given in (path, target) if given]
    return read_files(files, read_text(links) if links else None, tokenized=tokenized, hints=hints)


def read_files(
    files: Sequence[TextFile], links: TextFile | None, *, tokenized: bool, hints: Hints
) -> Corpus:
    if any(map(conllu.matches, files)):
        found, pairs = conllu.read(files)
    else:
        found, pairs = _sentences(files, tokenized=tokenized or bool(links))
    alignments, notes = (
        read_links(links, pairs, hints) if links else _links(files[0], found.rows, pairs, hints)
    )
    source, target = (
        found.languages[side]
        or languages.guess(token for pair in pairs[:50] for token in pair.side(side).tokens)
        for side in Side
    )
    encodings = [
        f"{file.path.name} is not UTF-8 and was read as {file.encoding}; check its letters."
        for file in files
        if not file.encoding.lower().startswith(("utf", "ascii"))
    ]
    lopsided = [
        row.line for row, pair in zip(found.rows, pairs, strict=True) if pair.shape.count(0) == 1
    ]
    notes = [*encodings, *found.notes, *_note(files[0], lopsided, "one side is empty"), *notes]
    return Corpus(pairs, tuple(alignments), (source, target), tuple(notes))


def read_links(file: TextFile, pairs: Sequence[Pair] | None, hints: Hints) -> Linked:
    """Reads a file of links alone, checked against the text when there is any."""
    foreign.refuse(file)
    lines = file.lines
    if pairs is not None:
        if parallel.common_length(lines, [p.source.text + p.target.text for p in pairs]) is None:
            raise WordweftError(
                f"{file.path} has {len(lines):,} lines of links for {len(pairs):,} pairs."
            )
        lines = (lines + [""] * len(pairs))[: len(pairs)]
    return _links(file, [Row(n, "", "", line) for n, line in enumerate(lines, 1)], pairs, hints)


def check_same_text(
    first: Path, expected: Sequence[Pair], path: Path, pairs: Sequence[Pair]
) -> None:
    """Raises unless both have the same tokens, apart from case and blank lines at the end."""
    common = min(len(expected), len(pairs))
    if any(any(extra.shape) for extra in (*expected[common:], *pairs[common:])):
        raise WordweftError(f"{path} has {len(pairs):,} pairs but {first} has {len(expected):,}.")
    for number, (one, other) in enumerate(zip(expected, pairs, strict=False), 1):
        if one != other and [*map(str.casefold, one.words)] != [*map(str.casefold, other.words)]:
            raise WordweftError(f"{path}, pair {number}: the tokens differ from those in {first}.")


def sort_files(paths: Sequence[Path]) -> tuple[Path | None, Path | None, Path | None]:
    """Tells which of some files given together is the text, the target and the links."""
    links = [path for path in paths if len(paths) > 1 and _holds_links(read_text(path))]
    texts = [path for path in paths if path not in links]
    if len(texts) > 2 or len(links) > 1:
        raise WordweftError("Give one or two files of text, and at most one of links.")
    text, target, *_ = *texts, None, None
    return text, target, links[0] if links else None


def _holds_links(file: TextFile) -> bool:
    return pharaoh.matches(file) and any(map(str.strip, file.lines))


def _sentences(files: Sequence[TextFile], *, tokenized: bool) -> tuple[Rows, tuple[Pair, ...]]:
    for file in files:
        if not tagged.notation(file.lines):
            foreign.refuse(file)
    found = (tagged.read(*files) or parallel.read(*files)) if len(files) == 2 else _rows(files[0])
    if not any(row.source.strip() or row.target.strip() for row in found.rows):
        raise WordweftError(f"{files[0].path} holds no text.")
    tokenized = tokenized or found.tokenized or any(row.links for row in found.rows)
    sources, source_notes = _side(Side.SOURCE, files[0], found.rows, tokenized=tokenized)
    targets, target_notes = _side(Side.TARGET, files[-1], found.rows, tokenized=tokenized)
    pairs = tuple(map(Pair, sources, targets, (row.label for row in found.rows)))
    return replace(found, notes=(*found.notes, *source_notes, *target_notes)), pairs


def _side(
    side: Side, file: TextFile, rows: Sequence[Row], *, tokenized: bool
) -> tuple[list[Sentence], list[str]]:
    texts = [row.target if side else row.source for row in rows]
    notation = tagged.notation(texts)
    if not (tokenized or notation):
        return list(map(tokenize, texts)), []
    sentences = [_tokenized(text, file, row) for text, row in zip(texts, rows, strict=True)]
    if not notation:
        return sentences, []
    sentences, name = list(map(notation.sentence, sentences)), side.name.lower()
    lacking = [rows[n].line for n, s in enumerate(sentences) if s.tags and "" in s.tags.values]
    return sentences, [
        f"{file.path.name}: the {name} was read as {notation}.",
        *_note(file, lacking, f"a {name} token lacks a tag, and was kept whole"),
    ]


def _rows(file: TextFile) -> Rows:
    if not any(line.strip() for line in file.lines):
        return Rows([])
    if bars.matches(file):
        return bars.read(file)
    if pharaoh.matches(file):
        raise WordweftError(f"{file.path} holds links but no text; give the text too.")
    if table.matches(file):
        return table.read(file)
    raise file.error(1, "there is no tab or ||| to part source from target; give two files")


def _tokenized(text: str, file: TextFile, row: Row) -> Sentence:
    text = text.strip("\t\n ")
    if "\t" in text or "\n" in text:
        raise file.error(row.line, "tokenised text has a tab or line break between its words")
    return Sentence.tokenized(text)


def _links(
    file: TextFile, rows: Sequence[Row], pairs: Sequence[Pair] | None, hints: Hints
) -> Linked:
    offered = [n for n, row in enumerate(rows) if row.links is not None]
    blank = [n for n in offered if not (rows[n].links or "").strip()]
    linkable = [rows[n].line for n in blank if not pairs or all(pairs[n].shape)]
    # A few blanks are pairs that share no word. Many are pairs that nobody has linked yet.
    unfinished = blank == offered or (
        len(linkable) >= max(5, len(rows) / 10) and len(offered) == len(rows)
    )
    givens = {
        n: Given(
            rows[n].line,
            pharaoh.parse(rows[n].links or "", file, rows[n].line),
            pairs[n].shape if pairs else NO_TEXT,
        )
        for n in (sorted({*offered} - {*blank}) if unfinished else offered)
    }
    alignments, notes = diagnose(file, list(givens.values()), hints)
    if givens:
        meaning = "as not linked yet" if unfinished else "to mean that no words correspond"
        notes += _note(file, linkable, f"there are no links, which is taken {meaning}")
    found = dict(zip(givens, alignments, strict=True))
    return [found.get(n) for n in range(len(rows))], notes


def _note(file: TextFile, lines: list[int], finding: str) -> list[str]:
    more = f" and {len(lines) - 1:,} more" * (len(lines) > 1)
    return [f"{file.path.name}, line {line}{more}: {finding}." for line in lines[:1]]
