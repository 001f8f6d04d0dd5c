import random
from collections import Counter
from itertools import combinations, count, pairwise, product, takewhile
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordweft
from wordweft import Alignment, Pair, WordweftError
from wordweft.formats.wordlist import read_wordlist
from wordweft.lexicon import bitext, export, from_project, printing, store
from wordweft.lexicon.lexicon import TABLES, build_lexicon
from wordweft.lexicon.search import Search, find
from wordweft.links import Cut, Side, ends
from wordweft.operations import annotate
from wordweft.project.project import Scope


def counts(table):
    return {(entry.source, entry.target): entry.times for entry in table}


@st.composite
def linked_pairs(draw):
    source, target = (draw(st.lists(st.sampled_from(x), max_size=6)) for x in ("abc", "xyz"))
    cells = [(i, j) for i in range(len(source)) for j in range(len(target))]
    links = draw(st.frozensets(st.sampled_from(cells), max_size=6)) if cells else frozenset()
    return Pair.tokenized(" ".join(source), " ".join(target)), Alignment(links)


corpora = st.lists(linked_pairs(), min_size=1, max_size=4)


def test_entries_have_counts_and_probabilities_both_ways(corpus):
    lexicon = build_lexicon(corpus("a b|x y|0-0 1-1", "a|x|0-0", "a|y|0-0", "a b|z|0-0"))
    assert list(lexicon.words) == [
        ("a", "x", 2, 0.5, 1),
        ("a", "y", 1, 0.25, 0.5),
        ("a", "z", 1, 0.25, 1),
        ("b", "y", 1, 1, 0.5),
    ]


def test_neighbours_that_are_linked_together_are_one_entry(corpus):
    lexicon = build_lexicon(corpus("রবিবার অক্টোবর থেকে|ରବିବାର ଦିନ ଅକ୍ଟୋବରରୁ|0-0 0-1 1-2 2-2"))
    assert counts(lexicon.words) == {("রবিবার", "ରବିବାର ଦିନ"): 1, ("অক্টোবর থেকে", "ଅକ୍ଟୋବରରୁ"): 1}
    assert len(lexicon.links) == 4


def test_words_that_stand_apart_get_an_entry_each(corpus):
    lexicon = build_lexicon(corpus("not go|ne va pas|0-0 0-2 1-1"))
    assert counts(lexicon.words) == {("not", "ne"): 1, ("not", "pas"): 1, ("go", "va"): 1}


def test_a_free_translation_counts_link_by_link(corpus):
    lexicon = build_lexicon(corpus(f"{'a ' * 200}|x|{' '.join(f'{n}-0' for n in range(200))}"))
    assert counts(lexicon.words) == {("a", "x"): 200}


def test_spellings_of_one_word_are_one_entry_as_it_was_typed_most(corpus):
    whole, parted = "বা\u09dcি", "বা\u09a1\u09bcি"
    lines = f"{parted}|House|0-0", f"{whole}|house|0-0", f"{whole}\u200c|house|0-0"
    lexicon = build_lexicon(corpus(*lines, lines[1]))
    assert counts(lexicon.words) == {(whole, "house"): 4}
    assert len(find(lexicon.words, Search(parted))) == 1


def test_an_invisible_token_is_in_no_entry(corpus):
    lexicon = build_lexicon(corpus("a \u200b b|x y|0-0 1-0 2-1"))
    assert counts(lexicon.phrases) == {("a", "x"): 1, ("b", "y"): 1, ("a b", "x y"): 1}


def test_possible_links_count_unless_left_out(corpus):
    text = corpus("the house|ఇల్లు|0?0 1-0")
    assert counts(build_lexicon(text).words) == {("the house", "ఇల్లు"): 1}
    assert counts(build_lexicon(text, sure_only=True).words) == {("house", "ఇల్లు"): 1}


def test_links_between_morphemes_count_for_their_words():
    parts = Alignment(frozenset({(0, 1), (1, 0)}), cuts=frozenset({Cut(Side.TARGET, 0, 4)}))
    lexicon = build_lexicon([Pair.tokenized("in house", "ఇంటిలో")], [parts])
    assert counts(lexicon.words) == {("in house", "ఇంటిలో"): 1}


