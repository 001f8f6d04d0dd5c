"""A scripted annotator, who knows the gold and corrects a pair to it by the fewest keys.

It tries every move up to a little beyond the nearest useful edit, and follows the most promising
results for each number of keys. So a count is the least that this search finds. A key with Shift,
Ctrl or Alt counts as one.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from wordweft.links import Alignment, Link, Side, Token, ends
from wordweft.scoring import doubt
from wordweft.scoring.review import MOST_CANDIDATES, LinkReview, next_among

Keys = tuple[str, ...]
Phrase = tuple[int, int] | None
"""Where a selection began, and where it ends."""
SLACK = 2


class Hand(NamedTuple):
    """What is selected, and the side that has the cursor."""

    source: Phrase = None
    target: Phrase = None
    side: Side = Side.SOURCE

    @property
    def phrase(self) -> Phrase:
        return self.target if self.side else self.source

    @property
    def cursor(self) -> Token | None:
        return Token(self.side, self.phrase[1]) if self.phrase else None

    def places(self, side: Side) -> range:
        phrase = self.target if side else self.source
        return range(min(phrase), max(phrase) + 1) if phrase else range(0)

    def at(self, side: Side, start: int, end: int) -> "Hand":
        if side:
            return Hand(self.source, (start, end), side)
        return Hand((start, end), self.target, side)


def only(token: Token | None) -> Hand:
    return Hand().at(token.side, token.place, token.place) if token else Hand()


class Edit(NamedTuple):
    keys: Keys
    removed: frozenset[Link]
    added: frozenset[Link]
    words: tuple[Token, ...] = ()
    """The words whose links it settles."""
    goes_on: bool = False


class OldKeys:
    """One state of a pair, and what the keys of the first release do in it."""

    def __init__(self, review: LinkReview, gold: Alignment) -> None:
        self.review, self.gold, self.links = review, gold, review.alignment.sure
        self.errors = (gold.sure - self.links) | (self.links - gold.links)
        self.candidates, self.doubtful = cache(self._candidates), cache(self._doubtful)

    @cached_property
    def own(self) -> dict[Token, frozenset[Link]]:
        own = defaultdict[Token, frozenset[Link]](frozenset)
        for link in self.links:
            for token in ends(link):
                own[token] |= {link}
        return own

    @cached_property
    def wrong(self) -> set[Token]:
        return {token for link in self.errors for token in ends(link)}

    def _candidates(self, token: Token) -> list[Link]:
        prediction = self.review.prediction
        assert prediction.heatmap
        links = map(token.link_to, range(self.review.shape[token.side.other]))
        scores = {link: prediction.scores.get(link, prediction.heatmap[link]) for link in links}
        ranked = enumerate(sorted(scores, key=lambda link: -scores[link]))
        return [x for n, x in ranked if x in self.links or (n < 6 and scores[x] >= 0.01)]

    def _doubtful(self) -> list[Token]:
        scores, threshold = self.review.prediction.scores, self.review.threshold
        changed = Alignment.above(scores, threshold).sure ^ self.links
        corrected = {token for link in changed for token in ends(link)}
        doubts = doubt.word_doubts(scores, threshold, self.review.shape)
        tokens = (Token(side, n) for side in Side for n in range(self.review.shape[side]))
        words = {token for token in tokens if doubts.of(token) > 0.5} - corrected
        weak = (x for x in self.links if scores.get(x, 1) < 0.7 and corrected.isdisjoint(ends(x)))
        return sorted(words | {ends(link)[0] for link in weak})

    def first_hand(self) -> Hand:
        return Hand()

    def jumps(self) -> list[tuple[str, str, list[Token]]]:
        return [("Tab", "Shift+Tab", self.doubtful())]

    def crossed(self, hand: Hand, cursor: Token) -> Hand:
        other, shape = cursor.side.other, self.review.shape
        if places := hand.places(other):
            return hand.at(other, places[0], places[-1])
        links = sorted(self.own[cursor]) or self.candidates(cursor)
        place = links[0][other] if links else cursor.place * shape[other] // shape[cursor.side]
        return hand.at(other, place, place)

    def moves(self, hand: Hand) -> Iterator[tuple[str, Hand]]:
        cursor = hand.cursor
        for forward, back, words in self.jumps():
            if words:
                yield forward, only(next_among(words, cursor))
                yield back, only(next_among(words, cursor, -1))
        if not (cursor and hand.phrase):
            yield "Right", only(Token(Side.SOURCE, 0))
            return
        side = hand.side
        for key, place in (("Left", cursor.place - 1), ("Right", cursor.place + 1)):
            if 0 <= place < self.review.shape[side]:
                yield key, hand.at(side, place, place)
                if cursor in self.wrong or (side, place) in self.wrong:
                    yield f"Shift+{key}", hand.at(side, hand.phrase[0], place)
        yield "Up" if side else "Down", self.crossed(hand, cursor)
        if hand.source and hand.target:
            yield "Esc", Hand()

    def edits(self, hand: Hand) -> Iterator[Edit]:
        nothing = frozenset[Link]()
        here, there = (
            tuple(Token(side, n) for n in hand.places(side))
            for side in (hand.side, hand.side.other)
        )
        if block := frozenset(product(hand.places(Side.SOURCE), hand.places(Side.TARGET))):
            linked = block <= self.links
            yield Edit(("Space",), *((block, nothing) if linked else (nothing, block)))
            if not self.wrong.isdisjoint(there):
                old = nothing.union(*(self.own[word] for word in there))
                yield Edit(("Ctrl+Return",), old, block, there)
        if hand.phrase and not self.wrong.isdisjoint(here):
            yield Edit(("Del",), nothing.union(*(self.own[word] for word in here)), nothing, here)
            if (cursor := Token(hand.side, hand.phrase[1])) in self.wrong:
                yield from self.word_edits(cursor, here)

    def word_edits(self, cursor: Token, words: tuple[Token, ...]) -> Iterator[Edit]:
        own, links = self.own[cursor], self.candidates(cursor)
        first = links.index(min(own)) + 1 if len(own) == 1 else 0
        for n in range(min(len(links), 3)):
            link = links[(first + n) % len(links)]
            yield Edit(("Ctrl+Down",) * (n + 1), own, frozenset([link]), (cursor,))

    def gain(self, edit: Edit) -> int:
        changed = (edit.removed - edit.added) | (edit.added - self.links)
        return len(changed & self.errors) - len(changed - self.errors - self.gold.possible)

    def after(self, edit: Edit) -> LinkReview:
        links = Alignment((self.links - edit.removed) | edit.added)
        return replace(self.review, alignment=links)


class NewKeys(OldKeys):
    """The same with today's keys. Space, which accepts a word, is never quicker here than Tab."""

    def __init__(self, review: LinkReview, gold: Alignment) -> None:
        super().__init__(review, gold)
        self.partner = cache(review.partner)

    def _candidates(self, token: Token) -> list[Link]:
        return list(self.review.candidates(token))

    def _doubtful(self) -> list[Token]:
        return self.review.doubtful_words

    def first_hand(self) -> Hand:
        """Where the Enter that finished the pair before has put the cursor."""
        return only(next_among(self.doubtful(), None))

    def jumps(self) -> list[tuple[str, str, list[Token]]]:
        return [*super().jumps(), ("Ctrl+Right", "Ctrl+Left", self.review.unlinked_words)]

    def crossed(self, hand: Hand, cursor: Token) -> Hand:
        other = cursor.side.other
        place = self.partner(cursor, tuple(Token(other, n) for n in hand.places(other))).place
        return hand.at(other, place, place)

    def word_edits(self, cursor: Token, words: tuple[Token, ...]) -> Iterator[Edit]:
        yield from (edit for edit in super().word_edits(cursor, words) if len(edit.keys) == 1)
        nothing = frozenset[Link]()
        own = nothing.union(*(self.own[word] for word in words))
        yield Edit(("0",), own, nothing, words, goes_on=True)
        keys, removed, added = Keys(), nothing, nothing
        for digit, link in enumerate([*self.review.candidates(cursor, words)][:MOST_CANDIDATES], 1):
            chosen = frozenset(word.link_to(link[cursor.side.other]) for word in words)
            if link in self.gold.links:
                yield Edit((str(digit),), own, chosen, words, goes_on=True)
            if chosen <= self.errors:
                keys = (*keys, f"Shift+{digit}")
                removed, added = (
                    (removed | chosen, added) if chosen <= own else (removed, added | chosen)
                )
                yield Edit(keys, removed, added, words, goes_on=True)

    def after(self, edit: Edit) -> LinkReview:
        return self.review.corrected(super().after(edit).alignment, edit.words)


