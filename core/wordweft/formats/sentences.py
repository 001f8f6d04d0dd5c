"""Making pairs of rows: finding their tokens, and setting their tags apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from wordweft.corpus import Pair, Sentence
from wordweft.formats import spacing, tagged, unspaced
from wordweft.formats.choices import WordRules
from wordweft.formats.rows import RawPair
from wordweft.formats.text import InputFile
from wordweft.tokenize import at_spaces, tokenize_all

_TOKEN = re.compile(r"[^ \t\n]+")


@dataclass(frozen=True)
class SideTexts:
    """The sentences of one language, as a file has them."""

    file: InputFile
    name: str
    texts: Sequence[str | Sentence]
    lines: Sequence[int]

    @cached_property
    def strings(self) -> list[str]:
        return [text for text in self.texts if isinstance(text, str)]

    def note(self, places: Sequence[int], finding: str) -> list[str]:
        return self.file.note_on([self.lines[n] for n in places], finding)


def pairs(
    files: Sequence[InputFile], rows: Sequence[RawPair], words: tuple[WordRules, WordRules]
) -> tuple[tuple[Pair, ...], list[str]]:
    lines = [row.line for row in rows]
    first = SideTexts(files[0], "source", [row.source for row in rows], lines)
    second = SideTexts(files[-1], "target", [row.target for row in rows], lines)
    looks = _spacing(first, words[0]), _spacing(second, words[1])
    ours, notes = _sentences(first, words[0], spacing.is_tokenized(*looks))
    theirs, more = _sentences(second, words[1], spacing.is_tokenized(*looks[::-1]))
    details = (map(attrgetter(name), rows) for name in ("label", "paragraph", "remark"))
    made = tuple(map(Pair, ours, theirs, *details))
    short = [n for n, pair in enumerate(made) if not (pair.source and pair.target)]
    more += first.note([n for n in short if any(made[n].shape)], "one side is empty")
    empty = [n for n in short if not any(made[n].shape)]
    more += first.note(empty, "there is no text, so the pair is empty")
    return made, [*notes, *more]


def alone(column: SideTexts, words: WordRules) -> tuple[list[Sentence], list[str]]:
    return _sentences(column, words, spacing.is_tokenized(_spacing(column, words)))


def _spacing(column: SideTexts, words: WordRules) -> spacing.Spacing:
    """What the user has said of one side is no evidence about the other."""
    if words.tokenized is not None:
        return spacing.Spacing.UNCLEAR
    return spacing.of(column.strings, words.characters)


def _sentences(
    column: SideTexts, words: WordRules, looks_tokenized: bool
) -> tuple[list[Sentence], list[str]]:
    if not (texts := column.strings):
        return [text for text in column.texts if isinstance(text, Sentence)], []
    if notation := tagged.notation(texts):
        return _tagged(column, notation)
    notes: list[str] = []
    if words.tokenized:
        sentences = at_spaces(_single_lines(column))
    elif words.tokenized is None and looks_tokenized:
        sentences, notes = _recognised(column)
    else:
        sentences = tokenize_all(texts, words.characters)
    places = unspaced.lacking(texts, candidates := unspaced.in_such_script(texts))
    finding = f"the {column.name} has no spaces between its words"
    if places and not words.tokenized:
        for n in places:
            sentences[n] = unspaced.cut(sentences[n])
        how = "so it was cut into likely words, or else into characters"
        return sentences, column.note(places, f"{finding}, {how}")
    places = places or [n for n in candidates if unspaced.has_phrase(texts[n])]
    return sentences, notes + column.note(places, f"{finding}, so a phrase may be one token")


def _recognised(column: SideTexts) -> tuple[list[Sentence], list[str]]:
    """Nobody has said that it is tokenised, so a tab or a line break is one more space."""
    texts = [text.strip("\t\n ") for text in column.strings]
    sentences = at_spaces(texts)
    for n in _with_breaks(texts):
        sentences[n] = Sentence(texts[n], tuple(map(re.Match.span, _TOKEN.finditer(texts[n]))))
    odd = [n for n, text in enumerate(texts) if spacing.looks_raw(text)]
    notes = column.note(odd, f"a mark touches a {column.name} word, and stays part of it")
    said = column.file.note(f"the {column.name} is tokenised already, and was left as it is")
    return sentences, [said, *notes] if notes or spacing.matters(texts) else notes


def _with_breaks(texts: Sequence[str]) -> list[int]:
    return [n for n, text in enumerate(texts) if "\t" in text or "\n" in text]


def _tagged(column: SideTexts, notation: tagged.Notation) -> tuple[list[Sentence], list[str]]:
    sentences = list(map(notation.sentence, _single_lines(column)))
    lacking = [n for n, each in enumerate(sentences) if each.tags and "" in each.tags.values]
    return sentences, [
        column.file.note(f"the {column.name} was read as {notation}"),
        *column.note(lacking, f"a {column.name} token lacks a tag, and was kept whole"),
    ]


def _single_lines(column: SideTexts) -> list[str]:
    texts = [text.strip("\t\n ") for text in column.strings]
    if broken := _with_breaks(texts):
        cause = "tokenised text has a tab or line break between its words"
        raise column.file.error(column.lines[broken[0]], cause)
    return texts
