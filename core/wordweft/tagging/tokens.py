"""Fitting a sentence's tokens to what a model can take."""

Tokens = tuple[str, ...]

_LONGEST = 64


def shortened(tokens: Tokens) -> Tokens:
    """A huge token keeps its two ends, which say the most about its part of speech."""
    half = _LONGEST // 2
    return tuple(each if len(each) <= _LONGEST else each[:half] + each[-half:] for each in tokens)
