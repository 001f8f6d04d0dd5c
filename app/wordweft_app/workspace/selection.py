"""The selected words: any number on each side, and a cursor on one of them."""

from dataclasses import dataclass
from itertools import product

from wordweft.links import Link, Side, Token


@dataclass(frozen=True, slots=True)
class Selection:
    tokens: frozenset[Token] = frozenset()
    cursor: Token | None = None
    led: bool = False
    """The cursor came here by itself, so a click on the other side must not link to this word."""

    @classmethod
    def of(cls, *tokens: Token) -> "Selection":
        """The cursor is on the last."""
        return cls(frozenset(tokens), tokens[-1] if tokens else None)

    @classmethod
    def led_to(cls, token: Token) -> "Selection":
        return cls(frozenset([token]), token, led=True)

    def on(self, side: Side) -> list[Token]:
        return sorted(token for token in self.tokens if token.side is side)

    @property
    def active(self) -> list[Token]:
        """The words on the cursor's side."""
        return self.on(self.cursor.side) if self.cursor else []

    @property
    def links(self) -> frozenset[Link]:
        """Every selected source word with every selected target word."""
        pairs = product(self.on(Side.SOURCE), self.on(Side.TARGET))
        return frozenset((source.place, target.place) for source, target in pairs)

    def moved_to(self, token: Token) -> "Selection":
        """Selects one word on its side, and leaves the other side as it is."""
        return Selection.of(*self._facing(token), token)

    def extended_to(self, token: Token) -> "Selection":
        """Selects from the far end of what is selected on the word's side up to the word."""
        own = self.on(token.side) or [token]
        anchor = own[-1] if self.cursor == own[0] else own[0]
        low, high = sorted((anchor.place, token.place))
        span = (Token(token.side, place) for place in range(low, high + 1))
        return Selection.of(*self._facing(token), *span, token)

    def toggled(self, token: Token) -> "Selection":
        if self.led:
            return Selection.of(token)
        if token in self.tokens:
            return Selection.of(*sorted(self.tokens - {token}))
        return Selection.of(*self.tokens, token)

    def _facing(self, token: Token) -> list[Token]:
        return [] if self.led else self.on(token.side.other)
