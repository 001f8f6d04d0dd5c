"""The wheel, an install from git and the bundle, each run as its own program."""

import json
import shutil

import pytest

import wordweft
from wordweft.aligners.catalogue import ALIGNERS
from wordweft.encoder import packing
from wordweft.project.project import Project
from wordweft_resources import SAMPLES

pytestmark = pytest.mark.full
PAGES = ("Pair", "Runs", "Concordance", "Lexicon", "Report", "Team")
GOLD = SAMPLES / "en-te.tsv"


def on(*installations):
    return pytest.mark.parametrize("computer", installations, indirect=True)


def aligned(path):
    with Project.open(path) as project:
        return [run.aligned for run in project.layers.runs]


def align(screen, aligner):
    """Weft comes first in the dialog, and is ticked."""
    screen.press("ctrl+r")
    screen.wait_for("Align")
    screen.press("space", *["Tab"] * list(ALIGNERS).index(aligner), "space", "Return")
    screen.wait_for("story")


def export(screen, path):
    screen.press("ctrl+e")
    screen.wait_for("Export")
    dialog = screen.window
    screen.press("Return")
    screen.wait(lambda: screen.window not in (dialog, ""))
    screen.press("Home", "shift+End")  # Wine's dialog does not select the name that it offers
    screen.type(path.name)
    screen.press("Return")
    screen.wait(path.exists)
    screen.activate("story")  # nor does it give the focus back
    screen.wait_for("story")


@on("wheel", "git", "bundle")
def test_it_opens_its_own_samples(computer, screen):
    program = computer.command[-1]
    samples = sorted(program.parents[program.parent.name == "bin"].rglob("samples/*.weft"))
    assert [path.name for path in samples] == sorted(path.name for path in SAMPLES.glob("*.weft"))
    for sample in samples:
        assert computer.run("convert", sample).count("\n") > 0
    with screen.showing(computer, samples[0]):
        screen.wait_for(samples[0].stem)
        screen.press(*(f"alt+{number}" for number, _ in enumerate(PAGES, 1)))


@on("wheel", "git", "bundle")
def test_it_aligns_a_file(computer, real_models):
    (computer.home / "a.tsv").write_text("I drank water.\tనేను నీళ్ళు తాగాను.\n", encoding="utf-8")
    output = computer.run("align", "a.tsv", "--model", real_models["labse"])
    source, target, links = output.split("\t")
    assert (source, target) == ("I drank water .", "నేను నీళ్ళు తాగాను .")
    assert set(links.split()) - {"0-2"} == {"0-0", "1-2", "2-1", "3-3"}  # the verb also says "I"


@on("wheel", "bundle", "wine")
def test_the_whole_workflow_needs_no_network(computer, screen, real_models, no_network, request):
    if not no_network:
        pytest.skip("this system can't take the network from one program")
    home, project = computer.home, computer.home / "story.weft"
    lines = [line.rpartition("\t")[0] for line in GOLD.read_text(encoding="utf-8").splitlines()]
    (home / "story.tsv").write_text("\n".join(lines), encoding="utf-8")
    assert "can't be downloaded now" in computer.run("models", "download", status=2)
    if (kind := request.node.callspec.params["computer"]) == "wine":
        computer.run("models", "use", "labse", real_models["labse"])
    elif kind != "bundle":  # which has its own model
        packing.pack(home / "stick", ["labse"])
        computer.run("models", "unpack", "stick")
        shutil.rmtree(home / "stick")

    with screen.showing(computer, "story.tsv"):
        screen.wait_for("Import")
        screen.wait(lambda: project.exists() or screen.press("Return"))  # once the text is read
        screen.wait_for("story")
        align(screen, "weft")
        screen.wait(lambda: aligned(project) == [len(lines)])
        screen.press("F6", "Return")
        screen.wait(lambda: wordweft.read(project).linked_pairs == 1)
        align(screen, "fast-align")
        screen.wait(lambda: aligned(project) == [len(lines)] * 2)
        export(screen, home / "mine.tsv")

    done_pairs = (home / "mine.tsv").read_text(encoding="utf-8").splitlines()
    assert done_pairs == computer.run("convert", project).splitlines()[:1]
    computer.run("convert", project, "--project-layer", "FastAlign", "-o", "fast-align.tsv")
    trained = computer.run("align", "story.tsv", "--aligner", "fast-align")
    assert (home / "fast-align.tsv").read_text(encoding="utf-8") == trained
    computer.run("align", "story.tsv", "-o", "weft.tsv")
    weft, fast = json.loads(computer.run("score", GOLD, "weft.tsv", "fast-align.tsv", "--json"))
    assert weft["aer"] < 0.2 < fast["aer"] < 1
    (home / "line.txt").write_text("Birds sing", encoding="utf-8")
    assert computer.run("tag", "line.txt") == "Birds/NOUN sing/VERB\n"
