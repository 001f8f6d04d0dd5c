"""Old names for what is in `launching` and `dialogs.models`."""

from wordweft_app.dialogs.models import with_models
from wordweft_app.launching import align

__all__ = ["align", "with_models"]
