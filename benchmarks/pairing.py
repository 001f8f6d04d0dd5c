"""Pairing sentences, beside two peers: python benchmarks/pairing.py DATA_FOLDER [PART ...].

test     strict F1 on Text+Berg's test documents, beside NLTK's Gale-Church
dev      the same on the document on which the settings were chosen
speed    beside a whole-sentence LaBSE aligner of Bertalign's kind, on the start of dev
damaged  strict F1 on damaged copies of FLORES and of the New Testament
book     time and memory for 10,000 verses with a preface and a gap; `book-alone` has no model
peer     the whole-sentence aligner's F1 on the test documents, which takes a quarter of an hour

The default is `test speed`.
"""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from common import data_folder, report, seconds
from pairing_cases import (
    PairedTexts,
    Sides,
    bible,
    damaged,
    sides_of,
    strict_f1,
    text_berg,
    with_cipher,
)

from wordweft.encoder import models
from wordweft.pairing import search
from wordweft.pairing.document import Document
from wordweft.pairing.evidence import weigh
from wordweft.pairing.groups import Group
from wordweft.pairing.lattice import Floats

TEST = [f"test{n}" for n in range(7)]
JOHN = 25_600


def ours(case: PairedTexts, use_model: bool = True) -> list[Sides]:
    return sides_of(weigh(case.source, case.target, use_model=use_model).groups)


def gale_church(case: PairedTexts) -> list[Sides]:
    """NLTK gives links between sentences. Those that share a sentence are one group."""
    from nltk.translate.gale_church import align_blocks

    lengths = [[len(text.strip()) for text in s.sentences] for s in (case.source, case.target)]
    linked: list[tuple[set[int], set[int]]] = []
    for i, j in sorted(links := align_blocks(*lengths)):
        if not (linked and (i in linked[-1][0] or j in linked[-1][1])):
            linked.append((set(), set()))
        linked[-1][0].add(i)
        linked[-1][1].add(j)
    alone = [set(range(len(lengths[n]))) - {link[n] for link in links} for n in (0, 1)]
    groups: list[Sides] = [(tuple(sorted(a)), tuple(sorted(b))) for a, b in linked]
    return [*groups, *(((i,), ()) for i in alone[0]), *(((), (j,)) for j in alone[1])]


@cache
def whole_labse() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    folder = models.find("labse")
    return AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()


def embedded(texts: Sequence[str]) -> Floats:
    """As sentence-transformers does it: sorted by length, in padded batches of 32."""
    import torch

    tokenizer, model = whole_labse()
    order, vectors = np.argsort([len(text) for text in texts]), np.zeros((len(texts), 768))
    for start in range(0, len(texts), 32):
        batch = order[start : start + 32]
        inputs = tokenizer(
            [texts[n] for n in batch],
            padding=True,
            truncation=True,
            max_length=256,
            return_tensors="pt",
        )
        with torch.inference_mode():
            vectors[batch] = torch.nn.functional.normalize(model(**inputs).pooler_output).numpy()
    return vectors


def whole_sentence(case: PairedTexts) -> list[Sides]:
    """Encodes every run of one to four sentences, and finds the path with the best cosines.

    As in Liu and Zhu's Bertalign, a cosine counts by its margin over the neighbouring sentences,
    and less where the lengths differ.
    """
    vectors, lengths = [], []
    for side in case.source, case.target:
        ends = range(len(side) + 1)
        runs = [side.text(range(max(end - n, 0), end)) for n in (1, 2, 3, 4) for end in ends]
        vectors.append(embedded(runs).reshape(4, len(ends), -1))
        lengths.append(
            np.reshape([len(run) + 1 for run in runs], (4, -1)) / len(side.text(ends[:-1]))
        )
    scores = {}
    for a, b in ((m, n) for m in range(1, 5) for n in range(1, 6 - m)):
        source, target = vectors[0][a - 1], vectors[1][b - 1]
        before = np.roll(vectors[0][0], a, axis=0), np.roll(vectors[1][0], b, axis=0)
        near = [before[n] + np.roll(vectors[n][0], -1, axis=0) for n in (0, 1)]
        margin = source @ target.T - (source @ near[1].T + near[0] @ target.T) / 4
        ratio = lengths[0][a - 1][:, None] / lengths[1][b - 1]
        scores[a, b] = margin * np.log2(1 + np.minimum(ratio, 1 / ratio))
    scores[1, 0] = scores[0, 1] = np.full_like(scores[1, 1], -0.1)
    best = {(0, 0): (0.0, 0, 0)}
    for i, j in list(np.ndindex(scores[1, 1].shape))[1:]:
        steps = [(a, b) for a, b in scores if a <= i and b <= j]
        best[i, j] = max((best[i - a, j - b][0] + scores[a, b][i, j], a, b) for a, b in steps)
    groups = []
    while i or j:
        _, a, b = best[i, j]
        groups.append((tuple(range(i - a, i)), tuple(range(j - b, j))))
        i, j = i - a, j - b
    return groups