@given(corpora, st.integers(1, 5))
def test_phrases_are_those_of_the_definition(items, longest):
    expected = Counter()
    for pair, alignment in items:
        spans = ([range(*x) for x in combinations(range(n + 1), 2)] for n in pair.shape)
        rows, columns = ([span for span in side if len(span) <= longest] for side in spans)
        for a, b in ((a, b) for a in rows for b in columns):
            touching = [(i, j) for i, j in alignment.links if i in a or j in b]
            sources, targets = {i for i, _ in touching}, {j for _, j in touching}
            if {a[0], a[-1]} <= sources <= {*a} and {b[0], b[-1]} <= targets <= {*b}:
                words = pair.source.tokens[a.start : a.stop], pair.target.tokens[b.start : b.stop]
                expected[tuple(map(" ".join, words))] += 1
    assert counts(build_lexicon(*zip(*items, strict=True), longest=longest).phrases) == expected


@given(corpora, st.sampled_from(TABLES))
def test_probabilities_sum_to_one_and_entries_lead_back_to_their_words(items, name):
    table = build_lexicon(*zip(*items, strict=True)).table(name)
    sums = Counter()
    for row in range(len(table)):
        entry, examples = table[row], table.examples(row, 1000)
        sums.update({entry.source: entry.forward, entry.target: entry.backward})
        assert row in table.translations(table.phrase(Side.SOURCE, row))
        assert len(examples) == entry.times
        assert table.positions(row) == sorted({example.position for example in examples})
        for position, spans in examples:
            pair = items[position][0]
            found = [" ".join(pair.side(s).tokens[n] for n in spans[s]) for s in Side]
            assert found == [entry.source, entry.target]
    assert list(sums.values()) == pytest.approx([1] * len(sums))


def runs(places):
    """The rows of neighbours among them."""
    starts = [n for n in sorted(places) if n - 1 not in places]
    return [list(takewhile(places.__contains__, count(n))) for n in starts]


@given(corpora)
def test_words_are_the_linked_runs_of_each_connected_group(items):
    expected = Counter()
    for pair, alignment in items:
        found = set()
        for link in alignment.links:
            group = {link}
            while more := alignment.touching(end for x in group for end in ends(x)) - group:
                group |= more
            both = (runs({x[side] for x in group}) for side in Side)
            found.add(
                tuple(tuple(r) for n, own in zip(link, both, strict=True) for r in own if n in r)
            )
        for spans in found:
            words = ([pair.side(side).tokens[n] for n in spans[side]] for side in Side)
            expected[tuple(map(" ".join, words))] += 1
    assert counts(build_lexicon(*zip(*items, strict=True)).words) == expected


@pytest.mark.parametrize("name", TABLES)
def test_entries_are_in_alphabetical_order_and_print_as_their_cells(name, monkeypatch):
    monkeypatch.setattr(printing, "_CHUNK", 50)
    monkeypatch.setattr(bitext, "BLOCK", 7)
    draw, pairs, alignments = random.Random(0), [], []
    for _ in range(200):
        words = ["a", "ab", "b", "ఇల్లు", "abcdefg", "abcdefgh", "ÿ", "\u200b"]
        pairs.append(Pair.tokenized(*(" ".join(draw.choices(words, k=6)) for _ in Side)))
        alignments.append(
            Alignment(frozenset((n, min(n + draw.randrange(2), 5)) for n in range(6)))
        )
    table = build_lexicon(pairs, alignments).table(name)
    phrases = [[table.phrase(side, row) for side in Side] for row in range(len(table))]
    assert all(earlier < later for earlier, later in pairwise(phrases))
    rows = find(table, Search())
    lines = ("\t".join(map(str, row)) + "\n" for row in export.cells(table.entries(rows)))
    assert b"".join(printing.tsv(table, rows)).decode() == "".join(lines)


@pytest.mark.parametrize("ending", [".csv", ".TSV"])
@pytest.mark.parametrize("seed", range(20))
def test_a_quickly_written_file_is_quoted_and_guarded_like_any_table(
    ending, seed, monkeypatch, tmp_path
):
    monkeypatch.setattr(printing, "_CHUNK", 7)
    draw = random.Random(seed)
    awkward = ['"', 'a"b', ",", "1,000", "'", "'=1", "=", "-", "-తో", "@a", "+1", "\u200b", "a\xa0b"]
    words = ["a", "ఇల్లు", "a-b", *draw.sample(awkward, draw.randrange(len(awkward)))]
    pairs = [Pair.tokenized(*(" ".join(draw.choices(words, k=4)) for _ in Side)) for _ in range(30)]
    links = Alignment(frozenset((n, n) for n in range(4)))
    table = build_lexicon(pairs, [links] * len(pairs)).table(draw.choice(list(TABLES)))
    rows = find(table, Search())[: draw.choice([0, 1, None, None, None])]
    printing.write(quick := tmp_path / f"quick{ending}", table, rows)
    export.write_entries(plain := tmp_path / f"plain{ending}", table.entries(rows))
    assert quick.read_bytes() == plain.read_bytes()


