"""Reading JSON Lines: our own, and other tools' flat records, which are read as a table."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wordweft import limits
from wordweft.formats import record, table
from wordweft.formats.cells import TableLine
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.rows import RawCorpus
from wordweft.formats.text import TextFile

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_OURS = re.compile(r'"(?:source|target)"\s*:\s*\{')
_LONGEST = 30 * limits.LONGEST_LINE  # spans and links take more room than the text does
_KEYS = 100


def matches(file: TextFile) -> bool:
    return bool(_START.match("".join(file.top[:3])))


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    ours = _OURS.search("".join(file.top))
    rows, flat, languages = [], [], None
    for number, fields in _records(file):
        try:
            if ours:
                rows.append(record.load(number, fields))
                languages = languages or record.languages(fields)
            else:
                flat.append((number, dict(_cells(fields))))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise file.error(number, f"this is not a record of a pair ({cause})") from None
    if languages:
        return RawCorpus(rows, True, languages)
    keys = list(dict.fromkeys(key for _, cells in flat for key in cells))[:_KEYS]
    lines = [TableLine(number, [cells.get(key, "") for key in keys]) for number, cells in flat]
    return table.read(file, TableLine(0, keys), lines, choices, tell)


def _cells(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Datasets often nest the sides, as in {"translation": {"en": …, "te": …}}."""
    for outer in fields.items():
        for key, value in outer[1].items() if isinstance(outer[1], dict) else [outer]:
            parts = value if isinstance(value, list) else [value]
            text = " ".join(str(part) for part in parts if part is not None)
            yield record.checked(str, key), record.checked(str, text.strip(" "))


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """One to a line, or all in one array, where they are numbered instead."""
    records: Iterator[tuple[int, Any]]
    if file.top[0].lstrip().startswith("["):
        array = _parsed(file, 1, file.data.decode())
        limits.check_count(file.path, len(array), "records")
        records = enumerate(array, 1)
    else:
        file.check_count()
        lines = file.numbered(_LONGEST)
        records = ((n, _parsed(file, n, line)) for n, line in lines if line.strip())
    for number, fields in records:
        limits.check_count(file.path, number, "or more records")
        if not isinstance(fields, dict):
            raise file.error(number, "this is not a JSON object")
        yield number, fields


def _parsed(file: TextFile, number: int, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = number + getattr(error, "lineno", 1) - 1
        raise file.error(line, "this is not JSON with one record to a line") from None
