"""Score predicted links against gold."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordweft import api
from wordweft.cli import shared
from wordweft.corpus import Corpus
from wordweft.errors import SwappedLinksError, WordweftError
from wordweft.formats import pair_links, reader
from wordweft.formats.choices import SPACED, Choices
from wordweft.formats.pair_links import LinksAndNotes
from wordweft.formats.same_pairs import matched
from wordweft.formats.text import InputFile, TextFile
from wordweft.links import Alignment
from wordweft.project.project import SUFFIX
from wordweft.scoring.metrics import Counts, percent
from wordweft.scoring.significance import FIGURES, p_value


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", type=Path, metavar="GOLD")
    add("predicted", type=Path, metavar="PREDICTED", nargs="+")
    add("--json", action="store_true", help="print a list of objects, with figures as fractions")
    add("--sure-only", action="store_true", help="leave the gold's possible links out")
    shared.add_link_arguments(parser)
    shared.add_table_arguments(parser, "reading GOLD, if it is a table")


def run(options: Namespace) -> None:
    gold, *predictions = _read_all(options)
    if not any(alignment and alignment.links for alignment in gold):
        raise WordweftError(f"{options.gold} holds no links to score against.")
    counts = [api.pair_counts(gold, predicted) for predicted in predictions]
    if options.sure_only:
        counts = [[pair.sure_only() for pair in each] for each in counts]
    rows: list[dict[str, Any]] = []
    for path, each in zip(options.predicted, counts, strict=True):
        total = sum(each, Counts())
        row = {"file": str(path), **{name: getattr(total, name) for name in (*FIGURES, "pairs")}}
        rows.append(row | {"p_value": p_value(counts[0], each)} if rows else row)
    if options.json:
        print(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    print(f"{'P':>6}{'R':>7}{'F1':>7}{'AER':>7}{'pairs':>9}{'p':>8}  file")
    for row in rows:
        figures = " ".join(f"{percent(row[name]):>6}" for name in FIGURES)
        p = f"{row['p_value']:.4f}" if "p_value" in row else ""
        print(f"{figures}{row['pairs']:>9,}{p:>8}  {row['file']}")


def _read_all(options: Namespace) -> list[list[Alignment | None]]:
    """Each file's links. Files of links alone are checked against any text in the others."""
    paths: list[Path] = [options.gold, *options.predicted]
    files = [path if path.suffix.lower() == SUFFIX else reader.load(path) for path in paths]
    golds = Choices(SPACED, **shared.table_choices(options), links_from=options.links_from)
    others = Choices(SPACED, options.links_from, options.swap_links)
    # Swapping is meant for predictions, unless the gold itself fits no other way.
    try:
        results = _read(paths, files, [golds, *[others] * len(options.predicted)])
    except SwappedLinksError:
        if not options.swap_links:
            raise
        golds = replace(golds, swap_links=True)
        results = _read(paths, files, [golds, *[others] * len(options.predicted)])
    gold, *predictions = (alignments for alignments, _ in results)
    notes = [note for _, own in results for note in own]
    for path, predicted in zip(paths[1:], predictions, strict=True):
        common = min(len(gold), len(predicted))
        if any(extra and extra.links for extra in gold[common:] + predicted[common:]):
            raise WordweftError(
                f"{path} has {len(predicted):,} pairs but {paths[0]} has {len(gold):,}."
            )
        if not any(predicted):
            notes.append(f"{path.name} holds no links.")
    shared.say(*notes)
    length = min(map(len, (gold, *predictions)))  # what is left over is blank lines
    return [alignments[:length] for alignments in (gold, *predictions)]


def _read(
    paths: list[Path], files: list[Path | InputFile], choices: list[Choices]
) -> list[LinksAndNotes]:
    contents = list(map(_content, files, choices))
    texts = [(c.pairs, p) for p, c in zip(paths, contents, strict=True) if isinstance(c, Corpus)]
    results: list[LinksAndNotes] = []
    for path, content, chosen in zip(paths, contents, choices, strict=True):
        if isinstance(content, Corpus):
            corpus = matched(*texts[0], content, path, chosen)
            results.append((list(corpus.alignments), list(corpus.notes)))
        else:
            results.append(pair_links.of_file(content, texts[0][0] if texts else None, chosen))
    return results


def _content(file: Path | InputFile, choices: Choices) -> Corpus | TextFile:
    if isinstance(file, Path):
        return api.read(file)
    if isinstance(file, TextFile) and not reader.holds_text(file):
        return file
    return reader.read_files([file], None, choices)
