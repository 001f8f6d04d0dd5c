"""A screen reader can name every control, on every page and in every dialog."""

import pkgutil
import shutil
from importlib import import_module

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLabel,
    QLineEdit,
    QProgressBar,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTabWidget,
    QWidget,
)

import wordweft_app
from wordweft.analysis.fixes import Verb
from wordweft.errors import UnclearLanguageError
from wordweft.links import Side, Token
from wordweft.operations import layers
from wordweft.project.project import Project
from wordweft_app.background.jobs import Request
from wordweft_app.features.align.combine_dialog import CombineDialog
from wordweft_app.features.align.language_dialog import LanguageDialog
from wordweft_app.features.concordance.preview import FixDialog
from wordweft_app.features.models.transfers import ModelDialog
from wordweft_app.features.team.merge_dialog import MergeDialog
from wordweft_app.widgets.actions import opened
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.waiting import WaitingDialog

WHOLES = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
"""Their own names serve for the widgets that they are made of."""


def is_control(widget):
    if isinstance(widget.parent(), WHOLES) or isinstance(widget, QScrollBar | QScrollArea):
        return False
    if widget.objectName().startswith("qt_") or widget.windowType() == Qt.WindowType.Popup:
        return False
    kinds = (*WHOLES, QAbstractButton, QAbstractSlider, QProgressBar, QTabWidget)
    takes_keys = widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy()
    return isinstance(widget, kinds) or takes_keys


def nameless(root):
    """Hidden controls count too, since most of them can come into sight."""
    labelled = {label.buddy() for label in root.findChildren(QLabel) if label.text()}
    for widget in filter(is_control, root.findChildren(QWidget)):
        text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
        in_popup = widget.window().windowType() == Qt.WindowType.Popup
        if not (widget.accessibleName() or text or widget in labelled or in_popup):
            owners = [widget]
            while owners[-1].parentWidget():
                owners.append(owners[-1].parentWidget())
            yield " in ".join(type(owner).__name__ for owner in owners[:5])


def every_dialog():
    """Those that only serve as a base are left out."""
    for module in pkgutil.walk_packages(wordweft_app.__path__, "wordweft_app."):
        import_module(module.name)
    kinds = [QDialog]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {k for k in kinds if k.__module__.startswith("wordweft_app") and not k.__subclasses__()}


@pytest.fixture
def copy(user, monkeypatch):
    """A colleague's copy. Nothing is downloaded, and no model is run."""
    user.open_aligned(gold=True)
    path = shutil.copy(user.folder / "text.weft", user.folder / "copy.weft")
    with Project.open(path) as project:
        layers.add_annotation(project, "B")
    monkeypatch.setattr(ModelDialog, "accept", lambda _: None)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([], ""))
    for name in ("getText", "getInt", "getItem"):
        monkeypatch.setattr(QInputDialog, name, lambda *_, **__: ("", False))
    return path


def visit_pages(user):
    for title in [user.explorer.pages.tabText(n) for n in range(user.explorer.pages.count())]:
        page = user.explorer.turn_to(title)
        for bar in page.findChildren(QTabBar):
            for n in range(bar.count()):
                user.idle()
                bar.setCurrentIndex(n)
                QApplication.processEvents()
                yield user.window
    user.explorer.turn_to("Pair")
    for action in [action.id for action in user.window.menus.table if action.group == "views"]:
        user.do(action)
    user.workspace.start(Request("Waiting", lambda _: None))
    yield user.window


def open_dialogs(user, copy, monkeypatch):
    """Yields once each is open: first those of the menus, and then the others."""
    window, workspace = user.window, user.workspace
    files = {"merge": copy, "import-annotation": user.folder / "text.tsv"}
    for action in window.menus.table:
        if action.text.endswith("…") or action.id in ("keys", "about"):
            chosen = str(files.get(action.id, "")), ""
            monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, chosen=chosen: chosen)
            workspace.select(Selection.of(Token(Side.SOURCE, 1)))
            window.menus.actions[action.id].trigger()
            if action.id == "merge":
                user.dialog(MergeDialog)
            yield
    yield window.open_texts("One. Two.", "Uno. Due.")
    yield (waiting := WaitingDialog(window, "Waiting")).show()
    waiting.hide()
    coding = user.explorer.turn_to("Concordance").coding
    for each in (coding.bar.columns, coding.sample, coding.cross):
        yield each.click()
    yield opened(CombineDialog, window, workspace.runs, print)
    yield opened(LanguageDialog, window, workspace, UnclearLanguageError("Which?"), print)
    yield opened(ModelDialog, window, "labse", print)
    yield FixDialog(window, workspace, Verb.LINK, list, [], in_latin=False).open()


def test_every_control_of_every_page_and_dialog_has_a_name(user, copy, monkeypatch):
    user.workspace.show_layer(user.workspace.runs[0].id)
    found, seen = {name for root in visit_pages(user) for name in nameless(root)}, set()
    user.workspace.show_layer(user.workspace.own.id)
    for _ in open_dialogs(user, copy, monkeypatch):
        for dialog in filter(QDialog.isVisible, user.window.findChildren(QDialog)):
            seen.add(type(dialog))
            found.update(nameless(dialog))
            dialog.close()
    assert not found, "\n".join(sorted(found))
    assert every_dialog() <= seen, "A new dialog must be opened by this test."