def shortest_keys(
    kind: type[OldKeys], review: LinkReview, gold: Alignment, width: int
) -> list[Keys]:
    """In strokes, ending with the Enter that marks the pair done. Shift is held through a stroke.

    `width` is how many results are followed for each number of keys.
    """
    states = {(review.alignment, review.decisions): (start := kind(review, gold))}
    waiting = defaultdict[int, dict[tuple[OldKeys, Hand], list[Keys]]](dict)
    waiting[0][start, start.first_hand()] = []
    followed, fewest = set[tuple[OldKeys, Hand]](), len(start.errors)

    @cache
    def edited(state: OldKeys, edit: Edit) -> OldKeys:
        after = state.after(edit)
        key = after.alignment, after.decisions
        return states.get(key) or states.setdefault(key, kind(after, gold))

    while True:
        found = waiting.pop(length := min(waiting))
        for state, hand in sorted((x for x in found if x not in followed), key=_left)[:width]:
            if not state.errors:
                return [*found[state, hand], ("Return",)]
            fewest = min(fewest, len(state.errors))
            if len(state.errors) > fewest + SLACK and waiting:
                break
            followed.add((state, hand))
            for moves, at, edit in _best_edits(state, hand, 4 * width):
                after = edited(state, edit)
                if edit.goes_on:
                    at = only(next_among(after.doubtful(), at.cursor) or at.cursor)
                strokes = [*found[state, hand], *((key,) for key in moves), edit.keys]
                waiting[length + len(moves) + len(edit.keys)].setdefault((after, at), strokes)


