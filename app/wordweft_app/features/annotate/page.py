"""The middle of the window: one pair, as interlinear text, as a diagram or as a heatmap."""

from functools import cache
from statistics import median
from typing import Self, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QButtonGroup, QFrame, QSplitter, QWidget

from wordweft.edits import Status
from wordweft.project.layers import Run
from wordweft.scoring.metrics import percent
from wordweft_app.drawing.diagram import Diagram
from wordweft_app.drawing.geometry import row_width
from wordweft_app.drawing.heatmap import HeatmapView
from wordweft_app.drawing.interlinear_view import InterlinearView
from wordweft_app.drawing.legend import Legend
from wordweft_app.widgets.basic import ElidedLabel, button, column, label, row
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.feature import Offerings, OtherView, Place
from wordweft_app.workspace.workspace import Workspace

VIEWS = {
    "Auto": "The diagram and the heatmap for short pairs, and interlinear text for long ones",
    "Interlinear": "Both sentences as running text, with each word's partners under it",
    "Diagram": "Lines between the words that are linked",
    "Heatmap": "The aligner's score for every source word with every target word",
    "Both": "The diagram and the heatmap",
}


class PairView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        sample = [workspace.project.pairs[n].pair for n in range(min(workspace.size, 9))]
        self._usual_width = cache(lambda *style: median(row_width(p, *style) for p in sample))
        self.diagram, self.heatmap = Diagram(workspace), HeatmapView(workspace)
        self.interlinear = InterlinearView(workspace)
        self.setFocusProxy(self.diagram)
        self._title, self._state = label(role="heading"), ElidedLabel("muted")
        self.main_button = button("", self._press, "primary")
        self.main_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._views = QButtonGroup(self)
        self._choices, self._others = row(), dict[str, OtherView]()
        for name in VIEWS:
            self._add_choice(name)
        self._views.buttonClicked.connect(lambda b: setattr(preferences(), "views", b.text()))
        self.romanize = button("Romanise", preferences().flip("roman"), "flat")
        self.romanize.setCheckable(True)
        self.romanize.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.romanize.setToolTip("Shows each word in Latin letters too.")
        self.notice = label(wrap=True)
        self._notice_frame = QFrame()
        self._notice_frame.setProperty("role", "notice")
        self._notice_frame.setLayout(row(self.notice, margin=7))
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(self.diagram)
        self._splitter.addWidget(self.heatmap)
        self._legend = Legend(workspace, lambda: workspace.shown)
        self._shortcuts = QWidget()
        self._shortcuts.setLayout(row(self.romanize, self._choices))
        self._shortcuts.setMinimumWidth(1)
        header = row(self._title, self._state, self._shortcuts, self.main_button, margin=6)
        header.setSpacing(6)
        self._choices.setSpacing(0)
        self._layout = column(self._splitter, self.interlinear, self._legend)
        self._layout.setSpacing(0)
        for part in (self._splitter, self.interlinear):
            self._layout.setStretchFactor(part, 1)
        self._rows = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._rows.addWidget(views := QWidget())
        self._rows.setStretchFactor(0, 1)
        views.setLayout(self._layout)
        layout = column(header, self._notice_frame, self._rows)
        layout.setSpacing(0)
        layout.setStretchFactor(self._rows, 1)
        self.setLayout(layout)
        self._arranged: tuple[object, ...] = ()
        workspace.shown_changed.connect(self._refresh)

    def take(self, offerings: Offerings) -> Self:
        """Takes on the other features' views of the pair, and the actions that work in it."""
        for part in offerings.at(Place.PAIR_VIEW):
            view = self._others[part.title] = cast(OtherView, part.build(offerings))
            self._layout.addWidget(view, 1)
            self._add_choice(part.title)
        for part in offerings.at(Place.UNDER_PAIR):
            self._rows.addWidget(part.build(offerings))
        for action, made in offerings.actions.items():
            if not action.in_pair:
                continue
            self.addAction(made)
            if action.menu != "Text":
                made.triggered.connect(self.setFocus)
            for canvas in (self.diagram, self.heatmap, self.interlinear) if action.on_word else ():
                if action.separated:
                    canvas.menu.addSeparator()
                canvas.menu.addAction(made)
        self._arranged = ()
        self._refresh()
        return self

    def _add_choice(self, name: str) -> None:
        choice = button(name, role="flat")
        choice.setProperty("narrow", True)
        choice.setCheckable(True)
        choice.setToolTip(VIEWS.get(name, ""))
        choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._views.addButton(choice)
        self._choices.addWidget(choice)

    @property
    def columns(self) -> bool:
        """Whether the sentences run down the screen. The arrow keys then turn with them."""
        if other := self._others.get(view := self._workspace.pair_view):
            return other.runs_down
        return self.diagram.columns and view != "Interlinear"

    def _press(self) -> None:
        workspace = self._workspace
        if not workspace.editable:
            link_gestures.start_from(workspace, workspace.layer.id)
        elif workspace.shown.status is Status.DONE:
            workspace.listing.step(1)
        else:
            link_gestures.finish(workspace)
        self.setFocus()

    def _refresh(self) -> None:
        workspace, entry = self._workspace, self._workspace.entry
        done = workspace.shown.status is Status.DONE
        self._title.setText(f"Pair {entry.position + 1:,}")
        self._state.setText("  ·  ".join(self._facts()))
        self.main_button.setText(
            "Correct this run" if not workspace.editable else "Next" if done else "Done"
        )
        self.romanize.setChecked(preferences().roman)
        self.notice.setText(notice := self._notice())
        self._notice_frame.setVisible(bool(notice))
        self._arrange()

    def _facts(self) -> list[str]:
        workspace, shown = self._workspace, self._workspace.shown
        own_id, number = shown.pair.label, str(workspace.entry.position + 1)
        facts = [f"id {own_id[:40]}"] if own_id and own_id != number else []
        if workspace.run and workspace.is_blank(workspace.layer):
            facts.append(f"not aligned by {workspace.run.name} yet")
        elif isinstance(workspace.layer, Run):
            facts.append("read-only run")
        elif shown.status is Status.UNTOUCHED and workspace.run and shown.alignment.links:
            facts.append(f"suggested by {workspace.run.name}")
        else:
            facts.append(shown.status.value)
        if workspace.entry.revision and shown.prediction.scores and not shown.prediction.heatmap:
            facts.append("no heatmap since the text was edited")
        if (counts := workspace.counts(workspace.layer, workspace.entry.id)).pairs:
            facts.append(f"AER {percent(counts.aer)}")
        return facts

    def _notice(self) -> str:
        workspace, shown = self._workspace, self._workspace.shown
        if shown.pair.remark.excluded:
            return "This pair is excluded: it is not scored, counted or exported with links."
        if shown.prediction.warning:
            return shown.prediction.warning
        if not all(shown.pair.shape):
            return "A side of this pair is empty, so there is nothing to link."
        if workspace.editable and workspace.layer != workspace.destination:
            return "This is the gold: an edit here changes what every layer is scored against."
        if not workspace.runs and not workspace.blind:
            return "Press Align to get suggested links, or click a word on each side to link them."
        return ""

    def _is_long(self) -> bool:
        """Too long for two rows. If most pairs are, all count as long, so the view stays put."""
        style = preferences().zoom, preferences().rows
        own = row_width(self._workspace.shown.pair, *style)
        return max(self._usual_width(*style), own) > self.width()

    def _arrange(self) -> None:
        header = self._title, self._shortcuts, self.main_button
        # The View menu has the same choices, so a narrow window can do without their buttons.
        self._shortcuts.setVisible(sum(x.sizeHint().width() + 10 for x in header) <= self.width())
        chosen = preferences()
        long = chosen.layout == "auto" and self._is_long()
        columns, view = long or chosen.layout == "columns", chosen.views
        if view not in VIEWS | self._others or view == "Auto":
            view = "Interlinear" if long else "Both"
        if (state := (columns, view, chosen.views)) == self._arranged:
            return
        self._arranged, self.diagram.columns, self._workspace.pair_view = state, columns, view
        had_focus = self.isAncestorOf(QApplication.focusWidget() or self.window())
        wanted: dict[QWidget, bool] = {
            self.diagram: view in ("Diagram", "Both"),
            self.heatmap: view in ("Heatmap", "Both"),
            self._splitter: view in ("Diagram", "Heatmap", "Both"),
            self.interlinear: view == "Interlinear",
            self._legend: view not in self._others,
            **{other: view == name for name, other in self._others.items()},
        }
        for part in sorted(wanted, key=wanted.__getitem__):  # hidden first, to leave their room
            part.setVisible(wanted[part])
        for other in self._others.values():
            other.arrange(columns)
        self._legend.interlinear = wanted[self.interlinear]
        self._legend.with_scale = wanted[self.heatmap]
        self._legend.update()
        alone = {"Heatmap": self.heatmap, "Interlinear": self.interlinear, **self._others}
        self.setFocusProxy(alone.get(view, self.diagram))
        for choice in self._views.buttons():
            choice.setChecked(choice.text() == chosen.views)
        self._splitter.setOrientation(
            Qt.Orientation.Horizontal if columns else Qt.Orientation.Vertical
        )
        self._splitter.setSizes([4400, 5600] if columns else [4200, 5800])
        self.diagram.arrange()
        if had_focus:
            self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
