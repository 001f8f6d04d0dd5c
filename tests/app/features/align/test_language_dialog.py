import pytest

from wordweft.encoder import models
from wordweft.links import Side
from wordweft_app.features.align.dialog import AlignDialog
from wordweft_app.features.align.language_dialog import LanguageDialog
from wordweft_app.features.align.tag_dialog import TagDialog

UNCLEAR = "samaja vidyarthi sanskruti sahitya abhivruddhi"


@pytest.fixture(autouse=True)
def project(user, tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    user.open(f"the news\t{UNCLEAR}\t0-0\n")


def answer(user, choice):
    dialog = user.dialog(LanguageDialog)
    user.pick(dialog.language, choice)
    dialog.main_button.click()
    user.idle()


@pytest.mark.parametrize(("choice", "code"), [("Marathi", "mr"), ("Another language", "mis")])
def test_aligning_asks_for_an_unclear_language_and_goes_on(user, choice, code):
    user.do("align")
    user.dialog(AlignDialog).main_button.click()
    answer(user, choice)
    assert user.workspace.project.languages == ("", code)
    assert [run.aligned for run in user.workspace.runs] == [1]
    assert user.workspace.entry.pair.target.text == UNCLEAR


def test_a_language_that_is_typed_is_kept_and_read_as_it_is(user):
    user.do("align")
    user.dialog(AlignDialog).main_button.click()
    dialog = user.dialog(LanguageDialog)
    dialog.language.setEditText("Vatlongos")
    dialog.main_button.click()
    user.idle()
    assert user.workspace.project.languages == ("", "Vatlongos")
    assert [run.aligned for run in user.workspace.runs] == [1]


def test_the_window_says_how_a_side_is_read(user):
    told = []
    user.workspace.told.connect(told.append)
    user.workspace.project.remember(target_language="te")
    user.do("align")
    user.dialog(AlignDialog).main_button.click()
    user.idle()
    assert "The target is read as Telugu in Latin letters (informal spelling)." in told


def test_tagging_asks_too(user):
    user.do("tag")
    user.dialog(TagDialog).main_button.click()
    answer(user, "Telugu")
    assert not user.workspace.project.pairs.untagged(Side.TARGET)
