"""The views of a pair: interlinear text, the diagram's bundles, and what fits on a small screen."""

import lzma
import random
from dataclasses import replace
from itertools import combinations, product

import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtTest import QTest

import wordweft
from wordweft import Pair
from wordweft.corpus import Morpheme
from wordweft.links import Alignment, Side, Token
from wordweft_app.drawing.bundles import bundles
from wordweft_app.drawing.cells import RISE
from wordweft_app.drawing.interlinear import PARTNERED, InterlinearStyle, lay_out_interlinear
from wordweft_app.drawing.small_rows import USUAL, small_rows
from wordweft_app.widgets import theme
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import undirected
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Mark, Shown

ROOM = QSizeF(800, 480)
"""A little less than a maximised window on a 1366x768 screen gives."""
WORDS = ("a", "the", ",", "government", "ఇల్లు", "கொண்டுவந்தார்கள்", "ଶ୍ରୀକୃଷ୍ଣ", "البيت", "بڑا")

pytestmark = pytest.mark.usefixtures("application")


def long_text(words):
    sides = (" ".join(f"{word}{n}" for n in range(words)) for word in ("word", "வீட்டு"))
    return "\t".join(sides) + "\n"


def random_shown(seed):
    chance = random.Random(seed)
    sides = (chance.choices(WORDS[: chance.choice([7, 9])], k=chance.randint(1, 60)) for _ in Side)
    pair = Pair.tokenized(*map(" ".join, sides))
    if seed % 4 == 0:
        pair = replace(pair, target=Pair.tokenized("", "البيت بڑا " * 15).target)

    def links(count):
        found = set()
        for _ in range(count):
            starts = (chance.randrange(size) for size in pair.shape)
            spans = (range(n, n + chance.choice([1, 1, 2, 4])) for n in starts)
            found |= set(product(*spans))
        return frozenset((i, j) for i, j in found if i < pair.shape[0] and j < pair.shape[1])

    return Shown(pair, Alignment(links(15)).linked(links(3), sure=False), Alignment(links(10)))


def at(user, name):
    view = user.pair.interlinear
    box = view.places.boxes[Token(Side("st".index(name[0])), int(name[1:]))]
    return (box.center() - view.offset).toPoint()


def drag(user, start, end, **options):
    user.drag(at(user, start), at(user, end), view=user.pair.interlinear, **options)


def written(user):
    return [undirected(each.partner.text) for each in user.pair.interlinear.places.partners]


@pytest.mark.parametrize("seed", range(24))
def test_every_link_is_written_once_under_its_word_and_nothing_overlaps(seed):
    shown, partnered = random_shown(seed), list(PARTNERED)[seed % 3]
    text = lay_out_interlinear([shown], ROOM, InterlinearStyle(partnered))
    for side in PARTNERED[partnered]:
        own = [each for each in text.partners if each.word.side is not side]
        marks = [(link, each.partner.mark) for each in own for link in each.links]
        assert sorted(marks) == sorted(shown.marks.items())
        for each in own:
            (line,) = {text.boxes[Token(side, link[side])].bottom() for link in each.links}
            assert line < each.box.top()
            assert text.links_at(each.box.center()) == each.links
    boxes = [*text.boxes.values(), *(x.box.adjusted(2, 1, -2, -1) for x in text.partners)]
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert all(QRectF(0, 0, ROOM.width(), text.size.height()).contains(box) for box in boxes)


@pytest.mark.parametrize("seed", range(12))
def test_bundles_hold_every_link_once_and_add_none(seed):
    shown = random_shown(seed)
    marks = [(link, x.mark) for x in bundles(shown) for link in product(x.sources, x.targets)]
    assert sorted(marks) == sorted(shown.marks.items())
    assert len(bundles(shown)) < len(marks)


def test_a_long_pair_is_shown_as_interlinear_text_until_another_view_is_chosen(user):
    user.open("a tree\tఒక చెట్టు\n" * 2 + long_text(30))
    assert user.pair.diagram.isVisible()
    user.press("PgDown", "PgDown")
    assert (user.pair.interlinear.isVisible(), user.pair.diagram.isVisible()) == (True, False)
    user.press("Right", "Right", "Down", "Space")
    assert user.links == {(1, 1)}
    user.do("views-Diagram")
    assert (user.pair.interlinear.isVisible(), user.pair.diagram.isVisible()) == (False, True)


