"""The Python API, which the command line is also built on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np

from wordweft.aligners import catalogue
from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.formats import writer
from wordweft.formats.choices import ROLES, Choices, WordRules
from wordweft.formats.link_transfer import first_difference, with_tokens_of
from wordweft.formats.writer import details
from wordweft.lazy import without_collector
from wordweft.link_arrays import Integers, LinkColumns, in_blocks
from wordweft.links import Alignment, Side
from wordweft.operations.align import predictor
from wordweft.pairing import files, inputs
from wordweft.pairing.files import Pairing
from wordweft.predictions import Prediction
from wordweft.progress import Report, ignore
from wordweft.project.layers import Run
from wordweft.project.project import SUFFIX, Project, Scope
from wordweft.scoring.metrics import Counts
from wordweft.text.languages import given as given_language

FileName = str | PathLike[str]
LinksOrCorpus = Corpus | Sequence[Alignment | None]


def read(
    path: FileName,
    target: FileName | None = None,
    *,
    links: FileName | None = None,
    tokenized: bool | Literal["source", "target"] = False,
    raw: bool = False,
    word_characters: str | tuple[str, str] = "",
    links_from: Literal[0, 1] | None = None,
    swap_links: bool = False,
    swap_sides: bool = False,
    sheet: str | None = None,
    header: int | None = None,
    columns: Mapping[str, str | int | None] | Sequence[str | int] = (),
    languages: tuple[str, str] | None = None,
    tiers: tuple[str, str] | None = None,
    encoding: str | None = None,
    layer: str | None = None,
    morphemes: bool = False,
) -> Corpus:
    """Reads parallel text from one file or two, or from a project.

    The text shows whether it is tokenised already. `tokenized` says that it is, on both sides or
    on one, and `raw` that any other side is not. `word_characters` are marks that count as
    letters, on both sides or on each.

    `columns` names a table's source, target and links by heading, letter or number from 1; or it
    maps any of source, target, links, id, paragraph and note to theirs. `header` is a row from 1,
    or 0 for none. `languages` also picks two from a TMX file or a header. `tiers` names the
    source's and the target's in a FieldWorks, Toolbox or ELAN file, as in `("tx", "ft")`.

    A project gives the links of `layer`, or else of its gold; of an annotation, the done pairs'.
    With `morphemes`, words that the annotation has cut give their parts as tokens.
    """
    if Path(path).suffix.lower() == SUFFIX:
        if target or links:
            raise WordweftError(f"{path} is a project, so it can't be read with {target or links}.")
        corpus = _read_project(Path(path), layer)
        if languages:
            source, translation = map(given_language, languages)
            corpus = replace(corpus, languages=(source, translation))
        corpus = corpus.turned() if swap_sides else corpus
    elif layer:
        raise WordweftError(f"{path} is not a project, so it has no layer “{layer}”.")
    else:
        roles = columns if isinstance(columns, Mapping) else dict(zip(ROLES, columns, strict=False))
        words = word_rules(tokenized, raw, word_characters)
        choices = Choices(
            words, links_from, swap_links, swap_sides, sheet, header, roles, languages, encoding
        )
        choices = replace(choices, tiers=_two_tiers(tiers))
        target_path, links_path = (Path(file) if file else None for file in (target, links))
        corpus = inputs.read(Path(path), target_path, links_path, choices)
    return corpus.by_morpheme() if morphemes else corpus


def _two_tiers(tiers: Sequence[str] | None) -> tuple[str, str] | None:
    match tiers.split(",") if isinstance(tiers, str) else tiers:
        case None:
            return None
        case [str(source), str(target)]:
            return source.strip(), target.strip()
    raise WordweftError("Give two tiers, the source's and the target's, as in tx,ft.")


def pair(
    source: FileName,
    target: FileName,
    *,
    split: Literal["sentences", "lines"] = "sentences",
    languages: tuple[str, str] | None = None,
    use_model: bool = True,
    device: str | None = None,
    encoding: str | None = None,
    tokenized: bool | Literal["source", "target"] = False,
    raw: bool = False,
    word_characters: str | tuple[str, str] = "",
    report: Report = ignore,
) -> Pairing:
    """Pairs the sentences, or the lines, of two plain text or Word files. No text is left out.

    It uses LaBSE if that is on this computer, and else says so in the corpus's notes. The choices
    about tokens are those of `read`.
    """
    words = word_rules(tokenized, raw, word_characters)
    choices = Choices(words, languages=languages, encoding=encoding)
    paths = Path(source), Path(target)
    return files.pair(paths, split, choices, report, use_model=use_model, device=device)


def word_rules(
    tokenized: bool | str, raw: bool, marks: str | tuple[str, str]
) -> tuple[WordRules, WordRules]:
    if isinstance(tokenized, str) and tokenized not in ("source", "target"):
        raise WordweftError(f"“{tokenized}” is not a side; say source or target.")
    source, target = (marks, marks) if isinstance(marks, str) else marks
    otherwise = False if raw else None
    return (
        WordRules(True if tokenized in (True, "source") else otherwise, source),
        WordRules(True if tokenized in (True, "target") else otherwise, target),
    )


def _read_project(path: Path, name: str | None) -> Corpus:
    with Project.open(path) as project, without_collector():
        layer = project.layers.named(name) if name else project.layers.gold
        layer = layer or project.layers.annotations[0]
        found = project.numbered(layer, Scope.PADDED, provenance=True)
        _, pairs, alignments = zip(*found, strict=True)
        linked = sum(alignment is not None for alignment in alignments)
        state = "aligned" if isinstance(layer, Run) else "done"
        note = f"{path.name}: {linked:,} of {len(pairs):,} pairs are {state} in “{layer.name}”."
        return Corpus(pairs, alignments, project.languages, (note,))


def write(
    path: FileName,
    pairs: Corpus | Sequence[Pair],
    alignments: Sequence[Alignment | None] | None = None,
    *,
    format: str | None = None,
) -> list[str]:
    """Writes the pairs with these alignments, or a corpus with its own, whole or not at all.

    The format is the one that the file's ending shows, or else TSV. Returns notes on what the
    format couldn't hold.
    """
    check_not_project(Path(path))
    format = writer.format_of(Path(path), format)
    corpus = Corpus.of(pairs, alignments)
    items = writer.items(corpus, format)
    writer.write(items, Path(path), format, corpus.languages)
    return writer.losses(details(items, format), format)


def check_not_project(output: Path) -> None:
    """A project is someone's work, and text written under its name would replace it."""
    if output.suffix.lower() == SUFFIX:
        raise WordweftError(f"{output} is a project's name; choose another for the output.")


