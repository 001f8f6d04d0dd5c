"""Pairing two files of subtitles sentence by sentence, by their times and their text.

A cue often stops in the middle of a sentence, and at another place in each language. So the cues
are joined and cut into sentences first, and each sentence gets its time from its place in them.
"""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, product

import regex

from wordweft.errors import WordweftError
from wordweft.formats import subtitles, tiers
from wordweft.formats.rows import RawCorpus, RawPair
from wordweft.formats.subtitles import Cue
from wordweft.formats.text import TextFile
from wordweft.text import languages, sentences

_ENDED = regex.compile(
    r"(?:[\p{Sentence_Terminal}৷|♪]|^[(\[][^()\[\]]*[)\]])[\s\p{Pe}\p{Pi}\p{Pf}\"']*$"
)
_GOES_ON = regex.compile(r"(?:\.\.\.|…)? ?\p{Ll}")
_NAME_OR_NUMBER = regex.compile(r"\d+|\b\p{L}{4}")
_TRAILING_OFF = "...", "…"
_PAUSE = 2500
"""Milliseconds without a cue that end a sentence, whatever its punctuation."""
_MOST_CUES = 6
"""In one sentence."""
_SAME_TIME = 100

_RATES = (1, 25 / 23.976, 23.976 / 25, 25 / 24, 24 / 25, 24 / 23.976, 23.976 / 24)
"""Releases of a film run at different numbers of frames a second."""
_LARGEST_DELAY = 120_000
_STEP = 250
_LEAST_MATCHED = 8

_BAND = 4
_SHAPES = [(a, b) for a, b in product(range(1, 7), repeat=2) if a * b <= 6]
_UNPAIRED = 2.0
_EXTRA_SENTENCE = 0.7
_SAME_CUES = 5.0
"""These costs, and this gain, are in seconds by which two groups are apart."""


def read(source: TextFile, target: TextFile) -> RawCorpus:
    ours, theirs = subtitles.cues(source), subtitles.cues(target)
    for file, cues in ((source, ours), (target, theirs)):
        if not cues:
            raise WordweftError(f"{file.path} holds no text.")
    notes = [source.note("read as subtitles, and paired by time and text")]
    rate, delay = _timing(ours, theirs)
    if (rate, delay) != (1, 0):
        theirs = [_moved(cue, rate, delay) for cue in theirs]
        speed = f" and stretched by {rate - 1:+.1%}" if rate != 1 else ""
        notes.append(target.note(f"its times were moved by {delay / 1000:+.1f} seconds{speed}"))
    rows, line = [], ours[0].line
    for sides in _groups(_sentences(ours, theirs), _sentences(theirs, ours)):
        line, start = sides[0][0].line if sides[0] else line, (sides[0] or sides[1])[0].start
        rows.append(RawPair(line, _text(sides[0]), _text(sides[1]), None, tiers.clock(start)))
    return RawCorpus(rows, languages=(_language(source), _language(target)), notes=tuple(notes))


def _language(file: TextFile) -> str:
    """Players take it from the file's name, as in film.te.srt or film.en-US.forced.srt."""
    tags = (suffix[1:].partition("-")[0] for suffix in file.path.suffixes[-3:-1])
    return next(filter(None, (languages.recognized(tag) for tag in tags if tag.islower())), "")


def _text(cues: Sequence[Cue]) -> str:
    return " ".join([cue.text for cue in cues])


def _moved(cue: Cue, rate: float, delay: int) -> Cue:
    return replace(cue, start=round(cue.start * rate) + delay, end=round(cue.end * rate) + delay)


