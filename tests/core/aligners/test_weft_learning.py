"""Learning, on random vectors, from a user whose habit the shipped head doesn't share."""

import numpy as np
import pytest
import torch
from scipy.special import expit

from wordweft.aligners.weft import learning
from wordweft.aligners.weft.calibration import Calibration
from wordweft.aligners.weft.features import LAYERS, RECALLED, WIDTH, grid
from wordweft.aligners.weft.head import dump, load, probabilities, shipped
from wordweft.aligners.weft.labels import IGNORED, label
from wordweft.aligners.weft.learning import FEWEST, fit, links, of_network
from wordweft.aligners.weft.memory import memorized, recall
from wordweft.corpus import Pair
from wordweft.encoder.encoder import Encoded
from wordweft.links import Alignment, Cut, Side

SIZE = 5
DIAGONAL = frozenset((place, place) for place in range(SIZE))
HABIT = DIAGONAL | {(0, SIZE - 1), (SIZE - 1, 0)}
MEANINGS = torch.randn(len(LAYERS), 150, WIDTH, generator=torch.Generator().manual_seed(100))


@pytest.fixture(autouse=True)
def _short_fits(monkeypatch):
    monkeypatch.setattr(learning, "_FEWEST_CELLS", 50_000)
    monkeypatch.setattr(learning, "_MOST_CELLS", 50_000)


def example(seed, gold=HABIT, size=SIZE):
    generator = torch.Generator().manual_seed(seed)
    states = MEANINGS[:, :size] + 0.3 * torch.randn(len(LAYERS), size, WIDTH, generator=generator)
    sentence = Encoded(states, torch.arange(size), size)
    text = " ".join(f"{seed}w{place}" for place in range(size))
    return grid(Pair.tokenized(text, text), sentence, sentence), Alignment(gold)


def learn(examples, method=None, **options):
    unlearned = [probabilities(shipped(), grid) for grid, _ in examples]
    return learning.learn(method or of_network(shipped(), examples), examples, unlearned, **options)


def test_a_habit_carries_over_to_new_pairs_and_through_the_file():
    new, _ = example(99)
    head = fit(shipped(), [example(seed) for seed in range(FEWEST)])
    assert links(probabilities(shipped(), new)) == DIAGONAL
    assert links(probabilities(head, new)) == HABIT
    assert np.array_equal(probabilities(load(dump(head)), new), probabilities(head, new))


def test_fitting_is_seeded_and_leaves_the_start_alone():
    start, examples = dump(shipped()), [example(0), example(1)]
    first = fit(shipped(), examples)
    with torch.no_grad():
        second = fit(shipped(), examples)
    assert dump(first) == dump(second) != start
    assert dump(shipped()) == start


def test_a_very_long_pair_and_a_pair_without_links_can_be_learned_from():
    examples = [example(0, size=150), example(1, frozenset())]
    head, (unlinked, _) = load(dump(fit(shipped(), examples))), examples[1]
    assert probabilities(head, unlinked).sum() < probabilities(shipped(), unlinked).sum()
    assert len(head.memory.keys) > 0


def test_a_pair_with_only_possible_links_can_be_learned_from():
    only, _ = example(0, size=1)
    head = load(dump(fit(shipped(), [(only, Alignment(possible=frozenset({(0, 0)})))])))
    new, _ = example(99)
    assert links(probabilities(head, new)) == DIAGONAL


def test_possible_links_are_ignored_and_parts_count_as_their_words():
    gold = Alignment(
        frozenset({(1, 0)}), frozenset({(2, 1)}), cuts=frozenset({Cut(Side.SOURCE, 0, 1)})
    )
    targets = label(example(0)[0], gold).targets
    assert (targets[0, 0], targets[1, 1], targets[2, 2]) == (1, IGNORED, 0)


def test_the_memory_recalls_links_and_refusals_in_either_direction():
    known, gold = example(0, frozenset({(0, 1)}))
    memory, _ = memorized([label(known, gold)] * 3)
    linked, _, refused, _ = recall(memory, known).cells[:RECALLED]
    assert linked[0, 1] > 0
    assert refused[2, 2] > linked[2, 2] == 0
    assert recall(memory, known.transposed()).cells[0, 1, 0] > 0
    assert not recall(memory, example(1)[0]).cells[:RECALLED].any()


def test_a_pair_in_training_cannot_recall_its_own_answers():
    _, items = memorized([label(*example(seed)) for seed in range(3)])
    assert not any(item.grid.cells[:RECALLED].any() for item in items)


def test_learning_that_helps_gives_a_head():
    outcome = learn([example(seed) for seed in range(FEWEST)])
    assert links(probabilities(outcome.head, example(99)[0])) == HABIT
    assert [links(cells) for cells in outcome.held_out] == [HABIT] * FEWEST


@pytest.mark.parametrize("seeds", [[], range(FEWEST - 1), [0, 1] * FEWEST])
def test_too_few_different_pairs_give_no_head(seeds):
    outcome = learn([example(seed) for seed in seeds])
    assert outcome.head is None
    assert [links(cells) for cells in outcome.held_out] == [DIAGONAL] * len(seeds)


@pytest.mark.parametrize(("patient", "fits"), [(True, 3), (False, 1)])
def test_a_head_that_does_worse_on_held_out_pairs_is_dropped(patient, fits):
    examples, given = [example(seed, DIAGONAL) for seed in range(FEWEST)], []

    def method(taught, asked):
        given.append(taught)
        return shipped(), [np.eye(SIZE, dtype=np.float32)[::-1] for _ in asked]

    assert learn(examples, method, patient=patient).head is None
    assert len(given) == fits


def test_no_pair_is_scored_by_a_head_that_saw_it_its_duplicate_or_both_its_neighbours():
    seeds, scored = [*range(12), 0, 0, 0, 4, 7], []
    examples = [example(seed) for seed in seeds]

    def method(taught, asked):
        taught_seeds = [seeds[n] for n in taught]
        assert len(set(taught_seeds)) == len(taught)
        if asked:
            scored.append(sorted({seeds[n] for n in asked}))
            assert not set(scored[-1]) & set(taught_seeds)
        return shipped(), [probabilities(shipped(), examples[n][0]) for n in asked]

    learn(examples, method)
    assert scored == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


def test_calibration_undoes_too_much_certainty_in_the_cells_and_in_the_head():
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, (200, 200))
    targets = torch.tensor(random.random(logits.shape) < expit(logits)).float()
    too_sure = expit(2 * logits - 1).astype(np.float32)
    calibration = Calibration.fitted([too_sure], [targets])
    assert np.abs(calibration.of_cells(too_sure) - expit(logits)).max() < 0.02
    new, _ = example(99)
    np.testing.assert_allclose(
        probabilities(calibration.of_head(shipped()), new),
        calibration.of_cells(probabilities(shipped(), new)),
        atol=1e-3,
    )
