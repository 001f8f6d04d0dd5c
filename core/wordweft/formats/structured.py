"""The formats that say themselves which texts belong together: by tier, by verse or by time."""

from collections.abc import Sequence

from wordweft.errors import WordweftError
from wordweft.formats import cue_pairing, elan, flextext, scripture, subtitles, toolbox, usfm
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.rows import RawCorpus, RawSentence, RawSide
from wordweft.formats.text import InputFile, TextFile

_WITH_TIERS = {
    "FieldWorks": (flextext.matches, flextext.read),
    "ELAN": (elan.matches, elan.read),
    "Toolbox": (toolbox.matches, toolbox.read),
}
_USFM, _SUBTITLES = "USFM", "subtitles"


def format_of(file: InputFile) -> str | None:
    if scripture.matches(file):  # before Toolbox, whose markers look the same
        return _USFM
    if subtitles.matches(file):
        return _SUBTITLES
    texts = [file] if isinstance(file, TextFile) and file.top else []
    return next((name for name, (fits, _) in _WITH_TIERS.items() if any(map(fits, texts))), None)


def read(files: Sequence[InputFile], choices: Choices, tell: Tell) -> RawCorpus | None:
    """None if no file is in one of these formats."""
    first, last, formats = files[0], files[-1], list(map(format_of, files))
    if len(files) == 1 and formats[0] in _WITH_TIERS and isinstance(first, TextFile):
        return _WITH_TIERS[formats[0]][1](first, choices, tell)
    for file, format in zip(files, formats, strict=True):
        _refuse_tiers(file, format)
        if format and len(files) == 1:
            raise WordweftError(
                f"{file.path} holds one language, as {format}; "
                "give its translation as a second file."
            )
        if format and formats[0] != formats[1]:
            other = last if file is first else first
            if isinstance(other, TextFile) and not other.top:
                raise WordweftError(f"{other.path} holds no text.")
            raise WordweftError(
                f"{file.path} is read as {format}, but {other.path} is not; "
                "give both in the same format."
            )
    if choices.tiers:
        raise WordweftError(f"{first.path} has no tiers; FieldWorks, Toolbox and ELAN files do.")
    if formats[0] == _SUBTITLES and isinstance(first, TextFile) and isinstance(last, TextFile):
        return cue_pairing.read(first, last)
    return scripture.read(first, last) if formats[0] == _USFM else None


def one_side(file: TextFile) -> RawSide | None:
    """The verses or the cues, for work on one language."""
    _refuse_tiers(file, format := format_of(file))
    if format == _USFM:
        verses = (verse for _, book in usfm.books(file) for verse in usfm.verses(book))
        return RawSide([RawSentence(verse.line, verse.text) for verse in verses if verse.text])
    if format == _SUBTITLES:
        return RawSide([RawSentence(cue.line, cue.text) for cue in subtitles.cues(file)])
    return None


def _refuse_tiers(file: InputFile, format: str | None) -> None:
    if format in _WITH_TIERS:
        raise WordweftError(
            f"{file.path} holds both languages, as {format} tiers; give it without a second file."
        )
