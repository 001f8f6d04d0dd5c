from PySide6.QtWidgets import QFileDialog

import wordweft
from wordweft.links import Side, Token
from wordweft.project.project import Scope
from wordweft_app.features.annotate import mend_gestures
from wordweft_app.features.team.merge_dialog import MergeDialog
from wordweft_app.features.team.send_dialog import SendDialog


def annotate(user, *pairs):
    for links in pairs:
        for link in links.split():
            user.click(f"s{link[0]}", f"t{link[2]}")
        user.do("done")


def merged_project(user, monkeypatch, *, gold=False):
    """Two copies, annotated differently. The colleague has cut తాగాను after its stem."""
    copy = user.folder / "copy.weft"
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(copy), ""))
    user.open(gold=gold)
    annotate(user, "1-0 2-1 0-1", "0-0 1-2 2-1", "0-0 1-1")
    user.do("send")
    (dialog := user.dialog(SendDialog)).annotator.setEditText("B")
    dialog.blind.setChecked(True)
    dialog.accept()
    user.idle()

    user.window.open_project(copy)
    assert ([layer.name for layer in user.workspace.layers], user.links) == (["B"], set())
    annotate(user, "1-0 2-1 0-0")
    mend_gestures.cut_word(user.workspace, Token(Side.TARGET, 2), [4])
    user.do("deselect")
    annotate(user, "0-0 1-2 0-3 2-1", "0-0 1-1")

    user.reopen()
    user.explorer.turn_to("Team")
    user.do("merge")
    user.dialog(MergeDialog).accept()
    page = user.explorer.turn_to("Team")
    user.idle()
    return page


def exported(user, **options):
    workspace = user.workspace
    pairs, links = zip(
        *workspace.project.export(workspace.gold, Scope.DONE, **options), strict=True
    )
    wordweft.write(user.folder / "gold.tsv", pairs, links)
    return (user.folder / "gold.tsv").read_text(encoding="utf-8").splitlines()


def test_two_copies_are_merged_adjudicated_and_exported(user, monkeypatch):
    page = merged_project(user, monkeypatch)
    assert page.agreement.figures.text().startswith("F1  82.35")  # 7 shared, of 8 and 9
    assert "differ on 2 pairs" in page.agreement.details.text()
    page.agreement.adjudicate.click()
    assert list(user.workspace.listing.order) == [0, 1]
    assert page.adjudication.question.text().endswith("My links: no link, B: sure")
    user.press("Del", "Space")  # the-ఎర్ర goes, and the-ఇల్లు is possible
    user.press("Del", "Ctrl+Z", "Return", "Del")  # I-ను stays, and drank-ను goes
    assert page.adjudication.question.text().startswith("Every pair is settled")
    assert user.workspace.gold.name == "Adjudicated"
    assert exported(user, morphemes=True) == [
        "the red house\tఎర్ర ఇల్లు\t0?1 1-0 2-1",
        "I drank water\tనేను నీళ్ళు తాగా ను\t0-0 0-3 1-2 2-1",
        "a tree\tఒక చెట్టు\t0-0 1-1",
    ]
    assert exported(user)[1] == "I drank water\tనేను నీళ్ళు తాగాను\t0-0 0-2 1-2 2-1"


def test_a_colleagues_differences_are_adjudicated_in_interlinear_text(user, monkeypatch):
    page = merged_project(user, monkeypatch)
    user.do("views-Interlinear")
    page.agreement.adjudicate.click()

    def written():
        return [(x.partner.text, x.partner.mark) for x in view.places.partners]

    view = page.adjudication.interlinear
    assert view.isVisible()
    assert written()[::2] == [("the", "only in B"), ("the", "only in A")]
    user.press("Del")
    assert written() == [("red", "in both"), ("the", "only in A"), ("house", "in both")]


def test_one_key_takes_a_side_and_a_rule_settles_the_rest(user, monkeypatch):
    page = merged_project(user, monkeypatch)
    page.agreement.adjudicate.click()
    user.press("Right")
    page.adjudication.back.click()
    user.idle()
    assert "1 left to adjudicate" in page.agreement.details.text()
    page.agreement.settle.click()
    links = [line.split("\t")[2] for line in exported(user)]
    assert links == ["0-0 1-0 2-1", "0-0 0?2 1-2 2-1", "0-0 1-1"]


def test_the_colleague_who_was_merged_is_compared_rather_than_an_imported_gold(user, monkeypatch):
    agreement = merged_project(user, monkeypatch, gold=True).agreement
    assert (agreement.first.currentText(), agreement.second.currentText()) == ("My links", "B")
    user.pick(agreement.second, "Gold")
    user.idle()
    assert agreement.figures.text().startswith("F1  100.00")


def test_blind_mode_hides_suggestions_and_the_gold_until_it_is_left(user):
    user.open_aligned(gold=True)
    user.do("blind")
    user.reopen()
    shown = user.workspace.shown
    assert (shown.marks, shown.prediction.heatmap, list(user.scores())) == ({}, None, ["My links"])
    user.click("s1", "t0")
    assert user.links == {(1, 0)}
    user.do("blind")
    assert list(user.scores()) == ["My links", "Gold", "Weft"]


def test_the_guidelines_are_kept_in_the_project(user):
    user.open()
    user.explorer.turn_to("Team").guidelines.insertPlainText("Link <case> markers.")
    user.reopen()
    assert user.explorer.turn_to("Team").guidelines.toPlainText() == "Link <case> markers."


def test_a_revised_copy_reopens_a_decision_and_says_so(user, monkeypatch):
    page = merged_project(user, monkeypatch)
    page.agreement.settle.click()
    user.do("undo")
    user.idle()
    page.agreement.adjudicate.click()
    user.press("Right")
    user.window.open_project(user.folder / "copy.weft")
    user.workspace.go_to(0)
    user.click("s0", "t0")  # they withdraw the link that was decided their way
    user.reopen()
    told = []
    user.workspace.told.connect(told.append)
    user.do("merge")
    user.dialog(MergeDialog).accept()
    assert "1 adjudicated pair must be decided again" in told[-1]
    assert exported(user) == ["a tree\tఒక చెట్టు\t0-0 1-1"]
