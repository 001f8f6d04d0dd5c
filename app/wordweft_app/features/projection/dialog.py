"""Choosing what is projected and by which rules, with the pair on screen as the example."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from wordweft.analysis.projected import Trial
from wordweft.corpus import Pair, Tags
from wordweft.errors import WordweftError
from wordweft.formats import bio
from wordweft.formats.label_transfer import LabelFinder
from wordweft.links import Side
from wordweft.operations import projection
from wordweft.operations.projection import Cargo, Projection
from wordweft.progress import Report
from wordweft.text import languages
from wordweft.text.layered_tags import FILE_SPANS
from wordweft.text.projection_rules import SHARED_WORD
from wordweft_app.background.jobs import Job, Request, end_jobs, start
from wordweft_app.features.projection import projector
from wordweft_app.features.projection.trial_table import TrialTable
from wordweft_app.widgets.basic import Dialog, column, label, row
from wordweft_app.widgets.fields import FileField
from wordweft_app.widgets.forms import choice_box, tick_box, titled_form
from wordweft_app.workspace.workspace import Workspace

_TYPING_MS = 400


def _labels_in(file: Path, pair: Pair, _: Report) -> list[Tags | None]:
    """What the file has for each side of the pair."""
    finder = LabelFinder(bio.read(file))
    found = (finder.labels(pair.side(side).tokens) for side in Side)
    return [Tags(values, "", FILE_SPANS) if values else None for values in found]


class ProjectionDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Project tags and spans", "Project")
        self._owner, self._workspace = parent, workspace
        self._job: Job | None = None
        self._from_file: Sequence[Tags | None] = (None, None)
        self._fault = ""
        last = {each.cargo: each for each in projection.following(workspace.project)}
        usual = next(iter(last.values()), None)
        self.direction = choice_box(self._directions(), usual.giver.value if usual else 0)
        layer = usual.layer if usual else projection.usual_layer(workspace.project).id
        self.layer = choice_box({each.id: each.name for each in workspace.layers}, layer)
        self.ticks = {
            Cargo.TAGS: tick_box("Tags", Cargo.TAGS in last or not last),
            Cargo.SPANS: tick_box("Labelled spans, such as names", Cargo.SPANS in last),
        }
        self.rules = {
            cargo: choice_box(
                {rule: title for rule, (title, _) in cargo.rules.items()},
                last[cargo].rule if cargo in last else None,
            )
            for cargo in Cargo
        }
        self._about = {cargo: label(role="muted", wrap=True) for cargo in Cargo}
        self.file = FileField("None: use the spans that are there")
        self.table, self.note = TrialTable(), label(role="muted", wrap=True)
        self.error = label(role="error", wrap=True)
        self._lay_out()
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._read_file)
        self.file.textChanged.connect(lambda: self._typing.start())
        self.file.textChanged.connect(lambda: self.ticks[Cargo.SPANS].setChecked(True))
        for box in (self.direction, self.layer, *self.rules.values()):
            box.currentIndexChanged.connect(self._refresh)
        for tick in self.ticks.values():
            tick.toggled.connect(self._refresh)
        self._refresh()

    def _directions(self) -> dict[int, str]:
        codes = self._workspace.project.languages
        names = [f"{side.name.lower()}" for side in Side]
        if all(codes) and codes[0] != codes[1]:
            names = [languages.name(code) for code in codes]
        return {side.value: f"From {names[side]} to {names[side.other]}" for side in Side}

    def _lay_out(self) -> None:
        form = titled_form({"Direction": self.direction, "Links of": self.layer})
        for cargo, title in ((Cargo.TAGS, "Rule for tags"), (Cargo.SPANS, "Rule for spans")):
            form.addRow(label())
            form.addRow(self.ticks[cargo])
            if cargo is Cargo.SPANS:
                self.file.setAccessibleName("BIO file")
                form.addRow("BIO file", self.file.with_button())
            self.rules[cargo].setAccessibleName(title)
            form.addRow("Rule", self.rules[cargo])
            form.addRow(self._about[cargo])
        controls = QWidget()
        controls.setLayout(column(form, self.error, None))
        controls.setFixedWidth(390)
        heading = label(f"What this does to pair {self._workspace.entry.position + 1:,}", "heading")
        body = row(controls, column(heading, self.table, self.note))
        body.setSpacing(16)
        self.setLayout(column(body, self.buttons, margin=16))
        self.resize(1060, 600)

    @property
    def _ways(self) -> list[Projection]:
        giver, layer = Side(self.direction.currentData()), self.layer.currentData()
        chosen = (cargo for cargo in Cargo if self.ticks[cargo].isChecked())
        return [Projection(x, giver, layer, self.rules[x].currentData()) for x in chosen]

    def _read_file(self) -> None:
        if self._job:
            self._job.cancel()
        self._have_read((None, None))
        if file := self.file.path:
            request = Request(
                "Reading", _labels_in, (file, self._workspace.entry.pair), in_worker=True
            )
            self._job = start(self, request, on_result=self._have_read, on_error=self._refuse)
            self._refresh()

    def _have_read(self, found: Sequence[Tags | None]) -> None:
        """A file of one side alone shows the direction."""
        self._from_file, self._fault = found, ""
        if len(sides := [side for side in Side if found[side]]) == 1:
            self.direction.setCurrentIndex(sides[0])
        self._refresh()

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, WordweftError):
            raise error
        self._fault = str(error)
        self._refresh()

    def _refresh(self) -> None:
        workspace, ways = self._workspace, {way.cargo: way for way in self._ways}
        giver = Side(self.direction.currentData())
        for cargo, box in self.rules.items():
            box.setEnabled(cargo in ways)
            more = f" {SHARED_WORD}" if cargo is Cargo.SPANS else ""
            self._about[cargo].setText(cargo.rules[box.currentData()][1] + more)
        given = {Cargo.TAGS: None, Cargo.SPANS: self._from_file[giver]}
        trials = {
            cargo: Trial.of(workspace.project, workspace.entry, way, given[cargo])
            for cargo, way in ways.items()
        }
        words = workspace.entry.pair.side(giver.other).tokens
        self.table.show_trials(words, trials, self.rules[Cargo.TAGS].currentData())
        self.note.setText(" ".join(self._notes(trials)))
        self.error.setText(self._fault if Cargo.SPANS in ways else "")
        self.main_button.setEnabled(bool(ways) and not self.error.text())

    def _notes(self, trials: dict[Cargo, Trial]) -> Iterator[str]:
        if any(not trial.crossing for trial in trials.values()):
            yield "This layer has no links for this pair yet."
        if Cargo.TAGS in trials and not trials[Cargo.TAGS].given:
            yield "This sentence has no tags to give, so the built-in tagger will tag it first."
        if self._job and self._job.running:
            yield "Reading the file…"
        elif Cargo.SPANS in trials and not trials[Cargo.SPANS].given:
            missing = "The file doesn't have this sentence."
            yield missing if self.file.path else "This sentence has no spans; choose a BIO file."
        yield "~ marks what is projected, and ▸ the partner that gives the tag."
        yield "What you have corrected, and what a file gave, stays as it is."

    def accept(self) -> None:
        file = self.file.path if self.ticks[Cargo.SPANS].isChecked() else None
        ways = self._ways
        super().accept()
        projector.project(self._owner, self._workspace, ways, file)

    def done(self, result: int) -> None:
        self._typing.stop()
        end_jobs(self)
        super().done(result)
