"""Linking, unlinking or relinking a word and its translation in many pairs at once."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby, product

from wordweft.analysis.concordance import Occurrence, in_their_pairs, partners
from wordweft.analysis.phrases import Places, SearchPhrase, spelling
from wordweft.corpus import Pair
from wordweft.edits import Gesture, SetWork, Work
from wordweft.links import Alignment, Link, Side, Token, ends
from wordweft.operations.annotate import work_to_edit
from wordweft.operations.changes import Changes, apply
from wordweft.project.layers import Annotation
from wordweft.project.project import Project
from wordweft.text.wording import counted


class Verb(Enum):
    LINK = "Link"
    RELINK = "Relink"
    """Link, and remove the occurrence's other links."""
    UNLINK = "Unlink"


class Skip(Enum):
    """Why an occurrence is left as it is. The values follow a count."""

    RIGHT = "already as you ask"
    ABSENT = "without the translation in the pair"
    TAKEN = "where another occurrence has the translation"
    EDITED = "in pairs that were changed since the search"


@dataclass(frozen=True, slots=True)
class Fix:
    verb: Verb
    translation: str
    """A phrase. To unlink without one is to remove all of an occurrence's links."""
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Change:
    """What a fix does to one occurrence. Its links count morphemes, as the annotation's do."""

    occurrence: Occurrence
    before: Work | None
    start: Work
    """The same, or the suggestions if the pair is untouched."""
    removed: frozenset[Link]
    added: frozenset[Link]
    guessed: bool
    """The translation is in the pair more than once, and one was chosen."""

    def partners(self, links: frozenset[Link]) -> Places:
        """The words that these links give the occurrence."""
        on_words = Alignment(links, cuts=self.start.alignment.cuts).on_words()
        return partners(on_words.links, self.occurrence.side, self.occurrence.words)


def plan(
    project: Project, annotation: Annotation, fix: Fix, found: Iterable[Occurrence]
) -> Iterator[Change | Skip]:
    """What the fix would do to each occurrence, given in order. Nothing is changed."""
    phrase = SearchPhrase(fix.translation)
    for own, state in _states(project, annotation, found):
        if state is None:
            yield from [Skip.EDITED] * len(own)
            continue
        for _, same_side in groupby(own, lambda occurrence: occurrence.side):
            yield from _in_pair(*state, list(same_side), fix, phrase)


def still_hold(project: Project, annotation: Annotation, changes: Sequence[Change]) -> bool:
    """Whether the pairs have the text, the links and the suggestions that the plan saw."""
    seen = {change.occurrence.pair: (change.before, change.start) for change in changes}
    states = _states(project, annotation, (change.occurrence for change in changes))
    return all(state and state[1:] == seen[own[0].pair] for own, state in states)


def gesture(annotation: Annotation, fix: Fix, changes: Sequence[Change]) -> Gesture:
    """One step of undo. A done pair stays done, and an untouched one is then in progress."""
    edits = []
    for pair, grouped in groupby(changes, lambda change: change.occurrence.pair):
        own = list(grouped)
        alignment = own[0].start.alignment.unlinked(link for c in own for link in c.removed)
        alignment = alignment.linked((link for c in own for link in c.added), sure=fix.sure)
        decisions = own[0].start.decisions
        if decisions:  # the pair's other links are still suggestions
            decided = decisions.links.union(*(c.removed | c.added for c in own))
            offered = decisions.offered.difference(*map(ends, decided - decisions.links))
            decisions = replace(decisions, links=decided, offered=offered)
        after = replace(own[0].start, alignment=alignment, decisions=decisions)
        edits.append(SetWork(annotation.id, pair, own[0].before, after))
    return Gesture(f"{fix.verb.value} {counted(len(changes), 'occurrence')}", tuple(edits))


def perform(project: Project, layer: Annotation, fix: Fix, changes: Sequence[Change]) -> Changes:
    """Makes the planned changes, or none if the project is no longer as the plan saw it."""
    if not still_hold(project, layer, changes):
        return Changes()
    whole = gesture(layer, fix, changes)
    return apply(project, whole.label, *whole.edits)