def _best_edits(state: OldKeys, start: Hand, most: int) -> list[tuple[Keys, Hand, Edit]]:
    """Those that mend the most for their keys. Of two ways to one result, the shorter is kept."""
    results: dict[object, tuple[float, tuple[Keys, Hand, Edit]]] = {}
    for moves, hand, edit in _useful_edits(state, start):
        result = edit.removed - edit.added, edit.added - state.links, edit.goes_on, hand.side
        cost = len(moves) + len(edit.keys) - 2 * state.gain(edit)
        if result not in results or cost < results[result][0]:
            results[result] = cost, (moves, hand, edit)
    return [way for _, way in sorted(results.values(), key=lambda item: item[0])[:most]]


def _useful_edits(state: OldKeys, start: Hand) -> Iterator[tuple[Keys, Hand, Edit]]:
    """The edits that leave fewer errors, with the moves that lead to each."""
    ways: dict[Hand, Keys] = {start: ()}
    reached, spare = [start], None
    while reached and spare != -1:
        for hand in reached:
            for edit in state.edits(hand):
                if state.gain(edit) > 0:
                    spare = SLACK if spare is None else spare
                    yield ways[hand], hand, edit
        spare = None if spare is None else spare - 1
        earlier, reached = reached, []
        for hand in earlier if spare != -1 else ():
            for key, moved in state.moves(hand):
                if moved not in ways:
                    ways[moved] = (*ways[hand], key)
                    reached.append(moved)


def _left(position: tuple[OldKeys, Hand]) -> float:
    """A guess at the work that is left: the errors, and how far they are spread from the cursor."""
    state, hand = position
    if not state.errors:
        return 0
    places = [link[hand.side] for link in state.errors]
    low, high, at = min(places), max(places), hand.phrase[1] if hand.phrase else 0
    return len(state.errors) + (high - low + min(abs(at - low), abs(at - high))) / 8
