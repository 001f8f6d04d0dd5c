import random
import sys

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox

import wordweft
from wordweft.edits import Status
from wordweft.encoder import models
from wordweft.links import Side
from wordweft.operations import mend
from wordweft.operations.runs import ResultBatch
from wordweft.predictions import Prediction
from wordweft.project.results import Result
from wordweft.scoring.metrics import Counts
from wordweft_app.background.jobs import Job, Request, start
from wordweft_app.features.align.dialog import AlignDialog
from wordweft_app.features.models.transfers import ModelDialog
from wordweft_app.shell.progress import JobRow
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures


def sentences(count, length=6):
    """Pairs whose gold links every word to the one opposite."""
    draw = random.Random(0)
    links = " ".join(f"{n}-{n}" for n in range(length))

    def side(letters):
        return " ".join("".join(draw.choices(letters, k=2)) for _ in range(length))

    return "".join(f"{side('abcdefgh')}\t{side('కగచజటడతద')}\t{links}\n" for _ in range(count))


def align(user, *ids, model=None):
    user.do("align")
    dialog = user.dialog(AlignDialog)
    for id_, tick in dialog.ticks.items():
        tick.setChecked(id_ in ids)
    if model:
        dialog.shared["model"].editor.setCurrentText(str(model))
    dialog.main_button.click()
    return dialog


def test_ticked_aligners_run_together_and_leave_a_persons_work_alone(user, tiny_model):
    user.open(gold=True)
    user.click("s0", "t1")
    align(user, "simalign-argmax", "simalign-match", "awesome-entmax", model=tiny_model)
    assert len(user.window.findChildren(Job)) == 1
    user.idle()
    assert [run.aligned for run in user.workspace.runs] == [3, 3, 3]
    assert user.links == {(0, 1)}
    assert "–" not in user.scores()["SimAlign Match, tiny"]
    user.press("PgDown")
    assert user.links
    assert user.workspace.shown.status is Status.UNTOUCHED


def test_the_dialog_steers_a_small_corpus_away_from_the_statistical_aligners(user):
    for pairs, steered in ((30, True), (5000, False)):
        dialog = AlignDialog(user.window, pairs, print)
        assert dialog.advice.isHidden()
        dialog.ticks["eflomal"].setChecked(True)
        assert dialog.advice.isVisibleTo(dialog) is steered


def test_a_run_starts_on_screen_can_be_cancelled_or_quit_and_goes_on(user, tiny_model):
    user.open(sentences(3000))
    user.workspace.go_to(2000)
    align(user, "awesome", model=tiny_model)
    with user.qtbot.waitSignal(user.workspace.changed, timeout=180_000):
        pass
    user.window.findChild(JobRow).cancel.click()
    assert user.workspace.shown.prediction.heatmap
    kept = user.workspace.runs[0].aligned
    assert 0 < kept < 3000
    user.unfinished.resume.click()
    user.reopen()
    assert user.workspace.runs[0].aligned == kept
    user.unfinished.resume.click()
    user.idle()
    assert user.workspace.runs[0].aligned == 3000
    assert user.unfinished.resume.isHidden()


def test_a_model_that_cannot_read_the_script_is_stopped_and_labse_offered(
    user, tiny_model, tiny_labse
):
    models.use_folder("labse", str(tiny_labse))
    user.open("আমি ভাত খাই\tମୁଁ ଭାତ ଖାଏ\t0-0\n")
    align(user, "awesome", model=tiny_model)
    box = user.dialog(QMessageBox)
    assert "can't read Odia" in box.text()
    assert user.workspace.runs == []
    box.defaultButton().click()
    user.idle()
    assert [(run.name, run.aligned) for run in user.workspace.runs] == [("awesome-align, LaBSE", 1)]


def test_a_folder_that_is_no_model_is_named_in_the_dialog(user):
    user.open()
    dialog = align(user, "awesome", model=user.folder)
    assert dialog.isVisible()
    assert "is not a model folder" in dialog.problem.text()


