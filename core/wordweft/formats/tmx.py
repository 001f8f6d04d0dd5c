"""Translation Memory eXchange, 1.1 to 1.4b."""

import re
from collections import Counter
from dataclasses import dataclass, field
from xml.parsers import expat

from wordweft import languages, limits
from wordweft.corpus import Remark
from wordweft.formats.choices import ChoiceError, Choices, Layout, Tell
from wordweft.formats.rows import NO_REMARK, Row, Rows, note
from wordweft.formats.text import SAMPLE, TextFile

_ROOT = re.compile(rb"<tmx[\s>]|<!DOCTYPE\s+tmx\b")
_CODES = {"bpt", "ept", "it", "ph", "ut"}  # hold the original document's formatting, not its text
_DEEPEST = 100


@dataclass(slots=True)
class _Unit:
    line: int
    label: str | None
    texts: dict[str, str] = field(default_factory=dict)
    notes: str = ""


def matches(file: TextFile) -> bool:
    return file.data[:100].lstrip().startswith((b"<?", b"<!", b"<tmx")) and bool(
        _ROOT.search(file.data, 0, SAMPLE)
    )


def read(file: TextFile, choices: Choices, tell: Tell) -> Rows:
    limits.check_count(file.path, file.data.count(b"</tu>"), "translation units")
    parser = _Parser(file)
    units = parser.parse()
    counts = Counter(code for unit in units for code in unit.texts)
    offered = sorted(counts, key=lambda code: (not _is(code, parser.source), -counts[code]))
    if not offered:
        return Rows([])
    source, target = _choose(file, offered, choices, tell)
    rows, lacking = [], []
    for unit in units:
        one, other = _text(unit, source, target), _text(unit, target, source)
        if one is None or other is None:
            lacking.append(unit.line)
        else:
            remark = Remark(unit.notes.strip()) if unit.notes else NO_REMARK
            rows.append(Row(unit.line, one, other, None, unit.label, None, remark))
    notes = (
        f"{file.path.name}: read as TMX, from {source} to {target}.",
        *note(file.path, lacking, "a unit lacks one of these languages, and was left out"),
    )
    codes = (languages.code(_language(source)), languages.code(_language(target)))
    return Rows(rows, languages=codes, notes=notes)


def _choose(file: TextFile, offered: list[str], choices: Choices, tell: Tell) -> list[str]:
    """Two codes. Regions, as in en-US and en-GB, count only where the language won't do."""
    plain = list(dict.fromkeys(map(_language, offered)))
    chosen = offered if len(offered) == 2 else plain
    if choices.languages:
        wanted = (languages.code(name) or name.lower() for name in choices.languages)
        chosen = [w for w in dict.fromkeys(wanted) if any(_is(code, w) for code in offered)]
    known = chosen if len(chosen) == 2 else []
    tell(Layout(languages=tuple(dict.fromkeys([*offered[:200], *known])), chosen=tuple(known)))
    if not known:
        message = f"{file.path} has text in {', '.join(offered[:20])}; choose two of its languages."
        raise ChoiceError(message, "languages")
    return known


def _language(code: str) -> str:
    return code.partition("-")[0]


def _is(code: str, wanted: str) -> bool:
    return wanted in (code, _language(code))


def _text(unit: _Unit, wanted: str, other: str) -> str | None:
    if wanted in unit.texts:
        return unit.texts[wanted]
    return next((t for code, t in unit.texts.items() if code != other and _is(code, wanted)), None)


class _Parser:
    """Expat fetches nothing by itself, and whatever could make the text grow is refused."""

    def __init__(self, file: TextFile) -> None:
        self.source = ""
        self._file = file
        self._units = [_Unit(0, None)]  # takes what comes before the first unit
        self._open: list[str] = []
        self._language = self._text = ""
        self._wanted = False
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse
        parser.SkippedEntityHandler = self._refuse

    def parse(self) -> list[_Unit]:
        data = self._file.data
        start = data.find(b"<")  # an editor may have put a blank line above the declaration
        try:
            self._expat.Parse(memoryview(data)[start:], True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            line = error.lineno + data.count(b"\n", 0, start)
            raise self._file.error(line, f"the XML is damaged ({cause})") from None
        return self._units[1:]

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(name)
        if len(self._open) > _DEEPEST:
            raise self._error("the XML is nested too deeply")
        if name == "tu":
            self._units.append(_Unit(self._expat.CurrentLineNumber, attributes.get("tuid")))
            limits.check_count(self._file.path, len(self._units) - 1, "or more translation units")
        elif name == "tuv":
            code = attributes.get("xml:lang") or attributes.get("lang", "")
            self._language = code.strip().lower().replace("_", "-")
        elif name in ("seg", "note"):
            self._text, self._wanted = "", True
        elif name == "header":
            self.source = attributes.get("srclang", "").lower()

    def _characters(self, text: str) -> None:
        if self._wanted and _CODES.isdisjoint(self._open):
            self._text += text
            if len(self._text) > limits.LONGEST_LINE:
                raise self._error(
                    f"a segment passes the limit of {limits.LONGEST_LINE:,} characters"
                )

    def _end(self, name: str) -> None:
        self._open.pop()
        if name == "seg":
            self._units[-1].texts.setdefault(self._language, self._text.strip(" \t\n"))
            self._wanted = False
        elif name == "note":
            unit, self._wanted = self._units[-1], False
            unit.notes = f"{unit.notes}\n{self._text.strip()}"[: limits.LONGEST_LINE]

    def _refuse(self, *_: object) -> None:
        raise self._error("XML entities and declarations are not read; export plain TMX")

    def _error(self, cause: str) -> Exception:
        return self._file.error(self._expat.CurrentLineNumber, cause)
