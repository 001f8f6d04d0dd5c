"""Rebuilds the sample projects from their TSV files. Needs LaBSE and mBERT on this computer."""

from dataclasses import replace

import wordweft
from wordweft.aligners.catalogue import aligner
from wordweft.operations import runs
from wordweft.project.project import Project
from wordweft_resources import SAMPLES

PEERS = ("simalign-argmax", "simalign-itermax", "simalign-match", "awesome")


def make(name: str) -> None:
    source, target = name.split("-")
    corpus = replace(wordweft.read(SAMPLES / f"{name}.tsv"), languages=(source, target))
    model = "labse" if target == "or" else "mbert"  # mBERT can't read Odia
    aligners = [aligner("weft"), *(aligner(peer, model=model) for peer in PEERS)]
    path = SAMPLES / f"{name}.weft"
    path.unlink(missing_ok=True)
    with Project.create(path, corpus, gold_name="Model-labelled") as project:
        ids = [runs.add_run(project, each) for each in aligners]
        runs.complete(project, ids)
        own = project.layers.annotations[0].id
        project.results.suggest(own, ids[0])
        project.remember(layer=own)
    print(path.name)


if __name__ == "__main__":
    for text in sorted(SAMPLES.glob("*.tsv")):
        make(text.stem)
