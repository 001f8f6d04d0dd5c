"""Which model tagging needs."""

from collections.abc import Iterable

from wordweft.corpus import Pair

BUILTIN_MODEL = "labse"


def models_needed(tagger: str = "builtin", pairs: Iterable[Pair] | None = None) -> list[str]:
    """The models that a tagger needs: none if all these pairs have tags already."""
    tagged = pairs is not None and all(pair.source.tags and pair.target.tags for pair in pairs)
    return [BUILTIN_MODEL] if tagger == "builtin" and not tagged else []
