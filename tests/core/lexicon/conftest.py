import pytest

from wordweft import Alignment, Corpus, Pair


@pytest.fixture(scope="session")
def corpus():
    """Makes a corpus from lines of source, target and links, parted by bars."""

    def alignment(links):
        def marked(mark):
            return frozenset(tuple(map(int, x.split(mark))) for x in links.split() if mark in x)

        return Alignment(marked("-"), marked("?"))

    def make(*lines):
        rows = [line.split("|") for line in lines]
        pairs = tuple(Pair.tokenized(source, target) for source, target, _ in rows)
        return Corpus(pairs, tuple(alignment(links) for *_, links in rows))

    return make
