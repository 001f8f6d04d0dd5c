"""How much Wordweft takes on. Each limit lies well above real use."""

from pathlib import Path

from wordweft.errors import WordweftError

MOST_PAIRS = 2_000_000
MOST_TOKENS = 1000
"""On a side, for aligning. A longer pair is kept, but skipped."""
MOST_SUBWORDS = 8000
"""The same, for a neural aligner."""
MOST_ENTRIES = 500_000
"""In a word list."""
LONGEST_LINE = 100_000
"""Characters in a line, a cell or a TMX segment."""
LARGEST_FILE = 1_500_000_000
"""Bytes. A TMX file can expand no further, since XML entities are refused."""
MOST_UNPACKED = 500_000_000
"""Bytes that an Office file may unpack to, and characters that its cells may add up to."""
MOST_WORD_BYTES, MOST_WORD_TAGS = 100_000_000, 4_000_000
"""Of the XML that holds a Word document's text."""
LARGEST_FIELD_TEXT = 200_000_000
"""Bytes of a FieldWorks, Toolbox, ELAN or USFM file."""
LARGEST_SUBTITLES = 5_000_000
"""Bytes. A film has about 100,000."""
MOST_CUES = 20_000
LONGEST_CUE = 5000
"""Characters."""
MOST_TIERS = 500


def check_size(path: Path, size: int, most: int) -> None:
    if size > most:
        raise WordweftError(
            f"{path} is {size // 10**6:,} MB, and the limit is {most // 10**6:,} MB; "
            "split the file."
        )


def check_count(path: Path, count: int, noun: str) -> None:
    """Takes a count of pairs, or of what stands for them, before they are read."""
    if count > MOST_PAIRS:
        raise WordweftError(
            f"{path} has {count:,} {noun}, and the limit is {MOST_PAIRS:,} pairs; split the file."
        )
