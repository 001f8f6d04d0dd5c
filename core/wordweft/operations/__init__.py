"""Everything that a person can do to a project, for the window, the commands and the API."""
