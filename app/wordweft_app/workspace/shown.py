"""One pair in one layer, with all that the views draw of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import product

from wordweft.corpus import Pair
from wordweft.edits import Decisions, Status
from wordweft.links import Alignment, Link, Token, ends
from wordweft.predictions import Prediction
from wordweft.scoring.review import LinkReview, for_parts


class Mark(StrEnum):
    """How a link is drawn. The values are the legend's words."""

    SURE = "sure"
    CORRECT = "correct"
    POSSIBLE = "possible"
    WRONG = "wrong"
    MISSED = "missed"
    BOTH = "in both"
    ONLY_A = "only in A"
    ONLY_B = "only in B"


@dataclass(frozen=True)
class Shown:
    pair: Pair
    """Its tokens are morphemes where the alignment has cuts."""
    alignment: Alignment = field(default_factory=Alignment)
    gold: Alignment | None = None
    """Between whole words."""
    prediction: Prediction = field(default_factory=Prediction)
    threshold: float = 0
    status: Status = Status.UNTOUCHED
    calibrated: bool = False
    """Whether the scores are probabilities that nobody has reviewed yet."""
    rival: Alignment | None = None
    """Layer B, when the difference between two layers is shown."""
    decisions: Decisions | None = None

    @classmethod
    def of(
        cls,
        pair: Pair,
        alignment: Alignment,
        gold: Alignment | None = None,
        prediction: Prediction | None = None,
        threshold: float = 0,
    ) -> "Shown":
        """From a pair and a prediction of whole words. A morpheme has its word's scores."""
        parts = pair.cut(alignment.cuts)
        prediction = for_parts(prediction or Prediction(), alignment, parts.shape)
        return cls(parts, alignment, gold, prediction, threshold)

    @cached_property
    def marks(self) -> dict[Link, Mark]:
        if self.rival:
            a, b = self.alignment.links, self.rival.links
            kinds = ((a & b, Mark.BOTH), (a - b, Mark.ONLY_A), (b - a, Mark.ONLY_B))
            return {link: mark for links, mark in kinds for link in links}
        marks = dict.fromkeys(self.alignment.sure, Mark.CORRECT if self.gold else Mark.SURE)
        marks |= dict.fromkeys(self.alignment.possible, Mark.POSSIBLE)
        if self.gold:
            own = self.alignment
            missed = self.gold.sure - own.on_words().links
            marks |= dict.fromkeys(own.links - self.gold.recut(own.cuts).links, Mark.WRONG)
            marks |= {_parts(own, link)[0]: Mark.MISSED for link in missed}
        return marks

    @cached_property
    def review(self) -> LinkReview:
        scored = self.prediction, self.threshold, self.calibrated
        return LinkReview(self.pair.shape, self.alignment, *scored, self.decisions)

    @property
    def doubtful_links(self) -> frozenset[Link]:
        return self.review.doubtful_links

    @property
    def doubtful_words(self) -> list[Token]:
        return self.review.doubtful_words

    def text(self, token: Token) -> str:
        return self.pair.side(token.side).tokens[token.place]

    def score(self, link: Link) -> float | None:
        """Exact for a candidate link, and otherwise as the heatmap holds it."""
        heatmap = self.prediction.heatmap
        return self.prediction.scores.get(link, heatmap[link] if heatmap else None)

    def candidates(
        self, token: Token, phrase: Iterable[Token] = ()
    ) -> list[tuple[Link, float | None]]:
        """The word's best candidates and its other links, each with its score if there is one."""
        scored = self.prediction.scores or self.prediction.heatmap
        return [
            (x, score if scored else None)
            for x, score in self.review.candidates(token, phrase).items()
        ]


def _parts(alignment: Alignment, link: Link) -> list[Link]:
    """The links between the morphemes of two words."""
    source, target = ends(link)
    return list(product(alignment.places(*source), alignment.places(*target)))
