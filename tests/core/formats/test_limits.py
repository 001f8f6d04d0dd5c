"""Whatever a file holds, only pairs or an error for users come of it."""

import io
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from wordweft import Alignment, Corpus, Pair, WordweftError, limits, read, write
from wordweft.formats import bio, code_table, documents, sheets, wordlist
from wordweft.formats.label_transfer import LabelFinder
from wordweft.formats.writer import FORMATS
from wordweft.operations.import_codes import located
from wordweft.project.project import Project
from wordweft.sets import making

CORPUS = Corpus(
    tuple(Pair.tokenized(f"a house {n}", "ఒక ఇల్లు") for n in range(4)),
    (Alignment(frozenset({(0, 0)}), frozenset({(1, 1)})),) * 4,
)
UNIT = '<tu><tuv xml:lang="en"><seg>a house</seg></tuv><tuv lang="te"><seg>ఇల్లు</seg></tuv></tu>\n'
PARAGRAPH = """<paragraph><phrases><phrase begin-time-offset="5"><words><word>
<item type="txt" lang="te">ఇల్లు</item><morphemes><morph type="stem"><item type="txt">ఇల్లు</item>
<item type="gls">house</item></morph></morphemes></word><word><item type="punct">.</item></word>
</words><item type="gls" lang="en">a house</item></phrase></phrases></paragraph>"""
RECORD = "\\ref 1\n\\tx ఒక ఇళ్లు.\n\\mb ఒక ఇల్లు -లు\n\\ge a house -PL\n\\ps d n -x\n\\ft houses\n"
SLOTS = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(5))
VALUE = """<ANNOTATION><{0}_ANNOTATION {1}><ANNOTATION_VALUE>a house</ANNOTATION_VALUE>
</{0}_ANNOTATION></ANNOTATION>"""
SPOKEN = "".join(
    VALUE.format(
        "ALIGNABLE", f'ANNOTATION_ID="a{n}" TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{n + 1}"'
    )
    for n in range(4)
)
SAID = "".join(VALUE.format("REF", f'ANNOTATION_ID="b{n}" ANNOTATION_REF="a{n}"') for n in range(4))
VERSE = '\\v {} A \\w house|lemma="x"\\w*\\f + \\ft note\\f*.\n'
LABELLED = """{"text": "a house", "spans": [[0, 1], [2, 7]], "tags": ["DET", "NOUN"], \
"projected_tags": [1], "labels": ["O", "B-X"], "projected_labels": [0, 1]}"""
OTHERS = {
    "old tmx": f"<tmx><body>\n{UNIT * 4}</body></tmx>",
    "ssf": "<Sentence id=1>\n1\t((\tNP\n1.1\ta\tDEM\n1.2\thouse\tNN\n\t))\n</Sentence>\n" * 4,
    "columns": "a\tDEM\nhouse\tNN\n\n" * 4,
    "labelled conllu": "1\ta\t_\tDET\t_\t_\t_\t_\t_\tNER=B-X|Projected=NER,POS\n\n" * 4,
    "labelled jsonl": f'{{"source": {LABELLED}, "target": {LABELLED}}}\n' * 4,
    "tagged": "ID\tValue\n" + "s1\ta\\DM_DMD house\\N_NN\n" * 4,
    "numbered": "".join(f"{n} 0-0 1?1\n" for n in range(4)),
    "flat": '{"en": "a house", "te": "ఇల్లు", "links": ["0-0"]}\n' * 4,
    "flextext": f"<document><interlinear-text><paragraphs>{PARAGRAPH * 4}</paragraphs>"
    "</interlinear-text></document>",
    "toolbox": "\\_sh v3.0\n\\id Houses\n" + RECORD * 4,
    "eaf": f"<ANNOTATION_DOCUMENT><TIME_ORDER>{SLOTS}</TIME_ORDER>\n"
    f'<TIER TIER_ID="tx@A">{SPOKEN}</TIER><TIER TIER_ID="ft@A" PARENT_REF="tx@A">{SAID}</TIER>'
    f'<TIER TIER_ID="word@A" PARENT_REF="tx@A">{SAID.replace("b", "c")}</TIER>'
    "</ANNOTATION_DOCUMENT>",
    "usfm": "\\id RUT\n\\c 1\n\\s Title\n\\p\n" + "".join(VERSE.format(n) for n in range(1, 5)),
    "srt": "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n<i>A</i> house.\n\n" for n in range(4)
    ),
    "vtt": "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n}.900\nA house.\n\n" for n in range(4)),
    "ass": "[Script Info]\n[V4+ Styles]\n[Events]\n"
    + "".join(f"Dialogue: 0,0:00:0{n}.00,0:00:0{n}.90,a,,0,0,0,,A house.\n" for n in range(4)),
}
PIECES = [
    *'\t\n\r,;" |#-?01\0ఇ²٣<>&{}[]:.\\/=',
    *("", "\n\n", " ||| ", "0-0", "9" * 30, "9" * 5000, "source", "links", "id", "sep=", "null"),
    *("true", "-1", "1e9", "\\ud800", "[" * 5000, "NULL", "({ 0 })", "</s>", "# side = target"),
    *(
        "\\v ",
        "\\c 2",
        "\\ref",
        "\n\\mb -",
        "\n\\id ",
        "-->",
        "@",
        "<!DOCTYPE a>",
        "a0",
        "t9",
        "tx@A",
    ),
]