def align(
    pairs: Corpus | Sequence[Pair],
    aligner: str = catalogue.DEFAULT,
    *,
    languages: tuple[str, str] | None = None,
    device: str | None = None,
    learn_from: Corpus | None = None,
    **settings: Any,
) -> list[Alignment]:
    """One alignment for each pair. The model must be on this computer: see `download_model`.

    `languages`, by default a corpus's own, say how to read Indic text in Latin letters.
    """
    chosen, corpus = catalogue.aligner(aligner, **settings), Corpus.of(pairs)
    languages = languages or corpus.languages
    predictions = predict(
        corpus.pairs, chosen, languages=languages, device=device, learn_from=learn_from
    )
    return [Alignment.predicted(p.scores, chosen.settings.threshold) for p in predictions]


def predict(
    pairs: Sequence[Pair],
    aligner: catalogue.Aligner,
    *,
    languages: tuple[str, str] = ("", ""),
    device: str | None = None,
    learn_from: Corpus | None = None,
    report: Report = ignore,
) -> Iterator[Prediction]:
    """Each pair's scored candidates, as they are ready.

    Learning reports its `LearningResult`, and a statistical aligner's training its `Progress`.
    """
    if learn_from and not aligner.learns:
        raise WordweftError(f"{aligner.title} can't learn from gold; Weft can.")
    if learn_from and not learn_from.linked_pairs:
        raise WordweftError("The pairs to learn from have no links.")

    def prepared(given: Sequence[Pair]) -> Sequence[Pair]:
        return tag(given, languages=languages, device=device) if aligner.needs_tags else given

    pairs, examples = prepared(pairs), []
    if learn_from:
        learn_from = with_tokens_of(pairs, learn_from)  # so that shared pairs are held out
        linked = zip(prepared(learn_from.pairs), learn_from.alignments, strict=True)
        examples = [(pair, gold) for pair, gold in linked if gold]
    ready = predictor(
        [aligner],
        pairs,
        report,
        languages=languages,
        device=device,
        examples=examples,
        heatmaps=False,
    )
    return (own for (own,) in ready(pairs))


def tag(
    pairs: Corpus | Sequence[Pair],
    *,
    languages: tuple[str, str] | None = None,
    device: str | None = None,
) -> Sequence[Pair]:
    """The pairs, with tags from the built-in tagger on each sentence that has none."""
    from wordweft.encoder.reading import Reading
    from wordweft.tagging import catalogue as taggers

    corpus = Corpus.of(pairs)
    reading = Reading.of(corpus.pairs, languages or corpus.languages)
    bare = [reading.sentence(p, s) for p in corpus.pairs for s in Side if not p.side(s).tags]
    found = iter(list(taggers.tag(bare, device=device)) if bare else ())

    def tagged(sentence: Sentence) -> Sentence:
        return sentence if sentence.tags else replace(sentence, tags=next(found))

    return [replace(p, source=tagged(p.source), target=tagged(p.target)) for p in corpus.pairs]


def score(gold: LinksOrCorpus, predicted: LinksOrCorpus) -> Counts:
    """The counts over the pairs that have gold. Two corpora must have the same tokens."""
    texts = [given.pairs for given in (gold, predicted) if isinstance(given, Corpus)]
    if len(texts) == 2 and (number := first_difference(texts[0], texts[1])):
        raise WordweftError(f"Pair {number:,} has other tokens in the prediction than in the gold.")
    return total(pair_counts(_alignments(gold), _alignments(predicted)))


def pair_counts(
    gold: Sequence[Alignment | None], predicted: Sequence[Alignment | None]
) -> Integers:
    """A row for each pair that has gold, as `LinkColumns.counted_against` gives them."""
    if len(gold) != len(predicted):
        raise WordweftError(f"The gold has {len(gold):,} pairs, the prediction {len(predicted):,}.")
    truths, guesses = (map(LinkColumns.of, in_blocks(list(each))) for each in (gold, predicted))
    rows = (a.counted_against(b)[b.given] for a, b in zip(guesses, truths, strict=True))
    return np.concatenate([np.empty((0, 4), np.int64), *rows])


def total(rows: Integers) -> Counts:
    predicted, sure, sure_hits, possible_hits = rows.sum(axis=0).tolist()
    return Counts(predicted, sure, sure_hits, possible_hits, len(rows))


def download_model(model: str = "labse") -> Path:
    """Fetches a model from huggingface.co unless it is here already, and returns its folder."""
    from wordweft.encoder import download, models

    model = models.canonical(model)
    if models.is_whole(model):
        return models.find(model)
    return download.fetch(download.offer(model), lambda _: None)


def _alignments(given: LinksOrCorpus) -> Sequence[Alignment | None]:
    return given.alignments if isinstance(given, Corpus) else given
