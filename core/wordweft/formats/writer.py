"""Writing pairs and their links, and saying beforehand what a format can't hold."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import partial
from itertools import chain, islice, starmap
from pathlib import Path

from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.files import write_lines
from wordweft.formats import (
    bars,
    bio,
    conllu,
    giza,
    jsonl,
    link_table,
    naacl,
    pharaoh,
    sheets,
    table,
    tmx,
)
from wordweft.formats.rows import has_broken_token
from wordweft.links import Alignment, Side

Item = tuple[Pair, Alignment | None]

Languages = tuple[str, str]
Dump = Callable[[int, Pair, Alignment | None], str]
"""A pair's lines, given its number from 1."""


class Detail(Flag):
    POSSIBLE = auto()
    UNALIGNED = auto()
    CUTS = auto()
    UNLINKED = auto()
    TAGS = auto()
    GLOSSES = auto()
    ANALYSES = auto()
    IDS = auto()
    PARAGRAPHS = auto()
    NOTES = auto()
    FLAGS = auto()
    SPACES = auto()
    EMPTY_PAIRS = auto()
    LINKS = auto()
    CONTROLS = auto()
    LABELS = auto()


_TESTS: dict[Detail, tuple[str, Callable[[Pair, Alignment | None], object]]] = {
    Detail.POSSIBLE: ("possible links (they become sure)", lambda _, a: a and a.possible_keys),
    Detail.UNALIGNED: ("marks of unaligned words", lambda _, a: a and a.unaligned),
    Detail.CUTS: ("morpheme cuts (links join whole words)", lambda _, a: a and a.cuts),
    Detail.UNLINKED: ("which pairs are not linked yet", lambda _, a: a is None),
    Detail.TAGS: ("tags", lambda p, _: p.source.tags or p.target.tags),
    Detail.LABELS: ("labelled spans", lambda p, _: p.source.labels or p.target.labels),
    Detail.GLOSSES: ("glosses", lambda p, _: any(p.source.glosses + p.target.glosses)),
    Detail.ANALYSES: ("words' morphemes", lambda p, _: any(p.source.analyses + p.target.analyses)),
    Detail.IDS: ("ids", lambda p, _: p.label),
    Detail.PARAGRAPHS: ("paragraphs", lambda p, _: p.paragraph),
    Detail.NOTES: ("notes", lambda p, _: p.remark.note),
    Detail.FLAGS: ("flags", lambda p, _: p.remark.flagged or p.remark.excluded),
    Detail.SPACES: (
        "a space inside a token (it becomes a no-break space)",
        lambda p, _: has_broken_token(p.source) or has_broken_token(p.target),
    ),
    Detail.EMPTY_PAIRS: ("empty pairs", lambda p, a: not (a or p.source or p.target or p.label)),
    Detail.LINKS: ("links", lambda _, a: a and a.has_links),
    Detail.CONTROLS: (
        "control characters (they become spaces)",
        lambda p, _: tmx.has_controls(p.source.text + p.target.text),
    ),
}


def details(items: Iterable[Item], format: str | None = None) -> Detail:
    """Those that occur in the pairs. With a format, only those that it can't hold."""
    wanted = _lacking(format) if format else _ALL
    found, linked, rest = Detail(0), False, iter(items)
    while batch := list(islice(rest, 1000)):
        linked = linked or any(alignment for _, alignment in batch)
        for detail, (_, occurs) in _TESTS.items():
            if detail in wanted & ~found and any(starmap(occurs, batch)):
                found |= detail
    return found if linked else found & ~Detail.UNLINKED


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    suffix: str
    holds: Detail
    dumper: Callable[[Languages], Dump] | None = None
    """None for a spreadsheet, which is not written pair by pair."""
    has_text: bool = True
    opening: Callable[[Languages], str] | None = None
    ending: str = ""

    @property
    def name(self) -> str:
        return self.title.partition(":")[0]


def _pharaoh(number: int, pair: Pair, alignment: Alignment | None) -> str:
    return pharaoh.dump(alignment or Alignment()) + "\n"


_LINES = Detail.POSSIBLE | Detail.UNLINKED | Detail.EMPTY_PAIRS
_SHEET = Detail.POSSIBLE | Detail.UNLINKED | Detail.IDS | Detail.PARAGRAPHS | Detail.NOTES
_CONLLU = Detail.TAGS | Detail.GLOSSES | Detail.IDS | Detail.PARAGRAPHS | Detail.EMPTY_PAIRS
_CONLLU |= Detail.LABELS
_LINKS = Detail.POSSIBLE | Detail.UNALIGNED | Detail.CUTS | Detail.UNLINKED
_ALL = ~Detail(0)
_ALL_BUT_TMX = Detail.LINKS | Detail.CONTROLS
"""Every other format holds these, or is not blamed for lacking them."""
_TEXT = ~_LINKS
"""A file of links alone or of text alone is not blamed for lacking the other."""
_TABLE = ~(Detail.CUTS | Detail.EMPTY_PAIRS)
"""Nor is a table of links, for lacking what is said about whole pairs."""


def _conllu_of(side: Side, name: str) -> Format:
    title = f"CoNLL-U: the {name} alone"
    return Format(title, f".{name}.conllu", _CONLLU | _LINKS, lambda _: conllu.Dumper(side))


def _bio_of(side: Side, name: str) -> Format:
    title, holds = f"BIO: the {name}'s labelled spans", ~(Detail.SPACES | Detail.EMPTY_PAIRS)
    return Format(title, f".{name}.bio", holds, lambda _: partial(bio.dump, side))


