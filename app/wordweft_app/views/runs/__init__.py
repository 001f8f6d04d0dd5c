"""Every run's scores, which differences are significant, and how far the runs agree."""

from wordweft_app.views.runs.page import RunsPage as RunsView  # noqa: F401