def accuracy(names: Sequence[str], data: Path) -> None:
    cases = [text_berg(data, name) for name in names]
    found = [weigh(case.source, case.target).groups for case in cases]
    report("Text+Berg, strict F1", f"{strict_f1(cases, list(map(sides_of, found))):.3f}")
    for title, method in (
        ("without a model", partial(ours, use_model=False)),
        ("Gale-Church", gale_church),
    ):
        report(f"  {title}", f"{strict_f1(cases, list(map(method, cases))):.3f}")
    doubtful, wrong = np.array(
        [
            (group.doubtful, sides_of([group])[0] not in case.gold)
            for case, groups in zip(cases, found, strict=True)
            for group in groups
        ]
    ).T
    marked = f"{doubtful.mean():.0%} of all, {doubtful[wrong].mean():.0%} of the wrong ones"
    report("  groups marked as doubtful", marked)


def peer(data: Path) -> None:
    cases = [text_berg(data, name) for name in TEST]
    report("Whole-sentence LaBSE", f"{strict_f1(cases, list(map(whole_sentence, cases))):.3f}")


def speed(data: Path) -> None:
    """Both have their model loaded before the clock starts."""
    from wordweft.encoder import kept

    dev = text_berg(data, "dev")
    source, target = Document(dev.source.sentences[:14]), Document(dev.target.sentences[:16])
    kept.keep(1)
    ours(PairedTexts("", source, target, []))
    embedded(source.sentences[:2])
    case = PairedTexts(
        "", Document(dev.source.sentences[14:50]), Document(dev.target.sentences[52:86]), []
    )
    times = []
    for title, method in ("Wordweft", ours), ("Whole-sentence LaBSE", whole_sentence):
        start = time.process_time()
        times.append(seconds(partial(method, case)))
        report(
            f"{title}, 70 sentences",
            f"{times[-1]:.2f} s ({time.process_time() - start:.2f} s of CPU)",
        )
    report("  times as quick", f"{times[1] / times[0]:.1f}")


def damaged_copies(data: Path) -> None:
    def flores(code: str) -> list[str]:
        return (data / f"parallel/flores/{code}.txt").read_text(encoding="utf-8").splitlines()

    def john(code: str) -> list[str]:
        return bible(data, code)[JOHN:]

    for title, text in ("FLORES", flores), ("New Testament", john):
        cases = []
        for n, name in enumerate(("eng-tel", "eng-tam", "ben-ory", "tel-tam")):
            source, target = (text(code)[200 * n : 200 * n + 200] for code in name.split("-"))
            cases.append(damaged(name, list(zip(source, target, strict=True)), n, 0.2))
        report(f"Damaged {title}, strict F1", f"{strict_f1(cases, list(map(ours, cases))):.3f}")
        for how, found in (
            ("without a model", [ours(case, use_model=False) for case in cases]),
            ("ciphered, without a model", [ours(with_cipher(c), use_model=False) for c in cases]),
            ("Gale-Church", list(map(gale_church, cases))),
        ):
            report(f"  {how}", f"{strict_f1(cases, found):.3f}")


def book(use_model: bool, data: Path) -> None:
    """The source lacks 500 verses in the middle, and the target the first 200."""
    kept = [n for n in range(10_500) if not 5000 <= n < 5500], range(200, 10_200)
    source, target = (
        Document(tuple(bible(data, code)[n] for n in own))
        for code, own in zip(("eng", "tel"), kept, strict=True)
    )
    start, start_cpu = time.perf_counter(), time.process_time()
    evidence = weigh(source, target, use_model=use_model)
    times = f"{time.perf_counter() - start:.0f} s ({time.process_time() - start_cpu:.0f} s of CPU)"
    report(f"10,000 verses a side, {'with' if use_model else 'without'} the model", times)
    report("  peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")
    found = set(sides_of(evidence.groups))
    right = [((i,), (n - 200,)) in found for i, n in enumerate(kept[0]) if n in kept[1]]
    report("  verses paired rightly", f"{np.mean(right):.1%}")
    start = time.process_time()
    search.groups(evidence, [Group(range(3000, 3002), range(2800, 2801))])
    report("  pairing again after a correction", f"{1000 * (time.process_time() - start):.0f} ms")


PARTS: dict[str, Callable[[Path], None]] = {
    "test": partial(accuracy, TEST),
    "dev": partial(accuracy, ["dev"]),
    "speed": speed,
    "damaged": damaged_copies,
    "book": partial(book, True),
    "book-alone": partial(book, False),
    "peer": peer,
}

if __name__ == "__main__":
    folder = data_folder()
    for part in sys.argv[2:] or ("test", "speed"):
        PARTS[part](folder)
