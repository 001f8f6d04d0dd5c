"""Cutting tokens into a model's subwords."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import cast
from weakref import WeakValueDictionary

from tokenizers import Tokenizer

from wordweft.corpus import Sentence, normalized
from wordweft.errors import WordweftError


@dataclass(frozen=True, slots=True)
class Pieces:
    ids: list[int]
    words: list[int]
    """The token that each subword belongs to. A token that the model drops has no subword."""


class Subwords:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = _load(folder)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "<s>" in a user's text is just text
        self.first, self.last = self._tokenizer.encode("").ids
        self._unknown = {self._tokenizer.token_to_id(name) for name in ("[UNK]", "<unk>")}

    @classmethod
    def shared(cls, folder: Path) -> "Subwords":
        """The one that another encoder of this model has, since a large one takes 150 MB."""
        key = folder, *(file.stat().st_mtime_ns for file in sorted(folder.iterdir()))
        return _in_use.get(key) or _in_use.setdefault(key, cls(folder))

    @cached_property
    def mask(self) -> int:
        for name in ("[MASK]", "<mask>"):
            if (found := self._tokenizer.token_to_id(name)) is not None:
                return found
        raise WordweftError("The model's vocabulary has no mask, so it can't be fine-tuned.")

    def split(self, tokens: Sequence[str]) -> Pieces:
        encoding = self._tokenizer.encode(
            [normalized(token) for token in tokens], is_pretokenized=True, add_special_tokens=False
        )
        return Pieces(encoding.ids, cast(list[int], encoding.word_ids))

    def unknown_share(self, tokens: Sequence[str]) -> float:
        """The share of the tokens that the vocabulary can't spell."""
        pieces = self.split(tokens)
        pairs = zip(pieces.ids, pieces.words, strict=True)
        return len({word for id_, word in pairs if id_ in self._unknown}) / max(len(tokens), 1)


_in_use = WeakValueDictionary[tuple[object, ...], Subwords]()


def interleaved(sentence: Sentence) -> list[str]:
    """Tagged input: each token followed by its tag."""
    tags = sentence.tags.values if sentence.tags else [""] * len(sentence)
    return [*chain.from_iterable(zip(sentence.tokens, tags, strict=True))]


def _load(folder: Path) -> Tokenizer:
    if (file := folder / "tokenizer.json").is_file():
        return Tokenizer.from_file(str(file))
    from transformers import AutoTokenizer

    converted = AutoTokenizer.from_pretrained(
        folder, local_files_only=True, trust_remote_code=False
    )
    tokenizer: Tokenizer = converted.backend_tokenizer
    return tokenizer
