"""The one reader behind the window, the command line and the API."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from wordweft import languages, limits
from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.files import read_bytes
from wordweft.formats import (
    bars,
    conllu,
    foreign,
    giza,
    jsonl,
    linking,
    parallel,
    sentences,
    table,
    tmx,
    workbook,
)
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.linking import Linked
from wordweft.formats.matching import matched
from wordweft.formats.rows import Rows, text_of
from wordweft.formats.sentences import File
from wordweft.formats.text import TextFile, decode, read_text
from wordweft.formats.workbook import Workbook
from wordweft.links import Side

NO_CHOICES = Choices()


def read(
    path: Path,
    target: Path | None = None,
    links: Path | None = None,
    choices: Choices = NO_CHOICES,
    tell: Tell = lambda layout: None,
) -> Corpus:
    """Reads pairs from one file or two, with their links from the same file or from `links`.

    `tell` hears how a table or a TMX file is understood, even if it is then refused.
    """
    with _in_bulk(path):
        files = [load(given, choices.encoding) for given in (path, target) if given]
        return read_files(files, load(links) if links else None, choices, tell)


def load(path: Path, encoding: str | None = None) -> File:
    with _in_bulk(path):
        data = read_bytes(path)
        return Workbook(path, data) if workbook.matches(data) else decode(path, data, encoding)


def read_files(
    files: Sequence[File], links: File | None, choices: Choices, tell: Tell = lambda layout: None
) -> Corpus:
    first = files[0]
    with _in_bulk(first.path):
        found = _rows(first, choices, tell) if len(files) == 1 else _two_files(files)
        if not any(text_of(r.source).strip() or text_of(r.target).strip() for r in found.rows):
            raise WordweftError(f"{first.path} holds no text.")
        limits.check_count(first.path, len(found.rows), "pairs")
        linked = bool(links) or any(row.links for row in found.rows)
        tokenized = choices.tokenized or found.tokenized or linked
        pairs, notes = sentences.pairs(files, found.rows, tokenized=tokenized)
        counting = Choices(links_from=choices.links_from, swap_links=choices.swap_links)
        alignments, link_notes = (
            links_for(pairs, first.path, links, counting, by_label=found.numbered)
            if links
            else linking.of_rows(first, found, pairs, choices)
        )
        notes = [*(note for f in files for note in f.notes), *found.notes, *notes, *link_notes]
        source, target = (_language(side, choices, found, pairs) for side in Side)
        corpus = Corpus(pairs, tuple(alignments), (source, target), tuple(notes))
        return corpus.turned() if choices.swap_sides else corpus


def read_sentences(path: Path, *, tokenized: bool = False) -> tuple[list[Sentence], list[str]]:
    """Reads one language, a sentence to a line or as any tagged text, and gives notes on it."""
    half = parallel.half(file := read_text(path))
    texts, lines = [block.sentence for block in half.blocks], [block.line for block in half.blocks]
    found, notes = sentences.side(file, texts, lines, "text", tokenized)
    return found, [*file.notes, *half.notes, *notes]


def links_for(
    pairs: Sequence[Pair],
    origin: Path,
    file: File,
    choices: Choices,
    tell: Tell = lambda layout: None,
    *,
    by_label: bool = False,
) -> Linked:
    """The links in a file that holds them alone, or beside the very tokens of `origin`'s pairs."""
    with _in_bulk(file.path):
        if isinstance(file, TextFile) and not holds_text(file):
            return linking.of_file(file, pairs, choices, by_label=by_label)
        own = replace(choices, tokenized=True)
        corpus = matched(pairs, origin, read_files([file], None, own, tell), file.path, choices)
        return [*corpus.alignments, *[None] * len(pairs)][: len(pairs)], list(corpus.notes)


def holds_text(file: TextFile) -> bool:
    if not file.top or linking.holds_links_alone(file):
        return False
    return any(format.matches(file) for format in (tmx, jsonl, giza, conllu, bars, table))


def sort_files(paths: Sequence[Path]) -> tuple[Path | None, Path | None, Path | None]:
    """Tells which of some files given together is the text, the target and the links."""
    links = [path for path in paths if len(paths) > 1 and _starts_with_links(path)]
    texts = [path for path in paths if path not in links]
    if len(texts) > 2 or len(links) > 1:
        raise WordweftError("Give one or two files of text, and at most one of links.")
    text, target, *_ = *texts, None, None
    return text, target, links[0] if links else None


def _starts_with_links(path: Path) -> bool:
    """Links are ASCII, which shows through any encoding once zeros and marks are taken out."""
    start = read_bytes(path, 1 << 16).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    file = TextFile(path, start.replace(b"\r", b"\n"))
    return linking.holds_links_alone(file) or giza.matches(file)


def _rows(file: File, choices: Choices, tell: Tell) -> Rows:
    if isinstance(file, Workbook):
        return table.read_workbook(file, choices, tell)
    if not file.top:
        return Rows([])
    if tmx.matches(file):
        return tmx.read(file, choices, tell)
    if jsonl.matches(file):
        return jsonl.read(file, choices, tell)
    if giza.matches(file):
        return giza.read(file)
    if conllu.holds_pairs(file):
        return conllu.read(file)
    if name := parallel.one_language_format(file):
        raise WordweftError(
            f"{file.path} holds one language, as {name}; give its translation as a second file."
        )
    foreign.refuse(file)
    if linking.holds_links_alone(file):
        raise WordweftError(f"{file.path} holds links but no text; give the text too.")
    if bars.matches(file):
        return bars.read(file)
    if table.matches(file):
        return table.read_text(file, choices, tell)
    file.numbered()  # a line over the limit may hide its separator
    raise file.error(1, "there is no tab or ||| to part source from target; give two files")


def _two_files(files: Sequence[File]) -> Rows:
    texts = [file for file in files if isinstance(file, TextFile)]
    if books := [file.path for file in files if isinstance(file, Workbook)]:
        raise WordweftError(f"{books[0]} is a workbook; give it alone, with both languages in it.")
    return parallel.read(*texts)


def _language(side: Side, choices: Choices, found: Rows, pairs: Sequence[Pair]) -> str:
    said = languages.code(choices.languages[side]) if choices.languages else ""
    words = (token for pair in pairs[:50] for token in pair.side(side).tokens)
    return said or found.languages[side] or languages.guess(words)


@contextmanager
def _in_bulk(path: Path) -> Iterator[None]:
    """Reading makes millions of objects and no cycles, so the collector would only slow it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except MemoryError:
        raise WordweftError(f"{path} needs more memory than there is; split the file.") from None
    finally:
        if collecting:
            gc.enable()
