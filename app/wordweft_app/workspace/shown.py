"""One pair in one layer, with all that the views draw of it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import product

from wordweft.corpus import Pair
from wordweft.edits import Status
from wordweft.links import Alignment, Link, Side, Token, ends
from wordweft.predictions import Prediction
from wordweft.scoring import doubt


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
        prediction, parts = prediction or Prediction(), pair.cut(alignment.cuts)
        if alignment.cuts:
            rows, columns = (
                [alignment.word(Token(side, n)) for n in range(parts.shape[side])] for side in Side
            )
            scores = {
                x: s for link, s in prediction.scores.items() for x in _parts(alignment, link)
            }
            heatmap = prediction.heatmap and prediction.heatmap.taken(rows, columns)
            prediction = replace(prediction, scores=scores, heatmap=heatmap)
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
    def _corrected(self) -> set[Token]:
        """Words that a person has already decided on."""
        suggested = Alignment.above(self.prediction.scores, self.threshold).sure
        changed = suggested ^ self.alignment.sure | self.alignment.possible
        return {token for link in changed for token in ends(link)} | self.alignment.unaligned

    @cached_property
    def doubtful_links(self) -> set[Link]:
        scores = self.prediction.scores if self.calibrated else {}
        return {
            link
            for link in self.alignment.sure & scores.keys()
            if doubt.doubtful_link(scores, self.threshold, link)
            and self._corrected.isdisjoint(ends(link))
        }

    @cached_property
    def doubtful_words(self) -> list[Token]:
        """In reading order, source first. Every doubtful link starts at one of them."""
        if not self.calibrated:
            return []
        doubts = doubt.word_doubts(self.prediction.scores, self.threshold, self.pair.shape)
        tokens = (Token(side, n) for side in Side for n in range(self.pair.shape[side]))
        doubtful = {t for t in tokens if doubts.of(t) > doubt.DOUBTFUL} - self._corrected
        return sorted(doubtful | {ends(link)[0] for link in self.doubtful_links})

    def text(self, token: Token) -> str:
        return self.pair.side(token.side).tokens[token.place]

    def score(self, link: Link) -> float | None:
        """Exact for a candidate link, and otherwise as the heatmap holds it."""
        heatmap = self.prediction.heatmap
        return self.prediction.scores.get(link, heatmap[link] if heatmap else None)

    def candidates(self, token: Token, most: int = 6) -> list[tuple[Link, float | None]]:
        """The word's links, and its other best candidates, by score."""
        places = range(len(self.pair.side(token.side.other)))
        scored = [(link := token.link_to(place), self.score(link)) for place in places]
        scored.sort(key=lambda item: -(item[1] or 0))
        links = self.alignment.links
        return [
            (x, s)
            for n, (x, s) in enumerate(scored)
            if x in links or (n < most and s and s >= 0.01)
        ]


def _parts(alignment: Alignment, link: Link) -> list[Link]:
    """The links between the morphemes of two words."""
    source, target = ends(link)
    return list(product(alignment.places(*source), alignment.places(*target)))
