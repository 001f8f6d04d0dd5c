"""CoNLL-U, the format of Universal Dependencies.

A file holds one language, unless its sentences take turns as `# side = source` and `target`.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from conllu.exceptions import ParseException
from conllu.parser import parse_id_value, parse_line, parse_pair_value

from wordweft import limits
from wordweft.corpus import Pair, Sentence
from wordweft.formats import pharaoh, tagged
from wordweft.formats.rows import Half, Row, Rows, unbroken
from wordweft.formats.tagged import Words
from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Side

Comments = dict[str, str | None]

_FIELDS = ("id", "form", "lemma", "upos", "xpos")
_PARSERS = {"id": lambda cells, n: parse_id_value(cells[n].strip())}  # the rest stay text
_WORD_LINE = re.compile(r"\s*1(?:-\d+)?(?:\t[^\t]*){9}\s*")
_MULTI_WORD = re.compile(rb"\n\d+-\d+\t")
_GLOSS = re.compile(r"[\t|]Gloss=([^|\t]*)")
_SIDES = [f"# side = {side.name.lower()}" for side in Side]


def matches(file: TextFile) -> bool:
    first = next((line for line in file.top if line[0] != "#"), "")
    return bool(_WORD_LINE.fullmatch(first)) or any(side in file.top[:5] for side in _SIDES)


def holds_pairs(file: TextFile) -> bool:
    return matches(file) and all(side.encode() in file.data for side in _SIDES)


def half(file: TextFile) -> Half:
    limits.check_count(file.path, file.data.count(b"\n1\t"), "sentences")
    return _half(file, [words for words, _ in _sentences(file)])


def read(file: TextFile) -> Rows:
    limits.check_count(file.path, file.data.count(_SIDES[0].encode()), "pairs")
    sides: tuple[list[Words], list[Words]] = [], []
    given = []
    for n, (words, comments) in enumerate(_sentences(file)):
        if comments.get("side") != (due := Side(n % 2).name.lower()):
            raise file.error(words.line, f"a sentence with “# side = {due}” should be next")
        sides[n % 2].append(words)
        given.append((comments.get("links"), comments.get("pair_id")))
    if len(given) % 2:
        raise file.error(sides[0][-1].line, "this sentence has no translation after it")
    ours, theirs = (_half(file, side) for side in sides)
    rows = [
        Row(other.line, one.sentence, other.sentence, links, label, one.paragraph)
        for one, other, (links, label) in zip(ours.blocks, theirs.blocks, given[1::2], strict=True)
    ]
    return Rows(rows, True, notes=tuple(dict.fromkeys(ours.notes + theirs.notes)), links_from=0)


def _half(file: TextFile, sentences: Sequence[Words]) -> Half:
    blocks, tags = tagged.blocks(sentences)
    note = f"read as CoNLL-U, with {tags} tags"
    if count := len(_MULTI_WORD.findall(file.data)) + file.data.startswith(b"1-"):
        note += f"; multi-word tokens ({count:,}) were split into their words"
    return Half(blocks, (f"{file.path.name}: {note}.",))


def _sentences(file: TextFile) -> Iterator[tuple[Words, Comments]]:
    paragraph, paragraphs = None, 0
    for filled, run in groupby(file.numbered(), key=lambda line: bool(line[1].strip())):
        if not filled:
            continue
        lines = list(run)
        comments = dict(parse_pair_value(line[1:]) for _, line in lines if line[0] == "#")
        if "newpar" in comments or "newpar id" in comments:
            paragraphs += 1
            paragraph = comments.get("newpar id") or str(paragraphs)
        words = Words(lines[0][0], comments.get("sent_id"), paragraph)
        _add_words(file, [line for line in lines if line[1][0] != "#"], words)
        if words.words or "side" in comments:
            yield words, comments


def _add_words(file: TextFile, lines: list[tuple[int, str]], words: Words) -> None:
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
            tokens.append(token)
            gloss = "Gloss=" in line and _GLOSS.search(line)
            words.glosses.append(gloss[1].strip().replace(r"\p", "|") if gloss else "")
            if token["id"] != len(tokens):
                cause = f"word {len(tokens)} should be next; look for a missing or blank line"
                raise file.error(number, cause)
    column = "upos" if any(token["upos"] not in "_" for token in tokens) else "xpos"
    for token in tokens:
        words.add(token["form"].strip(" "), "" if token[column] == "_" else token[column].strip())


class Dumper:
    """Writes one side of each pair, or both. It remembers the paragraph that is open."""

    def __init__(self, *sides: Side) -> None:
        self._sides = sides
        self._paragraph: str | None = None

    def __call__(self, number: int, pair: Pair, alignment: Alignment | None) -> str:
        both, text = len(self._sides) > 1, ""
        for side in self._sides:
            last, fresh = both and side is Side.TARGET, pair.paragraph != self._paragraph
            self._paragraph = pair.paragraph
            comments = {
                "newpar id": pair.paragraph if fresh else None,
                "sent_id": f"{number}-{side.name.lower()}" if both else pair.label or str(number),
                "side": side.name.lower(),
                "text": pair.side(side).text,
                "pair_id": pair.label if last else None,
                "links": (pharaoh.dump(alignment) or pharaoh.NONE) if last and alignment else None,
            }
            text += "".join(f"# {k} = {' '.join(v.split())}\n" for k, v in comments.items() if v)
            text += "".join(_word_lines(pair.side(side))) + "\n"
        return text


def _word_lines(sentence: Sentence) -> Iterator[str]:
    tags, starts = sentence.tags, {start for start, _ in sentence.spans}
    for n, (token, (_, end)) in enumerate(zip(sentence.tokens, sentence.spans, strict=True)):
        tag = unbroken(tags.values[n] or "_") if tags else "_"
        columns = f"{tag}\t_" if tags and tags.tagset == "UPOS" else f"_\t{tag}"
        misc = ["SpaceAfter=No"] * (end in starts)
        if sentence.glosses and (gloss := " ".join(sentence.glosses[n].split())):
            misc.insert(0, "Gloss=" + gloss.replace("|", r"\p"))
        yield f"{n + 1}\t{unbroken(token)}\t_\t{columns}\t_\t_\t_\t_\t{'|'.join(misc) or '_'}\n"
