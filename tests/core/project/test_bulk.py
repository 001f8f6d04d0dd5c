"""Arrays hold just what the objects do."""

import random
import re

import numpy as np
import pytest

from wordweft import Alignment, Corpus, Pair, Sentence
from wordweft.corpus import Remark, Tags
from wordweft.edits import Decisions, Work
from wordweft.link_arrays import LinkColumns, numbers_in
from wordweft.links import Cut, Side, Token
from wordweft.predictions import Prediction
from wordweft.project.bulk import Numbering, blocks
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft.scoring.metrics import count


def some_links(chance, size):
    cells = [(i, j) for i in range(size) for j in range(size)]
    return chance.sample(cells, chance.randint(0, min(6, len(cells))))


def some_alignment(chance, size):
    links = some_links(chance, size)
    middle = chance.randint(0, len(links))
    marked = {Token(Side.TARGET, 0)} if chance.random() < 0.3 else ()
    cuts = {Cut(Side.SOURCE, 0, 1)} if size and chance.random() < 0.3 else ()
    return Alignment(*map(frozenset, (links[:middle], links[middle:], marked, cuts)))


def some_sentence(chance, size):
    words = [chance.choice(["నీళ్ళు", "cuts", '"sure":[']) for _ in range(size)]
    plain = Sentence.tokenized(chance.choice([" ", "  "]).join(words))
    tags = Tags(tuple(chance.choices(["NOUN", ""], k=size)), "UPOS", "file")
    glosses = tuple(map(str, range(size))) if chance.random() < 0.5 else ()
    return Sentence(plain.text, plain.spans, chance.choice([tags, None]), glosses)


def as_alignments(links):
    found = []
    for n, given in enumerate(links.given):
        own = links.only(links.pair == n)
        both = list(zip(own.source.tolist(), own.target.tolist(), strict=True))
        assert both == sorted(set(both))
        sure = frozenset(link for link, sure in zip(both, own.sure, strict=True) if sure)
        found.append((sure, frozenset(both) - sure) if given else None)
    return found


@pytest.mark.parametrize("seed", range(8))
def test_a_block_holds_what_a_scan_gives(tmp_path, seed):
    chance = random.Random(seed)
    sizes = chance.choices([0, 1, 3, 12, 120], k=30)
    pairs = [
        Pair(*(some_sentence(chance, n) for _ in Side), remark=Remark(excluded=at % 7 == 3))
        for at, n in enumerate(sizes)
    ]
    gold = [some_alignment(chance, n) if chance.random() < 0.8 else None for n in sizes]
    with Project.create(tmp_path / "a.weft", Corpus.of(pairs, gold)) as project:
        run = project.results.add_run("Run", "weft", {"threshold": 0.4}, "")
        project.results.suggest(project.own.id, run)
        for pair, size in zip(project.pairs.ids(), sizes, strict=True):
            scores = {link: chance.choice([0.1, 0.4, 0.9]) for link in some_links(chance, size)}
            if chance.random() < 0.8:
                project.results.store([Result(run, pair, 0, Prediction(scores))])
            if chance.random() < 0.4:
                decided = Decisions(frozenset(some_links(chance, size)))
                work = Work(some_alignment(chance, size), chance.random() < 0.5, decisions=decided)
                project.layers.store(project.own.id, {pair: work})
        positions = chance.sample(range(30), 25)
        for block in blocks(project.database, positions, size=9):
            entries = [project.pairs[position] for position in block.positions]
            assert [entry.id for entry in entries] == list(block.ids)
            assert not any(entry.pair.remark.excluded for entry in entries)
            for side in Side:
                own = [entry.pair.side(side) for entry in entries]
                assert block.words(side).tokens == [word for s in own for word in s.tokens]
                assert block.words(side).lengths.tolist() == list(map(len, own))
                tags = [s.tags.values if s.tags else [""] * len(s) for s in own]
                assert block.tags(side) == [tag for each in tags for tag in each]
                assert block.glosses(side) == [g for s in own for g in s.glosses or [""] * len(s)]
            for layer in project.layers:
                for suggestions in (True, False):
                    shown = project.layers.alignments(layer, block.ids, suggestions=suggestions)
                    wanted = [shown.get(pair) and shown[pair].on_words() for pair in block.ids]
                    found = as_alignments(block.links(layer, suggestions=suggestions))
                    assert found == [links and (links.sure, links.possible) for links in wanted]
        read = [at for block in blocks(project.database, positions) for at in block.positions]
        assert read == [at for at in positions if at % 7 != 3]


@pytest.mark.parametrize("seed", range(20))
def test_arrays_are_counted_as_single_pairs_are(seed):
    chance = random.Random(seed)
    gold, shown = ([some_alignment(chance, 3) for _ in range(seed)] for _ in range(2))
    counts = [count(a.on_words().links, truth) for a, truth in zip(shown, gold, strict=True)]
    assert LinkColumns.of(shown).counted_against(LinkColumns.of(gold)).tolist() == [
        [c.predicted, c.sure, c.sure_hits, c.possible_hits] for c in counts
    ]


@pytest.mark.parametrize("text", ["", "7", "[[0,12],[345,6]]", "1-2 ౩ 999999999?40", "no digits"])
def test_every_number_of_a_text_is_found(text):
    assert numbers_in(text).tolist() == list(map(int, re.findall("[0-9]+", text)))


def test_texts_are_numbered_as_they_come():
    numbering = Numbering()
    assert np.array_equal(numbering.of(["b", "a", "b"]), [0, 1, 0])
    assert list(numbering) == ["b", "a"]
