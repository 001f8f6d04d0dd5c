"""Every aligner, described without importing any of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, Self

from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.settings import (
    CombinedSettings,
    EmbeddingSettings,
    EntmaxSettings,
    ImportedSettings,
    NeuralSettings,
    Settings,
    SimAlignSettings,
    SoftmaxSettings,
    WeftSettings,
)
from wordweft.aligners.statistical.settings import DEFAULTS as STATISTICAL
from wordweft.aligners.statistical.settings import StatisticalSettings
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.predictions import Matrix


class CorpusEvidence(Protocol):
    def evidence(self, pair: Pair) -> Matrix:
        """What the other pairs say about each cell of this one."""


@dataclass(frozen=True, slots=True)
class Aligner:
    id: str
    title: str
    summary: str
    settings: Settings
    factory: str = ""
    """For a neural aligner, the function that gives its `Extractor`, as module:name."""
    learns: bool = False
    """Whether it has a head that learns from corrections. Its scores are then probabilities."""
    head: bytes | None = field(default=None, repr=False)
    """A learned head to use in place of the shipped one."""
    statistics: CorpusEvidence | None = field(default=None, repr=False)
    """For Weft, what the corpus says about its own words."""

    def configured(self, **changes: Any) -> Self:
        """A copy with other settings. A known or fine-tuned model brings its best layer."""
        known = asdict(self.settings)
        if unknown := changes.keys() - known.keys():
            raise WordweftError(f"{self.title} has no setting “{min(unknown)}”.")
        if "model" in changes:
            changes["model"] = model = models.canonical(str(changes["model"]))
            if "layer" in known and (layer := models.best_layer(model)):
                changes.setdefault("layer", layer)
        for name, option in self.settings.options():
            if option.file and changes.get(name):  # a run may go on from another folder
                changes[name] = str(Path(changes[name]).expanduser().resolve())
        return replace(self, settings=replace(self.settings, **changes))

    def with_head(self, head: bytes) -> Self:
        if not self.learns:
            raise WordweftError(f"{self.title} can't use what Weft has learned.")
        return replace(self, head=head)

    @property
    def model(self) -> str:
        """The encoder that it needs, or "" if it is not neural."""
        return self.settings.model if isinstance(self.settings, NeuralSettings) else ""

    @property
    def is_statistical(self) -> bool:
        return isinstance(self.settings, StatisticalSettings)

    @property
    def family(self) -> str:
        if self.is_statistical:
            return "Statistical: trained on your text"
        return "Neural" if self.model else "From a word list"

    @property
    def needs_tags(self) -> bool:
        return isinstance(self.settings, NeuralSettings) and self.settings.tagged

    @property
    def run_name(self) -> str:
        """The title, with the model, the input and the head when they are not the usual ones."""
        usual, parts = _STORED[self.id], [self.title]
        if self.model != usual.model:
            parts.append(models.title(self.model))
        if self.needs_tags != usual.needs_tags:
            parts.append("tagged")
        if self.head:
            parts.append("learned elsewhere")
        return ", ".join(parts)


_STATISTICAL = {
    "ibm1": ("IBM 1", "Word translation probabilities by EM. Ignores word order."),
    "ibm2": ("IBM 2", "Adds the words' positions."),
    "hmm": ("HMM", "Each link depends on the one before it."),
    "ibm4": ("IBM 4", "Thot's IBM 4, trained in GIZA++'s stages. Slow."),
    "fast-align": ("FastAlign", "IBM 2 drawn to the diagonal. Quick."),
    "eflomal": ("Eflomal", "Bayesian, by sampling. The most accurate of these."),
}
_ALL = (
    Aligner(
        "weft",
        "Weft",
        "The most accurate, for any language. Learns from your corrections.",
        WeftSettings(),
        "wordweft.aligners.weft.aligner:extractor",
        learns=True,
    ),
    Aligner(
        "simalign-argmax",
        "SimAlign Argmax",
        "Words that are each other's best match. Few links, mostly right.",
        SimAlignSettings(),
        "wordweft.aligners.simalign:argmax",
    ),
    Aligner(
        "simalign-itermax",
        "SimAlign Itermax",
        "Argmax, then a second round for the words left over.",
        SimAlignSettings(),
        "wordweft.aligners.simalign:itermax",
    ),
    Aligner(
        "simalign-match",
        "SimAlign Match",
        "The best one-to-one matching. Links nearly every word.",
        SimAlignSettings(),
        "wordweft.aligners.simalign:match",
    ),
    Aligner(
        "awesome",
        "awesome-align",
        "Links that are likely in both directions, by softmax.",
        SoftmaxSettings(),
        "wordweft.aligners.awesome:softmax",
    ),
    Aligner(
        "awesome-entmax",
        "awesome-align entmax",
        "The same by entmax, which gives most links exactly zero.",
        EntmaxSettings(),
        "wordweft.aligners.awesome:entmax",
    ),
    Aligner(
        "embed-add",
        "Embed add",
        "Each word's vector plus its tag's, matched by cosine.",
        EmbeddingSettings(),
        "wordweft.aligners.embedding:add",
    ),
    Aligner(
        "embed-concat",
        "Embed concat",
        "Each word's vector joined to its tag's, matched by cosine.",
        EmbeddingSettings(),
        "wordweft.aligners.embedding:concatenate",
    ),
    *(
        Aligner(id_, title, summary, STATISTICAL[id_])
        for id_, (title, summary) in _STATISTICAL.items()
    ),
    Aligner(
        "dictionary",
        "Dictionary",
        "Your word list, with names, numbers and word groups.",
        DictionarySettings(),
    ),
)
ALIGNERS = {aligner.id: aligner for aligner in _ALL}
DEFAULT = _ALL[0].id

# These two make runs from what a project has, so they are not offered with the rest.
COMBINED = Aligner("combined", "Combined", "Other runs, combined.", CombinedSettings())
IMPORTED = Aligner("imported", "Imported", "Another tool's output.", ImportedSettings())
_STORED = {aligner.id: aligner for aligner in (*_ALL, COMBINED, IMPORTED)}


def aligner(id: str = DEFAULT, **settings: Any) -> Aligner:
    if id.lower() not in ALIGNERS:
        raise WordweftError(f"There is no aligner “{id}”; choose from {', '.join(ALIGNERS)}.")
    return ALIGNERS[id.lower()].configured(**settings)


def learns(id: str) -> bool:
    """Whether the aligner that made a run has a head that learns."""
    return id in ALIGNERS and ALIGNERS[id].learns


def stored(id: str, settings: Mapping[str, object]) -> Aligner:
    """The aligner that made a run."""
    if id not in _STORED:
        raise WordweftError(f"This Wordweft has no aligner “{id}”; upgrade to use it.")
    return replace(_STORED[id], settings=replace(_STORED[id].settings, **settings))  # type: ignore[arg-type]
