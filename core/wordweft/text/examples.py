"""A pair as an interlinear example, laid out by the Leipzig Glossing Rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordweft.corpus import BOUNDARY_MARKS, Pair, is_punctuation, segmented
from wordweft.links import Alignment, Side, Token, offsets
from wordweft.syllables import spelled_parts
from wordweft.text.romanize import romanized

_BOUNDARY = re.compile(f"([{re.escape(BOUNDARY_MARKS)}])")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}


@dataclass(frozen=True, slots=True)
class GlossPiece:
    text: str
    grammatical: bool = False
    """Such as 3SG or LOC, which is set in small capitals."""


@dataclass(frozen=True, slots=True)
class ExampleWord:
    typed: str
    morphemes: str
    """In Latin letters, with a mark at each boundary."""
    gloss: tuple[GlossPiece, ...]


@dataclass(frozen=True, slots=True)
class InterlinearExample:
    words: tuple[ExampleWord, ...]
    translation: str
    """In its quotation marks."""
    from_links: int
    """How many words or morphemes had no gloss, and got the words that they are linked to."""

    @property
    def needs_typed_line(self) -> bool:
        """Whether the morphemes differ from the words by more than their boundaries."""
        return any(
            _BOUNDARY.sub("", word.typed).casefold() != _BOUNDARY.sub("", word.morphemes).casefold()
            for word in self.words
        )


def described_side(pair: Pair, links: Alignment, languages: tuple[str, str]) -> Side:
    """The one with more glosses, or else more cuts, or else the one that is not English."""

    def claim(side: Side) -> tuple[int, int, bool, bool]:
        sentence = pair.side(side)
        return (
            sum(map(bool, sentence.glosses)),
            sum(cut.side is side for cut in links.cuts),
            languages[side].partition("-")[0] != "en",
            romanized(sentence.text) != sentence.text,
        )

    return max(Side, key=claim)


def example(pair: Pair, links: Alignment, side: Side) -> InterlinearExample:
    """`pair` has whole words. Punctuation stays with the word that it touches."""
    sentence, words, from_links = pair.side(side), list[ExampleWord](), 0
    parts, opening = pair.cut(links.cuts), ""
    for place, text in enumerate(sentence.tokens):
        own = sentence.glosses[place] if sentence.glosses else ""
        if is_punctuation(text) and not own:
            if words and not opening and not _opens(pair, side, place):
                words[-1] = _with_marks(words[-1], "", text)
            else:
                opening += text
            continue
        cuts = offsets(links.cuts, side, place)
        analysis = sentence.analyses[place] if sentence.analyses else ()
        form = "-".join(spelled_parts(text, cuts))
        if analysis and len(cuts) in (0, len(analysis) - 1):
            form = segmented(analysis)
        glosses = [*own.split("-", len(cuts)), *[""] * len(cuts)]
        partners = [_partners(parts, links, Token(side, n)) for n in links.places(side, place)]
        pieces: list[GlossPiece] = []
        for gloss, partner in zip(glosses, partners, strict=False):
            pieces += [GlossPiece("-")] if pieces else []
            pieces += _pieces(gloss) if gloss else [GlossPiece(partner)]
            from_links += bool(partner and not gloss)
        word = ExampleWord(text, romanized(form), _with_boundaries_of(form, pieces))
        words.append(_with_marks(word, opening, ""))
        opening = ""
    if opening:
        last = words.pop() if words else ExampleWord("", "", ())
        words.append(_with_marks(last, "", opening))
    return InterlinearExample(tuple(words), _quoted(pair.side(side.other).text), from_links)


def _opens(pair: Pair, side: Side, place: int) -> bool:
    """An opening bracket or quotation mark, or a mark that touches only the word after it."""
    spans, text = pair.side(side).spans, pair.side(side).text
    start, end = spans[place]
    touches_next = place + 1 < len(spans) and spans[place + 1][0] == end
    if text[start] in "\"'":
        return text.count(text[start], 0, start) % 2 == 0 and place + 1 < len(spans)
    return text[start] in "([{“‘«„¿¡" or (touches_next and spans[place - 1][1] < start)


def _with_marks(word: ExampleWord, before: str, after: str) -> ExampleWord:
    latin = romanized(before) + word.morphemes + romanized(after)
    return replace(word, typed=before + word.typed + after, morphemes=latin)


def _partners(parts: Pair, links: Alignment, token: Token) -> str:
    other = token.side.other
    words = parts.side(other).tokens
    places = sorted(link[other] for link in links.touching([token]))
    linked = " ".join(words[place] for place in places if not is_punctuation(words[place]))
    return ".".join(_BOUNDARY.sub(" ", linked).split())


def _pieces(gloss: str) -> list[GlossPiece]:
    """Several words for one are joined by full stops. The English pronoun I is no abbreviation."""
    pieces = re.split(r"([-=~.:;_<>\\/()\[\],+])", ".".join(gloss.split()))
    return [GlossPiece(text, text.isupper() and text != "I") for text in pieces if text]


def _with_boundaries_of(form: str, gloss: Sequence[GlossPiece]) -> tuple[GlossPiece, ...]:
    """A gloss has the boundaries of its form. Those that the form lacks become full stops."""
    if not any(piece.text.strip("-") for piece in gloss):
        return ()
    marks = _BOUNDARY.findall(form.strip(BOUNDARY_MARKS))
    places = [n for n, piece in enumerate(gloss) if _BOUNDARY.fullmatch(piece.text)]
    given = dict(zip(places, [*marks, *["."] * len(places)], strict=False))
    return tuple(GlossPiece(given[n]) if n in given else x for n, x in enumerate(gloss) if x.text)


def _quoted(translation: str) -> str:
    """Quotation marks around the whole of it give way to the example's own."""
    text = " ".join(translation.split())
    text = re.sub(r" ([.,;:!?।॥])(?= |$)", r"\1", text)  # as tokenised text has them
    closing = _QUOTES.get(text[:1])
    if closing and len(text) > 1 and text.find(closing, 1) == len(text) - 1:
        text = text[1:-1].strip()
    return f"\N{LEFT SINGLE QUOTATION MARK}{text}\N{RIGHT SINGLE QUOTATION MARK}" if text else ""
