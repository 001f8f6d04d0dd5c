"""Reading and writing CoNLL-U, the format of Universal Dependencies.

A file holds one language, unless its sentences take turns as `# side = source` and `target`.
What is written follows the specification at universaldependencies.org/format.html.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from urllib.parse import quote, unquote

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value, parse_line, parse_pair_value

from wordweft import limits
from wordweft.corpus import UPOS, Pair, Sentence, normalized
from wordweft.formats import pharaoh, tagged
from wordweft.formats.rows import RawCorpus, RawPair, RawSide, unbroken
from wordweft.formats.tagged import TaggedWords
from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Side
from wordweft.text.labelled_spans import OUTSIDE

Comments = dict[str, str | None]

_FIELDS = ("id", "form", "lemma", "upos", "xpos")
_PARSERS = {"id": lambda cells, n: parse_id_value(cells[n].strip())}  # the rest stay text
_WORD_LINE = re.compile(r"\s*(?:1(?:-\d+)?|0\.\d+)(?:\t[^\t]*){9}\s*")
_MULTI_WORD = re.compile(rb"\n\d+-\d+\t")
_GLOSS = re.compile(r"[\t|]Gloss=([^|\t]*)")
_LABEL = re.compile(r"[\t|](?i:NER?)=(?:O|([BIESLU])-([^|\s]+))(?=\||\s*$)")
_SPACE = re.compile(r"\s+")
_PROJECTED = re.compile(r"[\t|]Projected=([^|\s]*)")
_OWN_FORM = re.compile(r"[\t|]WordweftForm=([^|\s]*)[^\t]*$")
"""Keeps a token that the FORM column can't hold, with percent escapes."""
_NOT_IN_FORM = re.compile(r"^\s+|\s+$|(?<=\s)\s+|[\v\f\x1c-\x1e\x85\u2028\u2029]")
_EMPTY = "1" + "\t_" * 8 + "\tWordweftForm=\n"
"""A sentence must have a word, so an empty side gets one whose own form is empty."""
_SIDES = [f"# side = {side.name.lower()}" for side in Side]


def matches(file: TextFile) -> bool:
    first = next((line for line in file.top if line[0] != "#"), "")
    return bool(_WORD_LINE.fullmatch(first)) or any(side in file.top[:5] for side in _SIDES)


def holds_pairs(file: TextFile) -> bool:
    return matches(file) and all(side.encode() in file.data for side in _SIDES)


def one_side(file: TextFile) -> RawSide:
    limits.check_count(file.path, file.data.count(b"\n1\t"), "sentences")
    return _side(file, [words for words, _ in _sentences(file)])


def labelled(file: TextFile) -> list[TaggedWords]:
    """The sentences, with their spans' labels in the place of their tags."""
    return [replace(words, tags=words.labels) for words, _ in _sentences(file)]


def read(file: TextFile) -> RawCorpus:
    limits.check_count(file.path, file.data.count(_SIDES[0].encode()), "pairs")
    sides: tuple[list[TaggedWords], list[TaggedWords]] = [], []
    given = []
    for n, (words, comments) in enumerate(_sentences(file)):
        if comments.get("side") != (due := Side(n % 2).name.lower()):
            raise file.error(words.line, f"a sentence with “# side = {due}” should be next")
        sides[n % 2].append(words)
        given.append((comments.get("links"), comments.get("pair_id")))
    if len(given) % 2:
        raise file.error(sides[0][-1].line, "this sentence has no translation after it")
    ours, theirs = (_side(file, side) for side in sides)
    rows = [
        RawPair(other.line, one.sentence, other.sentence, links, label, one.paragraph)
        for one, other, (links, label) in zip(
            ours.sentences, theirs.sentences, given[1::2], strict=True
        )
    ]
    return RawCorpus(
        rows, True, notes=tuple(dict.fromkeys(ours.notes + theirs.notes)), links_from=0
    )


def _side(file: TextFile, sentences: Sequence[TaggedWords]) -> RawSide:
    count = len(_MULTI_WORD.findall(file.data))
    if file.data.startswith(b"1-"):
        count += 1
    more = f"; multi-word tokens ({count:,}) were split into their words" if count else ""
    return tagged.side(file, sentences, "CoNLL-U", more)


def _sentences(file: TextFile) -> Iterator[tuple[TaggedWords, Comments]]:
    paragraph, paragraphs = None, 0
    for filled, run in groupby(file.numbered(), key=lambda line: bool(line[1].strip())):
        if not filled:
            continue
        lines = list(run)
        comments = dict(parse_pair_value(line[1:]) for _, line in lines if line[0] == "#")
        if "newpar" in comments or "newpar id" in comments:
            paragraphs += 1
            paragraph = comments.get("newpar id") or str(paragraphs)
        label = comments.get("pair_id") if "side" in comments else None
        words = TaggedWords(lines[0][0], label or comments.get("sent_id"), paragraph)
        _add_words(file, nodes := [line for line in lines if line[1][0] != "#"], words)
        if nodes or "side" in comments:
            yield words, comments


