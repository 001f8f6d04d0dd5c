"""Setting up an experiment: its text, its split and its rows."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from wordweft.aligners import catalogue
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.experiment.study import Study, table
from wordweft.tagging.catalogue import TAGGERS
from wordweft.text.wording import counted
from wordweft.tuning.recipe import LIMITS
from wordweft_app.background.jobs import Request
from wordweft_app.features.experiment import runner
from wordweft_app.features.experiment.runner import ExperimentSetup
from wordweft_app.features.experiment.texts import LanguagePairTabs
from wordweft_app.widgets.basic import Dialog, LayoutItem, column, label, row
from wordweft_app.widgets.fields import FileField, model_field
from wordweft_app.widgets.forms import choice_box, tick_box, titled_form
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_DIRECTIONS = {"forward": "As written", "reverse": "Reversed", "both": "Both"}
_SPLIT_HELP = (
    "Two percentages, or two numbers of pairs, where “all” is as many as there are.\n"
    "Only pairs with gold are tested on."
)


class ExperimentDialog(Dialog):
    """Opens as it was last left for this project, so that Run goes on where that stopped."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Run an experiment", "Run")
        self._owner, self._workspace = parent, workspace
        last = runner.last_setup(workspace)
        self.texts = LanguagePairTabs(last.sources)
        self.folder = FileField("Where the projects, models and tables go", folder=True)
        self.folder.setText(str(last.folder))
        self.sizes, self.problem = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.sizes.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        split = self._split(last.study)
        text = column(label("Text", "heading"), self.texts, split, self.sizes, None)
        rows = column(label("Aligners", "heading"), *self._rows(last.study), None)
        body = row(text, rows)
        body.insertSpacing(1, 18)
        body.setStretch(0, 1)
        about = label(
            "Each language pair becomes a project in this folder, with a run for each aligner "
            "and variant. Each run is a row of the results. "
            "Fine-tuning can take hours without a GPU. After Cancel, run the same again to go on.",
            "muted",
            wrap=True,
        )
        place = titled_form({"Folder": self.folder})
        self.setLayout(column(body, place, about, self.problem, self.buttons, margin=16))
        self.setMinimumWidth(940)
        self._splitting = Derived(self, workspace, self._question)
        self._splitting.changed.connect(self._show_sizes)
        for signal in (
            self.texts.changed,
            self.split.currentTextChanged,
            self.seed.valueChanged,
            self.tuning.toggled,
        ):
            signal.connect(self._splitting.update_soon)
        for tick in (*self.ticks.values(), self.tags, self.tuning):
            tick.toggled.connect(self._refresh)
        self._refresh()

    def study(self) -> Study:
        model = models.canonical(self.model.value())
        return Study(
            split=self.split.currentText(),
            seed=self.seed.value(),
            direction=self.direction.currentData(),
            aligners=self._ticked(),
            tags=self.tags.isChecked(),
            tuning=self.tuning.isChecked(),
            recipe=replace(Study().recipe, model=model, epochs=self.epochs.value()),
            tagger=self.tagger.currentData(),
            stem=self.stem.value(),
        )

    def accept(self) -> None:
        try:
            if not self.folder.path:
                raise WordweftError("Choose a folder for the experiment.")
            setup = ExperimentSetup(self.texts.sources(), self.folder.path.resolve(), self.study())
            for model in (needed := setup.study.models()):
                models.check_name(model)
            runner.check(self._workspace, setup)
        except WordweftError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        start = partial(runner.start, self._owner, self._workspace, setup)
        self._workspace.with_models(self._owner, needed, start)

    def _split(self, study: Study) -> QFormLayout:
        self.split = QComboBox(editable=True)
        self.split.setToolTip(_SPLIT_HELP)
        self.split.addItems(["70/30", "12000/1000", "all/all"])
        self.split.setCurrentText(study.split)
        self.seed = QSpinBox(maximum=2**31 - 1, value=study.seed)
        self.seed.setToolTip("Another number puts other pairs in the test.")
        self.direction = choice_box(_DIRECTIONS, study.direction)
        fields = {
            "Train/test split": self.split,
            "Random seed": self.seed,
            "Direction": self.direction,
        }
        return titled_form(fields)

    def _rows(self, study: Study) -> tuple[LayoutItem, ...]:
        grid, self.ticks = QGridLayout(), dict[str, QCheckBox]()
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(16)
        filled = [0, 0]
        for aligner in catalogue.ALIGNERS.values():
            tick = self.ticks[aligner.id] = tick_box(aligner.title, aligner.id in study.aligners)
            tick.setToolTip(aligner.summary)
            side = 0 if aligner.model else 1
            grid.addWidget(tick, filled[side], side)
            filled[side] += 1
        self.tags = tick_box("Also with part-of-speech tags", study.tags)
        self.tuning = tick_box("Also with a fine-tuned model", study.tuning)
        self.model = model_field(study.recipe.model)
        self.model.editor.setAccessibleName("Model")
        self.tagger = choice_box({each.id: each.title for each in TAGGERS.values()}, study.tagger)
        self.epochs = QSpinBox(
            minimum=1, maximum=int(LIMITS["epochs"][1]), value=study.recipe.epochs
        )
        self.stem = QSpinBox(maximum=20, value=study.stem)
        self.stem.setSpecialValueText("Whole words")
        self.stem.setToolTip(
            "For statistical aligners, words that begin with this many\n"
            "of the same letters count as one word."
        )
        form = titled_form(
            {
                "Model": self.model.widget,
                "Tagger": self.tagger,
                "Fine-tuning passes": self.epochs,
                "Letters compared": self.stem,
            }
        )
        return grid, label("Variants", "heading"), self.tags, self.tuning, form

    def _ticked(self) -> list[str]:
        """In the paper's order, and then the catalogue's."""
        order = dict.fromkeys([*Study().aligners, *self.ticks])
        return [id_ for id_ in order if self.ticks[id_].isChecked()]

    def _refresh(self) -> None:
        rows = table(self._ticked(), tags=self.tags.isChecked(), tuning=self.tuning.isChecked())
        self.main_button.setText(f"Run {counted(len(rows), 'row')}")
        self.main_button.setEnabled(bool(rows))
        self.tagger.setEnabled(any(each.tagged for each in rows))
        self.epochs.setEnabled(any(each.tuned for each in rows))

    def _question(self) -> Request[str]:
        arguments = self.texts.sources(), self.study()
        return Request("Reading the text", runner.sizes, arguments, in_worker=True, shown=False)

    def _show_sizes(self) -> None:
        """What the split comes to, or why it can't be made."""
        splitting = self._splitting
        self.problem.setText(splitting.problem)
        self.sizes.setText("" if splitting.problem else splitting.result or splitting.status)
