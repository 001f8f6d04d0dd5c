"""Reading and writing `source ||| target` lines, with links as an optional third part."""

from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.formats import pharaoh, spacing, unspaced
from wordweft.formats.rows import RawCorpus, RawPair, spaced, text_of
from wordweft.formats.text import TextFile
from wordweft.links import Alignment

_BARS = "|||"


def matches(file: TextFile) -> bool:
    if file.path.suffix.lower() in (".csv", ".tsv"):  # in a table, the bars may be a token
        return _BARS in file.top[0] and not all("\t" in line for line in file.top)
    with_bars = sum(_BARS in line for line in file.top)
    return with_bars > 0 and with_bars >= sum("\t" in line.strip() for line in file.top)


def read(file: TextFile) -> RawCorpus:
    """The text is tokenised, unless most of it is in a script without spaces and lacks them."""
    rows = [_row(file, number, line) for number, line in enumerate(file.lines, 1)]
    some = spacing.sample(rows, 200)
    sides = [text_of(row.source) for row in some], [text_of(row.target) for row in some]
    lacking = max(len(unspaced.lacking(side, unspaced.in_such_script(side))) for side in sides)
    return RawCorpus(rows, tokenized=2 * lacking <= len(some))


def _row(file: TextFile, number: int, line: str) -> RawPair:
    if f"{_BARS}|" in line:  # a danda is often typed as a bar
        raise file.error(number, f"a | touches the {_BARS}, so its side is unclear")
    match [part.strip(" \t") for part in line.split(_BARS)]:
        case [blank] if not blank.strip():
            return RawPair(number, "", "")
        case [_]:
            raise file.error(number, f"there is no {_BARS} between source and target")
        case [source, target]:
            return RawPair(number, source, target)
        case [source, target, links] if not links or pharaoh.resembles(links):
            return RawPair(number, source, target, links)
        case _:
            raise file.error(number, f"{_BARS} occurs more than once, so the sides are unclear")


def dump(number: int, pair: Pair, alignment: Alignment | None) -> str:
    parts = [spaced(pair.source), spaced(pair.target)]
    if any(_BARS in part for part in parts):
        raise WordweftError(f"Pair {number:,} has {_BARS} in its text; choose another format.")
    return f" {_BARS} ".join([*parts, pharaoh.dump(alignment)] if alignment else parts) + "\n"
