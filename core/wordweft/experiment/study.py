"""What an experiment is to do: the rows of its table, and the split of each corpus."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from wordweft import api
from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.settings import VectorSettings
from wordweft.corpus import Corpus, Pair
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.experiment.signature import DataDigests
from wordweft.experiment.split import SplitSizes, divide
from wordweft.tagging import catalogue as taggers
from wordweft.tagging.model import models_needed
from wordweft.text import languages
from wordweft.tuning.recipe import PAPER_OBJECTIVES, Recipe

PAPER = (
    *("fast-align", "ibm4", "eflomal"),
    *("simalign-argmax", "simalign-itermax", "simalign-match", "awesome"),
    *("embed-add", "embed-concat"),
)
"""The aligners in Table 1 of James and Krishnamurthy's paper, with IBM 4 for its GIZA++."""

DIRECTIONS = ("forward", "reverse", "both")


@dataclass(frozen=True, slots=True)
class ExperimentRow:
    aligner: Aligner
    tagged: bool = False
    tuned: bool = False

    @property
    def name(self) -> str:
        return self.aligner.title + self.variant

    @property
    def variant(self) -> str:
        return (", tagged" if self.tagged else "") + (", fine-tuned" if self.tuned else "")

    @property
    def compares_vectors(self) -> bool:
        """Whether it works with any encoder, and so with a tagged input or a fine-tuned model."""
        return isinstance(self.aligner.settings, VectorSettings)


def table(ids: Iterable[str], *, tags: bool, tuning: bool) -> list[ExperimentRow]:
    """In the paper's order, in which the rows that can share a pass of the model are together."""
    plain = [
        ExperimentRow(each) for each in {a.id: a for a in map(catalogue.aligner, ids)}.values()
    ]
    varied = [
        ExperimentRow(row.aligner, tagged, tuned)
        for tagged in ((False, True) if tags else (False,))
        for tuned in ((False, True) if tuning else (False,))
        for row in plain
        if row.compares_vectors and (tagged or not row.aligner.needs_tags)
    ]
    modelless = [row for row in plain if not row.aligner.model]
    return modelless + varied + [r for r in plain if r.aligner.model and not r.compares_vectors]


@dataclass(frozen=True, slots=True, kw_only=True)
class Study:
    split: str = "70/30"
    seed: int = 1
    """Draws the split, and starts fine-tuning and Eflomal."""
    direction: str = "forward"
    aligners: Sequence[str] = (*PAPER, catalogue.DEFAULT)
    tags: bool = True
    """Whether there are rows with tagged input."""
    tuning: bool = True
    """Whether there are rows with a fine-tuned model."""
    recipe: Recipe = field(default_factory=lambda: Recipe(objectives=PAPER_OBJECTIVES))
    """Its model and layer also serve the rows that are not fine-tuned."""
    tagger: str = taggers.DEFAULT
    stem: int = 0
    """For the statistical rows. The paper's tools compare whole words."""

    def __post_init__(self) -> None:
        SplitSizes.of(self.split)
        if self.direction not in DIRECTIONS:
            raise WordweftError(f"The direction must be {' or '.join(DIRECTIONS)}.")
        if self.tagger not in taggers.TAGGERS:
            raise WordweftError(f"The tagger must be {' or '.join(taggers.TAGGERS)}.")
        if not self.rows:
            raise WordweftError("The experiment has no rows; choose more aligners.")
        if "supervised" in self.recipe.objectives:
            raise WordweftError(
                "An experiment fine-tunes on text alone, so it can't be supervised."
            )
        self._statistical(catalogue.aligner("eflomal"))  # checks the seed and the stem

    @property
    def rows(self) -> list[ExperimentRow]:
        return table(self.aligners, tags=self.tags, tuning=self.tuning)

    def models(self, pairs: Iterable[Pair] | None = None) -> list[str]:
        """The encoders that it needs: the built-in tagger's too, unless these pairs have tags."""
        used = [self.recipe.model if r.compares_vectors else r.aligner.model for r in self.rows]
        if any(row.tagged for row in self.rows):
            used += models_needed(self.tagger, pairs)
        return list(dict.fromkeys(map(models.canonical, filter(None, used))))

    def aligner(self, row: ExperimentRow, training: Path | None, tuned: Path | None) -> Aligner:
        """A row's aligner, given the project of training pairs and any fine-tuned model."""
        if row.aligner.is_statistical:
            return self._statistical(row.aligner).configured(extra=str(training or ""))
        # Quicker arithmetic differs from processor to processor, and so would the scores.
        aligner = row.aligner.configured(exact=True) if row.aligner.model else row.aligner
        if not row.compares_vectors:
            return aligner
        layer = {"layer": self.recipe.layer} if self.recipe.layer else {}
        return aligner.configured(model=tuned or self.recipe.model, tagged=row.tagged, **layer)

    def _statistical(self, aligner: Aligner) -> Aligner:
        return aligner.configured(symmetrize="grow-diag-final-and", stem=self.stem, seed=self.seed)