def _naacl_of(side: Side, name: str) -> Format:
    title, holds = f"NAACL: the {name} text", _LINKS | Detail.EMPTY_PAIRS
    return Format(title, f".{name}.snt", holds, lambda _: partial(naacl.dump_text, side))


FORMATS = {
    "tsv": Format("TSV: tokens and links", ".tsv", _LINES, lambda _: table.dump_line),
    "pharaoh": Format(
        "Pharaoh: links alone", ".pharaoh", _TEXT | Detail.POSSIBLE, lambda _: _pharaoh, False
    ),
    "bars": Format("Bars: source ||| target ||| links", ".bars", _LINES, lambda _: bars.dump),
    "xlsx": Format("XLSX: an Excel workbook", ".xlsx", _SHEET),
    "csv": Format("CSV: for any spreadsheet", ".csv", _SHEET),
    "jsonl": Format(
        "JSON Lines: everything", ".jsonl", _ALL, lambda codes: partial(jsonl.dump, codes)
    ),
    "tmx": Format(
        "TMX: the sentences, for translation tools",
        ".tmx",
        _LINKS | _SHEET | Detail.SPACES | Detail.EMPTY_PAIRS,
        lambda codes: partial(tmx.dump, codes),
        opening=tmx.opening,
        ending=tmx.ENDING,
    ),
    "giza": Format("GIZA++: an A3 file", ".A3", Detail.EMPTY_PAIRS, lambda _: giza.dump),
    "conllu": Format(
        "CoNLL-U: both sides and links", ".conllu", _CONLLU | _LINES, lambda _: conllu.Dumper(*Side)
    ),
    "conllu-source": _conllu_of(Side.SOURCE, "source"),
    "conllu-target": _conllu_of(Side.TARGET, "target"),
    "naacl": Format(
        "NAACL: links alone",
        ".wa",
        _TEXT | Detail.POSSIBLE | Detail.UNALIGNED,
        lambda _: naacl.dump_links,
        False,
    ),
    "naacl-source": _naacl_of(Side.SOURCE, "source"),
    "naacl-target": _naacl_of(Side.TARGET, "target"),
    "link-table": Format("Link table: a row for each link, as CSV", ".link-table.csv", _TABLE),
    "link-table-xlsx": Format("Link table: as an Excel workbook", ".link-table.xlsx", _TABLE),
    "bio-source": _bio_of(Side.SOURCE, "source"),
    "bio-target": _bio_of(Side.TARGET, "target"),
}
LINK_TABLES = "link-table", "link-table-xlsx"
_ONE_SIDE = {".bio": ("bio-source", "bio-target"), ".snt": ("naacl-source", "naacl-target")}
"""Endings that leave it open which of two formats is meant."""


def format_of(path: Path | None, name: str | None = None) -> str:
    """The format that is named, or else the one that the file's ending shows, or else TSV."""
    if name and name not in FORMATS:
        raise WordweftError(f"There is no format “{name}”; choose from {', '.join(FORMATS)}.")
    ending = path.name.lower() if path else ""
    if name == "link-table" and ending.endswith(".xlsx"):
        return "link-table-xlsx"
    fitting = [key for key, format in FORMATS.items() if ending.endswith(format.suffix.lower())]
    if not (name or fitting) and (sides := _ONE_SIDE.get(Path(ending).suffix)):
        raise WordweftError(f"{path} can hold one side; choose the format {' or '.join(sides)}.")
    return name or max(fitting, key=lambda key: len(FORMATS[key].suffix), default="tsv")


def items(corpus: Corpus, format: str) -> list[Item]:
    """Without any links TSV still has its column for them, which reads back as no gold."""
    blank = Alignment() if format == "tsv" and not corpus.linked_pairs else None
    return [(p, a or blank) for p, a in zip(corpus.pairs, corpus.alignments, strict=True)]


def _lacking(format: str) -> Detail:
    holds = FORMATS[format].holds
    return ~(holds if format == "tmx" else holds | _ALL_BUT_TMX)


def losses(details: Detail, format: str) -> list[str]:
    """A sentence on those of the details that the format can't hold, if there are any."""
    if not (lost := details & _lacking(format)):
        return []
    *names, last = [_TESTS[detail][0] for detail in lost]
    listed = f"{', '.join(names)} or {last}" if names else last
    return [f"{FORMATS[format].name} can't hold {listed}; JSON Lines can."]


def check_streams(format: str) -> None:
    if format in ("xlsx", LINK_TABLES[1]):
        raise WordweftError("XLSX can't go to standard output; name a file with -o.")


def lines(pairs: Iterable[Item], format: str, languages: Languages = ("", "")) -> Iterator[str]:
    check_streams(format)
    if format in LINK_TABLES:
        return link_table.lines(_numbered(pairs))
    if not (dumper := FORMATS[format].dumper):
        return sheets.separated(*table.dump_sheet(pairs, languages), ",")
    dump, opening = dumper(languages), FORMATS[format].opening
    body = (dump(number, *item) for number, item in enumerate(pairs, 1))
    return chain([opening(languages)], body, [FORMATS[format].ending]) if opening else body


def write(pairs: Iterable[Item], path: Path, format: str, languages: Languages = ("", "")) -> None:
    if format in LINK_TABLES:
        link_table.write(_numbered(pairs), path, as_workbook=format == LINK_TABLES[1])
    elif FORMATS[format].dumper:
        write_lines(path, lines(pairs, format, languages))
    else:
        sheets.write_table(path, *table.dump_sheet(pairs, languages), FORMATS[format].suffix)


def _numbered(pairs: Iterable[Item]) -> Iterator[link_table.NumberedPair]:
    return ((number, *item) for number, item in enumerate(pairs, 1))