def _timing(ours: Sequence[Cue], theirs: Sequence[Cue]) -> tuple[float, int]:
    """The rate and the delay at which clearly more of their cues start together with ours."""
    starts = [cue.start for cue in ours]
    sample = theirs[:: len(theirs) // 500 + 1]
    fits = []
    for rate in _RATES:
        votes = Counter[int]()
        for start in (cue.start * rate for cue in sample):
            low = bisect_left(starts, start - _LARGEST_DELAY)
            near = starts[low : min(bisect_right(starts, start + _LARGEST_DELAY), low + 1000)]
            votes.update(
                {round((own - start) / _STEP) + step for own in near for step in (-1, 0, 1)}
            )
        fits += [(count, rate == 1, -abs(step), rate, step) for step, count in votes.items()]
    as_they_are = sum(count for count, _, _, rate, step in fits if (rate, step) == (1, 0))
    count, _, _, rate, step = max(fits, default=(0, True, 0, 1, 0))
    if count < max(_LEAST_MATCHED, 2 * as_they_are, 0.6 * min(len(sample), len(ours))):
        return 1, 0
    moved = (cue.start * rate + step * _STEP for cue in sample)
    errors = sorted(_nearest(starts, start) - start for start in moved)
    return rate, round(step * _STEP + errors[len(errors) // 2])


def _nearest(times: Sequence[int], time: float) -> int:
    n = bisect_left(times, time)
    return min(times[max(n - 1, 0) : n + 1], key=lambda other: abs(other - time))


def _sentences(cues: Sequence[Cue], others: Sequence[Cue]) -> list[Cue]:
    """Without punctuation, each cue is a sentence.

    A cue that the other file has too is never cut, and ends a sentence if it ends one there.
    """
    punctuated = 5 * sum(bool(_ENDED.search(cue.text[-200:])) for cue in cues) >= len(cues)
    found: list[list[Cue]] = []
    closed = True
    for cue in cues:
        n = bisect_left(others, cue.start - _SAME_TIME, key=lambda other: other.start)
        twin = next((other for other in others[n : n + 3] if _are_twins(cue, other)), None)
        first, *rest = [cue] if twin else _cut(cue)
        if not closed and len(found[-1]) < _MOST_CUES and _goes_on(found[-1][-1], first):
            found[-1].append(first)
        else:
            found.append([first])
        found += [[piece] for piece in rest]
        closed = not punctuated or bool(twin and _has_stop(twin))
    return [replace(parts[0], end=parts[-1].end, text=_text(parts)) for parts in found]


def _are_twins(cue: Cue, other: Cue) -> bool:
    return max(abs(cue.start - other.start), abs(cue.end - other.end)) <= _SAME_TIME


def _has_stop(cue: Cue) -> bool:
    return bool(_ENDED.search(cue.text[-200:])) and not cue.text.endswith(_TRAILING_OFF)


def _goes_on(before: Cue, cue: Cue) -> bool:
    is_sound = _is_sound(cue) and not cue.text.startswith("(")  # speech has brackets too
    if cue.start - before.end > _PAUSE or cue.text.startswith(("-", "–")) or is_sound:
        return False
    if before.text.endswith(_TRAILING_OFF):
        return bool(_GOES_ON.match(cue.text))
    return not _has_stop(before)


def _is_sound(cue: Cue) -> bool:
    """As in “(door slams)”, which a translation seldom has."""
    return cue.text.startswith(("(", "[", "♪")) and cue.text.endswith((")", "]", "♪"))


def _cut(cue: Cue) -> list[Cue]:
    texts = sentences.split(cue.text) or [cue.text]
    places = [0, *accumulate(map(len, texts))]
    times = [cue.start + (cue.end - cue.start) * place // places[-1] for place in places]
    return [Cue(*span, text, cue.line) for span, text in zip(pairwise(times), texts, strict=True)]


def _groups(ours: list[Cue], theirs: list[Cue]) -> Iterator[tuple[list[Cue], list[Cue]]]:
    """The cheapest way through both, looking only at sentences that are near in time."""
    ratio = sum(len(cue.text) for cue in theirs) / sum(len(cue.text) for cue in ours)
    starts = list(accumulate((cue.start for cue in theirs), max))
    middles = [0, *accumulate((bisect_left(starts, cue.start) for cue in ours), max), len(theirs)]
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0, 0, 0)}
    for i in range(len(ours) + 1):
        for j in range(max(middles[i] - _BAND, 0), min(middles[i + 1] + _BAND, len(theirs)) + 1):
            ways = [
                (best[i - a, j - b][0] + _cost(ours[i - a : i], theirs[j - b : j], ratio), a, b)
                for a, b in [(1, 0), (0, 1), *_SHAPES]
                if (i - a, j - b) in best
            ]
            if ways:
                best[i, j] = min(ways)
    path = [(len(ours), len(theirs))]
    while any(path[-1]):
        (i, j), (_, a, b) = path[-1], best[path[-1]]
        path.append((i - a, j - b))
    for (i, j), (next_i, next_j) in pairwise(reversed(path)):
        yield ours[i:next_i], theirs[j:next_j]


def _cost(ours: list[Cue], theirs: list[Cue], ratio: float) -> float:
    if not (ours and theirs):
        (alone,) = ours or theirs
        return _UNPAIRED + (alone.end - alone.start) / 2000
    for side, other in ((ours, theirs), (theirs, ours)):  # each must be on screen with the others
        if side[0].end <= other[0].start - 500 or side[-1].start >= other[-1].end + 500:
            return math.inf
    if any(map(_is_sound, ours)) != any(map(_is_sound, theirs)) and len(ours) + len(theirs) > 2:
        return math.inf
    # A cue starts with its speech, but may stay on screen long after it.
    apart = (3 * abs(ours[0].start - theirs[0].start) + abs(ours[-1].end - theirs[-1].end)) / 4000
    first, second = _text(ours), _text(theirs)
    unlike = abs(math.log((len(first) * ratio + 10) / (len(second) + 10)))
    shared = _signs(first) & _signs(second)
    extra = len(ours) + len(theirs) - 2
    bonus = 0.3 * min(len(shared), 3) + (_SAME_CUES if 1000 * apart <= _SAME_TIME else 0)
    return apart + 2 * unlike + _EXTRA_SENTENCE * extra - bonus


def _signs(text: str) -> set[str]:
    """Numbers, and the starts of words, which names and loans have in both languages."""
    return set(_NAME_OR_NUMBER.findall(text.lower()))
