import random

from wordweft.links import Alignment, Side, Token
from wordweft.predictions import Prediction
from wordweft.scoring.review import LinkReview


def review(scores, shape, **changed):
    given = {"calibrated": True} | changed
    return LinkReview(shape, Alignment.above(scores, 0.4), Prediction(scores), 0.4, **given)


def test_a_weak_link_gives_way_when_its_word_gets_another():
    start = review({(0, 0): 0.45, (3, 0): 0.05, (1, 1): 0.9}, (4, 2))
    after = start.corrected(start.alignment.linked([(3, 0)]), [Token(Side.SOURCE, 3)])
    assert after.alignment.sure == {(3, 0), (1, 1)}
    assert after.doubtful_words == [Token(Side.SOURCE, 0)]


def test_nothing_follows_without_probabilities_or_a_record_of_decisions():
    for changed in ({"calibrated": False}, {"decisions": None}):
        start = review({(0, 0): 0.45, (3, 0): 0.05}, (4, 1), **changed)
        assert start.corrected(start.alignment.linked([(3, 0)])).alignment.sure == {(0, 0), (3, 0)}


def test_what_a_person_set_stays_and_what_follows_is_doubtful():
    draw, follows = random.Random(0), 0
    for _ in range(150):
        shape = draw.randint(1, 6), draw.randint(1, 6)
        cells = [(i, j) for i in range(shape[0]) for j in range(shape[1])]
        state = review({cell: draw.random() ** 3 for cell in cells}, shape)
        start, own = state.alignment.sure, {}
        for _ in range(6):
            link, side = draw.choice(cells), draw.choice(list(Side))
            links = state.alignment.toggled([link], sure=draw.random() < 0.8)
            words = [Token(side, link[side])] if draw.random() < 0.5 else []
            settled = [cell for cell in cells if words and cell[side] == link[side]]
            own |= {cell: (cell in links.sure, cell in links.possible) for cell in [link, *settled]}
            state = state.corrected(links, words)
            now = state.alignment
            assert {cell: (cell in now.sure, cell in now.possible) for cell in own} == own
            for i, j in (now.sure ^ start) - own.keys():
                follows += 1
                assert {Token(Side.SOURCE, i), Token(Side.TARGET, j)} & {*state.doubtful_words}
    assert follows > 100


def test_a_pair_with_an_empty_side_has_no_doubts():
    assert review({}, (0, 3)).doubtful_words == []
    assert review({}, (0, 3)).candidates(Token(Side.TARGET, 1)) == {}


def test_candidates_keep_their_places_while_a_phrase_is_being_linked():
    draw = random.Random(1)
    for _ in range(30):
        state = review({(i, j): draw.random() ** 3 for i in range(4) for j in range(6)}, (4, 6))
        phrase = [Token(Side.SOURCE, 1), Token(Side.SOURCE, 2)]
        first = list(state.candidates(phrase[1], phrase))
        links = state.alignment.linked(word.link_to(first[-1][1]) for word in phrase)
        assert list(state.corrected(links, phrase).candidates(phrase[1], phrase)) == first