@dataclass(frozen=True, slots=True)
class Material:
    """One language pair's text. A name such as "en-te" also gives the languages."""

    name: str
    corpus: Corpus
    """Its pairs with gold can be tested on, and any pair that is not can be trained on."""
    extra: Corpus | None = None
    """More text to train on."""

    @classmethod
    def read(cls, path: Path, extra: Sequence[Path] = (), **hints: Any) -> "Material":
        """`extra` is one file or two, and `hints` are those of `api.read` for the gold.

        The extra text follows it in which side is the source, and in which marks are letters.
        """
        if len(extra) > 2:
            raise WordweftError("Extra text is one file of pairs, or two files line by line.")
        name = path.stem
        if hints.get("swap_sides") and _languages_in(name):
            name = "-".join(reversed(name.split("-")))
        alike = {key: hints[key] for key in ("swap_sides", "word_characters") if key in hints}
        return cls(name, api.read(path, **hints), api.read(*extra, **alike) if extra else None)


@dataclass(frozen=True, slots=True)
class SplitCorpus:
    """One language pair in one direction: a column of the table."""

    name: str
    train: Sequence[Pair]
    test: Corpus

    @classmethod
    def of(cls, material: Material, study: Study) -> "SplitCorpus":
        name, corpus, extra = material.name, material.corpus, material.extra or Corpus((), ())
        if (named := _languages_in(name)) and not _opposed(corpus.languages, named):
            corpus = replace(corpus, languages=named)
        turn = _opposed(corpus.languages, extra.languages)
        more = [pair.turned() for pair in extra.pairs] if turn else extra.pairs
        train, test = divide(name, corpus, more, SplitSizes.of(study.split), study.seed)
        if not train and any(row.tuned for row in study.rows):
            raise WordweftError(
                f"The split leaves {name} nothing to fine-tune on; test on fewer, or add text."
            )
        return cls(name, train, test)

    @property
    def training_digest(self) -> str:
        return DataDigests.of(self.train, [None] * len(self.train)).text

    def directions(self, direction: str) -> Iterator["SplitCorpus"]:
        if direction != "reverse":
            yield self
        if direction != "forward":
            source, target = self.test.languages
            by_language = self.name == f"{source}-{target}"
            name = f"{target}-{source}" if by_language else f"{self.name}-reversed"
            yield SplitCorpus(name, [pair.turned() for pair in self.train], self.test.turned())


def _languages_in(name: str) -> tuple[str, str] | None:
    named = [languages.recognized(part) for part in name.split("-")]
    return (named[0], named[1]) if len(named) == 2 and all(named) else None


def _opposed(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two pairs of languages, where "" is unknown, are the other way round."""

    def shared(first: Sequence[str], second: Sequence[str]) -> bool:
        return any(a and a == b for a, b in zip(first, second, strict=True))

    return shared(one, other[::-1]) and not shared(one, other)
