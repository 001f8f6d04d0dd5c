"""The errors that users are meant to see."""


class WordweftError(Exception):
    """A problem that the user can put right. The message is one sentence that names the cause."""


class AmbiguousLinksError(WordweftError):
    """The links could be counted from 0 or from 1, and the file doesn't show which."""


class SwappedLinksError(WordweftError):
    """The links fit the text only when read target first."""


class DamagedProjectError(WordweftError):
    """The file was a project, but can't be read as one any more."""


class ReplacedProjectError(WordweftError):
    """Another program has changed, replaced or removed the open project's file."""


class ModelMissingError(WordweftError):
    """The model is not on this computer yet."""


class UnreadableScriptError(WordweftError):
    """The model's vocabulary doesn't cover the script of the text."""

    def __init__(self, message: str, alternative: str | None = None) -> None:
        super().__init__(message)
        self.alternative = alternative
        """A model that reads more scripts."""


class UnclearLanguageError(WordweftError):
    """Text is romanised Indic, but it doesn't show in which language."""

    def __init__(self, message: str, likeliest: str = "", side: int | None = None) -> None:
        super().__init__(message)
        self.likeliest, self.side = likeliest, side


class UnevenFilesError(WordweftError):
    """Two files can't be paired line by line."""

    def __init__(self, message: str, source: list[str], target: list[str]) -> None:
        super().__init__(message)
        self.source, self.target = source, target


class RefusedError(WordweftError):
    """An operation does not apply here. Nothing is wrong, so the window only mentions it."""
