"""Putting a linguist's words, morphemes and glosses on a sentence, without changing its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import regex

from wordweft.corpus import BOUNDARY_MARKS, Morpheme, Sentence, Span, Tags, WordAnalysis
from wordweft.formats.choices import WordRules
from wordweft.tokenize import tokenize

NO_VALUE = ("***", "<Not Sure>")
"""What Toolbox and FieldWorks write where they know no morpheme, gloss or class."""
_PUNCTUATION = regex.compile(r"[\p{Terminal_Punctuation}\p{Ps}\p{Pe}\"“”„«»‹›…¿¡৷|/—–]")
_INNER_MARK = re.compile(r"(?<=[^-=~])(?=[-=~][^-=~])")
_RUN = re.compile(r"\S+")


@dataclass(frozen=True, slots=True)
class GlossedWord:
    form: str
    gloss: str = ""
    word_class: str = ""
    analysis: WordAnalysis = ()
    exact: bool = False
    """Whether any punctuation in it is known to be part of the word."""

    @property
    def is_analysed(self) -> bool:
        return bool(self.gloss or self.word_class or self.analysis)

    @property
    def full_gloss(self) -> str:
        """Its morphemes' glosses between hyphens, or else its own."""
        parts = [m.gloss.strip(BOUNDARY_MARKS).replace("-", ".") for m in self.analysis]
        return "-".join(parts) if any(parts) else self.gloss

    @property
    def tag(self) -> str:
        """Its own class, or else its stem's, without the features that may follow in brackets."""
        stems = [m for m in self.analysis if m.form == m.form.strip(BOUNDARY_MARKS)]
        classes = (m.word_class.partition(" (")[0] for m in [*stems, *self.analysis[:1]])
        return self.word_class or next(filter(None, classes), "")


def morphemes(form: str, gloss: str = "", word_class: str = "") -> WordAnalysis:
    """One morpheme, or several if they are written together, as `dog-s` above `dog-PL`."""
    gloss, word_class = ("" if text in NO_VALUE else text for text in (gloss, word_class))
    forms, glosses, classes = map(_INNER_MARK.split, (form, gloss, word_class))
    if len(forms) == 1 or (gloss and len(glosses) != len(forms)):
        return (Morpheme(form, gloss, word_class),) if form not in ("", *NO_VALUE) else ()
    blank = [""] * len(forms)
    classes = classes if len(classes) == len(forms) else [word_class, *blank]
    return tuple(map(Morpheme, forms, glosses if gloss else blank, classes))


def sentence(
    text: str, words: Sequence[GlossedWord], rules: WordRules
) -> tuple[Sentence, list[GlossedWord]]:
    """Each word is one token, and the text between them is tokenised as usual.

    Also gives the analysed words that are not in the text.
    """
    if not rules.tokenized:
        words = [_trimmed(word, rules.characters) for word in words]
    places = _in_order(text, words) or _by_likeness(text, words, rules)
    placed = {span: words[n] for n, span in places.items()}
    spans, at = list[Span](), 0
    for start, end in [*placed, (len(text), len(text))]:
        if gap := text[at:start].strip() and text[at:start]:
            cut = Sentence.tokenized(gap) if rules.tokenized else tokenize(gap, rules.characters)
            spans += [(at + a, at + b) for a, b in cut.spans]
        spans += [(start, end)] if start < end else []
        at = end
    own = [placed.get(span, _PLAIN) for span in spans]
    tags, glosses = tuple([w.tag for w in own]), tuple([w.full_gloss for w in own])
    analyses = tuple([word.analysis for word in own])
    made = Sentence(
        *(text, tuple(spans), Tags(tags, "", "file") if any(tags) else None),
        *(glosses if any(glosses) else (), analyses if any(analyses) else ()),
    )
    return made, [word for n, word in enumerate(words) if n not in places and word.is_analysed]


_PLAIN = GlossedWord("")


def _trimmed(word: GlossedWord, characters: str) -> GlossedWord:
    """Without the punctuation around it. A mark that its morphemes have too is a letter."""
    if word.exact or word.form.isalnum():
        return word
    spelled = "".join(morpheme.form for morpheme in word.analysis)
    letters = characters + "".join(mark for mark in ":?!/|" if mark in spelled)
    marks = "".join(mark for mark in _PUNCTUATION.findall(word.form) if mark not in letters)
    return replace(word, form=word.form.strip(marks) or word.form)


def _in_order(text: str, words: Sequence[GlossedWord]) -> dict[int, Span]:
    """Where each word is, if they all are there and no letters lie between them."""
    places, at = {}, 0
    for n, word in enumerate(words):
        start = text.find(word.form, at)
        if start < 0 or any(map(str.isalpha, text[at:start])):
            return {}
        at = start + len(word.form)
        if word.exact or word.is_analysed or any(map(str.isalnum, word.form)):
            places[n] = start, at
    return {} if any(map(str.isalpha, text[at:])) else places


def _by_likeness(text: str, words: Sequence[GlossedWord], rules: WordRules) -> dict[int, Span]:
    """The text was edited after it was analysed, or is in another spelling."""
    spans = list(_bare_runs(text, rules)) if words else []
    lettered = [n for n, word in enumerate(words) if any(map(str.isalnum, word.form))]
    ours = [words[n].form.casefold() for n in lettered]
    theirs = [text[start:end].casefold() for start, end in spans]
    return {
        n: span
        for _, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes()
        if b - a == d - c
        for n, span in zip(lettered[a:b], spans[c:d], strict=True)
    }


def _bare_runs(text: str, rules: WordRules) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        form = run[0] if rules.tokenized else _trimmed(GlossedWord(run[0]), rules.characters).form
        if any(map(str.isalnum, form)):
            start = run.start() + run[0].find(form)
            yield start, start + len(form)
