"""The status bar's offer to go on with runs that lack some pairs."""

from PySide6.QtWidgets import QWidget

from wordweft.text.wording import counted
from wordweft_app.features.align.runner import Runner
from wordweft_app.widgets.basic import button, keep_keys_on_pair, label, row
from wordweft_app.workspace.workspace import Workspace


class UnfinishedRuns(QWidget):
    def __init__(self, workspace: Workspace, runner: Runner) -> None:
        super().__init__()
        self._workspace, self._runner = workspace, runner
        self.left, self.resume = label(role="muted"), button("Go on", runner.resume, "flat")
        keep_keys_on_pair(self.resume)
        self.setLayout(row(self.left, self.resume))
        workspace.layers_changed.connect(self._refresh)
        runner.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if unfinished := self._runner.unfinished:
            least = min(run.aligned for run in unfinished)
            self.left.setText(f"{counted(self._workspace.size - least, 'pair')} left to align")
        self.left.setVisible(bool(unfinished))
        self.resume.setVisible(bool(unfinished))
