"""What a project remembers of how its text was read, for the pairs that are added later."""

from wordweft.project.project import Project


def word_characters(project: Project) -> tuple[str, str]:
    """The marks that belong to words in the source and in the target."""
    source = project.setting("source_word_characters", "")
    return source, project.setting("target_word_characters", "")


def keep_word_characters(project: Project, characters: tuple[str, str]) -> None:
    if characters != word_characters(project):
        source, target = characters
        project.remember(source_word_characters=source, target_word_characters=target)
