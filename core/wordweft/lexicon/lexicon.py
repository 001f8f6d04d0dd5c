"""A corpus's lexicon: three tables, each counted when it is first read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.lexicon import extraction
from wordweft.lexicon.bitext import Bitext, LinkedPair, numbered
from wordweft.lexicon.table import EntryTable, counted
from wordweft.links import Alignment

TABLES = ("words", "links", "phrases")
LONGEST = 4
_LONGEST_ALLOWED = 20


@dataclass(frozen=True, slots=True)
class Lexicon:
    text: Bitext
    longest: int = LONGEST
    """The most words on a side of a phrase."""
    counted: dict[str, EntryTable] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if not 1 <= self.longest <= _LONGEST_ALLOWED:
            raise WordweftError(
                f"The longest phrase can have 1 to {_LONGEST_ALLOWED} words, not {self.longest}."
            )

    @property
    def words(self) -> EntryTable:
        """Linked words, with neighbours that are linked together as multi-word entries."""
        return self.table("words")

    @property
    def links(self) -> EntryTable:
        """One word on each side: every link counts by itself."""
        return self.table("links")

    @property
    def phrases(self) -> EntryTable:
        return self.table("phrases")

    def table(self, name: str) -> EntryTable:
        """By its name in `TABLES`."""
        if name not in self.counted:
            extractors: dict[str, Callable[[Bitext], extraction.Occurrences]] = {
                "words": extraction.groups,
                "links": extraction.links,
                "phrases": partial(extraction.phrases, longest=self.longest),
            }
            self.counted[name] = counted(self.text, extractors[name](self.text))
        return self.counted[name]


def build_lexicon(
    pairs: Corpus | Sequence[Pair],
    alignments: Sequence[Alignment | None] | None = None,
    *,
    sure_only: bool = False,
    longest: int = LONGEST,
) -> Lexicon:
    """The lexicon of the pairs with these alignments, or of a corpus with its own."""
    if alignments is None and not isinstance(pairs, Corpus):
        raise WordweftError("A lexicon is counted from links; give the pairs' alignments too.")
    return Lexicon(numbered(linked(pairs, alignments), sure_only=sure_only), longest)


def linked(
    pairs: Corpus | Sequence[Pair], alignments: Sequence[Alignment | None] | None = None
) -> Iterator[LinkedPair]:
    """The pairs that have an alignment."""
    corpus = Corpus.of(pairs, alignments)
    for position, (pair, alignment) in enumerate(zip(corpus.pairs, corpus.alignments, strict=True)):
        if alignment is not None:
            yield position, pair, alignment
