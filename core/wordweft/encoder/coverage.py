"""Whether a model can read a corpus's scripts at all."""

from collections import defaultdict
from collections.abc import Sequence

from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.encoder.subwords import Subwords
from wordweft.errors import UnreadableScriptError
from wordweft.links import Side
from wordweft.text.languages import script

_SAMPLE = 200
_MAIN_SCRIPT_SHARE = 0.1


def sample_positions(pairs: int) -> range:
    return range(0, pairs, max(pairs // _SAMPLE, 1))


def check(model: str, subwords: Subwords, sample: Sequence[Pair]) -> None:
    """Raises if most words in one of the main scripts are unknown: links would be guesses."""
    for side in Side:
        by_script = defaultdict(list)
        for token in (token for pair in sample for token in pair.side(side).tokens[:100]):
            if name := script(token):
                by_script[name].append(token)
        total = sum(map(len, by_script.values()))
        for name, tokens in by_script.items():
            if len(tokens) >= _MAIN_SCRIPT_SHARE * total and (
                (share := subwords.unknown_share(tokens)) > 0.5
            ):
                raise UnreadableScriptError(
                    f"{models.title(model)} can't read {name} script "
                    f"({share:.0%} of those words are unknown to it).",
                    alternative=None if model == "labse" else "labse",
                )
