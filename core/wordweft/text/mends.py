"""Changes to the text and to the pairing. Each gives the new pairs, and where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordweft.corpus import Pair, Remark, Sentence, Span
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.text.traces import Trace, compared, kept

_NOTHING = Sentence("", ())


@dataclass(frozen=True, slots=True)
class MendedPair:
    """A new pair, as yet without tags, glosses or analyses."""

    pair: Pair
    traces: dict[int, tuple[Trace, Trace]]
    """From each of its parents, by its index among the pairs that were given."""


def retyped(pair: Pair, side: Side, word: int, text: str) -> MendedPair:
    """Spaces in the text make several words of the word, and no text removes it."""
    old = pair.side(side)
    (start, end), typed = old.spans[word], Sentence.tokenized(text.strip(" "))
    if any(mark in text for mark in "\t\r\n"):
        raise WordweftError("A word can't hold a tab or a line break.")
    if not typed.text:  # one of its two spaces goes with it
        end += old.text[end : end + 1] == " " and old.text[max(start - 1, 0) : start] in ("", " ")
    growth = len(typed.text) - (end - start)
    spans = old.spans[:word] + _moved(typed.spans, start) + _moved(old.spans[word + 1 :], growth)
    new = Sentence(old.text[:start] + typed.text + old.text[end:], spans)
    inside = compared(old.text[start:end], typed.text, start, start)
    return _one_side(
        pair, side, new, kept(0, start, 0) + inside + kept(end, len(old.text), end + growth)
    )


def words_joined(pair: Pair, side: Side, first: int, last: int) -> MendedPair:
    """The text stays as it was typed, so the new word may have a space in it."""
    old = pair.side(side)
    joined = old.spans[first][0], old.spans[last][1]
    spans = (*old.spans[:first], joined, *old.spans[last + 1 :])
    return _one_side(pair, side, Sentence(old.text, spans), _whole(old))


def split(pair: Pair, words: tuple[int, int]) -> list[MendedPair]:
    """The second pair starts at these words, either of which may be past its sentence's end."""
    drafts = []
    for parts in ([slice(at) for at in words], [slice(at, None) for at in words]):
        (source, first), (target, second) = (_part(pair.side(s), parts[s]) for s in Side)
        if not source.spans and not target.spans:
            raise WordweftError("That would leave one of the two pairs with no words.")
        drafts.append(MendedPair(replace(pair, source=source, target=target), {0: (first, second)}))
    return drafts


def joined(first: Pair, second: Pair) -> MendedPair:
    sides, later = [], []
    for a, b in ((first.side(side), second.side(side)) for side in Side):
        lead = f"{a.text} " if a.text and b.text else a.text
        at = len(lead)
        sides.append(Sentence(lead + b.text, a.spans + _moved(b.spans, at)))
        later.append(kept(0, len(b.text), at))
    remark = _together(first.remark, second.remark)
    label = "+".join(dict.fromkeys(pair.label for pair in (first, second) if pair.label))
    pair = Pair(sides[0], sides[1], label or None, first.paragraph, remark)
    return MendedPair(
        pair, {0: (_whole(first.source), _whole(first.target)), 1: (later[0], later[1])}
    )


def shifted(pairs: Sequence[Pair], side: Side, rows: range) -> list[MendedPair]:
    """These rows, once one side has moved down by a line. One with no words is dropped."""
    drafts, blank = [], Pair(_NOTHING, _NOTHING)
    for n in rows:
        stays, moves = (pairs[k] if 0 <= k < len(pairs) else blank for k in (n, n - 1))
        (i, a), (j, b) = (n, stays), (n - 1, moves)
        if side is Side.SOURCE:
            (i, a), (j, b) = (j, b), (i, a)
        if a.source.spans or b.target.spans:
            traces = {i: (_whole(a.source), ()), j: ((), _whole(b.target))}
            named = b if a is blank else a
            # A remark goes with its pair's source or, where that has no words, with its target.
            owners = [a] if a.source.spans else []
            owners += [] if b.source.spans else [b]
            remark = _together(*(owner.remark for owner in owners))
            pair = Pair(_bare(a.source), _bare(b.target), a.label, named.paragraph, remark)
            drafts.append(
                MendedPair(pair, {k: t for k, t in traces.items() if 0 <= k < len(pairs)})
            )
    return drafts


def _together(*remarks: Remark) -> Remark:
    """A bad translation stays one, whatever is joined to it."""
    return Remark(
        "\n".join(dict.fromkeys(remark.note for remark in remarks if remark.note)),
        flagged=any(remark.flagged for remark in remarks),
        excluded=any(remark.excluded for remark in remarks),
    )


def _one_side(pair: Pair, side: Side, new: Sentence, trace: Trace) -> MendedPair:
    sides, traces = [_bare(pair.side(s)) for s in Side], [_whole(pair.side(s)) for s in Side]
    sides[side], traces[side] = new, trace
    return MendedPair(replace(pair, source=sides[0], target=sides[1]), {0: (traces[0], traces[1])})


def _part(sentence: Sentence, words: slice) -> tuple[Sentence, Trace]:
    if not (spans := sentence.spans[words]):
        return _NOTHING, ()
    start, end = spans[0][0], spans[-1][1]
    return Sentence(sentence.text[start:end], _moved(spans, -start)), kept(start, end, 0)


def _moved(spans: tuple[Span, ...], by: int) -> tuple[Span, ...]:
    return tuple((start + by, end + by) for start, end in spans)


def _bare(sentence: Sentence) -> Sentence:
    return Sentence(sentence.text, sentence.spans)


def _whole(sentence: Sentence) -> Trace:
    return kept(0, len(sentence.text), 0)
