"""Reading a whole XML file as a tree, with nothing in it that could make the text grow."""

import re
from collections.abc import Collection
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wordweft import limits
from wordweft.formats.text import SAMPLE, TextFile

_DEEPEST = 100
_LINE = "wordweft-line"


def has_element(file: TextFile, name: str) -> bool:
    """Whether it is XML, with this element near its start."""
    is_xml = file.data[:1000].lstrip().startswith(b"<")
    return is_xml and bool(re.search(rf"<{name}[\s>]".encode(), file.data[:SAMPLE]))


def parse(file: TextFile, numbered: Collection[str]) -> Element:
    """The elements that are `numbered` remember their lines."""
    limits.check_size(file.path, len(file.data), limits.LARGEST_FIELD_TEXT)
    builder, parser, depth = TreeBuilder(), expat.ParserCreate("utf-8"), 0
    first = max(file.data.find(b"<"), 0)  # an editor may have put a blank line above it
    above = file.data.count(b"\n", 0, first)

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > _DEEPEST:
            raise file.error(above + parser.CurrentLineNumber, "the XML is nested too deeply")
        if name in numbered:
            attributes[_LINE] = str(above + parser.CurrentLineNumber)
        builder.start(name, attributes)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        if len(builder.end(name).text or "") > limits.LONGEST_LINE:
            cause = f"a text passes the limit of {limits.LONGEST_LINE:,} characters"
            raise file.error(above + parser.CurrentLineNumber, cause)

    def refuse(*_: object) -> None:
        cause = "XML entities and declarations are not read; export the file again"
        raise file.error(above + parser.CurrentLineNumber, cause)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = parser.SkippedEntityHandler = refuse
    try:
        parser.Parse(memoryview(file.data)[first:], True)
    except expat.ExpatError as error:
        cause = f"the XML is damaged ({expat.ErrorString(error.code)})"
        raise file.error(above + error.lineno, cause) from None
    return builder.close()


def line(element: Element) -> int:
    return int(element.attrib[_LINE])
