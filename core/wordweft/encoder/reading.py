"""How the encoder is to read a corpus, where that is not as it was typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordweft.corpus import Pair, Sentence
from wordweft.encoder.coverage import sample_positions
from wordweft.links import Side
from wordweft.text import languages
from wordweft.text.deromanize.conversion import Romanization
from wordweft.text.deromanize.detection import detect
from wordweft.text.deromanize.wordlists import SCRIPTS
from wordweft.text.legacy_fonts import legacy_font


@dataclass(frozen=True, slots=True)
class Reading:
    sides: tuple[Romanization | None, ...] = (None, None)
    warning: str | None = None
    """Says that a side can't be read at all, which holds for every pair."""

    @classmethod
    def of(cls, corpus: Sequence[Pair], declared: tuple[str, str]) -> "Reading":
        """Raises `UnclearLanguageError` if a romanised side's language has to be given."""
        sample = [corpus[n] for n in sample_positions(len(corpus))]
        sides: list[Romanization | None] = []
        warning = None
        for side in Side:
            language = languages.code(declared[side]) or declared[side]
            sentences = [pair.side(side) for pair in sample]
            may_be_indic = not language or language in SCRIPTS
            if may_be_indic and (font := legacy_font(sentence.text for sentence in sentences)):
                warning = (
                    f"The {side.name.lower()} is typed for a pre-Unicode font ({font}), "
                    "which the model can't read. Convert it to Unicode."
                )
                sides.append(None)
            else:
                sides.append(detect(sentences, language, side))
        return cls(tuple(sides), warning)

    @property
    def notes(self) -> list[str]:
        found = zip(Side, self.sides, strict=True)
        return [f"The {side.name.lower()} is read as {how}." for side, how in found if how]

    def sentence(self, pair: Pair, side: Side) -> Sentence:
        """One side as the encoder sees it."""
        romanization = self.sides[side]
        return romanization.in_script(pair.side(side)) if romanization else pair.side(side)

    def pair(self, pair: Pair) -> Pair:
        if not any(self.sides):
            return pair
        return Pair(self.sentence(pair, Side.SOURCE), self.sentence(pair, Side.TARGET))


AS_TYPED = Reading()
