"""What the user can say about how files are read, and what there is to choose from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from wordweft.errors import WordweftError

ROLES = ("source", "target", "links", "id", "paragraph", "note")
"""What a column can hold."""


@dataclass(frozen=True, slots=True)
class WordRules:
    """How the text of one side is cut into tokens."""

    tokenized: bool | None = None
    """True splits it at spaces only, False tokenises it, and None lets the text show which."""
    characters: str = ""
    """Marks that belong to words, as `'` and `:` do in many orthographies."""


SPACED = WordRules(tokenized=True), WordRules(tokenized=True)


@dataclass(frozen=True, slots=True)
class Choices:
    """Whatever is left unsaid is worked out from the files."""

    words: tuple[WordRules, WordRules] = (WordRules(), WordRules())
    """For the source and the target, as they are after `swap_sides`."""
    links_from: Literal[0, 1] | None = None
    """Counts only where the links fit either way."""
    swap_links: bool = False
    swap_sides: bool = False
    """Turns the pairs round once they are read, with their links and languages."""
    sheet: str | None = None
    header: int | None = None
    """The header's row, from 1. With 0 every row is a pair."""
    columns: Mapping[str, str | int | None] = field(default_factory=dict)
    """For each role a heading, a letter, a number from 1, or None for no column."""
    languages: tuple[str, str] | None = None
    encoding: str | None = None
    links_at_spaces: bool | None = None
    """Whether links that come alone count the words between spaces, or a project's tokens."""
    tiers: tuple[str, str] | None = None
    """The source's and the target's, in a file that has several. See `Layout.tiers`."""
    by_line: bool = False
    """Two files match line for line, even if they look like running text."""


@dataclass(frozen=True, slots=True)
class Layout:
    """How a table, a TMX file or a file with tiers was understood, as far as it was."""

    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    header: int = 0
    headings: tuple[str, ...] = ()
    """For each column its heading, or else its first cell."""
    columns: Mapping[str, int] = field(default_factory=dict)
    """By role, counted from 0."""
    texts: Mapping[int, str] = field(default_factory=dict, compare=False)
    """The columns that may each hold a language's sentences, with the first of them."""
    languages: tuple[str, ...] = ()
    """Those of a TMX file."""
    chosen: tuple[str, ...] = ()
    """The two of them that were read."""
    tiers: tuple[str, ...] = ()
    """Those of a FieldWorks, Toolbox or ELAN file, by the names that `Choices.tiers` takes."""
    chosen_tiers: tuple[str, ...] = ()
    """The source's and the target's, if two could be chosen."""
    tier_samples: Mapping[str, str] = field(default_factory=dict)
    """For each tier its first text, to choose by."""


NO_CHOICES = Choices()
Tell = Callable[[Layout], None]


class ChoiceError(WordweftError):
    """The file can be read once the user has made a choice."""

    def __init__(self, message: str, choice: str = "") -> None:
        super().__init__(message)
        self.choice = choice
        """A field of `Choices`, which is also an option of the command line."""
