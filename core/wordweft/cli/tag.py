"""Give each word its part of speech."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordweft.api import check_not_project
from wordweft.cli import shared
from wordweft.cli.models import ensure
from wordweft.corpus import Sentence, Tags
from wordweft.errors import WordweftError
from wordweft.files import check_writable, write_lines
from wordweft.formats.choices import WordRules
from wordweft.formats.reader import read_sentences
from wordweft.project.project import SUFFIX, Project
from wordweft.studies.tagging import tag_project
from wordweft.tagging import catalogue, trankit
from wordweft.tagging.model import models_needed
from wordweft.tagging.trankit import environment, packs
from wordweft.text import languages
from wordweft.text.wording import counted

_FOR_TEXT = "output", "pack", "language", "tokenized", "raw", "word_characters"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "input",
        type=Path,
        metavar="INPUT",
        nargs="?",
        help="one sentence to a line, tagged text, or a project, which keeps the tags",
    )
    add("--tagger", choices=catalogue.TAGGERS, help=f"default: {catalogue.DEFAULT}")
    add("--language", metavar="CODE", default="", help="such as en or te; default: by the script")
    shared.add_word_arguments(parser, sides=())
    add("--pack", type=Path, metavar="FOLDER", help="tag with the Trankit pack in this folder")
    shared.add_device_argument(parser)
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add("--set-up-trankit", action="store_true", help="install Trankit in its own environment")


def run(options: Namespace) -> None:
    if options.set_up_trankit:
        trankit.set_up(shared.say)
        shared.say("Trankit is set up.")
    if options.input and options.input.suffix.lower() == SUFFIX:
        _tag_project(options)
    elif options.input:
        _tag(options)
    elif not options.set_up_trankit:
        raise WordweftError("Name a file to tag, with one sentence to a line.")


def _tag_project(options: Namespace) -> None:
    if any(shared.picked(options, *_FOR_TEXT).values()):
        raise WordweftError(
            "A project keeps its tags, and has its own tokens and languages; give only --tagger "
            "and --device. `wordweft convert` writes the tags out."
        )
    tagger = options.tagger or catalogue.DEFAULT
    with Project.open(options.input) as project:
        for language in set(project.languages):
            _fetch_missing(tagger, language)
    with shared.progress_bar(unit=" sentences") as show:
        count = tag_project(
            options.input, tagger, device=options.device, report=lambda at: show(at.done, at.total)
        )
    shared.say(f"Tagged {counted(count, 'sentence')}." if count else "All is tagged already.")


def _tag(options: Namespace) -> None:
    from tqdm import tqdm

    from wordweft.text.deromanize.detection import detect

    if options.output:
        check_not_project(options.output)
        check_writable(options.output, [options.input])
    tokenized = False if options.raw else options.tokenized or None
    sentences, notes = read_sentences(options.input, WordRules(tokenized, options.word_characters))
    shared.say(*notes)
    tagger = options.tagger or ("trankit" if options.pack else catalogue.DEFAULT)
    language = languages.given(options.language) or languages.guess(
        token for sentence in sentences[:1000] for token in sentence.tokens
    )
    read: Iterable[Sentence] = sentences
    if romanization := detect(sentences[:200], language):
        language, read = romanization.language, map(romanization.in_script, sentences)
        shared.say(f"The text is read as {romanization}.")
    if not options.pack:
        _fetch_missing(tagger, language)
    tags = catalogue.tag(read, tagger, language, device=options.device, pack=options.pack)
    lines = map(_line, sentences, tqdm(tags, total=len(sentences), unit=" lines", disable=None))
    if options.output:
        write_lines(options.output, lines)
    else:
        sys.stdout.writelines(lines)


def _fetch_missing(tagger: str, language: str) -> None:
    for model in models_needed(tagger):
        ensure(model)
    if tagger == "trankit" and not trankit.has_pack(language):
        packs.pack_name(language)  # a language that Trankit lacks is not worth a set-up
        environment.check()
        trankit.download_pack(language, shared.say)


def _line(sentence: Sentence, tags: Tags) -> str:
    return " ".join(map("/".join, zip(sentence.tokens, tags.values, strict=True))) + "\n"
