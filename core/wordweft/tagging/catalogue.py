"""The taggers on offer. Importing this module does not import torch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Sentence, Tags
from wordweft.errors import WordweftError
from wordweft.tagging.tokens import shortened
from wordweft.text import languages


@dataclass(frozen=True, slots=True)
class TaggerChoice:
    id: str
    title: str
    summary: str


_BUILTIN = TaggerChoice(
    "builtin", "Built-in", "For any language that LaBSE reads. Needs only LaBSE."
)
_TRANKIT = TaggerChoice(
    "trankit",
    "Trankit",
    "Needs a one-time set-up, and a pack for each language. Has no Bangla or Odia.",
)
TAGGERS = {tagger.id: tagger for tagger in (_BUILTIN, _TRANKIT)}
DEFAULT = _BUILTIN.id


def tag(
    sentences: Iterable[Sentence],
    tagger: str = DEFAULT,
    language: str = "",
    *,
    device: str | None = None,
    pack: Path | None = None,
) -> Iterator[Tags]:
    """Each sentence's tags, in order, one for each token. Sentences are read as needed.

    `language` is a code or a name. `pack` is a folder that holds a Trankit pack.
    """
    language = languages.given(language)
    tokens = (shortened(sentence.tokens) for sentence in sentences)
    if tagger == _TRANKIT.id:
        from wordweft.tagging.trankit import client

        values = client.tag(tokens, language, device, pack)
    elif tagger != _BUILTIN.id:
        raise WordweftError(f"There is no tagger “{tagger}”; choose {' or '.join(TAGGERS)}.")
    elif pack:
        raise WordweftError("A pack is for Trankit; the built-in tagger takes none.")
    else:
        from wordweft.tagging.builtin import tagger as builtin

        values = builtin.tag(tokens, language, device)
    return (Tags(each, "UPOS", tagger) for each in values)