ROUNDS = 60
HOLD_PAIRS = [name for name in FORMATS if not name.startswith(("link-table", "bio"))]


@pytest.fixture(params=[*HOLD_PAIRS, *OTHERS, "docx"])
def sample(request, file, word_file):
    """A file of four pairs or sentences, and what reads it as they do."""
    write("text.tsv", CORPUS)
    if request.param == "docx":
        return word_file("sample.docx", [("a house", "ఒక ఇల్లు")] * 4)
    if request.param in OTHERS:
        path = Path(file("sample", OTHERS[request.param]))
    else:
        write(path := Path(f"sample{FORMATS[request.param].suffix}"), CORPUS)
    return path


def readings(path):
    yield lambda: read(path)
    yield lambda: read(path, path)
    yield lambda: read("text.tsv", links=path, swap_links=True)


def repacked(data, random):
    """With damage inside one of its parts, which no checksum shows."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(made := io.BytesIO(), "w") as new,
    ):
        [chosen] = random.choices(parts := old.infolist(), [part.file_size for part in parts])
        for part in parts:
            text = old.read(part)
            new.writestr(part.filename, mutated(text, random) if part is chosen else text)
    return made.getvalue()


def mutated(data, random):
    if data[:2] == b"PK" and random.random() < 0.7:
        return repacked(data, random)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice((0, 1, 1, 3, 20, 1000))
        piece = random.choice(PIECES).encode()
        other = data[random.randrange(len(data) + 1) :][:40]
        data = data[:start] + random.choice((piece, piece, piece, other)) + data[end:]
    return (
        data
        if random.random() < 0.1 or data[:2] == b"PK"
        else data.decode(errors="ignore").encode()
    )


def test_a_damaged_file_gives_sound_pairs_or_an_error_for_users(sample):
    data, random = sample.read_bytes(), Random(0)
    for _ in range(ROUNDS):
        sample.write_bytes(mutated(data, random))
        with suppress(WordweftError):
            assert all(documents.paragraphs(sample))
        for reading in readings(sample):
            with suppress(WordweftError):
                corpus = reading()
                for pair, alignment in zip(corpus.pairs, corpus.alignments, strict=True):
                    rows, columns = pair.shape
                    links = alignment.on_words().links if alignment else ()
                    assert all(0 <= i < rows and 0 <= j < columns for i, j in links)


def spans(path):
    finder = LabelFinder(bio.read(path))
    labels = finder.labels(("a", "hou", "se", "0"))
    assert labels is None or len(labels) == 4
    return labels


def codes(path):
    if not Path("a.weft").exists():
        Project.create(Path("a.weft"), CORPUS).close()
    with Project.open(Path("a.weft")) as project:
        return located(project, code_table.read(path))


def members(path):
    source, *translations = making.survey([path])
    plan = making.SetPlan(source, translations, Path(), "set")
    return [making._read(plan, text).pairs for text in translations]


TABLES = {
    spans: [("word", "label"), *[("a", "O"), ("house", "B-X"), ("0", "I-X"), ("", "")] * 2],
    codes: [("pair", "side", "before", "words", "after", "Kind")]
    + [(n + 1, "source", "a", "house", n, "noun") for n in range(4)],
    members: [("id", "en", "te", "ta"), *[(n, "a house", "ఒక ఇల్లు", "ஒரு வீடு") for n in range(4)]],
    wordlist.read_wordlist: [("source", "target", "count"), *[("a house", "ఒక ఇల్లు", 2)] * 4],
}


@pytest.mark.parametrize("suffix", sheets.SUFFIXES)
@pytest.mark.parametrize("reading", TABLES)
def test_any_other_damaged_table_is_read_or_gives_an_error_for_users(file, reading, suffix):
    header, *rows = TABLES[reading]
    sheets.write_table(path := Path(f"table{suffix}"), header, rows)
    assert reading(path)
    data, random = path.read_bytes(), Random(0)
    for _ in range(ROUNDS):
        path.write_bytes(mutated(data, random))
        with suppress(WordweftError):
            reading(path)


def test_too_many_pairs_are_refused_in_every_format(sample, monkeypatch):
    causes = []
    for reading in readings(sample):
        with suppress(WordweftError):
            assert len(reading().pairs) == 4
            monkeypatch.setattr(limits, "MOST_PAIRS", 2)
            with pytest.raises(WordweftError) as caught:
                reading()
            monkeypatch.setattr(limits, "MOST_PAIRS", 4)
            causes.append(str(caught.value))
    assert causes
    assert all("the limit is 2 pairs" in cause for cause in causes)


def test_a_line_is_measured_in_characters(file):
    longest = "a ||| " + "ఇ" * (limits.LONGEST_LINE - 6)
    assert len(read(file("a.txt", f"a ||| b\n{longest}\n")).pairs) == 2
    with pytest.raises(WordweftError, match="line 2: the line passes the limit of 100,000"):
        read(file("b.txt", f"a ||| b\n{longest}ఇ\n"))


def test_tmx_may_be_one_long_line_but_not_one_long_segment(file):
    assert len(read(file("a.tmx", f"<tmx>{UNIT.strip() * 1500}</tmx>")).pairs) == 1500
    with pytest.raises(WordweftError, match="a segment passes the limit"):
        read(file("b.tmx", f"<tmx>{UNIT.replace('house', 'x' * 100_000)}</tmx>"))


@pytest.mark.full
@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")
@pytest.mark.parametrize(
    ("line", "times", "cause"),
    [(b"a ||| b\n", 30_000_000, "30,000,000 lines"), (b"a ||| ", 50_000_000, "100,000 characters")],
)
def test_a_file_past_a_limit_is_refused_within_two_gigabytes(file, line, times, cause):
    program = "import sys; from wordweft.cli.main import main; sys.exit(main(sys.argv[1:]))"
    command = [sys.executable, "-c", program, "convert", path := file("a.txt", line * times)]
    capped = ["sh", "-c", 'ulimit -v 2000000; exec "$@"', "sh", *command]
    result = subprocess.run(capped, capture_output=True, text=True)
    Path(path).unlink()
    assert (result.returncode, cause in result.stderr) == (2, True)
