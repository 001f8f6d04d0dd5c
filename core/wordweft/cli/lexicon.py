"""Count a bilingual lexicon or a phrase table from linked pairs, or step through EM."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from wordweft.cli import choosing, shared
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.lazy import without_collector
from wordweft.lexicon import em, export, printing
from wordweft.lexicon.lexicon import LONGEST, TABLES, build_lexicon
from wordweft.lexicon.search import COLUMNS, Search, find


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="a .tsv, .csv or .xlsx file to write")
    add("--table", choices=TABLES, default="words", help="default: words")
    add("--search", default="", metavar="TEXT", help="only entries that hold these words")
    add("--min-count", type=int, default=1, metavar="N", help="only entries seen so often")
    add("--no-punctuation", action="store_true", help="leave out entries that hold punctuation")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--word-list", action="store_true", help="only entries that suit the dictionary aligner")
    add("--em", type=int, metavar="N", help="give EM's steps for pair N, from 1; needs no links")
    add = parser.add_argument_group("with --em").add_argument
    add("--iterations", type=int, default=em.ITERATIONS, metavar="N", help="default: %(default)s")
    add(
        "--pairs", type=int, default=em.PAIRS, metavar="N", help="to train on; default: %(default)s"
    )
    choosing.add_arguments(parser, prefix="only-")


def add_input_arguments(parser: ArgumentParser) -> None:
    shared.add_input_arguments(parser)
    shared.add_layer_arguments(parser)
    add = parser.add_argument_group("counting").add_argument
    add("--sure-only", action="store_true", help="leave possible links out")
    add("--longest", type=int, default=LONGEST, metavar="N", help="words in a phrase; default: 4")


def read(options: Namespace, numbers: Iterable[int] | None = None) -> Corpus:
    """With `numbers`, only those pairs keep their links."""
    corpus = shared.read_linked(options)
    if numbers is not None:
        chosen, every = set(numbers), enumerate(corpus.alignments, 1)
        corpus = replace(corpus, alignments=tuple(x if n in chosen else None for n, x in every))
    if not any(alignment and alignment.has_links for alignment in corpus.alignments):
        raise WordweftError(
            f"{options.input} gives no links; make some with `wordweft align`, "
            "or name a project's run with --layer."
        )
    return corpus


@without_collector()
def run(options: Namespace) -> None:
    shared.check_output(options, options.links)
    if options.em is not None:
        if choosing.given(options):
            raise WordweftError("--em trains on the pairs around its own, so choose no others.")
        corpus = shared.read_linked(options)
        trace = em.trace_em(
            corpus, options.em - 1, iterations=options.iterations, pairs=options.pairs
        )
        shared.say(f"Pairs trained on: {trace.pairs:,}.")
        shared.write_table(options.output, em.COLUMNS, trace.rows())
        return
    corpus = read(options, choosing.numbers(options, options.input))
    lexicon = build_lexicon(corpus, sure_only=options.sure_only, longest=options.longest)
    table = lexicon.table(options.table)
    rows = find(
        table, Search(options.search, options.min_count, punctuation=not options.no_punctuation)
    )
    if options.word_list:
        shared.write_table(options.output, COLUMNS, export.cells(export.word_list(table, rows)))
    elif options.output:
        printing.write(options.output, table, rows)
    else:
        shared.write_table(None, COLUMNS, ())
        sys.stdout.flush()
        sys.stdout.buffer.writelines(printing.tsv(table, rows))
