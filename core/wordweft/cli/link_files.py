"""Reading several files of links for the same pairs, so that they can be compared."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from wordweft import api
from wordweft.cli import shared
from wordweft.corpus import Corpus, Pair
from wordweft.errors import SwappedLinksError, WordweftError
from wordweft.formats import pair_links, reader, table
from wordweft.formats.choices import SPACED, Choices
from wordweft.formats.link_transfer import matched
from wordweft.formats.text import InputFile, TextFile
from wordweft.links import Alignment
from wordweft.project.project import SUFFIX


def read_together(
    options: Namespace,
    paths: Sequence[Path],
    read_project: Callable[[Path], Corpus] = api.read,
    text: tuple[Sequence[Pair], Path] | None = None,
) -> tuple[Sequence[Pair] | None, list[list[Alignment | None]]]:
    """The text, if it is given or a file has it, and each file's links, checked against it.

    The options for tables are for the first file.
    """
    files = [read_project(p) if p.suffix.lower() == SUFFIX else reader.load(p) for p in paths]
    others = [Choices(SPACED, options.links_from, options.swap_links)] * (len(paths) - 1)
    # Swapping is meant for the other files, unless the first itself fits no other way.
    first = Choices(SPACED, **shared.table_choices(options), links_from=options.links_from)
    try:
        pairs, results = _read(paths, files, [first, *others], text)
    except SwappedLinksError:
        if not options.swap_links:
            raise
        pairs, results = _read(paths, files, [replace(first, swap_links=True), *others], text)
    every = [alignments for alignments, _ in results]
    notes = [note for _, own in results for note in own]
    for path, own in zip(paths[1:], every[1:], strict=True):
        common = min(len(every[0]), len(own))
        if any(extra and extra.has_links for extra in every[0][common:] + own[common:]):
            raise WordweftError(
                f"{path} has {len(own):,} pairs but {paths[0]} has {len(every[0]):,}."
            )
        if not any(own):
            notes.append(f"{path.name} holds no links.")
    shared.say(*notes)
    length = min(map(len, every))  # what is left over is blank lines
    return pairs and pairs[:length], [own[:length] for own in every]


def _read(
    paths: Sequence[Path],
    files: Sequence[Corpus | InputFile],
    choices: Sequence[Choices],
    text: tuple[Sequence[Pair], Path] | None,
) -> tuple[Sequence[Pair] | None, list[pair_links.LinksAndNotes]]:
    first, others = _content(files[0], choices[0]), files[1:]
    if not text and not choices[0].columns:  # otherwise the sides may be the other way round
        others = [_without_known_text(file, files[0], first) for file in others]
    given = list(zip(paths, [first, *map(_content, others, choices[1:])], choices, strict=True))
    text = text or next(((c.pairs, path) for path, c, _ in given if isinstance(c, Corpus)), None)
    pairs, results = text[0] if text else None, []
    for path, content, chosen in given:
        if isinstance(content, Corpus):
            assert text
            corpus = matched(*text, content, path, chosen)
            results.append((list(corpus.alignments), list(corpus.notes)))
        else:
            results.append(pair_links.of_file(content, pairs, chosen))
    return pairs, results


def _without_known_text(
    file: Corpus | InputFile, first: Corpus | InputFile, known: Corpus | TextFile
) -> Corpus | InputFile:
    if isinstance(file, TextFile) and isinstance(first, TextFile) and isinstance(known, Corpus):
        return table.links_alone(file, first, len(known.pairs)) or file
    return file


def _content(file: Corpus | InputFile, choices: Choices) -> Corpus | TextFile:
    if isinstance(file, Corpus) or (isinstance(file, TextFile) and not reader.holds_text(file)):
        return file
    return reader.read_files([file], None, choices)