def test_interlinear_text_has_the_gestures_of_the_diagram(user):
    preferences().views = "Interlinear"
    user.open()
    drag(user, "s1", "s2")
    drag(user, "t0", "t1")
    assert (len(user.links), written(user)) == (4, ["red", "house"])
    red = user.pair.interlinear.places.partners[0].box.center().toPoint()
    user.drag(red, red, view=user.pair.interlinear)
    assert user.links == {(2, 0), (2, 1)}
    drag(user, "s0", "t1", holding=Qt.KeyboardModifier.AltModifier)
    assert written(user) == ["house", "(the)", "house"]
    user.do("partnered-source")
    assert written(user) == ["(ఇల్లు)", "ఎర్ర", "ఇల్లు"]
    user.do("roman")
    assert written(user) == ["(illu)", "erra", "illu"]


def test_doubt_and_errors_are_written_under_the_words(user):
    preferences().views = "Interlinear"
    user.open_aligned(gold=True)
    assert written(user) == ["the?", "red", "house"]
    assert user.pair.interlinear.places.partners[0].partner.mark is Mark.WRONG
    user.press("PgDown")
    marks = {x.partner.text: x.partner.mark for x in user.pair.interlinear.places.partners}
    assert marks == {"I": Mark.CORRECT, "water": Mark.MISSED, "drank": Mark.CORRECT}


@pytest.mark.parametrize("name", ["Interlinear", "Diagram"])
def test_a_candidates_digit_is_drawn_at_its_word(user, name):
    preferences().views = name
    user.open_aligned()
    view = getattr(user.pair, name.lower())
    edge = (view.places.key_place(Token(Side.SOURCE, 1)) - QPointF(4.5, 0)).toPoint()
    assert view.viewport().grab().toImage().pixelColor(edge).lightness() > 200
    user.workspace.select(Selection.of(Token(Side.TARGET, 0)))
    assert user.workspace.candidates[Token(Side.SOURCE, 1)] == 1
    assert view.viewport().grab().toImage().pixelColor(edge).name() == theme.LIGHT.text


def test_a_word_that_comes_twice_is_numbered():
    shown = Shown(
        Pair.tokenized("the cat saw the dog", "x"), Alignment(frozenset({(3, 0), (4, 0)}))
    )
    text = lay_out_interlinear([shown], ROOM, InterlinearStyle())
    assert [each.partner.text for each in text.partners] == ["the₂", "dog"]
    assert [note.label.text for note in text.notes] == ["₁", "₂"]


def test_right_to_left_text_begins_at_the_right_and_its_partners_keep_their_own_order():
    shown = Shown(Pair.tokenized("the house", "البيت كبير"), Alignment(frozenset({(0, 0), (1, 0)})))
    text = lay_out_interlinear([shown], ROOM, InterlinearStyle())
    first, second = (text.boxes[Token(Side.TARGET, n)].x() for n in range(2))
    the, house = (each.box.x() for each in text.partners)
    assert ROOM.width() / 2 < second < first
    assert the < house


def test_an_edit_moves_no_word_to_another_line(user):
    user.open(long_text(40))
    before = dict(user.pair.interlinear.places.boxes)
    for source in ("s10", "s20"):
        drag(user, source, "t1")
    linked = dict(user.pair.interlinear.places.boxes)
    assert [box.y() for box in linked.values()] == [box.y() for box in before.values()]
    user.do("undo")
    assert user.pair.interlinear.places.boxes == linked


def test_text_that_is_redrawn_in_part_looks_as_if_it_were_drawn_whole(user):
    words = ("కృష్ణుడు", "ఇల్లు", "ଶ୍ରୀକୃଷ୍ଣ", "gypsy", "ज़िम्मेदारियों") * 6
    user.open(" ".join(words) + "\t" + " ".join(reversed(words)))
    view, chance = user.pair.interlinear, random.Random(0)
    for _ in range(12):
        link = chance.randrange(30), chance.randrange(30)
        link_gestures.toggle(user.workspace, [link], sure=chance.random() < 0.7)
        in_parts = view.viewport().grab().toImage()
        view._pictured = None
        assert view.viewport().grab().toImage() == in_parts


