"""An interlinear example as HTML for word processors, as plain text, and as LaTeX."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from html import escape

from wordweft.text.examples import ExampleWord, InterlinearExample
from wordweft.text.latex import escaped

Typeset = Callable[[str], str]
# Widths are in pixels. They are generous guesses for 12 points, since the font is not known.
_LINE, _GAP, _LATIN_LETTER, _WIDE_LETTER = 600, 14, 10, 17
_PLAIN = "margin-top: 0pt; margin-bottom: 0pt; text-indent: 0pt; text-align: left"


def as_html(example: InterlinearExample) -> str:
    """Tables without borders, one for each stretch that fits on a line, since none can wrap."""

    def small_capitals(text: str) -> str:
        return f'<span style="font-variant: small-caps">{text}</span>'

    def cell(text: str, width: int) -> str:
        return f'<td width="{width}" valign="top"><p style="{_PLAIN}">{text}</p></td>'

    tables = []
    for words in _lines(example.words):
        widths = list(map(_width, words))  # without them, LibreOffice breaks words in two
        rows = _rows(example, words, escape, "<i>{}</i>".format, small_capitals)
        columns = "".join(f'<col width="{width}"/>' for width in widths)
        cells = "".join(f"<tr>{''.join(map(cell, row, widths))}</tr>" for row in rows)
        start = f'<table width="{sum(widths)}" border="0" cellspacing="0" cellpadding="0">'
        tables.append(f"{start}{columns}{cells}</table>")
    # Word joins two tables that have nothing between them.
    body = f'<p style="{_PLAIN}; font-size: 4pt">&nbsp;</p>'.join(tables)
    translation = f'<p style="{_PLAIN}">{escape(example.translation)}</p>'
    return f'<html><head><meta charset="utf-8"></head><body>{body}{translation}</body></html>'


def as_text(example: InterlinearExample) -> str:
    """With tabs between the columns. Grammatical glosses stay in capitals."""
    rows = _rows(example, example.words, str, str, None)
    return "\n".join([*map("\t".join, rows), example.translation]) + "\n"


def as_gb4e(example: InterlinearExample) -> str:
    rows = _latex_rows(example)
    lines = " \\\\\n     ".join(rows)
    translation = _kept_apart(escaped(example.translation))
    command = "glll" if len(rows) == 3 else "gll"
    return f"\\begin{{exe}}\n\\ex\n\\{command} {lines} \\\\\n\\glt {translation}\n\\end{{exe}}\n"


def as_expex(example: InterlinearExample) -> str:
    rows = zip(("gla", "glb", "glc"), _latex_rows(example), strict=False)
    lines = "".join(f"\\{command} {row} //\n" for command, row in rows)
    # Of itself, expex would set the first line in italics, whatever its script.
    start = "\\ex\n\\begingl[everygla=]\n"
    translation = _kept_apart(escaped(example.translation))
    return f"{start}{lines}\\glft {translation} //\n\\endgl\n\\xe\n"


def _latex_rows(example: InterlinearExample) -> list[str]:
    def cell(text: str) -> str:
        """Both packages part the columns at spaces, and expex gives + and @ a meaning."""
        if text in ("+", "@", "{[}", "{]}"):
            return f"{{{{}}{text}}}"
        return f"{{{text}}}" if not text or " " in text else text

    italic, capitals = (f"\\{name}{{{{{{}}}}}}".format for name in ("textit", "textsc"))
    rows = _rows(example, example.words, escaped, italic, capitals)
    return [_kept_apart(" ".join(map(cell, row))) for row in rows]


def _kept_apart(text: str) -> str:
    """Two slashes would end a line of expex, and two hyphens would be a dash."""
    return re.sub(r"([-/])(?=\1)", r"\1{}", text)


def _rows(
    example: InterlinearExample,
    words: Sequence[ExampleWord],
    text: Typeset,
    italic: Typeset,
    small_capitals: Typeset | None,
) -> list[list[str]]:
    def gloss(word: ExampleWord) -> str:
        return "".join(
            small_capitals(text(piece.text.lower()))
            if small_capitals and piece.grammatical
            else text(piece.text)
            for piece in word.gloss
        )

    rows = [[italic(text(word.morphemes)) for word in words], list(map(gloss, words))]
    return [[text(word.typed) for word in words], *rows] if example.needs_typed_line else rows


def _width(word: ExampleWord) -> int:
    def of(letter: str) -> int:
        if unicodedata.category(letter) in ("Mn", "Cf"):
            return 0
        return _LATIN_LETTER if letter < "\u0900" or "\u1e00" <= letter < "\u2100" else _WIDE_LETTER

    texts = word.typed, word.morphemes, "".join(piece.text for piece in word.gloss)
    return _GAP + max(sum(map(of, text)) for text in texts)


def _lines(words: Sequence[ExampleWord]) -> Iterator[Sequence[ExampleWord]]:
    start = used = 0
    for place, width in enumerate(map(_width, words)):
        if used and used + width > _LINE:
            yield words[start:place]
            start, used = place, 0
        used += width
    if words:
        yield words[start:]
