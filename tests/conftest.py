"""What every test shares: the `--full` option, private user folders, models and a screen."""

import json
import os
import shutil
import subprocess
import time
import unicodedata
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

import wordweft
from wordweft.encoder.published import KNOWN
from wordweft.encoder.tensors import SIGN_COUNT, SIGN_ROW

# Torch's threads spin while they wait, which starves them all on a busy machine.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

PATIENCE = 180
LATIN = (*range(0x21, 0x180), *range(0x218, 0x21C), *range(0x2010, 0x2028))
DEVANAGARI = range(0x900, 0x980)
BANGLA = range(0x980, 0xA00)
ODIA = range(0xB00, 0xB80)
TAMIL = range(0xB80, 0xC00)
TELUGU = range(0xC00, 0xC80)
LIKE_MBERT = (*LATIN, *DEVANAGARI, *BANGLA, *TAMIL, *TELUGU)


def pytest_addoption(parser):
    parser.addoption(
        "--full",
        action="store_true",
        help="also run the tests that need real models, shared data or a real display",
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        for item in items:
            if item.get_closest_marker("full"):
                item.add_marker(pytest.mark.skip(reason="runs with --full"))


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """Keeps each test out of the user's settings and projects. The model cache stays shared."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    return home


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A random BERT of 8 layers that, like mBERT, can't read Odia."""
    return save_bert(tmp_path_factory.mktemp("models") / "tiny", LIKE_MBERT, layers=8, width=32)


@pytest.fixture(scope="session")
def tiny_labse(tmp_path_factory):
    """A random BERT that reads Odia too. One embedding has LaBSE's signs, as if made from it."""
    import numpy
    from safetensors.numpy import load_file, save_file

    folder = tmp_path_factory.mktemp("models") / "tiny-labse"
    save_bert(folder, (*LIKE_MBERT, *ODIA), layers=6, width=768, neurons=3072)
    weights = {name: x.copy() for name, x in load_file(folder / "model.safetensors").items()}
    row = weights["embeddings.word_embeddings.weight"][SIGN_ROW, :SIGN_COUNT]
    signs = [-1 if KNOWN["labse"].signs >> n & 1 else 1 for n in range(SIGN_COUNT)]
    row[:] = numpy.copysign(row, signs)
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    return folder


@pytest.fixture(scope="session")
def deep_labse(tiny_labse, tmp_path_factory):
    """With two more layers than the small one keeps."""
    from safetensors.numpy import load_file, save_file

    folder = shutil.copytree(tiny_labse, tmp_path_factory.mktemp("deep") / "labse")
    weights = load_file(path := folder / "model.safetensors")
    first = {name: x for name, x in weights.items() if ".0." in name}
    more = {name.replace(".0.", f".{n}."): x for name, x in first.items() for n in (6, 7)}
    save_file(weights | more, path)
    config = json.loads((folder / "config.json").read_text()) | {"num_hidden_layers": 8}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of gold alignments and hard cases that lies beside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("there is no folder called shared beside the repository")
    return folder


@pytest.fixture(scope="session")
def real_models():
    """The folders of mBERT and LaBSE, by short name."""
    return {name: wordweft.download_model(name) for name in ("mbert", "labse")}


def save_bert(folder, code_points, layers, width, neurons=16):
    """Saves a seeded BERT whose tokenizer spells words character by character."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    characters = [chr(n) for n in code_points if unicodedata.category(chr(n))[0] not in "CZ"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    pieces += [f"##{character}" for character in characters]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=width,
        num_hidden_layers=layers,
        num_attention_heads=4,
        intermediate_size=neurons,
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        BertModel(config, add_pooling_layer=False).save_pretrained(folder)
    return folder


@dataclass(frozen=True)
class Screen:
    """A real display, worked from outside as a person would."""

    environment: dict

    @contextmanager
    def showing(self, computer, *files):
        command, environment = [*computer.command, *files], computer.environment | self.environment
        with (
            (log := computer.home / "window.log").open("wb") as errors,
            running(command, cwd=computer.home, env=environment, stderr=errors) as window,
        ):
            try:
                yield
                self.press("ctrl+q")
                assert window.wait(PATIENCE) == 0
            finally:
                assert "Traceback" not in (logged := log.read_text(errors="replace")), logged

    def running(self, command):
        return running(command, env=os.environ | self.environment)

    @property
    def window(self):
        return self._do("getactivewindow")

    def press(self, *keys):
        self._do("key", "--delay", "100", *keys)

    def drag(self, start, end):
        self._do(*map(str, ("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)))

    def type(self, text):
        self._do("type", str(text))

    def activate(self, title):
        self._do("search", "--onlyvisible", "--name", f"^{title}", "windowactivate")

    def wait_for(self, title):
        self.wait(lambda: self._title().startswith(title))

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"stuck at the window “{self._title()}”"
            time.sleep(0.2)

    def _title(self):
        return self._do("getactivewindow", "getwindowname")

    def _do(self, *words):
        environment = os.environ | self.environment
        result = subprocess.run(["xdotool", *words], env=environment, capture_output=True)
        return result.stdout.decode()


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def screen():
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb, xdotool and openbox")
    with ExitStack() as stack:
        size = "-screen", "0", "1366x768x24"
        server = stack.enter_context(running(["Xvfb", "-displayfd", "1", *size]))
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        manager = running(["openbox", "--startup", "echo ready"], env=os.environ | display)
        stack.enter_context(manager).stdout.readline()
        yield Screen(display)


@pytest.fixture
def word_file(tmp_path):
    """Saves a Word document. A block is a paragraph, the rows of a table, or the XML of either."""

    def save(name, *blocks):
        import docx
        from docx.oxml import ns, parse_xml

        document = docx.Document()
        for block in blocks:
            if isinstance(block, list):
                table = document.add_table(len(block), len(block[0]))
                for cells, row in zip(block, table.rows, strict=True):
                    for text, cell in zip(cells, row.cells, strict=True):
                        cell.text = text
            elif block.startswith("<w:"):
                (element,) = parse_xml(f"<w:body {ns.nsdecls('w')}>{block}</w:body>")
                document.element.body.sectPr.addprevious(element)
            else:
                document.add_paragraph(block)
        document.save(str(tmp_path / name))
        return tmp_path / name

    return save


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    """Hides the downloaded models, also from child processes."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def story():
    """Forty sentences and their translations, which their lengths and numbers tell apart."""
    random = Random(3)
    sizes = [(n, random.choice((2, 5, 11, 23))) for n in range(101, 141)]
    return [(f"Cow {n}{' walked' * size}.", f"ఆవు {n}{' నడిచింది' * size}.") for n, size in sizes]
