"""Rebuilds the tagger's Tamil head: python training/train_tamil_tagger.py DATA_FOLDER.

It starts from the general head, so run it again after train_tagger.py.
"""

import argparse
from pathlib import Path

import torch
from train_tagger import TaggedWords, accuracy, encoded, examples, train

from wordweft.encoder import models
from wordweft.encoder.encoder import Encoder
from wordweft.tagging.builtin import features, network

SENTENCES = Path(__file__).with_name("tamil.txt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=network.TAMIL_FILE)
    parser.add_argument(
        "--cross-validate",
        action="store_true",
        help="leave out each half of tamil.txt in turn, print the accuracy on it, and save nothing",
    )
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the order of a sum, and so the weights, depend on the thread count
    encoder = Encoder(models.find("labse"), features.LAYERS, "int8")
    general = network.load(network.FILE.read_bytes())
    treebank = list(examples(arguments.data, "ta", encoder))
    text = SENTENCES.read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    # Treebanks split a written word into its parts, and most other texts don't. We teach both.
    split = list(encoded([split_words(line) for line in lines], "ta", encoder))
    written = list(encoded([written_words(line) for line in lines], "ta", encoder))
    if not arguments.cross_validate:
        arguments.output.write_bytes(network.dump(train(treebank + split + written, general)))
        return
    first, second = slice(len(lines) // 2), slice(len(lines) // 2, None)
    for seen, unseen in ((first, second), (second, first)):
        tamil = train(treebank + split[seen] + written[seen], general)
        for title, data in (("split", split[unseen]), ("as written", written[unseen])):
            before, after = accuracy(general, data), accuracy(tamil, data)
            print(f"{title}: general head {before:.1%}, Tamil head {after:.1%}")


def split_words(line: str) -> TaggedWords:
    return [part for word in line.split() for part in parts(word)]


def written_words(line: str) -> TaggedWords:
    """A word of several parts has the tag of its first part that is not a determiner."""
    words = []
    for word in line.split():
        if "=" in word:
            tags = [tag for _, tag in parts(word) if tag != "DET"]
            words.append((word.partition("=")[0], tags[0]))
        else:
            words.extend(parts(word))
    return words


def parts(word: str) -> TaggedWords:
    """Reads `word/TAG`, or `word=part/TAG+part/TAG`."""
    pieces = [part.rpartition("/") for part in word.rpartition("=")[2].split("+")]
    return [(form, tag) for form, _, tag in pieces]


if __name__ == "__main__":
    main()
