"""The report on where and how a layer goes wrong."""
