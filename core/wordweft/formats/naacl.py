"""Reading and writing the format of the HLT-NAACL 2003 shared task (Mihalcea and Pedersen).

Links are lines of `sentence source target [S|P] [confidence]`, counted from 1, where 0 is no word.
Each language's text is a file of `<s snum=0001> tokens </s>` lines.
"""

import re
from collections import defaultdict
from functools import lru_cache

from wordweft import limits
from wordweft.corpus import Pair, Sentence
from wordweft.formats.rows import RawSentence, RawSide, spaced
from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Link, Side

_LINE = re.compile(r"\s*(\d{1,9})\s+(\d{1,6}\s+\d{1,6})(?:\s+([SPsp]))?(\s+[\d.]+(?:e-?\d+)?)?\s*")
_START = re.compile(r"""\s*<s\s+snum\s*=\s*["']?(\d{1,9})["']?\s*>""", re.IGNORECASE)


def matches_links(file: TextFile) -> bool:
    lines = [line for line in file.top if line[0] != "#"]
    return 2 * sum(bool(_LINE.fullmatch(line)) for line in lines) > len(lines)


def links(file: TextFile) -> tuple[dict[int, tuple[int, Alignment]], list[str]]:
    """For each sentence's number its first line and its links as written; and notes."""
    starts: dict[int, int] = {}
    sure: defaultdict[int, list[Link]] = defaultdict(list)
    possible: defaultdict[int, list[Link]] = defaultdict(list)
    scored = False
    for number, line in file.numbered():
        if not (match := _LINE.fullmatch(line)):
            if line.strip() and line[0] != "#":
                raise file.error(number, "this is not a NAACL link such as 0001 2 3 S")
            continue
        sentence, link, kind, confidence = match.groups()
        if (key := int(sentence)) not in starts:
            starts[key] = number
            limits.check_count(file.path, len(starts), "or more sentences")
        (possible if kind in ("P", "p") else sure)[key].append(_link(link))
        scored = scored or bool(confidence)
    found = {
        key: (line, Alignment(links := frozenset(sure[key]), frozenset(possible[key]) - links))
        for key, line in starts.items()
    }
    return found, [file.note("every link was kept, whatever its confidence")] if scored else []


@lru_cache(maxsize=1 << 16)
def _link(text: str) -> Link:
    source, target = text.split()
    return int(source), int(target)


def matches_text(file: TextFile) -> bool:
    return any(map(_START.match, file.top[:1]))


def text(file: TextFile) -> RawSide:
    """The sentences in the order of their numbers."""
    blocks: dict[int, RawSentence] = {}
    for number, line in enumerate(file.lines, 1):
        if not (line := line.strip(" \t")):
            continue
        if not ((start := _START.match(line)) and line[-4:].lower() == "</s>"):
            raise file.error(number, "this is not a NAACL sentence such as <s snum=1> … </s>")
        sentence = Sentence.tokenized(line[start.end() : -4].replace("\t", " ").strip(" "))
        if blocks.setdefault(int(start[1]), RawSentence(number, sentence, start[1])).line != number:
            raise file.error(number, f"there is a sentence {start[1]} already")
    return RawSide([blocks[key] for key in sorted(blocks)])


def dump_links(number: int, _: Pair, alignment: Alignment | None) -> str:
    words = (alignment or Alignment()).on_words()
    sure = words.sure | {token.link_to(-1) for token in words.unaligned}
    return "".join(
        f"{number:04} {i + 1} {j + 1} {'S' if (i, j) in sure else 'P'}\n"
        for i, j in sorted(sure | words.possible)
    )


def dump_text(side: Side, number: int, pair: Pair, _: Alignment | None) -> str:
    return f"<s snum={number:04}> {spaced(pair.side(side))} </s>\n"
