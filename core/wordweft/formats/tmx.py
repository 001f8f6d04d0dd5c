"""Reading translation memories in TMX, 1.1 to 1.4b, and writing them in 1.4."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat

from wordweft import limits
from wordweft.corpus import Pair, Remark
from wordweft.formats.choices import ChoiceError, Choices, Layout, Tell
from wordweft.formats.rows import NO_REMARK, RawCorpus, RawPair
from wordweft.formats.text import SAMPLE, TextFile
from wordweft.links import Alignment
from wordweft.text import languages

_ROOT = re.compile(rb"<tmx[\s>]|<!DOCTYPE\s+tmx\b")
_DEEPEST = 100
_LONGEST_CODE = 1000
_PARAGRAPH = "x-paragraph"
_UNNAMED = "x-source", "x-target"
_OWN_NAMES = {f"{tag}-language": tag for tag in _UNNAMED}
"""The header's properties that name a language which has no code."""
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ENDING = "</body>\n</tmx>\n"

_INLINE_CODES = {"bpt", "ept", "it", "ph", "ut", "x", "br"}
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
class _Unit:
    line: int
    label: str | None
    source: str
    texts: list[tuple[str, str]] = field(default_factory=list)
    """Each with its language's code, which may come more than once."""
    notes: str = ""
    paragraph: str | None = None


@dataclass(slots=True)
class _InlineCode:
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


def matches(file: TextFile) -> bool:
    is_xml = file.data[:100].lstrip().startswith((b"<?", b"<!", b"<tmx"))
    return is_xml and bool(_ROOT.search(file.data, 0, SAMPLE))


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    limits.check_count(file.path, file.data.count(b"</tu>"), "translation units")
    units = (parser := _Parser(file)).parse()
    if not (offered := _offered(units)):
        return RawCorpus([])
    source, target = _choose(file, offered, choices, tell)
    rows, lacking, several = [], [], []
    for unit in units:
        ours, theirs = _texts(unit, source, target), _texts(unit, target, source)
        if not (ours and theirs):
            lacking.append(unit.line)
            continue
        others = [f"Another source: {text}" for text in ours[1:]]
        others += [f"Another translation: {text}" for text in theirs[1:]]
        if others:
            several.append(unit.line)
        said = "\n".join([unit.notes, *others]).strip()
        remark = Remark(said) if said else NO_REMARK
        rows.append(
            RawPair(unit.line, ours[0], theirs[0], None, unit.label, unit.paragraph, remark)
        )
    notes = (
        file.note(f"read as TMX, from {source} to {target}"),
        *file.note_on(lacking, "a unit lacks one of these languages, and was left out"),
        *file.note_on(several, "a unit has a second translation, which is in its pair's note"),
    )
    first, second = (parser.own_names.get(tag) or _declared(tag) for tag in (source, target))
    return RawCorpus(rows, languages=(first, second), notes=notes)


def _offered(units: list[_Unit]) -> list[str]:
    """The codes: first the one that most units name as their source, and then the commonest."""
    counts = Counter(code for unit in units for code, _ in unit.texts)
    named = Counter(unit.source for unit in units)
    roughly = Counter(_language(unit.source) for unit in units)
    return sorted(counts, key=lambda c: (-roughly[_language(c)], -named[c], -counts[c]))


def _choose(file: TextFile, offered: list[str], choices: Choices, tell: Tell) -> list[str]:
    """Two codes. Regions, as in en-US and en-GB, count only where the language won't do."""
    plain = list(dict.fromkeys(map(_language, offered)))
    chosen = offered if len(offered) == 2 else plain
    if choices.languages:
        given = map(_tidy, choices.languages)
        wanted = (code if code in offered else _language(code) for code in given)
        chosen = [w for w in dict.fromkeys(wanted) if any(_is(code, w) for code in offered)]
    known = chosen if len(chosen) == 2 else []
    tell(Layout(languages=tuple(dict.fromkeys([*offered[:200], *known])), chosen=tuple(known)))
    if not known:
        message = f"{file.path} has text in {', '.join(offered[:20])}; choose two of its languages."
        raise ChoiceError(message, "languages")
    return known


def _tidy(code: str) -> str:
    return code.strip().lower().replace("_", "-")


@lru_cache(maxsize=1000)
def _language(code: str) -> str:
    """Without its region or script. A private code, such as x-gondi, stays whole."""
    return languages.code(code) or code


def _declared(code: str) -> str:
    is_unnamed = code in _UNNAMED or code.partition("-")[0] in languages.NO_LANGUAGE
    return "" if is_unnamed else _language(code)


def _is(code: str, wanted: str) -> bool:
    return wanted in (code, _language(code))


def _texts(unit: _Unit, wanted: str, other: str) -> list[str]:
    """The different texts in one language, first those with the very code that is wanted."""
    found = [text for code, text in unit.texts if code == wanted]
    found += [t for code, t in unit.texts if code not in (wanted, other) and _is(code, wanted)]
    return found if len(found) < 2 else list(dict.fromkeys(filter(None, found))) or [""]


