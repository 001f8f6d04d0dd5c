"""A corpus's statistics, on an invented language whose words stand in reverse order."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import wordweft
from wordweft import Alignment, Corpus, Pair, api
from wordweft.aligners import catalogue
from wordweft.aligners.settings import WeftSettings
from wordweft.aligners.weft import statistics
from wordweft.aligners.weft.statistics import DIRECTED_EVIDENCE, EVIDENCE, MUTUAL_EVIDENCE, gather
from wordweft.errors import UnreadableScriptError
from wordweft.links import Side
from wordweft.operations import evidence, mend, runs
from wordweft.progress import ignore
from wordweft.project.project import Project

WORD_LINKS, AGREEMENT = 0, 5
"""Two of the channels."""
VAI = [chr(letter) for letter in range(0xA500, 0xA520)]


def invented(count, letters="kmnprstvaeiou"):
    random = Random(0)
    words = [["".join(random.choices(x, k=5)) for x in ("bdfghaeiou", letters)] for _ in range(40)]
    sentences = (zip(*random.sample(words, 6), strict=True) for _ in range(count))
    return [Pair.tokenized(" ".join(ours), " ".join(theirs[::-1])) for ours, theirs in sentences]


PAIRS = invented(120)
GOLD = Alignment(frozenset((place, 5 - place) for place in range(6)))
RARE = Pair.tokenized("xyx zqz", "wjw cyc")


@pytest.mark.parametrize("place", [0, 119])
def test_the_words_are_matched_in_a_counted_pair_and_in_a_new_one(place):
    found = gather(PAIRS[:100]).evidence(PAIRS[place])
    assert found.shape == (EVIDENCE, 6, 6)
    assert found[AGREEMENT].argmax(1).tolist() == [5, 4, 3, 2, 1, 0]


def test_a_pair_its_copies_and_its_text_before_a_mend_do_not_vouch_for_it():
    gathered = gather([*PAIRS, RARE, RARE, Pair.tokenized("XYX  zqz", "wjw cyc")])
    assert not gathered.evidence(RARE)[WORD_LINKS].any()
    assert not gathered.evidence(Pair.tokenized("xyx zqz", "wjw cyc new"))[WORD_LINKS].any()
    assert gathered.evidence(Pair.tokenized("zqz xyx", "cyc wjw"))[WORD_LINKS].any()


def test_turning_the_corpus_turns_the_evidence():
    own = gather(PAIRS).evidence(PAIRS[0])
    turned = gather(pair.turned() for pair in PAIRS).evidence(PAIRS[0].turned())
    mutual, source, target = np.split(own, [MUTUAL_EVIDENCE, MUTUAL_EVIDENCE + DIRECTED_EVIDENCE])
    np.testing.assert_allclose(np.concatenate([mutual, target, source]).mT, turned, atol=0.02)


def test_empty_lopsided_and_very_long_pairs_do_no_harm():
    long = " ".join(f"w{n}" for n in range(300))
    odd = [Pair.tokenized(*sides) for sides in ((long, "a"), ("\u200b", long), (long, long))]
    gathered = gather(
        [*PAIRS[:10], *odd, Pair.tokenized("", "a"), Pair.tokenized("a " * 1001, "b")]
    )
    assert [bool(np.isfinite(gathered.evidence(pair)).all()) for pair in odd] == [True] * 3


def test_too_few_different_pairs_have_no_statistics():
    assert gather(PAIRS[:4] * 3) is None


def test_a_corpus_that_is_too_large_is_sampled_evenly(monkeypatch):
    monkeypatch.setattr(statistics, "_MOST_CELLS", 36 * 60)
    assert np.array_equal(gather(PAIRS).evidence(PAIRS[0]), gather(PAIRS[1::2]).evidence(PAIRS[0]))


def test_glosses_a_word_list_and_extra_text_are_evidence(tmp_path):
    def linked(pair=RARE, **files):
        gathered = evidence.gathered(WeftSettings(**files), [*PAIRS[:20], pair], ignore)
        return np.argwhere(gathered.evidence(pair)[WORD_LINKS]).tolist()

    (words := tmp_path / "words.tsv").write_text("source\ttarget\ncyc\txyx\n")
    (extra := tmp_path / "extra.txt").write_text("zqz ||| cyc\n")
    assert linked() == []
    assert linked(replace(RARE, source=replace(RARE.source, glosses=("3SG", "wjw-PST")))) == [
        [1, 0]
    ]
    assert linked(wordlist=str(words)) == [[0, 1]]
    assert linked(extra=str(extra)) == [[1, 1]]


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "a.weft", Corpus.of(PAIRS[:60])) as made:
        yield made


@pytest.fixture
def run(project, tiny_labse):
    return runs.add_run(project, catalogue.aligner(model=tiny_labse, exact=True))


def test_the_pair_on_screen_has_links_at_once_and_is_still_to_be_aligned(project, run):
    def store_and_stop(news):
        runs.store(project, news)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        runs.fill(project.path, [run], store_and_stop, lambda: 7)
    first = project.layers.prediction(run, project.pairs[7].id)
    assert first.scores
    assert project.layers.get(run).aligned == 0
    runs.complete(project, [run])
    weft = runs.aligner_of(project, project.layers.get(run))
    final = list(api.predict(PAIRS[:60], weft))[7].scores
    stored = project.layers.prediction(run, project.pairs[7].id).scores
    assert first.scores != stored == pytest.approx(final, abs=1e-3)
    assert project.layers.get(run).aligned == 60


def test_a_mended_pair_is_aligned_with_the_statistics_that_are_kept(project, run):
    runs.complete(project, [run])
    changes = mend.carry_out(project, mend.retype(project.pairs[3], Side.SOURCE, 0, "z"))
    ((_, pairs),), heard = runs.to_align_again(project, changes), []
    (result,) = runs.align_again(project.path, run, pairs, heard.append).results
    weft = runs.aligner_of(project, project.layers.get(run))
    assert heard == []
    assert result.prediction.scores != next(api.predict([project.pairs[3].pair], weft)).scores


def test_an_unreadable_script_is_refused_only_without_statistics(tiny_labse):
    pairs = invented(10, VAI)
    assert len(wordweft.align(pairs, model=tiny_labse)) == 10
    with pytest.raises(UnreadableScriptError):
        wordweft.align(pairs[:1], model=tiny_labse)


@pytest.mark.full
@pytest.mark.parametrize("pairs", [PAIRS, invented(120, VAI)])
def test_weft_aligns_a_language_that_no_model_knows(real_models, pairs):
    found = list(api.predict(pairs, catalogue.aligner()))
    links = [Alignment.above(own.scores, 0.4) for own in found]
    assert wordweft.score([GOLD] * len(pairs), links).aer < 0.05
    assert not any(own.warning for own in found)


@pytest.mark.full
def test_an_untranslated_sentence_is_left_alone(real_models):
    (found,) = wordweft.align([Pair.tokenized("I came . It rained .", "నేను వచ్చాను .")])
    assert {(0, 0), (1, 1)} <= found.links
    assert not {3, 4} & {row for row, _ in found.links}
