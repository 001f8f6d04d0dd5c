"""The manual's links lead somewhere, its commands parse, and its Python examples run."""

import re
import shlex
from pathlib import Path
from types import ModuleType

import pytest

import wordweft
from wordweft.aligners import catalogue
from wordweft.cli import main as cli
from wordweft.operations import runs
from wordweft.project.project import Project
from wordweft_app.shell.entry import main

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
MODEL_CARDS = sorted((ROOT / "resources/wordweft_resources/weights").glob("*.md"))
PAGES = {page.name: page for page in [ROOT / "README.md", *MANUAL, *MODEL_CARDS]}
NEED_MODELS = {"command-line.md", "fine-tuning.md", "studies.md", "taggers.md"}

COLORS = {"red": "ఎర్ర", "black": "నల్ల", "white": "తెల్ల"}
THINGS = {"house": "ఇల్లు", "tree": "చెట్టు", "book": "పుస్తకం", "cow": "ఆవు"}
TEXT = [(f"{c} {t}", f"{COLORS[c]} {THINGS[t]}") for c in COLORS for t in THINGS]
STUDIED = {
    "eng.txt": "Peter came with water.",
    "tel.txt": "పేతురు నీళ్ళతో వచ్చాడు.",
    "tam.txt": "பேதுரு தண்ணீருடன் வந்தான்.",
    "ory.txt": "ପିତର ପାଣି ସହିତ ଆସିଲେ।",
}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", text(name), re.DOTALL | re.MULTILINE)
    return [code for kind, code in fenced if kind == language]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(name):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / (file or name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_leads_to_every_page_and_to_the_tutorial_first():
    listed = re.findall(r"\(docs/([\w-]+\.md)", text("README.md").partition("## Manual")[2])
    assert listed[0] == "tutorial.md"
    assert set(listed) == {page.name for page in MANUAL}


def test_the_tutorials_spreadsheet_is_read_as_the_tutorial_says():
    corpus = wordweft.read(ROOT / "docs/village.csv")
    (exported,) = blocks("tutorial.md", "text")
    first = corpus.pairs[0]
    assert (len(corpus.pairs), corpus.languages) == (12, ("en", "te"))
    assert exported.split("\t")[:2] == [" ".join(s.tokens) for s in (first.source, first.target)]


def test_the_command_line_page_lists_every_command(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    commands = re.findall(r"^    (\w+)", capsys.readouterr().out, re.MULTILINE)
    assert commands == re.findall(r"^\| `wordweft ([a-z]+)", text("command-line.md"), re.MULTILINE)


@pytest.mark.parametrize("name", PAGES)
def test_every_command_that_is_shown_parses(name, monkeypatch):
    def parse(arguments, commands):
        cli.parser(arguments[0], commands).parse_args(arguments)

    monkeypatch.setattr(cli, "main", parse)
    code = "".join(block for kind in ("", "sh") for block in blocks(name, kind))
    for line in re.findall(r"^wordweft ([a-z]+ [^|<>\n]*)", code.replace("\\\n", ""), re.MULTILINE):
        if not re.search(r"\[|\.\.\.", line):
            main(shlex.split(line, comments=True))


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Those that the examples name. The last pair's gold lacks its link for “house”."""
    monkeypatch.chdir(tmp_path)
    gold = "".join(f"{source}\t{target}\t0-0 1-1\n" for source, target in TEXT)
    contents = {
        "en-te.tsv linked.tsv links.tsv": gold + "house here\tఇల్లు ఇక్కడ\t1-1\n",
        "gold.tsv": gold + "house here\tఇల్లు ఇక్కడ\t0-0 1-0\n",
        "test.tsv": "I drank water\tనేను నీళ్ళు తాగాను\t0-0 1-2 2-1\n",
        "english.txt eng.txt more.en": "".join(f"a {source}\n" for source, _ in TEXT),
        "telugu.txt tel.txt more.te": "".join(f"ఒక {target}\n" for _, target in TEXT),
        "tamil.txt": "ஒரு வீடு\n" * len(TEXT),
    }
    for names, content in contents.items():
        for name in names.split():
            Path(name).write_text(content, encoding="utf-8")
    with Project.create(Path("corpus.weft"), wordweft.read("en-te.tsv")) as project:
        run = runs.add_run(project, catalogue.aligner("dictionary"))
        runs.complete(project, [run])


def undo_label():
    with Project.open(Path("corpus.weft")) as project:
        return project.history.undo_label


RESULTS = {
    "pairing.md": lambda x: len(x.pairing.corpus.pairs) == 2,
    "command-line.md": lambda x: x.alignment.sure == {(0, 0), (1, 1), (2, 2)},
    "concordance.md": lambda x: (
        x.found.translations() == [("ఇల్లు", 3), ("", 1)] and undo_label() == "Relink 1 occurrence"
    ),
    "coding.md": lambda x: x.table.count() == 2 and undo_label() == "Set codes",
    "experiments.md": lambda x: x.board.best.counts.pairs > 1 and Path("results.tex").exists(),
    "fine-tuning.md": lambda x: (0, 0) in x.links[0].sure,
    "lexicon.md": lambda x: x.drafts.phrases.text == "ఎర్ర ఇల్లు",
    "link-table.md": lambda x: "1,,house,ఇల్లు,2,2" in Path("house.csv").read_text("utf-8"),
    "projection.md": lambda x: x.labels.values == ("O", "B-PLACE"),
    "report.md": lambda x: x.report.counts == wordweft.Counts(25, 26, 24, 24, pairs=13),
    "sets.md": lambda x: x.table.languages == ["Telugu", "Tamil"],
    "statistical.md": lambda x: len(x.links) == len(TEXT),
    "studies.md": lambda x: (x.kinds.count(), x.outcome.spans.projected) == (1, 1),
    "taggers.md": lambda x: x.tags.values == ("PRON", "NOUN", "VERB", "PUNCT"),
}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.full] * (name in NEED_MODELS))
        for name in PAGES
        if blocks(name, "python")
    ],
)
def test_the_python_examples_run(name, files, request):
    if name in NEED_MODELS:
        request.getfixturevalue("real_models")
    for file, sentence in STUDIED.items() if name == "studies.md" else ():
        Path(file).write_text(sentence, encoding="utf-8")
    example = ModuleType("example")
    for code in blocks(name, "python"):
        exec(compile(code, name, "exec"), vars(example))
    assert RESULTS[name](example)
