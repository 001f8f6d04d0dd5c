"""Score predicted links against gold."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from wordweft import api
from wordweft.cli import shared
from wordweft.corpus import Corpus
from wordweft.errors import SwappedLinksError, WordweftError
from wordweft.formats import pharaoh, reader
from wordweft.formats.diagnosis import Hints
from wordweft.formats.text import TextFile, read_text
from wordweft.links import Alignment
from wordweft.metrics import Counts, percent
from wordweft.project.project import SUFFIX
from wordweft.significance import p_value

_FIGURES = ("precision", "recall", "f1", "aer")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", type=Path, metavar="GOLD")
    add("predicted", type=Path, metavar="PREDICTED", nargs="+")
    add("--json", action="store_true", help="print a list of objects, with figures as fractions")
    add("--sure-only", action="store_true", help="leave the gold's possible links out")
    shared.add_link_arguments(parser)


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
        row = {"file": str(path), **{name: getattr(total, name) for name in (*_FIGURES, "pairs")}}
        rows.append(row | {"p_value": p_value(counts[0], each)} if rows else row)
    if options.json:
        print(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    print(f"{'P':>6}{'R':>7}{'F1':>7}{'AER':>7}{'pairs':>9}{'p':>8}  file")
    for row in rows:
        figures = " ".join(f"{percent(row[name]):>6}" for name in _FIGURES)
        p = f"{row['p_value']:.4f}" if "p_value" in row else ""
        print(f"{figures}{row['pairs']:>9,}{p:>8}  {row['file']}")


def _read_all(options: Namespace) -> list[list[Alignment | None]]:
    """Each file's links. Files of links alone are checked against any text in the others."""
    paths: list[Path] = [options.gold, *options.predicted]
    hints = Hints(options.links_from, options.swap_links)
    # Swapping is meant for predictions, unless the gold itself fits no other way.
    try:
        return _read(paths, [Hints(hints.counted_from)] + [hints] * (len(paths) - 1))
    except SwappedLinksError:
        if not hints.swap:
            raise
        return _read(paths, [hints] * len(paths))


def _read(paths: list[Path], hints: list[Hints]) -> list[list[Alignment | None]]:
    contents = [_content(path, hint) for path, hint in zip(paths, hints, strict=True)]
    texts = [(p, c.pairs) for p, c in zip(paths, contents, strict=True) if isinstance(c, Corpus)]
    for path, pairs in texts[1:]:
        reader.check_same_text(*texts[0], path, pairs)
    results: list[list[Alignment | None]] = []
    notes: list[str] = []
    for content, hint in zip(contents, hints, strict=True):
        alignments, own_notes = (
            (list(content.alignments), list(content.notes))
            if isinstance(content, Corpus)
            else reader.read_links(content, texts[0][1] if texts else None, hint)
        )
        results.append(alignments)
        notes += own_notes
    gold, *predictions = results
    for path, predicted in zip(paths[1:], predictions, strict=True):
        common = min(len(gold), len(predicted))
        if any(extra and extra.links for extra in gold[common:] + predicted[common:]):
            raise WordweftError(
                f"{path} has {len(predicted):,} pairs but {paths[0]} has {len(gold):,}."
            )
        if not any(predicted):
            notes.append(f"{path.name} holds no links.")
    shared.say(*notes)
    length = min(map(len, results))  # what is left over is blank lines
    return [alignments[:length] for alignments in results]


def _content(path: Path, hints: Hints) -> Corpus | TextFile:
    if path.suffix.lower() == SUFFIX:
        return api.read(path)
    file = read_text(path)
    if pharaoh.matches(file):
        return file
    return reader.read_files([file], None, tokenized=True, hints=hints)