def test_morphemes_as_written_have_a_row_only_if_they_say_something_new():
    sentence = Pair.tokenized("miasa go", "").source
    parts = (Morpheme("m-"), Morpheme("iasa")), (Morpheme("go"),)
    assert small_rows(replace(sentence, analyses=parts), USUAL) == [["m-iasa", "go"]]
    assert small_rows(replace(sentence, analyses=((), parts[1])), USUAL) == []


def test_a_click_on_a_bundle_removes_it_and_on_a_branch_one_words_link(user):
    user.open("the red house\tఎర్ర ఇల్లు\n")
    for strand, left in ((1, {(2, 1)}), (0, set())):
        user.do("clear-pair")
        user.drag("s1", "s2")
        user.click("t1")
        (bundle,) = bundles(user.workspace.shown)
        path = user.pair.diagram.places.strands(bundle)[strand].path
        user.click(path.pointAtPercent(0.3).toPoint())
        assert user.links == left


@pytest.mark.parametrize("words", [3, 14, 30, 60])
def test_no_view_scrolls_until_it_is_zoomed_and_headings_keep_apart(user, words):
    user.window.resize(1366, 700)
    user.open(long_text(words))
    pair = user.pair
    for name in ("Auto", "Interlinear", "Diagram", "Heatmap", "Both"):
        user.do(f"views-{name}")
        QTest.qWait(1)
        for view in (x for x in (pair.interlinear, pair.diagram, pair.heatmap) if x.isVisible()):
            assert view.horizontalScrollBar().maximum() == view.verticalScrollBar().maximum() == 0
    cells = pair.heatmap.cells
    assert cells.step.width() * RISE > 1.9 * cells.labels[Side.TARGET][0].points


def test_the_scores_take_only_the_room_of_their_rows(user):
    user.open_aligned(gold=True)
    table = user.metrics.table
    assert table.viewport().height() == table.verticalHeader().length()
    assert user.metrics.height() < user.explorer.tabs.height()


def real_pairs(data, folder):
    """With their own links, or else each source word is linked to the word at the same place."""
    for name in ("gold/en-hi.tsv", "derived/test/en-te.tsv"):
        corpus = wordweft.read(data / name)
        yield name, list(map(Shown, corpus.pairs, corpus.alignments))

    def diagonal(pair):
        rows, columns = pair.shape
        return Shown(pair, Alignment(frozenset((n, n * columns // rows) for n in range(rows))))

    for source, target in (("eng", "tam"), ("eng", "tel"), ("tel", "tam"), ("ben", "ory")):
        corpus = wordweft.read(*(data / f"parallel/flores/{x}.txt" for x in (source, target)))
        yield f"FLORES {source}-{target}", list(map(diagonal, corpus.pairs))
    for source in ("eng", "tel"):
        files = (data / f"parallel/bible/{x}.txt.xz" for x in (source, "tam"))
        verses = zip(
            *(lzma.decompress(x.read_bytes()).decode().split("\n") for x in files), strict=True
        )
        longest = sorted(verses, key=lambda verse: -len(verse[1]))[:400]
        lines = ("\t".join(verse) for verse in longest if all(verse))
        (file := folder / "verses.tsv").write_text("\n".join(lines), encoding="utf-8")
        yield f"Bible {source}-tam", list(map(diagonal, wordweft.read(file).pairs))


@pytest.mark.full
def test_every_real_pair_of_up_to_sixty_words_fits_a_small_screen(shared, tmp_path):
    for name, layers in real_pairs(shared / "data", tmp_path):
        long = [shown for shown in layers if 20 <= max(shown.pair.shape) <= 60]
        texts = [lay_out_interlinear([shown], ROOM, InterlinearStyle()) for shown in long]
        smallest = min(text.fit.points for text in texts)
        print(f"{name}: {len(texts)} pairs, smallest text {smallest} points")
        assert all(text.size.boundedTo(ROOM) == text.size for text in texts)
        assert smallest >= 10
        for shown, text in zip(long, texts, strict=True):
            assert {link for each in text.partners for link in each.links} == shown.alignment.links
