"""The inline codes of a TMX segment, and which of them stand between two words."""

import re
from dataclasses import dataclass

ELEMENTS = {"bpt", "ept", "it", "ph", "ut", "x", "br"}
"""They hold the original document's formatting, not its text. Some tools write the last two."""
_BREAK = re.compile(
    r"""^(?:x-)?(?:[lpc]b|br|tab|nbsp|newline|[a-z-]*(?:break|return|space))\b  # as a type
    | < /? (?:\w+:)? (?:br|cr|hr|p|para|div|li|td|th|tr|dd|dt|h\d|tab|line-?break) \b | <text:s\b
    | \\ (?:[nrt]|line|par|tab|page|cell) \b | &(?:nbsp|[a-z]+sp|\#(?:9|10|13|160|x0*(?:9|a|d|a0)));
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WITHIN_WORD = re.compile(
    r"""< /? (?:[bius]|em|strong|span|font|su[bp]|a|wbr|cf|w:r\w*) \b | hyphen | bookmark | \u00ad
    | &(?:shy|zwn?j); | \\(?:-|[bi]0?\b) | ^(?:x-)?(?:bold|italic|ulined|font|color|index)\b""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(slots=True)
class InlineCode:
    element: str
    kind: str
    """Its `type`, such as lb for a line break."""
    content: str = ""
    """The original document's own code, such as <br/>."""

    def parts_words(self, following: str) -> bool:
        """A placeholder stands for something, so words don't join across it unless it says so."""
        said = self.kind, self.content
        if self.element == "br" or self.content.isspace() or any(map(_BREAK.search, said)):
            return True
        placeholder = self.element in ("ph", "x") and not any(map(_WITHIN_WORD.search, said))
        return placeholder and following.isalnum()