def opening(codes: tuple[str, str]) -> str:
    from importlib.metadata import version

    names = "".join(
        f'<prop type="{kind}">{_escaped(code)}</prop>'
        for kind, code, tag in zip(_OWN_NAMES, codes, _tags(codes), strict=True)
        if code and tag in _UNNAMED
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="Wordweft" creationtoolversion="{version("wordweft")}"'
        f' segtype="sentence" o-tmf="Wordweft" adminlang="en" srclang="{_tags(codes)[0]}"'
        f' datatype="plaintext">{names}</header>\n<body>\n'
    )


def dump(codes: tuple[str, str], number: int, pair: Pair, alignment: Alignment | None) -> str:
    """The sentences as they were typed."""
    label = _escaped(pair.label or "").replace("\n", "&#10;").replace("\t", "&#9;")
    label = label.replace('"', "&quot;")
    lines = [f'<tu tuid="{label}">' if label else "<tu>"]
    if pair.remark.note:
        lines.append(f"  <note>{_escaped(pair.remark.note)}</note>")
    if pair.paragraph:
        lines.append(f'  <prop type="{_PARAGRAPH}">{_escaped(pair.paragraph)}</prop>')
    for tag, sentence in zip(_tags(codes), (pair.source, pair.target), strict=True):
        text = _escaped(sentence.typed or sentence.text)
        lines.append(f'  <tuv xml:lang="{tag}"><seg>{text}</seg></tuv>')
    return "\n".join([*lines, "</tu>\n"])


def has_controls(text: str) -> bool:
    """Whether it has characters that XML can't hold."""
    return bool(_NOT_IN_XML.search(text))


def _escaped(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text), quote=False).replace("\r", "&#13;")


@lru_cache(maxsize=10)
def _tags(codes: tuple[str, str]) -> tuple[str, str]:
    """TMX tells the sides apart by their languages alone, so each needs a tag of its own."""
    source, target = (
        code if re.fullmatch(r"(?:[a-z]{2,3}|x)(?:-[A-Za-z0-9]{1,8})*", code) else unnamed
        for code, unnamed in zip(codes, _UNNAMED, strict=True)
    )
    if source == target:
        return f"{source}-{_UNNAMED[0]}", f"{target}-{_UNNAMED[1]}"
    return source, target


class _Parser:
    """Expat fetches nothing by itself, and whatever could make the text grow is refused."""

    def __init__(self, file: TextFile) -> None:
        self._source = self._property = ""
        self.own_names: dict[str, str] = {}
        self._file = file
        self._units = [_Unit(0, None, "")]  # takes what comes before the first unit
        self._open: list[str] = []
        self._language = self._text = ""
        self._wanted = False
        self._codes: list[_InlineCode] = []
        """Those since the last text."""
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
            source = _tidy(attributes.get("srclang", "")).replace("*all*", "") or self._source
            self._units.append(_Unit(self._expat.CurrentLineNumber, attributes.get("tuid"), source))
            limits.check_count(self._file.path, len(self._units) - 1, "or more translation units")
        elif name == "tuv":
            self._language = _tidy(attributes.get("xml:lang") or attributes.get("lang", ""))
        elif name in ("seg", "note", "prop"):
            self._property = attributes.get("type", "")
            self._text, self._wanted, self._codes = "", True, []
        elif name in _INLINE_CODES:
            kind = attributes.get("type") or attributes.get("ctype", "")
            self._codes.append(_InlineCode(name, kind))
        elif name == "header":
            self._source = _tidy(attributes.get("srclang", ""))

    def _characters(self, text: str) -> None:
        if not self._wanted:
            return
        if not _INLINE_CODES.isdisjoint(self._open):
            if self._codes:
                self._codes[-1].content = (self._codes[-1].content + text)[:_LONGEST_CODE]
            return
        if self._codes:
            touching = self._text[-1:].strip() and text[:1].strip()
            if touching and any(code.parts_words(text[0]) for code in self._codes):
                self._text += " "
            self._codes = []
        self._text += text
        if len(self._text) > limits.LONGEST_LINE:
            raise self._error(f"a segment passes the limit of {limits.LONGEST_LINE:,} characters")

    def _end(self, name: str) -> None:
        self._open.pop()
        if name == "seg":
            self._units[-1].texts.append((self._language, self._text.strip(" \t\n")))
            self._wanted = False
        elif name == "note":
            unit, self._wanted = self._units[-1], False
            unit.notes = f"{unit.notes}\n{self._text.strip()}"[: limits.LONGEST_LINE]
        elif name == "prop":
            self._wanted = False
            if self._property == _PARAGRAPH:
                self._units[-1].paragraph = self._text or None
            elif tag := _OWN_NAMES.get(self._property):
                self.own_names[tag] = languages.given(self._text[: languages.LONGEST_NAME])

    def _refuse(self, *_: object) -> None:
        raise self._error("XML entities and declarations are not read; export plain TMX")

    def _error(self, cause: str) -> Exception:
        return self._file.error(self._expat.CurrentLineNumber, cause)
