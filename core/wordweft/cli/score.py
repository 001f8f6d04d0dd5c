"""Score predicted links against gold."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import numpy as np

from wordweft import api
from wordweft.cli import shared
from wordweft.cli.link_files import read_together
from wordweft.errors import WordweftError
from wordweft.lazy import without_collector
from wordweft.scoring.metrics import percent
from wordweft.scoring.significance import FIGURES, p_value


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", type=Path, metavar="GOLD")
    add("predicted", type=Path, metavar="PREDICTED", nargs="+")
    add("--json", action="store_true", help="print a list of objects, with figures as fractions")
    add("--sure-only", action="store_true", help="leave the gold's possible links out")
    shared.add_link_arguments(parser)
    shared.add_table_arguments(parser, "reading GOLD, if it is a table")


@without_collector()
def run(options: Namespace) -> None:
    _, (gold, *predictions) = read_together(options, [options.gold, *options.predicted])
    if not any(alignment and alignment.has_links for alignment in gold):
        raise WordweftError(f"{options.gold} holds no links to score against.")
    counts = [api.pair_counts(gold, predicted).astype(np.int32) for predicted in predictions]
    if options.sure_only:  # the sure hits stand for the possible ones
        counts = [each[:, [0, 1, 2, 2]] for each in counts]
    rows: list[dict[str, Any]] = []
    for path, each in zip(options.predicted, counts, strict=True):
        total = api.total(each)
        row = {"file": str(path), **{name: getattr(total, name) for name in (*FIGURES, "pairs")}}
        if rows:
            row["p_value"] = p_value(counts[0], each)
        rows.append(row)
    if options.json:
        print(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    print(f"{'P':>6}{'R':>7}{'F1':>7}{'AER':>7}{'pairs':>9}{'p':>8}  file")
    for row in rows:
        figures = " ".join(f"{percent(row[name]):>6}" for name in FIGURES)
        p = f"{row['p_value']:.4f}" if "p_value" in row else ""
        print(f"{figures}{row['pairs']:>9,}{p:>8}  {row['file']}")
