"""Packing models and choosing where they run, which need no open project."""

from PySide6.QtWidgets import QWidget

from wordweft_app.features.models.gpu_failures import GpuFailures
from wordweft_app.widgets.actions import Action, ask


def actions(parent: QWidget, open_project: object) -> list[Action]:
    if not parent.findChild(GpuFailures):
        GpuFailures(parent)
    pack = ask(f"{__package__}.transfers:PackDialog", parent)
    device = ask(f"{__package__}.device_dialog:DeviceDialog", parent)
    return [
        Action("offline-models", "Offline models…", "File", pack, last=True, separated=True),
        Action("device", "Processor or GPU…", "File", device, last=True),
    ]
