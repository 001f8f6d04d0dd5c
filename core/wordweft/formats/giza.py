"""Reading and writing GIZA++'s A3 files, in which each source word lists its target words.

# Sentence pair (1) source length 2 target length 2 alignment score : 0.007
ఎర్ర ఇల్లు
NULL ({ }) red ({ 1 }) house ({ 2 })
"""

import re
from functools import lru_cache

from wordweft import limits
from wordweft.corpus import Pair, Sentence
from wordweft.formats.rows import RawCorpus, RawPair, spaced
from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Link, Side

_NULL = re.compile(r" *NULL +\(\{[ \d]*\}\)")
_WORD = re.compile(r" +([^ ]+) +\(\{((?: *+\d{1,6}(?!\d))*+) *\}\)")
_NUMBER = re.compile(r"Sentence pair \((\d{1,9})\)")


def matches(file: TextFile) -> bool:
    return any(map(_NULL.match, file.top[1:3])) and file.top[0].lstrip().startswith("#")


def read(file: TextFile) -> RawCorpus:
    limits.check_count(file.path, file.data.count(b"\nNULL "), "pairs")
    rows, numbers, lines = [], [], file.numbered()
    for start, comment in lines:
        if not comment.strip():
            continue
        (_, target), (_, source) = next(lines, (0, "")), next(lines, (0, ""))
        if not (comment.lstrip().startswith("#") and (null := _NULL.match(source))):
            raise file.error(start, "a GIZA++ pair is a # line, a sentence and a line with NULL")
        rows.append(_row(file, start + 2, source[null.end() :].rstrip(" \t"), target))
        numbers.append(int(match[1]) if (match := _NUMBER.search(comment)) else len(rows))
    notes = [file.note("read as GIZA++; the source is the line that starts with NULL")]
    if len(set(numbers)) == len(rows):  # MGIZA's threads each write some of the pairs
        rows = [row for _, row in sorted(zip(numbers, rows, strict=True))]
        if missing := max(numbers) - min(numbers) + 1 - len(rows):
            notes.append(file.note(f"its numbers skip {missing:,} of the pairs"))
    return RawCorpus(rows, True, notes=tuple(notes))


def _row(file: TextFile, number: int, source: str, target: str) -> RawPair:
    words: list[str] = []
    links: list[Link] = []
    at = 0
    while at < len(source):
        if not (match := _WORD.match(source, at)):
            raise file.error(number, "each word should be followed by its links, as in ({ 1 2 })")
        links += _links(len(words), match[2])
        words.append(match[1])
        at = match.end()
    other = Sentence.tokenized(target.strip(" \t"))
    if outside := [j for _, j in links if not 0 <= j < len(other.spans)]:
        raise file.error(number, f"there is no word {outside[0] + 1} in the line above")
    return RawPair(number, Sentence.tokenized(" ".join(words)), other, Alignment(frozenset(links)))


@lru_cache(maxsize=1 << 16)
def _links(source: int, targets: str) -> tuple[Link, ...]:
    return tuple((source, int(target) - 1) for target in targets.split())


def dump(number: int, pair: Pair, alignment: Alignment | None) -> str:
    links = sorted((alignment or Alignment()).on_words().links)
    words, (rows, columns) = spaced(pair.source).split(" "), pair.shape
    targets = [""] * rows
    for i, j in links:
        targets[i] += f"{j + 1} "
    linked = {link[Side.TARGET] for link in links}
    null = "".join(f"{j + 1} " for j in range(columns) if j not in linked)
    source = "".join(f"{word} ({{ {js}}}) " for word, js in zip(words, targets, strict=False))
    return (
        f"# Sentence pair ({number}) source length {rows} target length {columns} "
        f"alignment score : 1\n{spaced(pair.target)}\nNULL ({{ {null}}}) {source}\n"
    )
