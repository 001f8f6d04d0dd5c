"""Try a lexicon on new sentences: rough drafts that check it, not translations to use."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from wordweft.cli import shared
from wordweft.cli.lexicon import add_input_arguments, read
from wordweft.corpus import Sentence
from wordweft.errors import WordweftError
from wordweft.formats.text import read_text
from wordweft.lexicon import check
from wordweft.lexicon.lexicon import build_lexicon
from wordweft.lexicon.pieces import TITLES, Drafts


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "--only", choices=Drafts._fields, help="print just this draft, one line for each sentence"
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--text", action="append", metavar="SENTENCE", help="default: standard input's lines")
    add("--sentences", type=Path, metavar="FILE", help="sentences, one to a line")
    add("--check", action="store_true", help="hold pairs of INPUT out, and score their drafts")
    add = parser.add_argument_group("with --check").add_argument
    add("--test-share", type=float, default=check.TEST_SHARE, metavar="F", help="default: 0.3")
    add(
        "--sample", type=int, default=check.SAMPLE, metavar="N", help="pairs to draft; default: 200"
    )
    add("--seed", type=int, default=1, help="default: 1")


def run(options: Namespace) -> None:
    if options.check:
        _check(options)
        return
    from wordweft.lexicon.drafts import Translator

    texts = options.text or (read_text(options.sentences).lines if options.sentences else _typed())
    lexicon = build_lexicon(read(options), sure_only=options.sure_only, longest=options.longest)
    translate = Translator(lexicon)
    for text in texts:
        drafts = translate(Sentence.tokenized(text) if options.tokenized else text)
        lines = [getattr(drafts, options.only).text] if options.only else _shown(text, drafts)
        print(*lines, sep="\n", flush=True)


def _typed() -> Iterator[str]:
    if sys.stdin.isatty():
        shared.say("Type a sentence and press Enter.")
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            yield line.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise WordweftError(f"Standard input, line {number}: it is not UTF-8.") from None


def _shown(text: str, drafts: Drafts) -> Iterator[str]:
    yield text
    for title, draft in zip(TITLES, drafts, strict=True):
        yield f"{title}: {draft.text}"
        for piece in draft.pieces:
            facts = piece.remark
            if entry := piece.entry:
                facts = f"count {entry.times}, P(source|target) {entry.backward:.2f}"
            yield f"\t{piece.source}\t{piece.target}\t{facts}"
    yield ""


def _check(options: Namespace) -> None:
    corpus = read(options)
    given = shared.picked(options, "test_share", "sample", "seed", "sure_only", "longest")
    with shared.progress_bar(unit=" pairs") as show:
        result = check.check_drafts(corpus, report=lambda at: show(at.done, at.total), **given)
    shared.say(result.summary, f"chrF: {result.words.signature}")
    shared.write_table(None, check.HEADER, result.rows)
