"""Trankit's packs: the weights for one language. Of a pack, only the tagger's files are read."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from wordweft.errors import WordweftError
from wordweft.files import drafting, replacing
from wordweft.tagging.trankit import environment
from wordweft.text import languages

LANGUAGES = {
    "af": "afrikaans", "ar": "arabic", "be": "belarusian", "bg": "bulgarian", "ca": "catalan",
    "cs": "czech", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "et": "estonian", "eu": "basque", "fa": "persian", "fi": "finnish",
    "fr": "french", "ga": "irish", "gl": "galician", "he": "hebrew", "hi": "hindi",
    "hr": "croatian", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
    "ja": "japanese", "kk": "kazakh", "ko": "korean", "ku": "kurmanji", "la": "latin",
    "lt": "lithuanian", "lv": "latvian", "mr": "marathi", "nb": "norwegian-bokmaal",
    "nl": "dutch", "nn": "norwegian-nynorsk", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sk": "slovak", "sl": "slovenian", "sr": "serbian",
    "sv": "swedish", "ta": "tamil", "te": "telugu", "tr": "turkish", "ug": "uyghur",
    "uk": "ukrainian", "ur": "urdu", "vi": "vietnamese", "zh": "chinese",
}  # fmt: skip
"""The name of each published pack, by language code."""

_REPOSITORY = "uonlp/trankit"
_WEIGHTS, _VOCABULARY = ".tagger.mdl", ".vocabs.json"


@dataclass(frozen=True, slots=True)
class Pack:
    weights: Path

    @property
    def vocabulary(self) -> Path:
        return self.weights.with_name(self.weights.name.removesuffix(_WEIGHTS) + _VOCABULARY)

    @property
    def is_whole(self) -> bool:
        return self.weights.is_file() and self.vocabulary.is_file()


def has_pack(language: str) -> bool:
    return language in LANGUAGES and _downloaded(language).is_whole


def find(language: str, folder: Path | None) -> Pack:
    """The pack in a folder that the user gave, or else the downloaded one."""
    if folder:
        return _in_folder(language, folder)
    if not (pack := _downloaded(language)).is_whole:
        raise WordweftError(
            f"Trankit's {pack_name(language).title()} pack is not on this computer: download it, "
            "or give the folder that holds it."
        )
    return pack


def download_pack(language: str, report: Callable[[str], None]) -> None:
    name, pack = pack_name(language), _downloaded(language)
    report(f"Downloading Trankit's {name.title()} pack from huggingface.co")
    try:
        pack.weights.parent.mkdir(parents=True, exist_ok=True)
        with drafting(pack.weights.parent) as scratch:
            _unpack(_fetch(name, scratch), pack)
    except OSError as error:
        raise WordweftError(f"The pack can't be saved ({error}).") from error


def pack_name(language: str) -> str:
    if not language:
        raise WordweftError("Trankit needs to be told the language, or given a pack's folder.")
    if language not in LANGUAGES:
        title = languages.name(language)
        raise WordweftError(f"Trankit has no pack for {title}; use the built-in tagger.")
    return LANGUAGES[language]


def _downloaded(language: str) -> Pack:
    return Pack(environment.folder() / "packs" / f"{pack_name(language)}{_WEIGHTS}")


def _in_folder(language: str, folder: Path) -> Pack:
    """Trankit keeps a pack two folders deep, and any of the three levels will do."""
    paths = (path for depth in range(3) for path in folder.glob(f"{'*/' * depth}*{_WEIGHTS}"))
    packs = [pack for pack in map(Pack, paths) if pack.is_whole]
    if not packs:
        raise WordweftError(
            f"{folder} holds no Trankit pack: it needs NAME{_WEIGHTS} and NAME{_VOCABULARY}."
        )
    own = [pack for pack in packs if pack.weights.name == f"{LANGUAGES.get(language)}{_WEIGHTS}"]
    if len(own or packs) > 1:
        raise WordweftError(f"{folder} holds several packs; give the folder of one.")
    return (own or packs)[0]


def _fetch(name: str, folder: Path) -> str:
    import huggingface_hub as hub

    path = f"models/v1.0.0/xlm-roberta-base/{name}.zip"
    try:
        return hub.hf_hub_download(_REPOSITORY, path, local_dir=folder)
    except Exception as error:  # each transport under the hub library has errors of its own
        raise WordweftError(
            f"The {name.title()} pack can't be downloaded now. Check the connection, or get {path} "
            f"from huggingface.co/{_REPOSITORY} on another computer, unzip it and give its folder."
        ) from error


def _unpack(archive: str, pack: Pack) -> None:
    try:
        with zipfile.ZipFile(archive) as file:
            members = {PurePosixPath(member).name: member for member in file.namelist()}
            for path in (pack.vocabulary, pack.weights):
                with replacing(path) as draft:
                    draft.write_bytes(file.read(members[path.name]))
    except (zipfile.BadZipFile, KeyError) as error:
        raise WordweftError("The downloaded pack is damaged, or holds no tagger.") from error
