import pytest

from wordweft.encoder import models
from wordweft.pairing.document import Document
from wordweft.pairing.evidence import weigh
from wordweft.progress import Progress


def test_every_sentence_is_encoded_once_with_progress(tiny_labse, story):
    models.use_folder("labse", str(tiny_labse))
    source, target = (Document((*side, "\u200b")) for side in zip(*story[:8], strict=True))
    heard = []
    groups = weigh(source, target, heard.append).groups
    assert [str(group) for group in groups[:7]] == [f"[{n}]:[{n}]" for n in range(7)]
    assert Progress(18, 18, "Reading the sentences") in heard


@pytest.mark.full
def test_a_language_that_the_model_does_not_know_is_paired_without_it(shared, real_models):
    english, telugu = (
        (shared / f"data/parallel/flores/{code}.txt").read_text("utf-8").splitlines()[:20]
        for code in ("eng", "tel")
    )
    cipher = dict(zip(range(0xC15, 0xC29), range(0xC28, 0xC14, -1), strict=True))
    cipher |= zip(range(0xC2A, 0xC3A), range(0xC39, 0xC29, -1), strict=True)
    unknown = Document(tuple(line.translate(cipher) for line in telugu))
    evidence = weigh(Document(tuple(english)), unknown)
    assert evidence.notes[0].startswith("LaBSE sees no likeness")
    assert [str(group) for group in evidence.groups] == [f"[{n}]:[{n}]" for n in range(20)]


@pytest.mark.full
def test_the_model_pairs_text_berg_better_than_its_words_alone(shared, real_models):
    german, french, gold = (
        (shared / f"data/sentences/text-berg/dev.{ending}").read_text("utf-8").splitlines()
        for ending in ("de", "fr", "gold")
    )
    texts = Document(tuple(german[:108])), Document(tuple(french[:153]))
    evidence, plain = weigh(*texts), weigh(*texts, use_model=False)
    right, plainly = (sum(str(group) in gold for group in e.groups) for e in (evidence, plain))
    assert evidence.notes == ()
    assert right > plainly
    assert right > 0.85 * len(evidence.groups)
