"""The open project, what is on screen, and the events that say what changed."""