def test_a_project_is_counted_as_its_linked_pairs_are(project, run, tmp_path):
    annotate.toggle_excluded(project, project.pairs[0].id)
    project.results.suggest(project.layers.gold.id, run.id)
    for suggestions, sure_only in product([False, True], repeat=2):
        origin = from_project.Origin(project.path, project.layers.gold, suggestions, sure_only)
        from_project.count(origin, folder := Path(mkdtemp(dir=tmp_path)), lambda _: None)
        scope = Scope.SUGGESTED if suggestions else Scope.PADDED
        items = zip(*project.export(origin.layer, scope), strict=True)
        expected, found = build_lexicon(*items, sure_only=sure_only), store.load(folder)
        assert list(found.phrases) == list(expected.phrases) != []
        assert found.words.examples(0, 5) == expected.words.examples(0, 5)


def test_long_phrases_over_a_large_vocabulary_stay_apart(corpus):
    words, links = " ".join(map(str, range(300))), " ".join(f"{n}-{n}" for n in range(300))
    table = build_lexicon(corpus(*[f"{words}|{words}|{links}"] * 2), longest=20).phrases
    assert [entry.times for entry in table] == [2] * sum(range(281, 301))


def test_search_filters_and_orders(corpus):
    lines = "warehouse|x|0-0", "warehouse|x|0-0", "House|y|0-0", "my house|x|0-0 1-0", ",|,|0-0"
    table = build_lexicon(corpus(*lines)).words

    def sources(*arguments, **options):
        return [entry.source for entry in table.entries(find(table, Search(*arguments, **options)))]

    assert sources("HOUSE") == ["House", "warehouse", "my House"]
    assert sources("house x") == ["warehouse", "my House"]
    assert sources("absent") == []
    assert sources(min_count=2) == ["warehouse"]
    assert sources(multiword=True) == ["my House"]
    assert sources(order="source", descending=False) == [",", "House", "my House", "warehouse"]
    by_backward = sources(order="p_source_given_target", punctuation=False)
    assert by_backward == ["House", "warehouse", "my House"]


def test_a_word_list_drops_stray_links_and_punctuation_and_aligns(corpus, tmp_path):
    lines = ["dog ,|కుక్క ,|0-0 1-1", "so that|తద్వారా|0-0 1-0"] * 9 + ["dog|తద్వారా|0-0"]
    path = tmp_path / "list.tsv"
    export.write_entries(path, export.word_list(build_lexicon(corpus(*lines)).words))
    assert [x.words for x in read_wordlist(path)] == [("dog", "కుక్క"), ("so that", "తద్వారా")]
    pair = Pair.tokenized("so that dog", "కుక్క తద్వారా")
    (links,) = wordweft.align([pair], "dictionary", wordlist=str(path))
    assert links.sure == {(0, 1), (1, 1), (2, 0)}


@pytest.mark.parametrize(("links", "sizes"), [("", [0, 0, 0]), ("0-0 1-1", [2, 2, 3])])
def test_a_stored_lexicon_is_the_same(corpus, tmp_path, links, sizes):
    lexicon = build_lexicon(corpus(f"a b|x y|{links}"))
    store.save(lexicon, tmp_path)
    loaded = store.load(tmp_path)
    assert [len(loaded.table(name)) for name in TABLES] == sizes
    assert all(list(loaded.table(name)) == list(lexicon.table(name)) for name in TABLES)


def test_links_that_do_not_fit_are_refused(corpus):
    with pytest.raises(WordweftError, match="Pair 1 has a link to a word that it lacks"):
        build_lexicon(corpus("a|x|1-0", "b|y|0-0"))
    with pytest.raises(WordweftError, match="give the pairs' alignments"):
        build_lexicon([Pair.tokenized("a", "x")])
