"""Tagging a project, as the window does."""

from pathlib import Path

from wordweft import api
from wordweft.operations import projection, tag
from wordweft.progress import Report, ignore
from wordweft.project.keeper import editing
from wordweft.tagging import catalogue


def tag_project(
    project: api.FileName,
    tagger: str = catalogue.DEFAULT,
    *,
    device: str | None = None,
    report: Report = ignore,
) -> int:
    """Tags each sentence that this tagger hasn't yet, and returns how many those were.

    The project keeps the tags. People's tags and a file's stand over them.
    """
    count = 0

    def hear(news: object) -> None:
        nonlocal count
        if isinstance(news, tag.TagBatch):
            count += len(news.tags)
            tag.store(own, news)
        else:
            report(news)

    with editing(Path(project)) as own:
        tag.fill(own.path, tagger, {}, hear, device=device)
        projection.follow_all(own)
    return count