def _add_words(file: TextFile, lines: list[tuple[int, str]], words: TaggedWords) -> None:
    """Tokens are the numbered words, which tags and other tools' links refer to.

    So a multi-word token gives its parts, and an empty node gives nothing.
    """
    tokens = []
    for number, line in lines:
        try:
            token = parse_line(line, _FIELDS, _PARSERS)
        except (ParseException, ValueError):
            token = None
        if not token or "xpos" not in token or not token["form"].strip(" "):
            raise file.error(number, "this is not a CoNLL-U line of id, word, lemma and tags")
        if not isinstance(token["id"], tuple):
            if own := "WordweftForm=" in line and _OWN_FORM.search(line):
                token["form"] = unquote(own[1])
            if not token["form"]:
                continue
            tokens.append(token)
            gloss = "Gloss=" in line and _GLOSS.search(line)
            words.glosses.append(gloss[1].strip().replace(r"\p", "|") if gloss else "")
            _add_label(line, words)
            if token["id"] != len(tokens):
                cause = f"word {len(tokens)} should be next; look for a missing or blank line"
                raise file.error(number, cause)
    column = "upos" if any(token["upos"] not in "_" for token in tokens) else "xpos"
    for token in tokens:
        words.add(token["form"].strip(" "), "" if token[column] == "_" else token[column].strip())


def _add_label(line: str, words: TaggedWords) -> None:
    """The label of a span is in MISC, as is the mark of what is projected."""
    label = ""
    if "=" in line and (found := _LABEL.search(line)):
        letter = "B" if found[1] in ("B", "S", "U") else "I"
        label = f"{letter}-{_SPACE.sub('_', unquote(found[2]))}" if found[1] else OUTSIDE
    if "Projected=" in line and (marks := _PROJECTED.search(line)):
        if "POS" in marks[1]:
            words.projected_tags += (len(words.labels),)
        if "NER" in marks[1]:
            words.projected_labels += (len(words.labels),)
    words.labels.append(label)


class Dumper:
    """Writes one side of each pair, or both. It remembers the open paragraph and the ids."""

    def __init__(self, *sides: Side) -> None:
        self._sides = sides
        self._paragraph: str | None = None
        self._ids: set[str] = set()

    def __call__(self, number: int, pair: Pair, alignment: Alignment | None) -> str:
        both, text = len(self._sides) > 1, ""
        for side in self._sides:
            last, fresh = both and side is Side.TARGET, pair.paragraph != self._paragraph
            self._paragraph = pair.paragraph
            name, sentence = side.name.lower(), pair.side(side)
            sent_id = f"{number}-{name}" if both else self._sent_id(number, pair.label)
            comments = {
                "newpar id": pair.paragraph if fresh else None,
                "sent_id": sent_id,
                "side": name,
                "pair_id": pair.label if last or (not both and pair.label != sent_id) else None,
                "links": (pharaoh.dump(alignment) or pharaoh.NONE) if last and alignment else None,
            }
            text += "".join(f"# {k} = {' '.join(v.split())}\n" for k, v in comments.items() if v)
            text += "".join(_sentence_lines(sentence)) if sentence else f"# text = _\n{_EMPTY}"
            text += "\n"
        return normalized(text)

    def _sent_id(self, number: int, label: str | None) -> str:
        """It must be unique, and have no space or slash."""
        sent_id = re.sub(r"[\s/]+", "_", normalized(label or str(number)))
        while sent_id in self._ids:
            sent_id += f"-{number}"
        self._ids.add(sent_id)
        return sent_id


def _sentence_lines(sentence: Sentence) -> Iterator[str]:
    """The text, and a line for each word. The words and their spaces must spell the text."""
    tokens = unbroken(sentence.tokens)
    starts = {start for start, _ in sentence.spans}
    forms = [token if token.isprintable() else _form(token) for token in tokens]
    spaces = ["" if end in starts else " " for _, end in sentence.spans]
    yield f"# text = {''.join(map(str.__add__, forms, spaces)).rstrip(' ')}\n"
    given = ("NER", sentence.labels), ("POS", sentence.tags)
    marked = [(name, set(tags.projected)) for name, tags in given if tags and tags.projected]
    for n, (token, form, tags) in enumerate(zip(tokens, forms, _tags(sentence), strict=True)):
        misc = []
        if sentence.glosses and (gloss := " ".join(sentence.glosses[n].split())):
            misc.append("Gloss=" + gloss.replace("|", r"\p"))
        if sentence.labels and (label := sentence.labels.values[n]):
            misc.append("NER=" + label.replace("%", "%25").replace("|", "%7C"))
        if marked and (marks := [name for name, places in marked if n in places]):
            misc.append(f"Projected={','.join(marks)}")
        if not spaces[n]:
            misc.append("SpaceAfter=No")
        if form != token:
            misc.append(f"WordweftForm={quote(token)}")
        yield f"{n + 1}\t{form}\t_\t{tags}\t_\t_\t_\t_\t{'|'.join(misc) or '_'}\n"


def _form(token: str) -> str:
    """A field can't be empty, start or end with a space, or hold anything that breaks a line."""
    return _NOT_IN_FORM.sub("", token) or "_"


def _tags(sentence: Sentence) -> list[str]:
    """Each word's UPOS and XPOS columns. The first takes universal tags only."""
    if not sentence.tags:
        return ["_\t_"] * len(sentence)
    values = ["_".join(tag.split()) or "_" for tag in sentence.tags.values]
    if sentence.tags.tagset == "UPOS" and {*values} <= {*UPOS, "_"}:
        return [f"{tag}\t_" for tag in values]
    return [f"_\t{tag}" for tag in values]
