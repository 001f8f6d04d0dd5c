"""The one reader behind the window, the command line and the API."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from wordweft import limits
from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.files import read_bytes
from wordweft.formats import (
    bars,
    conllu,
    counted_tokens,
    giza,
    jsonl,
    pair_links,
    parallel,
    scripture,
    sentence_numbers,
    sentences,
    spacing,
    structured,
    table,
    tmx,
    unsupported,
    word,
    workbook,
)
from wordweft.formats.choices import NO_CHOICES, SPACED, Choices, Tell, WordRules
from wordweft.formats.counted_tokens import CountedLinks
from wordweft.formats.link_transfer import carried, first_difference, matched
from wordweft.formats.pair_links import LinksAndNotes
from wordweft.formats.rows import RawCorpus, text_of
from wordweft.formats.text import InputFile, TextFile, decode, read_text
from wordweft.formats.workbook import Workbook
from wordweft.lazy import without_collector
from wordweft.links import Alignment, Side
from wordweft.text import languages


def read(
    path: Path,
    target: Path | None = None,
    links: Path | None = None,
    choices: Choices = NO_CHOICES,
    tell: Tell = lambda _: None,
) -> Corpus:
    """Reads pairs from one file or two, with their links from the same file or from `links`.

    `tell` hears how a table, a TMX file or tiers are understood, even if they are then refused.
    """
    files = [load(given, choices.encoding) for given in (path, target) if given]
    return read_files(files, load(links) if links else None, choices, tell)


def load(path: Path, encoding: str | None = None) -> InputFile:
    with _in_bulk(path):
        if path.is_dir():
            return scripture.load(path, encoding)
        data = read_bytes(path)
        if word.matches(data):
            return word.WordFile(path, data)
        return Workbook(path, data) if workbook.matches(data) else decode(path, data, encoding)


def read_files(
    files: Sequence[InputFile],
    links: InputFile | None,
    choices: Choices,
    tell: Tell = lambda _: None,
) -> Corpus:
    first = files[0]
    with _in_bulk(first.path):
        found = structured.read(files, choices, tell) or (
            _rows(first, choices, tell) if len(files) == 1 else _two_files(files, choices)
        )
        if not any(text_of(r.source).strip() or text_of(r.target).strip() for r in found.rows):
            raise WordweftError(f"{first.path} holds no text.")
        limits.check_count(first.path, len(found.rows), "pairs")
        found = _without_numbers(first, found, links, choices)
        words = choices.words[::-1] if choices.swap_sides else choices.words
        has_links = any(row.links for row in found.rows)
        if found.tokenized or has_links:
            words = _spaced(words[0]), _spaced(words[1])
        if links or has_links:
            pairs, alignments, notes = _with_links(files, found, links, words, choices)
        else:
            pairs, notes = sentences.pairs(files, found.rows, words)
            alignments = [None] * len(pairs)
        notes = [*(note for f in files for note in f.notes), *found.notes, *notes]
        source, target = (_language(side, choices, found, pairs) for side in Side)
        corpus = Corpus(pairs, tuple(alignments), (source, target), tuple(notes))
        return corpus.turned() if choices.swap_sides else corpus


def read_sentences(path: Path, words: WordRules) -> tuple[list[Sentence], list[str]]:
    """Reads one language, a sentence to a line or as any tagged text, and gives notes on it."""
    side = structured.one_side(file := read_text(path)) or parallel.one_side(file)
    texts, lines = [raw.sentence for raw in side.sentences], [raw.line for raw in side.sentences]
    found, notes = sentences.alone(sentences.SideTexts(file, "text", texts, lines), words)
    return found, [*file.notes, *side.notes, *notes]


def links_for(
    pairs: Sequence[Pair],
    origin: Path,
    file: InputFile,
    choices: Choices,
    tell: Tell = lambda _: None,
) -> LinksAndNotes:
    """A file's links on the tokens of `origin`'s pairs, whichever tokens they count in the file."""
    with _in_bulk(file.path):
        if isinstance(file, TextFile) and not holds_text(file):
            counted = counted_tokens.for_known_pairs(pairs, origin, file, choices)
        else:
            counted = _beside_text(pairs, origin, file, choices, tell)
        alignments, notes = carried(counted.alignments, counted.pairs, pairs, file)
        return alignments, counted.notes + notes


def _beside_text(
    pairs: Sequence[Pair], origin: Path, file: InputFile, choices: Choices, tell: Tell
) -> CountedLinks:
    own = read_files([file], None, replace(choices, words=SPACED), tell)
    corpus = matched(pairs, origin, own, file.path, choices, any_tokens=True)
    alignments = [*corpus.alignments, *[None] * len(pairs)][: len(pairs)]
    return CountedLinks(corpus.pairs, alignments, list(corpus.notes))


def _with_links(
    files: Sequence[InputFile],
    found: RawCorpus,
    links: InputFile | None,
    words: tuple[WordRules, WordRules],
    choices: Choices,
) -> tuple[tuple[Pair, ...], list[Alignment | None], list[str]]:
    """The text is split at spaces only, unless the links or the user show that it is raw."""
    first, rows = files[0], found.rows
    pairs, notes = sentences.pairs(files, rows, SPACED)
    cut = cache(partial(sentences.pairs, files, rows, words))
    own = Choices(links_from=choices.links_from, swap_links=choices.swap_links)
    if not links:
        counted = CountedLinks(pairs, *pair_links.of_rows(first, found, pairs, choices))
    elif isinstance(links, TextFile) and not holds_text(links):
        read = partial(pair_links.of_file, links, choices=own, by_label=found.numbered)
        some = sentences.pairs(files, spacing.sample(rows), words)[0]
        sample = zip(spacing.sample(range(len(rows))), some, strict=True)
        counted = counted_tokens.likelier(read, pairs, lambda: cut()[0], sample)
    else:
        counted = _beside_text(pairs, first.path, links, own, lambda _: None)
    if counted.pairs is not pairs and first_difference(pairs, counted.pairs):
        pairs, notes = cut()
        notes = [*notes, first.note("its links do not count the words between its spaces")]
    elif any(side.tokenized is False for side in words):
        pairs, notes = cut()
    alignments, more = carried(counted.alignments, counted.pairs, pairs, links or first)
    return pairs, alignments, [*notes, *counted.notes, *more]


def _spaced(words: WordRules) -> WordRules:
    """The file says that it is tokenised, which only the user can overrule."""
    return replace(words, tokenized=words.tokenized is not False)


def holds_text(file: TextFile) -> bool:
    if not file.top or pair_links.holds_links_alone(file):
        return False
    formats = tmx, jsonl, giza, conllu, bars, table
    return any(format.matches(file) for format in formats) or bool(structured.format_of(file))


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
    if path.is_dir():
        return False
    start = read_bytes(path, 1 << 16).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    file = TextFile(path, start.replace(b"\r", b"\n"))
    return pair_links.holds_links_alone(file) or giza.matches(file)


def _rows(file: InputFile, choices: Choices, tell: Tell) -> RawCorpus:
    if not isinstance(file, TextFile):
        return table.read_workbook(file, choices, tell)
    if not file.top:
        return RawCorpus([])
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
    unsupported.refuse_text(file.path, file.top)
    if pair_links.holds_links_alone(file):
        raise WordweftError(f"{file.path} holds links but no text; give the text too.")
    if bars.matches(file):
        return bars.read(file)
    if table.matches(file):
        return table.read_text(file, choices, tell)
    file.numbered()  # a line over the limit may hide its separator
    raise file.error(1, "there is no tab or ||| to part source from target; give two files")


def _without_numbers(
    file: InputFile, found: RawCorpus, links: InputFile | None, choices: Choices
) -> RawCorpus:
    """Another tool's links count a sentence's number as a token, and Wordweft's don't."""
    said = {side.tokenized for side in choices.words}
    apart = found if True in said else sentence_numbers.set_apart(file, found)
    if links and apart is not found and False not in said:
        raise WordweftError(
            f"{file.path} has numbered sentences, and {links.path} may count the numbers as words. "
            "If it does, say that the text is tokenised; if not, delete the numbers."
        )
    return apart


def _two_files(files: Sequence[InputFile], choices: Choices) -> RawCorpus:
    if books := [file.path for file in files if isinstance(file, Workbook)]:
        raise WordweftError(f"{books[0]} is a workbook; give it alone, with both languages in it.")
    return parallel.read(files[0], files[1], choices)


def _language(side: Side, choices: Choices, found: RawCorpus, pairs: Sequence[Pair]) -> str:
    said = languages.given(choices.languages[side]) if choices.languages else ""
    words = (token for pair in pairs[:50] for token in pair.side(side).tokens)
    return said or found.languages[side] or languages.guess(words)


@contextmanager
def _in_bulk(path: Path) -> Iterator[None]:
    try:
        with without_collector():
            yield
    except MemoryError:
        raise WordweftError(f"{path} needs more memory than there is; split the file.") from None
