"""Sets: ordinary projects that translate the same source, and are read side by side."""
