from PySide6.QtWidgets import QInputDialog

from wordweft.encoder import models
from wordweft.links import Side, Token
from wordweft_app.features.align.dialog import AlignDialog
from wordweft_app.features.align.tag_dialog import TagDialog

RED = Token(Side.SOURCE, 1)


def set_tag(user, monkeypatch, word, tag):
    monkeypatch.setattr(QInputDialog, "getItem", lambda *_: (tag, True))
    user.click(word)
    user.do("set-tag")


def shown_tags(user):
    return {t: rows[0].text for t, rows in user.pair.diagram.places.under.items() if rows}


def test_a_tag_is_set_by_hand_shown_with_its_word_and_undone_after_a_restart(user, monkeypatch):
    user.open()
    set_tag(user, monkeypatch, "s1", "ADJ")
    user.reopen()
    assert list(shown_tags(user).values()) == ["–", "ADJ", "–"]
    user.do("undo")
    assert shown_tags(user) == {}


def test_the_tagger_tags_every_word_but_leaves_a_persons_tags(user, monkeypatch, tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    user.open()
    set_tag(user, monkeypatch, "s1", "MINE")
    user.do("tag")
    user.dialog(TagDialog).accept()
    user.idle()
    assert shown_tags(user)[RED] == "MINE"
    assert "–" not in shown_tags(user).values()
    user.workspace.listing.step(1)
    assert len(shown_tags(user)) == 6
    assert user.workspace.shown.pair.target.tags.origin == "builtin"


def test_an_aligner_that_needs_tags_gets_them_first(user, tiny_model, tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    user.open()
    user.do("align")
    dialog = user.dialog(AlignDialog)
    for id_, tick in dialog.ticks.items():
        tick.setChecked(id_ == "embed-concat")
    dialog.shared["model"].editor.setCurrentText(str(tiny_model))
    dialog.accept()
    user.idle()
    assert [run.aligned for run in user.workspace.runs] == [3]
    assert len(shown_tags(user)) == 5
    assert user.links