def test_without_model_or_network_the_user_is_told_and_can_pick_a_folder(
    user, tiny_labse, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(user.folder / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(user.folder / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tiny_labse))
    user.open()
    align(user, "weft")
    dialog = user.dialog(ModelDialog)
    user.wait(dialog.main_button.isEnabled)
    assert "on another computer" in dialog.message.text()
    dialog.folder.click()
    user.idle()
    assert [(run.name, run.aligned) for run in user.workspace.runs] == [("Weft", 3)]


def test_a_mended_pair_is_aligned_again_and_a_persons_links_stay(user, tiny_model):
    user.open()
    align(user, "simalign-match", "awesome", "ibm1", model=tiny_model)
    user.idle()
    workspace = user.workspace

    def heatmaps():
        return [bool(workspace.shown_in(run).prediction.heatmap) for run in workspace.runs]

    user.click("s0", "t1")
    mine = user.links
    workspace.perform(mend.carry_out, mend.retype(workspace.entry, Side.SOURCE, 1, "green"))
    assert heatmaps() == [False, False, False]
    user.idle()
    assert (heatmaps(), user.links) == ([True, True, False], mine)
    assert workspace.project.history.undo_label == "Edit word"

    workspace.go_to(1)
    workspace.perform(mend.carry_out, mend.join(workspace.project, workspace.entry))
    user.idle()
    (fresh,) = wordweft.align([workspace.entry.pair], "simalign-match", model=tiny_model)
    assert (user.links, workspace.shown.status) == (fresh.links, Status.UNTOUCHED)
    workspace.undo()
    assert not any(job.running for job in user.window.findChildren(Job))


def test_a_crash_of_the_child_is_a_message(user):
    errors = []
    start(user.window, Request("Dying", sys.exit, in_worker=True), on_error=errors.append)
    user.wait(lambda: errors)
    assert "stopped unexpectedly" in str(errors[0])


def test_new_suggestions_wait_until_the_user_has_left_the_pair(user):
    user.open_aligned()
    run, entry = user.workspace.run, user.workspace.entry
    user.runner.store(ResultBatch([Result(run.id, entry.id, 0, Prediction({(0, 1): 0.9}))]))
    assert user.links == {(0, 0), (1, 0), (2, 1)}
    user.press("PgDown", "PgUp")
    assert user.links == {(0, 1)}


@pytest.mark.full
def test_weft_learns_from_done_pairs_and_its_head_serves_another_project(
    user, shared, real_models, monkeypatch
):
    lines = (shared / "data/gold/ro-en.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    user.open("".join(lines[:50]), gold=True)
    align(user, "weft")
    user.idle()
    workspace, weft = user.workspace, user.workspace.run
    for number in range(40):
        preferences().keep_learning = False
        link_gestures.take_pair(workspace, workspace.gold)
        preferences().keep_learning = number == 39
        user.do("done")
    assert user.learner.running
    user.idle()
    (point,) = user.learner.curve
    assert (point.pairs, point.kept, workspace.run.name) == (40, True, "Weft, learned")
    taught = workspace.project.pairs.ids()[:40]
    learned, shipped, own = (
        sum((workspace.counts(layer, pair) for pair in taught), Counts()).aer
        for layer in (workspace.run, weft, workspace.own)
    )
    assert (learned, shipped, own) == pytest.approx((point.after, point.before, 0))
    assert 0.05 < point.after < point.before
    assert "cross-validated" in user.metrics.notes.text()
    user.explorer.tabs.setCurrentWidget(user.curve)
    assert len(user.curve.plot.listDataItems()) == 2
    workspace.go_to(45)
    suggested = workspace.shown.prediction.scores
    assert suggested != workspace.shown_in(weft).prediction.scores

    head = str(user.folder / "head.safetensors")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (head, ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (head, ""))
    user.do("save-head")
    user.do("close")
    (user.folder / "text.weft").unlink()
    user.open("".join(lines[:50]))
    user.do("reuse-head")
    user.idle()
    user.workspace.go_to(45)
    assert user.workspace.shown.prediction.scores == pytest.approx(suggested, abs=0.01)


def test_each_setting_stands_under_the_aligners_that_it_is_for(user):
    user.open()
    user.do("align")
    dialog = user.dialog(AlignDialog)
    dialog.ticks["simalign-match"].click()
    form = dialog.about_model.parentWidget()
    form.layout().activate()
    shown = [label for label in form.findChildren(QLabel) if label.isVisible()]
    assert "A link's score must be above this." in [label.text() for label in shown]
    labels = sorted((label for label in shown if label.parent() is form), key=QLabel.y)
    assert [label.text() for label in labels][:7] == [
        *("Weft, SimAlign Match", "Weft", "Extra text", "Word list", "Threshold"),
        *("SimAlign Match", "Model"),
    ]
