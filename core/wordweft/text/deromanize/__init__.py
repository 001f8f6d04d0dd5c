"""Reading Indic text that is typed in Latin letters, so that a model sees it in its own script."""
