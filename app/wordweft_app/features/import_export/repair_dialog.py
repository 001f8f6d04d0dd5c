"""Pairing the open project's sentences again, where its lines have drifted."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from wordweft.errors import RefusedError
from wordweft.operations import repair
from wordweft.operations.repair import Repair
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request, end_jobs, start
from wordweft_app.features.import_export.additions import pace
from wordweft_app.features.import_export.preview_dialog import roomy
from wordweft_app.features.import_export.review_pane import ReviewPane
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.messages import offer
from wordweft_app.workspace.workspace import Workspace

_ABOUT = (
    "A bar at the left marks each row that differs from the project. Pairs that someone has "
    "linked stay as they are, unless you change them here."
)


class RepairDialog(Dialog):
    """It stays open until the work is done, since links made meanwhile would be left behind."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, repair.LABEL, "Change the project")
        self._workspace, self._path = workspace, workspace.project.path
        self.pane, self.message = ReviewPane(), label(wrap=True)
        about = label(_ABOUT, "muted", wrap=True)
        self.setLayout(layout := column(about, self.pane, self.message, self.buttons, margin=14))
        layout.setStretchFactor(self.pane, 1)
        self.resize(roomy(self))
        self.pane.changed.connect(self._refresh)
        self.pane.finished.connect(self.main_button.click)
        workspace.save_requested.emit()
        request = Request("Pairing the sentences", repair.review, (self._path,), warm=True)
        self.pane.begin(request, workspace.worker)

    def _refresh(self) -> None:
        changed = review.changes if (review := self.pane.review) else 0
        self.pane.setEnabled(True)
        self.main_button.setEnabled(changed > 0)
        said = f"{counted(changed, 'row')} will change." if changed else "Nothing will change."
        self.message.setText(said if review else "")

    def accept(self) -> None:
        if review := self.pane.review:
            request = Request("Checking", repair.plan, (self._path, review.groups), warm=True)
            self._start(request, on_result=self._planned)

    def _planned(self, plan: Repair) -> None:
        """Asks first if it would cost any annotation something."""
        self._refresh()
        if plan.losses:
            lines, go = "\n".join(map(str, plan.losses)), partial(self._carry_out, plan)
            offer(self, f"{lines}\n\nUndo takes it back. Go ahead?", {repair.LABEL: go})
        else:
            self._carry_out(plan)

    def _carry_out(self, plan: Repair) -> None:
        addition = repair.prepare(self._workspace.project, plan)

        def finish(_: None) -> None:
            super(RepairDialog, self).accept()
            if done := self._workspace.perform(lambda _: addition.finish()):
                self._workspace.reveal(done)
                self._workspace.told.emit(f"Made {counted(addition.size, 'new pair')}.")

        request = Request("Changing the project", pace, (addition.size,))
        self._start(request, on_part=addition.store, on_result=finish)

    def _start(self, request: Request[Any], **callbacks: Any) -> None:
        self.pane.setEnabled(False)
        self.main_button.setEnabled(False)
        job = start(
            self, request, on_error=self._failed, worker=self._workspace.worker, **callbacks
        )

        def show() -> None:
            done, total = job.progress.done, job.progress.total
            self.message.setText(request.title + (f": {done:,} of {total:,}" if total else "…"))

        job.changed.connect(show)
        show()

    def _failed(self, error: Exception) -> None:
        self._refresh()
        if not isinstance(error, RefusedError):
            raise error
        self.message.setText(str(error))

    def reject(self) -> None:
        self.pane.leave(super().reject)

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)