def _states(
    project: Project, annotation: Annotation, found: Iterable[Occurrence]
) -> Iterator[tuple[list[Occurrence], tuple[Pair, Work | None, Work] | None]]:
    """Each pair with its work, and the work to start from. None if its text has changed."""
    for own, entry in in_their_pairs(project, found):
        if entry is None:
            yield own, None
        else:
            before = project.layers.work(annotation.id, entry.id)
            yield own, (entry.pair, before, work_to_edit(project, annotation, entry.id))


def _in_pair(
    pair: Pair,
    before: Work | None,
    start: Work,
    found: Sequence[Occurrence],
    fix: Fix,
    phrase: SearchPhrase,
) -> Iterator[Change | Skip]:
    side, alignment = found[0].side, start.alignment
    offered = phrase.find(pair.side(side.other), alignment.cuts, side.other)
    matches = [occurrence.words for occurrence in found]
    links = alignment.on_words().links
    chosen = {} if fix.verb is Verb.UNLINK else _paired(pair, links, side, matches, offered)
    for occurrence, words in zip(found, matches, strict=True):
        if phrase and not offered:
            yield Skip.ABSENT
            continue
        parts = _parts(alignment, side, words)
        own = frozenset(link for link in alignment.links if link[side] in parts)
        removed = added = frozenset[Link]()
        if fix.verb is Verb.UNLINK:
            theirs = _parts(alignment, side.other, [word for each in offered for word in each])
            removed = frozenset(link for link in own if link[side.other] in theirs or not phrase)
        elif words in chosen:
            wanted = _completed(alignment, own, side, words, chosen[words])
            added = wanted - (alignment.sure if fix.sure else alignment.possible)
            removed = own - wanted if fix.verb is Verb.RELINK else removed
        else:
            yield Skip.TAKEN if phrase else Skip.ABSENT
            continue
        guessed = len(offered) > 1 and not added <= own
        changed = removed or added
        yield Change(occurrence, before, start, removed, added, guessed) if changed else Skip.RIGHT


def _paired(
    pair: Pair,
    links: frozenset[Link],
    side: Side,
    matches: list[Places],
    offered: list[Places],
) -> dict[Places, Places]:
    """Gives each occurrence the translation that it is linked to, or else one of its own.

    Translations with no link go first, and then those nearest to the same place in the sentence.
    """
    tokens, other_size = pair.side(side).tokens, pair.shape[side.other]
    holders = {each: partners(links, side.other, each) for each in offered}
    chosen: dict[Places, Places] = {}
    for words, each in product(matches, offered):
        if not set(words).isdisjoint(holders[each]):
            chosen[words] = chosen.get(words, ()) + each
    same = {spelling(tokens[word]) for words in matches for word in words}
    free = {e for e in offered if same.isdisjoint(spelling(tokens[word]) for word in holders[e])}

    def cost(choice: tuple[Places, Places]) -> tuple[bool, float]:
        words, each = choice
        distance = abs((words[0] + 0.5) / len(tokens) - (each[0] + 0.5) / other_size)
        return bool(holders[each]), distance

    for words, each in sorted(product(matches, offered), key=cost):
        if words not in chosen and each in free:
            chosen[words] = each
            free.remove(each)
    return chosen


def _completed(
    alignment: Alignment,
    own: frozenset[Link],
    side: Side,
    words: Places,
    translation: Places,
) -> frozenset[Link]:
    """The links between the two phrases, with new ones only for the words that have none.

    So a link to one morpheme of a word, or word for word within a phrase, is not blurred.
    """
    theirs = _parts(alignment, side.other, translation)
    kept = frozenset(link for link in own if link[side.other] in theirs)

    def bare(of: Side, word: int) -> bool:
        return not any(link[of] in alignment.places(of, word) for link in kept)

    return kept | {
        Token(side, part).link_to(other_part)
        for word, other in product(words, translation)
        if bare(side, word) or bare(side.other, other)
        for part in alignment.places(side, word)
        for other_part in alignment.places(side.other, other)
    }


def _parts(alignment: Alignment, side: Side, words: Collection[int]) -> set[int]:
    return {part for word in words for part in alignment.places(side, word)}
