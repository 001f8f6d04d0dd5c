"""The report on how two languages differ, and on where a layer goes wrong."""
