"""Saying which languages a project is in."""

from wordweft.operations.changes import Changes
from wordweft.project.project import Project
from wordweft.text.languages import given


def set_languages(project: Project, source: str, target: str) -> Changes:
    """Each by name or by code, or "" for not set. No word, tag or link changes."""
    source, target = given(source), given(target)
    if (source, target) == project.languages:
        return Changes()
    project.remember(source_language=source, target_language=target)
    return Changes.to_everything(project)
